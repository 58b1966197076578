"""Choose the sequences and columns of an alignment that are worth analysing."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from allodag.errors import InputError
from allodag.inputs.alignment import Alignment, read_alignment
from allodag.inputs.amino_acids import GAP
from allodag.inputs.dataset import Dataset
from allodag.inputs.residue_map import map_residues
from allodag.inputs.structure import Structure
from allodag.limits import MAX_VARIABLES, MIN_SEQUENCES, MIN_VARIABLES

_LOW_IDENTITY = 0.4
_FEW_SPANNING = 0.2


def filter_alignment(alignment: Alignment, max_gaps: float = 0.2, min_coverage: float = 0.7) -> Alignment:
    """Drop fragments, then each column whose fraction of gaps is not below `max_gaps`.

    The sequences come back sorted by content, so that no later result depends on their order in the file.
    """
    return _filter(alignment, max_gaps, min_coverage)[0]


def alignment_dataset(settings: Mapping[str, Any], structure: Structure | None) -> Dataset:
    whole = read_alignment(settings["alignment"])
    _check_depth(whole.path, len(whole.names), "sequences", "Collect more homologues")
    mapped = map_residues(whole, structure, settings["chain"], settings["reference"])
    alignment, gaps = _filter(
        replace(whole, labels=mapped.columns.index), settings["max_gaps"], settings["min_coverage"]
    )
    variables = mapped.columns.assign(
        reason=["" if share < settings["max_gaps"] else f"{share:.0%} gaps" for share in gaps]
    )
    # An insertion of a few sequences is no residue of anyone's protein, and there can be thousands.
    variables = variables[(variables["position"] != "") | (gaps < max(settings["max_gaps"], 0.9))]
    notes = [
        f"The alignment has {len(whole.names):,} sequences and {len(whole.labels):,} columns. "
        f"{len(whole.names) - len(alignment.names):,} sequences were dropped as fragments, and "
        f"{len(whole.labels) - len(alignment.labels):,} columns for their gaps.",
        mapped.description,
    ]
    warnings = []
    if mapped.identity is not None and mapped.identity < _LOW_IDENTITY:
        warnings.append(
            f"The structure is only {mapped.identity:.0%} identical to its closest sequence in the alignment, "
            "so some columns may carry the wrong residue. Add its sequence to the alignment."
        )
    return Dataset(
        "alignment",
        whole.path,
        variables,
        alignment,
        structure=structure,
        chain=mapped.chain,
        notes=notes,
        warnings=warnings,
    )


def _filter(alignment: Alignment, max_gaps: float, min_coverage: float) -> tuple[Alignment, np.ndarray]:
    present = alignment.codes != GAP
    core = _core_columns(present)
    whole = np.flatnonzero(present[:, core].sum(axis=1) >= min_coverage * core.sum())
    covering = (
        f"sequences that cover {min_coverage:.0%} of the family's columns" if min_coverage else "sequences"
    )
    _check_depth(alignment.path, len(whole), covering, "Collect more homologues, or lower min_coverage")
    gaps = (len(whole) - present[whole].sum(axis=0)) / len(whole)
    kept = gaps < max_gaps
    if not MIN_VARIABLES <= kept.sum() <= MAX_VARIABLES:
        raise InputError(
            alignment.path,
            f"has {kept.sum():,} columns with under {max_gaps:.0%} gaps; "
            f"from {MIN_VARIABLES} to {MAX_VARIABLES:,} are needed.",
            "Cut it to the domains of interest."
            if kept.sum() > MAX_VARIABLES
            else "Raise max_gaps or min_coverage.",
        )
    selected = alignment.select(whole, kept)
    by_content = np.argsort(selected.codes.view(f"V{kept.sum()}").ravel(), kind="stable")
    return selected.select(by_content, slice(None)), gaps


def _core_columns(present: np.ndarray) -> np.ndarray:
    """The usually occupied columns. Each is judged among the sequences that reach it, so fragments hide none."""
    width, occupied = present.shape[1], present.any(axis=1)
    firsts, ends = present.argmax(axis=1)[occupied], width - present[:, ::-1].argmax(axis=1)[occupied]
    spanning = np.cumsum(np.bincount(firsts, minlength=width + 1) - np.bincount(ends, minlength=width + 1))[
        :-1
    ]
    return (2 * present.sum(axis=0) >= spanning) & (spanning >= _FEW_SPANNING * spanning.max())


def _check_depth(path: str, count: int, what: str, remedy: str) -> None:
    if count < MIN_SEQUENCES:
        raise InputError(
            path,
            f"has {count} {what}, and coupling needs at least {MIN_SEQUENCES}.",
            f"{remedy}. Thousands are best.",
        )
