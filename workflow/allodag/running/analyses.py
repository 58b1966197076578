"""Turn a configuration into named analyses, each with all its settings and the files that it reads."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

import yaml

from allodag.errors import InputError
from allodag.inputs.files import list_files
from allodag.layout import PIPELINE
from allodag.limits import SHIFT_MIN_VARIANCE
from allodag.running.schema import check_keys, load_schema, resolve
from allodag.running.sources import downloadable, locate

Settings = dict[str, Any]

INPUTS = ("alignment", "shifts", "table")
_OTHER_FILES = ("structure", "sample_sheet", "measurements")
_ABOUT_AN_INPUT = (*INPUTS, *_OTHER_FILES, "name", "chain", "reference", "site", "second_site", "description")
_RESERVED = ("simulation_study", "simulated_data", "index.html", "summary.tsv", "validation.tsv")
_LEAST_RESAMPLES = 10


def plan_analyses(config: Mapping[str, Any], where: str = "settings") -> dict[str, Settings]:
    """Top-level keys hold for every analysis, and entries of `analyses` override them.

    config/config.yaml lies beneath the configuration. Its analyses run only if no other input is named.
    """
    standing = yaml.safe_load((PIPELINE / "config/config.yaml").read_text(encoding="utf-8")) or {}
    check_keys(config, [*load_schema("config")["properties"], "analyses", "study"], where)
    own = {key: value for key, value in config.items() if value is not None or key not in INPUTS}
    entries = _entries(own.pop("analyses", None), where)
    examples = _entries(standing.pop("analyses", None), "config/config.yaml")
    if _has_input(own):
        entries = {name: entry for name, entry in entries.items() if entry != examples.get(name)}
    if _has_input(own) or entries:
        standing = {key: value for key, value in standing.items() if key not in _ABOUT_AN_INPUT}
    elif not _has_input(standing):
        entries = examples
        if stray := [key for key in own if key in _ABOUT_AN_INPUT]:
            raise InputError(
                where, f"{stray[0]} is set, but no input is.", "Also set alignment, shifts or table."
            )
    common = {key: value for key, value in (standing | own).items() if key != "study"}
    analyses: dict[str, Settings] = {}
    for label, values in _combine(common, entries, where):
        for settings in _members(resolve(values, "config", label), label):
            analyses[_new_name(settings["name"], analyses, label)] = _checked(settings, label)
    return analyses


def kind_of(settings: Mapping[str, Any]) -> str:
    return next(kind for kind in INPUTS if settings[kind])


def files_of(settings: Mapping[str, Any], keys: tuple[str, ...] = (*INPUTS, *_OTHER_FILES)) -> list[str]:
    named = [settings[key] for key in keys if settings[key]]
    return [path for paths in named for path in _listed(paths)]


def _has_input(values: Mapping[str, Any]) -> bool:
    return any(values.get(kind) for kind in INPUTS)


def _entries(analyses: Any, where: str) -> dict[str, Settings]:
    analyses = analyses or {}
    if not isinstance(analyses, Mapping) or not all(
        isinstance(entry or {}, Mapping) for entry in analyses.values()
    ):
        raise InputError(
            where, "analyses is not a mapping.", "Give each analysis a name, with its settings below it."
        )
    return {str(name): dict(entry or {}) for name, entry in analyses.items()}


def _combine(common: Settings, entries: dict[str, Settings], where: str) -> Iterator[tuple[str, Settings]]:
    """An entry with no input of its own is a variant of the top-level one."""
    if not entries or (_has_input(common) and all(map(_has_input, entries.values()))):
        yield where, common
    for name, entry in entries.items():
        inherited = {key: value for key, value in common.items() if not (key in INPUTS and _has_input(entry))}
        yield f"{where}, analysis {name}", inherited | {"name": name} | entry


def _members(settings: Settings, where: str) -> Iterator[Settings]:
    """The analysis with its files found and its name set; for a batch, one for each alignment."""
    given = [kind for kind in INPUTS if settings[kind]]
    if len(given) != 1:
        cause = f"{' and '.join(given)} are both set." if given else "no input is set."
        raise InputError(where, cause, "Set one of alignment, shifts and table.")
    [kind] = given
    settings = settings | {key: locate(settings[key]) for key in _OTHER_FILES if settings[key]}
    named = [locate(path) for path in _listed(settings[kind])]
    files = (
        named if kind == "table" else [file for path in named for file in _expand(path, settings["ignore"])]
    )
    if kind == "shifts":
        folder = Path(named[0]).absolute()
        yield settings | {
            kind: files,
            "name": settings["name"] or _stem(folder.parent if named[1:] else folder),
        }
        return
    for file in files:
        parts = [settings["name"], _stem(file)] if len(files) > 1 else [settings["name"] or _stem(file)]
        structure = _structure_for(file, settings["structure"])
        yield settings | {kind: file, "name": "_".join(filter(None, parts)), "structure": structure}


def _listed(paths: str | list[str]) -> list[str]:
    return [paths] if isinstance(paths, str) else paths


def _expand(path: str, ignore: list[str]) -> list[str]:
    """A folder's files, with those that are still to be downloaded. An empty folder stays, to be reported."""
    to_come = {Path(file) for file in downloadable() if Path(file).parent == Path(path)}
    if not to_come and not Path(path).is_dir():
        return [path]
    files = sorted(to_come.union(list_files(path) if Path(path).is_dir() else []))
    return [str(file) for file in files if not any(fnmatch(file.name, pattern) for pattern in ignore)] or [
        path
    ]


def _structure_for(file: str, structure: str | None) -> str | None:
    if structure is None or not Path(structure).is_dir():
        return structure
    namesakes = (path for path in list_files(structure) if _stem(path) == _stem(file))
    return next((str(path) for path in namesakes if {".pdb", ".cif", ".ent"} & set(path.suffixes)), None)


def _stem(path: str | Path) -> str:
    unpacked = re.sub(r"\.(gz|bz2|xz|zst)$", "", Path(path).name, flags=re.IGNORECASE)
    return re.sub(r"[^\w .+()-]", "_", Path(unpacked).stem).strip(" .-") or "analysis"


def _new_name(name: str, taken: Mapping[str, Settings], where: str) -> str:
    if not re.fullmatch(r"[\w(][\w .+()-]{0,150}", name) or name in _RESERVED:
        raise InputError(
            where,
            f"'{name}' cannot name a folder of results.",
            "Set name to other letters, digits, spaces or . _ + -",
        )
    if name.casefold() in map(str.casefold, taken):
        raise InputError(where, f"two analyses are called '{name}'.", "Rename one, or one of their files.")
    return name


def _checked(settings: Settings, where: str) -> Settings:
    """Check the settings that depend on each other, and fill in the defaults that do."""
    if 0 < settings["resamples"] < _LEAST_RESAMPLES:
        raise InputError(
            where,
            f"{settings['resamples']} resamples say nothing of stability.",
            f"Give 0, or at least {_LEAST_RESAMPLES}.",
        )
    if settings["chain"] and not settings["structure"]:
        raise InputError(
            where, "chain is set, but structure is not.", "Set structure too, or leave out chain."
        )
    if settings["second_site"] and not settings["site"]:
        raise InputError(where, "second_site is set, but site is not.", "Set site to where the routes start.")
    by_kind = (
        {"min_variance": SHIFT_MIN_VARIANCE, "degree": 5}
        if settings["shifts"]
        else {"min_variance": 0, "degree": 2}
    )
    filled = settings | {key: value for key, value in by_kind.items() if settings[key] is None}
    return filled | ({"min_coverage": 0} if settings["coupling"] == "counts" else {})
