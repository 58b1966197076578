"""The settings that an experiment runs over, and the simulated data of each."""

from __future__ import annotations

import math
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from allodag.study.random_dags import LinearModel, random_model

Row = dict[str, Any]


class Setting(NamedTuple):
    variables: int
    samples: int
    degree: float


SETTING = list(Setting._fields)


@dataclass(frozen=True)
class Grid:
    """One experiment's entry in the study's settings, which schemas/study.schema.yaml describes."""

    name: str
    seed: int
    variables: Sequence[int]
    samples: Sequence[int]
    degrees: Sequence[float]
    replicates: int
    nodes: int | None
    exponents: Sequence[float]
    max_order: int

    def settings(self) -> list[Setting]:
        return [Setting(*values) for values in product(self.variables, self.samples, self.degrees)]

    def alphas(self) -> list[float]:
        """From strict to loose."""
        first, last, step = self.exponents
        return (10 ** -(10 ** np.arange(first, last - step / 2, -step))).tolist()

    def simulate(self, setting: Setting) -> Iterator[tuple[LinearModel, np.ndarray]]:
        """Each replicate's model and sample correlations. No two experiments or settings share a seed."""
        variables, samples, degree = setting
        key = zlib.crc32(f"{self.name} {variables} {samples} {degree:g}".encode())
        for replicate in range(math.ceil(min(self.replicates, (self.nodes or math.inf) / variables))):
            rng = np.random.default_rng([self.seed, key, replicate])
            model = random_model(variables, degree, rng)
            yield model, model.sample_correlation(samples, rng)


def exponent_of(alpha: Any) -> Any:
    """The thesis's scale for alpha: alpha = 10^(-10^exponent)."""
    return np.log10(-np.log10(alpha))
