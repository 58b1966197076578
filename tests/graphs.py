"""Slow, obvious twins of the compiled graph algorithms, and random graphs to try them on."""

from itertools import combinations, product

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from allodag.causal.network import Network


def edge_dict(edges):
    """Edges by their ends, which are ordered only where the edge is directed."""
    return {
        (
            row.kind,
            *((row.source, row.target) if row.kind == "directed" else sorted([row.source, row.target])),
        ): (row.p_max)
        for row in pd.DataFrame(edges).itertuples()
    }


def assert_same_edges(found, expected, rel=1e-6):
    assert edge_dict(found) == pytest.approx(edge_dict(expected), rel=rel, abs=1e-300)


def linear_gaussian(rng, variables, samples, degree=3):
    weights = np.triu(rng.random((variables, variables)) < degree / (variables - 1), 1)
    weights = weights * rng.uniform(0.2, 1, weights.shape)
    values = rng.normal(size=(samples, variables)) @ np.linalg.inv(np.eye(variables) - weights)
    return pd.DataFrame(values[:, rng.permutation(variables)], columns=[str(i + 1) for i in range(variables)])


def network_of(marks, ambiguous=(), z=None, correlation=None):
    marks = np.array(marks, np.int8)
    pairs = np.ascontiguousarray(np.argwhere(np.triu(marks | marks.T)))
    z = np.arange(1.0, len(pairs) + 1) if z is None else np.array(z, float)
    correlation = np.eye(len(marks)) if correlation is None else correlation
    triples = np.array(ambiguous, np.int64).reshape(-1, 3)
    return Network(pd.RangeIndex(len(marks)), correlation, marks, triples, pairs, z, z / 100)


def random_network(rng, size, density=0.45):
    """Any mix of directed, undirected and conflict edges, with some ambiguous triples."""
    marks = np.zeros((size, size), np.int8)
    for u, v in combinations(range(size), 2):
        if rng.random() < density:
            marks[u, v], marks[v, u] = [(1, 0), (0, 1), (1, 1), (1, 1), (2, 2)][rng.integers(5)]
    adjacent = (marks | marks.T) > 0
    ambiguous = [
        (a, b, c)
        for b in range(size)
        for a, c in combinations(np.flatnonzero(adjacent[b]), 2)
        if not adjacent[a, c] and rng.random() < 0.2
    ]
    correlation = np.corrcoef(rng.normal(size=(size, size + 5)))
    return network_of(marks, ambiguous, rng.uniform(2, 9, adjacent.sum() // 2), correlation)


def all_extensions(network):
    """Each acyclic way to direct the edges in which no undirected edge joins a collider, unless ambiguous."""
    marks = network.marks
    ambiguous = {(b, frozenset([a, c])) for a, b, c in network.ambiguous.tolist()}
    choices = [[(a, b) for a, b in [(u, v), (v, u)] if marks[a, b]] for u, v in network.pairs.tolist()]
    for edges in product(*choices):
        dag = nx.DiGraph(edges)
        dag.add_nodes_from(range(len(marks)))
        forbidden = any(
            not marks[a, c] | marks[c, a] and 1 in (marks[b, a], marks[b, c])
            for b in dag
            for a, c in combinations(dag.predecessors(b), 2)
            if (b, frozenset([a, c])) not in ambiguous
        )
        if not forbidden and nx.is_directed_acyclic_graph(dag):
            yield dag


def regression_effect(correlation, x, y, parents):
    given = [x, *parents]
    return np.linalg.solve(correlation[np.ix_(given, given)], correlation[given, y])[0]
