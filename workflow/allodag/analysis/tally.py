"""Running totals over resamples.

All are integers, so adding them in any order, in any batches, gives the same result to the last bit.
Their size does not depend on the number of resamples.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

import numpy as np

REAL = 0  # the data themselves; shuffled copies are numbered from 1
UNIT = 2.0**-24  # of effects, their squares and z scores
LARGEST_EFFECT = 1e3
# A histogram's bins: 0, then steps of 1% up to the largest effect.
EFFECT_BINS = np.concatenate([[0], np.geomspace(1e-4, LARGEST_EFFECT, 1621)])


def in_units(values: np.ndarray) -> np.ndarray:
    return np.rint(values / UNIT).astype(np.int64)


@dataclass
class Tally:
    """Totals by name, for each copy of the data."""

    totals: dict[tuple[int, str], Any] = field(default_factory=dict)

    def add(self, copy: int, name: str, value: Any) -> None:
        if (copy, name) in self.totals:
            self.totals[copy, name] += value
        else:
            self.totals[copy, name] = np.copy(value)

    def merge(self, other: Tally) -> None:
        for (copy, name), value in other.totals.items():
            self.add(copy, name, value)

    def copies(self) -> list[int]:
        return sorted({copy for copy, _ in self.totals})

    def mean(self, copy: int, name: str) -> np.ndarray:
        return self.totals[copy, name] / self.totals[copy, "resamples"]
