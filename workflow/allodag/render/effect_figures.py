"""Figures of the effects: along the sequence, for each parent set, and between all pairs."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import LinearSegmentedColormap, PowerNorm
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D

from allodag.analysis.results import Results
from allodag.render import canvas, palette
from allodag.render.colourings import parent_set_effects, ranked_by
from allodag.render.layers import shortened

_ROLES = {
    "highlight": ("highlighted", palette.HIGHLIGHT),
    "in_second_site": ("second site", palette.SECOND_SITE),
    "in_site": ("site", palette.SITE),
}
_TOP = 20
_MOST_CELLS = 500


def ranking_figure(results: Results) -> Figure:
    """All residues along the sequence, and the first twenty by rank."""
    name = ranked_by(results)
    residues = results.residues[results.residues[name].notna()]
    top = residues[residues["rank"].notna()].sort_values("rank").head(_TOP)
    figure, (along, best) = canvas.panels((7.2, 4.8), (2, 1), hspace=0.55)
    for axes, shown, title in ((along, residues, "Along the sequence"), (best, top, "Highest ranks")):
        _bars(axes, shown, shown[name], most_ticks=12 if axes is along else _TOP)
        if name == "site_effect":
            bounds = shown[["site_effect_low", "site_effect_high"]].dropna().to_numpy().T
            axes.vlines(
                np.arange(bounds.shape[1]), *bounds, color=palette.INK, lw=min(0.9, 40 / (len(shown) + 1))
            )
        axes.set(title=title, ylabel=name.replace("_", " ").capitalize(), ylim=(0, None))
    best.tick_params("x", labelsize=6.5)
    interval = Line2D([], [], color=palette.INK, ls="", marker="|", ms=9, label="90% of subsamples")
    canvas.legend(figure, role_key(residues), [interval] if residues["site_effect_low"].notna().any() else [])
    return figure


def intervention_figure(results: Results) -> Figure:
    """Figures 6.6 and 6.7 of Dannenberg (2021): a row for each parent set, then IDA without truncation."""
    sets, source = parent_set_effects(results), results.site_effects["source"].iloc[0]
    residues = results.residues[results.residues["used"]]
    rows = [(parents, table["effect"]) for parents, table in sets]
    rows.append((f"{sets[0][0]}, untruncated", sets[0][1]["untruncated"]))
    figure, panels = canvas.panels((7.2, 0.8 + 1.25 * len(rows)), (len(rows), 1), hspace=0.45)
    highest = 1.1 * max(effects.max() for _, effects in rows) or 1
    for axes, (parents, effects) in zip(panels, rows, strict=True):
        # The intervention itself fills the height of its panel.
        _bars(
            axes,
            residues,
            effects.reindex(residues.index, fill_value=highest),
            12 if axes is panels[-1] else 0,
        )
        axes.set(
            title=f"Effect of {shortened(source)}, {parents[:80]}", ylabel="|Effect| (SD)", ylim=(0, highest)
        )
        axes.locator_params("y", nbins=3)
    canvas.legend(figure, role_key(residues))
    return figure


def matrix_figure(results: Results) -> Figure:
    matrix = results.effect_matrix
    values = matrix.to_numpy(np.float32, copy=True)
    np.fill_diagonal(values, 0)
    figure, (axes,) = canvas.panels((5.6, 5), margins=(0.8, 1, 0.75, 0.45))
    colours = LinearSegmentedColormap.from_list("effect", ["white", *palette.RAMP])
    image = show_matrix(axes, values, cmap=colours, norm=PowerNorm(0.5, 0, float(values.max()) or 1))
    mark_axes(axes, list(matrix.index), results.residues.loc[matrix.index, "in_site"].to_numpy())
    axes.set(xlabel="Target", ylabel="Intervention")
    figure.colorbar(image, figure.add_axes((0.875, 0.3, 0.02, 0.46)), label="Mean |effect| (SD)")
    return figure


def show_matrix(axes: Axes, values: np.ndarray, **style: Any) -> AxesImage:
    """A large matrix shows the greatest value of each block, so that no strong entry falls between pixels."""
    size = len(values)
    starts = np.arange(0, size, -(-size // _MOST_CELLS))
    pooled = np.maximum.reduceat(np.maximum.reduceat(values, starts, axis=0), starts, axis=1)
    return axes.imshow(pooled, extent=(-0.5, size - 0.5, size - 0.5, -0.5), interpolation="none", **style)


def mark_axes(axes: Axes, labels: list[str], in_site: np.ndarray) -> None:
    """Label both axes of a matrix, and mark the site along them."""
    for axis in (axes.xaxis, axes.yaxis):
        canvas.label_ticks(axis, labels, 8)
    axes.spines[:].set_visible(True)
    places, edge = np.flatnonzero(in_site), np.full(in_site.sum(), -0.5)
    axes.plot(
        places, edge, ls="", marker=2, color=palette.SITE, mew=1.5, clip_on=False, scalex=False, scaley=False
    )
    axes.plot(
        edge + len(labels),
        places,
        ls="",
        marker=1,
        color=palette.SITE,
        mew=1.5,
        clip_on=False,
        scalex=False,
        scaley=False,
    )


def role_colours(residues: pd.DataFrame, plain: str = palette.EFFECT) -> pd.Series:
    colours = pd.Series(plain, residues.index)
    for column, (_, colour) in _ROLES.items():
        colours[residues[column]] = colour
    return colours


def role_key(residues: pd.DataFrame) -> dict[str, str]:
    return dict(role for column, role in reversed(_ROLES.items()) if residues[column].any())


def _bars(axes: Axes, residues: pd.DataFrame, heights: pd.Series, most_ticks: int) -> None:
    """One collection, which draws far faster than a patch for each bar."""
    x = np.arange(len(residues))[:, None] + [-0.42, -0.42, 0.42, 0.42]
    y = heights.to_numpy(float)[:, None] * [0, 1, 1, 0]
    axes.add_collection(
        PolyCollection(list(np.dstack([x, y])), facecolors=list(role_colours(residues)), lw=0)
    )
    axes.autoscale_view()
    axes.set(xlim=(-1, max(len(residues), 1)), xticks=[])
    if most_ticks and len(residues):
        canvas.label_ticks(axes.xaxis, list(residues.index), most_ticks)
