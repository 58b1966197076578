"""Read the names that people give to residues, NMR peaks and mutations."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

import pandas as pd

from allodag.inputs.amino_acids import AMINO_ACIDS

_NAMES = "ALA CYS ASP GLU PHE GLY HIS ILE LYS LEU MET ASN PRO GLN ARG SER THR VAL TRP TYR"
_LETTERS = dict(zip(_NAMES.split(), AMINO_ACIDS, strict=True)) | {letter: letter for letter in AMINO_ACIDS}
_THREE = _NAMES.replace(" ", "|")
_AA = f"{_THREE}|[{AMINO_ACIDS}]"

_MUTATION = re.compile(rf"(?:p\.)?\(?({_AA})(-?\d+)({_AA}|=)\)?", re.IGNORECASE)
_RESIDUE = re.compile(
    r"(?:(?:N[AR]:)?[A-Z]\.)?(?:res(?:idue)?[ _]?)?"  # CcpNmr 3 starts with the chain
    r"(?:(?P<before>[A-Z]{3}|(?-i:p)?[A-Z])[ _]?)?(?P<number>-?\d+)(?:[.,]0$)?"
    rf"(?:[ ._-]?(?!pro[RS])(?P<after>{_THREE}))?",
    re.IGNORECASE,
)
_LETTER_AFTER = re.compile(r" ?([A-Z])(?![A-Za-z0-9%*#])")
_ATOM = re.compile(r"([HQMNC])([ABGDEZHN][0-9XYAB]{0,2})?[%*#]?")
_GREEK = str.maketrans({"β": "B", "\N{GREEK SMALL LETTER GAMMA}": "G", "δ": "D", "ε": "E"})


class Assignment(NamedTuple):
    """What a label says. `atoms` are in the label's order; `tag` tells a residue's peaks apart, as in 6.1."""

    number: int
    insertion: str
    aa: str
    atoms: tuple[str, ...]
    tag: str


class Mutation(NamedTuple):
    wild_type: str
    number: int
    mutant: str

    def __str__(self) -> str:
        return f"{self.wild_type}{self.number}{self.mutant}"


def one_letter(name: str) -> str:
    """The code of a standard amino acid, given by one letter or three; else empty."""
    return _LETTERS.get(name.upper(), "")


def parse_mutation(text: str) -> Mutation | None:
    """A single substitution: A163C, Ala163Cys or p.A163C. Not a stop codon, an indel or a multiple mutant."""
    if not (match := _MUTATION.fullmatch(text)):
        return None
    return Mutation(one_letter(match[1]), int(match[2]), one_letter(match[3]) or one_letter(match[1]))


def parse_assignments(labels: Iterable[str]) -> dict[str, Assignment]:
    """The labels that name one residue. They are read together, because 23A alone has two meanings."""
    texts = {label: _without_noise(label.strip("{} ")) for label in labels}
    if _most(re.match(r"[A-Za-z]+-\d", text) for text in texts.values()):  # Leu-77, not residue -77
        texts = {label: re.sub(r"(?<=[A-Za-z])-(?=\d)", "", text) for label, text in texts.items()}
    matches = {label: match for label, text in texts.items() if (match := _RESIDUE.match(text))}
    letters = [_LETTER_AFTER.match(match.string, match.end()) for match in matches.values()]
    if not _most(letters):
        letter_is = "insertion"
    else:
        letter_is = "atom" if all(letter[1] in "HNC" for letter in letters if letter) else "aa"
    return {label: found for label, match in matches.items() if (found := _assignment(match, letter_is))}


def residue_share(labels: Iterable[str]) -> float:
    """The share of the distinct labels that name residues or peaks. Unassigned peaks do not count."""
    distinct = {label for label in labels if label and "?" not in label}
    return len(parse_assignments(distinct)) / max(len(distinct), 1)


def _without_noise(label: str) -> str:
    """A spreadsheet that took the label 6.2 for a number may hand it back as 6.199999999999999."""
    return f"{float(label):.10g}" if re.fullmatch(r"\d+\.\d{9,}", label) else label


def _most(findings: Iterable[object]) -> bool:
    return bool(pd.Series([bool(found) for found in findings], dtype=bool).mean() > 0.5)


def _assignment(match: re.Match[str], letter_is: str) -> Assignment | None:
    name = match["after"] or (match["before"] or "")
    # The second axis may repeat the residue, as in L480HN-L480N. Another residue there is no atom name.
    rest = re.sub(rf"[-;]\s*{re.escape(match[0])}(?!\d)", "-", match.string[match.end() :])
    insertion = ""
    if (letter := _LETTER_AFTER.match(rest)) and letter_is != "atom":
        if letter_is == "aa" and name:
            return None  # a mutation
        if letter_is == "aa":
            name, rest = letter[1], rest[letter.end() :]
        elif letter[1] not in "HN" and (not name or letter[0] != rest):
            insertion, rest = letter[1], rest[letter.end() :]
    if (parts := parse_atoms(rest)) is None:
        return None
    aa = one_letter(name[1:] if len(name) == 2 else name)  # pT183 is phosphorylated
    if name and not aa and not parts[0]:  # col51 is no residue, but PHF12N-H is a non-standard one
        return None
    return Assignment(int(match["number"]), insertion, aa, *parts)


def parse_atoms(text: str) -> tuple[tuple[str, ...], str] | None:
    """The atoms and the tag in the part of a label that follows the residue, or None if it is neither."""
    atoms, tag = [], ""
    for word in re.findall(r"[^-;,._:/ ]+", text):
        name = word.translate(_GREEK).upper()
        if re.fullmatch(r"\d|[ab]|pro[RS]", word):
            tag += word
        elif re.fullmatch("[DG][12]", name) or (not word.isascii() and re.fullmatch("[BGDE]", name)):
            atoms.append(f"C{name}")
        elif atom := _ATOM.fullmatch({"NH": "N", "HN": "H"}.get(name, name)):
            place = atom[2] or ""
            atoms.append(("H" if atom[1] in "QM" else atom[1]) + place[:1] + place[1:].lower())
        else:
            return None
    return tuple(atoms), tag
