"""Read measured effects, per residue or per mutation, into one effect per residue."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from allodag.errors import InputError, some_of
from allodag.inputs.assignments import one_letter, parse_assignments, parse_mutation, residue_share
from allodag.inputs.files import FilePath
from allodag.inputs.numbering import match_residues
from allodag.inputs.numbers import missing_codes, require_header, to_numbers
from allodag.inputs.sheets import Sheet, plain_name, read_sheet

_POSITION = r"(residue|resi?|position|pos|site)(number|num|no|id)?|number"
_WILD_TYPE = (
    r"(aa)?(wt|wildtype|ref|reference|native|from)(aa|res|residue)?|aa|aminoacid|res(idue)?(name|type)?"
)
_MUTANT = r"(aa)?(mt|mut|mutant|mutation|variant|alt|sub|substitution|to)(aa|res|residue)?"
_EFFECTS = {"high": np.positive, "low": np.negative, "absolute": np.absolute}


def read_measurements(
    path: FilePath,
    sequence: pd.Series,
    *,
    column: str | None = None,
    labels: str | None = None,
    effect: str = "high",
    offset: int = 0,
    missing: Iterable[float] = (),
    decimal: str | None = None,
) -> pd.Series:
    """The mean effect at each measured residue of `sequence`, in its order. Large means a large effect.

    Only single substitutions count: not stop codons, synonymous changes or multiple mutants. The other
    arguments are the `measurement_*` settings. `attrs` holds the lists `notes` and `warnings`.
    """
    sheet = read_sheet(path)
    label_column, rows = _find_residues(sheet, labels)
    columns = _value_columns(sheet, column, label_column)
    values = to_numbers(sheet, columns, decimal).loc[rows.index]
    if len(columns) > 1:  # a column for each amino acid
        for each in columns:
            values.loc[rows["aa"] == one_letter(sheet.header[each]), each] = float("nan")
    values = _without_codes(sheet, values, missing)
    residues = (rows["number"] + offset).astype(str) + rows["insertion"]
    match = match_residues(
        sheet.source,
        _wild_types(sheet, rows["aa"], residues),
        {"": sequence},
        offset=offset,
        setting="measurement_offset",
    )
    by_residue = values.apply(_EFFECTS[effect]).set_axis(residues).stack().groupby(level=0).mean()
    effects = by_residue.reindex(sequence.index).dropna().rename("effect").rename_axis("residue")
    if effects.empty:
        raise InputError(
            sheet.source, "has no value for any residue of the protein.", "Check measurement_column."
        )
    used = values[residues.isin(effects.index)].notna().any(axis=1).sum()
    note = f"{used} of the {len(sheet.cells)} rows of measurements give effects for {len(effects)} residues."
    effects.attrs = {"notes": [note, *match.notes], "warnings": match.warnings}
    return effects


def _named(sheet: Sheet, name: str, setting: str) -> int:
    found = [column for column in sheet.cells if sheet.header[column] == str(name)] or [
        column for column in sheet.cells if plain_name(sheet.header[column]) == plain_name(str(name))
    ]
    if len(found) != 1:
        raise InputError(
            sheet.source,
            f"has {len(found) or 'no'} columns called '{name}'.",
            f"Set {setting} to one of {some_of(filter(None, sheet.header), 50)}.",
        )
    return found[0]


def _find_residues(sheet: Sheet, labels: str | None) -> tuple[int, pd.DataFrame]:
    """The column of labels, and the number, insertion and aa of each row that counts."""
    columns = list(sheet.cells) if labels is None else [_named(sheet, labels, "measurement_labels")]
    readings = {column: rows for column in columns if len(rows := _mutations(sheet, column))}
    if not readings:
        if labels is None:
            typed = [column for column in columns if not sheet.is_numeric(column)]
            columns = sorted({*sheet.columns(_POSITION), *typed})
        readings = {
            column: _positions(sheet, column)
            for column in columns
            if residue_share(sheet.cells[column]) > 0.5
        }
    if not readings:
        raise InputError(
            sheet.source,
            "has no column of residues (163, A163) or mutations (A163C).",
            "Call that column residue or mutation, or name it with measurement_labels.",
        )
    if len({tuple(rows["number"].items()) for rows in readings.values()}) > 1:
        examples = some_of(f"{sheet.header[column]} ({sheet.filled(column).iloc[0]})" for column in readings)
        raise InputError(
            sheet.source,
            f"the columns {examples} number the residues differently.",
            "Set measurement_labels to the one that is numbered like the structure.",
        )
    return max(readings.items(), key=lambda reading: (reading[1]["aa"] != "").sum())


def _mutations(sheet: Sheet, column: int) -> pd.DataFrame:
    parsed = sheet.cells[column].map(parse_mutation).dropna()
    # A few residues with an insertion code, such as L23A, do not make a column of mutations.
    if len(parsed) and residue_share(sheet.cells[column].drop(parsed.index)) > 0.5 > len(parsed) / len(
        sheet.cells
    ):
        parsed = parsed[:0]
    rows = {
        line: (each.number, "", each.wild_type)
        for line, each in parsed.items()
        if each.wild_type != each.mutant
    }
    return pd.DataFrame.from_dict(rows, orient="index", columns=["number", "insertion", "aa"])


def _positions(sheet: Sheet, column: int) -> pd.DataFrame:
    parsed = sheet.cells[column].map(parse_assignments(sheet.cells[column].unique()).get).dropna()
    rows = pd.DataFrame(parsed.tolist(), parsed.index)[["number", "insertion", "aa"]]
    if (wild_types := _letters(sheet, _WILD_TYPE)) is not None:
        rows["aa"] = wild_types
    if (mutants := _letters(sheet, _MUTANT)) is not None:
        mutants = mutants[rows.index]
        rows = rows[(mutants != "") & (mutants != rows["aa"])]
    return rows


def _letters(sheet: Sheet, pattern: str) -> pd.Series | None:
    columns = (sheet.cells[column].map(one_letter) for column in sheet.columns(pattern))
    return next((letters for letters in columns if (letters != "").mean() > 0.5), None)


def _value_columns(sheet: Sheet, name: str | None, label_column: int) -> list[int]:
    if name is not None:
        return [_named(sheet, name, "measurement_column")]
    others = {label_column, *sheet.columns(f"{_POSITION}|")}
    numeric = [column for column in sheet.cells if column not in others and sheet.is_numeric(column)]
    require_header(sheet, numeric)
    by_mutant = [column for column in numeric if one_letter(sheet.header[column])]
    if len(by_mutant) >= 15:
        return by_mutant
    columns = sheet.columns("effect") or numeric
    if not columns:
        raise InputError(sheet.source, "has no column of values.", "Give a column of numbers called effect.")
    if len(columns) > 1:
        raise InputError(
            sheet.source,
            "has several columns of values.",
            f"Set measurement_column to one of {some_of((sheet.header[column] for column in columns), 50)}.",
        )
    return columns


def _without_codes(sheet: Sheet, values: pd.DataFrame, missing: Iterable[float]) -> pd.DataFrame:
    declared = list(missing)
    values = values.mask(values.isin(declared))
    if codes := missing_codes(values.to_numpy()):
        raise InputError(
            sheet.source,
            f"has values far from all others, which look like codes for a missing value: {_listed(codes)}.",
            f"Set measurement_missing: [{_listed(declared + codes)}].",
        )
    return values


def _listed(codes: list[float]) -> str:
    return ", ".join(f"{code:.10g}" for code in codes)


def _wild_types(sheet: Sheet, letters: pd.Series, residues: pd.Series) -> pd.Series:
    types = letters.groupby(residues, sort=False).agg(lambda each: "".join(sorted(set(each))))
    if len(several := types[types.str.len() > 1]):
        raise InputError(
            sheet.source,
            f"gives residue {several.index[0]} several wild types ({', '.join(several.iloc[0])}).",
            "Keep the rows of one protein, and call a column of substituted amino acids mutant.",
        )
    return types
