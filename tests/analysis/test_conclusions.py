"""Clusters, routes, rankings and agreement with measurements."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from graphs import network_of
from scipy.stats import rankdata, spearmanr

import allodag
from allodag.analysis import ranking, routes
from allodag.analysis.agreement import PREDICTORS, agreement, contact_share
from allodag.analysis.clustering import adjusted_rand
from allodag.render.tables import write_table


def undirected(size, edges):
    marks = np.zeros((size, size), np.int8)
    for u, v in edges:
        marks[u, v] = marks[v, u] = 1
    return network_of(marks)


def test_three_clusterings():
    # Two cliques that share node 4, a separate pair, and an isolated node.
    edges = [*combinations(range(5), 2), *combinations(range(4, 8), 2), (8, 9)]
    found = allodag.clusters(undirected(11, edges))
    assert found["component"].tolist() == [1] * 8 + [2, 2, 3]
    assert found["link_communities"].tolist() == [(1,)] * 4 + [(1, 2)] + [(2,)] * 3 + [(3,), (3,), ()]
    bridged = allodag.clusters(
        undirected(11, [*combinations(range(5), 2), *combinations(range(5, 10), 2), (4, 5)])
    )
    assert bridged["infomap"].tolist() == [1] * 5 + [2] * 5 + [3]


def test_a_network_with_no_edge_has_a_cluster_for_each_variable():
    assert allodag.clusters(undirected(3, [])).to_numpy().tolist() == [[1, 1, ()], [2, 2, ()], [3, 3, ()]]


def test_adjusted_rand():
    assert adjusted_rand(pd.Series([1, 1, 2, 2]), pd.Series(list("bbaa"))) == 1
    assert adjusted_rand(pd.Series([0, 0, 1, 2]), pd.Series([0, 0, 1, 1])) == pytest.approx(4 / 7)


def test_routes_follow_stable_directions():
    edges = pd.DataFrame(
        [("s", "t", 0.3, 0, 0), ("s", "a", 0.9, 0, 0), ("t", "a", 0.2, 0.1, 0.7), ("b", "s", 1.0, 0, 0)],
        columns=["source", "target", "forward", "backward", "undirected"],
    ).assign(conflict=0.0)
    found = routes.find_routes(routes.steps_of_stability(edges), ["s"], ["t", "b", "far"])
    assert found[["direction", "route"]].to_numpy().tolist() == [
        ["from site", ("s", "a", "t")],
        ["to site", ("b", "s")],
    ]
    assert found.loc[0, ["stability", "joint_stability"]].tolist() == pytest.approx([0.8, 0.72])
    assert routes.routes_through(found).to_dict() == {"a": 1}


def test_site_effect_and_score():
    effects = np.array([[0, 0.4, 0], [0.2, 0, 0], [0.6, 0, 0]])
    on_site = ranking.network_effect(effects, np.array([0]))
    assert on_site == pytest.approx([0, 0.6, 0.6])
    table = pd.DataFrame({"network_effect": on_site, "network_effect_low": 0.0, "network_effect_high": 1.0})
    assert ranking.site_effects(table, None)["site_effect"].tolist() == on_site.tolist()
    scaled = ranking.site_effects(table, pd.Series([1, 1, 2]))
    np.testing.assert_allclose(scaled, [[0.2, 0.2, 0.7], [0.5, 0.2, 0.7], [1, 0.4, 1.4]])
    parts = pd.DataFrame({"a": [1, 2], "b": [np.nan, 5], "c": np.nan})
    assert ranking.score(parts).tolist() == [0.5, 1]


def test_agreement_matches_rank_regression():
    rng = np.random.default_rng(0)
    names = ["measured", "site_distance", *(name for name in PREDICTORS if name != "distance")]
    values = rng.normal(size=(80, 1)) + rng.normal(size=(80, len(names)))
    residues = pd.DataFrame(values.round(1), map(str, range(80)), names).assign(
        position="", in_site=np.arange(80) < 5
    )
    found, outside = agreement(residues).set_index("predictor"), residues[5:]
    assert found.loc["distance", "spearman"] == pytest.approx(
        -spearmanr(outside["site_distance"], outside["measured"])[0]
    )
    ranks = rankdata(outside[["score", "measured", "conservation", "site_distance", "burial"]], axis=0)
    precision = np.linalg.inv(np.corrcoef(ranks.T))
    score = found.loc["score"]
    assert score["residues"] == 75
    assert score["partial"] == pytest.approx(-precision[0, 1] / np.sqrt(precision[0, 0] * precision[1, 1]))
    assert score["spearman_low"] < score["spearman"] < score["spearman_high"]
    assert score["spearman_high"] - score["spearman_low"] == pytest.approx(
        4 * (1 - score["spearman"] ** 2) / 75**0.5, rel=0.25
    )


def test_contacts_count_only_distant_pairs():
    labels = [str(number) for number in range(10)]
    distances = pd.DataFrame(9.0, labels, labels)
    distances.loc["0", ["4", "5"]] = 4.9
    edges = pd.DataFrame({"source": ["0", "0", "0", ""], "target": ["4", "5", "6", "9"]})
    assert contact_share(distances, edges) == (2, 0.5)


def test_text_stays_text_in_spreadsheets(tmp_path):
    table = pd.DataFrame({"=name": ["=1+1", "@x", "-3A", "-a", ("+b", "c"), (-0.5, 1.0)], "value": -1.5})
    write_table(table, tmp_path / "a.tsv")
    found = pd.read_csv(tmp_path / "a.tsv", sep="\t")
    assert found["'=name"].tolist() == ["'=1+1", "'@x", "-3A", "'-a", "'+b;c", "-0.5;1"]
