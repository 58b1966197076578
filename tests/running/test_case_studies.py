"""The files in config/, run on the outside data."""

import json
import shutil

import pandas as pd
import pytest
from graphs import assert_same_edges
from runs import rules_in, run, summary, table

import allodag
from allodag.layout import PIPELINE
from allodag.study.methyls import simulate_methyl_shifts


@pytest.fixture
def folder(shared, tmp_path):
    shutil.copytree(shared / "data", tmp_path / "data", copy_function=shutil.copyfile)
    for path in (tmp_path / "data").glob("**/"):
        path.chmod(0o755)
    return tmp_path


def study(name):
    return "--configfile", PIPELINE / f"config/{name}.yaml"


def test_pdz(folder, shared):
    output = run(folder, *study("pdz"))
    assert ["samples", "481", "460"] in map(str.split, output.splitlines())
    expected = json.loads((shared / "oracle/pdz_counts_pcalg.json").read_text())
    for rule, directed, conflict in (("majority", 107, 13), ("conservative", 0, 0)):
        name = f"pdz_{rule}"
        numbers = summary(folder, name)
        assert [numbers[key] for key in ("variables", "samples", "edges", "directed", "conflict")] == [
            92,
            481,
            121,
            directed,
            conflict,
        ]
        residues = table(folder, name, "residues").set_index("residue")
        edges = table(folder, name, "edges")
        by_column = {end: edges[end].map(residues["column"].astype(str)) for end in ("source", "target")}
        assert_same_edges(edges.assign(**by_column), expected[rule], rel=1e-5)
        assert residues["highlight"].sum() == 10
        effects = table(folder, name, "site_effects")
        assert set(effects["source"]) == {"372"}
        assert 0 < (effects["effect"] != 0).sum() < (effects["untruncated"] != 0).sum()


def test_tryptophan_synthase_from_peak_lists_and_from_the_long_table(folder):
    name = "tryptophan_synthase"
    run(folder, f"results/{name}/summary.json", *study(name))
    run(folder, "results/long/summary.json", *study(name), name="long", shifts=f"data/{name}/shifts_long.csv")
    numbers = summary(folder, name)
    assert (numbers["variables"], round(numbers["alpha"], 3), numbers["edges"]) == (53, 0.104, 32)
    assert "18 of" in " ".join(numbers["notes"] + numbers["warnings"])
    assert table(folder, name, "edges").equals(table(folder, "long", "edges"))
    residues = table(folder, name, "residues")
    assert residues["reason"].isna().equals(residues["used"])


def test_p38gamma_says_what_to_get(tmp_path):
    output = run(tmp_path, *study("p38gamma"), fails=True)
    assert output.count("Get Supplementary Tables S1 to S4") == 1
    assert rules_in(output) == {"read"}


def test_p38gamma_runs_on_simulated_tables_of_its_shape(folder):
    model = folder / "data/p38gamma/MAPK12_kincore_AF2_active.pdb"
    shifts, _ = simulate_methyl_shifts(
        allodag.read_structure(model), "A", samples=58, probes=78, seed=0, states=4
    )
    for state, (_, rows) in zip(
        ["inactive", "ATP", "active", "BIRB796"], shifts.groupby("state"), strict=True
    ):
        rows.drop(columns="state").to_excel(folder / f"data/p38gamma/{state}.xlsx", index=False)
    output = run(folder, *study("p38gamma"), structure=model, resamples=0, description="SIMULATED")
    assert ["samples", "58", "58"] in map(str.split, output.splitlines())
    assert summary(folder, "p38gamma")["variables_read"] == 78
    assert set(summary(folder, "p38gamma")["community_agreement"]) == {
        "component",
        "infomap",
        "link_communities",
    }


def test_validation_reads_the_raw_scans_and_reproduces_the_baselines(folder, shared):
    names = {"pdz": "pdz_faure", "ras": "ras", "dhfr": "dhfr", "tem1": "tem1"}
    run(folder, *(f"results/{name}/summary.json" for name in names), *study("validation"), resamples=0)
    baselines = pd.read_csv(shared / "oracle/baselines.tsv", sep="\t", index_col=[0, 1])["spearman"]
    for name, scan in names.items():
        residues = table(folder, name, "residues").set_index("residue").dropna(subset="measured")
        measured = pd.read_csv(shared / f"data/{name}/measured_{scan}.tsv", sep="\t", dtype={"residue": str})
        measured = measured.set_index("residue").loc[residues.index]
        assert residues["measured"].tolist() == pytest.approx(measured["effect"].tolist(), abs=2e-5)
        assert residues["in_site"].tolist() == measured["in_site"].tolist()
        found = table(folder, name, "agreement").set_index("predictor")["spearman"]
        expected = baselines[scan][["conservation", "minus_distance", "burial"]].tolist()
        assert found[["conservation", "distance", "burial"]].tolist() == pytest.approx(expected, abs=0.05)


def test_the_simulated_example_recovers_most_of_its_network(tmp_path):
    run(tmp_path, "results/simulated_methyls/summary.json")
    planted, found, stable = (
        set(map(frozenset, table(tmp_path, name, file)[["source", "target"]].to_numpy()))
        for name, file in [
            ("simulated_data", "methyl_network"),
            ("simulated_methyls", "edges"),
            ("simulated_methyls", "stable_edges"),
        ]
    )
    assert len(found & planted) >= 0.7 * len(planted)
    assert len(stable & planted) >= 0.55 * len(planted)
    assert len(stable - planted) <= 0.1 * len(stable)
