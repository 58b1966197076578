"""Causal networks of protein residues, from a sequence alignment or NMR chemical shifts.

Each name loads its module on first use, so that a job pays only for the libraries that it needs.
"""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

_EXPORTS = {
    "errors": ["InputError"],
    "threads": ["use_threads"],
    "inputs.alignment": ["read_alignment"],
    "inputs.structure": ["read_structure"],
    "inputs.residue_map": ["map_residues"],
    "inputs.geometry": ["measure_chain"],
    "inputs.nmr": ["read_shifts"],
    "inputs.tables": ["read_table"],
    "inputs.measurements": ["read_measurements"],
    "samples.columns": ["filter_alignment"],
    "samples.weights": ["sequence_weights"],
    "samples.conservation": ["conservation"],
    "samples.ddg": ["coupling"],
    "samples.shifts": ["combine_shifts"],
    "samples.filtering": ["filter_variables"],
    "causal.alpha": ["fitted_alpha", "published_alpha"],
    "causal.learn": ["pc"],
    "causal.network": ["Network"],
    "causal.extension": ["extension", "is_extendable"],
    "causal.repairs": ["repair"],
    "causal.effects": ["effects_by_parent_set", "ida"],
    "analysis.clustering": ["clusters"],
    "analysis.resampling": ["resample"],
    "render.views": ["draw_structure", "view_structure"],
}
_MODULE_OF = {name: module for module, names in _EXPORTS.items() for name in names}
__all__ = list(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'allodag' has no attribute '{name}'")
    return getattr(import_module(f"allodag.{_MODULE_OF[name]}"), name)


def __dir__() -> list[str]:
    return __all__
