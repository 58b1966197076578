"""The experiments of the simulation study, each run in parts that are independent jobs."""

from collections.abc import Callable, Iterator

import pandas as pd

from allodag.study.curves import sweep_alpha, sweep_and_try_models
from allodag.study.grid import SETTING, Grid, Row, Setting
from allodag.study.repairs import compare_repairs
from allodag.study.separability import measure_separability
from allodag.study.thesis_models import measure_density
from allodag.study.variants import compare_variants, compare_with_oracle

EXPERIMENTS: dict[str, Callable[[Grid, Setting], Iterator[Row]]] = {
    "variants": compare_variants,
    "oracle": compare_with_oracle,
    "density": measure_density,
    "alpha_thesis": sweep_and_try_models,
    "alpha_fit": sweep_alpha,
    "alpha_held_out": sweep_and_try_models,
    "alpha_beyond": sweep_and_try_models,
    "separability": measure_separability,
    "separability_wide": measure_separability,
    "repairs": compare_repairs,
}


def run_part(grid: Grid, part: int, parts: int) -> list[pd.DataFrame]:
    """A table of runs for each of this part's settings."""
    # Work grows most with the degree, so the parts take turns within each degree.
    settings = sorted(grid.settings(), key=lambda setting: setting.degree)[part::parts]
    measure = EXPERIMENTS[grid.name]
    return [pd.DataFrame(measure(grid, setting)).assign(**setting._asdict()) for setting in settings]


def join_parts(parts: list[list[pd.DataFrame]]) -> pd.DataFrame:
    runs = pd.concat([table for part in parts for table in part])
    return runs.sort_values(SETTING, kind="stable", ignore_index=True)
