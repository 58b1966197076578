"""Read lists of one shift per atom (NMR-STAR 3, NEF, NMRView, Sparky), and pair the atoms into probes."""

import logging
import re
from typing import Any

import pandas as pd

from allodag.errors import InputError, some_of
from allodag.inputs.assignments import one_letter, parse_atoms
from allodag.inputs.peak_lists import Lines, pick_columns

# The residues in which a carbon is a methyl group. Without a digit it is not assigned stereospecifically.
METHYLS = {"CB": "A", "CG1": "V", "CG2": "ITV", "CG": "V", "CD1": "IL", "CD2": "L", "CD": "IL", "CE": "M"}
_HIGHEST_METHYL = {"CB": 25, "CG1": 26, "CG2": 30, "CD1": 30, "CD2": 30, "CE": 25}  # ppm

_TAGS = {  # chain, residue numbers in order of preference, residue name, atom, shift
    "_nef_chemical_shift": ("chain_code", ["sequence_code"], "residue_name", "atom_name", "value"),
    "_Atom_chem_shift": (
        "Entity_assembly_ID",
        ["Auth_seq_ID", "Seq_ID", "Comp_index_ID"],
        "Comp_ID",
        "Atom_ID",
        "Val",
    ),
}


def read_shift_list(source: str, lines: Lines) -> pd.DataFrame | None:
    """The listing of NMRView's ppm.out or of Sparky's resonance list, or None for another file."""
    first = next(iter(lines.values()), [""])
    if [word.lower() for word in first[:4]] == ["group", "atom", "nuc", "shift"]:
        rows = dict(list(lines.items())[1:])
        return pair_atoms(pick_columns(source, rows, {"label": 0, "atom": 1}, {"shift": 3}))
    if re.fullmatch(r"-?\d+\.[A-Za-z]\S* -?\d+[.,]\d+( \d)?", " ".join(first)):
        rows = {number: [*words[0].split(".", 1), *words[1:]] for number, words in lines.items()}
        return pair_atoms(pick_columns(source, rows, {"label": 0, "atom": 1}, {"shift": 2}))
    return None


def is_star(text: str) -> bool:
    return bool(
        re.search(r"^\s*save_\s*$", text, re.MULTILINE) or re.search(r"^\s*loop_\s*$", text, re.MULTILINE)
    )


def read_star(source: str, text: str) -> dict[str, pd.DataFrame]:
    """The listing of each shift list of an NMR-STAR 3 or NEF file, by name."""
    import pynmrstar

    logging.getLogger("pynmrstar").setLevel(logging.ERROR)  # it reports each empty loop
    try:
        entry = pynmrstar.Entry.from_string(text)
        listings = {
            frame.name: _star_listing(loop)
            for frame in entry
            for loop in frame
            if loop.category in _TAGS and loop.data
        }
    except (ValueError, KeyError) as error:
        raise InputError(
            source, f"is not valid NMR-STAR 3 or NEF ({error}).", "Export it again in one of these formats."
        ) from error
    listings = {name: listing for name, listing in listings.items() if len(listing)}
    if not listings:
        raise InputError(source, "lists no shifts of amides or methyl groups.", "Export the assigned shifts.")
    for listing in listings.values():
        _require_one_chain(source, listing)
    return listings


def _star_listing(loop: Any) -> pd.DataFrame:
    chain, numbers, name, atom, shift = _TAGS[loop.category]
    rows = pd.DataFrame(loop.data, columns=loop.tags)
    number = next(
        (tag for tag in numbers if tag in rows and not rows[tag].isin([".", "?"]).any()), numbers[0]
    )
    shifts = rows[shift].mask(rows[shift].isin([".", "?"])).astype(float)
    atoms = {"chain": rows.get(chain, ""), "label": rows[number], "aa": rows[name], "atom": rows[atom]}
    listing = pair_atoms(pd.DataFrame(atoms | {"shift": shifts}))
    # @13 is a spin system, 28-1 is whatever precedes 28, and chains called @2 or #13 are not yet placed.
    placed = listing["label"].str.fullmatch(r"-?\d+[A-Z]?") & ~listing["chain"].str.match("[@#]")
    return listing.assign(label=listing["label"].where(placed, "?"))


def _require_one_chain(source: str, listing: pd.DataFrame) -> None:
    chains = listing.loc[listing["label"] != "?", "chain"].unique()
    if len(chains) > 1:
        raise InputError(
            source, f"has shifts of several chains ({some_of(chains)}).", "Export those of one chain."
        )


def pair_atoms(atoms: pd.DataFrame) -> pd.DataFrame:
    """The amides, indoles and methyls among rows of `atom` and `shift`, which other columns group."""
    keys = [column for column in atoms if column not in ("atom", "shift")]
    names = {
        name: parts[0][0] for name in atoms["atom"].unique() if (parts := parse_atoms(name)) and parts[0]
    }
    atoms = atoms.assign(atom=atoms["atom"].map(names)).dropna(subset=["atom", "shift"])
    rows = []
    for key, residue in atoms.groupby(keys, sort=False):
        aa = one_letter(dict(zip(keys, key, strict=True)).get("aa", ""))
        shifts = list(zip(residue["atom"], residue["shift"], strict=True))
        for heavy, shift in shifts:
            protons = [
                pair
                for pair in shifts
                if re.fullmatch(f"H{heavy[1:]}{'[123]?' * (heavy[0] == 'C')}", pair[0])
            ]
            if protons and _is_probe(aa, heavy, shift, len(protons)):
                # A methyl's protons share one shift. An atom listed twice must show as two peaks.
                first = min(protons)[0]
                rows += [(*key, heavy, ppm, shift, "H", heavy[0]) for name, ppm in protons if name == first]
    return pd.DataFrame(rows, columns=[*keys, "atoms", "w1", "w2", "nucleus1", "nucleus2"])


def _is_probe(aa: str, heavy: str, shift: float, protons: int) -> bool:
    if heavy[0] != "C":
        return heavy in ("N", "NE1")
    if aa:
        return aa in METHYLS.get(heavy.rstrip("xyab"), "")
    return protons != 2 and shift < _HIGHEST_METHYL.get(re.sub("[xyab]$", "2", heavy), 0)
