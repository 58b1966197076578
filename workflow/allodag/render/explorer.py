"""The data behind the page's interactive parts."""

from __future__ import annotations

import base64
import json
import zlib
from typing import Any

import numpy as np
import pandas as pd

from allodag.analysis.results import Results
from allodag.render import palette
from allodag.render.colourings import MARKED_RADIUS, RADII, Colouring, clustered, ranked_by, shown_edges
from allodag.render.scene import ARROW_COLOURS, ARROW_RADIUS, HEAD_RADIUS, Scene

_COLUMNS = {
    "rank": "Rank",
    "site_effect": "Site effect",
    "network_effect": "Network effect",
    "network_effect_shuffled": "If shuffled",
    "score": "Score",
    "conservation": "Conservation",
    "burial": "Burial (-RSA)",
    "site_distance": "To site (Å)",
    "measured": "Measured",
    "infomap": "Module",
    "routes": "Routes",
}


def explorer_data(results: Results, colourings: dict[str, Colouring]) -> dict[str, Any]:
    residues, scene = named_residues(results), Scene.of_results(results)
    residues = residues[residues["used"] | (residues["position"] != "") | residues["score"].notna()]
    residues = residues.assign(module_colour=clustered(residues, "infomap").marks["colour"])
    columns = {name: title for name, title in _COLUMNS.items() if residues[name].notna().any()}
    others = ["residue", "name", "position", "in_site", "reason", "group", "module_colour"]
    return {
        "name": results.summary["name"],
        "columns": columns,
        "rankedBy": ranked_by(results),
        "residues": _records(residues.reset_index()[[*others, *columns]]),
        "effects": _packed(results.effect_matrix),
        "edges": _records(shown_edges(results)[["source", "target", "kind", "stability"]]),
        "routes": results.paths["route"].tolist(),
        "colourings": {
            name: _painting(scene.with_partner(colouring) if scene else colouring)
            for name, colouring in colourings.items()
        },
        "model": _model(scene) if scene else None,
        "style": {
            **{"ramp": palette.RAMP, "radii": RADII.tolist(), "markedRadius": MARKED_RADIUS},
            **{
                "plain": palette.FAINT,
                "partner": palette.PARTNER,
                "site": palette.SITE,
                "chosen": palette.ROUTE,
            },
            **{"arrows": ARROW_COLOURS, "arrowRadius": ARROW_RADIUS, "headRadius": HEAD_RADIUS},
        },
    }


def named_residues(results: Results) -> pd.DataFrame:
    """The residues, each with a name such as H372."""
    residues = results.residues
    letters = residues["aa"].fillna("").where(residues.index.str.match(r"-?\d"), "")
    return residues.assign(name=letters + residues.index)


def _records(table: pd.DataFrame) -> list[dict[str, Any]]:
    return json.loads(table.to_json(orient="records", double_precision=6))


def _packed(matrix: pd.DataFrame) -> dict[str, Any]:
    """A byte for each effect: the square root of its share of the row's largest, which keeps small ones apart."""
    values = matrix.to_numpy(np.float32, copy=True)
    np.fill_diagonal(values, 0)
    largest = values.max(axis=1)
    values /= np.where(largest > 0, largest, 1)[:, None]
    levels = (255 * np.sqrt(values, out=values)).round().astype(np.uint8)
    packed = base64.b64encode(zlib.compress(levels.tobytes(), 1)).decode()
    return {"labels": list(matrix.index), "largest": largest.tolist(), "levels": packed}


def _painting(colouring: Colouring) -> dict[str, Any]:
    marks = colouring.by_position()
    return {
        "title": colouring.title,
        "marks": list(zip(marks.index, marks["colour"], marks["radius"], strict=True)),
        "key": list(colouring.key.items()),
        "scale": colouring.scale and [float(end) for end in colouring.scale],
        "arrows": colouring.arrows,
        "named": colouring.named,
    }


def _model(scene: Scene) -> dict[str, Any]:
    """Only the atoms that are drawn. Residues are renumbered, since insertion codes break 3Dmol.js's cartoon."""
    atoms = scene.atoms
    drawn = atoms["atom"].isin(["N", "CA", "C", "O"]) | (atoms["part"] == "ligand")
    drawn[scene.anchors["row"]] = True
    slim = Scene(atoms[drawn].assign(number=atoms["serial"], insertion="").reset_index(drop=True), scene.site)
    return {
        "mmcif": slim.mmcif(),
        "positions": list(slim.anchors.index),
        "anchors": slim.anchors["row"].tolist(),
        "names": list(slim.anchors["aa"] + slim.anchors.index),
        "site": list(scene.site),
        "quaternion": scene.quaternion,
        "trace": scene.is_trace,
    }
