"""Fit the alpha model that the package ships."""

import numpy as np
import pandas as pd
from scipy.optimize import differential_evolution
from scipy.stats import norm

from allodag.causal.alpha import SMALLEST_Z, alpha_terms
from allodag.study.curves import excess
from allodag.study.grid import SETTING

# The signs keep the model sane outside its range: stricter with more variables or samples, looser if denser.
BOUNDS = {"constant": (-3, 5), "variables": (0, 1), "samples": (0, 1), "degree": (-2, 0)}


def fit_alpha_model(curves: pd.DataFrame) -> dict[str, float]:
    """The coefficients with the least mean excess SHD, on curves of mean SHD against alpha.

    A regression on each curve's best alpha would chase the noise of flat curves, where a miss costs nothing.
    """
    settings = [
        (
            np.array([alpha_terms(*setting)[name] for name in BOUNDS]),
            norm.isf(curve.alpha / 2),
            excess(curve.shd.to_numpy(), curve.shd.min()),
        )
        for setting, curve in curves.sort_values("alpha", ascending=False).groupby(SETTING)
    ]

    def mean_excess(candidates: np.ndarray) -> np.ndarray:
        return np.mean([_excess_at(terms @ candidates, *curve) for terms, *curve in settings], axis=0)

    best = differential_evolution(
        mean_excess,
        list(BOUNDS.values()),
        tol=1e-6,
        seed=0,
        polish=False,
        vectorized=True,
        updating="deferred",
    )
    return dict(zip(BOUNDS, best.x.round(3).tolist(), strict=True))


def _excess_at(z: np.ndarray, swept_z: np.ndarray, swept_excess: np.ndarray) -> np.ndarray:
    """A sweep stops where its curve is rising, so the curve is taken to rise on from there."""
    z = np.maximum(z, SMALLEST_Z)
    return np.interp(z, swept_z, swept_excess) + np.maximum(swept_z[0] - z, 0)
