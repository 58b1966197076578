"""Turn a listing of peaks into probes: tell each one's residue, atom and nuclei, and check its shifts."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from allodag.errors import InputError, some_of
from allodag.inputs.assignments import Assignment, one_letter, parse_assignments, parse_atoms
from allodag.inputs.numbers import missing_codes

PROBE = ["number", "insertion", "probe"]
_RANGES = {"H": (-5, 20), "N": (70, 260), "C": (3, 70)}  # ppm
_LARGEST_DIFFERENCE = 3  # ppm; no typical 15N or 13C shift, nor a combined one, is this near to zero


@dataclass
class Probes:
    """The assigned peaks of one file or sheet. `form` is "shifts", "differences" or "combined values"."""

    source: str
    peaks: pd.DataFrame
    form: str
    unassigned: int
    warnings: list[str] = field(default_factory=list)


def to_probes(source: str, listing: pd.DataFrame) -> Probes:
    axes = [axis for axis in ("w1", "w2") if axis in listing]
    listing = listing.dropna(subset=axes).reset_index(drop=True)
    found = _assignments(listing)
    if not len(found):
        example = f" (the first is '{listing['label'].iloc[0]}')" if len(listing) else ""
        raise InputError(
            source,
            f"none of its {len(listing)} amide or methyl peaks is assigned to a residue{example}.",
            "Assign the peaks, with labels such as L77N-H or L77CD1-HD1.",
        )
    peaks = listing.drop(columns=["aa", "atoms"], errors="ignore").join(found, how="inner")
    probes = Probes(source, peaks, "combined values", len(listing) - len(peaks))
    probes.peaks = _tell_nuclei(probes) if "w2" in peaks else _combined(source, peaks)
    names = probes.peaks[["atoms", "tag", "nucleus"]].itertuples(index=False)
    probes.peaks["probe"] = [_probe_name(*each) for each in names]
    if "series" in peaks:
        _tell_repeats_apart(probes)
    return probes


def _assignments(listing: pd.DataFrame) -> pd.DataFrame:
    """Each assigned row's label, completed by its columns of residue types and atoms."""
    parsed = listing["label"].map(parse_assignments(listing["label"].unique()).get).dropna()
    found = pd.DataFrame(parsed.tolist(), parsed.index, Assignment._fields)
    if "aa" in listing:
        found["aa"] = found["aa"].where(found["aa"] != "", listing["aa"].map(one_letter))
    if "atoms" in listing:
        # A name that we do not know, such as proR, still tells a residue's probes apart.
        parts = [parse_atoms(text) or ((), text) for text in listing.loc[found.index, "atoms"]]
        found["atoms"] = [atoms or before for (atoms, _), before in zip(parts, found["atoms"], strict=True)]
        found["tag"] = [before + tag for (_, tag), before in zip(parts, found["tag"], strict=True)]
    return found


def _combined(source: str, peaks: pd.DataFrame) -> pd.DataFrame:
    if codes := missing_codes(peaks["w1"].to_numpy()):
        raise InputError(
            source, f"{codes[0]:g} looks like a code for a missing shift.", "Leave those cells empty."
        )
    typical = peaks["w1"].where(peaks["w1"] != 0).groupby(peaks["label"]).transform("median")
    peaks = peaks[(peaks["w1"] != 0) | ~(typical > _LARGEST_DIFFERENCE)]  # a zero there marks a lost peak
    return peaks.assign(nucleus="", combined=peaks["w1"])


