"""Place the variables of shifts and tables in a structure."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from allodag.inputs.amino_acids import AMINO_ACIDS
from allodag.inputs.dataset import Dataset
from allodag.inputs.numbering import match_residues
from allodag.inputs.shift_lists import METHYLS
from allodag.inputs.structure import Structure

# The residues that can give each probe. C is a methyl group that is not named further.
_GIVEN_BY = METHYLS | {"C": "AILMTV", "N": AMINO_ACIDS.replace("P", ""), "NE1": "W"}


def place_in_structure(
    dataset: Dataset, probes: pd.DataFrame, structure: Structure, settings: Mapping[str, Any]
) -> None:
    """Choose and check the chain. `probes` has the position, aa, probe and nucleus of variables, by label."""
    types = probes.groupby("position", sort=False)[["aa", "probe", "nucleus"]].apply(_possible_types)
    sequences = {chain: structure.sequence(chain) for chain in structure.candidate_chains(settings["chain"])}
    match = match_residues(
        dataset.source, types, sequences, offset=settings["numbering_offset"], setting="numbering_offset"
    )
    letters = probes["position"].map(sequences[match.chain]).fillna("")
    dataset.variables.loc[probes.index, "position"] = probes["position"]
    dataset.variables.loc[probes.index, "aa"] = probes["aa"].where(probes["aa"] != "", letters)
    dataset.chain = match.chain
    dataset.notes += match.notes
    dataset.warnings += match.warnings


def _possible_types(probes: pd.DataFrame) -> str:
    """A residue's stated type, or else those that have all its probes. Empty if anything goes."""
    if stated := probes["aa"].max():
        return stated
    possible = set(AMINO_ACIDS)
    for probe, nucleus in zip(probes["probe"], probes["nucleus"], strict=True):
        possible &= set(_GIVEN_BY.get(probe.rstrip("xyab")) or _GIVEN_BY.get(nucleus, AMINO_ACIDS))
    return "".join(sorted(possible)) if len(possible) < len(AMINO_ACIDS) else ""
