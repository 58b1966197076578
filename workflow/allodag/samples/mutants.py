"""Leave out each mutated residue's own shift: it is that of another amino acid, not an effect."""

import pandas as pd

from allodag.errors import InputError, some_of
from allodag.inputs.nmr import Shifts
from allodag.inputs.sample_sheet import mutations_in

_RESIDUE = ["number", "insertion"]
_MOST_MUTATED = 3  # residues of another type in a sample; more mean another numbering


def drop_own_shifts(shifts: Shifts) -> tuple[pd.DataFrame, list[str], list[str]]:
    """The other peaks, with notes and warnings. A label of another residue type shows a mutation too."""
    peaks = shifts.peaks
    mutated, doubted = _named_mutations(shifts)
    own = pd.Series(pd.MultiIndex.from_frame(peaks[["sample", *_RESIDUE]]).isin(mutated), peaks.index)
    own |= _other_type(shifts.source, peaks[~own]).reindex(peaks.index, fill_value=False)
    notes = (
        [f"{own.sum()} peaks of mutated residues count as missing in their own mutants."] if own.any() else []
    )
    warning = (
        f"The mutations {some_of(sorted(doubted))} do not fit the peaks' residue types, and are ignored."
    )
    return peaks[~own], notes, [warning] if doubted else []


def _named_mutations(shifts: Shifts) -> tuple[list[tuple[str, int, str]], set[str]]:
    """The mutated residues of each sample, and the mutations whose wild type no label bears out."""
    letters = shifts.peaks[shifts.peaks["aa"] != ""].groupby("number")["aa"].unique()
    mutated, doubted = [], set()
    for sample, text in shifts.samples["mutation"].items():
        for mutation in mutations_in(text):
            if mutation.wild_type in letters.get(mutation.number, [mutation.wild_type]):
                mutated.append((sample, mutation.number, ""))
            else:
                doubted.add(str(mutation))
    return mutated, doubted


def _other_type(source: str, peaks: pd.DataFrame) -> pd.Series:
    typed = peaks[peaks["aa"] != ""]
    usual = typed.groupby(_RESIDUE)["aa"].transform(lambda letters: letters.mode().iloc[0])
    differs = typed["aa"] != usual
    counts = typed[differs].groupby("sample")["number"].nunique()
    if (counts > _MOST_MUTATED).any():
        odd = typed[differs & (typed["sample"] == counts.idxmax())]
        examples = some_of(dict.fromkeys(odd["aa"] + odd["number"].astype(str) + " for " + usual[odd.index]))
        raise InputError(
            source,
            f"sample {counts.idxmax()} has other residue types than the other samples ({examples}).",
            "Number all samples alike, or name this one's mutations in a sample_sheet.",
        )
    return differs
