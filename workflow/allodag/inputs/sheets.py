"""Find the header and the cells of a table, as people save it in a text file or a workbook."""

from __future__ import annotations

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from dataclasses import dataclass
from itertools import islice
from typing import Any

import pandas as pd

from allodag.errors import InputError, some_of
from allodag.inputs.files import FilePath, read_bytes
from allodag.limits import MAX_TABLE_BYTES

MISSING_WORDS = [
    *("", "-", "--", "\N{EN DASH}", "\N{EM DASH}", ".", "?", "na", "n/a", "n.a.", "nan", "nd", "n.d."),
    *("none", "null", "missing", "#n/a", "<na>"),
]
SUMMARY = r"(grand )?total|sum|mean|average|avg|median|sd|std|stdev"
_NUMBER = re.compile(r"[-+\N{MINUS SIGN}]?[.,]?\d[\d.,]*([eE][-+]?\d+)?")
_UNIT = re.compile(r"ppm|\(.*\)|\[.*\]|[-=:]+|")
_HEAD = 60  # rows that are searched for the header
_SPACES = r"\s+"

Rows = list[list[str]]


@dataclass(frozen=True)
class Sheet:
    """`cells` is indexed by line number. Its columns count from 0, like `header` and the row `above` it."""

    source: str
    name: str  # in its workbook; empty for a text file
    delimiter: str
    header: list[str]
    above: list[str]
    cells: pd.DataFrame

    def columns(self, pattern: str) -> list[int]:
        """The columns whose `plain_name` is the pattern."""
        return [column for column in self.cells if re.fullmatch(pattern, plain_name(self.header[column]))]

    def column(self, pattern: str) -> int | None:
        """The one column of this name, if there is one."""
        found = self.columns(pattern)
        if len(found) > 1:
            names = some_of(self.header[column] for column in found)
            raise InputError(self.source, f"the columns {names} have the same role.", "Keep one of them.")
        return found[0] if found else None

    def filled(self, column: int) -> pd.Series:
        return self.cells[column][~is_missing(self.cells[column])]

    def is_numeric(self, column: int) -> bool:
        """Whether most of its values are numbers, so that a typing error does not make it text."""
        filled = self.filled(column)
        return 2 * sum(map(is_number, filled)) >= len(filled) > 0


def plain_name(name: str) -> str:
    """A column's name in lower case, without its unit, spaces and punctuation."""
    return re.sub(r"\(.*\)|\[.*\]|ppm|[\W_]", "", name.lower()) or name.strip()


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def is_missing(cells: pd.Series) -> pd.Series:
    return cells.str.lower().isin(MISSING_WORDS)


def one_spelling(cells: pd.Series) -> pd.Series:
    """Names that differ only in letter case or a final full stop, all in their commonest spelling."""
    plain = cells.str.normalize("NFKC").str.casefold().str.rstrip(".")
    return cells.groupby(plain).transform(lambda spellings: spellings.mode().iloc[0])


def read_content(path: FilePath) -> str | bytes:
    """A text file's text, or a workbook's bytes."""
    from charset_normalizer import from_bytes

    content = read_bytes(path, MAX_TABLE_BYTES)
    if content.startswith(b"PK\x03\x04"):
        return content
    readings = from_bytes(content, threshold=1, cp_isolation=["utf_8", "utf_16", "utf_32", "cp1252"])
    text = min(readings, key=lambda reading: reading.encoding != "utf_8", default=None)
    if text is None or "\0" in str(text):
        raise InputError(path, "is neither text nor an xlsx workbook.", "Save it as xlsx or as UTF-8 CSV.")
    return str(text).replace("\r\n", "\n").replace("\r", "\n")


def read_sheet(path: FilePath, sheet: str | None = None, *, numeric: bool = False) -> Sheet:
    """A file's one table. With `numeric`, cells after the first column are floats if all are plainly so."""
    content = read_content(path)
    sheets = (
        [_text_sheet(path, content, numeric)] if isinstance(content, str) else to_sheets(path, content, sheet)
    )
    if len(sheets) > 1:
        raise InputError(
            path,
            f"has several sheets ({some_of(each.name for each in sheets)}).",
            "Save the one to read on its own or, for a table of samples, name it with the setting sheet.",
        )
    return sheets[0]


def to_sheets(path: FilePath, content: str | bytes, sheet: str | None = None) -> list[Sheet]:
    """The tables in a file's content. `sheet` picks one from a workbook."""
    if isinstance(content, str):
        return [_text_sheet(path, content, numeric=False)]
    grids = _workbook(path, content, sheet)
    # A sheet with no number beside one that has some holds the authors' remarks.
    tables = {name: grid for name, grid in grids.items() if grid.map(is_number).any(axis=None)} or grids
    return [_workbook_sheet(f"{path}, sheet '{name}'", name, grid) for name, grid in tables.items()]


