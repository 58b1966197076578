"""Fisher's z test of partial correlations, and the Cholesky steps that compute them."""

from __future__ import annotations

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import Literal

import numpy as np

from allodag.compiled import inner_kernel, kernel

Correlation = Literal["pearson", "spearman"]

LARGEST_CORRELATION = 0.9999999  # as in pcalg
NO_VARIANCE = 1e-12
_HEAD, _SMALL_MEAN = 32, 3  # a mean is small within 3 standard deviations of 0, judged on 32 samples
# The layers of a walk's state, each with a row per depth and a column per node.
CHOLESKY, COVARIANCE, VARIANCE = 0, 1, 2


def correlation_matrix(samples: np.ndarray, method: Correlation = "pearson") -> np.ndarray:
    """Correlate the columns. A constant column correlates with nothing."""
    if method == "spearman":
        from scipy.stats import rankdata

        samples = rankdata(samples, axis=0)
    samples = np.asarray(samples, dtype=float)
    with np.errstate(invalid="ignore"):
        # Centring copies the table. Where the means are small, correcting for them loses no precision.
        head = samples[:_HEAD]
        if not (np.abs(head.mean(axis=0)) <= _SMALL_MEAN * head.std(axis=0)).all():
            samples = samples - samples[0]  # which makes a constant column exactly 0
        products = np.ascontiguousarray(samples.T @ samples)
        _normalise(products, np.ones(len(samples)) @ samples, len(samples))
    return products


@kernel
def _normalise(products: np.ndarray, sums: np.ndarray, samples: int) -> None:
    size = len(sums)
    scale = np.empty(size)
    for i in range(size):
        squares = products[i, i] - sums[i] * sums[i] / samples
        scale[i] = 1 / math.sqrt(squares) if squares > 0 else 0.0
    for i in range(size):
        for j in range(size):
            products[i, j] = (products[i, j] - sums[i] * sums[j] * (1 / samples)) * (scale[i] * scale[j])
        products[i, i] = 1


@dataclass(frozen=True)
class FisherZ:
    """The test that accepts independence where p >= alpha."""

    correlation: np.ndarray
    samples: int
    alpha: float

    def thresholds(self, orders: int) -> np.ndarray:
        """For conditioning sets of each size below `orders`, the largest squared correlation accepted."""
        critical = -NormalDist().inv_cdf(self.alpha / 2)
        freedom = self.samples - 3 - np.arange(orders)
        limit = np.tanh(critical / np.sqrt(np.maximum(freedom, 1)))
        return np.where((freedom > 0) & (limit < LARGEST_CORRELATION), limit**2, np.inf)


@inner_kernel
def z_score(partial: float, samples: int, order: int) -> float:
    return math.sqrt(max(samples - order - 3, 0)) * math.atanh(min(abs(partial), LARGEST_CORRELATION))


def p_values(z: np.ndarray) -> np.ndarray:
    return np.array([math.erfc(value) for value in (z / math.sqrt(2)).tolist()])


@inner_kernel
def start_walk(
    correlation: np.ndarray, x: int, nodes: np.ndarray, width: int, state: np.ndarray, own: np.ndarray
) -> None:
    """Set depth 0 of a walk over conditioning sets: nothing is conditioned on yet."""
    own[0] = 1.0
    for column in range(width):
        state[COVARIANCE, 0, column] = correlation[x, nodes[column]]
        state[VARIANCE, 0, column] = 1.0


@inner_kernel
def condition_on(
    correlation: np.ndarray,
    nodes: np.ndarray,
    pivot: int,
    depth: int,
    first: int,
    width: int,
    state: np.ndarray,
    own: np.ndarray,
) -> None:
    """Add nodes[pivot] to the conditioning set, as one more row of its Cholesky factor.

    Depth + 1 then has the residual variance of nodes[first:width] and their residual covariance with the
    walk's node x, whose own residual variance is own[depth + 1].
    """
    variance = state[VARIANCE, depth, pivot]
    scale = 1 / math.sqrt(variance) if variance > NO_VARIANCE else 0.0
    loading = state[COVARIANCE, depth, pivot] * scale
    own[depth + 1] = own[depth] - loading * loading
    # Unsigned indices spare numba its check for negative ones, and let the loops vectorise.
    start, stop = np.uint64(first), np.uint64(width)
    here, below, node = np.uint64(depth), np.uint64(depth + 1), np.uint64(nodes[pivot])
    for column in range(start, stop):
        entry = correlation[node, np.uint64(nodes[column])]
        for above in range(here):
            entry -= state[CHOLESKY, above, pivot] * state[CHOLESKY, above, column]
        entry *= scale
        state[CHOLESKY, here, column] = entry
        state[COVARIANCE, below, column] = state[COVARIANCE, here, column] - entry * loading
        state[VARIANCE, below, column] = state[VARIANCE, here, column] - entry * entry


@inner_kernel
def squared_partial(covariance: float, variance: float, own_variance: float) -> float:
    """A variable that the conditioning set determines is independent of all else."""
    if variance <= NO_VARIANCE or own_variance <= NO_VARIANCE:
        return 0.0
    return covariance * covariance / (variance * own_variance)
