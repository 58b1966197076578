"""What the rules ask about an analysis: its settings, its files and the size of its jobs."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from allodag.running.analyses import INPUTS, Settings, files_of, kind_of, plan_analyses
from allodag.running.sources import can_be_made, has_braces, sources

WORK = "results/.work/{name}"
_TABLES = ("decimal", "sheet", "missing", "max_missing", "numbering_offset")
_SHIFTS = ("sample_sheet", "residues_in", "combine", "reference_sample", "center_states", "min_variance")
_READING = {
    "alignment": ("reference", "max_gaps", "min_coverage"),
    "shifts": (*_TABLES, *_SHIFTS),
    "table": _TABLES,
}
_LARGE_MB = 3
_PACKING = 4  # how much larger a gzipped input usually is when unpacked


class Plan:
    """Most methods give a function of a job's wildcards, as Snakemake's directives want."""

    def __init__(self, config: Mapping[str, Any], where: str, is_module: bool) -> None:
        self.analyses = plan_analyses(config, where)
        self._is_module = is_module  # then the other workflow's rules may make the inputs

    def settings(self, *keys: str) -> Callable[[Any], Settings]:
        """Only the settings that a stage names, so that changing any other does not rerun it."""
        return lambda wildcards: {
            key: value for key, value in self.analyses[wildcards.name].items() if key in keys or not keys
        }

    def reading(self, wildcards: Any) -> Settings:
        """The settings on which reading this kind of input depends."""
        keys = _READING[kind_of(self.analyses[wildcards.name])]
        return self.settings(*INPUTS, "structure", "chain", *keys)(wildcards)

    def site_to_check(self, wildcards: Any, input: Any) -> str | list[str] | None:
        """Snakemake does not track a param that takes `input`, so a new site does not rerun the reading."""
        return self.analyses[wildcards.name]["site"]

    def source(self, wildcards: Any) -> str:
        """The input, for messages."""
        files = files_of(self.analyses[wildcards.name], INPUTS)
        return files[0] if len(files) == 1 else str(Path(files[0]).parent)

    def files(self, *keys: str) -> Callable[[Any], list[str]]:
        """The files that a stage reads. If one is missing there are none: the job then reports it, alone."""
        missing = self.missing(*keys)
        return lambda wildcards: [] if missing(wildcards) else files_of(self.analyses[wildcards.name], keys)

    def missing(self, *keys: str) -> Callable[[Any], list[str]]:
        return lambda wildcards: [
            file
            for file in files_of(self.analyses[wildcards.name], keys)
            if has_braces(file) or not (Path(file).is_file() or can_be_made(file) or self._is_module)
        ]

    def work(self, stage: str, needs: str) -> Callable[[Any], str | list[str]]:
        """A stage's file, for analyses that have the setting that it needs."""
        return lambda wildcards: (
            f"{WORK.format(name=wildcards.name)}/{stage}.pickle"
            if self.analyses[wildcards.name][needs]
            else []
        )

    def batches(self, wildcards: Any) -> int:
        settings = self.analyses[wildcards.name]
        return (settings["batches"] or (8 if self._is_large(settings) else 2)) if settings["resamples"] else 0

    def tallies(self, wildcards: Any) -> list[str]:
        batches, folder = self.batches(wildcards), WORK.format(name=wildcards.name)
        return [f"{folder}/resamples.{batch}.of.{batches}.pickle" for batch in range(1, batches + 1)]

    def threads(self, wildcards: Any) -> int:
        """A small job is over before threads could help, and would keep other jobs waiting for them."""
        return 8 if self._is_large(self.analyses[wildcards.name]) else 1

    @staticmethod
    def _is_large(settings: Settings) -> bool:
        # A download must not change the plan once it has arrived.
        files = [Path(file) for file in files_of(settings, (kind_of(settings),)) if file not in sources()]
        sizes = [
            file.stat().st_size * (_PACKING if file.suffix == ".gz" else 1)
            for file in files
            if file.is_file()
        ]
        return sum(sizes) > _LARGE_MB * 1e6


def scaled(base: float, per_mb: float) -> Callable[..., int]:
    """A resource that grows with the size of a job's input files, and with each attempt."""

    def amount(wildcards: Any, input: Any, attempt: int) -> int:
        megabytes = sum(Path(file).stat().st_size for file in input if Path(file).exists()) / 1e6
        return round((base + per_mb * megabytes) * attempt)

    return amount
