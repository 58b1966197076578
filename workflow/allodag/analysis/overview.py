"""Tables across the analyses of a run, from their summaries."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import pandas as pd

_NUMBERS = ["name", "input", "verdict", "sequences", "effective_sequences", "variables", "samples", "alpha"]
_EDGES = [
    "edges",
    "directed",
    "undirected",
    "conflict",
    "removed_edges",
    "stable_edges",
    "stability_threshold",
]
_COUNTS = ["sequences", "variables", "samples", *_EDGES[:-1]]
_VALIDATION = [
    *("analysis", "predictor", "residues", "spearman", "spearman_low", "spearman_high"),
    *("partial", "partial_low", "partial_high", "contacts", "contacts_by_chance"),
]


def summary_table(summaries: Sequence[dict[str, Any]], failed: Sequence[str] = ()) -> pd.DataFrame:
    rows = [*summaries, *({"name": name, "verdict": "failed"} for name in failed)]
    return pd.DataFrame(rows, columns=[*_NUMBERS, *_EDGES]).astype(dict.fromkeys(_COUNTS, "Int64"))


def validation_table(summaries: Sequence[dict[str, Any]]) -> pd.DataFrame:
    """Each analysis that has measurements, and then their mean.

    `contacts` is the share of contacts among the n/2 most stable edges five or more residues apart.
    """
    rows = []
    for summary in summaries:
        rows += [{"analysis": summary["name"], **row} for row in summary["agreement"]]
        shares = {row["edges"]: row["share"] for row in summary["contacts"]}
        if summary["agreement"] and "most_stable" in shares:
            contacts = {"contacts": shares["most_stable"], "contacts_by_chance": shares["chance"]}
            rows.append({"analysis": summary["name"], "predictor": "most_stable_edges", **contacts})
    table = pd.DataFrame(rows, columns=_VALIDATION).astype(dict.fromkeys(_VALIDATION[2:], float))
    if table["analysis"].nunique() > 1:
        means = table.groupby("predictor", sort=False)[["spearman", "partial", *_VALIDATION[-2:]]].mean()
        table = pd.concat([table, means.reset_index().assign(analysis="mean")], ignore_index=True)
    return table.astype({"residues": "Int64"})
