"""The SHD of the pipeline's PC as a function of alpha, and how near an alpha model comes to its minimum."""

import math
from collections.abc import Iterator

import numpy as np
import pandas as pd

from allodag.causal.alpha import fitted_alpha, published_alpha
from allodag.causal.budget import BudgetError
from allodag.causal.fisher import FisherZ
from allodag.causal.learn import learn_network
from allodag.study.grid import SETTING, Grid, Row, Setting
from allodag.study.metrics import shd

MODELS = {"fitted": fitted_alpha, "published": published_alpha, "0.01": lambda *setting: 0.01}
SWEEP = "sweep"


def sweep_alpha(grid: Grid, setting: Setting) -> Iterator[Row]:
    """Loosen alpha until the mean SHD is clearly past its minimum, beyond which the work explodes."""
    data, lowest = list(grid.simulate(setting)), math.inf
    for alpha in grid.alphas():
        distances = [_distance(FisherZ(sampled, setting.samples, alpha), m.cpdag) for m, sampled in data]
        mean = float(np.mean(distances))
        if math.isinf(mean):
            return
        for replicate, distance in enumerate(distances):
            yield {"choice": SWEEP, "alpha": alpha, "replicate": replicate, "shd": distance}
        lowest = min(lowest, mean)
        if mean > 1.2 * lowest + 3:
            return


def sweep_and_try_models(grid: Grid, setting: Setting) -> Iterator[Row]:
    yield from sweep_alpha(grid, setting)
    for replicate, (model, correlation) in enumerate(grid.simulate(setting)):
        for choice, choose in MODELS.items():
            test = FisherZ(correlation, setting.samples, choose(*setting))
            distance = _distance(test, model.cpdag)
            yield {"choice": choice, "alpha": test.alpha, "replicate": replicate, "shd": distance}


def _distance(test: FisherZ, cpdag: np.ndarray) -> float:
    """Infinite where the default budget refuses the search."""
    try:
        return shd(learn_network(test, pd.RangeIndex(len(cpdag))).marks, cpdag)
    except BudgetError:
        return math.inf


def mean_curves(runs: pd.DataFrame) -> pd.DataFrame:
    return runs[runs.choice == SWEEP].groupby([*SETTING, "alpha"], as_index=False).shd.mean()


def excess(distance: np.ndarray, best: np.ndarray) -> np.ndarray:
    """SHD above the best, as a share of the best, or of one edge where the best is less."""
    return (distance - best) / np.maximum(best, 1)


def against_hindsight(runs: pd.DataFrame) -> pd.DataFrame:
    """For each model and setting: its SHD, and the least that any alpha that was tried gave.

    `best` takes one alpha for all of a setting's replicates, and `best_each` one for each data set.
    """
    tried = runs.groupby([*SETTING, "choice", "alpha"]).shd.mean()
    best_each = runs.groupby([*SETTING, "replicate"]).shd.transform("min")
    runs = runs.assign(
        best_each=best_each, excess_each=excess(runs.shd, best_each), refused=np.isinf(runs.shd)
    )
    table = (
        runs[runs.choice != SWEEP]
        .groupby(["choice", *SETTING])[["alpha", "shd", "best_each", "excess_each", "refused"]]
        .mean()
        .join(tried.groupby(SETTING).min().rename("best"))
    )
    return table.assign(excess=excess(table.shd, table.best)).reset_index()


def hindsight_summary(table: pd.DataFrame) -> pd.DataFrame:
    """Means over the settings of each experiment. `pooled` compares sums of SHD instead."""
    summary = table.groupby(["experiment", "choice"]).agg(
        settings=("shd", "size"),
        **{name: (name, "mean") for name in ["refused", "shd", "best", "best_each", "excess", "excess_each"]},
        worst_excess=("excess", "max"),
    )
    pooled = {"pooled": summary.shd / summary.best - 1, "pooled_each": summary.shd / summary.best_each - 1}
    return summary.assign(**pooled).reset_index()
