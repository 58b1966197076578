"""Drop the variables that cannot be learned from, and standardise the others."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd

from allodag.errors import InputError
from allodag.labels import residue_order
from allodag.limits import MAX_VARIABLES, MIN_SAMPLES, MIN_VARIABLES

NEAR_DUPLICATE = 0.999


@dataclass(frozen=True)
class Filtered:
    samples: pd.DataFrame  # standardised, of the variables that stay
    reasons: pd.Series  # why each other variable was dropped
    groups: pd.Series  # for each near duplicate, and the one that stands for it, the label of the latter


def filter_variables(samples: pd.DataFrame, min_variance: float = 0) -> Filtered:
    """Drop constants and variables below `min_variance` times the largest variance, then standardise.

    Variables with |r| > 0.999 would separate each other from all neighbours, so the first stands for its group.
    """
    check_size(samples)
    values = samples.to_numpy(dtype=float)
    variances = values.var(axis=0, ddof=1)
    constant = np.ptp(values, axis=0) <= 1e-12 * np.abs(values).max(axis=0)
    relative = variances / max(variances.max(), np.finfo(float).tiny)
    reasons = {
        label: "constant" if flat else f"variance is {100 * share:.2g}% of the largest"
        for label, flat, share in zip(samples.columns, constant, relative, strict=True)
        if flat or share < min_variance
    }
    kept = ~samples.columns.isin(list(reasons))
    standardised = (values[:, kept] - values[:, kept].mean(axis=0)) / np.sqrt(variances[kept])
    table = pd.DataFrame(standardised, samples.index, samples.columns[kept], copy=False)
    groups = _near_duplicates(table)
    followers = {label: f"near duplicate of {first}" for label, first in groups.items() if label != first}
    if table.shape[1] - len(followers) < MIN_VARIABLES:
        raise InputError(
            None,
            f"fewer than {MIN_VARIABLES} of its {samples.shape[1]} variables vary in their own way.",
            "Check that the samples differ, or lower min_variance.",
        )
    return Filtered(
        table.drop(columns=list(followers)),
        pd.Series(reasons | followers, dtype=object),
        pd.Series(groups, dtype=object),
    )


def check_size(samples: pd.DataFrame) -> None:
    rows, columns = samples.shape
    if rows < MIN_SAMPLES:
        raise InputError(
            None,
            f"has {rows} {'sample' if rows == 1 else 'samples'}, and at least {MIN_SAMPLES} are needed.",
            "Add more mutants or states. Dozens are needed for a reliable network.",
        )
    if not MIN_VARIABLES <= columns <= MAX_VARIABLES:
        raise InputError(
            None,
            f"has {columns:,} usable variables; from {MIN_VARIABLES} to {MAX_VARIABLES:,} are needed.",
            "Check that samples and variables are not swapped, and that the values are numbers.",
        )


def _near_duplicates(standardised: pd.DataFrame) -> dict[str, str]:
    values, labels = standardised.to_numpy(), standardised.columns
    pairs = np.argwhere(np.triu(np.abs(values.T @ values) > NEAR_DUPLICATE * (len(values) - 1), 1))
    if not len(pairs):
        return {}
    import networkx as nx

    groups = nx.connected_components(
        nx.Graph(list(zip(labels[pairs[:, 0]], labels[pairs[:, 1]], strict=True)))
    )
    ordered = [sorted(group, key=residue_order) for group in groups]
    return {label: group[0] for group in ordered for label in group}
