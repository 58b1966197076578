"""The `allodag` command: Snakemake, with this workflow, in any folder."""

import sys

from allodag import __version__
from allodag.layout import SNAKEFILE

USAGE = f"""\
allodag {__version__}: causal networks of protein residues

  allodag --cores 8                                        the examples
  allodag --cores 8 --config alignment=my.a3m structure=my.cif site=372
  allodag --cores 8 --config shifts=peak_lists/ structure=my.pdb
  allodag --cores 8 --configfile my_study.yaml

Results go to results/<name>/; start with report.html.
The arguments are Snakemake's: see `snakemake --help`.
The settings and the case studies are in {SNAKEFILE.parents[1] / "config"}."""


def main() -> None:
    arguments = sys.argv[1:]
    if arguments in ([], ["-h"], ["--help"]):
        print(USAGE)
    elif arguments == ["--version"]:
        print(__version__)
    else:
        from snakemake.cli import main as snakemake

        snakemake(["--snakefile", str(SNAKEFILE), *arguments])
