"""Pictures of the structure from two sides, painted from back to front with no browser and no viewer."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

import numpy as np
from PIL import Image, ImageDraw

from allodag.inputs.structure import coordinates
from allodag.render import lettering, palette
from allodag.render.colourings import Colouring
from allodag.render.ribbon import Faces, arrow, ribbon, rod
from allodag.render.scene import Scene

_WIDTH, _TOP, _BOTTOM = 800, 50, 60  # pixels: of one side, and for the title and the legend
_FINE = 2  # painted this much larger, then reduced, for smooth outlines
_LIGHT = np.array([-0.35, 0.45, 0.82])
_FOG = 0.45
_BOND = 1.9  # Å
_SIDES = (np.array([1, 1, 1]), np.array([-1, 1, -1]))


class Stills:
    """A scene's surfaces, built once and painted in any colouring."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        shown = scene.atoms[(scene.atoms["atom"] == "CA") | (scene.atoms["part"] == "ligand")]
        points = (
            np.vstack([coordinates(shown), coordinates(scene.anchors)]) - scene.centre
        ) @ scene.rotation.T
        self.middle, extent = (points.max(axis=0) + points.min(axis=0)) / 2, np.ptp(points, axis=0) + 6
        self.zoom = _FINE * _WIDTH / extent[:2].max()
        self.height, self.depth = int(extent[1] * self.zoom / _FINE), extent[2]
        self.surfaces = list(self._backbone())

    def draw(self, colouring: Colouring) -> Image.Image:
        anchors, marks, shafts = self.scene.anchors, self.scene.marks(colouring), self.scene.shafts(colouring)
        # Where arrows are the subject, the ribbon stays pale.
        backbone = marks["colour"].iloc[: 0 if shafts else None].reindex(anchors.index).fillna(palette.FAINT)
        colours = [*backbone, palette.PARTNER, *(shaft.colour for shaft in shafts)]
        arrows = [
            part for owner, shaft in enumerate(shafts, len(anchors) + 1) for part in arrow(shaft, owner)
        ]
        balls = marks[marks["radius"] > 0]
        picture = Image.new("RGB", (2 * _WIDTH, _TOP + self.height + _BOTTOM), "white")
        named = anchors.loc[
            [position for position in dict.fromkeys(colouring.named) if position in marks.index]
        ]
        for number, side in enumerate(_SIDES):
            strokes = self._faces([*self.surfaces, *arrows], colours, side)
            strokes += self._spheres(
                coordinates(balls), balls["radius"].to_numpy(), list(balls["colour"]), side
            )
            panel = self._paint(strokes)
            places = self._project(coordinates(named), side)[:, :2] / _FINE
            lettering.label_points(panel, list(named["aa"] + named.index), places)
            picture.paste(panel, (number * _WIDTH, _TOP))
        lettering.caption(picture, self.scene.with_partner(colouring))
        return picture

    def _backbone(self) -> Iterator[Faces]:
        atoms, count = self.scene.atoms, len(self.scene.anchors)
        detail = 8 if count < 400 else 4 if count < 1200 else 2
        yield from ribbon(coordinates(self.scene.anchors), np.arange(count), detail)
        partner = coordinates(atoms[(atoms["part"] == "partner") & (atoms["atom"] == "CA")])
        yield from ribbon(partner, np.full(len(partner), count), detail, flat=False)
        ligand = coordinates(atoms[atoms["part"] == "ligand"])
        bonded = np.linalg.norm(ligand[:, None] - ligand, axis=2) < _BOND
        for u, v in np.argwhere(np.triu(bonded, 1)):
            yield rod(ligand[u], ligand[v], (0.25, 0.25), count)

    def _project(self, points: np.ndarray, side: np.ndarray) -> np.ndarray:
        """Fine pixels from the left and the top, and Å towards the viewer."""
        turned = ((points - self.scene.centre) @ self.scene.rotation.T - self.middle) * side
        return turned * (self.zoom, -self.zoom, 1) + (_FINE * _WIDTH / 2, _FINE * self.height / 2, 0)

    def _fogged(self, colours: np.ndarray, depths: np.ndarray) -> list[int]:
        """Paler with distance, and packed as Pillow packs a pixel."""
        fog = _FOG * np.clip(0.5 - depths / self.depth, 0, 1)[:, None] ** 1.5
        return ((colours + (255 - colours) * fog).astype(int) @ (1, 1 << 8, 1 << 16)).tolist()

    def _faces(self, surfaces: list[Faces], colours: list[str], side: np.ndarray) -> list[tuple]:
        if not surfaces:
            return []
        corners, normals, owners = map(np.concatenate, zip(*surfaces, strict=True))
        normals = normals @ self.scene.rotation.T * side
        seen = normals[:, 2] > 0
        corners = self._project(corners[seen], side)
        depths = corners[:, :, 2].mean(axis=1)
        inks = self._fogged(_rgb(colours)[owners[seen]] * _brightness(normals[seen])[:, None], depths)
        outlines = corners[:, :, :2].reshape(-1, 8).tolist()
        return list(zip(depths.tolist(), outlines, inks, strict=True))

    def _spheres(
        self, centres: np.ndarray, radii: np.ndarray, colours: list[str], side: np.ndarray
    ) -> list[tuple]:
        centres = self._project(centres, side)
        circles = np.column_stack([centres[:, :2], np.maximum(radii * self.zoom, 1)]).astype(int).tolist()
        # A sphere must cover the stretch of ribbon that runs through it.
        depths = centres[:, 2] + radii + 0.6
        return list(zip(depths.tolist(), circles, self._fogged(_rgb(colours), depths), strict=True))

    def _paint(self, strokes: list[tuple]) -> Image.Image:
        panel = Image.new("RGB", (_FINE * _WIDTH, _FINE * self.height), "white")
        pen = ImageDraw.Draw(panel)
        for _, shape, ink in sorted(strokes, key=lambda stroke: stroke[0]):
            if len(shape) > 3:
                pen.polygon(shape, ink)
            else:
                x, y, radius = shape
                disc, shading = _ball(radius)
                panel.paste(ink, (x - radius, y - radius), disc)
                panel.paste(shading, (x - radius, y - radius), shading)
        return panel.reduce(_FINE)


def _rgb(colours: list[str]) -> np.ndarray:
    return np.array([palette.to_rgb(colour) for colour in colours]).reshape(-1, 3)


def _brightness(normals: np.ndarray) -> np.ndarray:
    return 0.5 + 0.2 * np.sqrt(normals[..., 2]) + 0.3 * np.clip(normals @ _LIGHT, 0, 1)


@cache
def _ball(radius: int) -> tuple[Image.Image, Image.Image]:
    """A disc, and the shadow and gleam that make a sphere of it in any colour."""
    y, x = np.mgrid[1 : -1 : (2 * radius + 1) * 1j, -1 : 1 : (2 * radius + 1) * 1j]
    inside = x * x + y * y <= 1
    normals = np.dstack([x, y, np.sqrt(np.maximum(1 - x * x - y * y, 0))])
    gleam, shadow = 0.5 * np.clip(normals @ _LIGHT, 0, 1) ** 24, 1 - _brightness(normals)
    layers = np.dstack([*[gleam / (gleam + shadow + 1e-9)] * 3, (gleam + shadow) * inside])
    return Image.fromarray(inside), Image.fromarray((255 * layers).astype(np.uint8))
