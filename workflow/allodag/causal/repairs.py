"""Remove weak edges until a network extends to a DAG (Dannenberg 2021, Algorithm 2)."""

from __future__ import annotations

from typing import Literal, get_args

import numpy as np
import pandas as pd

from allodag.causal.extension import NO_NODE, Constraints, constraints_of, extends, peel
from allodag.causal.graph import has_edges
from allodag.causal.network import Network
from allodag.compiled import inner_kernel, kernel
from allodag.errors import check_choice

RepairMethod = Literal["local", "weakest_first"]


def repair(network: Network, method: RepairMethod = "local") -> Network:
    """The network less the edges that stop it from extending to a DAG.

    `weakest_first` is the algorithm as printed: it removes the weakest edge of the whole graph, and lets
    no ambiguous triple become a collider. `local` removes only among the nodes that CECE could not peel,
    then puts back what it can, strongest first.
    """
    check_choice("repair", method, get_args(RepairMethod))
    local = method == "local"
    if not local:
        network = network.without_ambiguity()
    # Rounded, so that the last bits of a correlation cannot break a tie that the labels should break.
    weakest_first = np.argsort(network.z.round(9), kind="stable")
    graph = constraints_of(network.marks, network.ambiguous)
    _remove_edges(graph, network.marks, network.pairs[weakest_first], local)
    return network.keeping(has_edges(graph.marks, network.pairs))


def created_colliders(network: Network, repaired: Network) -> pd.DataFrame:
    """The colliders source -> middle <- other_source that a removed edge between the two sources shielded."""
    marks = repaired.marks
    rows = [
        network.labels.take([u, middle, v]).tolist()
        for u, v in network.pairs[~has_edges(marks, network.pairs)]
        for middle in np.flatnonzero((marks[u] > marks[:, u]) & (marks[v] > marks[:, v]))
    ]
    return pd.DataFrame(rows, columns=["source", "middle", "other_source"])


@kernel
def _remove_edges(graph: Constraints, original: np.ndarray, pairs: np.ndarray, local: bool) -> None:
    """One edge at a time: removing an edge can also destroy an extension, so bisection would be wrong."""
    removed = np.zeros(len(pairs), np.bool_)
    while True:
        peeled_at = peel(graph, NO_NODE)
        if peeled_at.all():
            break
        for edge in range(len(pairs)):
            u, v = pairs[edge, 0], pairs[edge, 1]
            if not removed[edge] and not (local and (peeled_at[u] or peeled_at[v])):
                removed[edge] = True
                _set_edge(graph, u, v, 0, 0)
                break
    if local:
        for edge in range(len(pairs) - 1, -1, -1):
            if removed[edge]:
                u, v = pairs[edge, 0], pairs[edge, 1]
                _set_edge(graph, u, v, original[u, v], original[v, u])
                if not extends(graph):
                    _set_edge(graph, u, v, 0, 0)


@inner_kernel
def _set_edge(graph: Constraints, u: int, v: int, forward: int, backward: int) -> None:
    graph.marks[u, v], graph.marks[v, u] = forward, backward
    graph.arrows[u, v], graph.arrows[v, u] = forward > backward, backward > forward
