"""Split the text of an alignment into names and rows.

There are two layouts: records that start with ">" (FASTA, A2M, A3M), and lines of a name and a
sequence, whole or in blocks (Stockholm, SELEX, Clustal, MSF, relaxed PHYLIP).
"""

import re
from collections import Counter
from itertools import groupby

from allodag.errors import InputError
from allodag.inputs.files import FilePath

# HHblits and its scripts add rows that are not members of the family.
_ANNOTATION = re.compile(r"(ss|sa|aa)_(dssp|pred|conf)$|consensus$|.*_consensus$", re.IGNORECASE)
_TITLE = re.compile(r"CLUSTAL |.* multiple sequence alignment", re.IGNORECASE)
_PHYLIP_COUNTS = re.compile(r"(\d+)\s+(\d+)\s*")
_CONSERVATION_OR_RULER = re.compile(r"\s+[\s*:.]*$|[\s\d]*$")


def split_alignment(path: FilePath, text: str) -> tuple[list[str], list[str]]:
    lines = text.replace("\0", "").splitlines()  # MMseqs2 ends its records with a null byte
    first = next((line.lstrip() for line in lines if line.strip() and line.lstrip()[0] not in "#;"), "")
    if re.match(r">[PF]1;", first):
        raise InputError(
            path, "is in PIR format, which allodag does not read.", "Save the alignment as FASTA."
        )
    if counts := _PHYLIP_COUNTS.fullmatch(first):
        records = _phylip_records(path, lines, int(counts[1]), int(counts[2]))
    elif first.startswith(">"):
        records = _fasta_records(lines)
    elif re.search(r"\bMSF:", text[:10_000]) and "//" in text:
        records = _msf_records(text.partition("\n//")[2].splitlines())
    else:
        records = _named_records(path, lines)
    records = [(name, row) for name, row in records if not _ANNOTATION.match(name)]
    return [name or f"seq{number}" for number, (name, _) in enumerate(records, 1)], [
        row for _, row in records
    ]


def _fasta_records(lines: list[str]) -> list[tuple[str, str]]:
    records: list[tuple[str, list[str]]] = []
    for line in map(str.strip, lines):
        if line.startswith(">"):
            records.append(("".join(line[1:].split(maxsplit=1)[:1]), []))
        elif line and line[0] not in "#;":
            records[-1][1].extend(line.split())
    return [(name, "".join(parts)) for name, parts in records]


def _msf_records(lines: list[str]) -> list[tuple[str, str]]:
    records = _join_blocks(_blocks(lines))
    # MSF may leave out a row's trailing gaps.
    width = max((len(row) for _, row in records), default=0)
    return [(name, row.ljust(width, "-")) for name, row in records]


def _phylip_records(path: FilePath, lines: list[str], count: int, width: int) -> list[tuple[str, str]]:
    """Only the first block has names. Each later line continues the next row in turn."""
    lines = [line for line in lines if line.strip()][1:]
    records = [
        (name, start + "".join("".join(lines[count + number :: count]).split()))
        for number, (name, start) in enumerate(map(_name_and_row, lines[:count]))
    ]
    if len(records) != count or any(len(row) != width for _, row in records):
        raise InputError(
            path,
            f"promises {count} sequences of {width} columns in its first line, but does not read as such.",
            "Save the alignment as FASTA, or as interleaved PHYLIP with a space after each name.",
        )
    return records


def _named_records(path: FilePath, lines: list[str]) -> list[tuple[str, str]]:
    if sum(line.startswith("# STOCKHOLM") for line in lines) > 1:
        raise InputError(
            path, "holds several Stockholm alignments.", "Save the one that you want on its own."
        )
    lines = [line for line in lines if not line.startswith(("#", "%", "//"))]
    start = next((number for number, line in enumerate(lines) if line.strip()), 0)
    blocks = _blocks(lines[start + bool(lines and _TITLE.match(lines[start])) :])
    names = [[name for name, _ in block] for block in blocks[:2]]
    if len(names) == 2 and names[0] == names[1] and len(names[0]) > 1 and all(names[0]):
        return _join_blocks(blocks)
    return [record for block in blocks for record in block]


def _blocks(lines: list[str]) -> list[list[tuple[str, str]]]:
    runs = groupby(lines, key=lambda line: bool(_CONSERVATION_OR_RULER.match(line)))
    return [[_name_and_row(line) for line in run] for between_blocks, run in runs if not between_blocks]


def _name_and_row(line: str) -> tuple[str, str]:
    words = line.split()
    if len(words) == 1:
        return "", words[0]
    counted = words[-1].isdigit()  # Clustal can end a line with its count of residues
    return words[0], "".join(words[1 : len(words) - counted])


def _join_blocks(blocks: list[list[tuple[str, str]]]) -> list[tuple[str, str]]:
    """Rows that share a name are told apart by their order within a block."""
    parts: dict[tuple[str, int], list[str]] = {}
    for block in blocks:
        seen: Counter[str] = Counter()
        for name, part in block:
            if name:
                parts.setdefault((name, seen[name]), []).append(part)
                seen[name] += 1
    return [(name, "".join(row)) for (name, _), row in parts.items()]
