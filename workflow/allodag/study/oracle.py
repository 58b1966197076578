"""Perfect knowledge of independence: d-separation, and a test that gives PC the same answers."""

import numpy as np

from allodag.causal.fisher import FisherZ
from allodag.study.random_dags import LinearModel


def d_separated(dag: np.ndarray, sets: np.ndarray) -> np.ndarray:
    """For each row of `sets`, a matrix that says which pairs of the other nodes it d-separates.

    Two nodes are connected if a chain of treks joins them that meets the set at its joints and nowhere else.
    """
    given = membership(sets, len(dag))
    # Entry (u, v) of the inverse counts the directed paths from u to v that leave no member of the set.
    reaches = (np.linalg.inv(np.eye(len(dag)) - (dag & ~given[:, :, None])) > 0.5).astype(float)
    connected = reaches.mT @ reaches > 0
    for joints in sets.T:
        at_joint = connected[np.arange(len(sets)), joints]
        connected |= at_joint[:, :, None] & at_joint[:, None, :]
    return ~connected


def membership(sets: np.ndarray, size: int) -> np.ndarray:
    return (sets[:, :, None] == np.arange(size)).any(axis=1)


def oracle_test(model: LinearModel) -> FisherZ:
    """The d-separation oracle in the form that the compiled PC takes.

    With random weights, a true partial correlation is 0 just where the DAG d-separates. This sample size and
    level accept those below 1.3e-11, which leaves room for rounding.
    """
    return FisherZ(model.true_correlation(), samples=10**18, alpha=0.99)
