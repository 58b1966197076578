"""Decide which unshielded triples a - b - c are colliders a -> b <- c."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

import numpy as np

from allodag.causal.budget import MAX_TESTS, WORTH_THREADS, over_budget
from allodag.causal.fisher import COVARIANCE, VARIANCE, FisherZ, condition_on, squared_partial, start_walk
from allodag.causal.graph import CONFLICT, neighbour_lists, triple_keys, unshielded_triples
from allodag.compiled import kernel
from allodag.threads import in_threads

ColliderRule = Literal["majority", "conservative", "sepset"]


@dataclass(frozen=True)
class Triples:
    """Rows (a, b, c), each listed once."""

    colliders: np.ndarray
    ambiguous: np.ndarray


def classify_by_sepset(marks: np.ndarray, separations: np.ndarray) -> Triples:
    """The original rule: b is a collider unless it is in the set that separated a from c."""
    triples = unshielded_triples(marks, *neighbour_lists(marks))
    triples = triples[triples[:, 0] < triples[:, 2]]
    separates = np.isin(triple_keys(triples), triple_keys(separations))
    return Triples(triples[~separates], triples[:0])


def classify_by_vote(
    marks: np.ndarray, test: FisherZ, rule: ColliderRule, max_tests: float = MAX_TESTS
) -> Triples:
    """Let each subset of a's neighbours, and each of c's, vote if it separates a from c."""
    offsets, neighbours = neighbour_lists(marks)
    triples = unshielded_triples(marks, offsets, neighbours)
    starts = np.searchsorted(triples[:, 0], np.arange(len(marks) + 1))
    degrees = offsets[1:] - offsets[:-1]
    tests = float(np.exp2(np.minimum(degrees, 500)) @ (starts[1:] - starts[:-1]))
    if tests > max_tests:
        raise over_budget(
            f"The collider votes, with {degrees.max()} edges at one variable,",
            *(tests, max_tests, "Set colliders to sepset"),
        )
    votes = np.zeros((len(triples), 2), np.int64)
    thresholds = test.thresholds(degrees.max(initial=0) + 1)
    in_threads(
        lambda part, parts: _vote(
            test.correlation, thresholds, offsets, neighbours, triples, starts, part, parts, votes
        ),
        worthwhile=tests > WORTH_THREADS,
    )
    both_ends = np.argsort(triple_keys(triples), kind="stable")
    separating, with_middle = (votes[both_ends[::2]] + votes[both_ends[1::2]]).T
    if rule == "majority":
        collider, plain = 2 * with_middle < separating, 2 * with_middle > separating
    else:
        collider, plain = (
            (separating > 0) & (with_middle == 0),
            (separating > 0) & (with_middle == separating),
        )
    triples = triples[both_ends[::2]]
    return Triples(triples[collider], triples[~collider & ~plain])


def orient_colliders(skeleton: np.ndarray, colliders: np.ndarray) -> np.ndarray:
    """Point both arms of each collider at its middle. An edge that is claimed both ways is a conflict."""
    marks = skeleton.copy()
    tails, heads = colliders[:, ::2].ravel(), colliders[:, 1].repeat(2)
    marks[heads, tails] = 0
    disputed = marks[tails, heads] == 0
    marks[heads[disputed], tails[disputed]] = CONFLICT
    return marks


@kernel
def _vote(
    correlation: np.ndarray,
    thresholds: np.ndarray,
    offsets: np.ndarray,
    neighbours: np.ndarray,
    triples: np.ndarray,
    starts: np.ndarray,
    part: int,
    parts: int,
    votes: np.ndarray,
) -> None:
    """For each triple, count the subsets of a's neighbours that separate a from c, and those that hold b."""
    size, depths = len(correlation), len(thresholds)
    nodes, column_of = np.empty(size, np.int64), np.empty(size, np.int64)
    state, own = np.empty((3, depths, size)), np.empty(depths)
    chosen, in_set = np.empty(depths, np.int64), np.zeros(size, np.bool_)
    listed_for, separated = np.full(size, -1), np.empty(size, np.bool_)
    for a in range(part, size, parts):
        if starts[a] == starts[a + 1]:
            continue
        pool = offsets[a + 1] - offsets[a]
        for column in range(pool):
            nodes[column] = neighbours[offsets[a] + column]
        width = pool
        for row in range(starts[a], starts[a + 1]):
            c = triples[row, 2]
            if listed_for[c] != a:
                listed_for[c], column_of[c], nodes[width] = a, width, c
                width += 1
        start_walk(correlation, a, nodes, width, state, own)
        depth, pivot = 0, 0
        while True:
            for column in range(pool, width):
                squared = squared_partial(
                    state[COVARIANCE, depth, column], state[VARIANCE, depth, column], own[depth]
                )
                separated[column] = squared <= thresholds[depth]
            for row in range(starts[a], starts[a + 1]):
                counts = separated[column_of[triples[row, 2]]]
                votes[row, 0] += counts
                votes[row, 1] += counts & in_set[triples[row, 1]]
            while pivot == pool and depth > 0:
                depth -= 1
                in_set[nodes[chosen[depth]]] = False
                pivot = chosen[depth] + 1
            if pivot == pool:
                break
            chosen[depth], in_set[nodes[pivot]] = pivot, True
            condition_on(correlation, nodes, pivot, depth, pivot + 1, width, state, own)
            depth += 1
            pivot += 1
