"""The colours of all figures, views and pages, from the colour-blind-safe sets of Okabe and Ito, and of Tol."""

from __future__ import annotations

import numpy as np

INK, MUTED, FAINT = "#22272e", "#8b939e", "#d9dce1"
SITE, SECOND_SITE, HIGHLIGHT = "#009e73", "#d55e00", "#f2c500"
EFFECT, SHUFFLED, ROUTE, PARTNER = "#4a5fbd", "#d55e00", "#d55e00", "#c9a36b"
EDGES = {"directed": INK, "undirected": "#0072b2", "conflict": "#d55e00", "removed": "#cc79a7"}
# Communities that users name after a colour get that colour.
NAMED = {
    **{"green": "#009e73", "purple": "#7b4fa8", "yellow": "#f0e442", "red": "#d55e00"},
    **{"blue": "#0072b2", "orange": "#e69f00", "pink": "#cc79a7", "cyan": "#88ccee"},
}
_DISTINCT = [
    *("#88ccee", "#cc6677", "#ddcc77", "#117733", "#332288", "#aa4499"),
    *("#44aa99", "#e69f00", "#882255", "#999933", "#0072b2", "#d55e00"),
]
_RAMP_STOPS = ["#e9edf5", "#a9c4e8", "#5f86d2", "#4640a8", "#35085e"]
_RAMP_STEPS = 32


def to_rgb(colour: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(colour[1:]))


def blend(stops: list[str], share: float) -> str:
    """The colour at this share of the way through evenly spaced colours."""
    places, channels = np.linspace(0, 1, len(stops)), np.array([to_rgb(stop) for stop in stops]).T
    return "#" + bytes(round(np.interp(share, places, channel)) for channel in channels).hex()


def is_dark(colour: str) -> bool:
    return bool(np.dot(to_rgb(colour), (0.3, 0.59, 0.11)) < 135)


RAMP = [blend(_RAMP_STOPS, share) for share in np.linspace(0, 1, _RAMP_STEPS)]
CLUSTERS = _DISTINCT + [blend([colour, "#ffffff"], 0.5) for colour in _DISTINCT]
