"""Subsamples of the data, and of shuffled copies. Each depends on the seed and its own number alone."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from allodag.analysis.tally import REAL
from allodag.inputs.dataset import Dataset
from allodag.labels import residue_order
from allodag.samples.counting import LANES
from allodag.samples.coupled import Coupled, Perturbed
from allodag.samples.ddg import couple_subsamples

_MOST_SHUFFLES, _LEAST_FOR_A_SHUFFLE = 4, 24
_SEQUENCE_SHARE, _SAMPLE_SHARE = 0.5, 0.8


class Group(NamedTuple):
    """Subsamples of one copy of the data, which are computed together."""

    copy: int
    numbers: range


def plan_groups(resamples: int) -> list[Group]:
    """As many subsamples of the data as of a few fixed shuffles.

    A new shuffle for each subsample would make every false edge look unstable.
    """
    shuffles = min(max(resamples // _LEAST_FOR_A_SHUFFLE, 1), _MOST_SHUFFLES)
    runs = [range(first, min(first + LANES, resamples)) for first in range(0, resamples, LANES)]
    return [Group(REAL, run) for run in runs] + [Group(1 + i % shuffles, run) for i, run in enumerate(runs)]


@dataclass(frozen=True)
class SequenceSource:
    """Halves of an alignment's sequences. Rows of ddG are not independent, so they are never sampled."""

    perturbed: Perturbed
    labels: pd.Index  # of the alignment's columns

    def matrices(self, group: Group, seed: int) -> Iterator[np.ndarray]:
        perturbed = self.perturbed
        if group.copy != REAL:
            perturbed = replace(perturbed, codes=self._shuffled(np.random.default_rng([seed, 0, group.copy])))
        included = _draw(len(perturbed.codes), _SEQUENCE_SHARE, group, seed)
        return couple_subsamples(perturbed, included)

    def _shuffled(self, rng: np.random.Generator) -> np.ndarray:
        """Shuffle each column, with sequences repeated by weight so that weighted frequencies stay."""
        codes, ends = self.perturbed.codes, np.cumsum(self.perturbed.weights)
        rows = np.searchsorted(ends, (np.arange(len(codes)) + 0.5) * ends[-1] / len(codes))
        return np.ascontiguousarray(rng.permuted(np.ascontiguousarray(codes[rows].T), axis=1).T)


@dataclass(frozen=True)
class SampleSource:
    """Four fifths of a table's samples. Shuffling keeps each value within its state."""

    samples: pd.DataFrame
    states: pd.Series | None = None

    @property
    def labels(self) -> pd.Index:
        return pd.Index(sorted(self.samples.columns, key=residue_order))

    def matrices(self, group: Group, seed: int) -> Iterator[np.ndarray]:
        values = self.samples[self.labels].to_numpy(dtype=float)
        by_content = np.lexsort(values.T)
        values = values[by_content]
        if group.copy != REAL:
            rng = np.random.default_rng([seed, 0, group.copy])
            states = (
                np.zeros(len(values))
                if self.states is None
                else self.states.fillna("").to_numpy()[by_content]
            )
            for state in pd.unique(states):
                values[states == state] = rng.permuted(values[states == state], axis=0)
        return (values[included] for included in _draw(len(values), _SAMPLE_SHARE, group, seed))


def _draw(size: int, share: float, group: Group, seed: int) -> np.ndarray:
    streams = [np.random.default_rng([seed, 1, group.copy, number]) for number in group.numbers]
    return np.array([rng.permutation(size) < round(share * size) for rng in streams])


def source_of(dataset: Dataset, coupled: Coupled | None) -> SequenceSource | SampleSource:
    if coupled:
        return SequenceSource(coupled.perturbed, coupled.samples.columns)
    return SampleSource(dataset.samples, dataset.states)
