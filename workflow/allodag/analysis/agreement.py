"""Agreement of predictions with measured effects, and of edges with contacts in the structure."""

from __future__ import annotations

import numpy as np
import pandas as pd

from allodag.inputs.geometry import CONTACT

BASELINES = ["conservation", "distance", "burial"]
PREDICTORS = ["site_effect", "score", "network_effect", "network_effect_shuffled", "constraint", *BASELINES]
COLUMNS = [
    "predictor",
    "residues",
    *(f"{name}{end}" for name in ("spearman", "partial") for end in ("", "_low", "_high")),
]
_LEAST_RESIDUES = 10
LEAST_SEPARATION = 5
_BOOTSTRAPS = 1000


def agreement(residues: pd.DataFrame, seed: int = 0) -> pd.DataFrame:
    """Spearman's correlation of each predictor with `measured`, over the residues outside the site.

    `partial` is that correlation given conservation, distance and burial (the other two, for one of
    those). Intervals hold 95% of a bootstrap over residues. Distance counts with a minus sign.
    """
    table = comparable(residues)
    if len(table) < _LEAST_RESIDUES:
        return pd.DataFrame(columns=COLUMNS)
    names = [name for name in PREDICTORS if name in table]
    rows = np.random.default_rng(seed).integers(len(table), size=(_BOOTSTRAPS + 1, len(table)))
    rows[0] = np.arange(len(table))
    ranks = {name: _centred_ranks(table[name].to_numpy()[rows]) for name in ["measured", *names]}
    results = []
    for name in names:
        controls = [ranks[other] for other in BASELINES if other in ranks and other != name]
        plain = _correlate(ranks[name], ranks["measured"])
        partial = _correlate(*_residuals([ranks[name], ranks["measured"]], controls))
        results.append([name, len(table), *_with_interval(plain), *_with_interval(partial)])
    return pd.DataFrame(results, columns=COLUMNS)


def comparable(residues: pd.DataFrame) -> pd.DataFrame:
    """The predictors and the measurement, by position, where all are known. Probes of a residue are averaged."""
    scored = residues[residues["score"].notna() & residues["measured"].notna() & ~residues["in_site"]]
    positions = scored["position"].where(scored["position"] != "", scored.index.to_series())
    table = scored.assign(distance=-scored["site_distance"])[["measured", *PREDICTORS]]
    return table.groupby(positions, sort=False).mean().dropna(axis=1, how="all").dropna()


def contact_share(distances: pd.DataFrame, edges: pd.DataFrame) -> tuple[int, float]:
    """Among edges whose ends are positions five or more residues apart: their number, and the share in contact."""
    gaps = distant(distances, edges)["distance"]
    return len(gaps), float((gaps < CONTACT).mean())


def distant(distances: pd.DataFrame, edges: pd.DataFrame) -> pd.DataFrame:
    u, v = distances.index.get_indexer(edges["source"]), distances.index.get_indexer(edges["target"])
    apart = (u >= 0) & (v >= 0) & (np.abs(u - v) >= LEAST_SEPARATION)
    return edges[apart].assign(distance=distances.to_numpy()[u[apart], v[apart]])


def _centred_ranks(values: np.ndarray) -> np.ndarray:
    return pd.DataFrame(values).rank(axis=1).to_numpy() - (values.shape[1] + 1) / 2


def _residuals(targets: list[np.ndarray], controls: list[np.ndarray]) -> list[np.ndarray]:
    if not controls:
        return targets
    design = np.stack(controls, axis=2)
    transposed = design.transpose(0, 2, 1)
    inverse = np.linalg.pinv(transposed @ design, hermitian=True)
    return [target - (design @ (inverse @ (transposed @ target[..., None])))[..., 0] for target in targets]


def _correlate(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    scale = np.sqrt((one**2).sum(axis=1) * (other**2).sum(axis=1))
    return (one * other).sum(axis=1) / np.where(scale > 1e-6, scale, np.nan)


def _with_interval(values: np.ndarray) -> list[float]:
    return [values[0], *pd.Series(values[1:]).quantile([0.025, 0.975])]
