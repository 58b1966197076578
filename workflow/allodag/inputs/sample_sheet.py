"""Find each sample's mutation and state: in a sample sheet, in the table of shifts, or in its name."""

import re
from collections import Counter
from pathlib import Path

import pandas as pd

from allodag.errors import InputError, some_of
from allodag.inputs.assignments import Mutation, parse_mutation
from allodag.inputs.sheets import MISSING_WORDS, Sheet, one_spelling
from allodag.inputs.shift_tables import ROLES

_WILD_TYPE = {"wt", "wild", "type", "wildtype", "ref", "reference"}


def sample_name(path: str | Path) -> str:
    """A file's name without its extension and compression."""
    return re.sub(r"(\.[A-Za-z]\w*)?(\.(gz|bz2|xz|zst))?$", "", Path(path).name, count=1)


def mutations_in(text: str) -> list[Mutation]:
    return [mutation for word in _words(text) if (mutation := parse_mutation(word))]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text)


def is_sample_sheet(sheet: Sheet) -> bool:
    """Whether it describes samples, and holds no residues or shifts."""
    described = sheet.columns(f"{ROLES['mutation']}|{ROLES['state']}")
    has_shifts = any(
        sheet.is_numeric(column) and sheet.filled(column).str.contains(r"[.,]\d\d").any()
        for column in sheet.cells
        if column not in described
    )
    return bool(sheet.columns(ROLES["sample"]) and described) and not has_shifts


def apply_sample_sheet(samples: pd.DataFrame, sheet: Sheet) -> tuple[pd.DataFrame, list[str]]:
    """Samples with the sheet's mutations and states, and the names in the sheet that match no sample."""
    columns = {
        role: column
        for role in ("sample", "mutation", "state")
        if (column := sheet.column(ROLES[role])) is not None
    }
    if "sample" not in columns or len(columns) < 2:
        raise InputError(
            sheet.source, "is not a sample sheet.", "Give it the columns sample, mutation and state."
        )
    rows = sheet.cells[list(columns.values())].set_axis(list(columns), axis=1).drop_duplicates()
    lines = {
        sample: _lines_of(rows, sample, *known) for sample, *known in samples[["name", "state"]].itertuples()
    }
    for problem, wrong in (("no row", lambda count: count == 0), ("several rows", lambda count: count > 1)):
        if names := [sample for sample, found in lines.items() if wrong(len(found))]:
            raise InputError(
                sheet.source,
                f"has {problem} for {some_of(names)}.",
                "Give each sample one row, under that name.",
            )
    chosen = rows.loc[[found[0] for found in lines.values()]]
    described = samples.assign(**{role: chosen[role].to_numpy() for role in columns if role != "sample"})
    return described, rows["sample"].drop(chosen.index).tolist()


def _lines_of(rows: pd.DataFrame, sample: str, name: str, state: object) -> pd.Index:
    """The rows under a sample's full name, else under the name that it has in each state, else its file's."""
    listed = rows["sample"].str.lower()
    for found in (listed == sample.lower(), listed == name.lower(), listed.map(sample_name) == name.lower()):
        if found.sum() > 1 and "state" in rows:
            found = found & (rows["state"].str.lower() == str(state).lower()) | (found & pd.isna(state))
        if found.any():
            break
    return rows.index[found]


def complete_samples(source: str, samples: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
    """Take what is not stated from the names. Return samples whose mutation reads "A5G+L7A", and notes."""
    guessed = _read_names(samples["name"])
    notes = []
    stated = samples["mutation"].dropna().map(lambda text: _stated_mutations(source, text))
    mutations = pd.Series(
        [stated.get(sample, guess) for sample, guess in guessed["mutations"].items()], samples.index
    )
    background = set.intersection(*mutations) if len(samples) > 1 else set()
    texts = mutations.map(
        lambda each: "+".join(map(str, sorted(each - background, key=lambda one: one.number)))
    )
    if named := sorted(set(texts.drop(stated.index)) - {""}):
        notes.append(f"Mutations were read from the samples' names: {some_of(named)}.")
    if background:
        notes.append(
            f"All samples have {some_of(sorted(map(str, background)))}, which is taken as the background."
        )
    states = samples["state"]
    if states.isna().all() and 1 < guessed["state"].nunique() <= len(samples) / 2:
        states = guessed["state"].replace("", "none")
        notes.append(f"States were read from the samples' names: {some_of(sorted(set(states)))}.")
    return samples.assign(mutation=texts, state=one_spelling(states.fillna("").astype(str))), notes


def _stated_mutations(source: str, text: str) -> set[Mutation]:
    mutations = set(mutations_in(text))
    if not mutations and re.search(r"\d", text) and text.lower() not in MISSING_WORDS:
        raise InputError(
            source,
            f"'{text}' is not a mutation.",
            "Write A158G, or D60N+A158G for several. Write none for a change that is no substitution.",
        )
    return mutations


def _read_names(names: pd.Series) -> pd.DataFrame:
    """Split names such as D60N_A158G_Free into mutations and the words that remain."""
    words = names.map(lambda name: [word for word in _words(name) if word.lower() not in _WILD_TYPE])
    shared = {word for word in set.intersection(*words.map(set)) if not parse_mutation(word)}
    words = words.map(lambda each: [word for word in each if word not in shared])
    # A ligand such as G3P reads like a mutation, but recurs at the end of names, where others have ATP.
    endings = [word for word, count in Counter(each[-1] for each in words if each).items() if count > 1]
    ligands = [word for word in endings if parse_mutation(word)]
    ligands = ligands if 2 * len(ligands) <= len(endings) else []

    def mutation(word: str) -> Mutation | None:
        return None if word in ligands else parse_mutation(word)

    return pd.DataFrame(
        {
            "mutations": words.map(lambda each: set(filter(None, map(mutation, each)))),
            "state": words.map(lambda each: "_".join(word for word in each if not mutation(word))),
        }
    )
