"""Random shifts, written in each accepted form, must read back the same."""

import numpy as np
import pandas as pd
import pytest
from Bio.SeqUtils import seq3

from allodag.errors import InputError
from allodag.inputs.assignments import parse_assignments
from allodag.inputs.nmr import read_shifts

SAMPLES = ["WT", "A5G", "D60N", "T90H"]


def random_peaks(seed):
    rng = np.random.default_rng(seed)
    kinds = [("L", "CD1"), ("V", "CG2"), ("M", "CE"), ("S", "N"), ("H", "N"), ("W", "NE1"), ("G", "N")]
    numbers = rng.choice(range(100, 400), len(kinds), replace=False)
    rows = [
        (sample, number, *kind) for sample in SAMPLES for number, kind in zip(numbers, kinds, strict=True)
    ]
    peaks = pd.DataFrame(rows, columns=["sample", "number", "aa", "probe"])
    amide = peaks.probe.str[0] == "N"
    peaks["H"] = (np.where(amide, 8, 0.3) + rng.normal(0, 0.4, len(peaks))).round(3)
    peaks["heavy"] = (np.where(amide, 120, 20) + rng.normal(0, 1, len(peaks))).round(3)
    peaks["proton"] = "H" + peaks.probe.str[1:]
    peaks["residue"] = peaks.aa + peaks.number.astype(str)
    peaks["label"] = peaks.residue + peaks.probe + "-" + peaks.proton
    return peaks.sample(frac=1, random_state=seed)


def assert_read_back(shifts, peaks):
    columns = ["sample", "number", "probe", "H", "heavy"]
    assert sorted(shifts.peaks[columns].to_numpy().tolist()) == sorted(peaks[columns].to_numpy().tolist())


def star(category, tags):
    head = "data_x\nsave_shifts\n_list.Sf_category shifts\n_list.Sf_framecode shifts\nloop_\n"
    return head + "".join(f"{category}.{tag}\n" for tag in tags.split())


LISTS = {  # header, a peak's lines, footer
    "sparky": ("Assignment w1 w2 Data Height\n\n", "{label} {heavy} {H} 1e5\n", ""),
    "headerless": ("", "{residue}{proton}-{residue}{probe}\t{H}\t{heavy}\n", ""),
    "nmrview": (
        "label dataset sw sf\nH X\nx.nv\n1 2\n3 4\nH.L H.P H.J X.L X.P stat\n",
        "0 {{{number}.{proton}}} {H} {{0 0}} {{{number}.{probe}}} {heavy} 0\n",
        "1 {7.hn} 8.1 {0} {7.n} 119.5 -1\n",
    ),
    "nmrpipe": (
        "VARS INDEX X_PPM Y_PPM ASS\nFORMAT %d %f %f %s\n",
        "1 {H} {heavy} {residue}{proton}-{probe}\n",
        "",
    ),
    "ccpn2": (
        "Number,#,Position F1,Position F2,Assign F1,Assign F2,Height\n",
        "1,1,{H},{heavy},{number}{name}{proton},{number}{name}{probe},2.5e6\n",
        "",
    ),
    "ccpn3": (
        "#\tAssign F1\tAssign F2\tPos F1\tPos F2\n",
        "1\tA.{number}.{name}.{probe}\tA.{number}.{name}.{proton}\t{heavy}\t{H}\n",
        "",
    ),
    "ppm.out": ("", "{number}.{probe} {heavy} 1\n{number}.{proton} {H} 1\n{number}.CA 55.1 1\n", ""),
    "resonances": ("Group Atom Nuc Shift\n", "{residue} {probe} X {heavy}\n{residue} {proton} 1H {H}\n", ""),
    "nef": (
        star("_nef_chemical_shift", "chain_code sequence_code residue_name atom_name value"),
        "A {number} {name} {probe} {heavy}\nA {number} {name} {proton}% {H}\n",
        "A 7-1 . N 120\nA 7-1 . H 8\nstop_\nsave_\n",
    ),
    "nmrstar": (
        star("_Atom_chem_shift", "Seq_ID Auth_seq_ID Comp_ID Atom_ID Val"),
        "1 {number} {name} {probe} {heavy}\n1 {number} {name} {proton} {H}\n",
        "stop_\nsave_\n",
    ),
}


def write_lists(folder, peaks, form="sparky"):
    header, line, footer = LISTS[form]
    folder.mkdir(exist_ok=True)
    for sample, rows in peaks.groupby("sample"):
        lines = [line.format(name=seq3(row["aa"]), **row) for row in rows.to_dict("records")]
        (folder / f"{sample}.txt").write_text(header + "".join(lines) + footer)
    return folder


