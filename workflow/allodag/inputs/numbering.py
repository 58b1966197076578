"""Check an input's residue types against a sequence, so that a shifted numbering never passes."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd

from allodag.errors import InputError, some_of
from allodag.inputs.amino_acids import AMINO_ACIDS, BACKGROUND

_SUBSTITUTED = 0.3  # the share of differing residues that scores allow for; a homologue has some
_MOST_DIFFERING = 0.6
_CONVINCING = 10.0  # log odds; chance reaches about 7 in a thousand offsets
_CONVINCING_STRETCH = 20.0  # higher, because every stretch is tried at every offset
_LONGEST_INDEL = 50


@dataclass
class Match:
    """The chain that fits, and what the user should know of the fit."""

    chain: str
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def match_residues(
    source: str, types: pd.Series, sequences: Mapping[str, pd.Series], *, offset: int, setting: str
) -> Match:
    """Choose among `sequences`, by chain, and refuse another protein or another numbering.

    `types` gives, by residue label with `offset` already added, the letters that a residue may be: one,
    several if only its atoms are known, or none. `setting` is what the user calls the offset.
    """
    fits = [_Fit(chain, types, sequence) for chain, sequence in sequences.items()]
    fit = max(fits, key=lambda fit: (round(fit.score, 6), len(fit.found)))
    shifted = max(fits, key=lambda fit: fit.best_score)
    if shifted.best_score > max(fit.score, 0) + _CONVINCING:
        raise InputError(
            source,
            f"its residues fit {shifted.name} only if {shifted.best_shift:+d} is added to their numbers.",
            f"Set {setting}: {offset + shifted.best_shift}.",
        )
    remedy = f"Check that both are the same protein, and check chain and {setting}."
    if not fit.found:
        raise InputError(source, f"none of its residues ({some_of(types.index)}) is in {fit.name}.", remedy)
    if len(fit.differing) > _MOST_DIFFERING * len(fit.compared) or fit.score < -_CONVINCING:
        raise InputError(source, f"does not look like this protein: {fit.differences()}.", remedy)
    if stretch := fit.shifted_stretch():
        raise InputError(
            source,
            f"its residues {stretch[0]} to {stretch[1]} fit {fit.name} only if {stretch[2]:+d} is added to "
            "their numbers, though the others fit as they are.",
            "One of the two numberings skips residues. Renumber the input or the structure.",
        )
    return _report(Path(source).name, fit, types)


def _report(name: str, fit: _Fit, types: pd.Series) -> Match:
    match = Match(fit.chain)
    if absent := [label for label in types.index if label not in fit.found]:
        told = match.warnings if 2 * len(absent) > len(types) else match.notes
        told.append(f"{len(absent)} of {len(types)} residues are not in {fit.name}: {some_of(absent)}.")
    if fit.differing:
        match.warnings.append(f"{name} may be of a homologue or a variant: {fit.differences()}.")
    elif fit.score < _CONVINCING:
        match.warnings.append(
            f"{name} names too few residue types to confirm that it is numbered like {fit.name}."
        )
    else:
        match.notes.append(
            f"All {len(fit.compared)} residue types that can be compared agree with {fit.name}."
        )
    return match


class _Fit:
    """The log odds, against chance, that typed residues are a sequence's: as numbered, and at each shift."""

    def __init__(self, chain: str, types: pd.Series, sequence: pd.Series) -> None:
        self.chain, self.types, self.letters = chain, types.to_dict(), sequence.to_dict()
        self.name = f"chain {chain} of the structure" if chain else "the protein"
        self.found = {label for label in self.types if label in self.letters}
        self.compared = [label for label, aa in self.types.items() if aa and self.letters.get(label)]
        self.differing = [label for label in self.compared if self.letters[label] not in self.types[label]]
        self.numbers, self.shifts, self.odds = _log_odds(_by_number(self.types), _by_number(self.letters))
        scores = self.odds.sum(axis=1)
        self.score = float(scores[self.shifts == 0][0])
        self.best_score, self.best_shift = float(scores.max()), int(self.shifts[scores.argmax()])

    def differences(self) -> str:
        examples = some_of(
            f"{self.types[label] if len(self.types[label]) == 1 else ''}{label} is {self.letters[label]}"
            for label in self.differing
        )
        return (
            f"{len(self.differing)} of {len(self.compared)} residue types differ in {self.name} ({examples})"
        )

    def shifted_stretch(self) -> tuple[int, int, int] | None:
        """The first and last number of a stretch that fits far better when shifted, and that shift."""
        near = np.abs(self.shifts) <= _LONGEST_INDEL
        gains = self.odds[near] - self.odds[self.shifts == 0]
        gains = np.where(self.odds[near] > 0, gains, np.minimum(gains, 0))  # a mere absence explains nothing
        total = np.pad(gains.cumsum(axis=1), ((0, 0), (1, 0)))
        rise = total - np.minimum.accumulate(total, axis=1)
        if rise.max() < _CONVINCING_STRETCH:
            return None
        shift, end = np.unravel_index(rise.argmax(), rise.shape)
        start = np.flatnonzero(rise[shift, :end] == 0)[-1]
        return int(self.numbers[start]), int(self.numbers[end - 1]), int(self.shifts[near][shift])


def _by_number(letters: dict[str, str]) -> dict[int, str]:
    return {int(label): aa for label, aa in letters.items() if aa and re.fullmatch(r"-?\d{1,5}", label)}


def _log_odds(types: dict[int, str], letters: dict[int, str]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The typed numbers, the shifts at which any meets the sequence, and the log odds of each pair."""
    numbers, places = np.array(sorted(types), dtype=int), np.array(sorted(letters), dtype=int)
    meetings = places[None, :] - numbers[:, None]
    shifts = np.union1d(meetings, [0])
    allowed = np.array([[aa in types[number] for aa in AMINO_ACIDS] for number in numbers]).reshape(-1, 20)
    odds = np.log(_SUBSTITUTED + (1 - _SUBSTITUTED) * allowed / (allowed @ BACKGROUND)[:, None])
    odds = np.pad(odds, ((0, 0), (0, 1)))  # a non-standard letter, found at -1, says nothing
    table = np.zeros((len(shifts), len(numbers)))
    codes = np.array([AMINO_ACIDS.find(letters[place]) for place in places], dtype=int)
    table[np.searchsorted(shifts, meetings), np.arange(len(numbers))[:, None]] = odds[:, codes]
    return numbers, shifts, table
