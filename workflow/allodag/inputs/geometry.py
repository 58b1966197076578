"""Distances and burial of residues."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from allodag.errors import InputError
from allodag.inputs.structure import BACKBONE, Structure, coordinates

CONTACT = 5.0  # Å between the nearest heavy atoms


@dataclass(frozen=True)
class Geometry:
    """All are indexed by the labels of one chain's residues."""

    distances: pd.DataFrame  # Å between the nearest heavy atoms
    burial: pd.Series  # minus the relative solvent-accessible area, in the chain alone
    side_chains: pd.DataFrame  # x, y and z of each side chain's centre, or of glycine's alpha carbon

    def crowding(self, around: Sequence[str]) -> pd.Series:
        """The sum of 1 / r² from each side chain to these residues' side chains, its own left out."""
        squares = ((self.side_chains.to_numpy()[:, None] - self.side_chains.loc[around].to_numpy()) ** 2).sum(
            axis=2
        )
        return pd.Series((1 / np.where(squares > 0, squares, np.inf)).sum(axis=1), self.side_chains.index)


def require_side_chains(structure: Structure, chain: str) -> None:
    if not structure.has_side_chains(chain):
        raise InputError(
            structure.path,
            f"chain {chain} has no side chains, so it gives no distances between residues or to a ligand.",
            "Give a model with all heavy atoms, or list the site's residues.",
        )


def measure_chain(structure: Structure, chain: str) -> Geometry:
    require_side_chains(structure, chain)
    atoms = structure.protein(chain)
    groups = atoms.groupby("residue", sort=False).indices
    order = np.concatenate(list(groups.values()))
    starts = np.cumsum([0, *map(len, groups.values())])[:-1]
    points = coordinates(atoms)
    ordered = points[order]
    rows = [np.minimum.reduceat(nearest(ordered, points[members]), starts) for members in groups.values()]
    labels = pd.Index(list(groups))
    return Geometry(pd.DataFrame(np.array(rows), labels, labels), _burial(atoms), _side_chains(atoms))


def nearest(points: np.ndarray, others: np.ndarray) -> np.ndarray:
    """The distance from each point to the nearest of the others."""
    squares = (others**2).sum(axis=1)[:, None] - 2 * others @ points.T
    return np.sqrt(np.maximum(squares.min(axis=0) + np.einsum("ij,ij->i", points, points), 0)).round(4)


def _side_chains(atoms: pd.DataFrame) -> pd.DataFrame:
    def centres(selected: pd.DataFrame) -> pd.DataFrame:
        return selected.groupby("residue", sort=False)[["x", "y", "z"]].mean()

    whole = centres(atoms)
    side_chains = centres(atoms[~atoms["atom"].isin(BACKBONE)]).reindex(whole.index)
    return side_chains.fillna(centres(atoms[atoms["atom"] == "CA"])).fillna(whole)


def _burial(atoms: pd.DataFrame) -> pd.Series:
    from Bio.Data.PDBData import protein_letters_1to3, residue_sasa_scales
    from Bio.PDB import Atom, Residue, ShrakeRupley

    # The areas are summed by residue below, so one container can hold all atoms.
    container = Residue.Residue((" ", 1, " "), "ALL", "")
    for serial, (point, element) in enumerate(zip(coordinates(atoms), atoms["element"], strict=True)):
        container.add(Atom.Atom(str(serial), point, 0, 1, " ", element, serial, element))
    ShrakeRupley().compute(container)
    residues = atoms.assign(area=[atom.sasa for atom in container]).groupby("residue", sort=False)
    largest = residues["aa"].first().map(protein_letters_1to3).map(residue_sasa_scales["Wilke"])
    return -residues["area"].sum() / largest
