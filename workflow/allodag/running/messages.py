"""What a run prints as it ends."""

from __future__ import annotations

import json
import sys
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from allodag.running.job import ERROR_MARK, whole_files


def announce(names: Iterable[str], start: float) -> None:
    index = Path("results/index.html")
    if index.exists() and index.stat().st_mtime >= start:
        summaries = finished(names, start)
        ending = [f"All analyses: {index.absolute()}"] if len(summaries) > 1 else []
        print("", *map(closing_words, summaries), *ending, sep="\n\n", file=sys.stderr)


def announce_failure(names: Collection[str], start: float) -> None:
    """Print each job's error. If other analyses of a batch did finish, list them first."""
    if (summaries := finished(names, start)) and len(summaries) < len(names):
        from allodag.render.overview import write_overview

        failed = [name for name in names if all(summary["name"] != name for summary in summaries)]
        files = {"index": "index.html", "summary": "summary.tsv", "validation": "validation.tsv"}
        with suppress(OSError):  # the failure may be a full disk
            with whole_files({key: Path("results", file) for key, file in files.items()}) as paths:
                write_overview(summaries, failed, paths)
            announce(names, start)
    print("", *errors_since(start), sep="\n\n", file=sys.stderr)


def errors_since(start: float, name: str = "") -> list[str]:
    """The messages of the jobs that failed, each once."""
    logs = sorted(log for log in Path("logs", name).rglob("*.log") if log.stat().st_mtime >= start)
    texts = (
        log.read_text(encoding="utf-8", errors="replace").partition(ERROR_MARK)[2].strip() for log in logs
    )
    return list(dict.fromkeys(filter(None, texts)))


def finished(names: Iterable[str], start: float) -> list[dict[str, Any]]:
    """The summaries of the analyses that have a report, and no job that failed in this run."""
    return [
        json.loads(Path("results", name, "summary.json").read_text(encoding="utf-8"))
        for name in names
        if all(Path("results", name, file).exists() for file in ("summary.json", "report.html"))
        and not errors_since(start, name)
    ]


def closing_words(summary: dict[str, Any]) -> str:
    lines = [
        f"{summary['name']}: {summary['variables']} variables, {summary['samples']} samples, "
        f"alpha {summary['alpha']:.3g}, {summary['edges']} edges."
    ]
    lines += filter(None, [summary["settings"]["description"], summary["verdict_text"]])
    lines += [f"WARNING: {warning}" for warning in summary["warnings"]]
    if summary["published"]:
        lines.append(f"{'':22}{'this run':>10}{'published':>11}")
        lines += [
            f"{row['name']:22}{_short(row['this_run']):>10}{_short(row['published']):>11}"
            for row in summary["published"]
        ]
    lines.append(f"Report: {Path('results', summary['name'], 'report.html').absolute()}")
    return "\n  ".join(lines)


def _short(value: object) -> str:
    return f"{value:.3g}" if isinstance(value, float) else str(value)
