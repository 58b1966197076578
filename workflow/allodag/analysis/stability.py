"""From the tallies of resamples to stable edges, intervals and a verdict on the signal."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from allodag.analysis.tally import EFFECT_BINS, REAL, UNIT, Tally

MOST_FALSE = 0.1
LEAST_STABILITY = 0.5
INTERVAL = (0.05, 0.95)
EDGE_COLUMNS = [
    "source",
    "target",
    "stability",
    "forward",
    "backward",
    "undirected",
    "conflict",
    "mean_z",
    "stable",
]
FALSE_EDGE_COLUMNS = ["stability", "edges", "shuffled_edges", "false_share"]


@dataclass(frozen=True)
class Stability:
    # Each edge of any subsample, the most stable first, pointing its usual way: source, target, stability,
    # which is the sum of forward, backward, undirected and conflict, then mean_z and stable.
    edges: pd.DataFrame
    # For each stability: the edges that reach it, their mean number in shuffled data, and false_share.
    false_edges: pd.DataFrame
    threshold: float | None  # the least stability with at most 10% false edges
    effects: pd.DataFrame  # sources by targets: the mean over subsamples of IDA's `mean`
    spread: pd.DataFrame  # its standard deviation
    # By variable: network_effect, with _low, _high and _shuffled, and cluster_stability.
    variables: pd.DataFrame
    limited: int  # resamples that stopped at a budget

    @property
    def has_signal(self) -> bool:
        return self.threshold is not None


def judge_stability(tallies: Iterable[Tally], modules: pd.Series) -> Stability:
    tally = Tally()
    for batch in tallies:
        tally.merge(batch)
    labels, shuffles = modules.index, tally.copies()[1:]
    edges = _edge_table(tally, labels)
    shuffled = [_upper(tally.mean(copy, "adjacent")) for copy in shuffles]
    false_edges = _false_edges(edges["stability"].to_numpy(), shuffled, int(tally.totals[REAL, "resamples"]))
    passing = false_edges["stability"][
        (false_edges["false_share"] <= MOST_FALSE) & (false_edges["stability"] >= LEAST_STABILITY)
    ]
    threshold = float(passing.min()) if len(passing) else None
    edges["stable"] = edges["stability"] >= (threshold or np.inf)
    means = tally.mean(REAL, "effects") * UNIT
    spread = np.sqrt(np.maximum(tally.mean(REAL, "squared_effects") * UNIT - means**2, 0))
    return Stability(
        *(edges, false_edges, threshold),
        *(pd.DataFrame(means, labels, labels), pd.DataFrame(spread, labels, labels)),
        _variable_table(tally, modules, shuffles),
        sum(int(tally.totals[copy, "limited"]) for copy in tally.copies()),
    )


def _upper(stabilities: np.ndarray) -> np.ndarray:
    return stabilities[np.triu(stabilities > 0)]


def _edge_table(tally: Tally, labels: pd.Index) -> pd.DataFrame:
    adjacent, directed, conflict = (tally.totals[REAL, name] for name in ("adjacent", "directed", "conflict"))
    u, v = np.nonzero(np.triu(adjacent))
    mean_z = tally.totals[REAL, "z"][u, v] * UNIT / adjacent[u, v]
    reverse = directed[v, u] > directed[u, v]
    u, v = np.where(reverse, v, u), np.where(reverse, u, v)
    counts = {"stability": adjacent[u, v], "forward": directed[u, v], "backward": directed[v, u]}
    counts["undirected"] = adjacent[u, v] - directed[u, v] - directed[v, u] - conflict[u, v]
    counts["conflict"] = conflict[u, v]
    shares = {name: count / tally.totals[REAL, "resamples"] for name, count in counts.items()}
    table = pd.DataFrame({"source": labels[u], "target": labels[v], **shares, "mean_z": mean_z})
    return table.sort_values(["stability", "mean_z"], ascending=False, kind="stable", ignore_index=True)


def _false_edges(real: np.ndarray, shuffled: list[np.ndarray], resamples: int) -> pd.DataFrame:
    """The estimate counts one more shuffled edge than was seen, so that a lucky few cannot pass as a signal."""
    steps = min(resamples, 100)
    levels = np.arange(1, steps + 1) / steps

    def reaching(stabilities: np.ndarray) -> np.ndarray:
        return len(stabilities) - np.searchsorted(np.sort(stabilities), levels)

    edges, by_chance = reaching(real), reaching(np.concatenate(shuffled))
    false_share = np.minimum((by_chance + 1) / len(shuffled) / np.maximum(edges, 1e-9), 1)
    columns = levels, edges, by_chance / len(shuffled), false_share
    return pd.DataFrame(dict(zip(FALSE_EDGE_COLUMNS, columns, strict=True)))


def _variable_table(tally: Tally, modules: pd.Series, shuffles: list[int]) -> pd.DataFrame:
    mean = tally.mean(REAL, "on_site") * UNIT
    below = tally.totals[REAL, "on_site_histogram"].cumsum(axis=1) / tally.totals[REAL, "resamples"]
    low, high = (EFFECT_BINS[(below < share).sum(axis=1)] for share in INTERVAL)
    alone = ~modules.duplicated(keep=False).to_numpy()
    return pd.DataFrame(
        {
            "network_effect": mean,
            # An effect that is seen in a few subsamples only has its mean above both quantiles.
            "network_effect_low": np.minimum(low, mean),
            "network_effect_high": np.maximum(high, mean),
            "network_effect_shuffled": np.mean([tally.mean(copy, "on_site") for copy in shuffles], axis=0)
            * UNIT,
            "cluster_stability": np.where(alone, np.nan, tally.mean(REAL, "stays")),
        },
        modules.index,
    )
