"""The figures/ folder."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from matplotlib.figure import Figure

from allodag.analysis.results import Results
from allodag.inputs.files import FilePath
from allodag.render import canvas
from allodag.render.colourings import clustered, communities, is_simulated, parent_set_effects
from allodag.render.effect_figures import (
    intervention_figure,
    matrix_figure,
    ranking_figure,
    role_colours,
    role_key,
)
from allodag.render.evidence_figures import agreement_figure, contact_figure, stability_figure
from allodag.render.layers import lay_out
from allodag.render.network_figure import network_figure

_DPI = 200
_MOST_PIXELS = 2400  # along a side


def draw_figures(results: Results) -> dict[str, Figure]:
    """The matplotlib figures that apply to these results, by name."""
    with canvas.style():
        return dict(_figures(results))


def write_figures(results: Results, folder: FilePath) -> None:
    """Each figure as SVG, with text that stays editable, and as PNG."""
    Path(folder).mkdir(parents=True, exist_ok=True)
    with canvas.style():
        for name, figure in _figures(results):
            figure.savefig(Path(folder, f"{name}.svg"), metadata={"Date": None})
            dpi = min(_DPI, _MOST_PIXELS / figure.get_size_inches().max())
            figure.savefig(Path(folder, f"{name}.png"), dpi=dpi, pil_kwargs={"compress_level": 2})


def _figures(results: Results) -> Iterator[tuple[str, Figure]]:
    for name, figure in _that_apply(results):
        if is_simulated(results):
            figure.text(0.995, 0.008, "SIMULATED data", ha="right", fontsize=6)
        yield name, figure


def _that_apply(results: Results) -> Iterator[tuple[str, Figure]]:
    residues, layers = results.residues, lay_out(results)
    yield "network", network_figure(results, layers, clustered(residues, "infomap").marks["colour"], {})
    if residues["highlight"].any():
        yield (
            "network_site",
            network_figure(results, layers, role_colours(residues, "#ffffff"), role_key(residues)),
        )
    if (residues["community"] != "").any():
        given = communities(residues)
        yield "network_communities", network_figure(results, layers, given.marks["colour"], given.key)
    yield "ranking", ranking_figure(results)
    if parent_set_effects(results):
        yield "intervention", intervention_figure(results)
    yield "effect_matrix", matrix_figure(results)
    if results.distances is not None:
        yield "contact_map", contact_figure(results)
    if not results.false_edges.empty:
        yield "stability", stability_figure(results)
    if not results.agreement.empty:
        yield "agreement", agreement_figure(results)
