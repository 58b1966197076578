"""The whole workflow, on a small simulated family."""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from proteins import chain_lines, fasta, letters_of, random_sequence
from runs import command, rules_in, run, summary, table, tables

from allodag.layout import PIPELINE
from allodag.study.alignments import simulate_alignment, write_fasta

ALIGNMENT, PLANTED = simulate_alignment(600, 40, 0, strength=0.5)
SITE = 100 + int(PLANTED["source"].mode()[0])
NAME = "my família"
SETTINGS = {
    "alignment": f"in put/{NAME}.fasta",
    "structure": "in put/model é.pdb",
    "site": SITE,
    "resamples": 24,
}
TABLES_ONLY = f"results/{NAME}/summary.json"
LAST = {"tables", "figures", "views", "report_page", "overview", "all", "default"}
ROWS = letters_of(ALIGNMENT)


def write_inputs(folder, rows=ROWS):
    (folder / "in put").mkdir()
    (folder / SETTINGS["alignment"]).write_text(fasta(rows))
    (folder / SETTINGS["structure"]).write_text(chain_lines(ROWS[7], [str(n) for n in range(101, 141)]))


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("finished")
    write_inputs(folder)
    return folder, run(folder, **SETTINGS)


def test_the_results(finished):
    folder, output = finished
    assert f"Report: {folder}/results/{NAME}/report.html" in output
    assert [
        path.name for path in (folder / "results").iterdir() if path.is_dir() and path.name != ".work"
    ] == [NAME]
    columns = {
        "residues": "residue aa column used reason dg conservation burial site_distance component infomap "
        "link_communities site_effect score",
        "edges": "source target kind p_max kept weight stability distance",
        "effects": "source target lower mean upper values",
        "site_effects": "source parents target effect",
        "dag": "source target",
        "samples": "sample 101 102",
    }
    for file, names in columns.items():
        assert list(table(folder, NAME, file))[: len(names.split())] == names.split()
    numbers, edges = summary(folder, NAME), table(folder, NAME, "edges")
    assert (numbers["variables"], numbers["edges"], numbers["verdict"]) == (40, len(edges), "signal")
    assert "'s7' matches chain A" in numbers["notes"][1]
    file = SETTINGS["alignment"]
    assert numbers["checksums"][file] == hashlib.sha256((folder / file).read_bytes()).hexdigest()
    stable = set(
        map(frozenset, table(folder, NAME, "stable_edges")[["source", "target"]].astype(int).to_numpy())
    )
    planted = set(map(frozenset, PLANTED.astype(int).to_numpy() + 100))
    assert numbers["stable_edges"] == len(stable)
    assert len(stable & planted) >= 0.9 * len(stable | planted)
    assert nx.is_directed_acyclic_graph(nx.DiGraph(table(folder, NAME, "dag").to_numpy().tolist()))
    assert (
        nx.read_graphml(folder / "results" / NAME / "network.graphml").number_of_edges()
        == edges["kept"].sum()
    )
    residues = table(folder, NAME, "residues").set_index("residue")
    linked = {residue for pair in planted if SITE in pair for residue in pair} - {SITE}
    assert int(residues["rank"].idxmin()) in linked
    assert residues.eval("site_effect_low <= site_effect <= site_effect_high").all()


@pytest.mark.parametrize(
    ("change", "rerun"),
    [
        ({"site": SITE + 1}, {"annotate", "resample"}),
        (
            {"site": SITE + 1, "repair": "weakest_first"},
            {"annotate", "repair", "clusters", "ida", "resample"},
        ),
        ({"seed": 1}, {"clusters", "resample"}),
        ({"truncate": False}, {"ida", "resample"}),
        ({"repair": "weakest_first"}, {"repair", "clusters", "ida", "resample"}),
        ({"alpha": "1e-3"}, {"alpha", "pc", "repair", "clusters", "ida", "resample"}),
        (
            {"min_frequency": 0.1},
            {"coupling", "filter_variables", "alpha", "pc", "repair", "clusters", "ida", "resample"},
        ),
        ({"highlight": 120}, {"annotate"}),
    ],
)
def test_a_setting_reruns_only_the_stages_that_depend_on_it(finished, change, rerun):
    assert rules_in(run(finished[0], "--dry-run", **SETTINGS | change)) | {"all"} == rerun | LAST


