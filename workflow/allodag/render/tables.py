"""Write results as tables, JSON and GraphML."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from allodag.analysis.results import Results

# A spreadsheet would run a cell that starts like a formula. Numbers and residues such as -3A are harmless.
_FORMULA = re.compile(r"\s*[=+@]|[\t\r]|\s*-(?!\d[\w.]*$|$)")


def as_text(value: Any) -> Any:
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def write_table(table: pd.DataFrame, path: Path, digits: int = 6) -> None:
    """Tab-separated, with lists joined by semicolons and nothing for a missing value."""
    cells = table.copy(deep=False)
    for place, kind in enumerate(table.dtypes):
        if not pd.api.types.is_numeric_dtype(kind):
            codes, distinct = pd.factorize(table.iloc[:, place], use_na_sentinel=False)
            cells.isetitem(place, pd.Index([_cell(value) for value in distinct], dtype=object)[codes])
    header = [as_text(str(name)) for name in table.columns]
    cells.to_csv(path, sep="\t", index=False, header=header, float_format=f"%.{digits}g", lineterminator="\n")


def _cell(value: Any) -> Any:
    if not isinstance(value, tuple):
        return as_text(value)
    return ";".join([as_text(item) if isinstance(item, str) else f"{item:g}" for item in value])


def write_json(value: Any, path: Path) -> None:
    path.write_text(json.dumps(_finite(value), indent=2, ensure_ascii=False) + "\n", encoding="utf-8")


def _finite(value: Any) -> Any:
    """JSON has no NaN."""
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def write_results(
    results: Results, samples: pd.DataFrame, effects: pd.DataFrame, paths: Mapping[str, Path]
) -> None:
    write_json(results.summary, paths["summary"])
    write_table(samples.reset_index(names="sample", allow_duplicates=True), paths["samples"], digits=10)
    write_table(results.residues.reset_index(), paths["residues"])
    write_table(results.stability[results.stability["stable"]], paths["stable_edges"])
    write_table(effects, paths["effects"])
    for name in (
        "edges",
        "dag",
        "created_colliders",
        "site_effects",
        "paths",
        "stability",
        "false_edges",
        "agreement",
    ):
        write_table(getattr(results, name), paths[name])
    write_graphml(results, paths["network"])


def write_graphml(results: Results, path: Path) -> None:
    """The repaired network. Each edge is listed once, so its `kind` says whether its direction holds."""
    import networkx as nx

    def known(row: Mapping[str, Any]) -> dict[str, Any]:
        plain = {key: _cell(value) if isinstance(value, tuple) else value for key, value in row.items()}
        return {key: value for key, value in plain.items() if not pd.isna(value) and value != ""}

    graph = nx.DiGraph()
    for label, row in results.residues[results.residues["used"]].to_dict("index").items():
        graph.add_node(label, **known(row))
    for row in results.edges[results.edges["kept"]].to_dict("records"):
        graph.add_edge(row.pop("source"), row.pop("target"), **known(row))
    nx.write_graphml_xml(graph, path)
