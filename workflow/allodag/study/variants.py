"""The variants of PC side by side, on the same data (Dannenberg 2021, sections 4.3.2, 4.3.3 and 5.2.4)."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from allodag.causal.colliders import ColliderRule, classify_by_sepset, classify_by_vote, orient_colliders
from allodag.causal.fisher import FisherZ
from allodag.causal.meek import apply_meek_rules
from allodag.causal.skeleton import SkeletonMethod, find_skeleton
from allodag.study.equivalence import colliders_of, cpdag_of, graph_classes, pattern_of
from allodag.study.grid import Grid, Row, Setting
from allodag.study.metrics import collider_rates, edge_kinds, shd, skeleton_rates
from allodag.study.oracle import oracle_test
from allodag.study.random_dags import LinearModel, reordered

ALPHA = 0.01
STABLE_RULES: tuple[ColliderRule, ...] = ("sepset", "majority", "conservative")


def compare_variants(grid: Grid, setting: Setting) -> Iterator[Row]:
    for model, correlation in grid.simulate(setting):
        yield from all_variants(model, FisherZ(correlation, setting.samples, ALPHA))


def compare_with_oracle(grid: Grid, setting: Setting) -> Iterator[Row]:
    for model, _ in grid.simulate(setting):
        yield from all_variants(model, oracle_test(model))


def all_variants(model: LinearModel, test: FisherZ) -> Iterator[Row]:
    """Two rows for each variant: before and after Meek's rules."""
    causal_order = np.argsort(model.columns)
    sorted_test = replace(test, correlation=reordered(test.correlation, causal_order))
    yield from _measure(reordered(model.dag, causal_order), sorted_test, "original", {"sorted": "sepset"})
    yield from _measure(model.dag, test, "original", {"shuffled": "sepset"})
    yield from _measure(model.dag, test, "stable", {rule: rule for rule in STABLE_RULES})


def _measure(
    dag: np.ndarray, test: FisherZ, method: SkeletonMethod, rules: dict[str, ColliderRule]
) -> Iterator[Row]:
    skeleton = find_skeleton(test, method)
    of_skeleton = {
        **skeleton_rates(skeleton.marks, dag),
        "learned_degree": 2 * len(skeleton.pairs) / len(dag),
        "tests": sum(skeleton.tests),
        "highest_order": len(skeleton.tests) - 1,
        **{f"tests_{order}": tests for order, tests in enumerate(skeleton.tests)},
    }
    truths = {"shd": cpdag_of(dag), "shd_pattern": pattern_of(dag), "shd_dag": dag}
    for name, rule in rules.items():
        if rule == "sepset":
            triples = classify_by_sepset(skeleton.marks, skeleton.separations)
        else:
            triples = classify_by_vote(skeleton.marks, test, rule)
        of_colliders = collider_rates(triples.colliders, colliders_of(dag))
        pattern = orient_colliders(skeleton.marks, triples.colliders)
        for meek, marks in [(False, pattern), (True, apply_meek_rules(pattern, triples.ambiguous))]:
            distances = {measure: shd(marks, truth) for measure, truth in truths.items()}
            of_graph = distances | edge_kinds(marks) | graph_classes(marks)
            yield {"variant": f"{method} {name}", "meek": meek, **of_graph, **of_colliders, **of_skeleton}
