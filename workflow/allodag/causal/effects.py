"""IDA (Maathuis, Kalisch and Bühlmann 2009), truncated to causal paths (Dannenberg 2021, 6.2.2)."""

from __future__ import annotations

from collections.abc import Hashable, Iterable

import numpy as np
import pandas as pd

from allodag.causal.budget import BudgetError
from allodag.causal.extension import Constraints, peel
from allodag.causal.fisher import COVARIANCE, NO_VARIANCE, condition_on, start_walk
from allodag.causal.network import Network
from allodag.causal.parents import MAX_PARENT_SETS, parent_sets, with_compelled_edges
from allodag.compiled import kernel
from allodag.errors import InputError

_DIGITS = 6


def ida(network: Network, truncate: bool = True) -> pd.DataFrame:
    """The effect of each variable on each other that it may cause, in standard deviations.

    The columns are source, target, the lower, mean and upper absolute effect over the admissible parent
    sets, and `values`, a tuple of the distinct signed effects. Without truncation, all pairs are listed.
    """
    graph = with_compelled_edges(network)
    size = len(network.labels)
    # [x, y]: some extension has no path from x to y, because x can be peeled while y stays.
    may_be_zero = np.stack([peel(graph, y) > 0 for y in range(size)], axis=1) & truncate
    tables = []
    for x in range(size):
        effects, reached = _regress(
            network.correlation, graph, x, _all_parent_sets(network, graph, x), truncate
        )
        targets = np.flatnonzero(reached)
        tables.append(
            (np.full(len(targets), x), targets, *_summarise(effects[:, targets], may_be_zero[x, targets]))
        )
    sources, targets, lower, mean, upper, values = (
        np.concatenate(column) for column in zip(*tables, strict=True)
    )
    return pd.DataFrame(
        {
            "source": network.labels.take(sources),
            "target": network.labels.take(targets),
            **{"lower": lower, "mean": mean, "upper": upper, "values": values},
        }
    )


def effects_by_parent_set(
    network: Network, sources: Iterable[Hashable], truncate: bool = True
) -> pd.DataFrame:
    """A row of source, parents (a tuple), target and effect for each admissible parent set of each source."""
    graph = with_compelled_edges(network)
    labels = network.labels.tolist()
    rows = []
    for source in sources:
        if source not in labels:
            raise InputError(None, f"The network has no variable {source!r}.", "Name one of its labels.")
        x = labels.index(source)
        around = graph.neighbours[graph.offsets[x] : graph.offsets[x + 1]]
        sets = _all_parent_sets(network, graph, x)
        effects, _ = _regress(network.correlation, graph, x, sets, truncate)
        parents = [around[members].tolist() for members in sets]
        for row in sorted(range(len(sets)), key=lambda row: (len(parents[row]), parents[row])):
            names = tuple(labels[parent] for parent in parents[row])
            rows += [(source, names, labels[y], effect) for y, effect in enumerate(effects[row]) if y != x]
    return pd.DataFrame(rows, columns=["source", "parents", "target", "effect"])


def mean_effects(network: Network, truncate: bool = True) -> tuple[np.ndarray, bool]:
    """IDA's `mean` as a matrix of sources by targets; and False if some source's parent sets were cut short."""
    return _mean_effects(network.correlation, with_compelled_edges(network), truncate)


def _all_parent_sets(network: Network, graph: Constraints, x: int) -> np.ndarray:
    sets = parent_sets(graph, x)
    if len(sets) > MAX_PARENT_SETS:
        raise BudgetError(
            None,
            f"{network.labels[x]} has more than {MAX_PARENT_SETS} possible parent sets: "
            "too many of its edges have no direction.",
            "Choose a smaller alpha, or set colliders to majority.",
        )
    return sets


def _summarise(effects: np.ndarray, may_be_zero: np.ndarray) -> tuple[np.ndarray, ...]:
    sizes = np.abs(effects)
    possible = np.vstack([effects, np.where(may_be_zero, 0, effects[0])])
    distinct = (tuple(sorted(set(column))) for column in (possible.round(_DIGITS) + 0.0).T.tolist())
    values = np.fromiter(distinct, dtype=object, count=effects.shape[1])
    return np.abs(possible).min(axis=0), sizes.mean(axis=0), sizes.max(axis=0), values


@kernel
def _regress(
    correlation: np.ndarray, graph: Constraints, x: int, sets: np.ndarray, truncate: bool
) -> tuple[np.ndarray, np.ndarray]:
    """For each parent set, x's coefficient for each target given those parents; and the targets reached."""
    size, degree = len(correlation), sets.shape[1]
    offsets, neighbours, marks, arrows, _ = graph
    effects, reached = np.zeros((len(sets), size)), np.zeros(size, np.bool_)
    nodes, seen_in = np.empty(size, np.int64), np.full(size, -1)
    state, own = np.empty((3, degree + 1, size)), np.empty(degree + 1)
    for row in range(len(sets)):
        seen_in[x], parents = row, 0
        for column in range(degree):
            if sets[row, column]:
                nodes[parents] = neighbours[offsets[x] + column]
                seen_in[nodes[parents]] = row
                parents += 1
        width, visit, u = parents, parents, x
        while truncate:  # breadth first, along possibly directed paths that avoid the parents
            for slot in range(offsets[u], offsets[u + 1]):
                v = neighbours[slot]
                if seen_in[v] != row and marks[u, v] and not arrows[v, u]:
                    seen_in[v], nodes[width] = row, v
                    width += 1
            if visit == width:
                break
            u = nodes[visit]
            visit += 1
        if not truncate:
            for v in range(size):
                reached[v] = v != x
                if seen_in[v] != row:
                    nodes[width] = v
                    width += 1
        start_walk(correlation, x, nodes, width, state, own)
        for depth in range(parents):
            condition_on(correlation, nodes, depth, depth, depth + 1, width, state, own)
        scale = 1 / own[parents] if own[parents] > NO_VARIANCE else 0.0
        for column in range(parents, width):
            effects[row, nodes[column]] = state[COVARIANCE, parents, column] * scale
            reached[nodes[column]] = True
    return effects, reached


@kernel
def _mean_effects(correlation: np.ndarray, graph: Constraints, truncate: bool) -> tuple[np.ndarray, bool]:
    means, complete = np.zeros(correlation.shape), True
    for x in range(len(means)):
        effects, _ = _regress(correlation, graph, x, parent_sets(graph, x), truncate)
        complete &= len(effects) <= MAX_PARENT_SETS
        share = 1 / len(effects)
        for row in range(len(effects)):
            for y in range(len(means)):
                means[x, y] += abs(effects[row, y]) * share
    return means, complete
