"""Meek's (1995) orientation rules, applied as pcalg applies them with solve.confl = TRUE."""

import numpy as np

from allodag.causal.graph import (
    CONFLICT,
    has_triple,
    is_adjacent,
    is_directed,
    is_undirected,
    neighbour_lists,
    triple_set,
)
from allodag.compiled import inner_kernel, kernel


def apply_meek_rules(marks: np.ndarray, ambiguous: np.ndarray) -> np.ndarray:
    """Direct the undirected edges that the directed ones imply. Ambiguous triples imply nothing."""
    oriented = marks.copy()
    _sweep_until_stable(oriented, *neighbour_lists(marks | marks.T), triple_set(ambiguous))
    return oriented


@kernel
def _sweep_until_stable(
    marks: np.ndarray, offsets: np.ndarray, neighbours: np.ndarray, ambiguous: np.ndarray
) -> None:
    """One sweep for each rule in turn. A sweep judges all edges before it changes any."""
    demands = np.empty((len(neighbours), 2), np.int64)
    rule, idle = 0, 0
    while idle < 3:
        count = 0
        for u in range(len(marks)):
            around = neighbours[offsets[u] : offsets[u + 1]]
            for v in around:
                if is_undirected(marks, u, v) and (
                    (rule == 0 and _avoids_collider(marks, around, u, v, ambiguous))
                    or (rule == 1 and _avoids_cycle(marks, around, u, v))
                    or (rule == 2 and _avoids_either(marks, around, u, v, ambiguous))
                ):
                    demands[count, 0], demands[count, 1] = u, v
                    count += 1
        for row in range(count):
            u, v = demands[row, 0], demands[row, 1]
            if marks[u, v]:
                marks[v, u] = 0
            else:
                marks[u, v] = marks[v, u] = CONFLICT
        rule, idle = (rule + 1) % 3, 0 if count else idle + 1


@inner_kernel
def _avoids_collider(marks: np.ndarray, around: np.ndarray, u: int, v: int, ambiguous: np.ndarray) -> bool:
    """Rule 1: w -> u - v, with w and v not adjacent."""
    for w in around:
        if is_directed(marks, w, u) and not is_adjacent(marks, w, v) and not has_triple(ambiguous, w, u, v):
            return True
    return False


@inner_kernel
def _avoids_cycle(marks: np.ndarray, around: np.ndarray, u: int, v: int) -> bool:
    """Rule 2: u -> w -> v."""
    for w in around:
        if is_directed(marks, u, w) and is_directed(marks, w, v):
            return True
    return False


@inner_kernel
def _avoids_either(marks: np.ndarray, around: np.ndarray, u: int, v: int, ambiguous: np.ndarray) -> bool:
    """Rule 3: u - a -> v and u - b -> v, with a and b not adjacent."""
    for a in around:
        if is_undirected(marks, u, a) and is_directed(marks, a, v):
            for b in around:
                if (
                    a < b
                    and is_undirected(marks, u, b)
                    and is_directed(marks, b, v)
                    and not is_adjacent(marks, a, b)
                    and not has_triple(ambiguous, a, u, b)
                ):
                    return True
    return False
