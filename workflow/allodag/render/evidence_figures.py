"""Figures of how far to believe the network: contacts, stability and measurements."""

from __future__ import annotations

import numpy as np
from matplotlib.artist import Artist
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure

from allodag.analysis.agreement import comparable
from allodag.analysis.results import Results
from allodag.analysis.stability import LEAST_STABILITY, MOST_FALSE
from allodag.inputs.geometry import CONTACT
from allodag.render import canvas, palette
from allodag.render.effect_figures import mark_axes, show_matrix


def contact_figure(results: Results) -> Figure:
    """The network's edges above the diagonal, and the stable edges below it."""
    distances, positions = results.distances, results.residues["position"]
    assert distances is not None
    figure, (axes,) = canvas.panels((5.2, 5.3), margins=(0.65, 0.25, 0.55, 0.45))
    contacts = (distances.to_numpy() < CONTACT).astype(np.uint8)
    show_matrix(axes, contacts, cmap=ListedColormap(["white", palette.FAINT]), vmin=0, vmax=1)
    mark_axes(axes, list(distances.index), distances.index.isin(results.summary["site"]))
    stable = results.stability[results.stability["stable"]]
    pairs = []
    for edges, above in ((results.edges, True), (stable, False)):
        ends = np.column_stack(
            [distances.index.get_indexer(positions[edges[end]]) for end in ("source", "target")]
        )
        ends = np.sort(ends[(ends >= 0).all(axis=1)], axis=1)
        pairs.append(ends if above else ends[:, ::-1])
    rows, columns = np.vstack(pairs).T
    touching, size = contacts[rows, columns] == 1, float(np.clip(330 / len(distances), 1.2, 3.5))
    kinds = (
        (touching, "o", palette.EFFECT, "edge in contact"),
        (~touching, "x", palette.SHUFFLED, "edge, no contact"),
    )
    handles = [
        axes.plot(columns[chosen], rows[chosen], marker, color=colour, ms=size, mew=0.7, label=label)[0]
        for chosen, marker, colour, label in kinds
    ]
    axes.set(xlabel="Residue", ylabel="Residue")
    if len(stable):
        axes.set_xlabel("Above the diagonal: the network. Below it: stable edges.")
    canvas.legend(figure, {f"under {CONTACT:g} Å": palette.FAINT}, handles)
    return figure


def stability_figure(results: Results) -> Figure:
    curve, threshold = results.false_edges, results.summary["stability_threshold"]
    figure, (counts, shares) = canvas.panels((7.2, 2.9), (1, 2), (0.7, 0.15, 0.5, 0.35), wspace=0.28)
    handles: list[Artist] = [
        *counts.plot(curve["stability"], curve["edges"], color=palette.EFFECT, label="these data"),
        *counts.plot(
            curve["stability"], curve["shuffled_edges"], "--", color=palette.SHUFFLED, label="shuffled"
        ),
    ]
    counts.set_yscale("symlog", linthresh=1, linscale=0.4)
    ticks = [
        0,
        *(10**power for power in range(len(str(int(curve[["edges", "shuffled_edges"]].max().max()))))),
    ]
    counts.set_yticks(ticks, [f"{tick:,}" for tick in ticks])
    counts.set(ylabel="Edges at least this stable", ylim=(0, None))
    shares.plot(curve["stability"], curve["false_share"], color=palette.INK)
    handles += shares.fill(
        [LEAST_STABILITY, 1, 1, LEAST_STABILITY],
        [0, 0, MOST_FALSE, MOST_FALSE],
        palette.RAMP[5],
        label="signal",
    )
    shares.set(ylabel="Estimated share of false edges", ylim=(0, 1.03))
    for axes in (counts, shares):
        axes.set(xlabel="Stability (share of subsamples)", xlim=(0, 1))
    if threshold:
        lines = [
            axes.axvline(threshold, color=palette.MUTED, ls=":", label="threshold")
            for axes in (counts, shares)
        ]
        handles.append(lines[0])
    canvas.legend(figure, {}, handles)
    return figure


def agreement_figure(results: Results) -> Figure:
    table, agreement = comparable(results.residues), results.agreement.set_index("predictor")
    name = agreement.index[0]
    figure, (scatter, forest) = canvas.panels((7.2, 3.2), (1, 2), (0.7, 0.15, 0.5, 0.45), wspace=0.5)
    scatter.plot(table[name], table["measured"], "o", color=palette.EFFECT, ms=3.5, mew=0, alpha=0.8)
    title = f"Spearman {agreement.at[name, 'spearman']:.2f}, {len(table)} residues outside the site"
    scatter.set(xlabel=name.replace("_", " ").capitalize(), ylabel="Measured effect", title=title)
    scatter.locator_params(nbins=5)
    kinds = {
        "spearman": (-0.15, "o", palette.EFFECT, "Spearman"),
        "partial": (0.15, "s", palette.SHUFFLED, "given conservation, distance and burial"),
    }
    handles = []
    for column, (shift, marker, colour, label) in kinds.items():
        rows = np.arange(len(agreement)) + shift
        forest.hlines(rows, agreement[f"{column}_low"], agreement[f"{column}_high"], color=colour, lw=1)
        handles += forest.plot(agreement[column], rows, marker, color=colour, ms=4, label=label)
    forest.axvline(0, color=palette.MUTED, lw=0.6)
    forest.set_yticks(range(len(agreement)), agreement.index.str.replace("_", " "))
    forest.set(xlabel="Correlation, with its 95% interval", ylim=(len(agreement) - 0.5, -0.5))
    canvas.legend(figure, {}, handles)
    return figure
