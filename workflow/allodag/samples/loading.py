"""Read an analysis's input, of whichever kind."""

from collections.abc import Mapping
from typing import Any

from allodag.inputs.dataset import Dataset
from allodag.inputs.structure import read_structure
from allodag.limits import FEW_SAMPLES
from allodag.samples.filtering import check_size


def load_dataset(settings: Mapping[str, Any]) -> Dataset:
    structure = read_structure(settings["structure"]) if settings["structure"] else None
    if settings["alignment"]:
        from allodag.samples.columns import alignment_dataset as load
    elif settings["shifts"]:
        from allodag.samples.shifts import shifts_dataset as load
    else:
        from allodag.samples.table import table_dataset as load
    dataset = load(settings, structure)
    if structure and dataset.chain and not structure.has_side_chains(dataset.chain):
        dataset.warnings.append(
            "The structure has no side chains. It serves for numbers and pictures, but not for distances or burial."
        )
    if dataset.samples is not None:
        check_size(dataset.samples)
        if len(dataset.samples) < FEW_SAMPLES:
            dataset.warnings.append(
                f"There are only {len(dataset.samples)} samples. Expect most edges to be wrong."
            )
    return dataset
