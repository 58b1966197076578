"""How conserved each column is, in the whole family and among the protein's closer relatives."""

from __future__ import annotations

import numpy as np
import pandas as pd

from allodag.inputs.alignment import Alignment
from allodag.inputs.amino_acids import AMINO_ACIDS, BACKGROUND, GAP

# A sequence's weight falls by a factor of e with each tenth of the family that is closer to the protein.
_CLOSE_SHARE = 0.1


def frequencies(codes: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The weighted share of each code, the gap last, in each column."""
    return np.array([np.bincount(column, weights, GAP + 1) for column in codes.T]) / weights.sum()


def conservation(alignment: Alignment, weights: pd.Series) -> pd.Series:
    """Each column's relative entropy against the background, in nats, without its gaps."""
    shares = frequencies(alignment.codes, weights.to_numpy())[:, :GAP]
    shares /= np.maximum(shares.sum(axis=1, keepdims=True), np.finfo(float).tiny)
    entropy = (shares * np.log(np.where(shares > 0, shares / BACKGROUND, 1))).sum(axis=1)
    return pd.Series(entropy, alignment.labels, name="conservation")


def constraint(alignment: Alignment, weights: pd.Series, protein: pd.Series) -> pd.Series:
    """The mean of a column's conservation in the whole family and among the relatives closest to a protein.

    It stands for the size of the change that a mutation makes. `protein` has the letters by column label.
    """
    own = np.array([AMINO_ACIDS.find(aa) if aa else -1 for aa in protein[alignment.labels]], np.int8)
    differences = (alignment.codes.view(np.int8) != own).sum(axis=1)
    at_distance = np.bincount(differences, weights) / weights.sum()
    closer = (np.cumsum(at_distance) - at_distance / 2)[differences]
    close = conservation(alignment, weights * np.exp(-closer / _CLOSE_SHARE))
    return ((conservation(alignment, weights) + close) / 2).rename("constraint")