@pytest.mark.parametrize(("seed", "form"), list(enumerate(LISTS)))
def test_peak_lists_and_shift_lists(tmp_path, seed, form):
    peaks = random_peaks(seed)
    shifts = read_shifts(write_lists(tmp_path, peaks, form))
    assert_read_back(shifts, peaks)
    assert shifts.samples["mutation"].to_dict() == {"WT": "", "A5G": "A5G", "D60N": "D60N", "T90H": "T90H"}
    assert not shifts.warnings


def by_nucleus(peaks):
    nitrogen = peaks.probe.str[0] == "N"
    return peaks.assign(N=peaks.heavy.where(nitrogen), C=peaks.heavy.mask(nitrogen))


def wide(peaks, rows, columns):
    return (
        by_nucleus(peaks)
        .pivot(index=rows, columns=columns, values=["H", "N", "C"])
        .swaplevel(axis=1)
        .sort_index(axis=1)
    )


def joined(table, form):
    return table.set_axis([form.format(*name) for name in table], axis=1).reset_index()


def per_atom(peaks):
    protons, heavy = (
        peaks.assign(atom=peaks.proton, shift=peaks.H),
        peaks.assign(atom=peaks.probe, shift=peaks.heavy),
    )
    return pd.concat([protons, heavy])[["sample", "residue", "atom", "shift"]]


TABLES = {
    "long": lambda peaks: by_nucleus(peaks)[["sample", "label", "H", "N", "C"]],
    "long, with units": lambda peaks: by_nucleus(peaks)[
        ["sample", "number", "aa", "probe", "H", "N", "C"]
    ].set_axis(["Mutant", "Residue No.", "AA", "Probe", "1H (ppm)", "δ15N [ppm]", "13C shift"], axis=1),
    "a row per atom": per_atom,
    "atoms by samples": lambda peaks: (
        per_atom(peaks).pivot(index=["residue", "atom"], columns="sample", values="shift").reset_index()
    ),
    "residues in rows": lambda peaks: joined(wide(peaks, "label", "sample"), "{}_{}"),
    "nucleus first": lambda peaks: joined(wide(peaks, "label", "sample"), "{1} ({0})"),
    "residues in columns": lambda peaks: joined(wide(peaks, "sample", "label"), "{} {}"),
}


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@pytest.mark.parametrize(("seed", "form"), list(enumerate(TABLES)))
def test_tables_with_their_columns_in_any_order(tmp_path, seed, form, suffix):
    peaks, path = random_peaks(seed), tmp_path / f"shifts.{suffix}"
    table = TABLES[form](peaks).sample(frac=1, axis=1, random_state=seed)
    if suffix == "csv":
        table.to_csv(path, index=False, sep=";", decimal=",", encoding="utf-8-sig")
    else:
        table.to_excel(path, startrow=1)
    assert_read_back(read_shifts(path), peaks)


def test_a_header_of_two_rows_with_merged_cells(tmp_path):
    peaks = random_peaks(0)
    wide(peaks, "label", "sample").to_excel(tmp_path / "shifts.xlsx")
    assert_read_back(read_shifts(tmp_path / "shifts.xlsx"), peaks)


@pytest.mark.parametrize(
    ("label", "meaning"),
    [
        *(
            (label, (77, "", "L", (), ""))
            for label in ("L77", "Leu77", "LEU 77", "Leu-77", "77Leu", "77L", "l77")
        ),
        ("77", (77, "", "", (), "")),
        ("6.1", (6, "", "", (), "1")),
        ("6.199999999999999", (6, "", "", (), "2")),
        ("M-1N-H", (-1, "", "M", ("N", "H"), "")),
        ("{S6.hn}", (6, "", "S", ("H",), "")),
        ("L77CDx-HDx%", (77, "", "L", ("CDx", "HDx"), "")),
        ("L77-proR", (77, "", "L", (), "proR")),
        ("L77δ1", (77, "", "L", ("CD1",), "")),
        ("pT183N-H", (183, "", "T", ("N", "H"), "")),
        ("PHF7N-H", (7, "", "", ("N", "H"), "")),
        *((label, None) for label in ("?-?", "{23}H[45]", "@23", "L77N-A78H", "?L77N-H", "col51", "L77A")),
    ],
)
def test_labels(label, meaning):
    others = ["A5N-H", "G6N-H"] if "N-H" in label else []
    assert parse_assignments([label, *others]).get(label) == meaning


