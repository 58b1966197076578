"""The sets of parents that a node has in the extensions of a network.

They are checked by CECE, not by IDA's local rule, which holds only in a CPDAG.
"""

import numpy as np

from allodag.causal.extension import NO_NODE, Constraints, extendable_constraints, peel, peel_waiting
from allodag.causal.graph import is_adjacent
from allodag.causal.network import Network
from allodag.compiled import kernel

MAX_PARENT_SETS = 4096


def with_compelled_edges(network: Network) -> Constraints:
    """The network's constraints, with each edge directed whose reverse leaves no extension."""
    graph = extendable_constraints(network)
    _direct_compelled_edges(graph, peel(graph, NO_NODE))
    return graph


@kernel
def parent_sets(graph: Constraints, x: int) -> np.ndarray:
    """A row for each set of x's neighbours that are its parents in some extension, up to one past the limit.

    The open edges are directed one at a time, depth first, and a choice with no extension is not pursued.
    """
    around, ends = graph.neighbours[graph.offsets[x] : graph.offsets[x + 1]], _open_ends(graph, x)
    edges = len(ends) - 1
    sets = np.empty((min(1 << min(edges, 20), MAX_PARENT_SETS + 1), len(around)), np.bool_)
    peeled_at = _peel_around(graph, ends) if edges > 1 else ends
    tried = np.zeros(edges + 1, np.int64)
    count, depth = 0, 0
    while depth >= 0:
        if depth == edges:
            for column in range(len(around)):
                sets[count, column] = graph.arrows[around[column], x]
            count += 1
            depth -= 1
            continue
        y = ends[depth]
        if tried[depth] == 2 or count == len(sets):
            graph.arrows[x, y] = graph.arrows[y, x] = False
            tried[depth] = 0
            depth -= 1
            continue
        graph.arrows[x, y], graph.arrows[y, x] = tried[depth] == 0, tried[depth] == 1
        tried[depth] += 1
        # The first edge is not compelled, so it can point either way.
        if depth == 0 or _still_extends(graph, peeled_at, ends):
            depth += 1
    return sets[:count]


@kernel
def _direct_compelled_edges(graph: Constraints, one_extension: np.ndarray) -> None:
    for u in range(len(one_extension)):
        ends = _open_ends(graph, u)
        peeled_at = ends[:0]
        for v in ends[:-1]:
            # One extension has v -> u, so only the reverse is in doubt.
            if one_extension[v] > one_extension[u]:
                if not len(peeled_at):
                    peeled_at = _peel_around(graph, ends)
                graph.arrows[u, v] = True
                compelled = not _still_extends(graph, peeled_at, ends)
                graph.arrows[u, v], graph.arrows[v, u] = False, compelled


@kernel
def _open_ends(graph: Constraints, x: int) -> np.ndarray:
    """The neighbours whose edge with x has no direction, and then x."""
    ends, count = np.empty(graph.offsets[x + 1] - graph.offsets[x] + 1, np.int64), 0
    for y in graph.neighbours[graph.offsets[x] : graph.offsets[x + 1]]:
        if is_adjacent(graph.marks, x, y) and not graph.arrows[x, y] and not graph.arrows[y, x]:
            ends[count] = y
            count += 1
    ends[count] = x
    return ends[: count + 1]


@kernel
def _peel_around(graph: Constraints, ends: np.ndarray) -> np.ndarray:
    """Peel all that can go while these nodes stay. That much is the same however their edges are directed."""
    size = len(graph.marks)
    peeled_at, waiting, is_held, count = (
        np.zeros(size, np.int64),
        np.empty(size, np.int64),
        np.zeros(size, np.bool_),
        0,
    )
    for node in ends:
        is_held[node] = True
    for node in range(size):
        if not is_held[node]:
            waiting[count] = node
            count += 1
    peel_waiting(graph, peeled_at, waiting, np.ones(size, np.bool_), count, NO_NODE)
    return peeled_at


@kernel
def _still_extends(graph: Constraints, peeled_at: np.ndarray, ends: np.ndarray) -> bool:
    """Once the last of `ends` is peeled, its newly directed edges are gone, and the rest is known to extend."""
    waiting, is_waiting = np.empty(len(peeled_at), np.int64), np.zeros(len(peeled_at), np.bool_)
    for place in range(len(ends)):
        waiting[place], is_waiting[ends[place]] = ends[place], True
    return peel_waiting(graph, peeled_at.copy(), waiting, is_waiting, len(ends), ends[-1])
