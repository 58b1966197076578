"""The thesis's two regressions, repeated: density (equation 4.3) and the best alpha (equation 5.4)."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from allodag.causal.fisher import FisherZ
from allodag.causal.skeleton import find_skeleton
from allodag.study.grid import SETTING, Grid, Row, Setting, exponent_of

TERMS = ["variables", "degree", "log10_samples", "exponent", "constant", "r_squared"]
PUBLISHED = {
    "density": [0.0045, 0.11, 0.85, -1.22, 0.11, 0.82],
    "alpha": [0.0034, -0.081, 0.10, np.nan, 0.08, 0.73],
}


def measure_density(grid: Grid, setting: Setting) -> Iterator[Row]:
    """The mean degree of the original PC's skeleton at each alpha."""
    for _, correlation in grid.simulate(setting):
        for alpha in grid.alphas():
            skeleton = find_skeleton(FisherZ(correlation, setting.samples, alpha), "original")
            yield {"alpha": alpha, "learned_degree": 2 * len(skeleton.pairs) / setting.variables}


def best_exponents(curves: pd.DataFrame) -> pd.DataFrame:
    """For each setting, the median of the alphas that come within one edge of the least SHD."""
    near = curves[curves.shd <= curves.groupby(SETTING).shd.transform("min") + 1]
    return near.assign(exponent=exponent_of(near.alpha)).groupby(SETTING, as_index=False).exponent.median()


def refit_thesis_models(density: pd.DataFrame, curves: pd.DataFrame) -> pd.DataFrame:
    """Our coefficients beside the published ones."""
    ours = {
        "density": _regress(density.assign(exponent=exponent_of(density.alpha)), "learned_degree"),
        "alpha": _regress(best_exponents(curves), "exponent"),
    }
    rows = [
        {"model": model, "source": source, **values}
        for model, refitted in ours.items()
        for source, values in [
            ("thesis", dict(zip(TERMS, PUBLISHED[model], strict=True))),
            ("ours", refitted),
        ]
    ]
    return pd.DataFrame(rows)


def _regress(table: pd.DataFrame, response: str) -> dict[str, float]:
    table = table.assign(log10_samples=np.log10(table.samples), constant=1.0)
    terms = [term for term in TERMS if term in table and term != response]
    design, values = table[terms].to_numpy(float), table[response].to_numpy()
    coefficients = np.linalg.lstsq(design, values)[0]
    r_squared = 1 - np.var(values - design @ coefficients) / np.var(values)
    return {**dict(zip(terms, coefficients, strict=True)), "r_squared": r_squared}
