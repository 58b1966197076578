"""The graphs that stand for a DAG's equivalence class, and the classes of graphs that PC may return."""

import numpy as np

from allodag.causal.colliders import orient_colliders
from allodag.causal.extension import NO_NODE, constraints_of, extends, peel
from allodag.causal.graph import CONFLICT, neighbour_lists, unshielded_triples
from allodag.causal.meek import apply_meek_rules

NO_TRIPLES = np.empty((0, 3), np.int64)


def skeleton_of(marks: np.ndarray) -> np.ndarray:
    return ((marks | marks.T) != 0).view(np.int8)


def colliders_of(dag: np.ndarray) -> np.ndarray:
    """The rows (a, b, c), a < c, with a -> b <- c and no edge between a and c."""
    skeleton = skeleton_of(dag)
    triples = unshielded_triples(skeleton, *neighbour_lists(skeleton))
    a, b, c = triples.T
    return triples[(a < c) & dag[a, b] & dag[c, b]]


def pattern_of(dag: np.ndarray) -> np.ndarray:
    """The skeleton with only the colliders directed."""
    return orient_colliders(skeleton_of(dag), colliders_of(dag))


def cpdag_of(dag: np.ndarray) -> np.ndarray:
    return apply_meek_rules(pattern_of(dag), NO_TRIPLES)


def some_extension(marks: np.ndarray, ambiguous: np.ndarray = NO_TRIPLES) -> np.ndarray | None:
    """One DAG that CECE finds, if there is any."""
    peeled_at = peel(constraints_of(marks, ambiguous), NO_NODE)
    return (marks != 0) & (peeled_at[:, None] > peeled_at) if peeled_at.all() else None


def graph_classes(marks: np.ndarray) -> dict[str, bool]:
    """The classes of Dannenberg (2021), figure 5.1. Only `cece` lets a conflict edge take a direction."""
    # Arrows alone extend if they form no cycle, and undirected edges alone if they are chordal.
    acyclic, chordal = (
        extends(constraints_of(part.view(np.int8), NO_TRIPLES))
        for part in (marks > marks.T, (marks == 1) & (marks.T == 1))
    )
    dag = some_extension(marks)
    pdag = acyclic and not (marks == CONFLICT).any()
    return {
        "acyclic": acyclic,
        "chordal": chordal,
        "pdag": pdag,
        "extendable": pdag and dag is not None,
        "cece": dag is not None,
        "cpdag": dag is not None and np.array_equal(cpdag_of(dag), marks),
    }
