"""Read a table of shifts, long or wide, into a listing of peaks."""

import re
from collections import Counter

import pandas as pd

from allodag.errors import InputError, some_of
from allodag.inputs.assignments import one_letter, parse_assignments, parse_atoms, residue_share
from allodag.inputs.numbers import require_header, to_numbers
from allodag.inputs.peak_lists import join_labels, nucleus_named
from allodag.inputs.sheets import SUMMARY, Sheet, is_missing, one_spelling, plain_name
from allodag.inputs.shift_lists import pair_atoms

ROLES = {
    "sample": r"samples?(name|id)?|file(name)?|spectrum|experiment",
    "mutation": r"mutations?|mutants?|variant",
    "state": r"state|condition|ligand",
    "atoms": r"atoms?(name|id)?",
    "nucleus": r"nuc|nucleus",
}
_LABELS = [  # in order of preference
    r"assign(ment)?s?|label|probe|methyl|group",
    r"(resi?n?|residues?|position|pos|seq)(number|num|no|id)?",
    r"number|num|no|peak|name|id|index|#",
]
_AA = r"aa|aminoacid|res(idue)?(name|type)?|resn|type|compid"
_VALUE = r"(combined)?(chemical)?shifts?|value|val|ppm|c?cs|csp|combined|delta|δ"
_DECORATION = r"(?i)\(?\[?ppm\]?\)?|chemical|shift|delta|position|\bpos\b|[δΔ]"
_AXIS = r"1H|15N|13C|H1|N15|C13|HN|NH|[HNC]|[wF][123]"


def read_shift_table(sheet: Sheet, decimal: str | None, residues_in: str | None) -> pd.DataFrame:
    """The listing of a table. It has no `sample` if the table is one peak list, and no `w2` if combined."""
    roles = {role: column for role, names in ROLES.items() if (column := sheet.column(names)) is not None}
    for column in sheet.columns("methyl|probe|group"):  # these name a residue, or only its atom
        if not sheet.is_numeric(column) and all(map(parse_atoms, sheet.filled(column))):
            roles.setdefault("atoms", column)
    shifts = _shift_columns(sheet, roles)
    if _residues_in(sheet, roles, shifts, residues_in) == "columns":
        values = _by_column(sheet, roles, shifts, decimal)
    else:
        values = _by_row(sheet, roles, shifts, decimal)
    if "sample" not in values and "mutation" in values:
        values["sample"] = values.pop("mutation").replace("", "WT")
    if "sample" in values:
        values = values[~values["sample"].str.lower().str.fullmatch(SUMMARY)]
        if (values["sample"] == "").any():
            line = values.loc[values["sample"] == "", "line"].iloc[0]
            raise InputError(
                sheet.source, f"a shift in line {line} belongs to no sample.", "Name its sample."
            )
    return _to_listing(sheet.source, values)


def _axis(name: str) -> str:
    """H, N or C; w1 or w2 where only the axis is named; else empty."""
    name = re.sub(r"^d(?=[HNC1])", "", re.sub(rf"{_DECORATION}|[\W_]", "", name))
    return nucleus_named(name) or (f"w{name[1]}" if re.fullmatch("[wWfF][123]", name) else "")


def _split_name(name: str) -> tuple[str, str]:
    """A column's stem and axis: A5G_15N, H(A5G), A5Gw1. The N of D60N is no axis."""
    name = re.sub(_DECORATION, "", name).strip(" _")
    if _axis(name):
        return "", _axis(name)
    for form in (
        rf"(?P<stem>.+?)[ _.:(-]+d?(?P<axis>{_AXIS})\)?",
        r"(?P<stem>.+?)(?P<axis>w[12])",
        rf"d?(?P<axis>{_AXIS})[ _.:(-]+(?P<stem>.+?)\)?",
    ):
        if match := re.fullmatch(form, name, re.IGNORECASE):
            return match["stem"], _axis(match["axis"])
    return name, ""


def _shift_columns(sheet: Sheet, roles: dict[str, int]) -> pd.DataFrame:
    """The `stem` (a sample or a residue; empty in a long table) and the `axis` of each column of shifts."""
    described = {*roles.values(), *sheet.columns("|".join(_LABELS))}
    columns = [
        column for column in sheet.cells if column not in described and _may_hold_shifts(sheet, column)
    ]
    names = [sheet.header[column] for column in columns]
    parts = pd.DataFrame([_split_name(name) for name in names], columns, ["stem", "axis"], dtype=str)
    bare = parts[(parts["stem"] == "") & (parts["axis"] != "")]
    if bare["axis"].duplicated().any():
        return bare.assign(stem=_names_above(sheet, list(bare.index)))
    # Among other amino acids, H, N and C are samples: mutants named by their new residue.
    if len(bare) > 1 and sum(bool(one_letter(name)) for name in names) <= len(bare) + 1:
        return bare
    with_axis = parts[(parts["stem"] != "") & (parts["axis"] != "")]
    if with_axis["stem"].duplicated().any() and with_axis["axis"].isin(["H", "w1"]).any():
        return with_axis
    if value := [column for column in columns if re.fullmatch(_VALUE, plain_name(sheet.header[column]))]:
        return pd.DataFrame({"stem": _names_above(sheet, value) if value[1:] else "", "axis": ""}, value)
    named = pd.DataFrame({"stem": names, "axis": ""}, columns, dtype=str)
    named = named[(named["stem"] != "") | (named.index != sheet.cells.columns[0])]
    if named.empty:
        raise InputError(
            sheet.source,
            "is not a peak list, a shift list or a table of shifts.",
            "See docs/shifts-and-tables.md for the accepted forms. Keep other files out of the folder.",
        )
    require_header(sheet, list(named.index))
    return named


