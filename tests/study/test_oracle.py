from itertools import combinations, permutations

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from allodag.causal.colliders import orient_colliders
from allodag.causal.learn import learn_network
from allodag.causal.meek import apply_meek_rules
from allodag.study.oracle import d_separated, oracle_test
from allodag.study.random_dags import random_model

VARIANTS = [("original", "sepset"), ("stable", "sepset"), ("stable", "majority"), ("stable", "conservative")]


def small_model(seed):
    return random_model(7, [2, 3, 4][seed % 3], np.random.default_rng(seed))


def subsets(items):
    return [given for size in range(len(items) + 1) for given in combinations(items, size)]


def unshielded(graph):
    return [(a, b, c) for b in graph for a, c in combinations(graph[b], 2) if not graph.has_edge(a, c)]


def sgs(dag):
    """Spirtes, Glymour and Scheines's first algorithm, which asks the oracle about every subset."""
    oracle, nodes = nx.DiGraph(dag), set(range(len(dag)))

    def separating(x, y):
        return [s for s in subsets(nodes - {x, y}) if nx.is_d_separator(oracle, x, y, set(s))]

    skeleton = nx.complete_graph(len(dag))
    skeleton.remove_edges_from([pair for pair in combinations(nodes, 2) if separating(*pair)])
    colliders = [(a, b, c) for a, b, c in unshielded(skeleton) if not any(b in s for s in separating(a, c))]
    colliders = np.array(colliders, np.int64).reshape(-1, 3)
    marks = orient_colliders(nx.to_numpy_array(skeleton, dtype=np.int8), colliders)
    return apply_meek_rules(marks, colliders[:0])


def cpdag_by_enumeration(dag):
    """The union of all DAGs with the same skeleton and colliders. It uses none of the orientation code."""
    ranks = np.array(list(permutations(range(len(dag)))))
    members = (dag | dag.T) & (ranks[:, :, None] < ranks[:, None, :])
    for a, b, c in unshielded(nx.Graph(dag)):
        members = members[(members[:, a, b] & members[:, c, b]) == (dag[a, b] & dag[c, b])]
    return members.any(axis=0)


def pc_with_oracle(model, skeleton, colliders):
    return learn_network(oracle_test(model), pd.RangeIndex(len(model.dag)), colliders, skeleton).marks


@pytest.mark.parametrize("seed", range(30))
def test_sgs_and_each_pc_return_the_true_cpdag(seed):
    model = small_model(seed)
    truth = cpdag_by_enumeration(model.dag)
    np.testing.assert_array_equal(model.cpdag, truth)
    np.testing.assert_array_equal(sgs(model.dag), truth)
    for variant in VARIANTS:
        np.testing.assert_array_equal(pc_with_oracle(model, *variant), truth)


@pytest.mark.parametrize(("variables", "degree"), [(20, 4), (100, 2)])
@pytest.mark.parametrize("seed", range(5))
def test_each_pc_returns_the_true_cpdag_of_larger_graphs(seed, variables, degree):
    model = random_model(variables, degree, np.random.default_rng(seed))
    for variant in VARIANTS:
        np.testing.assert_array_equal(pc_with_oracle(model, *variant), model.cpdag)


@pytest.mark.parametrize("seed", range(9))
def test_both_forms_of_the_oracle_are_d_separation(seed):
    model = small_model(seed)
    graph, test = nx.DiGraph(model.dag), oracle_test(model)
    for order in range(6):
        sets = list(combinations(range(7), order))
        for given, separated in zip(sets, d_separated(model.dag, np.array(sets, int)), strict=True):
            for x, y in combinations(set(range(7)) - set(given), 2):
                precision = np.linalg.inv(test.correlation[np.ix_([x, y, *given], [x, y, *given])])
                accepted = (
                    precision[0, 1] ** 2 / (precision[0, 0] * precision[1, 1]) <= test.thresholds(6)[order]
                )
                assert separated[x, y] == accepted == nx.is_d_separator(graph, x, y, set(given))
