"""What the user says about residues: sites, marks, known groups and measurements."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from allodag.inputs.dataset import Dataset
from allodag.inputs.site import find_site, variables_at


@dataclass(frozen=True)
class Annotations:
    """Residues are given by position."""

    site: list[str]
    second_site: list[str]
    highlight: list[str]
    communities: dict[str, list[str]]
    measured: pd.Series | None
    notes: list[str]
    warnings: list[str]


def annotate(dataset: Dataset, settings: Mapping[str, Any]) -> Annotations:
    site, second_site, highlight = (
        find_site(settings[key], dataset, key) for key in ("site", "second_site", "highlight")
    )
    for key in ("site", "second_site"):
        variables_at(settings[key], dataset, setting=key)
    # A publication's groups may hold residues that this construct or structure lacks.
    communities = {
        name: find_site(members, dataset, f"the community {name}", skip_absent=True)
        for name, members in settings["communities"].items()
    }
    measured = _measured(dataset, settings)
    said = {} if measured is None else measured.attrs
    notes, warnings = said.pop("notes", []), said.pop("warnings", [])
    return Annotations(site, second_site, highlight, communities, measured, notes, warnings)


def _measured(dataset: Dataset, settings: Mapping[str, Any]) -> pd.Series | None:
    if not settings["measurements"]:
        return None
    from allodag.inputs.measurements import read_measurements

    options = {
        key: settings[f"measurement_{key}"] for key in ("column", "labels", "effect", "offset", "missing")
    }
    return read_measurements(
        settings["measurements"], dataset.sequence(), decimal=settings["decimal"], **options
    )