def _may_hold_shifts(sheet: Sheet, column: int) -> bool:
    """Whole numbers, or the likes of 6.1, that differ from row to row count rows or residues."""
    cells = sheet.filled(column)
    counts = cells.str.fullmatch(r"-?\d+([.,]\d)?").all() and cells.nunique() > max(len(cells) / 2, 4)
    return sheet.is_numeric(column) and not (counts and cells.str.fullmatch(r"-?\d+([.,]0)?").mean() > 0.25)


def _names_above(sheet: Sheet, columns: list[int]) -> list[str]:
    """The upper row of a header of two, where a merged cell names the columns to its right too."""
    above = pd.Series(sheet.above, dtype=str).reindex(range(len(sheet.header))).replace("", None).ffill()
    if above[columns].isna().any() or above[columns].nunique() < 2:
        raise InputError(
            sheet.source,
            f"several columns are called {sheet.header[columns[0]]}.",
            "Name their samples in the row above, or call them WT_H, WT_N and so on.",
        )
    return above[columns].tolist()


def _label_columns(sheet: Sheet, roles: dict[str, int], shifts: pd.DataFrame) -> list[int]:
    """The columns that name each row's residue: several if each sample has its own block."""
    free = [column for column in sheet.cells if column not in {*roles.values(), *shifts.index}]
    named = [[column for column in sheet.columns(names) if column in free] for names in _LABELS]
    text = [column for column in free if not sheet.is_numeric(column)]
    for columns in (*named[:2], text, named[2], sorted(free, key=lambda each: not sheet.header[each])[:1]):
        if found := [column for column in columns if residue_share(sheet.cells[column]) > 0.5]:
            return found
    return []


def _residues_in(sheet: Sheet, roles: dict[str, int], shifts: pd.DataFrame, declared: str | None) -> str:
    if (shifts["stem"] == "").all():
        return "rows"
    if declared:
        return declared
    labels = _label_columns(sheet, roles, shifts)
    if residue_share(shifts["stem"]) <= 0.5 or set(labels) & set(sheet.columns("|".join(_LABELS[:2]))):
        return "rows"
    if not labels or {"sample", "mutation"} & set(roles):
        return "columns"
    raise InputError(
        sheet.source,
        f"both its rows ({some_of(sheet.cells[labels[0]], 3)}) and its columns "
        f"({some_of(shifts['stem'], 3)}) could be residues.",
        "Set residues_in to rows or columns.",
    )


def _values(sheet: Sheet, rows: pd.DataFrame, shifts: pd.DataFrame, decimal: str | None) -> pd.DataFrame:
    """A row for each number: its line and column, what `rows` and `shifts` say of these, and the `shift`."""
    if (repeated := shifts.duplicated() & (shifts["stem"] != "")).any() and "label" in rows:
        name = shifts.loc[repeated, "stem"].iloc[0]
        raise InputError(sheet.source, f"several columns are called {name}.", "Give each its own name.")
    numbers = to_numbers(sheet, list(shifts.index), decimal, thousands=False)
    values = numbers.rename_axis(index="line", columns="column").stack().dropna().reset_index(name="shift")
    return values.join(rows, on="line").join(shifts, on="column")


def _described(sheet: Sheet, roles: dict[str, int]) -> pd.DataFrame:
    described = {role: one_spelling(sheet.cells[column]) for role, column in roles.items()}
    return pd.DataFrame(described, sheet.cells.index)


def _by_column(
    sheet: Sheet, roles: dict[str, int], shifts: pd.DataFrame, decimal: str | None
) -> pd.DataFrame:
    rows = _described(sheet, roles)
    if not {"sample", "mutation"} & set(roles):
        free = [column for column in sheet.cells if column not in {*roles.values(), *shifts.index}]
        names = [column for column in free if len(sheet.filled(column))]
        rows["sample"] = sheet.cells[names[0]] if names else [str(row + 1) for row in range(len(rows))]
    values = _values(sheet, rows, shifts, decimal).rename(columns={"stem": "label"})
    repeat = shifts.groupby(["stem", "axis"]).cumcount()
    return values.assign(series=values["column"].map(repeat))