def test_an_edited_input_reruns_and_nothing_else_does(finished, tmp_path):
    shutil.copytree(finished[0], tmp_path, dirs_exist_ok=True)
    assert "Nothing to be done" in run(tmp_path, "--dry-run", **SETTINGS)
    (tmp_path / SETTINGS["alignment"]).write_text(fasta(ROWS[:-1]))
    assert {"read", "weights", "pc", "report_page"} <= rules_in(run(tmp_path, "--dry-run", **SETTINGS))


def test_sequence_order_cores_and_batches_change_no_table(finished, tmp_path):
    write_inputs(tmp_path, list(np.random.default_rng(0).permutation(ROWS)))
    run(tmp_path, TABLES_ONLY, cores=3, batches=3, **SETTINGS)
    assert tables(tmp_path, NAME) == tables(finished[0], NAME)


def test_samples_can_be_given_back_as_a_table(finished, tmp_path):
    run(
        tmp_path,
        "results/samples/summary.json",
        table=finished[0] / "results" / NAME / "samples.tsv",
        resamples=0,
    )
    columns = ["source", "target", "kind", "kept"]
    assert table(tmp_path, "samples", "edges")[columns].equals(table(finished[0], NAME, "edges")[columns])


def test_a_killed_run_resumes_to_the_same_results(finished, tmp_path):
    write_inputs(tmp_path)
    for stage in ("coupling", "resample.1.of.2", "tables"):
        process = subprocess.Popen(
            command(TABLES_ONLY, **SETTINGS), cwd=tmp_path, stderr=subprocess.DEVNULL, start_new_session=True
        )
        while not (tmp_path / "logs" / NAME / f"{stage}.log").exists():
            assert process.poll() is None
            time.sleep(0.01)
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()
    assert "read" not in rules_in(run(tmp_path, TABLES_ONLY, **SETTINGS))
    assert tables(tmp_path, NAME) == tables(finished[0], NAME)


def test_a_full_disk_leaves_no_truncated_file_and_the_run_resumes(finished, tmp_path):
    if subprocess.run(["mount", "-t", "tmpfs", "tmpfs", tmp_path], capture_output=True).returncode:
        pytest.skip("needs the right to mount a small disk")
    try:
        write_inputs(tmp_path)
        run(tmp_path, "--omit-from", "tables", **SETTINGS)
        nearly_full = (
            shutil.disk_usage(tmp_path).used + 150_000
        )  # room for Snakemake's records, not for the tables
        subprocess.run(["mount", "-o", f"remount,size={nearly_full}", tmp_path], check=True)
        assert "The disk is full." in run(tmp_path, TABLES_ONLY, fails=True, **SETTINGS)
        assert not list(tmp_path.glob(f"results/{NAME}/*"))
        subprocess.run(["mount", "-o", "remount,size=50m", tmp_path], check=True)
        assert rules_in(run(tmp_path, TABLES_ONLY, **SETTINGS)) == {"tables"}
        assert tables(tmp_path, NAME) == tables(finished[0], NAME)
    finally:
        subprocess.run(["umount", tmp_path], check=True)


@pytest.mark.parametrize(
    ("content", "change", "message"),
    [
        (fasta([*ROWS[:99], ROWS[0][:-3]]), {"alignment": "bad"}, "bad: 's99' has 37 columns"),
        (fasta(ROWS[:49]), {"alignment": "bad"}, "bad: has 49 sequences"),
        (
            chain_lines(random_sequence(np.random.default_rng(0), 90)),
            {"structure": "bad"},
            "bad: no chain is similar",
        ),
        ("", {"site": 372}, "model é.pdb: site names 372"),
        ("", {"structure": "absent.pdb"}, "absent.pdb: there is no such file"),
        ("", {"alignment": "a {x}.fasta"}, "a {x}.fasta: has braces"),
        ("", {"resampels": 5}, "Did you mean 'resamples'"),
    ],
    ids=["unaligned", "few", "other protein", "site", "missing", "braces", "setting"],
)
def test_bad_input_stops_early_with_one_message(tmp_path, content, change, message):
    write_inputs(tmp_path)
    (tmp_path / "bad").write_text(content)
    output = run(tmp_path, fails=True, **SETTINGS | change)
    assert output.count(message) == 1
    assert "Traceback" not in output
    assert rules_in(output) <= {"read"}
    assert [path.name for path in tmp_path.glob("results/*")] in ([], [".work"])


