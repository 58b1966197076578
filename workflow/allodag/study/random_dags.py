"""Random linear Gaussian DAGs and simulated data from them (Dannenberg 2021, section 3.6.3)."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.linalg import solve_triangular

from allodag.study.equivalence import cpdag_of

WEIGHTS = 0.1, 1.0


@dataclass(frozen=True)
class LinearModel:
    """Each variable is a weighted sum of its parents plus standard normal noise."""

    weights: np.ndarray  # upper triangular: in causal order
    columns: np.ndarray  # the shuffle in which everything else lists the variables

    @cached_property
    def dag(self) -> np.ndarray:
        return reordered(self.weights != 0, self.columns)

    @cached_property
    def cpdag(self) -> np.ndarray:
        return cpdag_of(self.dag)

    def true_correlation(self) -> np.ndarray:
        return self._correlation_from(np.eye(len(self.weights)))

    def sample_correlation(self, samples: int, rng: np.random.Generator) -> np.ndarray:
        """The correlation matrix of so many samples, at a cost that does not grow with their number.

        Correlations depend on the centred noise only through the triangle of its QR decomposition, and
        Bartlett's decomposition draws that triangle directly.
        """
        rows = min(samples - 1, len(self.weights))
        triangle = np.triu(rng.normal(size=(rows, len(self.weights))))
        np.fill_diagonal(triangle, np.sqrt(rng.chisquare(samples - 1 - np.arange(rows))))
        return self._correlation_from(triangle)

    def _correlation_from(self, noise: np.ndarray) -> np.ndarray:
        values = solve_triangular(-self.weights, noise.T, trans="T", unit_diagonal=True)[self.columns]
        values /= np.linalg.norm(values, axis=1, keepdims=True)
        return values @ values.T


def random_model(variables: int, degree: float, rng: np.random.Generator) -> LinearModel:
    """An Erdős-Rényi DAG of this expected degree, with shuffled columns."""
    edges = np.triu(rng.random((variables, variables)) < degree / (variables - 1), 1)
    weights = np.zeros(edges.shape)
    weights[edges] = rng.uniform(*WEIGHTS, edges.sum())
    return LinearModel(weights, rng.permutation(variables))


def reordered(matrix: np.ndarray, order: np.ndarray) -> np.ndarray:
    return matrix.take(order, 0).take(order, 1)
