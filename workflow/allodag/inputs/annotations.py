"""What the user says about residues: sites, marks, known groups and measurements."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from allodag.errors import InputError, some_of
from allodag.inputs.dataset import Dataset
from allodag.inputs.site import find_site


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
        find_site(settings[key], dataset, key) if settings[key] else []
        for key in ("site", "second_site", "highlight")
    )
    for key, positions in (("site", site), ("second_site", second_site)):
        site_variables(positions, dataset, dataset.variables["reason"], pd.Series(), key)
    communities = {
        name: find_site(members, dataset, f"the community {name}")
        for name, members in settings["communities"].items()
    }
    measured = _measured(dataset, settings)
    notes, warnings = ([] if measured is None else measured.attrs.pop(key) for key in ("notes", "warnings"))
    return Annotations(site, second_site, highlight, communities, measured, notes, warnings)


def site_variables(
    site: list[str], dataset: Dataset, reasons: pd.Series, groups: pd.Series, setting: str = "site"
) -> list[str]:
    """The variables that stand for a site's residues in the network."""
    positions = dataset.positions()
    own = positions.index[positions.isin(site)]
    why = dataset.variables["reason"].to_dict() | reasons.to_dict()
    used = [groups.get(label, label) for label in own if label in groups or not why[label]]
    if site and not used:
        because = {positions[label]: why[label] for label in own}
        listed = some_of(f"{position} ({because.get(position, 'no data')})" for position in site)
        raise InputError(
            dataset.source,
            f"no residue of {setting} is in the network: {listed}.",
            "Add the residues around it to the site, or relax the setting that dropped it.",
        )
    return list(dict.fromkeys(used))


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
