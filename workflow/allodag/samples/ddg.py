"""Statistical coupling: the response of each column to each perturbation of the alignment.

`counts` is ddG as printed in Dannenberg (2021, 6.2), after Lockless and Ranganathan (1999). `weighted` adds
sequence weights and the full binomial. `hellinger` is ours; docs/method.md gives the reasons.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, get_args

import numpy as np
import pandas as pd

from allodag.errors import InputError, check_choice
from allodag.inputs.alignment import Alignment
from allodag.inputs.amino_acids import AMINO_ACIDS, GAP
from allodag.limits import MIN_SAMPLES
from allodag.progress import steps
from allodag.samples import responses
from allodag.samples.conservation import frequencies
from allodag.samples.counting import LANES, aligned_zeros, count_residues
from allodag.samples.coupled import Perturbed
from allodag.samples.specific import specific_response
from allodag.threads import in_threads

Coupling = Literal["hellinger", "weighted", "counts"]

_KERNEL = {"hellinger": responses.HELLINGER, "weighted": responses.WEIGHTED, "counts": responses.COUNTS}
_BLOCK = 256  # perturbations
_ROUNDING_NOISE = 1e-18  # of a squared change, as in a column that never varies


def coupling(
    alignment: Alignment,
    weights: pd.Series | None = None,
    method: Coupling = "hellinger",
    min_frequency: float = 0.05,
) -> pd.DataFrame:
    """ddG with a row per perturbation ("372H") and a column per position. `counts` uses no weights."""
    return coupling_table(alignment, perturb(alignment, weights, method, min_frequency))


def perturb(
    alignment: Alignment, weights: pd.Series | None, method: Coupling, min_frequency: float
) -> Perturbed:
    check_choice("coupling", method, get_args(Coupling))
    if method == "counts":
        weights = pd.Series(1.0, alignment.names)
    elif weights is None:
        from allodag.samples.weights import sequence_weights

        weights = sequence_weights(alignment)
    if not weights.index.equals(alignment.names):
        raise InputError(
            alignment.path, "has other sequences than the weights.", "Weight it after filtering it."
        )
    values = weights.to_numpy(float, copy=True)
    shares = frequencies(alignment.codes, values)[:, :GAP].round(12)
    perturbations = np.argwhere((shares > min_frequency) & (shares < round(1 - min_frequency, 12)))
    if len(perturbations) < MIN_SAMPLES:
        raise InputError(
            alignment.path,
            f"gives {len(perturbations)} perturbations, and at least {MIN_SAMPLES} are needed.",
            "The sequences are nearly identical. Add more distant homologues, or lower min_frequency.",
        )
    return Perturbed(alignment.codes, values, np.ascontiguousarray(perturbations), method)


def coupling_table(alignment: Alignment, perturbed: Perturbed) -> pd.DataFrame:
    [values] = couple_subsamples(perturbed, np.ones((1, len(perturbed.codes)), bool), np.float64)
    labels = alignment.labels.tolist()
    names = [f"{labels[column]}{AMINO_ACIDS[code]}" for column, code in perturbed.perturbations]
    return pd.DataFrame(values, pd.Index(names, name="sample"), alignment.labels, copy=False)


def dg(perturbed: Perturbed) -> np.ndarray:
    """Each column's conservation energy: as printed under `counts`, else with the full binomial."""
    method = responses.COUNTS if perturbed.method == "counts" else responses.WEIGHTED
    terms, _ = _whole(perturbed.codes, _lanes(perturbed.weights[None]), method)
    return np.linalg.norm(terms[:, : responses.TERMS : LANES], axis=1)


def couple_subsamples(
    perturbed: Perturbed, included: np.ndarray, storage: type = np.float32
) -> Iterator[np.ndarray]:
    """The ddG matrix for each row of a mask over the sequences. The mask has up to LANES rows."""
    codes, perturbations, method = perturbed.codes, perturbed.perturbations, _KERNEL[perturbed.method]
    weights, by_column = _lanes(included * perturbed.weights), np.ascontiguousarray(codes.T)
    whole, whole_weight = _whole(codes, weights, method)
    changes: np.ndarray = np.empty((len(included), len(perturbations), codes.shape[1]), storage)
    shares = np.empty((len(perturbations), LANES))
    blocks = range(0, len(perturbations), _BLOCK)
    for start in steps(blocks, "coupling") if len(included) == 1 else blocks:

        def compute(part: int, parts: int, start: int = start) -> None:
            rows, counts = slice(start + part, start + _BLOCK, parts), aligned_zeros(codes.shape[1], GAP + 1)
            found, shares[rows] = responses.squared_changes(
                codes, by_column, perturbations[rows].copy(), weights, method, _table(method), whole, counts
            )
            changes[:, rows] = found[:, :, : len(included)].transpose(2, 0, 1)

        in_threads(compute)
    for lane, stored in enumerate(changes):
        squares = stored.astype(float, copy=False)
        squares[squares < _ROUNDING_NOISE] = 0
        if method == responses.HELLINGER:
            yield specific_response(squares, perturbations[:, 0], shares[:, lane] / whole_weight[lane])
        else:
            yield np.sqrt(squares, out=squares)
        del squares  # before the next one is allocated


def _lanes(weightings: np.ndarray) -> np.ndarray:
    weights = aligned_zeros(weightings.shape[1], 1)
    weights[:, : len(weightings)] = weightings.T
    return weights


def _whole(codes: np.ndarray, weights: np.ndarray, method: int) -> tuple[np.ndarray, np.ndarray]:
    terms, totals = aligned_zeros(codes.shape[1], GAP + 1), np.empty(LANES)
    count_residues(codes, np.arange(len(codes)), weights, terms)
    responses.write_terms(terms, method, _table(method), totals)
    return terms, totals


def _table(method: int) -> np.ndarray:
    return responses.log_binomial_table() if method == responses.WEIGHTED else np.empty(0)
