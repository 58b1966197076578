"""A learned graph with its labels and the evidence for each edge."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from allodag.causal.fisher import p_values
from allodag.labels import residue_order

_KINDS = pd.Index(["directed", "undirected", "conflict"])  # by the lesser of an edge's two marks


@dataclass(frozen=True, repr=False)
class Network:
    """Nodes are numbered in the order of their labels, so that no later tie depends on column order."""

    labels: pd.Index
    correlation: np.ndarray
    marks: np.ndarray  # see causal.graph
    ambiguous: np.ndarray  # the triples (a, b, c) that may be colliders or not
    pairs: np.ndarray  # a row (u, v) with u < v for each edge
    z: np.ndarray  # each edge's smallest |z|
    weight: np.ndarray  # the partial correlation in that test
    tests: tuple[int, ...] = ()  # of the skeleton search, by order
    complete: bool = True  # False if the search stopped at the budget

    def __repr__(self) -> str:
        return f"<Network of {len(self.labels)} variables and {len(self.pairs)} edges>"

    @cached_property
    def edges(self) -> pd.DataFrame:
        """A row for each edge: source, target, kind (directed, undirected or conflict) and p_max."""
        u, v = self.pairs.T
        forward, backward = self.marks[u, v], self.marks[v, u]
        return pd.DataFrame(
            {
                "source": self.labels.take(np.where(forward, u, v)),
                "target": self.labels.take(np.where(forward, v, u)),
                "kind": _KINDS.take(np.minimum(forward, backward)),
                "p_max": p_values(self.z),
            },
            copy=False,
        )

    def keeping(self, kept: np.ndarray) -> Network:
        """The network with only the edges that a boolean mask selects."""
        marks, (u, v) = self.marks.copy(), self.pairs[~kept].T
        marks[u, v] = marks[v, u] = 0
        return replace(self, marks=marks, pairs=self.pairs[kept], z=self.z[kept], weight=self.weight[kept])

    def without_ambiguity(self) -> Network:
        """The network with each ambiguous triple taken as a non-collider, as pcalg's IDA takes it."""
        return replace(self, ambiguous=self.ambiguous[:0])

    def in_label_order(self) -> Network:
        keys = list(map(residue_order, self.labels.tolist()))
        order = sorted(range(len(keys)), key=keys.__getitem__)
        if order == list(range(len(keys))):
            return self
        rank = np.argsort(order)
        pairs = np.sort(rank[self.pairs], axis=1)
        edges = np.lexsort(pairs.T[::-1])
        return replace(
            self,
            labels=self.labels.take(order),
            correlation=self.correlation.take(order, 0).take(order, 1),
            marks=self.marks.take(order, 0).take(order, 1),
            ambiguous=rank[self.ambiguous],
            pairs=pairs[edges],
            z=self.z[edges],
            weight=self.weight[edges],
        )
