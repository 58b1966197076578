"""Scripts that show a colouring in PyMOL and ChimeraX. They hold no text of the user's but cleaned names."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pandas as pd

from allodag.inputs.structure import coordinates
from allodag.render import palette
from allodag.render.colourings import Colouring
from allodag.render.scene import ARROW_RADIUS, HEAD_RADIUS, Scene, Shaft

_CYLINDER, _CONE = 9, 27  # PyMOL's codes for compiled graphics objects
_FIELD_OF_VIEW = np.radians(20)  # PyMOL's default


def pymol_script(scene: Scene, colouring: Colouring) -> str:
    name, shafts = colouring.name, scene.shafts(colouring)
    lines = [
        f"# In this folder: pymol {name}.pml",
        f"load {name}.cif, protein",
        *("bg_color white", "set orthoscopic, 1", "set ray_shadows, 0", "hide everything", "dss"),
        "set cartoon_flat_sheets, 0",  # which would pull the ribbon away from its spheres
        *(["set cartoon_trace_atoms, 1"] if scene.is_trace else []),
        *("show cartoon", "show sticks, hetatm", f"color 0x{palette.PARTNER[1:]}, protein"),
        f"color 0x{palette.FAINT[1:]}, {_in_pymol(scene.anchors)}",
    ]
    if shafts:
        lines.append(f"set cartoon_color, 0x{palette.FAINT[1:]}, {_in_pymol(scene.anchors)}")
    for colour, radius, marks in _groups(scene, colouring):
        lines += [f"select marked, {_in_pymol(marks)}", f"color 0x{colour[1:]}, marked"]
        if radius:
            lines += [f"alter marked and name CA, vdw={radius}", "show spheres, marked and name CA"]
    if shafts:
        lines += ["python", "cmd.load_cgo([", *map(_graphics_object, shafts), '], "edges")', "python end"]
    return "\n".join([*lines, "delete marked", "rebuild", f"set_view ({_pymol_view(scene)})", ""])


def chimerax_script(scene: Scene, colouring: Colouring) -> str:
    name, has_arrows = colouring.name, bool(scene.shafts(colouring))
    camera = np.column_stack([scene.rotation.T, scene.centre])
    lines = [
        f"# chimerax {name}.cxc",
        f"open {name}.cif",
        *(
            "set bgColor white",
            "camera ortho",
            "hide atoms",
            "cartoon",
            "cartoon suppressBackboneDisplay false",
        ),
        *("show ligand atoms", f"color #1 {palette.PARTNER}"),
        f"color {_in_chimerax(scene.anchors)} {palette.FAINT}",
    ]
    for colour, radius, marks in _groups(scene, colouring):
        residues = _in_chimerax(marks)
        lines.append(f"color {residues} {colour} target {'a' if has_arrows else 'ac'}")
        if radius:
            carbons = f"{residues}@CA"
            lines += [
                f"show {carbons} atoms",
                f"style {carbons} sphere",
                f"size {carbons} atomRadius {radius}",
            ]
    if has_arrows:
        lines.append(f"open {name}.bild")
    return "\n".join([*lines, f"view matrix camera {_numbers(camera.ravel())}", "view", ""])


def chimerax_arrows(shafts: Sequence[Shaft]) -> str:
    """In the BILD format."""
    lines = []
    for shaft in shafts:
        lines.append(f".color {_numbers(_shares(shaft.colour), ' ')}")
        lines.append(f".cylinder {_numbers([*shaft.start, *shaft.neck, ARROW_RADIUS], ' ')}")
        if shaft.tip is not None:
            lines.append(f".cone {_numbers([*shaft.neck, *shaft.tip, HEAD_RADIUS], ' ')}")
    return "\n".join([*lines, ""])


def _groups(scene: Scene, colouring: Colouring) -> Iterator[tuple[str, float, pd.DataFrame]]:
    for (colour, radius), marks in scene.marks(colouring).groupby(["colour", "radius"]):
        yield colour, radius, marks


def _residues(anchors: pd.DataFrame) -> list[str]:
    return [f"{number}{code}" for number, code in zip(anchors["number"], anchors["insertion"], strict=True)]


def _in_pymol(anchors: pd.DataFrame) -> str:
    """PyMOL cuts words off at about 1,000 characters, and reads a bare minus as a range."""
    residues = [residue.replace("-", "\\-") for residue in _residues(anchors)]
    lists = (f"resi {'+'.join(residues[start : start + 100])}" for start in range(0, len(residues), 100))
    return f"protein and not hetatm and chain {anchors['chain'].iloc[0]} and ({' or '.join(lists)})"


def _in_chimerax(anchors: pd.DataFrame) -> str:
    return f"#1/{anchors['chain'].iloc[0]}:{','.join(_residues(anchors))}"


def _graphics_object(shaft: Shaft) -> str:
    colours = _shares(shaft.colour) * 2
    numbers = [_CYLINDER, *shaft.start, *shaft.neck, ARROW_RADIUS, *colours]
    if shaft.tip is not None:
        numbers += [_CONE, *shaft.neck, *shaft.tip, HEAD_RADIUS, 0, *colours, 1, 1]
    return _numbers(numbers) + ","


def _pymol_view(scene: Scene) -> str:
    reach = np.linalg.norm(coordinates(scene.anchors) - scene.centre, axis=1).max() + 4
    distance = reach / np.tan(_FIELD_OF_VIEW / 2)
    clipping = distance - 1.5 * reach, distance + 2 * reach
    return _numbers([*scene.rotation.T.ravel(), 0, 0, -distance, *scene.centre, *clipping, 20])


def _shares(colour: str) -> list[float]:
    return [channel / 255 for channel in palette.to_rgb(colour)]


def _numbers(values: Iterable[float], separator: str = ",") -> str:
    return separator.join(f"{value:.4f}" for value in values)
