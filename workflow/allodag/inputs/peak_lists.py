"""Read the two-dimensional peak lists of Sparky and POKY, NMRView and NMRPipe.

Every reader of shifts returns a listing: a row per peak, with its `label` and its shifts `w1` and `w2`.
It may add `nucleus1` and `nucleus2`, `aa`, `atoms`, `sample`, `mutation` and `state`.
"""

import re

import pandas as pd

from allodag.errors import InputError
from allodag.inputs.numbers import to_numbers
from allodag.inputs.sheets import Sheet

Lines = dict[int, list[str]]  # the words of each line, by its number

_SPARKY_PEAK = re.compile(r"\S*[A-Za-z?]\S*-\S+( -?\d+[.,]\d+){2}( .*)?")
_NUCLEI = {"H": "1?HN?|H1|proton", "N": "(15)?N|N15|NH|nitrogen", "C": "(13)?C|C13|carbon"}


def nucleus_named(name: str) -> str:
    """H, N or C for an axis or column called 1H, HN, N15, 13C and so on; else empty."""
    return next((each for each, names in _NUCLEI.items() if re.fullmatch(names, name, re.IGNORECASE)), "")


def split_lines(text: str) -> Lines:
    """Braces hold one word together, as in NMRView's {S6.hn L7.hn}."""
    lines = enumerate(text.split("\n"), 1)
    words = {number: re.findall(r"\{(?:[^{}]|\{[^{}]*\})*\}|\S+", line) for number, line in lines}
    return {number: line for number, line in words.items() if line and not line[0].startswith("#")}


def pick_columns(source: str, lines: Lines, text: dict[str, int], shifts: dict[str, int]) -> pd.DataFrame:
    """The words at these places of each line, with those in `shifts` as numbers."""
    places = text | shifts
    if short := [number for number, words in lines.items() if len(words) <= max(places.values())]:
        raise InputError(
            source, f"line {short[0]} is incomplete.", "Export the list again, or remove that line."
        )
    if not lines:
        raise InputError(source, "lists no peaks.", "Export the list again, or leave this file out.")
    cells = pd.DataFrame(
        [[words[place] for place in places.values()] for words in lines.values()], list(lines)
    )
    sheet = Sheet(source, "", " ", list(places), [], cells)
    numbers = to_numbers(sheet, list(cells.columns[len(text) :]), None, thousands=False)
    return pd.concat([cells.iloc[:, : len(text)], numbers], axis=1).set_axis(list(places), axis=1)


def read_peak_list(source: str, lines: Lines) -> pd.DataFrame | None:
    """The listing of a file in one of these formats, or None if it is in none."""
    for number, words in lines.items():
        header = [word.lower() for word in words]
        if header[0] in ("vars", "variables") and "x_ppm" in header:
            return _nmrpipe(source, header[1:], _after(lines, number))
        if header[0].endswith(".l") and header[0][:-1] + "p" in header:
            return _nmrview(source, header, _after(lines, number))
        if header[:3] == ["assignment", "w1", "w2"] and not {"w1", "sample", "state"} & set(header[3:]):
            _require_two_axes(source, 2 + ("w3" in header))
            return _sparky(source, _after(lines, number))
    first = next(iter(lines.values()), [])
    if _SPARKY_PEAK.fullmatch(" ".join(first)):
        _require_two_axes(source, 1 + len(re.findall(r"-(?=[A-Za-z?])", first[0])))
        return _sparky(source, lines)
    return None


def _after(lines: Lines, header: int) -> Lines:
    return {number: words for number, words in lines.items() if number > header and words != lines[header]}


def _require_two_axes(source: str, axes: int) -> None:
    if axes != 2:
        raise InputError(
            source,
            f"is a {axes}D peak list.",
            "Give the peaks of a 2D amide or methyl spectrum, or a list of assigned shifts.",
        )


def _sparky(source: str, lines: Lines) -> pd.DataFrame:
    return pick_columns(source, lines, {"label": 0}, {"w1": 1, "w2": 2})


def _nmrview(source: str, header: list[str], lines: Lines) -> pd.DataFrame:
    axes = [name[:-2] for name in header if name.endswith(".p")]
    _require_two_axes(source, len(axes))
    place = {name: index for index, name in enumerate(header, 1)}  # a peak's number has no heading
    text = {f"label{index}": place[f"{axis}.l"] for index, axis in enumerate(axes, 1)}
    shifts = {f"w{index}": place[f"{axis}.p"] for index, axis in enumerate(axes, 1)}
    peaks = pick_columns(source, lines, text | {"status": place.get("stat", 0)}, shifts)
    peaks = peaks[~peaks["status"].str.startswith("-")]  # deleted
    return peaks[["w1", "w2"]].assign(
        label=join_labels(peaks["label1"], peaks["label2"]),
        nucleus1=nucleus_named(axes[0]),
        nucleus2=nucleus_named(axes[1]),
    )


def join_labels(first: pd.Series, second: pd.Series) -> pd.Series:
    """One label from those of two axes. One assigned axis is enough."""
    first, second = (
        labels.str.replace(r"^\{([^{}]*)\}$", r"\1", regex=True).str.strip() for labels in (first, second)
    )
    return (first.replace("?", "") + ";" + second.replace("?", "")).str.strip(";")


def _nmrpipe(source: str, header: list[str], lines: Lines) -> pd.DataFrame:
    _require_two_axes(source, sum(f"{axis}_ppm" in header for axis in "xyza"))
    if "ass" not in header:
        raise InputError(source, "has no column ASS of assignments.", "Assign the peaks first.")
    keywords = ("FORMAT", "REMARK", "DATA", "NULLVALUE", "NULLSTRING")
    lines = {number: words for number, words in lines.items() if words[0].upper() not in keywords}
    shifts = {"w1": header.index("x_ppm"), "w2": header.index("y_ppm")}
    return pick_columns(source, lines, {"label": header.index("ass")}, shifts)
