"""The network in layers, after figures 6.1, 6.3 and 6.4 of Dannenberg (2021)."""

from __future__ import annotations

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import EllipseCollection, PathCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.path import Path

from allodag.analysis.results import Results
from allodag.render import canvas, palette
from allodag.render.layers import FONT_SIZE, NODE_HEIGHT, Layers

_DASHES = {"directed": "solid", "undirected": "solid", "conflict": "dashed", "removed": "dotted"}
_HEAD = np.array([[0, 0], [-5.5, 2.2], [-5.5, -2.2]])  # points along and across the edge
_MARGIN, _LEGEND, _LEAST_WIDTH = 14, 44, 520  # points


def network_figure(results: Results, layers: Layers, colours: pd.Series, key: dict[str, str]) -> Figure:
    """One point of the layout is one point of the figure, so labels always fit their nodes."""
    nodes, edges = layers.nodes, layers.edges
    points = np.vstack([nodes[["x", "y"]], *edges["curve"]]) if len(nodes) else np.zeros((1, 2))
    middle = (points.max(axis=0) + points.min(axis=0)) / 2
    size = np.maximum(
        np.ptp(points, axis=0) + 2 * _MARGIN + (max(nodes["width"], default=0), 0), (_LEAST_WIDTH, 60)
    )
    figure, (axes,) = canvas.panels((size[0] / 72, (size[1] + _LEGEND) / 72), margins=(0, 0, 0, _LEGEND / 72))
    low, high = middle - size / 2, middle + size / 2
    axes.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
    axes.set_axis_off()
    if edges.empty:
        canvas.note(axes, "The network has no edge.")
        return figure
    in_site = results.residues.loc[nodes.index, "in_site"].to_numpy()
    handles = _draw_edges(axes, edges)
    _draw_nodes(axes, nodes, colours.reindex(nodes.index).fillna("#ffffff"), in_site)
    if in_site.any() and "site" not in key:
        handles.append(Line2D([], [], ls="", marker="o", ms=8, mfc="white", mec="black", mew=2, label="site"))
    canvas.legend(figure, key, handles, columns=7)
    if layers.left_out:
        shown = f"Left out: {layers.left_out:,} edges further from the site and the top residues."
        figure.text(0.01, 3 / size[1], shown, color=palette.MUTED)
    return figure


def _draw_edges(axes: Axes, edges: pd.DataFrame) -> list[Line2D]:
    kinds, handles = edges["kind"].where(edges["kept"], "removed"), []
    for kind, colour in palette.EDGES.items():
        if (chosen := edges[kinds == kind]).empty:
            continue
        paths = [Path(curve, [Path.MOVETO] + [Path.CURVE4] * (len(curve) - 1)) for curve in chosen["curve"]]
        widths = np.where(chosen["stable"], 1.5, 0.6 if kind != "removed" else 1)
        lines = PathCollection(
            paths, facecolors="none", edgecolors=colour, linewidths=widths, linestyles=_DASHES[kind]
        )
        axes.add_collection(lines, autolim=False)
        heads = [_head(curve) for curve in chosen.loc[chosen["kind"] != "undirected", "curve"]]
        heads += [_head(curve[::-1]) for curve in chosen.loc[chosen["kind"] == "conflict", "curve"]]
        axes.add_collection(PolyCollection(heads, facecolors=colour, linewidths=0), autolim=False)
        marker = ">" if kind == "directed" else ""
        handles.append(Line2D([], [], color=colour, ls=_DASHES[kind], lw=1, marker=marker, ms=4, label=kind))
    if edges["stable"].any():
        handles.append(Line2D([], [], color=palette.INK, lw=2, label="stable (thick)"))
    return handles


def _head(curve: np.ndarray) -> np.ndarray:
    along = curve[-1] - curve[-3:-1].mean(axis=0)
    x, y = along / (np.hypot(*along) or 1)
    return curve[-1] + _HEAD @ np.array([[x, y], [-y, x]])


def _draw_nodes(axes: Axes, nodes: pd.DataFrame, colours: pd.Series, in_site: np.ndarray) -> None:
    ellipses = EllipseCollection(
        *(nodes["width"].to_numpy(), NODE_HEIGHT, 0),
        units="xy",
        offsets=nodes[["x", "y"]].to_numpy(),
        offset_transform=axes.transData,
        facecolors=list(colours),
        edgecolors=np.where(in_site, "black", palette.MUTED),
        linewidths=np.where(in_site, 2, 0.5),
    )
    axes.add_collection(ellipses, autolim=False)
    for text, x, y, colour in zip(nodes["text"], nodes["x"], nodes["y"], colours, strict=True):
        ink = "white" if palette.is_dark(colour) else "black"
        axes.text(x, y - 0.36 * FONT_SIZE, text, ha="center", fontsize=FONT_SIZE, color=ink)
