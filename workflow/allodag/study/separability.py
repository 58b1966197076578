"""Can any alpha tell true independences from dependences by their p-values? (Dannenberg 2021, 5.3.3)"""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
from scipy.special import erfc

from allodag.causal.fisher import LARGEST_CORRELATION
from allodag.study.grid import Grid, Row, Setting
from allodag.study.oracle import d_separated, membership


def measure_separability(grid: Grid, setting: Setting) -> Iterator[Row]:
    """Every test of each order, as far as the samples leave the test a degree of freedom."""
    orders = min(grid.max_order, setting.variables - 2, setting.samples - 4) + 1
    for model, correlation in grid.simulate(setting):
        for order in range(orders):
            sets = np.array(list(combinations(range(setting.variables), order)), int)
            free = ~membership(sets, setting.variables)
            queries = np.nonzero(np.triu(free[:, :, None] & free[:, None, :], 1))
            p = query_p_values(correlation, setting.samples, sets, queries)
            yield {"order": order, **separability(p, d_separated(model.dag, sets)[queries])}


def query_p_values(
    correlation: np.ndarray, samples: int, sets: np.ndarray, queries: tuple[np.ndarray, ...]
) -> np.ndarray:
    """Fisher's z test for arrays of queries (row of `sets`, x, y)."""
    within, across = correlation[sets[:, :, None], sets[:, None, :]], correlation[sets]
    residual = correlation - across.mT @ np.linalg.solve(within, across)
    given, x, y = queries
    partial = np.abs(residual[given, x, y]) / np.sqrt(residual[given, x, x] * residual[given, y, y])
    z = np.sqrt(samples - sets.shape[1] - 3) * np.arctanh(np.minimum(partial, LARGEST_CORRELATION))
    return erfc(z / np.sqrt(2))


def separability(p: np.ndarray, independent: np.ndarray) -> Row:
    """The thesis's measures of the error function, which counts the wrong answers at each alpha."""
    of_independences, of_dependences = np.sort(p[independent]), np.sort(p[~independent])
    # All alphas in (bounds[i], bounds[i + 1]] give the same answers.
    bounds = np.unique(np.concatenate([[0], p, [1]]))
    false_edges = np.searchsorted(of_independences, bounds[1:])
    lost_edges = len(of_dependences) - np.searchsorted(of_dependences, bounds[1:])
    errors = false_edges + lost_edges
    optimal = np.flatnonzero(errors == errors.min())
    # The critical range spans the loosest alpha that keeps no false edge and the strictest that loses none.
    ends = np.flatnonzero(false_edges == false_edges[0])[-1], np.argmin(lost_edges)
    return {
        "independent": independent.mean(),
        "mean_p": p.mean(),
        "mean_p_independent": of_independences.mean() if len(of_independences) else np.nan,
        "mean_p_dependent": of_dependences.mean() if len(of_dependences) else np.nan,
        "separable": errors.min() == 0,
        "error_share": errors.min() / len(p),
        "minima": len(optimal),
        "optimal_length": np.diff(bounds)[optimal].sum(),
        "optimal_alpha": (bounds[optimal[0]] + bounds[optimal[-1] + 1]) / 2,
        "critical_low": bounds[min(ends)],
        "critical_high": bounds[max(ends) + 1],
    }
