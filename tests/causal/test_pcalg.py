"""Agreement with pcalg 2.7-12."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from graphs import assert_same_edges

import allodag

CASES = [Path(__file__).parent / "pcalg" / f"case{number:02}" for number in range(30)]
RULES = ["sepset", "majority", "conservative"]


def answers(case):
    return json.loads(case.with_suffix(".json").read_text())


def samples(case):
    return pd.read_csv(case.with_suffix(".tsv.gz"), sep="\t")


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_edges_and_p_max(case, rule):
    expected = answers(case)
    assert_same_edges(allodag.pc(samples(case), expected["alpha"], rule).edges, expected[rule])


@pytest.mark.parametrize(
    "case", [case for case in CASES if "ida" in answers(case)], ids=lambda case: case.name
)
def test_ida(case):
    expected = answers(case)
    network = allodag.pc(samples(case), expected["alpha"]).without_ambiguity()
    for answer in expected["ida"]:
        effects = allodag.effects_by_parent_set(network, [answer["source"]], truncate=False)
        by_target = effects.groupby("target")["effect"].agg(list)[answer["targets"]]
        np.testing.assert_allclose(by_target.tolist(), answer["effects"], atol=1e-9)


@pytest.mark.parametrize("rule", RULES)
def test_pdz_graphs(shared, rule):
    matrix = pd.read_csv(shared / "oracle/pdz_counts_ddg.tsv.gz", sep="\t", index_col=0)
    expected = json.loads((shared / "oracle/pdz_counts_pcalg.json").read_text())
    assert_same_edges(allodag.pc(matrix, expected["alpha"], rule).edges, expected[rule])


def test_skeleton_of_2017(shared):
    matrix = pd.read_csv(shared / "oracle/dannenberg2017_DDDG-5.tsv", sep="\t").iloc[:, 2:]
    expected = pd.read_csv(shared / "oracle/dannenberg2017_pc_alpha0.05_edges.tsv", sep="\t", dtype=str)
    found = allodag.pc(matrix, 0.05).edges
    assert len(found) == 141
    assert set(map(frozenset, found[["source", "target"]].to_numpy())) == set(
        map(frozenset, expected[["from", "to"]].to_numpy())
    )