def test_a_trace_serves_for_numbers_and_pictures_only(tmp_path):
    write_inputs(tmp_path)
    file = tmp_path / SETTINGS["structure"]
    file.write_text("".join(line for line in file.read_text().splitlines(keepends=True) if " CA " in line))
    output = run(tmp_path, **SETTINGS | {"resamples": 0, "colliders": "sepset", "skeleton": "original"})
    assert "WARNING: The structure has no side chains" in output
    assert table(tmp_path, NAME, "residues")[["burial", "site_distance"]].isna().all(axis=None)
    assert (tmp_path / "results" / NAME / "structure/site_effect.png").exists()


@pytest.mark.parametrize(("coupled", "verdict", "edges"), [(0, "no signal", 0), (1, "inconclusive", 1)])
def test_tables_with_no_edge_and_with_one(tmp_path, coupled, verdict, edges):
    a, b, c = np.random.default_rng(1).normal(size=(3, 200))
    pd.DataFrame({"gene A": a, "gene B": b + coupled * a, "gene C": c}).to_csv(
        tmp_path / "genes.csv", index=False
    )
    run(tmp_path, table="genes.csv", site="gene A", alpha="1e-4")
    assert [summary(tmp_path, "genes")[key] for key in ("verdict", "edges", "stable_edges")] == [
        verdict,
        edges,
        0,
    ]


def test_one_bad_family_does_not_stop_a_batch(tmp_path):
    (tmp_path / "families").mkdir()
    (tmp_path / "families/good.fasta").write_text(fasta(ROWS))
    (tmp_path / "families/bad.fasta").write_text(fasta(["ACGT"] * 60))
    output = run(tmp_path, "--keep-going", fails=True, alignment="families", resamples=0)
    assert "families/bad.fasta: is a nucleotide alignment" in output
    assert "results/good/report.html" in output.partition("Report: ")[2]
    assert table(tmp_path, ".", "summary")[["name", "verdict"]].to_numpy().tolist() == [
        ["good", "not tested"],
        ["bad", "failed"],
    ]


def test_missing_files_are_downloaded_by_checksum_and_present_ones_are_left_alone(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "served.fasta").write_text(fasta(ROWS))
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, daemon=True).start()

    def fetch(checksum, **options):
        url = f"http://127.0.0.1:{server.server_port}/served.fasta"
        (tmp_path / "data/sources.tsv").write_text(f"path\turl\tsha256\ndata/x.fasta\t{url}\t{checksum}\n")
        return run(tmp_path, "results/.work/x/dataset.pickle", alignment="data/x.fasta", **options)

    try:
        assert "does not have the expected checksum" in fetch("0" * 64, fails=True)
        assert [path.name for path in (tmp_path / "data").iterdir()] == ["sources.tsv"]
        assert "download" in rules_in(fetch(hashlib.sha256(fasta(ROWS).encode()).hexdigest()))
    finally:
        server.shutdown()
        server.server_close()
    assert "Nothing to be done" in fetch("1" * 64)
    assert (tmp_path / "data/x.fasta").read_text() == fasta(ROWS)
    (tmp_path / "data/x.fasta").unlink()
    assert "data/x.fasta: is missing, and could not be downloaded" in fetch(
        "1" * 64, fails=True, seed=0, name="x"
    )


def test_snakemake_s_report(finished):
    run(finished[0], "--report", "all.html", **SETTINGS)
    assert "Figures" in (finished[0] / "all.html").read_text()


def test_another_workflow_can_use_it_as_a_module(finished, tmp_path):
    write_inputs(tmp_path)
    (tmp_path / SETTINGS["alignment"]).rename(tmp_path / "raw")
    (tmp_path / "Snakefile").write_text(
        f"module allodag:\n    snakefile: {str(PIPELINE / 'workflow/Snakefile')!r}\n    config: {SETTINGS!r}\n"
        "use rule * from allodag as allodag_*\n"
        f"rule align:\n    output: {SETTINGS['alignment']!r}\n    shell: 'cp raw {{output:q}}'\n"
    )
    subprocess.run([sys.executable, "-m", "snakemake", "--cores", "2"], cwd=tmp_path, check=True)
    assert tables(tmp_path, NAME) == tables(finished[0], NAME)
    assert (tmp_path / "results" / NAME / "report.html").exists()


def test_threads_change_no_table_of_a_large_input(tmp_path):
    write_fasta(simulate_alignment(11_000, 300, 1, subfamilies=10)[0], tmp_path / "large.fasta")
    for cores in (1, 2):
        output = run(
            tmp_path,
            f"results/{cores}/summary.json",
            cores=cores,
            alignment="large.fasta",
            name=cores,
            resamples=0,
        )
        assert ("threads: 2" in output) == (cores == 2)
    assert tables(tmp_path, "1") == tables(tmp_path, "2")
