"""Read PDB and mmCIF files."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle
from string import ascii_lowercase, ascii_uppercase
from typing import Any

import numpy as np
import pandas as pd

from allodag.errors import InputError, some_of
from allodag.inputs.files import FilePath, read_text
from allodag.limits import MAX_STRUCTURE_BYTES

BACKBONE = ["N", "CA", "C", "O", "OXT"]
_WATER = {"HOH", "DOD", "WAT", "H2O", "SOL", "TIP", "TIP3"}
# Names that simulation packages give to protonation states.
_PROTONATED = {
    **dict.fromkeys(["HID", "HIE", "HIP", "HSD", "HSE", "HSP"], "H"),
    **{"CYX": "C", "CYM": "C", "ASH": "D", "GLH": "E", "LYN": "K"},
}
_PEPTIDE_BOND = 2.0  # Å, an upper bound
_ATOM_COLUMNS = ["chain", "residue", "number", "insertion", "name", "aa", "atom", "element", "x", "y", "z"]


@dataclass(frozen=True)
class Structure:
    """The heavy atoms of a file's first model, without water, each in its most occupied location.

    `atoms` has the columns chain, residue (a label such as "23A"), number, insertion, name (such as
    "MSE"), aa (one letter; empty for all that is not part of a protein), atom, element, x, y and z.
    """

    path: str
    atoms: pd.DataFrame

    @property
    def chains(self) -> list[str]:
        """The protein chains."""
        return list(self.atoms.loc[self.atoms["aa"] != "", "chain"].unique())

    def protein(self, chain: str) -> pd.DataFrame:
        """The atoms of one chain's amino acids."""
        return self.atoms[(self.atoms["chain"] == chain) & (self.atoms["aa"] != "")]

    def sequence(self, chain: str) -> pd.Series:
        """One-letter codes by residue label, in the chain's order."""
        return self.protein(chain).drop_duplicates("residue").set_index("residue")["aa"]

    def has_side_chains(self, chain: str) -> bool:
        """False for a trace or a bare backbone, whose distances and burial would mislead."""
        atoms = self.protein(chain)
        residues = atoms["residue"][atoms["aa"] != "G"]
        return 2 * residues[~atoms["atom"].isin(BACKBONE)].nunique() >= residues.nunique()

    def candidate_chains(self, chain: str | None) -> list[str]:
        """The chain that the user named, checked, or else all protein chains."""
        if chain is None:
            return self.chains
        if chain not in self.chains:
            raise InputError(
                self.path,
                f"has no protein chain '{chain}'.",
                f"Set chain to one of {some_of(self.chains, 20)}, or leave it out.",
            )
        return [chain]


def coordinates(atoms: pd.DataFrame) -> np.ndarray:
    return atoms[["x", "y", "z"]].to_numpy(dtype=float)


def read_structure(path: FilePath) -> Structure:
    """Read a PDB or mmCIF file, which may be gzipped. Chains and numbers are the author's."""
    rows = [row for chain in _first_model(path) for row in _chain_atoms(chain)]
    structure = Structure(str(path), pd.DataFrame(rows, columns=_ATOM_COLUMNS))
    if not structure.chains:
        raise InputError(path, "holds no protein atoms.", "Give a PDB or mmCIF file of your protein.")
    return structure


def _first_model(path: FilePath) -> Any:
    from Bio.PDB import MMCIFParser, PDBParser
    from Bio.PDB.PDBExceptions import PDBConstructionException, PDBException

    text = "\n".join(read_text(path, MAX_STRUCTURE_BYTES).splitlines()) + "\n"
    is_mmcif = re.search(r"^_atom_site\.", text, re.MULTILINE)
    if is_mmcif:
        text = text[max(text.find("data_"), 0) :]
    parser = MMCIFParser(QUIET=True) if is_mmcif else PDBParser(QUIET=True)
    try:
        if not is_mmcif:
            text = "\n".join(_with_chain_names(text.splitlines())) + "\n"
        return next(iter(parser.get_structure("structure", io.StringIO(text))), [])
    except (PDBConstructionException, PDBException, KeyError, IndexError, ValueError) as error:
        raise InputError(
            path,
            f"is not a valid {'mmCIF' if is_mmcif else 'PDB'} file ({error}).",
            "Download it again, or save it again from a structure viewer.",
        ) from error


def _with_chain_names(lines: list[str]) -> Iterator[str]:
    """Give a letter to each molecule that has none, as in files from simulations.

    A protein ends with its segment, or at a TER record after its last oxygen, or where the numbers start again.
    """
    taken = {line[21:22] for line in lines if line.startswith(("ATOM", "HETATM"))}
    letters = cycle([letter for letter in ascii_uppercase + ascii_lowercase if letter not in taken] or "_")
    letter, previous, has_end = "", None, False
    for line in lines:
        if line.startswith("TER") and has_end:
            previous = None
        if line.startswith(("ATOM", "HETATM")) and line[21:22] == " " and line[17:21].strip() not in _WATER:
            segment, number = line[72:76].strip(), int(line[22:26])
            if previous is None or segment != previous[0] or number < previous[1]:
                letter, has_end = next(letters), False
            previous, has_end = (segment, number), has_end or line[12:16].strip() in ("OXT", "OT2", "OC2")
            line = line[:21] + letter + line[22:]
        yield line


def _chain_atoms(chain: Any) -> list[tuple[Any, ...]]:
    from Bio.Data.PDBData import protein_letters_3to1_extended

    residues = [residue for residue in chain if residue.resname.strip() not in _WATER]
    rows = []
    for index, residue in enumerate(residues):
        hetero, number, insertion = residue.id
        name, insertion = residue.resname.strip(), insertion.strip()
        aa = _PROTONATED.get(name) or protein_letters_3to1_extended.get(name, "")
        # A modified residue such as selenomethionine is bonded into the chain; a free amino acid is a ligand.
        if hetero.strip() and not _in_backbone(residues, index):
            aa = ""
        rows += [
            (
                chain.id,
                f"{number}{insertion}",
                *(number, insertion, name, aa, atom.id, atom.element),
                *atom.coord.tolist(),
            )
            for atom in residue
            if atom.element not in ("H", "D")
        ]
    return rows


def _in_backbone(residues: list[Any], index: int) -> bool:
    nearby = residues[max(index - 1, 0) : index + 2]
    here = residues[index]
    return any(
        "C" in first and "N" in second and first["C"] - second["N"] < _PEPTIDE_BOND
        for other in nearby
        if other is not here
        for first, second in ((here, other), (other, here))
    )
