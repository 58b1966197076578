"""Three ways to divide a network. All ignore the directions and strengths of its edges."""

from __future__ import annotations

from collections import Counter
from itertools import combinations, groupby
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

if TYPE_CHECKING:
    from allodag.causal.network import Network

_TRIALS = 50


def clusters(network: Network, seed: int = 0) -> pd.DataFrame:
    """For each variable: its component, its Infomap module, and a tuple of its link communities.

    Clusters are numbered from 1, the largest first. The link community with most of a variable's edges
    comes first; a variable with no edge has none.
    """
    size, pairs = len(network.labels), network.pairs
    communities: list[Counter[int]] = [Counter() for _ in range(size)]
    for (u, v), community in zip(pairs.tolist(), link_communities(pairs).tolist(), strict=True):
        communities[u][community] += 1
        communities[v][community] += 1
    return pd.DataFrame(
        {
            "component": components(size, pairs),
            "infomap": infomap_modules(size, pairs, seed, _TRIALS),
            "link_communities": [
                tuple(sorted(counts, key=lambda c: (-counts[c], c))) for counts in communities
            ],
        },
        network.labels,
    )


def components(size: int, pairs: np.ndarray) -> np.ndarray:
    from networkx.utils import UnionFind

    joined = UnionFind(range(size))
    for u, v in pairs.tolist():
        joined.union(u, v)
    return _by_size([joined[node] for node in range(size)])


def infomap_modules(size: int, pairs: np.ndarray, seed: int, trials: int) -> np.ndarray:
    """Two-level Infomap (Rosvall and Bergstrom 2008)."""
    from infomap import Infomap

    modules = {}
    if len(pairs):
        search = Infomap(silent=True, two_level=True, seed=seed + 1, num_trials=trials)
        search.add_links(pairs.tolist())
        modules = search.run().modules()
    return _by_size([modules.get(node, -node) for node in range(size)])


def link_communities(pairs: np.ndarray) -> np.ndarray:
    """A community for each edge (Ahn, Bagrow and Lehmann 2010), cut at the greatest partition density."""
    from networkx.utils import UnionFind

    joined = UnionFind(range(len(pairs)))
    members = {edge: (1, set(pair)) for edge, pair in enumerate(pairs.tolist())}
    density, best_density, best = 0.0, 0.0, list(range(len(pairs)))
    for _, level in groupby(_similar_edges(pairs), key=lambda merge: merge[0]):
        for _, one, other in level:
            if joined[one] != joined[other]:
                first, second = members.pop(joined[one]), members.pop(joined[other])
                joined.union(one, other)
                merged = members[joined[one]] = first[0] + second[0], first[1] | second[1]
                density += _density(*merged) - _density(*first) - _density(*second)
        # Among equal densities the later cut wins, so that trees are not left as single edges.
        if density >= best_density - 1e-9:
            best_density, best = max(density, best_density), [joined[edge] for edge in range(len(pairs))]
    return _by_size(best)


def _similar_edges(pairs: np.ndarray) -> list[tuple[float, int, int]]:
    """Edges that share a node, by falling Jaccard similarity of their other ends' neighbourhoods."""
    edges_at: dict[int, dict[int, int]] = {}
    for edge, (u, v) in enumerate(pairs.tolist()):
        edges_at.setdefault(u, {})[v] = edges_at.setdefault(v, {})[u] = edge
    around = {node: {node, *edges} for node, edges in edges_at.items()}
    merges = [
        (len(around[a] & around[b]) / len(around[a] | around[b]), edges[a], edges[b])
        for edges in edges_at.values()
        for a, b in combinations(edges, 2)
    ]
    return sorted(merges, reverse=True)


def _density(edges: int, nodes: set[int]) -> float:
    size = len(nodes)
    return edges * (edges - size + 1) / ((size - 2) * (size - 1)) if size > 2 else 0.0


def _by_size(groups: list[int]) -> np.ndarray:
    number = {group: rank for rank, (group, _) in enumerate(Counter(groups).most_common(), 1)}
    return np.array([number[group] for group in groups], dtype=int)


def adjusted_rand(one: pd.Series, other: pd.Series) -> float:
    """The agreement of two clusterings: 1 if they are the same, and 0 on average by chance."""

    def pairs_within(sizes: pd.Series) -> float:
        return float((sizes * (sizes - 1) / 2).sum())

    both = pairs_within(pd.DataFrame({"one": one, "other": other}).value_counts())
    first, second = pairs_within(one.value_counts()), pairs_within(other.value_counts())
    chance = first * second / max(len(one) * (len(one) - 1) / 2, 1)
    room = (first + second) / 2 - chance
    return (both - chance) / room if room else float("nan")