def _by_row(sheet: Sheet, roles: dict[str, int], shifts: pd.DataFrame, decimal: str | None) -> pd.DataFrame:
    rows = _described(sheet, roles)
    assigned = sheet.columns("assignf[12]")  # CcpNmr
    labels = [] if len(assigned) == 2 else _label_columns(sheet, roles, shifts)
    if not labels and len(assigned) != 2:
        raise InputError(
            sheet.source,
            "has no column or header of residues such as 77, L77 or L77CD1-HD1.",
            "Call that column residue. See docs/shifts-and-tables.md for the accepted forms.",
        )
    rows["label"] = (
        sheet.cells[labels[0]] if labels else join_labels(*(sheet.cells[each] for each in assigned))
    )
    for column in sheet.columns(_AA):
        if (sheet.cells[column].map(one_letter) != "").mean() > 0.5:
            rows["aa"] = sheet.cells[column]
    values = _values(sheet, rows, shifts, decimal)
    if len(labels) > 1 and not _aligned(sheet, labels):
        values["label"] = _block_labels(sheet, labels, values)
    if (shifts["stem"] == "").all():
        return values.drop(columns="stem")
    if {"sample", "mutation"} & set(roles):
        if len(shifts) == 1:
            return values.drop(columns="stem")
        raise InputError(
            sheet.source,
            f"has a row per sample and residue, but the shifts could be any of {some_of(shifts['stem'])}.",
            "Call their columns H and N, H and C, or shift.",
        )
    return values.rename(columns={"stem": "sample"}).assign(series=values["line"])


def _aligned(sheet: Sheet, labels: list[int]) -> bool:
    numbers = sheet.cells[labels].apply(lambda cells: cells.str.extract(r"(\?|\d+)", expand=False))
    return bool((numbers.nunique(axis=1, dropna=False) <= 1).all())


def _block_labels(sheet: Sheet, labels: list[int], values: pd.DataFrame) -> list[str]:
    """Peak lists pasted side by side: each shift takes the nearest label to its left."""
    owners = {
        column: max((each for each in labels if each < column), default=labels[0]) for column in sheet.cells
    }
    if len({owners[column] for column in values["column"].unique()}) < 2:
        names = some_of(sheet.header[column] for column in labels)
        raise InputError(
            sheet.source, f"the columns {names} number the residues differently.", "Keep one of them."
        )
    return [
        sheet.cells.at[line, owners[column]]
        for line, column in zip(values["line"], values["column"], strict=True)
    ]


def _to_listing(source: str, values: pd.DataFrame) -> pd.DataFrame:
    """Bring the shifts of one peak, from two columns or two rows, side by side."""
    if "atoms" in values:
        values["atoms"] = values["atoms"].mask(is_missing(values["atoms"]), "")
    if (values["axis"] == "w3").any():
        raise InputError(source, "is a 3D peak list.", "Give the peaks of a 2D amide or methyl spectrum.")
    keys = [key for key in ("sample", "state", "mutation", "label", "aa", "atoms") if key in values]
    if (values["axis"] != "").all():
        return _side_by_side(source, values, [*keys, "series" if "series" in values else "line"])
    if (atoms := _single_atoms(values[[*keys, "shift"]])) is not None:
        return pair_atoms(atoms)
    if "nucleus" in values:
        return _side_by_side(source, values.assign(axis=values["nucleus"].map(_axis)), keys)
    return values.rename(columns={"shift": "w1"}).filter([*keys, "series", "w1"])


def _single_atoms(values: pd.DataFrame) -> pd.DataFrame | None:
    """The rows for `pair_atoms`, if each value is one atom's and both protons and heavy atoms are named."""
    parsed = parse_assignments(values["label"].unique())
    found = values["label"].map(parsed.get)
    if "atoms" in values:
        names = values["atoms"].map(lambda text: (parse_atoms(text) or [()])[0])
    else:
        names = found.map(lambda each: each.atoms if each else ())
    elements = Counter(atoms[0][0] for atoms in names if len(atoms) == 1)
    if not 0.2 * len(values) < elements["H"] < elements.total():
        return None
    return values.drop(columns="atoms", errors="ignore").assign(
        label=found.map(lambda each: f"{each.number}{each.insertion}" if each else "?"),
        aa=values["aa"] if "aa" in values else found.map(lambda each: each.aa if each else ""),
        atom=names.map(lambda atoms: atoms[0] if atoms else ""),
    )


def _side_by_side(source: str, values: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    if (twice := values.duplicated([*keys, "axis"])).any():
        line = values.loc[twice, "line"].iloc[0]
        raise InputError(
            source, f"line {line} repeats a shift of the same sample and residue.", "Keep one of them."
        )
    axes = values.pivot(index=keys, columns="axis", values="shift")
    if {"w1", "w2"} <= set(axes):
        return axes[["w1", "w2"]].reset_index()
    if "H" not in axes or not {"N", "C"} & set(axes):
        raise InputError(
            source, f"has shifts of {some_of(axes)} only.", "Give H with N or C, or one column called shift."
        )
    axes = axes.reindex(columns=["H", "N", "C"])
    return pd.DataFrame(
        {
            "w1": axes["H"],
            "w2": axes["N"].fillna(axes["C"]),
            "nucleus1": "H",
            "nucleus2": axes["N"].notna().map({True: "N", False: "C"}),
        }
    ).reset_index()
