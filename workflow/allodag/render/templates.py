"""Fill the HTML templates in page/, with all text escaped."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from allodag.render import palette

_PAGE = Path(__file__).with_name("page")
VIEWER = Path(__file__).with_name("vendor") / "3Dmol-min.js"
VIEWER_ONLINE = "https://cdn.jsdelivr.net/npm/3dmol@2.5.5/build/3Dmol-min.js"


def fill(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(**values)


def number(value: Any) -> str:
    """Three significant digits, whole numbers in full, and a dash for nothing."""
    if value is None or value != value:
        return "\N{EN DASH}"
    if isinstance(value, int | float):
        return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
    return str(value)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_PAGE),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"number": number, "percent": "{:.0%}".format}
    environment.globals |= {
        "palette": palette,
        "asset": lambda name: Markup((_PAGE / name).read_text("utf-8")),
    }
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    return environment
