"""Resampling, on simulated data with planted networks."""

import pickle
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from graphs import linear_gaussian

import allodag
from allodag.analysis.resampling import Resampling, stays_with_cluster
from allodag.analysis.stability import judge_stability
from allodag.analysis.subsamples import Group, SampleSource, SequenceSource, plan_groups
from allodag.running.schema import resolve
from allodag.running.sources import SIMULATED_ON, locate
from allodag.samples.ddg import perturb
from allodag.samples.shifts import shifts_dataset
from allodag.study.alignments import simulate_alignment
from allodag.study.methyls import simulate_methyl_shifts


def stability_of(data, degree=2, **settings):
    samples = (
        data if isinstance(data, pd.DataFrame) else allodag.filter_variables(allodag.coupling(data)).samples
    )
    alpha = allodag.fitted_alpha(samples.shape[1], len(samples), degree)
    return allodag.resample(data, allodag.repair(allodag.pc(samples, alpha)), alpha, **settings)


def pairs(edges):
    return set(map(frozenset, edges[["source", "target"]].to_numpy()))


def outcome(stability, planted):
    stable, true = pairs(stability.edges[stability.edges["stable"]]), pairs(planted)
    return len(stable & true), len(stable - true), len(true)


@pytest.mark.parametrize(("sequences", "subfamilies"), [(300, 0), (2000, 0), (2000, 10)])
def test_false_edges_in_planted_alignments(sequences, subfamilies):
    families = [simulate_alignment(sequences, 50, seed, subfamilies=subfamilies) for seed in range(5)]
    found, false, true = np.sum(
        [outcome(stability_of(family), planted) for family, planted in families], axis=0
    )
    assert false <= 0.1 * (found + false)
    assert found >= 0.7 * true


@pytest.mark.parametrize(("samples", "least_found"), [(58, 0.3), (120, 0.6)])
def test_false_edges_in_planted_shift_tables(tmp_path, samples, least_found):
    structure, outcomes = allodag.read_structure(locate(SIMULATED_ON)), []
    for seed in range(6):
        table, planted = simulate_methyl_shifts(structure, "A", samples=samples, probes=40, seed=seed)
        table.to_csv(tmp_path / "shifts.csv", index=False)
        dataset = shifts_dataset(resolve({"shifts": str(tmp_path / "shifts.csv")}, "config", ""), structure)
        outcomes.append(outcome(stability_of(dataset.samples, degree=5), planted))
    found, false, true = np.sum(outcomes, axis=0)
    assert false <= 0.1 * (found + false)
    assert found >= least_found * true


@pytest.mark.parametrize("seed", range(4))
def test_noise_and_shuffled_alignments_hold_no_signal(seed):
    rng = np.random.default_rng(seed)
    alignment, _ = simulate_alignment(500, 60, seed, subfamilies=5)
    for data in (
        replace(alignment, codes=rng.permuted(alignment.codes, axis=0)),
        pd.DataFrame(rng.normal(size=(60, 40))),
    ):
        stability = stability_of(data, degree=5)
        assert not stability.has_signal
        assert not stability.edges["stable"].any()


def test_states_alone_are_no_signal():
    rng = np.random.default_rng(0)
    states = pd.Series(np.repeat(list("abcd"), 30))
    table = pd.DataFrame(rng.normal(size=(4, 25)).repeat(30, axis=0) * 2 + rng.normal(size=(120, 25)))
    assert stability_of(table).has_signal
    assert not stability_of(table, states=states).has_signal


def test_directions_and_intervals_of_a_known_collider():
    a, b, noise, *others = np.random.default_rng(1).normal(size=(6, 2000))
    table = pd.DataFrame({"a": a, "b": b, "c": a + b + noise} | dict(zip("xyz", others, strict=True)))
    stability = stability_of(table, site=["c"])
    top = stability.edges.head(2).sort_values("source")
    assert top[["source", "target", "stability", "forward"]].to_numpy().tolist() == [
        ["a", "c", 1, 1],
        ["b", "c", 1, 1],
    ]
    low, mean, high = stability.variables.loc[
        "a", ["network_effect_low", "network_effect", "network_effect_high"]
    ]
    assert mean == pytest.approx(table["a"].corr(table["c"]), abs=0.005)
    assert stability.effects.loc["a", "c"] == pytest.approx(mean)
    assert high - low == pytest.approx(2 * 1.645 * stability.spread.loc["a", "c"], abs=0.008)
    assert stability.variables.loc["a", "network_effect_shuffled"] < 0.02


@pytest.mark.parametrize("kind", ["alignment", "table"])
def test_results_depend_on_the_seed_alone(kind):
    if kind == "table":
        source = SampleSource(linear_gaussian(np.random.default_rng(2), 30, 80))
    else:
        alignment, _ = simulate_alignment(200, 30, 2)
        source = SequenceSource(perturb(alignment, None, "hellinger", 0.05), alignment.labels)
    modules = pd.Series(np.arange(30) // 5, pd.RangeIndex(1, 31).astype(str))

    def run(seed, batches, threads):
        resampling = Resampling(source, modules, 0.01, ["3"], resamples=50, seed=seed)
        with allodag.use_threads(threads):
            stability = judge_stability((resampling.run(batch, batches) for batch in range(batches)), modules)
        tables = [
            stability.edges,
            stability.false_edges,
            stability.effects,
            stability.spread,
            stability.variables,
        ]
        return [table.to_csv() for table in tables]

    assert run(0, 1, 1) == run(0, 3, 2) == run(0, 20, 1) != run(1, 1, 1)


def test_the_order_of_a_table_changes_no_stability():
    rng = np.random.default_rng(3)
    table = linear_gaussian(rng, 20, 100)
    first, second = stability_of(table), stability_of(table.iloc[rng.permutation(100), rng.permutation(20)])
    pd.testing.assert_frame_equal(first.edges, second.edges)
    pd.testing.assert_frame_equal(first.false_edges, second.false_edges)


def test_a_tally_does_not_grow_with_the_resamples():
    table = linear_gaussian(np.random.default_rng(4), 10, 50)
    modules = pd.Series(1, table.columns)
    sizes = [
        len(pickle.dumps(Resampling(SampleSource(table), modules, 0.01, resamples=count).run()))
        for count in (100, 400)
    ]
    assert sizes[0] == sizes[1]


def test_resamples_that_meet_the_budget_are_counted():
    table = linear_gaussian(np.random.default_rng(5), 20, 2000, degree=5)
    assert stability_of(table, resamples=10).limited == 0
    assert stability_of(table, resamples=10, max_tests=50).limited == 10


def test_shuffles_are_few_and_fixed():
    groups = plan_groups(100)
    assert [sum(len(group.numbers) for group in groups if group.copy == copy) for copy in range(5)] == [
        100,
        28,
        24,
        24,
        24,
    ]
    table = pd.DataFrame(np.arange(40.0).reshape(20, 2))
    rows = {tuple(row) for matrix in SampleSource(table).matrices(Group(1, range(8)), 0) for row in matrix}
    assert len(rows) == 20
    assert rows != set(map(tuple, table.to_numpy()))


def test_staying_with_a_cluster():
    assert stays_with_cluster([1, 1, 1, 1, 2, 2], [7, 7, 7, 8, 8, 9]).tolist() == [1, 1, 1, 0, 0, 0]
