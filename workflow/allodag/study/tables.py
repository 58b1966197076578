"""The study's tables: means over the replicates of each experiment."""

from collections.abc import Callable

import pandas as pd

from allodag.study.curves import against_hindsight, hindsight_summary, mean_curves
from allodag.study.grid import SETTING
from allodag.study.repairs import with_wins
from allodag.study.thesis_models import refit_thesis_models

VALIDATIONS = ["alpha_held_out", "alpha_thesis", "alpha_beyond"]


def summarise(runs: dict[str, pd.DataFrame]) -> dict[str, pd.DataFrame]:
    def stacked(table_of: Callable[[pd.DataFrame], pd.DataFrame], names: list[str]) -> pd.DataFrame:
        return pd.concat({name: table_of(runs[name]) for name in names}, names=["experiment"]).reset_index(0)

    density = _means(runs["density"], "alpha")
    hindsight = stacked(against_hindsight, VALIDATIONS)
    return {
        "variants": _variant_means(runs["variants"]),
        "oracle": _variant_means(runs["oracle"]).drop(columns="samples"),
        "density": density,
        "thesis_models": refit_thesis_models(density, mean_curves(runs["alpha_thesis"])),
        "alpha_curves": stacked(mean_curves, ["alpha_fit", *VALIDATIONS]),
        "alpha_hindsight": hindsight,
        "alpha_summary": hindsight_summary(hindsight),
        "separability": stacked(lambda part: _means(part, "order"), ["separability", "separability_wide"]),
        "repairs": _means(with_wins(runs["repairs"]), "repair"),
    }


def _variant_means(runs: pd.DataFrame) -> pd.DataFrame:
    # A search that ended below some order ran no tests of it.
    runs = runs.fillna(dict.fromkeys(runs.filter(like="tests_"), 0))
    return _means(runs, "variant", "meek", errors_of=("tpr", "fpr", "tdr", "f1", "shd", "shd_pattern"))


def _means(runs: pd.DataFrame, *keys: str, errors_of: tuple[str, ...] = ()) -> pd.DataFrame:
    groups = runs.groupby([*SETTING, *keys])
    errors = {f"{measure}_se": groups[measure].sem() for measure in errors_of}
    return groups.mean().assign(**errors, replicates=groups.size()).reset_index()
