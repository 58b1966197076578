"""Small simulated proteins and families."""

import numpy as np
from Bio.Data.PDBData import protein_letters_1to3

from allodag.inputs.amino_acids import AMINO_ACIDS


def random_sequence(rng, length):
    return "".join(rng.choice(list(AMINO_ACIDS), length))


def relatives(rng, sequence, count, changed=0.4):
    return [
        "".join(rng.choice(list(AMINO_ACIDS)) if rng.random() < changed else aa for aa in sequence)
        for _ in range(count)
    ]


def fasta(rows, names=None):
    names = names or [f"s{number}" for number in range(len(rows))]
    return "".join(f">{name}\n{row}\n" for name, row in zip(names, rows, strict=True))


def atom_line(atom, name, chain, label, point, record="ATOM", location=" ", occupancy=1.0):
    number, insertion = (label[:-1], label[-1]) if label[-1].isalpha() else (label, " ")
    element = "SE" if atom == "SE" else atom[0]
    return (
        f"{record:6}{1:5} {' ' + atom:4}{location}{name:>3} {chain}{number:>4}{insertion}   "
        f"{point[0]:8.3f}{point[1]:8.3f}{point[2]:8.3f}{occupancy:6.2f}{0:6.2f}{element:>12}\n"
    )


def chain_lines(sequence, labels=None, chain="A", height=0.0, leave_out=()):
    """A straight chain along x, with 3.8 Å from one residue to the next."""
    labels = labels or [str(number) for number in range(1, len(sequence) + 1)]
    return "".join(
        atom_line(
            atom, protein_letters_1to3[aa], chain, label, (3.8 * place + shift, height, 1.5 * (atom == "CB"))
        )
        for place, (aa, label) in enumerate(zip(sequence, labels, strict=True))
        if label not in leave_out
        for atom, shift in (("N", -1.2), ("CA", 0), ("C", 1.2), ("CB", 0))
    )


def letters_of(alignment):
    return ["".join(row) for row in np.array([*AMINO_ACIDS, "-"])[alignment.codes]]
