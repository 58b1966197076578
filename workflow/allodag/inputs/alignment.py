"""Read a protein alignment."""

from __future__ import annotations

import string
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from allodag.errors import InputError
from allodag.inputs.alignment_formats import split_alignment
from allodag.inputs.amino_acids import AMINO_ACIDS, GAP
from allodag.inputs.files import FilePath, read_text
from allodag.limits import MAX_ALIGNMENT_BYTES, MAX_SEQUENCES

_ALLOWED = (string.ascii_letters + "-.*~_?").encode()
_TO_CODES = bytes(
    AMINO_ACIDS.find(chr(byte).upper()) % (GAP + 1) if byte < 128 else GAP for byte in range(256)
)
_INSERTIONS = string.ascii_lowercase + "."
_FORMATS = "Give a protein alignment in FASTA, A2M, A3M, Stockholm, SELEX, Clustal or MSF format."


@dataclass(frozen=True, repr=False)
class Alignment:
    """`codes` has a row per sequence: indices into AMINO_ACIDS, or GAP for a gap or any other letter."""

    path: str
    names: pd.Index
    labels: pd.Index  # of the columns; at first their numbers from 1, as text
    codes: np.ndarray
    written: list[str] | None = None  # the rows as in the file, until a selection is made

    def __repr__(self) -> str:
        return f"<Alignment of {len(self.names)} sequences and {len(self.labels)} columns>"

    def select(self, sequences: np.ndarray | slice, columns: np.ndarray | slice) -> Alignment:
        codes = np.ascontiguousarray(self.codes[sequences][:, columns])
        return replace(
            self, names=self.names[sequences], labels=self.labels[columns], codes=codes, written=None
        )

    def residues(self, row: int) -> tuple[str, np.ndarray]:
        """A row's own sequence, and the column of each residue, or -1 for an A3M insertion."""
        assert self.written is not None
        text = self.written[row]
        has_insertions = len(text) != len(self.labels)
        in_column = np.array([not (has_insertions and letter in _INSERTIONS) for letter in text])
        is_residue = np.array([letter.isalpha() for letter in text])
        columns = np.where(in_column, np.cumsum(in_column) - 1, -1)
        return "".join(filter(str.isalpha, text)).upper(), columns[is_residue]


def read_alignment(path: FilePath) -> Alignment:
    """Read FASTA, A2M, A3M, Stockholm, SELEX, Clustal, MSF or lines of names and sequences, gzipped or not.

    Rows of equal length are aligned whatever their letter case. Otherwise lower case marks insertions.
    """
    names, written = split_alignment(path, read_text(path, MAX_ALIGNMENT_BYTES))
    if not any(written):
        raise InputError(path, "holds no sequences.", _FORMATS)
    if len(names) > MAX_SEQUENCES:
        raise InputError(
            path,
            f"has {len(names):,} sequences, and the limit is {MAX_SEQUENCES:,}.",
            "Remove near duplicates first, for example with hhfilter or MMseqs2.",
        )
    rows = [row.encode() for row in written]
    _check_letters(path, names, rows)
    if len(set(map(len, rows))) > 1 and len({len(row.removesuffix(b"*")) for row in rows}) == 1:
        rows, written = [row.removesuffix(b"*") for row in rows], [row.removesuffix("*") for row in written]
    if len(set(map(len, rows))) > 1:
        rows = _without_insertions(path, names, rows)
    codes = np.frombuffer(bytearray().join(rows).translate(_TO_CODES), np.uint8).reshape(len(rows), -1)
    labels = pd.RangeIndex(1, codes.shape[1] + 1).astype(str)
    return Alignment(str(path), pd.Index(names), labels, codes, written)


def _check_letters(path: FilePath, names: list[str], rows: list[bytes]) -> None:
    for name, row in zip(names, rows, strict=True):
        if strange := row.translate(None, _ALLOWED):
            letter = strange.decode(errors="replace")[0]
            raise InputError(
                path, f"the row {name[:40]!r} holds {letter!r}, which is no residue or gap.", _FORMATS
            )
    letters = b"".join(rows[:: len(rows) // 1000 + 1]).translate(None, b"-.*~_?Xx")
    if len(letters.translate(None, b"ACGTUNacgtun")) < 0.1 * len(letters):
        raise InputError(
            path, "is a nucleotide alignment.", "Translate the sequences to protein, and align those."
        )


def _without_insertions(path: FilePath, names: list[str], rows: list[bytes]) -> list[bytes]:
    matches = [row.translate(None, _INSERTIONS.encode()) for row in rows]
    if matches[0] and len(set(map(len, matches))) == 1:
        return matches
    # Speak of the match columns only where the file looks like A3M.
    looks_like_a3m = matches[0] and sum(len(row) == len(matches[0]) for row in matches) > len(rows) / 2
    compared = matches if looks_like_a3m else rows
    name, row = next(
        (name, row) for name, row in zip(names, compared, strict=True) if len(row) != len(compared[0])
    )
    raise InputError(
        path,
        f"{name[:40]!r} has {len(row)} columns, but the first sequence has {len(compared[0])}.",
        "These sequences are not aligned, or the file is cut short. Align them first, for example with MAFFT.",
    )
