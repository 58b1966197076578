"""Turn a user's description of a site into residues."""

from __future__ import annotations

import re
from collections.abc import Sequence

import pandas as pd

from allodag.errors import InputError, some_of
from allodag.inputs.dataset import Dataset
from allodag.inputs.geometry import nearest, require_side_chains
from allodag.inputs.structure import coordinates

LIGAND_REACH = 4.0  # Å
Site = str | int | Sequence[str | int] | None

_RESIDUE = re.compile(r"([A-Z]{3}|[A-Z])?(-?\d+[A-Z]?)")
_RANGE = re.compile(r"([A-Z]{0,3}-?\d+[A-Z]?)[-\N{EN DASH}]([A-Z]{0,3}-?\d+[A-Z]?)")
_SELECTOR = re.compile(r"(chain|ligand):(.+)", re.IGNORECASE)


def find_site(site: Site, dataset: Dataset, setting: str = "site", skip_absent: bool = False) -> list[str]:
    """The positions that a site names, in the protein's order.

    A site lists residues (`372`, `H372`, `23A`), ranges (`322-328`), variables of a table, ligands
    (`FOL`, `ligand:FOL`) and other chains (`chain:B`). The last two stand for all residues within 4 Å.
    """
    sequence = dataset.sequence()
    found: set[str] = set()
    for part in [site] if isinstance(site, str | int) else site or []:
        for phrase in map(str.strip, re.split(r"[,;]", str(part))):
            tidy = re.sub(r"\s+[-\N{EN DASH}]\s+", "-", re.sub(r"(?i)\b(chain|ligand)[\s:]+", r"\1:", phrase))
            for word in [phrase] if phrase in sequence.index else tidy.split():
                if not (skip_absent and word.isdecimal() and word not in sequence.index):
                    found.update(_positions(word, dataset, sequence, setting))
    return [position for position in sequence.index if position in found]


def variables_at(
    site: Site,
    dataset: Dataset,
    reasons: pd.Series | None = None,
    groups: pd.Series | None = None,
    setting: str = "site",
) -> list[str]:
    """The variables that stand for a site in the network, given the filter's reasons and groups if it has run."""
    wanted, positions = find_site(site, dataset, setting), dataset.positions()
    own = positions.index[positions.isin(wanted)]
    why = dataset.variables["reason"].to_dict() | ({} if reasons is None else reasons.to_dict())
    stand_ins = {} if groups is None else groups.to_dict()
    used = [stand_ins.get(label, label) for label in own if label in stand_ins or not why[label]]
    if wanted and not used:
        because = {positions[label]: why[label] for label in own}
        listed = some_of(f"{position} ({because.get(position, 'no data')})" for position in wanted)
        raise InputError(
            dataset.source,
            f"no residue of {setting} is in the network: {listed}.",
            "Add others to the site, such as its neighbours. If a filter dropped it, you can also relax that.",
        )
    return list(dict.fromkeys(used))


def _positions(word: str, dataset: Dataset, sequence: pd.Series, setting: str) -> list[str]:
    if word in sequence.index:
        return [word]
    if word in dataset.variables.index:
        return [dataset.positions()[word]]
    if (near := _near_partner(word, dataset, setting)) is not None:
        return near
    if ends := _RANGE.fullmatch(word.upper()):
        first, last = sorted(
            sequence.index.get_loc(_residue(end, dataset, sequence, setting)) for end in ends.groups()
        )
        return list(sequence.index[first : last + 1])
    return [_residue(word, dataset, sequence, setting)]


def _residue(word: str, dataset: Dataset, sequence: pd.Series, setting: str) -> str:
    from Bio.Data.PDBData import protein_letters_3to1

    parts = _RESIDUE.fullmatch(word.upper())
    if not parts or parts[2] not in sequence.index:
        raise _no_such(word, dataset, sequence, setting)
    named, actual = protein_letters_3to1.get(parts[1], parts[1]), sequence[parts[2]]
    if named and actual and named != actual:
        raise InputError(
            _numbered_by(dataset),
            f"{setting} names {word}, but residue {parts[2]} is {actual}.",
            "Check that your numbers are this file's. If they are, give the number alone.",
        )
    return parts[2]


def _near_partner(word: str, dataset: Dataset, setting: str) -> list[str] | None:
    """The residues near a ligand or another chain, or None if the word names neither."""
    if dataset.structure is None or dataset.chain is None:
        return None
    selector = _SELECTOR.fullmatch(word)
    kind, name = (selector[1].lower(), selector[2]) if selector else (None, word)
    atoms = dataset.structure.atoms
    ligand = atoms[(atoms["aa"] == "") & (atoms["name"] == name.upper())]
    chain = atoms[(atoms["chain"] == name) & (name != dataset.chain)]
    if (chain["aa"] != "").any():
        chain = chain[chain["aa"] != ""]
    partner = chain if kind == "chain" or (kind is None and ligand.empty) else ligand
    if partner.empty or (kind is None and name.isdigit()):
        return None
    require_side_chains(dataset.structure, dataset.chain)
    protein = dataset.structure.protein(dataset.chain)
    near = protein.loc[nearest(coordinates(protein), coordinates(partner)) < LIGAND_REACH, "residue"]
    if near.empty:
        raise InputError(
            dataset.structure.path,
            f"{setting} names {word}, which is not within {LIGAND_REACH:g} Å of chain {dataset.chain}.",
            "Set chain to the one that binds it, or list the residues.",
        )
    return list(near)


def _no_such(word: str, dataset: Dataset, sequence: pd.Series, setting: str) -> InputError:
    choices = [f"residues from {sequence.index[0]} to {sequence.index[-1]}"]
    if dataset.structure is None:
        where = "here"
        if dataset.kind == "table":
            choices = [f"columns such as {some_of(sequence.index, 4)}"]
        ending = " A ligand or chain needs a structure."
    else:
        where, ending, atoms = f"in chain {dataset.chain}", "", dataset.structure.atoms
        if len(ligands := atoms.loc[atoms["aa"] == "", "name"].unique()):
            choices.append(f"a ligand ({some_of(ligands)})")
        if len(others := atoms.loc[atoms["chain"] != dataset.chain, "chain"].unique()):
            choices.append(f"another chain ({some_of(f'chain:{other}' for other in others)})")
    return InputError(
        _numbered_by(dataset),
        f"{setting} names {word}, which does not exist {where}.",
        f"Name {', or '.join(choices)}.{ending}",
    )


def _numbered_by(dataset: Dataset) -> str:
    return dataset.structure.path if dataset.structure else dataset.source
