"""CECE: the consistent extension of a graph with conflict edges (Dannenberg 2021, Algorithm 3).

It departs from the thesis in one way: a triple that the network lists as ambiguous may become a collider.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from allodag.causal.graph import has_triple, is_adjacent, is_undirected, neighbour_lists, triple_set
from allodag.causal.network import Network
from allodag.compiled import inner_kernel, kernel
from allodag.errors import InputError

NO_NODE: Any = np.int64(-1)  # for a plain int, numba would compile each kernel that receives it once more


class Constraints(NamedTuple):
    """What an extension must obey, as arrays that kernels can change and restore."""

    offsets: np.ndarray
    neighbours: np.ndarray
    marks: np.ndarray  # each edge's kind, which limits the colliders that it may join
    arrows: np.ndarray  # arrows[u, v]: the edge must point from u to v
    ambiguous: np.ndarray


def constraints_of(marks: np.ndarray, ambiguous: np.ndarray) -> Constraints:
    reverse = np.ascontiguousarray(marks.T)
    return Constraints(
        *neighbour_lists(marks | reverse), marks.copy(), marks > reverse, triple_set(ambiguous)
    )


def is_extendable(network: Network) -> bool:
    """Whether some DAG keeps the network's directions and adds no collider that it rules out."""
    return extends(constraints_of(network.marks, network.ambiguous))


def extension(network: Network) -> pd.DataFrame:
    """The source and target of each edge in one extension. There are usually many others."""
    peeled_at = peel(extendable_constraints(network), NO_NODE)
    u, v = network.pairs.T
    forward = peeled_at[u] > peeled_at[v]
    sources, targets = np.where(forward, u, v), np.where(forward, v, u)
    return pd.DataFrame({"source": network.labels.take(sources), "target": network.labels.take(targets)})


def extendable_constraints(network: Network) -> Constraints:
    constraints = constraints_of(network.marks, network.ambiguous)
    if not extends(constraints):
        raise InputError(None, "No DAG extends this network.", "Pass it through allodag.repair first.")
    return constraints


@kernel
def extends(graph: Constraints) -> bool:
    for step in peel(graph, NO_NODE):
        if not step:
            return False
    return True


@kernel
def peel(graph: Constraints, held: int) -> np.ndarray:
    """Remove sinks, other than `held`, while there are any. Gives each node's step from 1, or 0 if it stays.

    Removing a node never stops another from being a sink, so the nodes that stay do not depend on the order.
    """
    size = len(graph.marks)
    peeled_at, waiting = np.zeros(size, np.int64), np.arange(size)
    if held != NO_NODE:
        waiting[held] = size - 1
    peel_waiting(graph, peeled_at, waiting, np.ones(size, np.bool_), size - (held != NO_NODE), NO_NODE)
    return peeled_at


@inner_kernel
def peel_waiting(
    graph: Constraints,
    peeled_at: np.ndarray,
    waiting: np.ndarray,
    is_waiting: np.ndarray,
    top: int,
    goal: int,
) -> bool:
    """Peel on from the stack waiting[:top], and stop with True when `goal` goes.

    A node that is marked as waiting but is not on the stack is held.
    """
    offsets, neighbours, marks, arrows, ambiguous = graph
    step = 0
    while top:
        top -= 1
        v = waiting[top]
        is_waiting[v] = False
        first, stop = offsets[v], offsets[v + 1]
        is_sink = True
        for slot in range(first, stop):
            u = neighbours[slot]
            if not is_sink or peeled_at[u]:
                continue
            if arrows[v, u]:
                is_sink = False
            elif is_undirected(marks, u, v):
                for other in range(first, stop):
                    w = neighbours[other]
                    if w == u or peeled_at[w] or not is_adjacent(marks, v, w):
                        continue
                    if not is_adjacent(marks, u, w) and not has_triple(ambiguous, u, v, w):
                        is_sink = False
                        break
        if is_sink:
            if v == goal:
                return True
            step += 1
            peeled_at[v] = step
            for slot in range(first, stop):
                u = neighbours[slot]
                if not peeled_at[u] and not is_waiting[u]:
                    waiting[top], is_waiting[u] = u, True
                    top += 1
    return False
