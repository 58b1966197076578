from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy.stats import norm

from allodag.causal.alpha import fitted_alpha
from allodag.errors import InputError
from allodag.running.schema import resolve
from allodag.study.alpha_fit import fit_alpha_model
from allodag.study.curves import against_hindsight
from allodag.study.experiments import join_parts, run_part
from allodag.study.grid import SETTING, Grid
from allodag.study.thesis_models import refit_thesis_models


def grid_of(name, variables, samples, degrees, replicates):
    given = {"variables": variables, "samples": samples, "degrees": degrees, "replicates": replicates}
    return Grid(name, 12345, **resolve({name: given}, "study", "study")[name])


def test_fitted_alpha_is_bounded_and_monotone_far_outside_its_range():
    axes = [2, 3, 10, 100, 3000], [7, 100, 10**4, 10**6], [0.01, 1, 2, 6, 20]
    alphas = np.reshape([fitted_alpha(*setting) for setting in product(*axes)], [len(axis) for axis in axes])
    assert alphas.min() > 1e-9 and alphas.max() <= 0.5
    assert (np.diff(alphas[2:], axis=0) < 0).all()  # fewer variables would also limit the degree
    assert (np.diff(alphas, axis=1) < 0).all()
    assert (np.diff(alphas, axis=2) >= 0).all()
    assert fitted_alpha(100, 500, 20) == fitted_alpha(100, 500, 6)


def test_fitted_alpha_refuses_sizes_that_are_not_positive():
    with pytest.raises(InputError, match="degree 0"):
        fitted_alpha(100, 500, 0)


def test_fitted_alpha_is_near_the_best_on_fresh_data_where_the_published_model_is_not():
    grid = grid_of("alpha_held_out", [120, 400], [250, 2500], [2, 3], replicates=6)
    excess = against_hindsight(join_parts([run_part(grid, 0, 1)])).groupby("choice").excess.mean()
    assert excess["fitted"] < 0.1 < excess["published"]


def test_the_fit_recovers_the_coefficients_of_known_curves():
    curves = pd.DataFrame(
        product([10, 100, 1000], [30, 3000], [1, 2, 6], np.arange(0.5, 7, 0.01)), columns=[*SETTING, "z"]
    )
    best = 2 + np.log(curves[SETTING]) @ [0.3, 0.1, -0.7]
    curves = curves.assign(alpha=2 * norm.sf(curves.z), shd=10 + 20 * (curves.z - best) ** 2)
    expected = {"constant": 2, "variables": 0.3, "samples": 0.1, "degree": -0.7}
    assert fit_alpha_model(curves) == pytest.approx(expected, abs=0.02)


def test_the_thesis_s_regressions_recover_known_coefficients():
    table = pd.DataFrame(
        product([10, 60], [100, 1000], [2, 5], np.arange(-50, 150) / 100), columns=[*SETTING, "e"]
    )
    line = 0.01 * table.variables - 0.1 * table.degree + 0.2 * np.log10(table.samples)
    table = table.assign(
        alpha=10 ** -(10**table.e), learned_degree=line - table.e, shd=15 * abs(table.e - line)
    )
    ours = refit_thesis_models(table, table.drop(columns="learned_degree")).query("source == 'ours'")
    for coefficients in ours[["variables", "degree", "log10_samples", "constant", "r_squared"]].to_numpy():
        assert coefficients == pytest.approx([0.01, -0.1, 0.2, 0, 1], abs=1e-9)
    assert ours.exponent.iloc[0] == pytest.approx(-1)


def test_hindsight_for_a_setting_and_for_each_data_set():
    runs = pd.DataFrame(
        {
            "choice": ["sweep"] * 4 + ["fitted"] * 2,
            "alpha": [0.001, 0.001, 0.1, 0.1, 0.01, 0.01],
            "replicate": [0, 1] * 3,
            "shd": [0, 20, 8, 10, 2, 19],
        }
    ).assign(variables=10, samples=100, degree=2)
    (row,) = against_hindsight(runs).itertuples()
    assert (row.shd, row.best, row.best_each) == (10.5, 9, 5)
    assert (row.excess, row.excess_each) == pytest.approx((1.5 / 9, (2 / 1 + 9 / 10) / 2))


def test_parts_change_no_result_and_experiments_share_no_data():
    grid = grid_of("repairs", [10, 20], [50], [2, 4], replicates=3)
    in_parts = join_parts([run_part(grid, part, 5) for part in range(5)])
    pd.testing.assert_frame_equal(in_parts, join_parts([run_part(grid, 0, 1)]))
    other, setting = grid_of("alpha_fit", [10], [50], [2], replicates=3), grid.settings()[0]
    assert len({data.tobytes() for each in (grid, other) for _, data in each.simulate(setting)}) == 6
