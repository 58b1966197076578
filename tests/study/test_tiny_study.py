import subprocess
import sys

import pandas as pd

from allodag.layout import PIPELINE, SNAKEFILE


def test_the_tiny_study_runs_and_resumes(tmp_path):
    command = [
        sys.executable,
        "-m",
        "snakemake",
        "simulation_study",
        "--snakefile",
        SNAKEFILE,
        "--cores",
        "2",
    ]
    command += ["--configfile", PIPELINE / "config" / "study_tiny.yaml", "--directory", tmp_path]
    results = tmp_path / "results" / "simulation_study"

    subprocess.run(command, check=True)
    assert (pd.read_csv(results / "oracle.tsv", sep="\t").query("meek").shd == 0).all()
    assert len(list(results.glob("figures/*.png"))) == 10

    (results / "runs" / "alpha_fit.0.pickle").unlink()
    (results / "alpha_coefficients.json").unlink()
    plan = subprocess.run([*command, "--dry-run"], check=True, capture_output=True, text=True).stdout
    assert plan.count("rule study_simulate:") == 1
