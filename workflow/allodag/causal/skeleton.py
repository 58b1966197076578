"""The skeleton phase of the PC algorithm, stable (Colombo and Maathuis 2014) or original."""

from __future__ import annotations

import math
from dataclasses import dataclass
from itertools import count
from typing import Literal

import numpy as np

from allodag.causal.budget import MAX_TESTS, WORTH_THREADS, over_budget
from allodag.causal.fisher import (
    CHOLESKY,
    COVARIANCE,
    VARIANCE,
    FisherZ,
    condition_on,
    squared_partial,
    start_walk,
    z_score,
)
from allodag.causal.graph import neighbour_lists
from allodag.compiled import inner_kernel, kernel
from allodag.threads import in_threads

SkeletonMethod = Literal["stable", "original"]


@dataclass(frozen=True)
class Skeleton:
    marks: np.ndarray  # all edges undirected
    separations: np.ndarray  # a row (a, b, c) for each member b of the set that separated a from c
    pairs: np.ndarray  # a row (u, v) with u < v for each edge
    z: np.ndarray  # each edge's smallest |z|
    weight: np.ndarray  # the partial correlation in that test
    tests: tuple[int, ...]  # by order, counted as pcalg does
    complete: bool  # False if the search stopped at the budget


def find_skeleton(
    test: FisherZ,
    method: SkeletonMethod = "stable",
    max_order: int | None = None,
    max_tests: float = MAX_TESTS,
    stop_at_budget: bool = False,
) -> Skeleton:
    """Remove each edge whose ends some set of neighbours separates, trying small sets first."""
    size = len(test.correlation)
    thresholds = test.thresholds(size + 1)
    marks, weakest = _marginal_edges(test.correlation, thresholds[0])
    weakest_order = np.zeros((size, size), np.int8)
    offsets, neighbours = neighbour_lists(marks)
    tests = [(size * (size - 1) + len(neighbours)) // 2]
    separations = [np.empty((0, 3), np.int64)]
    complete = True
    for order in count(1):
        bound = _most_tests(offsets, order)
        if not bound or (max_order is not None and order > max_order):
            break
        # Order 1 is cubic in the number of variables; it is the later ones that explode.
        if order > 1 and bound > max_tests:
            if not stop_at_budget:
                raise over_budget(f"Order {order} of PC", bound, max_tests, f"Set max_order to {order - 1}")
            complete = False
            break
        found = _search_order(test, thresholds[order], offsets, neighbours, order, method, bound)
        separated, done = _apply(marks, weakest, weakest_order, test.samples, offsets, neighbours, *found)
        separations.append(separated)
        tests.append(done)
        neighbours = neighbours[: _prune(marks, offsets, neighbours)]
    edges = _list_edges(offsets, neighbours, weakest, weakest_order, test.samples)
    return Skeleton(marks, np.concatenate(separations), *edges, tuple(tests), complete)


def _most_tests(offsets: np.ndarray, order: int) -> float:
    nodes_of_degree = np.bincount(offsets[1:] - offsets[:-1]).tolist()
    return sum(
        nodes * degree * math.comb(degree - 1, order)
        for degree, nodes in enumerate(nodes_of_degree)
        if nodes and degree
    )


def _search_order(
    test: FisherZ,
    threshold: float,
    offsets: np.ndarray,
    neighbours: np.ndarray,
    order: int,
    method: SkeletonMethod,
    bound: float,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each node and neighbour: the separating set (or -1), the weakest correlation, the tests run."""
    slots, stable = len(neighbours), method == "stable"
    found = np.full((slots, order), -1, np.int32), np.full(slots, np.inf), np.zeros(slots, np.int64)
    removed = np.zeros(test.correlation.shape, np.bool_)
    in_threads(
        lambda part, parts: _search_nodes(
            test.correlation, threshold, offsets, neighbours, stable, part, parts, removed, *found
        ),
        worthwhile=stable and bound > WORTH_THREADS,
    )
    return found


@kernel
def _marginal_edges(correlation: np.ndarray, threshold: float) -> tuple[np.ndarray, np.ndarray]:
    """Order 0: the marks, and a matrix that is set only at the edges, to their weakest correlation so far."""
    size = len(correlation)
    marks, weakest = np.empty((size, size), np.int8), np.empty((size, size))
    for x in range(size):
        for y in range(size):
            marks[x, y] = correlation[x, y] ** 2 > threshold
            if marks[x, y]:
                weakest[x, y] = correlation[x, y]
        marks[x, x] = 0
    return marks, weakest


@kernel
def _search_nodes(
    correlation: np.ndarray,
    threshold: float,
    offsets: np.ndarray,
    neighbours: np.ndarray,
    stable: bool,
    part: int,
    parts: int,
    removed: np.ndarray,
    sets: np.ndarray,
    closest: np.ndarray,
    tests: np.ndarray,
) -> None:
    """Search from each node: for all its edges at once if stable, else edge by edge as the graph shrinks.

    An edge that its lower end has removed is passed over. Whether another thread has got that far
    changes only the time taken, because `_apply` gives the lower end priority.
    """
    size, order = len(correlation), sets.shape[1]
    nodes, slots = np.empty(2 * size, np.int64), np.empty(2 * size, np.int64)
    state, own = np.empty((3, order + 1, 2 * size)), np.empty(order + 1)
    chosen, in_set = np.empty(order, np.int64), np.zeros(size, np.bool_)
    for x in range(part, size, parts):
        first, stop = offsets[x], offsets[x + 1]
        step = max(stop - first, 1) if stable else 1
        for start in range(first, stop, step):
            pool = 0
            for y in neighbours[first:stop]:
                if stable or not (removed[x, y] or removed[y, x]):
                    nodes[pool] = y
                    pool += 1
            width = pool
            for slot in range(start, start + step):
                y = neighbours[slot]
                if not (y < x and removed[y, x]):
                    nodes[width], slots[width] = y, slot
                    width += 1
            if pool > order:
                start_walk(correlation, x, nodes, width, state, own)
                _walk_sets(
                    correlation,
                    threshold,
                    nodes,
                    slots,
                    pool,
                    width,
                    state,
                    own,
                    chosen,
                    in_set,
                    sets,
                    closest,
                    tests,
                )
                for slot in range(start, start + step):
                    removed[x, neighbours[slot]] = sets[slot, 0] >= 0


@inner_kernel
def _walk_sets(
    correlation: np.ndarray,
    threshold: float,
    nodes: np.ndarray,
    slots: np.ndarray,
    pool: int,
    width: int,
    state: np.ndarray,
    own: np.ndarray,
    chosen: np.ndarray,
    in_set: np.ndarray,
    sets: np.ndarray,
    closest: np.ndarray,
    tests: np.ndarray,
) -> None:
    """Try the subsets of nodes[:pool], in lexicographic order, on the targets nodes[pool:width]."""
    last = len(chosen) - 1
    depth, pivot = 0, 0
    while True:
        if width == pool or pivot >= pool - (last - depth):
            if depth == 0:
                return
            depth -= 1
            in_set[nodes[chosen[depth]]] = False
            pivot = chosen[depth] + 1
            continue
        chosen[depth] = pivot
        in_set[nodes[pivot]] = True
        condition_on(
            correlation, nodes, pivot, depth, pool if depth == last else pivot + 1, width, state, own
        )
        if depth < last:
            depth += 1
            pivot += 1
            continue
        for target in range(width - 1, pool - 1, -1):
            column = np.uint64(target)
            if in_set[np.uint64(nodes[column])]:
                continue
            slot, covariance = np.uint64(slots[column]), state[COVARIANCE, last + 1, column]
            squared = squared_partial(covariance, state[VARIANCE, last + 1, column], own[last + 1])
            tests[slot] += 1
            if squared <= threshold:
                for member in range(last + 1):
                    sets[slot, member] = nodes[chosen[member]]
                width -= 1
                nodes[column], slots[column] = nodes[width], slots[width]
                for layer in (CHOLESKY, COVARIANCE, VARIANCE):
                    for row in range(last + 1):
                        state[layer, row, column] = state[layer, row, width]
            elif squared < abs(closest[slot]):
                closest[slot] = math.copysign(squared, covariance)
        in_set[nodes[pivot]] = False
        pivot += 1


@kernel
def _apply(
    marks: np.ndarray,
    weakest: np.ndarray,
    weakest_order: np.ndarray,
    samples: int,
    offsets: np.ndarray,
    neighbours: np.ndarray,
    sets: np.ndarray,
    closest: np.ndarray,
    tests: np.ndarray,
) -> tuple[np.ndarray, int]:
    """Remove the separated edges in pcalg's order, and keep the weakest test of the others."""
    order = sets.shape[1]
    separations = np.empty((len(neighbours) // 2 * order, 3), np.int64)
    rows, done = 0, 0
    for x in range(len(marks)):
        for slot in range(offsets[x], offsets[x + 1]):
            y = neighbours[slot]
            if not marks[x, y] or not tests[slot]:
                continue
            done += tests[slot]
            if sets[slot, 0] >= 0:
                marks[x, y] = marks[y, x] = 0
                for member in sets[slot]:
                    separations[rows, 0], separations[rows, 1], separations[rows, 2] = x, member, y
                    rows += 1
                continue
            u, v = min(x, y), max(x, y)
            partial = math.copysign(math.sqrt(abs(closest[slot])), closest[slot])
            if z_score(partial, samples, order) < z_score(weakest[u, v], samples, int(weakest_order[u, v])):
                weakest[u, v], weakest_order[u, v] = partial, order
    return separations[:rows], done


@inner_kernel
def _prune(marks: np.ndarray, offsets: np.ndarray, neighbours: np.ndarray) -> int:
    """Close up the neighbour lists over removed edges, and give their new length."""
    first, kept = 0, 0
    for x in range(len(marks)):
        for slot in range(first, offsets[x + 1]):
            neighbours[kept] = neighbours[slot]
            kept += marks[x, neighbours[slot]]
        first, offsets[x + 1] = offsets[x + 1], kept
    return kept


@kernel
def _list_edges(
    offsets: np.ndarray, neighbours: np.ndarray, weakest: np.ndarray, weakest_order: np.ndarray, samples: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    edges = len(neighbours) // 2
    pairs, z, weight = np.empty((edges, 2), np.int64), np.empty(edges), np.empty(edges)
    edge = 0
    for u in range(len(weakest)):
        for v in neighbours[offsets[u] : offsets[u + 1]]:
            if u < v:
                pairs[edge, 0], pairs[edge, 1], weight[edge] = u, v, weakest[u, v]
                z[edge] = z_score(weakest[u, v], samples, int(weakest_order[u, v]))
                edge += 1
    return pairs, z, weight