def _tell_nuclei(probes: Probes) -> pd.DataFrame:
    """Names say which axis is which nucleus, and the shifts must bear them out."""
    peaks = probes.peaks
    by_atom = [peaks["atoms"].map(lambda atoms, i=i: atoms[i][0] if len(atoms) == 2 else "") for i in (0, 1)]
    by_axis = [peaks.get(f"nucleus{axis}", pd.Series("", peaks.index)) for axis in (1, 2)]
    first, second = (axis.where(axis != "", atom) for axis, atom in zip(by_axis, by_atom, strict=True))
    heavy_atom = peaks["atoms"].map(lambda atoms: next((atom[0] for atom in atoms if atom[0] != "H"), ""))
    named = heavy_atom.where(heavy_atom != "", second.where(first == "H", first)).replace("H", "")
    low, high = peaks[["w1", "w2"]].min(axis=1), peaks[["w1", "w2"]].max(axis=1)
    if ((first == "H") & (named != "")).all() and high.abs().quantile(0.9) < _LARGEST_DIFFERENCE:
        probes.form = "differences"
        peaks = peaks.assign(nucleus=named, H=peaks["w1"], heavy=peaks["w2"])
        _check_ranges(probes.source, peaks, (-20, 20))
        return peaks
    probes.form = "shifts"
    swapped = (
        (first != second) & (first != "") & ((first == "H") != (peaks["w1"] <= peaks["w2"])) & (high != 0)
    )
    if swapped.any():
        probes.warnings.append(
            f"In {probes.source}, {swapped.sum()} peaks have their axes in the opposite order to the names. "
            "They were told apart by their ppm ranges."
        )
    by_range = np.where(high < _RANGES["C"][1], "C", "N")
    peaks = peaks.assign(nucleus=named.where(named != "", by_range), H=low, heavy=high)
    peaks = peaks[(low != 0) | (high != 0)]  # a peak at the origin was not found
    _check_ranges(probes.source, peaks)
    return peaks


def _check_ranges(source: str, peaks: pd.DataFrame, limits: tuple[float, float] | None = None) -> None:
    for nucleus, usual in _RANGES.items():
        shifts = peaks["H"] if nucleus == "H" else peaks.loc[peaks["nucleus"] == nucleus, "heavy"]
        least, most = limits or usual
        if len(outside := shifts[~shifts.between(least, most)]):
            peak = peaks.loc[outside.index[0]]
            where = f" in {peak['sample']}" if "sample" in peak else ""
            raise InputError(
                source,
                f"{peak['label']}{where} has the {nucleus} shift {outside.iloc[0]:g}, "
                f"outside {least} to {most} ppm.",
                "Give amide or methyl shifts in ppm, under the right nucleus, and leave missing ones empty.",
            )


def _probe_name(atoms: tuple[str, ...], tag: str, nucleus: str) -> str:
    """A probe is called after its heavy atom, even if the label names only the proton."""
    proton = next((atom for atom in atoms if atom[0] == "H"), "")
    implied = proton and (nucleus or ("C" if proton[1:] else "N")) + proton[1:3]
    heavy = next((atom for atom in atoms if atom[0] != "H"), implied)
    if heavy in ("ND2", "NE2") and len(proton) == 4:  # the two peaks of an NH2 group
        return proton + tag
    return heavy + tag or nucleus


def _tell_repeats_apart(probes: Probes) -> None:
    """A wide table may give both methyls of Leu or Val one label. Its rows keep their values apart."""
    peaks = probes.peaks
    keys = [*(["state"] if "state" in peaks else []), *PROBE]
    means = peaks.groupby([*keys, "series"])["heavy" if "heavy" in peaks else "combined"].mean()
    ranks = means.groupby(keys).rank(method="dense")
    ranks = ranks[ranks.groupby(keys).transform("max") == 2]
    letters = peaks.join(ranks.rename("rank"), on=[*keys, "series"])["rank"].map({1: "a", 2: "b"})
    letters = letters[peaks["aa"].isin(["L", "V", ""]) & (peaks["nucleus"] != "N")].dropna()
    if len(letters):
        peaks.loc[letters.index, "probe"] = peaks.loc[letters.index, "probe"].replace("C", "") + letters
        labels = peaks.loc[letters.index].sort_values(PROBE)["label"].unique()
        probes.warnings.append(
            f"In {probes.source}, {some_of(labels)} each label two probes. "
            "The one of lower shift is called a, the other b."
        )
