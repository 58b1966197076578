"""Read the chemical shifts of a set of samples, from any mix of the accepted files."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from os.path import commonpath
from pathlib import Path

import pandas as pd

from allodag.errors import InputError, some_of
from allodag.inputs.files import FilePath, list_files
from allodag.inputs.peak_lists import read_peak_list, split_lines
from allodag.inputs.probes import PROBE, Probes, to_probes
from allodag.inputs.sample_sheet import apply_sample_sheet, complete_samples, is_sample_sheet, sample_name
from allodag.inputs.sheets import Sheet, read_content, read_sheet, to_sheets
from allodag.inputs.shift_lists import is_star, read_shift_list, read_star
from allodag.inputs.shift_tables import read_shift_table
from allodag.labels import residue_order

_VALUES = ["H", "heavy", "combined"]
_MOST_REPEATED = 0.2  # of a sample's peaks


@dataclass
class Shifts:
    """Observed shifts, in an order that does not depend on that of the files, rows or columns.

    `peaks` has a row per sample and probe: sample, number, insertion, probe (its heavy atom, or the tag in
    a label such as 6.1), aa, nucleus (N or C) and, in ppm, either H and heavy or combined.
    `samples` is indexed by sample. It has name (the same in each state), mutation ("A5G+L7A") and state.
    """

    source: str
    peaks: pd.DataFrame
    samples: pd.DataFrame
    unassigned: int = 0
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def read_shifts(
    paths: FilePath | Iterable[FilePath],
    *,
    sample_sheet: FilePath | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    residues_in: str | None = None,
) -> Shifts:
    """Read a file, a folder or a list of files. The arguments are the settings of the same names.

    A peak list or shift list is one sample, called after its file. Tables of several samples are pooled,
    with the file or sheet as the state.
    """
    files = _shift_files(paths, sample_sheet)
    source = str(files[0]) if len(files) == 1 else commonpath([file.absolute() for file in files])
    contents = [(file, *part) for file in files for part in _read_file(file, sheet)]
    found = [part for *_, part in contents if isinstance(part, Sheet) and is_sample_sheet(part)]
    tables = [
        (file, name, _probes(file, part, decimal, residues_in))
        for file, name, part in contents
        if not any(part is each for each in found)
    ]
    _require_one_form(source, [probes for *_, probes in tables])
    peaks = _name_samples(tables)
    unique, warnings = _unique_peaks(source, peaks)
    shifts = Shifts(source, unique, _samples(source, peaks))
    shifts.unassigned = sum(probes.unassigned for *_, probes in tables)
    shifts.warnings = [warning for *_, probes in tables for warning in probes.warnings] + warnings
    _describe_samples(shifts, [read_sheet(sample_sheet)] if sample_sheet else found)
    return shifts


def _shift_files(paths: FilePath | Iterable[FilePath], sample_sheet: FilePath | None) -> list[Path]:
    files = {file.resolve(): file for file in list_files(paths) if not file.name.upper().startswith("README")}
    if sample_sheet:
        files.pop(Path(sample_sheet).resolve(), None)
    if not files:
        raise InputError(
            str(paths), "holds no files of shifts.", "Put the peak lists or tables directly in it."
        )
    return sorted(files.values())


def _read_file(file: Path, sheet: str | None) -> list[tuple[str, Sheet | pd.DataFrame]]:
    """A file's sheets or listings, each with its name if there are several."""
    content = read_content(file)
    parts: dict[str, Sheet | pd.DataFrame] = {}
    if isinstance(content, str) and is_star(content):
        parts |= read_star(str(file), content)
    elif isinstance(content, str):
        lines = split_lines(content)
        for reader in (read_peak_list, read_shift_list):
            if (listing := reader(str(file), lines)) is not None:
                return [("", listing)]
    parts = parts or {each.name: each for each in to_sheets(file, content, sheet)}
    return [(name if len(parts) > 1 else "", part) for name, part in parts.items()]


def _probes(file: Path, part: Sheet | pd.DataFrame, decimal: str | None, residues_in: str | None) -> Probes:
    if isinstance(part, Sheet):
        return to_probes(part.source, read_shift_table(part, decimal, residues_in))
    return to_probes(str(file), part)


