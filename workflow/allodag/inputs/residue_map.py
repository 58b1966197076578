"""Give each column of an alignment its residue, from a structure or from a reference row."""

from __future__ import annotations

import difflib
import math
import re
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from allodag.errors import InputError, some_of
from allodag.inputs.alignment import Alignment
from allodag.inputs.amino_acids import AMINO_ACIDS, GAP
from allodag.inputs.structure import Structure, coordinates

_SHORTLIST = 40
_MOST_EXPECTED_BY_CHANCE = 1e-4
_LAMBDA, _K = 0.267, 0.041  # Karlin-Altschul constants of BLOSUM62 with gap costs 11 and 1
_CHAIN_BREAK = 4.3  # Å between alpha carbons
_LONGEST_LOOP = 200
_LOOSE_END = 3


@dataclass(frozen=True)
class ResidueMap:
    """`columns` has a row per alignment column: its label as the index, then position, aa and column."""

    columns: pd.DataFrame
    reference: str
    chain: str | None
    identity: float | None
    description: str


def map_residues(
    alignment: Alignment,
    structure: Structure | None = None,
    chain: str | None = None,
    reference: str | None = None,
) -> ResidueMap:
    """Number the columns by the chain and row that match best; with no structure, by the first row."""
    named = None if reference is None else _rows_called(alignment, reference)
    if structure is None:
        return _map_to_row(alignment, named[0] if named else 0)
    chains: dict[str, tuple[str, list[str]]] = {}
    for name in structure.candidate_chains(chain):
        letters, labels = _with_missing_loops(structure, name)
        chains.setdefault(letters, (name, labels))  # the first of identical chains
    candidates = []
    for letters in chains:
        for row in named or _shortlist(alignment, letters):
            if sequence := _known(alignment.residues(row)[0]):
                candidates.append((_aligner().score(sequence, letters), sequence, letters, row))
    # Among equal scores the choice rests on the rows' content, not their order.
    written = alignment.written or []
    score, sequence, letters, row = max(
        candidates,
        key=lambda match: (match[0], match[1], written[match[3]].upper().replace(".", "-")),
        default=(0, "", "", 0),
    )
    searched = len(named or alignment.names) * len(sequence) * sum(map(len, chains))
    if not score or _K * searched * math.exp(-_LAMBDA * score) > _MOST_EXPECTED_BY_CHANCE:
        which = f"chain {chain} is not similar" if chain else "no chain is similar"
        rows = f"the row '{reference}'" if named else "any sequence"
        raise InputError(
            structure.path,
            f"{which} to {rows} of {alignment.path}. It seems to be another protein.",
            "Give a structure or predicted model of a member of this family, or leave out structure.",
        )
    return _map_to_chain(alignment, row, structure.path, letters, *chains[letters])


def _rows_called(alignment: Alignment, reference: str) -> list[int]:
    """The rows with this name, or else with it as a part, as P31016 is of sp|P31016|DLG4_RAT/302-402."""
    names = alignment.names.tolist()
    rows = [row for row, name in enumerate(names) if name == reference]
    rows = rows or [row for row, name in enumerate(names) if reference in re.split(r"[|/]", name)]
    if not rows:
        similar = difflib.get_close_matches(reference, names[:20_000], 3) or names[:3]
        raise InputError(
            alignment.path,
            f"has no sequence called '{reference}'.",
            f"Set reference to the name of a row, such as {some_of(similar)}, or leave it out.",
        )
    if len({alignment.codes[row].tobytes() for row in rows}) > 1:
        raise InputError(
            alignment.path,
            f"'{reference}' names {len(rows)} different sequences: {some_of(names[row] for row in rows)}.",
            "Set reference to a name that only one of them has.",
        )
    return rows[:1]


def _map_to_row(alignment: Alignment, row: int) -> ResidueMap:
    name = alignment.names[row]
    letters, columns = alignment.residues(row)
    span = re.search(r"/(\d+)-(\d+)$", name)
    first = int(span[1]) if span and int(span[2]) - int(span[1]) + 1 == len(letters) else 1
    residues = {
        column: (str(first + index), letters[index]) for index, column in enumerate(columns) if column >= 0
    }
    description = f"Residues carry the numbers of the row '{name}', which start at {first}."
    return ResidueMap(_column_table(alignment, residues), name, None, None, description)


