"""Judge `score` with one family left out: choose its parts on the others, and test on that one.

Run it in the folder where config/validation.yaml was run.
"""

from itertools import combinations
from pathlib import Path

import pandas as pd
from measure import print_header, print_row

from allodag.analysis.ranking import SCORE_PARTS, score

CANDIDATES = [*SCORE_PARTS, "conservation", "nearness"]


def correlations(residues: pd.DataFrame) -> pd.Series:
    """Spearman's correlation with the measurements, for a score made of each set of candidates."""
    ranked = residues[residues["score"].notna()].assign(nearness=-residues["site_distance"])
    measured = ranked["measured"][~ranked["in_site"] & ranked["site_distance"].notna()]
    sets = [parts for size in range(1, len(CANDIDATES) + 1) for parts in combinations(CANDIDATES, size)]
    return pd.Series(
        {" + ".join(parts): score(ranked[list(parts)]).corr(measured, "spearman") for parts in sets}
    )


if __name__ == "__main__":
    families = ["pdz", "ras", "dhfr", "tem1"]
    table = pd.DataFrame(
        {
            name: correlations(pd.read_csv(Path("results", name, "residues.tsv"), sep="\t"))
            for name in families
        }
    )
    chosen = {name: table.drop(columns=name).mean(axis=1).idxmax() for name in families}
    print_header("Left out", "Parts chosen on the others", "Spearman")
    for name, parts in chosen.items():
        print_row(name, parts, f"{table.loc[parts, name]:.3f}")
    print_row(
        "mean", "", f"{sum(table.loc[parts, name] for name, parts in chosen.items()) / len(families):.3f}"
    )