def _workbook(path: FilePath, content: bytes, sheet: str | None) -> dict[str, pd.DataFrame]:
    try:
        with warnings.catch_warnings(action="ignore"), pd.ExcelFile(io.BytesIO(content), "openpyxl") as book:
            names = [each.title for each in book.book.worksheets if sheet or each.sheet_state == "visible"]
            chosen = [name for name in names if not sheet or name.strip().lower() == sheet.strip().lower()]
            grids = {name: book.parse(name, header=None, dtype=str, na_filter=False) for name in chosen}
    except (zipfile.BadZipFile, KeyError, OSError, ValueError, SyntaxError) as error:
        raise InputError(path, f"is not an xlsx workbook ({error}).", "Save it as xlsx or CSV.") from error
    if not grids:
        raise InputError(path, f"has no sheet '{sheet}'.", f"Set sheet to one of {some_of(names)}.")
    return {name: _stripped(grid) for name, grid in grids.items() if grid.size} or {"": pd.DataFrame()}


def _workbook_sheet(source: str, name: str, grid: pd.DataFrame) -> Sheet:
    rows = grid.head(_HEAD).to_numpy().tolist()
    top = _find_header(source, rows)
    cells = grid.iloc[top + 1 :].set_axis(range(top + 2, len(grid) + 1))
    return _tidy(Sheet(source, name, "", rows[top], rows[top - 1] if top else [], cells))


def _text_sheet(path: FilePath, text: str, numeric: bool) -> Sheet:
    lines = [line[0] for line in islice(re.finditer(r".*\n?", text), _HEAD)]
    delimiter = _find_delimiter(lines)
    rows = [_split(line, delimiter) for line in lines]
    top = _find_header(str(path), rows, ragged=delimiter == _SPACES)
    header = _with_row_names(rows[top], rows[top + 1 :])
    body = text[sum(map(len, lines[: top + 1])) :].encode()
    width = max(len(header), *(len(row) for row in rows[top:]))
    cells = _floats(body, delimiter, width, rows[top + 1 :]) if numeric and width == len(header) else None
    if cells is None:
        cells = _text_cells(path, body, delimiter, width + 1, top + 1)
    cells.index += top + 2
    sheet = _tidy(Sheet(str(path), "", delimiter, header, rows[top - 1] if top else [], cells))
    _check_widths(sheet, len(header))
    return sheet


