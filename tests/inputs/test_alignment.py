import gzip
import textwrap

import numpy as np
import pytest
from proteins import fasta, letters_of, random_sequence, relatives

import allodag
from allodag.inputs import alignment as alignment_module


def blocks(names, rows, line, between="\n"):
    return between.join(
        "".join(line(name, row[start : start + 20], start) for name, row in zip(names, rows, strict=True))
        for start in range(0, len(rows[0]), 20)
    )


def with_insertions(row):
    return row[:5] + "kl" * (ord(row[0]) % 3) + row[5:]


WRITERS = {
    "fasta": lambda names, rows: fasta(
        ["\n".join(textwrap.wrap(row, 17, break_on_hyphens=False)) for row in rows], names
    ),
    "fasta with descriptions": lambda names, rows: fasta(
        rows, [f"{name} OS=Homo sapiens é" for name in names]
    ),
    "a3m": lambda names, rows: (
        f"#{len(rows[0])}\t1\n"
        + fasta(["C" * len(rows[0]), "9" * len(rows[0])], ["ss_pred", "ss_conf"])
        + fasta([rows[0] + "w", *map(with_insertions, rows[1:])], names)
        + "\0"
    ),
    "stockholm": lambda names, rows: (
        "# STOCKHOLM 1.0\n#=GF ID x\n\n"
        + blocks(names, rows, lambda name, part, _: f"{name} {part.replace('-', '.')}\n#=GR {name} PP 99*\n")
        + "//\n"
    ),
    "selex": lambda names, rows: "".join(f"{name}   {row}\n" for name, row in zip(names, rows, strict=True)),
    "spaced selex": lambda names, rows: "".join(
        f"{name}\t{row}\n\n" for name, row in zip(names, rows, strict=True)
    ),
    "phylip": lambda names, rows: f" {len(rows)} {len(rows[0])}\n" + WRITERS["selex"](names, rows),
    "interleaved phylip": lambda names, rows: (
        f"{len(rows)} {len(rows[0])}\n"
        + blocks(names, rows, lambda name, part, start: f"{'' if start else name} {part[:10]} {part[10:]}\n")
    ),
    "fasta with some stops": lambda names, rows: fasta([rows[0] + "*", *rows[1:]], names),
    "clustal": lambda names, rows: (
        "CLUSTAL W (1.83) multiple sequence alignment\n\n\n"
        + blocks(
            names, rows, lambda name, part, start: f"{name:12}{part} {start + 20}\n", "            *: .\n\n"
        )
    ),
    "msf": lambda names, rows: (
        "PileUp\n\n x.msf  MSF: 50  Type: P  Check: 1 ..\n\n"
        + "".join(f" Name: {name} Len: 50\n" for name in names)
        + "\n//\n\n"
        + blocks(
            names,
            rows,
            lambda name, part, _: f"{name:>9} {part[:10]} {part[10:].replace('-', '~')}\n",
            "\n   21  40\n",
        )
    ),
}
SAVED = {
    "plain": str.encode,
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "gzip": lambda text: gzip.compress(text.encode()),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("form", WRITERS)
def test_random_alignments_read_back(tmp_path, form, saved):
    rng = np.random.default_rng(0)
    path = tmp_path / "my família.txt"
    for _ in range(10):
        rows = relatives(rng, random_sequence(rng, rng.integers(21, 70)), rng.integers(2, 12))
        rows = ["".join("-" if rng.random() < 0.1 else aa for aa in row) for row in rows]
        names = [f"p{rng.integers(5)}/1-9" for _ in rows]  # with duplicates
        path.write_bytes(SAVED[saved](WRITERS[form](names, rows)))
        alignment = allodag.read_alignment(path)
        assert (list(alignment.names), letters_of(alignment)) == (names, rows)


def test_case_is_ignored_in_equal_rows_and_other_letters_are_gaps(tmp_path):
    (tmp_path / "a").write_text(fasta(["mkLV.-WY", "MXBZU*wy"]))
    assert letters_of(allodag.read_alignment(tmp_path / "a")) == ["MKLV--WY", "M-----WY"]


def test_rows_without_names(tmp_path):
    (tmp_path / "a").write_text("MKLV\nMRL-\n")
    assert letters_of(allodag.read_alignment(tmp_path / "a")) == ["MKLV", "MRL-"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (fasta(["MKLVW", "MKL"]).encode(), "'s1' has 3 columns, but the first sequence has 5"),
        (fasta(["mklvw", "mkl"]).encode(), "not aligned"),
        (fasta(["ACGTNACGU-", "acgtaacgtt"]).encode(), "nucleotide"),
        (b"residue,shift\n1,8.2\n", "no residue or gap"),
        (b">P1;a\nsequence\nMKLVW*\n", "PIR"),
        (b"2 6\na MKL\nVWY\nb MKL\nVWY\n", "promises 2 sequences of 6 columns"),
        (b"\n\n", "is empty"),
        (b">only a name\n", "no sequences"),
        (b"# STOCKHOLM 1.0\na MK\n//\n# STOCKHOLM 1.0\nb MK\n//\n", "several"),
        (gzip.compress(fasta(["MKLVW"] * 99).encode())[:-20], "cannot be read"),
    ],
)
def test_refusals(tmp_path, content, message):
    (tmp_path / "bad.fasta").write_bytes(content)
    with pytest.raises(allodag.InputError, match=f"(?s)bad.fasta: .*{message}"):
        allodag.read_alignment(tmp_path / "bad.fasta")


