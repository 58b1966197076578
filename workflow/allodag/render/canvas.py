"""The style and frame of all figures. Layouts are fixed, since automatic ones draw everything twice."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Any

import matplotlib
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from allodag.render import palette
from allodag.render.layers import shortened

_STYLE: dict[Any, Any] = {
    "font.size": 8,
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans", "Arial"],
    "text.parse_math": False,  # a label such as $x$ is text
    "text.usetex": False,
    "text.hinting": "none",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 8,
    "axes.titlelocation": "left",
    "axes.titley": 1,  # saves measuring the tick labels
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "allodag",
}


def style() -> AbstractContextManager[None]:
    return matplotlib.rc_context(_STYLE)


def panels(
    size: tuple[float, float],
    grid: tuple[int, int] = (1, 1),
    margins: tuple[float, float, float, float] = (0.7, 0.15, 0.6, 0.35),
    **spacing: float,
) -> tuple[Figure, list[Axes]]:
    """Sizes are in inches, and the margins are left, right, bottom and top."""
    (width, height), (left, right, bottom, top) = size, margins
    figure = Figure(figsize=size)
    frame = {
        "left": left / width,
        "right": 1 - right / width,
        "bottom": bottom / height,
        "top": 1 - top / height,
    }
    return figure, list(figure.subplots(*grid, squeeze=False, gridspec_kw=frame | spacing).flat)


def legend(figure: Figure, key: dict[str, str], others: Sequence[Artist] = (), columns: int = 6) -> None:
    """Above the panels: a patch for each meaning, then the other artists."""
    handles = [*(Patch(color=colour, label=shortened(meaning)) for meaning, colour in key.items()), *others]
    if handles:
        labels = [str(handle.get_label()) for handle in handles]
        figure.legend(handles, labels, loc="upper center", ncols=columns, handlelength=1.6, columnspacing=1.4)


def label_ticks(axis: Axis, labels: Sequence[str], most: int = 12) -> None:
    places = range(0, len(labels), -(-len(labels) // most))
    texts = [shortened(labels[place]) for place in places]
    crowded = axis.axis_name == "x" and max(map(len, texts)) > 5  # type: ignore[attr-defined]
    slanted: dict[str, Any] = {"rotation": 40, "rotation_mode": "anchor", "ha": "right", "fontsize": 6}
    axis.set_ticks(places, texts, **(slanted if crowded else {}))


def note(axes: Axes, text: str) -> None:
    axes.text(0.5, 0.5, text, ha="center", va="center", color=palette.MUTED, transform=axes.transAxes)
