"""CECE, repair and IDA against the enumeration of all extensions."""

import networkx as nx
import numpy as np
import pytest
from graphs import all_extensions, network_of, random_network, regression_effect

import allodag
from allodag.causal.effects import mean_effects
from allodag.causal.repairs import created_colliders


def marks_from(size, directed=(), undirected=()):
    marks = np.zeros((size, size), np.int8)
    for u, v in [*directed, *undirected, *[pair[::-1] for pair in undirected]]:
        marks[u, v] = 1
    return marks


def test_cece_finds_an_extension_exactly_when_there_is_one():
    rng = np.random.default_rng(0)
    outcomes = []
    for _ in range(400):
        network = random_network(rng, 6)
        extensions = [set(dag.edges) for dag in all_extensions(network)]
        outcomes.append(bool(extensions))
        assert allodag.is_extendable(network) == bool(extensions)
        if extensions:
            assert set(map(tuple, allodag.extension(network).to_numpy().tolist())) in extensions
    assert 50 < sum(outcomes) < 350


def test_removing_an_edge_can_destroy_the_extension():
    a, b, c, d = range(4)
    assert allodag.is_extendable(network_of(marks_from(4, [(a, d), (b, c)], [(c, d), (b, d)])))
    assert not allodag.is_extendable(network_of(marks_from(4, [(a, d), (b, c)], [(c, d)])))


@pytest.mark.parametrize("method", ["local", "weakest_first"])
def test_repair_always_gives_an_extendable_graph(method):
    rng = np.random.default_rng(1)
    for _ in range(150):
        small = allodag.repair(random_network(rng, 6, 0.6), method)
        assert next(all_extensions(small), None) is not None
        assert allodag.is_extendable(allodag.repair(random_network(rng, 30, 0.15), method))


def test_weakest_first_stops_at_the_first_extendable_graph():
    rng = np.random.default_rng(2)
    for _ in range(100):
        network = random_network(rng, 6, 0.6).without_ambiguity()
        candidates = (network.keeping(network.z > cut) for cut in [0, *np.sort(network.z)])
        expected = next(graph for graph in candidates if next(all_extensions(graph), None) is not None)
        np.testing.assert_array_equal(allodag.repair(network, "weakest_first").marks, expected.marks)


def test_local_repair_spares_edges_outside_the_trouble():
    # A weak edge upstream of a cycle, and a weaker one in another component.
    network = network_of(marks_from(6, [(0, 1), (1, 2), (2, 3), (3, 1), (4, 5)]), z=[2, 5, 4, 6, 1])
    assert allodag.repair(network).pairs.tolist() == [[0, 1], [1, 2], [2, 3], [4, 5]]
    assert allodag.repair(network, "weakest_first").pairs.tolist() == [[1, 2], [2, 3]]


def test_colliders_that_a_removal_creates_are_listed():
    network = network_of(marks_from(3, [(0, 2), (1, 2), (0, 1)]))
    repaired = network.keeping(np.array([False, True, True]))
    assert created_colliders(network, repaired).to_numpy().tolist() == [[0, 2, 1]]


def test_ida_against_enumeration():
    rng = np.random.default_rng(3)
    for _ in range(120):
        network = allodag.repair(random_network(rng, 6))
        dags = list(all_extensions(network))
        table = allodag.ida(network).set_index(["source", "target"])
        by_set = allodag.effects_by_parent_set(network, range(6))
        means, _ = mean_effects(network)
        possible = nx.compose_all(dags)
        for (x, y), rows in by_set.groupby(["source", "target"]):
            assert sorted(rows["parents"]) == sorted({tuple(sorted(dag.predecessors(x))) for dag in dags})
            assert means[x, y] == pytest.approx(rows["effect"].abs().mean())
            expected = {
                round(regression_effect(network.correlation, x, y, dag.predecessors(x)), 6)
                if nx.has_path(dag, x, y)
                else 0
                for dag in dags
            }
            found = {0}
            if (x, y) in table.index:
                row = table.loc[x, y]
                found = set(row["values"])
                sizes = np.abs(row["values"])
                bounds = [sizes.min(), means[x, y], sizes.max()]
                assert [row["lower"], row["mean"], row["upper"]] == pytest.approx(bounds, abs=1e-6)
            # Possibly directed paths are an upper bound; whether 0 is possible is exact.
            assert expected <= found
            assert (0 in expected) == (0 in found)
            for parents, effect in zip(rows["parents"], rows["effect"], strict=True):
                reached = y not in parents and nx.has_path(nx.restricted_view(possible, parents, []), x, y)
                assert effect == pytest.approx(
                    regression_effect(network.correlation, x, y, parents) if reached else 0
                )


def test_truncation_removes_effects_with_no_causal_path():
    correlation = np.array([[1, 0.5, 0.2], [0.5, 1, 0.3], [0.2, 0.3, 1]])
    network = network_of(marks_from(3, [(0, 1)]), correlation=correlation)
    assert allodag.ida(network)[["source", "target", "mean"]].to_numpy().tolist() == [[0, 1, 0.5]]
    untruncated = allodag.ida(network, truncate=False).set_index(["source", "target"])["mean"]
    assert (len(untruncated), untruncated[0, 2], untruncated[1, 0]) == (6, 0.2, 0)


def test_effects_need_an_extendable_network():
    with pytest.raises(allodag.InputError, match="repair"):
        allodag.ida(network_of(marks_from(3, [(0, 1), (1, 2), (2, 0)])))


def test_too_many_parent_sets_are_refused():
    marks = np.zeros((16, 16), np.int8)
    marks[0, 1:] = marks[1:, 0] = 2
    with pytest.raises(allodag.InputError, match="parent sets"):
        allodag.ida(network_of(marks))
