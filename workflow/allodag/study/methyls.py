"""Simulate the Ile, Leu and Val methyl shifts of a set of samples from a known causal network."""

import numpy as np
import pandas as pd

from allodag.errors import InputError
from allodag.inputs.structure import Structure, coordinates
from allodag.samples.shifts import WEIGHTS, variable_labels

_TYPICAL = {  # 1H and 13C shifts in ppm
    ("I", "CD1"): (0.7, 13.4),
    ("L", "CD1"): (0.75, 24.7),
    ("L", "CD2"): (0.7, 24.1),
    ("V", "CG1"): (0.8, 21.5),
    ("V", "CG2"): (0.8, 21.3),
}
_SPREAD = (0.25, 1.4)  # ppm, between probes
_PRECISION = (0.001, 0.005)  # ppm, of a peak's position
_NEAR = 8.0  # Å between methyl carbons
_DEGREE = 2
_LOST = 0.01  # the share of peaks that are not found


def simulate_methyl_shifts(
    structure: Structure, chain: str, *, samples: int, probes: int, seed: int, states: int = 1
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A long table of simulated shifts, and the edges (source, target, weight) that made them.

    The combined shifts follow a linear Gaussian DAG between methyls within 8 Å of each other. A state moves
    each probe by a constant. Sources and targets are labelled as the analysis of the table labels them.
    """
    rng = np.random.default_rng(seed)
    methyls = _central_methyls(structure, chain, probes)
    weights = _random_network(coordinates(methyls), rng)
    state = np.arange(samples) * states // samples
    response = rng.normal(size=(samples, probes)) @ np.linalg.inv(np.eye(probes) - weights)
    response /= response.std(axis=0)
    response += rng.normal(size=(states, probes))[state] * (states > 1)
    proton, carbon = _peak_positions(methyls, response, rng)
    table = pd.DataFrame(
        {
            "sample": np.repeat([f"simulated_{number + 1}" for number in range(samples)], probes),
            "state": np.repeat([f"state_{number + 1}" for number in state], probes),
            **{column: np.tile(methyls[column], samples) for column in ("residue", "aa", "atom")},
            "H": proton.ravel().round(4),
            "C": carbon.ravel().round(3),
        }
    )
    table = table[rng.random(len(table)) >= _LOST].drop(columns=[] if states > 1 else "state")
    labels = variable_labels(methyls["residue"], methyls["atom"])
    source, target = np.nonzero(weights)
    edges = {"source": labels[source], "target": labels[target], "weight": weights[source, target].round(3)}
    return table.reset_index(drop=True), pd.DataFrame(edges)


def _central_methyls(structure: Structure, chain: str, probes: int) -> pd.DataFrame:
    atoms = structure.protein(chain)
    methyls = atoms[pd.MultiIndex.from_frame(atoms[["aa", "atom"]]).isin(list(_TYPICAL))]
    if len(methyls) < probes:
        raise InputError(
            structure.path,
            f"chain {chain} has {len(methyls)} Ile, Leu and Val methyls.",
            "Ask for fewer probes.",
        )
    places = coordinates(methyls)
    central = np.linalg.norm(places - places.mean(axis=0), axis=1).argsort(kind="stable")[:probes]
    return methyls.iloc[np.sort(central)].reset_index(drop=True)


def _random_network(places: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Weights from row to column, on a random choice of the near pairs, directed along a random order."""
    rank = rng.permutation(len(places))
    near = np.linalg.norm(places[:, None] - places, axis=2) < _NEAR
    pairs = rng.permutation(np.argwhere(near & (rank[:, None] < rank)))[: _DEGREE * len(places) // 2]
    weights = np.zeros(near.shape)
    weights[tuple(pairs.T)] = rng.uniform(0.5, 1, len(pairs)) * rng.choice([-1, 1], len(pairs))
    return weights


def _peak_positions(
    methyls: pd.DataFrame, response: np.ndarray, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Each peak moves along its own line in the spectrum, as under fast exchange."""
    typical = np.array([_TYPICAL[methyl] for methyl in zip(methyls["aa"], methyls["atom"], strict=True)])
    rest = typical + rng.normal(size=typical.shape) * _SPREAD
    combined = response * rng.uniform(0.015, 0.05, len(methyls))
    proton_share = rng.uniform(-0.3, 1, len(methyls))
    moves = np.stack([combined * proton_share, combined * (1 - proton_share) / WEIGHTS["C"]], axis=2)
    peaks = rest + moves + rng.normal(size=moves.shape) * _PRECISION
    return peaks[..., 0], peaks[..., 1]
