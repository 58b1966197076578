"""Turn a table's cells into numbers, or say which cell stands in the way."""

import re

import numpy as np
import pandas as pd

from allodag.errors import InputError
from allodag.inputs.sheets import Sheet, is_missing, is_number

_MARKS = {"point": (".", ","), "comma": (",", ".")}  # the decimal mark, and that of thousands
_LABEL_LIKE = re.compile(r"-?\d+([.,]\d)?")  # a residue, or a probe such as 6.1
_CODES = [*(sign * (10.0**digits - 1) for sign in (-1, 1) for digits in range(2, 8)), -9, -100, -1e3, -1e4]


def to_numbers(
    sheet: Sheet, columns: list[int], decimal: str | None, *, thousands: bool = True
) -> pd.DataFrame:
    """These columns as floats. They share one decimal mark; `decimal` settles it if both would fit."""
    block = sheet.cells[columns]
    as_text = [column for column, dtype in block.dtypes.items() if dtype.kind != "f"]
    if not as_text:
        return block
    text = pd.concat({column: block[column] for column in as_text}).str.replace("\N{MINUS SIGN}", "-")
    text = text.mask(is_missing(text))
    mark, grouping = _MARKS[_decimal_mark(sheet, text.dropna(), decimal, thousands)]
    values = text.str.replace(grouping, "").str.replace(mark, ".").astype(float).to_numpy()
    parsed = pd.DataFrame(values.reshape(len(as_text), -1).T, block.index, as_text)
    return pd.concat([parsed, block.drop(columns=as_text)], axis=1)[columns]


def _pattern(decimal: str, thousands: bool) -> str:
    mark, grouping = map(re.escape, _MARKS[decimal])
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:{grouping}\d{{3}})+)" if thousands else r"\d+"
    return rf"[-+]?(?:{whole}(?:{mark}\d*)?|{mark}\d+)(?:[eE][-+]?\d+)?"


def _decimal_mark(sheet: Sheet, text: pd.Series, decimal: str | None, thousands: bool) -> str:
    fits = {name: text.str.fullmatch(_pattern(name, thousands)) for name in _MARKS}
    best = max(fits, key=lambda name: fits[name].sum())
    if not fits[best].all():
        cell = text[~fits[best]].head(1)
        other = is_number(cell.iloc[0]) and f" with a decimal {best}, as the others are"
        raise InputError(
            sheet.source,
            f"{_where(sheet, cell)} is not a number{other or ''}.",
            "Correct it, leave the cell empty if the value is missing, or remove a column of text.",
        )
    if not all(fit.all() for fit in fits.values()):
        return best
    # A point groups thousands only where commas are decimal, and so where semicolons part the cells.
    doubtful = text[text.str.contains("[.,]" if sheet.delimiter == ";" else ",")]
    if len(doubtful) and decimal is None:
        raise InputError(
            sheet.source,
            f"{_where(sheet, doubtful.head(1))} may have a decimal mark or a thousands separator.",
            "Set decimal to comma or point.",
        )
    # The setting may be meant for another file: workbooks and comma-separated files write a point.
    return decimal if decimal and (len(doubtful) or sheet.delimiter not in ("", ",")) else "point"


def _where(sheet: Sheet, cell: pd.Series) -> str:
    column, line = cell.index[0]
    return f"'{cell.iloc[0]}' in line {line}, column '{sheet.header[column] or column + 1}'"


def missing_codes(values: np.ndarray) -> list[float]:
    """Numbers such as -999 that lie far outside all other values, and so stand for "not measured"."""
    is_code = np.isin(values, _CODES)
    others = values[~is_code & ~np.isnan(values)] if is_code.any() else values[:0]
    if not others.size or not (span := np.ptp(others)):
        return []
    codes = np.unique(values[is_code]).tolist()
    return [code for code in codes if not others.min() - 2 * span <= code <= others.max() + 2 * span]


def require_header(sheet: Sheet, columns: list[int]) -> None:
    """Refuse a first row of measured values, which would otherwise be lost as the columns' names."""
    names = [sheet.header[column] for column in columns]
    measured = [name for name in names if is_number(name) and not _LABEL_LIKE.fullmatch(name)]
    if not measured and _like_the_next_rows(sheet, columns):
        measured = names
    if 2 * len(measured) >= len(names) > 0:
        raise InputError(
            sheet.source,
            f"its first row holds values such as {measured[0]}, not the names of columns.",
            "Add a header row that names each column.",
        )


def _like_the_next_rows(sheet: Sheet, columns: list[int]) -> bool:
    """Whether a header of short numbers, not in rising order, stands above values that are just as short."""
    names = [sheet.header[column] for column in columns]
    below = [str(cell) for cell in sheet.cells[columns].head(5).to_numpy().ravel() if is_number(str(cell))]
    if not below or not all(map(_LABEL_LIKE.fullmatch, names + below)):
        return False
    numbers = [float(name.replace(",", ".")) for name in names]
    return numbers != sorted(set(numbers))
