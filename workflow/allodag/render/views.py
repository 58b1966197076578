"""The structure/ folder, and views of a structure for notebooks."""

from __future__ import annotations

import base64
import shutil
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import py3Dmol
from PIL import Image

from allodag.analysis.results import Results
from allodag.errors import InputError, check_choice
from allodag.inputs.files import FilePath
from allodag.inputs.structure import Structure
from allodag.render import palette, templates
from allodag.render.colourings import Colouring, colourings, on_ramp
from allodag.render.scene import ARROW_RADIUS, HEAD_RADIUS, Scene
from allodag.render.stills import Stills
from allodag.render.viewer_scripts import chimerax_arrows, chimerax_script, pymol_script


def write_views(results: Results, folder: FilePath) -> None:
    """For each colouring: a picture, a page, scripts for PyMOL and ChimeraX, and coordinates."""
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    if (scene := Scene.of_results(results)) is None:
        return
    library, stills = templates.VIEWER_ONLINE, Stills(scene)
    if templates.VIEWER.exists():
        shutil.copytree(templates.VIEWER.parent, folder, dirs_exist_ok=True)
        library = templates.VIEWER.name
    for name, colouring in colourings(results).items():
        stills.draw(colouring).save(folder / f"{name}.png", compress_level=2)
        texts = {
            "html": _page(scene, colouring, library),
            "cif": scene.mmcif(colouring.by_position()["value"]),
            "pml": pymol_script(scene, colouring),
            "cxc": chimerax_script(scene, colouring),
            "bild": chimerax_arrows(scene.shafts(colouring)),
        }
        for suffix, text in texts.items():
            if text:
                (folder / f"{name}.{suffix}").write_text(text, encoding="utf-8")


def view_results(results: Results, colouring: str | None = None) -> py3Dmol.view:
    """A py3Dmol view in one of the colourings of structure/, by default the one that ranks the residues."""
    if (scene := Scene.of_results(results)) is None:
        raise InputError(None, "These results have no structure.", "Run the analysis with `structure` set.")
    choices = colourings(results)
    name = colouring or next(iter(choices))
    check_choice("colouring", name, tuple(choices))
    return _view(scene, choices[name], _embedded_library())


def view_structure(structure: Structure, values: pd.Series, chain: str | None = None) -> py3Dmol.view:
    """A py3Dmol view of a chain, by default the first, coloured by values that are indexed by residue."""
    return _view(*_of_values(structure, values, chain), _embedded_library())


def draw_structure(structure: Structure, values: pd.Series, chain: str | None = None) -> Image.Image:
    """The same as a still picture, from two sides."""
    scene, colouring = _of_values(structure, values, chain)
    return Stills(scene).draw(colouring)


def _of_values(structure: Structure, values: pd.Series, chain: str | None) -> tuple[Scene, Colouring]:
    scene, values = (
        Scene.of(structure, structure.candidate_chains(chain)[0]),
        values.rename(index=str).dropna(),
    )
    if not values.index.isin(scene.anchors.index).any():
        remedy = f"Index them by labels such as '{scene.anchors.index[0]}'."
        raise InputError(structure.path, "has none of the residues that the values name.", remedy)
    scale = values.min(), values.max()
    marks = on_ramp(values, values.index.to_series(), scale)
    return scene, Colouring(
        "values", str(values.name or ""), marks, scale=scale, named=list(values.nlargest(10).index)
    )


def _embedded_library() -> str:
    if not templates.VIEWER.exists():
        return templates.VIEWER_ONLINE
    return "data:text/javascript;base64," + base64.b64encode(templates.VIEWER.read_bytes()).decode()


def _page(scene: Scene, colouring: Colouring, library: str) -> str:
    view = _view(scene, colouring, library, "100%", "85vh")
    # py3Dmol names its elements after the clock, and two runs should give the same files.
    html = view.write_html().replace(view.uniqueid, "view")
    return templates.fill("view.html", colouring=scene.with_partner(colouring), view=html)


def _view(
    scene: Scene, colouring: Colouring, library: str, width: str = "640px", height: str = "480px"
) -> py3Dmol.view:
    view = py3Dmol.view(width=width, height=height, js=library)
    view.addModel(scene.mmcif(), "cif")
    atoms, shafts = scene.atoms, scene.shafts(colouring)
    cartoon = {"style": "trace" if scene.is_trace else "oval"}
    # Atoms are chosen by their place in the file, since 3Dmol.js drops the insertion codes of mmCIF.
    view.setStyle({"cartoon": cartoon | {"color": palette.FAINT}})
    partner = atoms.index[atoms["part"] == "partner"].tolist()
    view.setStyle({"index": partner}, {"cartoon": cartoon | {"color": palette.PARTNER}})
    view.setStyle({"hetflag": True}, {"stick": {"color": palette.PARTNER}})
    for (colour, radius), rows in scene.marks(colouring).groupby(["colour", "radius"])["row"]:
        ribbon = cartoon | {"color": palette.FAINT if shafts else colour}
        sphere = {"sphere": {"color": colour, "radius": radius}} if radius else {}
        view.setStyle({"index": rows.tolist()}, {"cartoon": ribbon, **sphere})
    for shaft in shafts:
        rod = {"start": _xyz(shaft.start), "radius": ARROW_RADIUS, "color": shaft.colour}
        if shaft.tip is None:
            view.addCylinder(rod | {"end": _xyz(shaft.neck)})
        else:
            head = {
                "radiusRatio": HEAD_RADIUS / ARROW_RADIUS,
                "midpos": -np.linalg.norm(shaft.tip - shaft.neck),
            }
            view.addArrow(rod | head | {"end": _xyz(shaft.tip)})
    view.setView([0, 0, 0, 0, *scene.quaternion])
    return view.zoomTo().zoom(1.25)


def _xyz(point: Sequence[float] | np.ndarray) -> dict[str, float]:
    return {axis: round(float(value), 2) for axis, value in zip("xyz", point, strict=True)}
