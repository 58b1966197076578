"""An input after reading: its values, and the residue behind each variable."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

import pandas as pd

if TYPE_CHECKING:
    from allodag.inputs.alignment import Alignment
    from allodag.inputs.structure import Structure


@dataclass
class Dataset:
    """What every later stage knows of the input.

    `variables` has a row for each variable, dropped ones too, in the protein's order. Its index,
    `residue`, is the text label that all results use: "372", "23A", "col51", or "77.CD1" for one of
    several probes of a residue. Its columns are:

    - position: the label of its residue ("77"), in the structure if there is one; else empty
    - aa: one letter, or empty
    - column: what the input calls it: a 1-based alignment column, a probe's or a column's name
    - reason: why it is dropped, or empty
    """

    kind: Literal["alignment", "shifts", "table"]
    source: str
    variables: pd.DataFrame
    # An alignment has the sequences and columns to analyse; shifts and tables have samples by variables,
    # with no missing value. Either way, they are the variables that have no reason to be dropped.
    alignment: Alignment | None = None
    samples: pd.DataFrame | None = None
    states: pd.Series | None = None  # by sample
    structure: Structure | None = None
    chain: str | None = None
    notes: list[str] = field(default_factory=list)  # provenance, in whole sentences
    warnings: list[str] = field(default_factory=list)  # shown at the top of the report

    def positions(self) -> pd.Series:
        """Each variable's residue. A variable that has none stands for itself."""
        position = self.variables["position"]
        return position.where(position != "", self.variables.index.to_series())

    def sequence(self) -> pd.Series:
        """One-letter codes (or empty) by position: of the structure's chain, or else of the variables."""
        own = pd.Series(self.variables["aa"].to_numpy(), self.positions().to_numpy())
        own = own[~own.index.duplicated()]
        if self.structure is None or self.chain is None:
            return own
        chain = self.structure.sequence(self.chain)
        if self.kind == "alignment":
            return chain
        return chain.combine_first(own).reindex([*chain.index, *own.index.difference(chain.index)])