def read(tmp_path, text, **options):
    (tmp_path / "shifts.csv").write_text(text)
    return read_shifts(tmp_path / "shifts.csv", **options)


def test_swapped_axes_are_mended_and_reported(tmp_path):
    shifts = read(tmp_path, "residue,H,N\nL7,120.5,8.25\n")
    assert shifts.peaks[["H", "heavy"]].to_numpy().tolist() == [[8.25, 120.5]]
    assert "opposite order" in shifts.warnings[0]


def test_differences_are_taken_by_name(tmp_path):
    shifts = read(tmp_path, "residue,ΔδN,ΔδH\nL7,-0.4,0.05\nV8,0,0\n")
    assert shifts.peaks[["H", "heavy"]].to_numpy().tolist() == [[0.05, -0.4], [0, 0]]


def test_a_zero_among_absolute_shifts_is_missing(tmp_path):
    assert len(read(tmp_path, "residue,WT,A5G,V9A\nL7,32.15,0,32.25\nV8,0,0.02,0.01\n").peaks) == 5


def test_letter_case_does_not_split_a_sample_or_a_state(tmp_path):
    text = "sample,state,residue,shift\nWT,apo,L7,1.25\nwt,apo,V8,2.25\nWT,Apo,I9,3.25\n"
    assert read(tmp_path, text).samples["state"].to_dict() == {"WT": "apo"}


def test_residues_in_settles_the_orientation(tmp_path):
    text = ",S1,S2\nL7,1.25,2.25\nV8,3.25,4.25\n"
    with pytest.raises(InputError, match="residues_in"):
        read(tmp_path, text)
    assert list(read(tmp_path, text, residues_in="rows").samples.index) == ["S1", "S2"]
    assert list(read(tmp_path, text, residues_in="columns").samples.index) == ["L7", "V8"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("residue,H,N\nL7,0.85,24.55\n", "N shift 24.55"),
        ("residue,H,N\nL7,4983.25,7533.65\n", "in ppm"),
        ("Assignment w1 w2 w3\nL7N-CA-H 120.5 55.5 8.5\n", "3D"),
        ("L7N-CA-H 120.5 55.5 8.5\n", "3D"),
        ("Assignment w1 w2\nL7N-H 120.5 8.5\nV8N-H 121\n", "line 3 is incomplete"),
        ("sample,residue,H,N\nWT,L7,8.25,120.5\nWT,L7,8.35,121.5\n", "more than one peak for L7"),
        ("sample,mutation,residue,shift\nx,Ala5,L7,8.25\n", "'Ala5' is not a mutation"),
        ("residue,WT,A5G\nL7,32.15,-999\nV8,31.15,31.25\n", "-999"),
        ("Notes on the spectra\n", "shifts.csv"),
    ],
)
def test_what_would_be_misread_is_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)


@pytest.mark.parametrize("named", [True, False])
def test_a_sample_sheet_in_the_folder(tmp_path, named):
    sheet = write_lists(tmp_path, random_peaks(0)) / "samples.csv"
    sheet.write_text(
        "Sample,Mutation,State\nWT.txt,none,apo\nA5G,Ala5Gly L9V,apo\nD60N,,ATP\nt90h,T90H,ATP\n"
    )
    samples = read_shifts(tmp_path, sample_sheet=sheet if named else None).samples
    assert samples["mutation"].to_dict() == {"A5G": "A5G+L9V", "D60N": "", "T90H": "T90H", "WT": ""}
    assert samples["state"].tolist() == ["apo", "ATP", "ATP", "apo"]
    sheet.write_text("sample,state\nWT,apo\n")
    with pytest.raises(InputError, match="no row for A5G, D60N, T90H"):
        read_shifts(tmp_path, sample_sheet=sheet)


def test_folders_of_like_named_lists_are_states(tmp_path):
    folders = [write_lists(tmp_path / state, random_peaks(0)) for state in ("free", "bound")]
    samples = read_shifts(folders).samples
    assert samples.loc["A5G_bound"].tolist() == ["A5G", "A5G", "bound"]
    assert len(samples) == 8


def test_a_ligand_in_a_name_is_no_mutation(tmp_path):
    names = dict(zip(SAMPLES, ["WT_apo", "WT_G3P", "A5G_apo", "A5G_G3P"], strict=True))
    samples = read_shifts(write_lists(tmp_path, random_peaks(0).replace({"sample": names}))).samples
    assert samples.loc["A5G_G3P", ["mutation", "state"]].tolist() == ["A5G", "G3P"]
