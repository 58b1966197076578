"""Rerun the method, from the coupling to IDA, on subsamples of real and of shuffled data."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from threading import Lock
from typing import Any

import numpy as np
import pandas as pd

from allodag.analysis.clustering import clusters, infomap_modules
from allodag.analysis.ranking import network_effect
from allodag.analysis.stability import Stability, judge_stability
from allodag.analysis.subsamples import Group, SampleSource, SequenceSource, plan_groups
from allodag.analysis.tally import EFFECT_BINS, LARGEST_EFFECT, REAL, Tally, in_units
from allodag.causal.budget import MAX_TESTS
from allodag.causal.colliders import ColliderRule
from allodag.causal.effects import mean_effects
from allodag.causal.fisher import Correlation, FisherZ, correlation_matrix
from allodag.causal.graph import CONFLICT
from allodag.causal.learn import learn_network
from allodag.causal.network import Network
from allodag.causal.repairs import RepairMethod, repair
from allodag.causal.skeleton import SkeletonMethod
from allodag.errors import InputError
from allodag.inputs.alignment import Alignment
from allodag.progress import steps
from allodag.samples.ddg import Coupling, perturb
from allodag.threads import in_threads


@dataclass(frozen=True)
class Resampling:
    """What a resample takes from the main run, and the settings of the method."""

    source: SequenceSource | SampleSource
    modules: pd.Series  # the main network's Infomap module of each variable, in the network's order
    alpha: float
    site: Sequence[str] = ()
    resamples: int = 100
    seed: int = 0
    correlation: Correlation = "pearson"
    skeleton: SkeletonMethod = "stable"
    colliders: ColliderRule = "majority"
    max_order: int | None = None
    max_tests: float = MAX_TESTS
    repair: RepairMethod = "local"
    truncate: bool = True

    def run(self, batch: int = 0, batches: int = 1) -> Tally:
        """Tally one of several batches. Their merged tallies do not depend on how many there are."""
        if unknown := [label for label in self.site if label not in self.modules.index]:
            raise InputError(None, f"The network has no variable {unknown[0]!r}.", "Name its labels in site.")
        tally, lock = Tally(), Lock()
        groups = iter(steps(plan_groups(self.resamples)[batch::batches], "resamples"))

        def next_group() -> Group | None:
            with lock:
                return next(groups, None)

        def work(part: int, parts: int) -> None:
            while group := next_group():
                for test in map(self._test, self.source.matrices(group, self.seed)):
                    outcome = self._analyse(test, group.copy == REAL)
                    with lock:
                        for name, value in outcome.items():
                            tally.add(group.copy, name, value)

        in_threads(work)
        return tally

    def _test(self, matrix: np.ndarray) -> FisherZ:
        columns = self.source.labels.get_indexer(self.modules.index)
        correlation = correlation_matrix(matrix, self.correlation).take(columns, 0).take(columns, 1)
        return FisherZ(correlation, len(matrix), self.alpha)

    def _analyse(self, test: FisherZ, real: bool) -> dict[str, Any]:
        labels = self.modules.index
        network = learn_network(
            test, labels, self.colliders, self.skeleton, self.max_order, self.max_tests, stop_at_budget=True
        )
        repaired = repair(network, self.repair)
        effects, all_parent_sets = mean_effects(repaired, self.truncate)
        np.minimum(effects, LARGEST_EFFECT, out=effects)
        on_site = network_effect(effects, labels.get_indexer(list(self.site)))
        marks = network.marks
        outcome = {
            "resamples": 1,
            "limited": int(not (network.complete and all_parent_sets)),
            "adjacent": ((marks | marks.T) > 0).astype(np.int16),
            "on_site": in_units(on_site),
        }
        if not real:
            return outcome
        z, histogram = np.zeros(marks.shape, np.int64), np.zeros((len(labels), len(EFFECT_BINS)), np.int16)
        z[tuple(network.pairs.T)] = in_units(network.z)
        histogram[np.arange(len(labels)), np.searchsorted(EFFECT_BINS, on_site, side="right") - 1] = 1
        modules = infomap_modules(len(labels), repaired.pairs, self.seed, trials=1)
        return outcome | {
            "directed": (marks > marks.T).astype(np.int16),
            "conflict": (marks == CONFLICT).astype(np.int16),
            "z": z,
            "effects": in_units(effects),
            "squared_effects": in_units(effects**2),
            "on_site_histogram": histogram,
            "stays": stays_with_cluster(self.modules.tolist(), modules.tolist()),
        }


def resample(
    data: pd.DataFrame | Alignment,
    network: Network,
    alpha: float,
    *,
    states: pd.Series | None = None,
    coupling: Coupling = "hellinger",
    min_frequency: float = 0.05,
    **settings: Any,
) -> Stability:
    """How stable a repaired network is in subsamples of its table or alignment, against shuffled data.

    The further settings are the fields of `Resampling`, such as site, resamples, seed and colliders.
    """
    source: SampleSource | SequenceSource
    if isinstance(data, Alignment):
        source = SequenceSource(perturb(data, None, coupling, min_frequency), data.labels)
    else:
        source = SampleSource(data, states)
    modules = clusters(network, settings.get("seed", 0))["infomap"]
    return judge_stability([Resampling(source, modules, alpha, **settings).run()], modules)


def stays_with_cluster(main: list[int], resampled: list[int]) -> np.ndarray:
    """1 for each variable whose new module holds as many of its old companions as any other does."""
    spread: dict[int, Counter[int]] = {}
    for old, new in zip(main, resampled, strict=True):
        spread.setdefault(old, Counter())[new] += 1
    return np.array(
        [
            spread[old][new] - 1 >= max([1, *(count for other, count in spread[old].items() if other != new)])
            for old, new in zip(main, resampled, strict=True)
        ],
        dtype=np.int16,
    )
