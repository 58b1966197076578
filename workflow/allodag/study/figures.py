"""The study's figures, drawn from its tables."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

from allodag.causal.alpha import fitted_alpha, published_alpha
from allodag.study.grid import SETTING, exponent_of

OKABE_ITO = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"]
STYLES = cycler(color=OKABE_ITO, marker=list("os^vD<>"))
SIZE = ["variables", "degree"]
SYMBOLS = {"variables": "n", "degree": "d"}
LABELS = {
    **{rate: rate.upper() for rate in ["tpr", "fpr", "tdr", "f1", "shd", "cpdag"]},
    "cece": "extendable by CECE",
    "collider_tpr": "TPR of colliders",
    "collider_tdr": "TDR of colliders",
    "shd_extension": "SHD of an extension's CPDAG",
    "mean_p_independent": "mean p, independences",
    "mean_p_dependent": "mean p, dependences",
    "error_share": "least share of errors",
    "choice": "alpha",
    **{f"tests_{order}": f"tests of order {order}" for order in range(5)},
    **{kind: f"{kind} edges" for kind in ["directed", "undirected", "conflict"]},
}


def draw_all(tables: dict[str, pd.DataFrame]) -> dict[str, Figure]:
    variants, separability = tables["variants"], tables["separability"]
    final, patterns = variants[variants.meek], variants[~variants.meek]
    # The stable variants share one skeleton.
    skeletons = final.replace({"variant": {"^stable .*": "stable"}}, regex=True).drop_duplicates(
        [*SETTING, "variant"]
    )
    tests = [name for name in LABELS if name.startswith("tests_") and name in final]
    p_values = ["mean_p_independent", "mean_p_dependent", "optimal_alpha", "error_share", "separable"]
    return {
        "accuracy": _lines("Accuracy at alpha 0.01", final, ["tpr", "fpr", "tdr", "f1", "shd"]),
        "tests_by_order": _lines(
            "Tests of the skeleton search", skeletons, [*tests, "tests", "highest_order"]
        ),
        "edge_kinds": _lines("Edges before Meek's rules", patterns, ["directed", "undirected", "conflict"]),
        "graph_classes": _lines("Share of results", final, ["acyclic", "extendable", "cece", "cpdag"]),
        "colliders": _lines("Accuracy of colliders", final, ["collider_tpr", "collider_tdr"]),
        "density": _density(tables["density"]),
        "alpha_curves": _alpha_curves(tables["alpha_curves"].query("experiment == 'alpha_fit'")),
        "alpha_models": _alpha_models(tables["alpha_hindsight"].query("experiment == 'alpha_held_out'")),
        "separability": _lines(
            "Separability of p-values",
            separability[separability.experiment == "separability"],
            p_values,
            x="order",
            colour="samples",
        ),
        "repairs": _lines(
            "Repairs", tables["repairs"], ["edges_lost", "shd", "shd_extension"], colour="repair"
        ),
    }


def _lines(
    title: str, table: pd.DataFrame, measures: list[str], x: str = "samples", colour: str = "variant"
) -> Figure:
    """A row of panels for each size and degree, and a column for each measure."""
    sizes = table.groupby(SIZE)
    figure, panels = _figure(title, len(sizes), len(measures))
    for row, (size, part) in zip(panels, sizes, strict=True):
        row[0].set_ylabel(_named(SIZE, size))
        for axes, measure in zip(row, measures, strict=True):
            _plot(axes, part, x, measure, colour)
    for top, bottom, measure in zip(panels[0], panels[-1], measures, strict=True):
        top.set_title(_label(measure), fontsize="medium")
        bottom.set_xlabel(x)
    return _with_legend(figure, colour)


def _alpha_models(hindsight: pd.DataFrame) -> Figure:
    degrees = hindsight.groupby("degree")
    figure, panels = _figure("Excess SHD over the best alpha, on held-out sizes", 1, len(degrees), height=3)
    for axes, (degree, part) in zip(panels[0], degrees, strict=True):
        percent = (100 * part.groupby(["choice", "variables"]).excess.mean()).reset_index()
        _plot(axes, percent, "variables", "excess", "choice")
        axes.axhline(10, color="grey", linestyle=":")
        axes.set_yscale("symlog", linthresh=1, linscale=0.4)
        axes.yaxis.set_major_formatter("{x:g}%")
        axes.set(title=_named(["degree"], [degree]), xlabel="variables", ylim=(0, 3000))
    return _with_legend(figure, "choice")


def _alpha_curves(curves: pd.DataFrame) -> Figure:
    curves = curves.assign(ratio=curves.shd / curves.groupby(SETTING).shd.transform("min").clip(1))
    title = "SHD over the least at that sample count; white was not tried"
    figure, panels = _heatmaps(title, curves, "ratio", (1, 2))
    for axes, (variables, degree), samples in panels:
        for model, style in [(fitted_alpha, "-"), (published_alpha, "--")]:
            exponents = exponent_of([model(variables, count, degree) for count in samples])
            name = model.__name__.removesuffix("_alpha")
            axes.plot(np.log10(samples), exponents, style, color=OKABE_ITO[1], label=name)
        axes.set_ylim(exponent_of(curves.alpha.max()), exponent_of(curves.alpha.min()))
    return _with_legend(figure, "choice")


def _density(density: pd.DataFrame) -> Figure:
    return _heatmaps("Mean degree of the learned graph", density, "learned_degree", (0, 6))[0]


def _heatmaps(
    title: str, table: pd.DataFrame, measure: str, limits: tuple[float, float]
) -> tuple[Figure, list[tuple[Axes, Any, list[int]]]]:
    """A panel of alpha against samples for each size and degree, listed with those and its samples."""
    figure, panels = _figure(title, table.variables.nunique(), table.degree.nunique(), height=1.6)
    drawn = []
    for axes, (size, part) in zip(panels.flat, table.groupby(SIZE), strict=True):
        cells = part.pivot(index="alpha", columns="samples", values=measure)
        mesh = axes.pcolormesh(
            np.log10(cells.columns), exponent_of(cells.index), cells, cmap="cividis", clim=limits
        )
        axes.set_title(_named(SIZE, size), fontsize="medium")
        drawn.append((axes, size, cells.columns.tolist()))
    for axes in panels[-1]:
        axes.set_xlabel("log10 samples")
    figure.supylabel("e, where alpha = 10^(-10^e)", fontsize="medium")
    figure.colorbar(mesh, ax=panels, shrink=0.4, extend="max")
    return figure, drawn


def _figure(title: str, rows: int, columns: int, height: float = 1.9) -> tuple[Figure, np.ndarray]:
    figure = Figure(figsize=(max(2.6 * columns, 8), height * rows + 1), dpi=110, layout="constrained")
    figure.suptitle(f"{title} (simulated data)")
    return figure, figure.subplots(rows, columns, squeeze=False, sharex=True)


def _plot(axes: Axes, table: pd.DataFrame, x: str, y: str, colour: str) -> None:
    """Error bars, where the table has standard errors, are 95% confidence intervals."""
    for (name, line), style in zip(table.groupby(colour), STYLES(), strict=False):
        errors = 1.96 * line[f"{y}_se"] if f"{y}_se" in line else None
        axes.errorbar(line[x], line[y], errors, label=str(name), markersize=3, linewidth=1, **style)
    if x == "order":
        axes.locator_params("x", integer=True)
    else:
        axes.set_xscale("log")
    if y.startswith("tests"):
        axes.set_yscale("symlog", linthresh=1)
        axes.set_ylim(0, 2 * table.tests.max())
    axes.spines[["top", "right"]].set_visible(False)


def _with_legend(figure: Figure, key: str) -> Figure:
    handles, names = figure.axes[0].get_legend_handles_labels()
    figure.legend(handles, names, title=_label(key), loc="outside lower center", ncols=5, fontsize="small")
    return figure


def _label(column: str) -> str:
    return LABELS.get(column, column.replace("_", " "))


def _named(keys: Sequence[str], values: Sequence[float]) -> str:
    return ", ".join(f"{SYMBOLS[key]} = {value:g}" for key, value in zip(keys, values, strict=True))
