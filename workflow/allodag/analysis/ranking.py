"""Rank residues by how much their mutation should matter to a site."""

from __future__ import annotations

import numpy as np
import pandas as pd

SCORE_PARTS = ["site_effect", "constraint", "burial", "packing", "site_proximity"]


def network_effect(effects: np.ndarray, site: np.ndarray) -> np.ndarray:
    """Each variable's mean effect on the site's variables plus theirs on it. With no site, on all others."""
    if not len(site):
        return effects.mean(axis=1) + effects.mean(axis=0)
    return effects[:, site].mean(axis=1) + effects[site].mean(axis=0)


def site_effects(network: pd.DataFrame, constraint: pd.Series | None) -> pd.DataFrame:
    """site_effect with its interval, from the columns network_effect, _low and _high.

    IDA gives the effect of a unit change. Where the alignment tells how large a change a mutation is
    (`constraint`), the two are multiplied. Most of a network's effects are too noisy to trust as they
    are, so they are first drawn halfway to their mean.
    """
    effects = network[["network_effect", "network_effect_low", "network_effect_high"]]
    if constraint is not None:
        effects = ((effects + effects["network_effect"].mean()) / 2).mul(constraint[effects.index], axis=0)
    return effects.rename(columns=lambda name: name.replace("network", "site"))


def score(parts: pd.DataFrame) -> pd.Series:
    """The mean of a residue's percentile ranks, from 0 to 1. A part that only others have counts as middling."""
    return parts.dropna(axis=1, how="all").rank(pct=True).fillna(0.5).mean(axis=1)
