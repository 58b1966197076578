"""Turn chemical shifts into samples by probes, as CHESCA does (Selvaratnam et al. 2011)."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from allodag.errors import InputError, some_of
from allodag.inputs.dataset import Dataset
from allodag.inputs.nmr import Shifts, read_shifts
from allodag.inputs.probes import PROBE
from allodag.inputs.structure import Structure
from allodag.limits import SHIFT_MIN_VARIANCE
from allodag.samples.missing import set_samples
from allodag.samples.mutants import drop_own_shifts
from allodag.samples.placement import place_in_structure

WEIGHTS = {"N": 0.2, "C": 0.25}


@dataclass
class _Combined:
    values: pd.DataFrame  # samples by probes
    probes: pd.DataFrame
    notes: list[str]
    warnings: list[str]


def combine_shifts(
    shifts: Shifts, *, combine: str = "signed", reference_sample: str | None = None, numbering_offset: int = 0
) -> pd.DataFrame:
    """One value per sample and probe. A mutated residue's own shift is missing, like a lost peak.

    "signed" is H + 0.2 N or H + 0.25 C. "distance" is the length of the move, with the same weights, from
    `reference_sample`, which is then left out.
    """
    return _combine(shifts, combine, reference_sample, numbering_offset).values


def shifts_dataset(settings: Mapping[str, Any], structure: Structure | None) -> Dataset:
    """Read, combine, check against the structure, and apply the policy for missing values."""
    reading = {key: settings[key] for key in ("sample_sheet", "decimal", "sheet", "residues_in")}
    shifts = read_shifts(settings["shifts"], **reading)
    combined = _combine(
        shifts, settings["combine"], settings["reference_sample"], settings["numbering_offset"]
    )
    probes, states = combined.probes, shifts.samples["state"]
    dataset = Dataset(
        "shifts",
        shifts.source,
        probes[["position", "aa", "column"]].assign(reason=""),
        states=states.replace("", "none") if states.nunique() > 1 else None,
        structure=structure,
        notes=[_reading_note(shifts, len(probes)), *shifts.notes, *combined.notes],
        warnings=shifts.warnings + combined.warnings,
    )
    if structure is not None:
        place_in_structure(dataset, probes, structure, settings)
    set_samples(dataset, combined.values, settings)
    _treat_states(dataset, settings["center_states"], settings["min_variance"])
    return dataset


def variable_labels(positions: pd.Series, probes: pd.Series) -> pd.Index:
    """A residue's only probe is "77". Several are "77.CD1", "77.N" or "6.1"."""
    several = positions.duplicated(keep=False) & (probes != "")
    return pd.Index(positions.mask(several, positions + "." + probes), name="residue")


def _state_share(samples: pd.DataFrame, states: pd.Series, min_variance: float) -> float:
    """The median share of the variance that lies between states, over probes that vary enough to count."""
    varying = samples.loc[:, samples.var() > min_variance * samples.var().max()]
    return float((varying.groupby(states).transform("mean").var() / varying.var()).median())


def _combine(shifts: Shifts, combine: str, reference: str | None, offset: int) -> _Combined:
    peaks, notes, warnings = drop_own_shifts(shifts)
    probes = _probes(shifts.peaks, peaks, offset)
    peaks = peaks.assign(
        H=peaks["H"].fillna(peaks["combined"]),
        heavy=(peaks["heavy"] * peaks["nucleus"].map(WEIGHTS)).fillna(0),
    )
    proton, heavy = (
        peaks.pivot(index="sample", columns=PROBE, values=axis)
        .reindex(index=shifts.samples.index, columns=pd.MultiIndex.from_frame(probes[PROBE]))
        .set_axis(probes.index.rename(None), axis=1)
        for axis in ("H", "heavy")
    )
    if combine == "signed":
        if shifts.peaks["heavy"].notna().any():
            notes.append("Nuclei are combined with their sign, as H + 0.2 N or H + 0.25 C.")
        return _Combined(proton + heavy, probes, notes, warnings)
    if combine != "distance":
        raise InputError(
            None, f"'{combine}' is no way to combine nuclei.", "Set combine to signed or distance."
        )
    origin = _references(shifts, reference)
    moves = [axis - axis.loc[origin].to_numpy() for axis in (proton, heavy)]
    notes.append(f"Values are distances from {some_of(origin.unique())}, which is not itself a sample.")
    return _Combined(np.hypot(*moves).drop(index=origin.unique()), probes, notes, warnings)


def _probes(observed: pd.DataFrame, unmutated: pd.DataFrame, offset: int) -> pd.DataFrame:
    """A row for each probe that was seen, by its label, in the protein's order."""
    probes = observed.groupby(PROBE, as_index=False)["nucleus"].first()
    letters = unmutated.groupby(["number", "insertion"])["aa"].max()
    probes["aa"] = probes.join(letters, on=["number", "insertion"])["aa"].fillna("")
    probes["position"] = (probes["number"] + offset).astype(str) + probes["insertion"]
    own_name = probes["aa"] + probes["number"].astype(str) + probes["insertion"] + "." + probes["probe"]
    probes["column"] = own_name.str.rstrip(".")
    return probes.set_axis(variable_labels(probes["position"], probes["probe"]))


def _references(shifts: Shifts, reference: str | None) -> pd.Series:
    """Each sample's reference: the one named, or its own state's if every state has one of this name."""
    samples = shifts.samples
    if reference in samples.index:
        return pd.Series(reference, samples.index)
    namesakes = samples[samples["name"] == reference]
    by_state = samples["state"].map(dict(zip(namesakes["state"], namesakes.index, strict=True)))
    if by_state.isna().any():
        raise InputError(
            shifts.source,
            f"has no sample '{reference}' to measure from."
            if reference
            else "distances need a reference sample.",
            f"Set reference_sample to one of {some_of(samples.index, 30)}.",
        )
    return by_state


def _reading_note(shifts: Shifts, probes: int) -> str:
    skipped = f" {shifts.unassigned} unassigned peaks are skipped." if shifts.unassigned else ""
    return (
        f"{len(shifts.samples)} samples have {len(shifts.peaks)} assigned peaks of {probes} probes.{skipped}"
    )


def _treat_states(dataset: Dataset, center: bool, min_variance: float | None) -> None:
    samples, states = dataset.samples, dataset.states
    if samples is None or states is None:
        if center:
            raise InputError(
                dataset.source,
                "names no states to centre.",
                "Give a sample_sheet with states, or unset center_states.",
            )
        return
    if center:
        dataset.samples = samples - samples.groupby(states).transform("mean")
    remedy = "Each state's mean is subtracted." if center else "center_states would remove that share."
    share = _state_share(samples, states, SHIFT_MIN_VARIANCE if min_variance is None else min_variance)
    dataset.notes.append(
        f"The {states.nunique()} states explain {share:.0%} of a typical probe's variance. {remedy}"
    )
