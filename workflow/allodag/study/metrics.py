"""How far a learned graph is from the true one (Dannenberg 2021, sections 3.6.2 and 5.2.4)."""

import math

import numpy as np

from allodag.causal.graph import CONFLICT, triple_keys
from allodag.study.equivalence import skeleton_of


def shd(marks: np.ndarray, truth: np.ndarray) -> int:
    """The structural Hamming distance of Definition 12, in which a conflict edge is always wrong."""
    u, v = np.divmod(np.flatnonzero((marks != truth) | (marks == CONFLICT)), len(marks))
    return len(np.unique(np.minimum(u, v) * len(marks) + np.maximum(u, v)))


def skeleton_rates(marks: np.ndarray, truth: np.ndarray) -> dict[str, float]:
    """Rates over pairs of variables. Conflict edges count as edges; a rate out of no pairs is NaN."""
    learned, true = skeleton_of(marks), skeleton_of(truth)
    found, edges, right = (int(graph.sum()) // 2 for graph in (learned, true, learned & true))
    return {
        "tpr": _share(right, edges),
        "fpr": _share(found - right, math.comb(len(marks), 2) - edges),
        "tdr": _share(right, found),
        "f1": _share(2 * right, found + edges),
    }


def collider_rates(colliders: np.ndarray, truth: np.ndarray) -> dict[str, float]:
    right = len(np.intersect1d(triple_keys(colliders), triple_keys(truth)))
    return {"collider_tpr": _share(right, len(truth)), "collider_tdr": _share(right, len(colliders))}


def edge_kinds(marks: np.ndarray) -> dict[str, int]:
    return {
        "directed": int((marks > marks.T).sum()),
        "undirected": int(((marks == 1) & (marks.T == 1)).sum()) // 2,
        "conflict": int((marks == CONFLICT).sum()) // 2,
    }


def _share(part: float, whole: float) -> float:
    return part / whole if whole else math.nan