def test_a_gzip_file_is_limited_by_its_unpacked_size(tmp_path, monkeypatch):
    monkeypatch.setattr(alignment_module, "MAX_ALIGNMENT_BYTES", 2_000_000)
    (tmp_path / "a.gz").write_bytes(gzip.compress(b"A" * 3_000_000))
    with pytest.raises(allodag.InputError, match="more than 2 MB"):
        allodag.read_alignment(tmp_path / "a.gz")


@pytest.mark.parametrize(
    ("name", "shape", "reader"),
    [
        ("Cys_knot.fasta", (25, 112), "fasta"),
        ("PF00014_mgap6.fasta.gz", (13600, 53), "fasta"),
        ("W_prot.msf", (11, 99), "msf"),
        ("fn3_pfam_seed.sto", (98, 117), "stockholm"),
        ("globins45_hmmalign.sto", (45, 156), "stockholm"),
        ("globins4_interleaved.sto", (4, 171), "stockholm"),
        ("probcons.a2m", (5, 101), "fasta"),
        ("protein_clustal.aln", (20, 411), "clustal"),
        ("colabfold.a3m", (8361, 59), "fasta-pearson"),
        ("hhsuite_query.a3m", (59, 431), "fasta"),
    ],
)
@pytest.mark.filterwarnings("ignore:One of more alignment sequences")
def test_public_files_read_as_in_biopython(shared, name, shape, reader):
    from Bio import SeqIO
    from xopen import xopen

    path = shared / "formats/alignment" / name
    with xopen(path) as stream:
        rows = [str(record.seq) for record in SeqIO.parse(stream, reader)]
    if name.endswith("a3m"):
        rows = ["".join(aa for aa in row if aa.isupper() or aa == "-") for row in rows]
    alignment = allodag.read_alignment(path)
    assert alignment.codes.shape == shape
    assert letters_of(alignment) == [row.upper().translate(str.maketrans(".XBZU", "-----")) for row in rows]


def test_one_public_family_in_three_formats(shared):
    first, *others = (
        allodag.read_alignment(shared / f"formats/alignment/Cys_knot.{suffix}")
        for suffix in ("fasta", "slx", "sth")
    )
    for other in others:
        assert (list(other.names), letters_of(other)) == (list(first.names), letters_of(first))


def test_the_public_nucleotide_file_is_refused(shared):
    with pytest.raises(allodag.InputError, match="nucleotide"):
        allodag.read_alignment(shared / "formats/alignment/muscle_clustal.aln")
