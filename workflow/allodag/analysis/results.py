"""All that an analysis found, as the tables that are written and drawn. docs/results.md explains the columns."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import pandas as pd

from allodag.inputs.structure import Structure


@dataclass(frozen=True)
class Results:
    """A table that does not apply, for want of a site, resamples or measurements, has columns and no rows.

    Labels are text. Lists of labels or numbers in a cell are tuples.
    """

    summary: dict[str, Any]  # summary.json
    residues: pd.DataFrame  # indexed by label, in the protein's order, dropped ones too
    edges: pd.DataFrame  # every edge that PC found
    dag: pd.DataFrame  # one extension of the repaired network
    created_colliders: pd.DataFrame  # by the repair
    site_effects: pd.DataFrame  # for the site's variables, an effect for each parent set and target
    paths: pd.DataFrame
    stability: pd.DataFrame  # every edge of any subsample
    false_edges: pd.DataFrame  # edges by stability, in real and shuffled data
    agreement: pd.DataFrame
    # Sources by targets: IDA's mean absolute effect, averaged over the subsamples if there are any.
    effect_matrix: pd.DataFrame
    distances: pd.DataFrame | None  # between the chain's residues, by position
    structure: Structure | None
    chain: str | None
