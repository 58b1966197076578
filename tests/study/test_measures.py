from itertools import combinations

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from graphs import random_network
from scipy import stats

from allodag.causal.fisher import FisherZ
from allodag.causal.learn import learn_network
from allodag.study.equivalence import colliders_of, graph_classes
from allodag.study.metrics import collider_rates, edge_kinds, shd, skeleton_rates
from allodag.study.random_dags import random_model
from allodag.study.separability import query_p_values, separability
from allodag.study.variants import all_variants


def graph(edges):
    """Marks from text: ab> is directed, ab- undirected and ab! a conflict."""
    marks = np.zeros((5, 5), np.int8)
    for a, b, kind in edges.split():
        u, v = "abcde".index(a), "abcde".index(b)
        marks[u, v], marks[v, u] = {">": (1, 0), "-": (1, 1), "!": (2, 2)}[kind]
    return marks


def ancestral_correlation(model, samples, rng):
    values = rng.normal(size=(samples, len(model.weights)))
    for child in range(len(model.weights)):
        values[:, child] += values @ model.weights[:, child]
    return np.corrcoef(values[:, model.columns].T)


@pytest.mark.parametrize("samples", [4, 7, 60])
def test_sampled_correlations_are_distributed_as_in_ancestral_sampling(samples):
    rng = np.random.default_rng(samples)
    model, pairs = random_model(6, 3, rng), np.triu_indices(6, 1)
    direct, ancestral = (
        np.array([[*matrix[pairs], np.linalg.det(matrix[:3, :3])] for matrix in matrices])
        for matrices in [
            (model.sample_correlation(samples, rng) for _ in range(3000)),
            (ancestral_correlation(model, samples, rng) for _ in range(3000)),
        ]
    )
    assert stats.ks_2samp(direct, ancestral).pvalue.min() > 1e-3


def test_random_dags_have_the_expected_degree_and_shuffled_columns():
    model = random_model(1000, 3, np.random.default_rng(0))
    assert 2 * model.dag.sum() / 1000 == pytest.approx(3, abs=0.25)
    assert np.triu(model.dag).sum() / model.dag.sum() == pytest.approx(0.5, abs=0.07)
    assert np.ptp(model.weights[model.weights != 0]) == pytest.approx(0.9, abs=0.01)


@pytest.mark.parametrize(
    ("first", "second", "distance"),
    [
        ("ab> bc-", "ab> bc-", 0),
        ("ab>", "ba>", 1),
        ("ab>", "ab-", 1),
        ("ab- cd>", "de-", 3),
        ("ab!", "ab-", 1),
        ("ab!", "ab!", 1),
    ],
)
def test_shd(first, second, distance):
    assert shd(graph(first), graph(second)) == shd(graph(second), graph(first)) == distance


def test_rates_and_edge_kinds():
    learned, truth = graph("ba> bc! de-"), graph("ab> cb> db> cd>")
    assert skeleton_rates(learned, truth) == {"tpr": 2 / 4, "fpr": 1 / 6, "tdr": 2 / 3, "f1": 4 / 7}
    assert edge_kinds(learned) == {"directed": 1, "undirected": 1, "conflict": 1}
    rates = collider_rates(np.array([[2, 1, 0], [0, 2, 4], [1, 3, 4]]), colliders_of(truth > 0))
    assert rates == {"collider_tpr": 1 / 2, "collider_tdr": 1 / 3}


@pytest.mark.parametrize(
    ("edges", "classes"),
    [
        ("ab> cb> bd>", "acyclic chordal pdag extendable cece cpdag"),
        ("ab> bc-", "acyclic chordal pdag extendable cece"),
        ("ab> bc- dc>", "acyclic chordal pdag"),
        ("ab> bc! dc>", "acyclic chordal cece"),
        ("ab- bc- cd- da-", "acyclic pdag"),
        ("ab> bc> ca>", "chordal"),
    ],
)
def test_graph_classes(edges, classes):
    assert [name for name, holds in graph_classes(graph(edges)).items() if holds] == classes.split()


def test_acyclic_and_chordal_agree_with_networkx():
    rng = np.random.default_rng(0)
    for marks in (random_network(rng, 9, 0.6).marks for _ in range(200)):
        classes = graph_classes(marks)
        assert classes["acyclic"] == nx.is_directed_acyclic_graph(nx.DiGraph(marks > marks.T))
        assert classes["chordal"] == nx.is_chordal(nx.Graph((marks == 1) & (marks.T == 1)))


def test_the_variants_are_the_pipeline_s_settings():
    rng = np.random.default_rng(1)
    model = random_model(60, 4, rng)
    test = FisherZ(model.sample_correlation(300, rng), 300, 0.01)
    rows = {row["variant"]: row for row in all_variants(model, test) if row["meek"]}
    for variant, skeleton, rule in [
        ("original shuffled", "original", "sepset"),
        *((f"stable {rule}", "stable", rule) for rule in ["sepset", "majority", "conservative"]),
    ]:
        network = learn_network(test, pd.RangeIndex(60), rule, skeleton)
        expected = shd(network.marks, model.cpdag), sum(network.tests)
        assert (rows[variant]["shd"], rows[variant]["tests"]) == expected


def test_query_p_values_match_regression_residuals():
    values = np.random.default_rng(2).normal(size=(40, 5)).cumsum(axis=1)
    sets = np.array(list(combinations([1, 2, 3], 2)))
    found = query_p_values(np.corrcoef(values.T), 40, sets, (np.arange(3), np.full(3, 0), np.full(3, 4)))
    for given, p in zip(sets, found, strict=True):
        design = np.column_stack([np.ones(40), values[:, given]])
        residuals = values - design @ np.linalg.lstsq(design, values)[0]
        z = np.sqrt(40 - 2 - 3) * np.arctanh(np.corrcoef(residuals.T)[0, 4])
        assert p == pytest.approx(2 * stats.norm.sf(abs(z)))


@pytest.mark.parametrize(
    ("independent", "expected"),
    [
        ([0, 0, 1, 1], [True, 0, 1, 0.3, 0.35, 0.2, 0.5]),
        ([0, 1, 0, 1], [False, 0.25, 2, 0.5, 0.5, 0.1, 0.9]),
    ],
)
def test_separability(independent, expected):
    found = separability(np.array([0.1, 0.2, 0.5, 0.9]), np.array(independent, bool))
    names = "separable error_share minima optimal_length optimal_alpha critical_low critical_high"
    assert [found[name] for name in names.split()] == pytest.approx(expected)
