"""The results of an analysis's stages, side by side."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from allodag.analysis.stability import Stability
from allodag.causal.network import Network
from allodag.inputs.annotations import Annotations
from allodag.inputs.dataset import Dataset
from allodag.inputs.geometry import Geometry
from allodag.inputs.site import variables_at
from allodag.samples.coupled import Coupled
from allodag.samples.filtering import Filtered


@dataclass(frozen=True)
class Stages:
    settings: Mapping[str, Any]
    dataset: Dataset
    annotations: Annotations
    geometry: Geometry | None
    coupled: Coupled | None
    filtered: Filtered
    alpha: float
    network: Network
    repaired: Network
    dag: pd.DataFrame
    created_colliders: pd.DataFrame
    clusters: pd.DataFrame
    effects: pd.DataFrame
    stability: Stability | None

    @property
    def samples(self) -> pd.DataFrame:
        return self.coupled.samples if self.coupled else self.dataset.samples

    def variables_of(self, setting: str) -> list[str]:
        """The network's variables at `site` or `second_site`."""
        return variables_at(
            self.settings[setting], self.dataset, self.filtered.reasons, self.filtered.groups, setting
        )

    @cached_property
    def effect_matrix(self) -> pd.DataFrame:
        if self.stability:
            return self.stability.effects
        labels = self.network.labels
        matrix = self.effects.pivot(index="source", columns="target", values="mean")
        return matrix.reindex(index=labels, columns=labels).fillna(0.0).astype(float)

    def by_position(self, edges: pd.DataFrame) -> pd.DataFrame:
        """Edges with their ends' residues in place of their labels."""
        positions = self.dataset.variables["position"]
        return edges.assign(source=edges["source"].map(positions), target=edges["target"].map(positions))
