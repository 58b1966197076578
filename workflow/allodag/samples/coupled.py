"""The coupling stage's result: ddG, what its subsamples need, and what the alignment says of each column."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from allodag.inputs.dataset import Dataset

if TYPE_CHECKING:
    from allodag.samples.ddg import Coupling


@dataclass(frozen=True)
class Perturbed:
    """An alignment with all that is fixed for its subsamples."""

    codes: np.ndarray
    weights: np.ndarray
    perturbations: np.ndarray  # rows of (column, code)
    method: Coupling


@dataclass(frozen=True)
class Coupled:
    samples: pd.DataFrame
    perturbed: Perturbed
    columns: pd.DataFrame  # dg, conservation and constraint
    effective_sequences: float


def couple(dataset: Dataset, weights: pd.Series, method: Coupling, min_frequency: float) -> Coupled:
    # Imported here so that later stages can load a Coupled without loading numba.
    from allodag.samples.conservation import conservation, constraint
    from allodag.samples.ddg import coupling_table, dg, perturb

    alignment = dataset.alignment
    assert alignment is not None
    perturbed = perturb(alignment, weights, method, min_frequency)
    columns = pd.DataFrame(
        {
            "dg": dg(perturbed),
            "conservation": conservation(alignment, weights),
            "constraint": constraint(alignment, weights, dataset.variables["aa"]),
        }
    )
    return Coupled(coupling_table(alignment, perturbed), perturbed, columns, float(weights.sum()))
