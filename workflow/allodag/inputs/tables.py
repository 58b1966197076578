"""Read a numeric table of samples by variables."""

import numpy as np
import pandas as pd

from allodag.errors import InputError, some_of
from allodag.inputs.files import FilePath
from allodag.inputs.numbers import missing_codes, require_header, to_numbers
from allodag.inputs.sheets import Sheet, read_sheet

_SAMPLE_NAMES = r"(sample|row)s?(name|id|number|no)?|name|id|index|#|"


def read_table(path: FilePath, *, decimal: str | None = None, sheet: str | None = None) -> pd.DataFrame:
    """Read CSV, TSV, space-separated text or xlsx, with a row per sample and a column per variable.

    Columns keep the file's order and have text labels. Samples without names are numbered from 1.
    `decimal` is "point" or "comma", and `sheet` names a workbook's sheet; both are needed only in doubt.
    """
    table = read_sheet(path, sheet, numeric=decimal != "comma")
    name_columns = _name_columns(table)
    columns = [column for column in table.cells if column not in name_columns]
    require_header(table, columns)
    values = to_numbers(table, columns, decimal)
    names = table.cells[name_columns[-1]] if name_columns else range(1, len(values) + 1)
    samples = pd.DataFrame(
        values.to_numpy(), pd.Index(names, name="sample").astype(str), _labels(table, columns)
    )
    _check_values(table.source, samples)
    return samples


def _name_columns(table: Sheet) -> list[int]:
    """A leading column of text or of row numbers, and any column called `sample`."""
    first = table.cells.columns[0]
    is_text = len(table.filled(first)) > 0 and not table.is_numeric(first)
    leading = [first] if is_text or first in table.columns(_SAMPLE_NAMES) else []
    return leading + [column for column in table.columns("sample(name|id)?") if column != first]


def _labels(table: Sheet, columns: list[int]) -> pd.Index:
    labels = pd.Index([table.header[column] for column in columns], dtype=str)
    if labels.empty:
        raise InputError(table.source, "has no column of numbers.", "Give a column for each variable.")
    if "" in labels:
        column = columns[list(labels).index("")] + 1
        raise InputError(
            table.source, f"column {column} has no name.", "Name it in the header, or remove it."
        )
    if labels.has_duplicates:
        repeated = some_of(labels[labels.duplicated()].unique())
        raise InputError(table.source, f"several columns are called {repeated}.", "Give each its own name.")
    return labels


def _check_values(source: str, samples: pd.DataFrame) -> None:
    values = samples.to_numpy()
    if np.isinf(values).any():
        columns = some_of(samples.columns[np.isinf(values).any(axis=0)])
        raise InputError(source, f"has infinite values in {columns}.", "Leave those cells empty.")
    for label, column in zip(samples.columns, values.T, strict=True):
        if codes := missing_codes(column):
            raise InputError(
                source,
                f"{codes[0]:g} in column '{label}' looks like a code for a missing value.",
                "Leave those cells empty, or write NA.",
            )
