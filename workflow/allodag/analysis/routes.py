"""The most stable routes between two sets of residues."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise

import networkx as nx
import pandas as pd

COLUMNS = ["source", "target", "direction", "steps", "stability", "joint_stability", "route"]
_LEAST_SUPPORT = 0.1
_STEP_COST = 0.01  # so that the shorter of two equally stable routes wins


def steps_of_stability(edges: pd.DataFrame) -> pd.DataFrame:
    """Each way along each edge, with the share of subsamples in which it is there and may point that way."""
    either = edges["undirected"] + edges["conflict"]
    return _both_ways(edges, edges["forward"] + either, edges["backward"] + either)


def steps_of_network(edges: pd.DataFrame) -> pd.DataFrame:
    """The same for a single graph, where each possible step has full support."""
    return _both_ways(edges, pd.Series(1.0, edges.index), (edges["kind"] != "directed").astype(float))


def _both_ways(edges: pd.DataFrame, forward: pd.Series, backward: pd.Series) -> pd.DataFrame:
    along = pd.DataFrame({"source": edges["source"], "target": edges["target"], "support": forward})
    against = pd.DataFrame({"source": edges["target"], "target": edges["source"], "support": backward})
    steps = pd.concat([along, against], ignore_index=True)
    return steps[steps["support"] >= _LEAST_SUPPORT]


def find_routes(steps: pd.DataFrame, site: Sequence[str], others: Sequence[str]) -> pd.DataFrame:
    """For each other residue, the route from the site and the route to it whose supports have the greatest product.

    `stability` is the support of a route's weakest step, and `joint_stability` that product.
    """
    graph = nx.DiGraph()
    graph.add_nodes_from(site)
    for source, target, support in steps.itertuples(index=False):
        graph.add_edge(source, target, support=support, weight=_STEP_COST - math.log(min(support, 1)))
    outward = nx.multi_source_dijkstra_path(graph, list(site))
    inward = {
        end: path[::-1] for end, path in nx.multi_source_dijkstra_path(graph.reverse(), list(site)).items()
    }
    rows = []
    for other in others:
        for direction, paths in (("from site", outward), ("to site", inward)):
            if len(path := paths.get(other, [])) > 1:
                supports = [graph.edges[step]["support"] for step in pairwise(path)]
                rows.append(
                    (
                        path[0],
                        path[-1],
                        direction,
                        len(supports),
                        min(supports),
                        math.prod(supports),
                        tuple(path),
                    )
                )
    return pd.DataFrame(rows, columns=COLUMNS)


def routes_through(routes: pd.DataFrame) -> pd.Series:
    """How many routes pass through each residue, their ends not counted."""
    return pd.Series(
        [residue for route in routes["route"] for residue in route[1:-1]], dtype=object
    ).value_counts()