def _split(line: str, delimiter: str) -> list[str]:
    if delimiter == _SPACES:
        return [cell.strip('"') for cell in re.findall(r'"[^"]*"|\S+', line.removeprefix("# "))]
    cells = next(csv.reader([line[: csv.field_size_limit()]], delimiter=delimiter, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]


def _find_delimiter(lines: list[str]) -> str:
    """Of the delimiters that split most lines, the one that lays bare the most numbers."""
    lines = [line for line in lines if line.strip() and not line.startswith("#")]
    spaced_decimal_commas = any(re.search(r"\d,\d+ +-?\d+,\d", line) for line in lines[len(lines) // 2 :])
    numbers = {}
    for delimiter in "\t;|" if spaced_decimal_commas else "\t;|,":
        rows = [_split(line, delimiter) for line in lines]
        if 2 * sum(len(row) > 1 for row in rows) > len(rows):
            numbers[delimiter] = sum(is_number(cell) for row in rows for cell in row)
    return max(numbers, key=numbers.__getitem__, default=_SPACES)


def _find_header(source: str, rows: Rows, ragged: bool = False) -> int:
    """The fullest row before the numbers start. If only titles stand there, the header itself has numbers."""
    filled = [
        sum(cell.lower() not in MISSING_WORDS and not _UNIT.fullmatch(cell) for cell in row) for row in rows
    ]
    if not any(filled):
        raise InputError(source, "holds no table.", "Give a table with a header row.")
    if ragged:  # spaces split a title into any number of cells
        width = Counter(len(row) for row in rows if row).most_common(1)[0][0]
        filled = [len(row) * (width - 1 <= len(row) <= width) for row in rows]
    wide = [index for index, count in enumerate(filled) if 2 * count > max(filled)]
    named = [index for index in wide if "sample" in map(plain_name, rows[index])]
    first = next((index for index in wide if any(map(is_number, rows[index]))), wide[0])

    def merit(index: int) -> tuple[int, bool, bool]:
        """Of equals the first wins, lest a row with a mistyped number pass for the header."""
        return filled[index], index + 1 in wide, len(set(rows[index])) == len(rows[index])

    return named[0] if named else max((index for index in wide if index < first), key=merit, default=first)


def _with_row_names(header: list[str], rows: Rows) -> list[str]:
    """R leaves the header of its row names out."""
    rows = [row for row in rows if any(row)]
    one_longer = all(len(row) == len(header) + 1 for row in rows) and any(row[-1] for row in rows)
    return ["", *header] if one_longer and len({row[0] for row in rows}) == len(rows) else header


def _parse(body: bytes, delimiter: str, width: int, **options: Any) -> pd.DataFrame:
    with warnings.catch_warnings(action="error", category=pd.errors.ParserWarning):
        return pd.read_csv(
            io.BytesIO(body),
            sep=delimiter,
            names=range(width),
            index_col=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            keep_default_na=False,
            **options,
        )


def _floats(body: bytes, delimiter: str, width: int, head: Rows) -> pd.DataFrame | None:
    """The quick way through a large table. Whatever needs judgement is left to the text cells."""
    sample = " ".join(cell for row in head for cell in row[1:])
    certain = re.search(r"\b0([.,])\d|\d([.,])(\d\d?|\d{4,})\b", sample)
    if not certain and delimiter == ";":
        return None
    missing = [spelling for word in MISSING_WORDS for spelling in (word, word.upper())] + ["NaN"]
    values = range(1, width)
    try:
        cells = _parse(
            body,
            delimiter,
            width,
            decimal=certain[1] or certain[2] if certain else ".",
            dtype={0: str} | dict.fromkeys(values, float),
            na_values=dict.fromkeys(values, missing),
        )
    except (ValueError, pd.errors.ParserWarning):
        return None
    cells[0] = cells[0].fillna("").str.strip()
    return None if delimiter == _SPACES and cells[width - 1].isna().any() else cells


def _text_cells(path: FilePath, body: bytes, delimiter: str, width: int, skipped: int) -> pd.DataFrame:
    try:
        return _stripped(_parse(body, delimiter, width, dtype=str))
    except (pd.errors.ParserError, pd.errors.ParserWarning) as error:
        cause = re.sub(r"(?<=line )\d+", lambda line: str(int(line[0]) + skipped), str(error).strip())
        raise InputError(
            path,
            f"is not a regular table ({cause}).",
            "Give each row one cell per column, and close all quotes.",
        ) from error


def _stripped(cells: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame({column: cells[column].fillna("").astype(str).str.strip() for column in cells})


def _tidy(sheet: Sheet) -> Sheet:
    """Leave out empty rows and columns, remarks, units and repeats of the header."""
    header = [re.sub(r"^Unnamed: \d+$", "", name) for name in sheet.header]
    header += [""] * (sheet.cells.shape[1] - len(header))
    filled = sheet.cells.notna() & (sheet.cells != "")
    used = [column for column in sheet.cells if header[column] or filled[column].any()]
    cells, counts = sheet.cells[used], filled.sum(axis=1)
    first = cells[used[0]]
    # One word on its own is no remark, but a sample or a residue that has no values.
    is_remark = ((counts == 1) & first.str.contains(r" |^#|^[-=`*_]+$")) | first.str.startswith("# ")
    cells = cells[(counts > 0) & ~is_remark & ~first.str.lower().str.fullmatch(SUMMARY)]
    names = [header[column] for column in used]
    suspects = cells[
        (cells[used[0]] == names[0]) & (cells[used[-1]] == names[-1]) | (cells.index == cells.index.min())
    ]
    extra = [
        line
        for line, *row in suspects.itertuples()
        if (row == names and not all(map(is_number, row))) or all(_UNIT.fullmatch(str(cell)) for cell in row)
    ]
    if len(extra) == len(cells):
        raise InputError(sheet.source, "has no rows below its header.", "Check that it is the right file.")
    return Sheet(sheet.source, sheet.name, sheet.delimiter, header, sheet.above, cells.drop(index=extra))


def _check_widths(sheet: Sheet, width: int) -> None:
    """A cell too many, or too few between spaces, would move values into the wrong columns."""
    cells = sheet.cells
    wrong = (cells.loc[:, width:] != "").any(axis=1)
    if sheet.delimiter == _SPACES:
        wrong |= cells[width - 1] == ""
    if wrong.any():
        raise InputError(
            sheet.source,
            f"line {wrong.idxmax()} does not have the header's {width} cells.",
            "Write NA for each missing value, and put quotes around cells that hold the delimiter.",
        )
