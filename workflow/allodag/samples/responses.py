"""How far each column of a sub-alignment is from that column of the whole: the kernels behind ddG.

Each coupling turns a column's 20 counts into 20 terms, and ddG is the norm of their change.
"""

from __future__ import annotations

import math
from functools import cache

import numpy as np

from allodag.compiled import inner_kernel, kernel
from allodag.inputs.amino_acids import BACKGROUND, GAP
from allodag.samples.counting import LANES, count_residues

HELLINGER, WEIGHTED, COUNTS = range(3)
TERMS = GAP * LANES

_LOG_ODDS = np.log(BACKGROUND / (1 - BACKGROUND))
_LOG_ABSENT = np.log(1 - BACKGROUND)
_STEPS = 2**16  # interpolating between this many values is within 1e-6 of the log gamma terms


@cache
def log_binomial_table() -> np.ndarray:
    counts = np.linspace(0, 100, _STEPS + 1).tolist()
    table = [-math.lgamma(count + 1) - math.lgamma(101 - count) for count in counts]
    return np.array([*table, table[-1]])


@kernel
def write_terms(counts: np.ndarray, method: int, table: np.ndarray, totals: np.ndarray) -> None:
    """Replace counts[column, code * LANES + lane] by terms, and set each lane's total weight."""
    scales = np.empty(TERMS)
    for lane in range(LANES):
        totals[lane] = 0
        for code in range(GAP + 1):
            totals[lane] += counts[0, code * LANES + lane]
        for code in range(GAP):
            scales[code * LANES + lane] = 1 / totals[lane] if totals[lane] else 0.0
    if method == HELLINGER:
        for column in range(len(counts)):
            for term in range(TERMS):
                counts[column, term] = math.sqrt(counts[column, term] * scales[term])
    elif method == WEIGHTED:
        _binomial_terms(counts, scales, table)
    else:
        _printed_terms(counts, totals)


@inner_kernel
def _binomial_terms(counts: np.ndarray, scales: np.ndarray, table: np.ndarray) -> None:
    for column in range(len(counts)):
        for term in range(TERMS):
            share, code = counts[column, term] * scales[term], term // LANES
            step = min(int(share * _STEPS), _STEPS)
            coefficient = table[step] + (share * _STEPS - step) * (table[step + 1] - table[step])
            counts[column, term] = coefficient + 100 * (share * _LOG_ODDS[code] + _LOG_ABSENT[code])


@inner_kernel
def _printed_terms(counts: np.ndarray, totals: np.ndarray) -> None:
    for term in range(TERMS):
        code, lane, mean = term // LANES, term % LANES, 0.0
        for column in range(len(counts)):
            residues = totals[lane] - counts[column, TERMS + lane]
            counts[column, term] = counts[column, term] * _LOG_ODDS[code] + residues * _LOG_ABSENT[code]
            mean += counts[column, term] / len(counts)
        for column in range(len(counts)):
            counts[column, term] -= mean


@kernel
def squared_changes(
    codes: np.ndarray,
    by_column: np.ndarray,
    perturbations: np.ndarray,
    weights: np.ndarray,
    method: int,
    table: np.ndarray,
    whole: np.ndarray,
    counts: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """For each perturbation (column, code): its squared ddG by column and lane, and its weight by lane."""
    sequences, width = codes.shape
    changes, totals = np.empty((len(perturbations), width, LANES)), np.empty((len(perturbations), LANES))
    members, squares = np.empty(sequences + 1, np.int64), np.empty(TERMS)
    for row in range(len(perturbations)):
        size = 0
        for sequence in range(sequences):
            members[size] = sequence
            size += by_column[perturbations[row, 0], sequence] == perturbations[row, 1]
        count_residues(codes, members[:size], weights, counts)
        write_terms(counts, method, table, totals[row])
        for column in range(width):
            for term in range(TERMS):
                squares[term] = (counts[column, term] - whole[column, term]) ** 2
            for lane in range(LANES):
                total = 0.0
                for code in range(GAP):
                    total += squares[code * LANES + lane]
                changes[row, column, lane] = total
    return changes, totals