def _require_one_form(source: str, tables: list[Probes]) -> None:
    forms = {probes.form: probes.source for probes in tables}
    if not forms:
        raise InputError(source, "describes samples, but holds no shifts.", "Give it as sample_sheet.")
    if len(forms) > 1:
        raise InputError(
            None,
            " but ".join(f"{where} holds {form}" for form, where in forms.items())
            + ", which cannot be pooled.",
            "Give all samples in one form, or choose one sheet of a workbook with the setting sheet.",
        )


def _name_samples(tables: list[tuple[Path, str, Probes]]) -> pd.DataFrame:
    """All peaks, with the name and state of their samples. A name that recurs is joined to its state."""
    one_file = len({file for file, *_ in tables}) == 1
    titles = [
        name if one_file and name else f"{sample_name(file)}_{name}".rstrip("_") for file, name, _ in tables
    ]
    recurring = {title for title, count in Counter(titles).items() if count > 1}
    several = (
        sum(probes.peaks["sample"].nunique() > 1 for *_, probes in tables if "sample" in probes.peaks) > 1
    )
    frames = []
    for title, (file, _, probes) in zip(titles, tables, strict=True):
        defaults = {"sample": title, "mutation": None, "state": title if several else None}
        if recurring:  # free/WT.list and bound/WT.list
            defaults["state"] = file.absolute().parent.name
        frames.append(
            probes.peaks.assign(**{key: defaults[key] for key in defaults if key not in probes.peaks})
        )
    peaks = pd.concat(frames, ignore_index=True)
    peaks["name"] = peaks["sample"]
    if (peaks.groupby("name")["state"].nunique() > 1).any():
        peaks["sample"] = (peaks["name"] + "_" + peaks["state"].fillna("")).str.rstrip("_")
    return peaks


def _unique_peaks(source: str, peaks: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
    """One peak per sample and probe. A few repeats are slips of assignment; many are another sample."""
    keys = ["sample", *PROBE]
    peaks = peaks.drop_duplicates([*keys, *peaks.columns.intersection(_VALUES)]).sort_values(keys)
    twice = peaks.duplicated(keys, keep=False)
    share = twice.groupby(peaks["sample"]).mean()
    if share.max() > _MOST_REPEATED:
        labels = peaks.loc[twice & (peaks["sample"] == share.idxmax()), "label"].unique()
        raise InputError(
            source,
            f"sample {share.idxmax()} has more than one peak for {some_of(labels)}.",
            "Give each sample its own name or state, and each probe its own label (L77CD1, L77CD2).",
        )
    repeated = some_of(
        f"{peak.label} in {peak.sample}" for peak in peaks[twice].drop_duplicates(keys).itertuples()
    )
    warnings = [f"Probes that are assigned to two peaks count as missing: {repeated}."] if repeated else []
    return peaks[~twice].reindex(columns=[*keys, "aa", "nucleus", *_VALUES]).reset_index(drop=True), warnings


def _samples(source: str, peaks: pd.DataFrame) -> pd.DataFrame:
    groups = peaks.assign(mutation=peaks["mutation"].replace("", None)).groupby("sample")
    if (several := groups["mutation"].nunique() > 1).any():
        raise InputError(
            source,
            f"the rows of sample {several.idxmax()} name different mutations.",
            "Give each sample its own name.",
        )
    samples = groups[["name", "mutation", "state"]].first()
    return samples.loc[sorted(samples.index, key=residue_order)]


def _describe_samples(shifts: Shifts, sheets: list[Sheet]) -> None:
    if len(sheets) > 1:
        raise InputError(
            shifts.source, "holds several sample sheets.", "Name one with the setting sample_sheet."
        )
    for sheet in sheets:
        shifts.samples, unused = apply_sample_sheet(shifts.samples, sheet)
        shifts.notes.append(f"The samples are described in {sheet.source}.")
        if unused:
            shifts.warnings.append(f"The sample sheet lists samples that have no shifts: {some_of(unused)}.")
    shifts.samples, notes = complete_samples(sheets[0].source if sheets else shifts.source, shifts.samples)
    shifts.notes += notes
