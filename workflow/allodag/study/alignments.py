"""Simulated alignments with a planted network."""

from __future__ import annotations

from pathlib import Path

import numpy as np
import pandas as pd

from allodag.inputs.alignment import Alignment
from allodag.inputs.amino_acids import AMINO_ACIDS, BACKGROUND, GAP

_CONCENTRATION = 4.0  # of a column's profile; it gives about five common residues a column
_DIVERGENCE = 0.6  # the share of columns that a sequence does not inherit from its subfamily


def simulate_alignment(
    sequences: int,
    columns: int,
    seed: int,
    *,
    linked: float = 0.6,
    strength: float = 0.3,
    subfamilies: int = 0,
) -> tuple[Alignment, pd.DataFrame]:
    """An alignment, and the source and target of each planted edge.

    A share `linked` of the columns have a parent. With probability `strength`, the parent's residue then
    decides theirs. Subfamilies add the covariation by descent that real families have.
    """
    rng = np.random.default_rng(seed)
    codes = np.empty((columns, sequences), np.uint8)
    family = rng.integers(max(subfamilies, 1), size=sequences)
    order, edges = rng.permutation(columns), []
    for place, column in enumerate(order):
        profile = rng.dirichlet(_CONCENTRATION * BACKGROUND)
        codes[column] = rng.choice(GAP, sequences, p=profile)
        if subfamilies:
            founders = rng.choice(GAP, subfamilies, p=profile)
            codes[column] = np.where(rng.random(sequences) < _DIVERGENCE, codes[column], founders[family])
        if place and rng.random() < linked:
            parent, partners = (
                order[rng.integers(place)],
                rng.choice(GAP, GAP, p=np.sqrt(profile) / np.sqrt(profile).sum()),
            )
            codes[column] = np.where(rng.random(sequences) < strength, partners[codes[parent]], codes[column])
            edges.append((str(parent + 1), str(column + 1)))
    names = pd.Index([f"simulated{number}" for number in range(1, sequences + 1)])
    alignment = Alignment(
        "simulated", names, pd.RangeIndex(1, columns + 1).astype(str), np.ascontiguousarray(codes.T)
    )
    return alignment, pd.DataFrame(edges, columns=["source", "target"])


def write_fasta(alignment: Alignment, path: Path) -> None:
    letters = np.frombuffer(f"{AMINO_ACIDS}-".encode(), np.uint8)[alignment.codes]
    with path.open("wb") as stream:
        stream.writelines(
            b">%s\n%s\n" % (name.encode(), row.tobytes())
            for name, row in zip(alignment.names, letters, strict=True)
        )
