import numpy as np
import pandas as pd
import pytest
from Bio.SeqUtils import seq3

from allodag.errors import InputError
from allodag.inputs.amino_acids import AMINO_ACIDS
from allodag.inputs.measurements import read_measurements
from allodag.inputs.structure import read_structure


def protein(seed, length=60):
    letters = np.random.default_rng(seed).choice(list(AMINO_ACIDS), length)
    return pd.Series(letters, [str(number) for number in range(11, 11 + length)])


def read(tmp_path, table, sequence, **options):
    table.to_csv(tmp_path / "scan.csv", index=False)
    return read_measurements(tmp_path / "scan.csv", sequence, **options)


def per_residue(sequence):
    return pd.DataFrame({"residue": sequence.index.astype(int), "aa": sequence.to_numpy(), "ddG": 0.25})


FORMS = {
    "short": lambda scan: {"mutant": scan.wt + scan.position + scan.mt},
    "hgvs": lambda scan: {"hgvs_pro": "p." + scan.wt.map(seq3) + scan.position + scan.mt.map(seq3)},
    "columns": lambda scan: {"Position": scan.position, "Wild type": scan.wt, "Mutant": scan.mt},
}


@pytest.mark.parametrize("effect", ["high", "low", "absolute"])
@pytest.mark.parametrize(("seed", "form"), list(enumerate(FORMS)))
def test_a_random_scan_gives_the_mean_over_substitutions(tmp_path, seed, form, effect):
    sequence = protein(seed, 20)
    rows = [(position, wt, mt) for position, wt in sequence.items() for mt in AMINO_ACIDS + "*"]
    scan = pd.DataFrame(rows, columns=["position", "wt", "mt"]).sample(frac=0.8, random_state=seed)
    scan["score"] = np.random.default_rng(seed).normal(size=len(scan))
    counted = scan[(scan.mt != "*") & (scan.mt != scan.wt)]
    values = {"high": counted.score, "low": -counted.score, "absolute": counted.score.abs()}[effect]
    found = read(tmp_path, pd.DataFrame(FORMS[form](scan) | {"score": scan.score}), sequence, effect=effect)
    assert found.to_dict() == pytest.approx(values.groupby(counted.position).mean().to_dict())


def test_multiple_mutants_and_the_wild_type_are_left_out(tmp_path):
    table = pd.DataFrame({"variant": ["WT", "A1C", "A1C:G2D", "A1del", "G2D"], "score": [9, 1, 9, 9, 2]})
    assert read(tmp_path, table, pd.Series({"1": "A", "2": "G"})).to_dict() == {"1": 1, "2": 2}


def test_a_column_for_each_amino_acid(tmp_path):
    table = pd.DataFrame(
        {"position": ["A1", "C2"]} | {aa: [1.5, 2.5] for aa in AMINO_ACIDS} | {"A": [99.5, 2.5]}
    )
    assert read(tmp_path, table, pd.Series({"1": "A", "2": "C"})).to_dict() == {"1": 1.5, "2": 2.5}


def test_insertion_codes_and_a_sequence_without_letters(tmp_path):
    table = pd.DataFrame({"residue": ["22", "23", "23A"], "effect": [1, 2, 3], "sd": 0.1})
    assert read(tmp_path, table, pd.Series("", ["23", "23A", "col9"])).to_dict() == {"23": 2, "23A": 3}


@pytest.mark.parametrize("shift", [-10, -1, 1, 300])
def test_the_offset_that_is_named_mends_the_numbering(tmp_path, shift):
    sequence = protein(0)
    table = per_residue(sequence).assign(residue=lambda rows: rows.residue + shift)
    with pytest.raises(InputError, match=f"measurement_offset: {-shift}\\."):
        read(tmp_path, table, sequence, offset=2)
    assert list(read(tmp_path, table, sequence, offset=-shift).index) == list(sequence.index)


def test_a_numbering_that_skips_a_residue_is_refused(tmp_path):
    table = per_residue(protein(0))
    table.loc[45:, "residue"] += 1
    with pytest.raises(InputError, match="only if -1 is added to their numbers, though the others fit"):
        read(tmp_path, table, protein(0))


@pytest.mark.parametrize("seed", range(1, 9))
def test_a_homologue_is_reported_and_another_protein_refused(tmp_path, seed):
    sequence, other = protein(0, 200), protein(seed, 200)
    homologue = sequence.mask(np.random.default_rng(seed + 100).random(200) < 0.35, other)
    found = read(tmp_path, per_residue(homologue), sequence)
    assert f"{(homologue != sequence).sum()} of 200" in found.attrs["warnings"][0]
    with pytest.raises(InputError, match="does not look like this protein"):
        read(tmp_path, per_residue(other), sequence)


SCANS = {
    "pdz_faure": (
        "faure2022_ddg.csv",
        "1BE9",
        {"column": "b_ddg_pred", "labels": "id_am", "effect": "absolute"},
    ),
    "pdz_mclaughlin": ("mclaughlin2012_dms.csv", "1BE9", {"column": "CRIPT", "effect": "low"}),
    "ras": ("weng2024_ddg.csv", "6VJJ", {"column": "raf1_ddg", "effect": "absolute"}),
    "dhfr": (
        "mccormick2021_allostery.tsv",
        "1RX2",
        {"column": "dark_gr_avg", "effect": "low", "missing": [-1000, -999]},
    ),
    "tem1": ("stiffler2015_dms.csv", "1FQG", {"column": "2500", "effect": "low", "offset": 2}),
}


@pytest.mark.parametrize("name", SCANS)
def test_real_scans_and_the_settings_that_they_need(shared, name):
    scan, structure, settings = SCANS[name]
    folder = shared / "data" / name.split("_")[0]
    sequence = read_structure(folder / f"{structure}.pdb").sequence("A")
    answer = folder / f"measured_{name}.tsv"
    right = pd.read_csv(answer, sep="\t", dtype={"residue": str}, index_col=0)["effect"].to_dict()
    assert read_measurements(answer, sequence).to_dict() == pytest.approx(right)
    assert read_measurements(folder / scan, sequence, **settings).to_dict() == pytest.approx(right, abs=1e-5)
    for needed in settings.keys() - {"effect"}:
        with pytest.raises(InputError, match=f"Set measurement_{needed}"):
            read_measurements(folder / scan, sequence, **{k: v for k, v in settings.items() if k != needed})
