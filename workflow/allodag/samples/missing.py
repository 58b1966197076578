"""The policy for missing values, which shifts and tables share."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from allodag.errors import InputError, some_of
from allodag.inputs.dataset import Dataset
from allodag.limits import MIN_VARIABLES


def set_samples(dataset: Dataset, values: pd.DataFrame, settings: Mapping[str, Any]) -> None:
    """Give the dataset these values with no gap left, and record what was dropped or filled."""
    values = _drop_samples(dataset, values, values.isna().all(axis=1), "have no values")
    complete = settings["missing"] == "complete"
    gaps = values.isna().sum()
    dropped = gaps[gaps / len(values) > (0 if complete else settings["max_missing"])]
    dataset.variables.loc[dropped.index, "reason"] = [
        f"missing in {count} of {len(values)} samples" for count in dropped
    ]
    if len(gaps) - len(dropped) < MIN_VARIABLES <= len(gaps):
        raise InputError(
            dataset.source,
            f"{len(dropped)} of its {len(gaps)} variables miss too many of the {len(values)} samples.",
            "Check that all samples use the same labels, or set missing: fill and raise max_missing.",
        )
    if len(dropped):
        limit = "any" if complete else f"more than {settings['max_missing']:.0%}"
        dataset.notes.append(
            f"{len(dropped)} of {len(gaps)} variables miss {limit} of the samples, and are dropped."
        )
    values = values.drop(columns=dropped.index)
    values = _drop_samples(dataset, values, values.isna().mean(axis=1) > 0.5, "miss most variables")
    if dataset.states is not None:
        dataset.states = dataset.states[values.index]
    if count := int(values.isna().to_numpy().sum()):
        within = "" if dataset.states is None else " in the sample's state"
        dataset.notes.append(
            f"{count} missing values ({count / values.size:.1%}) are filled with the variable's mean{within}."
        )
        values = fill(values, dataset.states)
    dataset.samples = values


def _drop_samples(dataset: Dataset, values: pd.DataFrame, drop: pd.Series, why: str) -> pd.DataFrame:
    if not drop.any():
        return values
    if drop.all():
        raise InputError(dataset.source, f"all its samples {why}.", "Check that it is the right file.")
    dataset.warnings.append(f"These samples {why}, and are left out: {some_of(values.index[drop])}.")
    return values[~drop.to_numpy()]


def fill(values: pd.DataFrame, states: pd.Series | None) -> pd.DataFrame:
    """Fill each gap with the variable's mean in that state, or else over all samples."""
    means = values.mean()
    if states is not None:
        values = values.fillna(values.groupby(states).transform("mean"))
    return values.where(values.notna(), means, axis=1)
