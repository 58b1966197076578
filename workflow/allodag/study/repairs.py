"""What each repair costs, measured against the true graph."""

from collections.abc import Iterator
from typing import get_args

import numpy as np
import pandas as pd

from allodag.causal.alpha import fitted_alpha
from allodag.causal.fisher import FisherZ
from allodag.causal.graph import has_edges
from allodag.causal.learn import learn_network
from allodag.causal.network import Network
from allodag.causal.repairs import RepairMethod, repair
from allodag.study.equivalence import cpdag_of, some_extension
from allodag.study.grid import SETTING, Grid, Row, Setting
from allodag.study.metrics import shd
from allodag.study.random_dags import LinearModel


def compare_repairs(grid: Grid, setting: Setting) -> Iterator[Row]:
    """Repair the graph that the pipeline's defaults learn."""
    for replicate, (model, correlation) in enumerate(grid.simulate(setting)):
        test = FisherZ(correlation, setting.samples, fitted_alpha(*setting))
        learned = learn_network(test, pd.RangeIndex(setting.variables))
        for method in get_args(RepairMethod):
            yield {"replicate": replicate, "repair": method, **_cost(learned, repair(learned, method), model)}


def _cost(learned: Network, repaired: Network, model: LinearModel) -> Row:
    lost = learned.pairs[~has_edges(repaired.marks, learned.pairs)]
    dag = some_extension(repaired.marks, repaired.ambiguous)
    assert dag is not None
    return {
        "edges": len(learned.pairs),
        "edges_lost": len(lost),
        "true_edges_lost": np.count_nonzero(has_edges(model.dag, lost)),
        "shd_before": shd(learned.marks, model.cpdag),
        "shd": shd(repaired.marks, model.cpdag),
        "shd_extension": shd(cpdag_of(dag), model.cpdag),
    }


def with_wins(runs: pd.DataFrame) -> pd.DataFrame:
    """Mark the repair that has the strictly lower SHD on its data set."""
    rivals = runs.groupby([*SETTING, "replicate"]).shd
    return runs.assign(wins=runs.shd < rivals.transform("max")).drop(columns="replicate")
