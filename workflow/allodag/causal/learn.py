"""The PC algorithm (Spirtes, Glymour and Scheines 2000), edge for edge as in pcalg 2.7."""

from __future__ import annotations

from typing import get_args

import numpy as np
import pandas as pd

from allodag.causal.budget import MAX_TESTS, BudgetError
from allodag.causal.colliders import ColliderRule, classify_by_sepset, classify_by_vote, orient_colliders
from allodag.causal.fisher import Correlation, FisherZ, correlation_matrix
from allodag.causal.meek import apply_meek_rules
from allodag.causal.network import Network
from allodag.causal.skeleton import SkeletonMethod, find_skeleton
from allodag.errors import InputError, check_choice, some_of
from allodag.limits import MIN_SAMPLES


def pc(
    samples: pd.DataFrame,
    alpha: float = 0.01,
    colliders: ColliderRule = "majority",
    *,
    correlation: Correlation = "pearson",
    skeleton: SkeletonMethod = "stable",
    max_order: int | None = None,
    max_tests: float = MAX_TESTS,
) -> Network:
    """Learn a partially directed graph from a table with a row per sample and a column per variable."""
    check_choice("correlation", correlation, get_args(Correlation))
    if not isinstance(samples, pd.DataFrame):
        samples = pd.DataFrame(samples)
    test = FisherZ(_correlate(samples, correlation), len(samples), alpha)
    network = learn_network(test, samples.columns, colliders, skeleton, max_order, max_tests)
    return network.in_label_order()


def learn_network(
    test: FisherZ,
    labels: pd.Index,
    colliders: ColliderRule = "majority",
    skeleton: SkeletonMethod = "stable",
    max_order: int | None = None,
    max_tests: float = MAX_TESTS,
    stop_at_budget: bool = False,
) -> Network:
    """Find the skeleton, then the colliders, then what they imply. Nodes keep the test's order.

    With `stop_at_budget`, a search that meets the budget ends at the order that it reached, and
    votes that exceed it give way to the sepset rule.
    """
    check_choice("colliders", colliders, get_args(ColliderRule))
    check_choice("skeleton", skeleton, get_args(SkeletonMethod))
    if not 0 < test.alpha < 1:
        raise InputError(None, f"alpha is {test.alpha}.", "Give a number between 0 and 1.")
    found = find_skeleton(test, skeleton, max_order, max_tests, stop_at_budget)
    complete = found.complete
    try:
        triples = None if colliders == "sepset" else classify_by_vote(found.marks, test, colliders, max_tests)
    except BudgetError:
        if not stop_at_budget:
            raise
        triples, complete = None, False
    triples = triples or classify_by_sepset(found.marks, found.separations)
    marks = apply_meek_rules(orient_colliders(found.marks, triples.colliders), triples.ambiguous)
    edges = found.pairs, found.z, found.weight
    return Network(labels, test.correlation, marks, triples.ambiguous, *edges, found.tests, complete)


def _correlate(samples: pd.DataFrame, method: Correlation) -> np.ndarray:
    if len(samples) < MIN_SAMPLES:
        raise InputError(None, f"There are {len(samples)} samples.", f"PC needs at least {MIN_SAMPLES}.")
    if not samples.columns.is_unique:
        repeated = some_of(samples.columns[samples.columns.duplicated()])
        raise InputError(None, f"Several columns are called {repeated}.", "Give each its own name.")
    try:
        values = samples.to_numpy(dtype=float)
    except (TypeError, ValueError) as error:
        raise InputError(
            None, f"The table is not all numbers ({error}).", "Move sample names to the index."
        ) from error
    correlation = correlation_matrix(values, method)
    if np.isnan(correlation[:1]).any():
        incomplete = some_of(samples.columns[~np.isfinite(values).all(axis=0)])
        raise InputError(None, f"Columns {incomplete} have missing or infinite values.", "Fill or drop them.")
    return correlation
