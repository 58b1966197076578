import math
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from graphs import assert_same_edges, linear_gaussian

import allodag
from allodag.causal.budget import BudgetError
from allodag.causal.fisher import FisherZ, correlation_matrix
from allodag.causal.learn import learn_network


def p_value(correlation, samples, x, y, given):
    nodes = [x, y, *given]
    precision = np.linalg.inv(correlation[np.ix_(nodes, nodes)])
    partial = -precision[0, 1] / math.sqrt(precision[0, 0] * precision[1, 1])
    return math.erfc(math.sqrt(samples - len(given) - 3) * abs(math.atanh(partial)) / math.sqrt(2))


def plain_skeleton(table, alpha, stable):
    correlation, size = table.corr().to_numpy(), table.shape[1]
    adjacent = ~np.eye(size, dtype=bool)
    tests = []
    while adjacent.sum(axis=1).max() > len(tests):
        order, frozen = len(tests), adjacent.copy()
        tests.append(0)
        for x, y in np.argwhere(frozen):
            pool = [node for node in np.flatnonzero((frozen if stable else adjacent)[x]) if node != y]
            for given in combinations(pool, order):
                if not adjacent[x, y]:
                    break
                tests[order] += 1
                adjacent[x, y] = adjacent[y, x] = p_value(correlation, len(table), x, y, given) < alpha
    return np.argwhere(np.triu(adjacent)).tolist(), tuple(tests)


@pytest.mark.parametrize("skeleton", ["stable", "original"])
@pytest.mark.parametrize("seed", range(8))
def test_skeleton_and_test_counts_match_the_plain_algorithm(seed, skeleton):
    table = linear_gaussian(np.random.default_rng(seed), 14, 150, degree=4)
    network = allodag.pc(table, 0.1, skeleton=skeleton)
    assert (network.pairs.tolist(), network.tests) == plain_skeleton(table, 0.1, skeleton == "stable")


@pytest.mark.parametrize("rule", ["majority", "conservative"])
@pytest.mark.parametrize("seed", range(10))
def test_column_order_changes_nothing(seed, rule):
    rng = np.random.default_rng(seed)
    table = linear_gaussian(rng, 40, 120, degree=4)
    shuffled = table.iloc[rng.permutation(120), rng.permutation(40)]
    first, second = allodag.pc(table, 0.05, rule), allodag.pc(shuffled, 0.05, rule)
    pd.testing.assert_frame_equal(first.edges, second.edges)
    for method in ["local", "weakest_first"]:
        one, other = allodag.repair(first, method), allodag.repair(second, method)
        pd.testing.assert_frame_equal(allodag.extension(one), allodag.extension(other))
        pd.testing.assert_frame_equal(allodag.ida(one), allodag.ida(other))


@pytest.mark.parametrize("rule", ["majority", "sepset"])
def test_thread_count_changes_nothing(rule):
    table = linear_gaussian(np.random.default_rng(0), 300, 2000, degree=5)
    results = []
    for threads in [1, 2, 7]:
        with allodag.use_threads(threads):
            results.append(allodag.pc(table, 0.01, rule))
    assert results[0].tests[1] > 1e5
    for other in results[1:]:
        pd.testing.assert_frame_equal(results[0].edges, other.edges, check_exact=True)
        assert results[0].tests == other.tests


def test_spearman_is_pearson_on_ranks():
    table = linear_gaussian(np.random.default_rng(1), 20, 200).round(1)
    assert_same_edges(allodag.pc(np.exp(table), correlation="spearman").edges, allodag.pc(table.rank()).edges)


def test_weight_is_the_partial_correlation_of_the_weakest_test():
    rng = np.random.default_rng(2)
    a, noise, more = rng.normal(size=(3, 500))
    table = pd.DataFrame({"a": a, "b": noise - a, "c": noise - a + more})
    network = allodag.pc(table)
    precision = np.linalg.inv(table.corr())
    assert network.pairs.tolist() == [[0, 1], [1, 2]]
    assert network.weight[0] == pytest.approx(-precision[0, 1] / math.sqrt(precision[0, 0] * precision[1, 1]))


def test_constant_and_duplicate_columns_are_isolated():
    table = linear_gaussian(np.random.default_rng(3), 8, 400, degree=4)
    edges = allodag.pc(table.assign(flat=0.1, twin=table["1"])).edges
    special = edges[edges[["source", "target"]].isin(["1", "twin", "flat"]).any(axis=1)]
    assert special[["source", "target"]].to_numpy().tolist() == [["1", "twin"]]


def one_factor():
    rng = np.random.default_rng(4)
    return pd.DataFrame(rng.normal(size=(50_000, 1)) + rng.normal(size=(50_000, 30)))


def test_a_dense_search_is_refused_with_the_setting_that_helps():
    with pytest.raises(BudgetError, match="Set max_order to 3"):
        allodag.pc(one_factor(), max_tests=1e7)
    assert len(allodag.pc(one_factor(), max_order=3, max_tests=1e7).tests) == 4


def test_a_hub_s_votes_are_refused_or_give_way():
    rng = np.random.default_rng(5)
    causes = rng.normal(size=(20_000, 40))
    table = pd.DataFrame(
        np.column_stack([causes, causes.sum(axis=1), causes[:, 0] + rng.normal(size=20_000)])
    )
    with pytest.raises(BudgetError, match="Set colliders to sepset"):
        allodag.pc(table, 1e-6, max_order=1)
    test = FisherZ(correlation_matrix(table.to_numpy()), len(table), 1e-6)
    network = learn_network(test, table.columns, max_order=1, stop_at_budget=True)
    assert not network.complete
    assert_same_edges(network.edges, allodag.pc(table, 1e-6, "sepset", max_order=1).edges)


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        (lambda table: table.head(6), {}, "6 samples"),
        (lambda table: table.assign(gap=np.nan), {}, "gap have missing"),
        (lambda table: table.assign(name="text"), {}, "not all numbers"),
        (lambda table: table.rename(columns={"2": "1"}), {}, "Several columns are called 1"),
        (lambda table: table, {"alpha": 0}, "between 0 and 1"),
        (lambda table: table, {"colliders": "most"}, "majority, conservative, sepset"),
    ],
)
def test_bad_input(change, options, message):
    with pytest.raises(allodag.InputError, match=message):
        allodag.pc(change(linear_gaussian(np.random.default_rng(6), 5, 30)), **options)


def test_published_alpha():
    assert allodag.published_alpha(49, 58, 5) == pytest.approx(0.091, abs=5e-4)
    assert allodag.published_alpha(92, 460, 2) == pytest.approx(0.00072, abs=5e-6)
    assert allodag.published_alpha(3000, 15000, 2) > 0
