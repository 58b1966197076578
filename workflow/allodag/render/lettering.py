"""The labels, title and legend of a still picture."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from allodag.render import palette
from allodag.render.colourings import Colouring

_OFFSETS = [(0, -1), (1.5, -0.6), (-1.5, -0.6), (0, 1), (1.5, 0.6), (-1.5, 0.6)]
_GAP, _SWATCH = 32, 18  # pixels


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    """The figures' font, found without the half second that importing matplotlib takes."""
    package = find_spec("matplotlib")
    assert package and package.origin
    file = Path(package.origin).parent / "mpl-data/fonts/ttf/DejaVuSans.ttf"
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


def label_points(picture: Image.Image, names: Sequence[str], places: np.ndarray) -> None:
    """Each name goes beside its point, or is left out if earlier names leave no room."""
    pen, font, taken = ImageDraw.Draw(picture), _font(17), np.empty((0, 2))
    for name, place in zip(names, places, strict=True):
        half = np.array([font.getlength(name) / 2 + 4, 11])
        for spot in place + _GAP * np.array(_OFFSETS):
            inside = (spot > half).all() and (spot + half < picture.size).all()
            if inside and (np.abs(taken - spot) > 2 * half).any(axis=1).all():
                pen.line([*place, *spot], palette.INK)
                pen.rounded_rectangle([*(spot - half), *(spot + half)], 4, "white", palette.MUTED)
                pen.text(tuple(spot), name, palette.INK, font, "mm")
                taken = np.vstack([taken, spot])
                break


def caption(picture: Image.Image, colouring: Colouring) -> None:
    pen, font = ImageDraw.Draw(picture), _font(19)
    pen.text((20, 26), " ".join(colouring.title.split()), palette.INK, _font(24), "lm")
    pen.text((picture.width - 20, 26), "turned by 180°", palette.MUTED, font, "rm")
    left, middle = 20.0, picture.height - 28

    def write(text: str, gap: int) -> None:
        nonlocal left
        pen.text((left, middle), text, palette.INK, font, "lm")
        left += font.getlength(text) + gap

    def swatches(colours: Sequence[str], width: int) -> None:
        nonlocal left
        for colour in colours:
            pen.rectangle([left, middle - _SWATCH / 2, left + width, middle + _SWATCH / 2], colour)
            left += width
        left += 8

    if colouring.scale:
        write(f"{colouring.scale[0]:.2g}", 8)
        swatches(palette.RAMP, 8)
        write(f"{colouring.scale[1]:.2g}", _GAP)
    for meaning, colour in colouring.key.items():
        swatches([colour], _SWATCH)
        write(" ".join(meaning.split()), _SWATCH)
