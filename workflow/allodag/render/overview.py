"""The index page and the tables across the analyses of a run."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from allodag.analysis.overview import summary_table, validation_table
from allodag.render.tables import write_table
from allodag.render.templates import fill


def write_overview(
    summaries: Sequence[dict[str, Any]], failed: Sequence[str], paths: Mapping[str, Path]
) -> None:
    """`failed` names the analyses that did not finish."""
    write_table(summary_table(summaries, failed), paths["summary"])
    write_table(validation_table(summaries), paths["validation"], digits=3)
    page = fill("index.html", summaries=summaries, failed=failed)
    paths["index"].write_text(page, encoding="utf-8")