def _map_to_chain(
    alignment: Alignment, row: int, path: str, letters: str, chain: str, labels: list[str]
) -> ResidueMap:
    sequence, columns = alignment.residues(row)
    pairs = [(i, j) for i, j in _aligned_pairs(_known(sequence), letters) if labels[j]]
    identity = sum(sequence[i] == letters[j] for i, j in pairs) / len(pairs)
    residues = {columns[i]: (labels[j], letters[j]) for i, j in pairs if columns[i] >= 0}
    name = alignment.names[row]
    description = (
        f"The row '{name}' matches chain {chain} of {path}: {identity:.0%} identical over {len(pairs)} of the "
        f"chain's {sum(map(bool, labels))} residues, from {labels[pairs[0][1]]} to {labels[pairs[-1][1]]}."
    )
    return ResidueMap(_column_table(alignment, residues), name, chain, identity, description)


def _column_table(alignment: Alignment, residues: dict[int, tuple[str, str]]) -> pd.DataFrame:
    rows = [(*residues.get(index, ("", "")), str(index + 1)) for index in range(len(alignment.labels))]
    labels = pd.Index([position or f"col{column}" for position, _, column in rows], name="residue")
    return pd.DataFrame(rows, labels, ["position", "aa", "column"])


def _with_missing_loops(structure: Structure, chain: str) -> tuple[str, list[str]]:
    """The chain's letters and labels, with an unlabelled X for each residue that a break leaves out.

    Without them, a residue at the edge of a missing loop can pair with a like one at its other edge.
    """
    atoms = structure.protein(chain)
    residues = atoms.drop_duplicates("residue")
    alphas = atoms[atoms["atom"] == "CA"].drop_duplicates("residue").set_index("residue")
    steps = np.linalg.norm(np.diff(coordinates(alphas.reindex(residues["residue"])), axis=0), axis=1)
    missing = np.where(steps > _CHAIN_BREAK, np.diff(residues["number"]) - 1, 0).clip(0, _LONGEST_LOOP)
    letters, labels = "", []
    for label, aa, count in zip(residues["residue"], residues["aa"], [*missing, 0], strict=True):
        letters += aa + "X" * count
        labels += [label] + [""] * count
    return _known(letters), labels


def _known(letters: str) -> str:
    return re.sub(f"[^{AMINO_ACIDS}]", "X", letters)


def _shortlist(alignment: Alignment, letters: str) -> list[int]:
    """The rows that share most runs of three residues with a chain. Aligning all rows would be slow."""
    in_chain = np.zeros((GAP + 1) ** 3, bool)
    in_chain[_words(np.array([AMINO_ACIDS.find(letter) % (GAP + 1) for letter in letters]))] = True
    in_chain[_words(np.full(3, GAP))] = False
    shared = np.empty(len(alignment.codes))
    for start in range(0, len(shared), 5000):
        block = alignment.codes[start : start + 5000]
        present = block != GAP
        ends = np.cumsum(present.sum(axis=1))
        hits = np.concatenate([[0], np.cumsum(in_chain[_words(block[present])]), [0, 0]])
        starts = np.concatenate([[0], ends[:-1]])
        shared[start : start + 5000] = hits[np.maximum(ends - 2, starts)] - hits[starts]
    best = np.flatnonzero(shared >= np.sort(shared)[-_SHORTLIST:][0]).tolist()
    return sorted(best, key=lambda row: (-shared[row], alignment.codes[row].tobytes()))[:_SHORTLIST]


def _words(codes: np.ndarray) -> np.ndarray:
    codes = codes.astype(np.uint16)
    return (codes[:-2] * (GAP + 1) + codes[1:-1]) * (GAP + 1) + codes[2:]


def _aligned_pairs(sequence: str, letters: str) -> list[tuple[int, int]]:
    """Index pairs of a local alignment, carried on over ends that only a mismatch or two cut off."""
    pairs = [(i, j) for i, j in _aligner().align(sequence, letters)[0].indices.T.tolist() if min(i, j) >= 0]
    (i, j), (last_i, last_j) = pairs[0], pairs[-1]
    before, after = min(i, j), min(len(sequence) - last_i, len(letters) - last_j) - 1
    head = [(i - step, j - step) for step in range(before, 0, -1)] if before <= _LOOSE_END else []
    tail = [(last_i + step, last_j + step) for step in range(1, after + 1)] if after <= _LOOSE_END else []
    return head + pairs + tail


@cache
def _aligner() -> Any:
    from Bio.Align import PairwiseAligner, substitution_matrices

    scores = substitution_matrices.load("BLOSUM62")
    scores["X", :] = scores[:, "X"] = 0
    return PairwiseAligner(mode="local", substitution_matrix=scores, open_gap_score=-12, extend_gap_score=-1)
