"""The part of a structure that the views show, and the side from which they show it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from allodag.analysis.results import Results
from allodag.inputs.geometry import CONTACT, nearest
from allodag.inputs.structure import Structure, coordinates
from allodag.render import palette
from allodag.render.colourings import Colouring

ARROW_RADIUS, HEAD_RADIUS = 0.2, 0.55  # Å
ARROW_COLOURS = palette.EDGES | {"route": palette.ROUTE}
_HEAD_LENGTH = 1.3
_PARTNER_REACH = 12
_CIF_FIELDS = [
    *("group_PDB", "id", "type_symbol", "label_atom_id", "label_alt_id", "label_comp_id", "label_asym_id"),
    *("label_seq_id", "pdbx_PDB_ins_code", "Cartn_x", "Cartn_y", "Cartn_z", "occupancy", "auth_seq_id"),
    *("auth_asym_id", "pdbx_PDB_model_num", "B_iso_or_equiv"),
]


@dataclass(frozen=True)
class Shaft:
    """An edge in space: a rod from `start` to `neck`, then a cone to `tip` unless it is undirected."""

    start: np.ndarray
    neck: np.ndarray
    tip: np.ndarray | None
    colour: str


@dataclass(frozen=True)
class Scene:
    # A structure's atoms, with `part` (chain, partner or ligand) and `serial`, which counts residues from 1.
    # Names hold letters and digits only, so that they are safe in any script.
    atoms: pd.DataFrame
    site: Sequence[str]

    @classmethod
    def of(cls, structure: Structure, chain: str, site: Sequence[str] = ()) -> Scene:
        """The chain, with the ligands that touch the site and the stretches of other chains near it."""
        atoms = structure.atoms
        part = np.select([atoms["aa"] == "", atoms["chain"] == chain], ["ligand", "chain"], "partner")
        atoms = atoms.assign(part=part)
        own, others = atoms[part == "chain"], atoms[part != "chain"]
        atoms = pd.concat([own, _near(others, own[own["residue"].isin(site)])], ignore_index=True)
        serial = atoms.groupby(["part", "chain", "residue"], sort=False).ngroup() + 1
        names = {
            column: atoms[column].str.replace(r"[^A-Za-z0-9]", filler, regex=True)
            for column, filler in {
                "chain": "x",
                "name": "X",
                "atom": "p",
                "element": "",
                "insertion": "X",
            }.items()
        }
        return cls(atoms.assign(serial=serial, **names), site)

    @classmethod
    def of_results(cls, results: Results) -> Scene | None:
        if results.structure is None or results.chain is None:
            return None
        return cls.of(results.structure, results.chain, results.summary["site"])

    @cached_property
    def anchors(self) -> pd.DataFrame:
        """By position, the atom that carries its sphere: the alpha carbon, or else its first atom."""
        own = self.atoms[self.atoms["part"] == "chain"]
        first = own.sort_values("atom", key=lambda names: names != "CA", kind="stable")
        return first.drop_duplicates("residue").sort_index().reset_index(names="row").set_index("residue")

    @cached_property
    def points(self) -> dict[str, np.ndarray]:
        return dict(zip(self.anchors.index, coordinates(self.anchors), strict=True))

    @cached_property
    def centre(self) -> np.ndarray:
        return coordinates(self.anchors).mean(axis=0)

    @cached_property
    def rotation(self) -> np.ndarray:
        """Rows are the directions right, up and towards the viewer: the widest view, with the site in front."""
        points = coordinates(self.anchors) - self.centre
        thinnest, _, longest = np.linalg.eigh(points.T @ points)[1].T
        right = longest * np.sign(longest[np.abs(longest).argmax()])
        front = -thinnest if (points[self.anchors.index.isin(self.site)] @ thinnest).sum() < 0 else thinnest
        return np.array([right, np.cross(front, right), front])

    @property
    def quaternion(self) -> list[float]:
        """The rotation as x, y, z and w, for 3Dmol.js."""
        turn, trace = self.rotation, np.trace(self.rotation)
        axis = np.array([[turn[2, 1] - turn[1, 2], turn[0, 2] - turn[2, 0], turn[1, 0] - turn[0, 1]]])
        # This matrix is 4 q q' - 1, so q is its leading eigenvector, at any angle.
        outer = np.block([[turn + turn.T - trace * np.eye(3), axis.T], [axis, trace]])
        return np.linalg.eigh(outer)[1][:, -1].round(5).tolist()

    @property
    def is_trace(self) -> bool:
        """Whether the backbone lacks the atoms from which viewers build a cartoon."""
        return bool((self.atoms["atom"] == "O").sum() < len(self.anchors) / 2)

    def with_partner(self, colouring: Colouring) -> Colouring:
        """The colouring, with a key that also explains what is not the chain."""
        if (self.atoms["part"] == "chain").all():
            return colouring
        return replace(colouring, key=colouring.key | {"bound": palette.PARTNER})

    def marks(self, colouring: Colouring) -> pd.DataFrame:
        """The anchors that have a mark, with it."""
        return self.anchors.join(colouring.by_position(), how="inner")

    def shafts(self, colouring: Colouring) -> list[Shaft]:
        radii, shafts = colouring.by_position()["radius"].to_dict(), []
        for source, target, kind in colouring.arrows:
            if source != target and source in self.points and target in self.points:
                start, end = self.points[source], self.points[target]
                along = (end - start) / (np.linalg.norm(end - start) or 1)
                tip = end - along * radii.get(target, 0)
                neck, point = (
                    (tip - along * _HEAD_LENGTH, tip) if kind in ("directed", "route") else (end, None)
                )
                shafts.append(Shaft(start, neck, point, ARROW_COLOURS[kind]))
        return shafts

    def mmcif(self, values: pd.Series | None = None) -> str:
        """The atoms, with each position's value as its B-factor, or 0. Unlike PDB, mmCIF cuts no field short."""
        own = self.atoms["residue"].where(self.atoms["part"] == "chain")
        factors = np.zeros(len(own)) if values is None else own.map(values).astype(float).fillna(0)
        rows = [f"{record} {factor:.4g}" for record, factor in zip(self._records, factors, strict=True)]
        return "\n".join(
            ["data_allodag", "loop_", *(f"_atom_site.{name}" for name in _CIF_FIELDS), *rows, "#\n"]
        )

    @cached_property
    def _records(self) -> list[str]:
        return [
            f"{'HETATM' if atom.part == 'ligand' else 'ATOM'} {row} {atom.element or 'X'} {atom.atom} . "
            f"{atom.name or 'UNK'} {atom.chain} {'.' if atom.part == 'ligand' else atom.serial} "
            f"{atom.insertion or '?'} {atom.x:.3f} {atom.y:.3f} {atom.z:.3f} 1 {atom.number} {atom.chain} 1"
            for row, atom in enumerate(self.atoms.itertuples(), 1)
        ]


def _near(others: pd.DataFrame, site: pd.DataFrame) -> pd.DataFrame:
    if site.empty or others.empty:
        return others.iloc[:0]
    gaps = pd.Series(nearest(coordinates(others), coordinates(site)), others.index)
    of_residue = gaps.groupby([others["chain"], others["residue"]]).transform("min")
    of_chain = gaps.groupby([others["chain"], others["part"]]).transform("min")
    reach = np.where(others["part"] == "ligand", CONTACT, _PARTNER_REACH)
    return others[(of_residue < reach) & (of_chain < CONTACT)]
