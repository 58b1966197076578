"""Lay the network out in layers with Graphviz, which sees numbers only and never a label."""

from __future__ import annotations

from dataclasses import dataclass
from graphlib import TopologicalSorter

import numpy as np
import pandas as pd
import pygraphviz

from allodag.analysis.results import Results

MOST_EDGES = 400  # more are neither readable nor quick to lay out
NODE_HEIGHT, FONT_SIZE = 16, 8  # points
_LONGEST_LABEL = 16
_EDGES_PER_NODE = 2.5  # on average; denser graphs need many layers, and their layout takes minutes


@dataclass(frozen=True)
class Layers:
    nodes: pd.DataFrame  # by label: text, x, y and width, in points
    edges: (
        pd.DataFrame
    )  # as in Results, with `curve`, the control points of cubic Béziers from source to target
    left_out: int  # edges


def lay_out(results: Results) -> Layers:
    edges = _part_that_matters(results)
    residues = results.residues
    labels = residues.index[residues.index.isin([*edges["source"], *edges["target"]])]
    texts = [shortened(label) for label in labels]
    nodes = pd.DataFrame({"text": texts, "width": [max(22, 8 + 5.4 * len(text)) for text in texts]}, labels)
    graph = pygraphviz.AGraph(
        directed=True,
        ranksep=0.22,
        nodesep=0.07,
        nslimit=4,
        nslimit1=4,
        mclimit=0.5,
        pack=10,
        packmode="graph",
    )
    graph.node_attr.update(shape="ellipse", fixedsize="true", label="", height=NODE_HEIGHT / 72)
    graph.edge_attr.update(dir="none")
    for node, width in enumerate(nodes["width"]):
        graph.add_node(node, width=width / 72)
    # All edges follow the extension's order. Otherwise Graphviz would break cycles by turning kept edges up.
    place = _causal_order(results)
    turned = [place[u] > place[v] for u, v in zip(edges["source"], edges["target"], strict=True)]
    ends = np.column_stack([labels.get_indexer(edges[end]) for end in ("source", "target")]).tolist()
    pairs = [pair[::-1] if turn else pair for pair, turn in zip(ends, turned, strict=True)]
    graph.add_edges_from(pairs)
    graph.layout("dot")
    places = np.array([_points(graph.get_node(node))[0] for node in range(len(nodes))]).reshape(-1, 2)
    curves = [
        _points(graph.get_edge(*pair))[:: -1 if turn else 1] for pair, turn in zip(pairs, turned, strict=True)
    ]
    return Layers(
        nodes.assign(x=places[:, 0], y=places[:, 1]),
        edges.assign(curve=pd.Series(curves, edges.index, dtype=object)),
        len(results.edges) - len(edges),
    )


def shortened(label: str) -> str:
    text = " ".join(label.split())
    return text if len(text) <= _LONGEST_LABEL else f"{text[: _LONGEST_LABEL - 5]}…{text[-4:]}"


def _causal_order(results: Results) -> dict[str, int]:
    sorter: TopologicalSorter[str] = TopologicalSorter(dict.fromkeys(results.residues.index, ()))
    for source, target in zip(results.dag["source"], results.dag["target"], strict=True):
        sorter.add(target, source)
    return {label: place for place, label in enumerate(sorter.static_order())}


def _points(item: pygraphviz.Node | pygraphviz.Edge) -> np.ndarray:
    return np.array([point.split(",") for point in item.attr["pos"].split()], dtype=float)


def _part_that_matters(results: Results) -> pd.DataFrame:
    """Of a large network, the best edges within the fewest steps of the site and the top residues."""
    edges, residues = results.edges, results.residues
    nodes = len({*edges["source"], *edges["target"]})
    most = min(MOST_EDGES, max(100, int(_EDGES_PER_NODE * nodes)))
    if len(edges) <= most:
        return edges
    reached = set(residues.index[residues["in_site"] | (residues["rank"].fillna(np.iinfo(int).max) <= 20)])
    remoteness = pd.Series(0, edges.index)
    for _ in range(6):
        touching = edges["source"].isin(reached) | edges["target"].isin(reached)
        remoteness += ~touching
        reached |= {*edges.loc[touching, "source"], *edges.loc[touching, "target"]}
    order = edges.assign(remoteness=remoteness).sort_values(
        ["remoteness", "stability", "p_max"], ascending=[True, False, True], kind="stable"
    )
    return edges.loc[order.index[:most]].sort_index()
