"""Run the workflow as users do."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pandas as pd

from allodag.layout import PIPELINE

SNAKEMAKE = [sys.executable, "-m", "snakemake", "--snakefile", str(PIPELINE / "Snakefile")]


def command(*arguments, cores=2, **settings):
    config = ["--config", *(f"{key}={value}" for key, value in settings.items())] if settings else []
    return [*SNAKEMAKE, *map(str, arguments), "--cores", str(cores), *config]


def run(folder, *arguments, fails=False, **settings):
    """What the run printed."""
    done = subprocess.run(
        command(*arguments, **settings),
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert bool(done.returncode) == fails, done.stdout[-4000:]
    return done.stdout


def rules_in(output):
    return set(re.findall(r"^(?:local)?rule (\w+):", output, re.MULTILINE))


def summary(folder, name):
    return json.loads(Path(folder, "results", name, "summary.json").read_text())


def table(folder, name, file):
    labels = dict.fromkeys(["residue", "source", "target", "position"], str)
    return pd.read_csv(Path(folder, "results", name, f"{file}.tsv"), sep="\t", dtype=labels)


def tables(folder, name):
    files = [*Path(folder, "results", name).glob("*.tsv"), Path(folder, "results", name, "network.graphml")]
    return {file.name: file.read_bytes() for file in files}
