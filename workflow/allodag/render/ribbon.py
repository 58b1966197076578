"""Surfaces for the still pictures: a ribbon through the alpha carbons, rods and arrows."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from allodag.render.scene import ARROW_RADIUS, HEAD_RADIUS, Shaft

_BREAK = 4.5  # Å between successive alpha carbons
_COIL, _FLAT = 0.25, 1.0  # half widths in Å


class Faces(NamedTuple):
    corners: np.ndarray  # faces x 4 x 3
    normals: np.ndarray
    owners: np.ndarray  # for each face, an index into a list of colours


def ribbon(points: np.ndarray, owners: np.ndarray, detail: int, flat: bool = True) -> Iterator[Faces]:
    """One surface for each unbroken stretch, with `detail` rings to a residue."""
    breaks = np.flatnonzero(np.linalg.norm(np.diff(points, axis=0), axis=1) > _BREAK) + 1
    for stretch in np.split(np.arange(len(points)), breaks):
        if len(stretch) > 1:
            yield _stretch(points[stretch], owners[stretch], detail, flat)


def rod(start: np.ndarray, end: np.ndarray, radii: tuple[float, float], owner: int) -> Faces:
    """A cylinder or cone, in short pieces so that it sorts well by depth."""
    shares = np.linspace(0, 1, 2 + int(np.linalg.norm(end - start) / 1.5))
    widths = radii[0] + shares * (radii[1] - radii[0])
    across = np.eye(3)[np.abs(end - start).argmin()]
    centres = start + shares[:, None] * (end - start)
    return _tube(centres, across, widths, widths, np.full(len(shares), owner), sides=8)


def arrow(shaft: Shaft, owner: int) -> Iterator[Faces]:
    yield rod(shaft.start, shaft.neck, (ARROW_RADIUS, ARROW_RADIUS), owner)
    if shaft.tip is not None:
        yield rod(shaft.neck, shaft.tip, (HEAD_RADIUS, 0), owner)


def _stretch(points: np.ndarray, owners: np.ndarray, detail: int, flat: bool) -> Faces:
    helix, strand = _secondary_structure(points)
    padded = np.vstack([2 * points[0] - points[1], points, 2 * points[-1] - points[-2]])
    bend = padded[:-2] + padded[2:] - 2 * points
    across = _unit(np.cross(padded[2:] - padded[:-2], bend))
    across[[0, -1]] = across[[1, -2]]
    # A strand zigzags, which would flip the ribbon at each residue and make it wavy.
    across[1:] *= np.cumprod(np.where((across[1:] * across[:-1]).sum(axis=1) < 0, -1, 1))[:, None]
    points = points + bend * strand[:, None] / 4
    places = np.linspace(0, len(points) - 1, (len(points) - 1) * detail + 1)
    widths = np.interp(places, np.arange(len(points)), np.where((helix | strand) & flat, _FLAT, _COIL))
    owners = owners[(places + 0.5).astype(int)]
    depths = np.full(len(places), _COIL)
    return _tube(_spline(points, places), _spline(across + 1e-3, places), widths, depths, owners, 4 + detail)


def _secondary_structure(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Helices and strands, told by the span of five alpha carbons. It serves the drawing only."""
    spans = np.linalg.norm(points[4:] - points[:-4], axis=1)

    def covered(windows: np.ndarray) -> np.ndarray:
        counts = np.convolve(np.append(windows, 0), np.ones(5))[: len(points)]
        return counts >= 2

    helix = covered(spans < 6.7)
    return helix, covered(spans > 12.2) & ~helix


def _spline(points: np.ndarray, places: np.ndarray) -> np.ndarray:
    """A cubic through the points. Its tangents are longer than Catmull and Rom's, which rounds helices."""
    tangents = np.gradient(points, axis=0) * 1.4
    left = np.minimum(places.astype(int), len(points) - 2)
    t = (places - left)[:, None]
    ease = t * t * (3 - 2 * t)
    turn = t * (1 - t) * ((1 - t) * tangents[left] - t * tangents[left + 1])
    return (1 - ease) * points[left] + ease * points[left + 1] + turn


def _tube(
    centres: np.ndarray,
    across: np.ndarray,
    widths: np.ndarray,
    depths: np.ndarray,
    owners: np.ndarray,
    sides: int,
) -> Faces:
    """Ellipses around a curve, joined by four-sided faces."""
    along = _unit(np.gradient(centres, axis=0))
    up = _unit(np.cross(along, across))
    side = np.cross(up, along)
    angles = np.linspace(0, 2 * np.pi, sides + 1)[:, None]
    rings = (
        centres[:, None]
        + np.cos(angles) * (side * widths[:, None])[:, None]
        + np.sin(angles) * (up * depths[:, None])[:, None]
    )
    corners = np.stack([rings[:-1, :-1], rings[:-1, 1:], rings[1:, 1:], rings[1:, :-1]], axis=2).reshape(
        -1, 4, 3
    )
    normals = _unit(np.cross(corners[:, 2] - corners[:, 0], corners[:, 3] - corners[:, 1]))
    return Faces(corners, normals, np.repeat(owners[:-1], sides))


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
