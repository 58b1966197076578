"""Turn any numeric table into a dataset."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from allodag.inputs.assignments import parse_assignments
from allodag.inputs.dataset import Dataset
from allodag.inputs.structure import Structure
from allodag.inputs.tables import read_table
from allodag.samples.missing import set_samples
from allodag.samples.placement import place_in_structure


def table_dataset(settings: Mapping[str, Any], structure: Structure | None) -> Dataset:
    """Variables keep their columns' names and order. Those named like residues are placed in a structure."""
    values = read_table(settings["table"], decimal=settings["decimal"], sheet=settings["sheet"])
    variables = pd.DataFrame(
        {"position": "", "aa": "", "column": values.columns, "reason": ""}, values.columns.rename("residue")
    )
    dataset = Dataset("table", str(settings["table"]), variables, structure=structure)
    dataset.notes.append(
        f"The table has {len(values)} samples in rows and {values.shape[1]} variables in columns."
    )
    if structure is not None:
        _place(dataset, structure, settings)
    set_samples(dataset, values, settings)
    return dataset


def _place(dataset: Dataset, structure: Structure, settings: Mapping[str, Any]) -> None:
    variables = dataset.variables
    named = parse_assignments(variables.index)
    if not named:
        dataset.chain = structure.candidate_chains(settings["chain"])[0]
        dataset.warnings.append(
            "No column is named like a residue (77, L77), so none is placed in the structure."
        )
        return
    probes = pd.DataFrame(list(named.values()), list(named))
    probes["position"] = (probes["number"] + settings["numbering_offset"]).astype(str) + probes["insertion"]
    probes["probe"] = [next((atom for atom in atoms if atom[0] != "H"), "") for atoms in probes["atoms"]]
    place_in_structure(dataset, probes.assign(nucleus=""), structure, settings)
