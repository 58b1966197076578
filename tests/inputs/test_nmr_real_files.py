import pytest

from allodag.errors import InputError
from allodag.inputs.nmr import read_shifts
from allodag.samples.shifts import combine_shifts

LISTS = {  # assigned peaks, unassigned ones, and one peak: residue, probe, H, heavy atom
    "ccpn/analysis_v2.csv": (59, 0, 2, "N", 7.541174, 103.370719),
    "nef/CCPN_Sec5Part3.nef": (35, 73, 28, "N", 7.416118, 107.291981),
    "nef/Commented_Example_v1_1.nef": (14, 1, 14, "NE1", 9.9, 135.6),
    "nef/ubiquitin_short.nef": (1, 2, 10, "N", 8.111256, 102.453576),
    "nmrpipe/ccpn_export_nmrdraw.peaks": (178, 8, 480, "N", 8.772, 130.768),
    "nmrpipe/gb3_assigned.tab": (53, 0, 56, "N", 7.819, 134.130),
    "nmrstar/bmr15000_3.str": (41, 0, 2, "N", 9.307, 121.58),
    "nmrview/cNTnC.xpk": (2, 1, 72, "N", 9.67752, 126.41302),
    "nmrview/ccpn_export.xpk": (178, 8, 480, "N", 8.772, 130.768),
    "nmrview/ppm.out": (189, 0, 20, "CG2", -0.09, 18.29),
    "sparky/amide_H_first_ccpn_export.peaks": (177, 8, 480, "N", 8.772, 130.768),
    "sparky/amide_one_letter.list": (48, 0, 59, "N", 7.938, 126.048),
    "sparky/amide_three_letter.list": (7, 1, 40, "NE1", 10.294, 130.204),
    "sparky/methyl_MBP.list": (120, 0, 7, "CD2", 0.504, 24.294),
    "sparky/resonance_list_short.txt": (3, 0, 237, "CB", 1.357, 19.145),
}


@pytest.fixture
def formats(shared):
    return shared / "formats/nmr"


@pytest.mark.parametrize("name", LISTS)
def test_lists(formats, name):
    assigned, unassigned, number, probe, *ppm = LISTS[name]
    shifts = read_shifts(formats / name)
    assert (len(shifts.peaks), shifts.unassigned) == (assigned, unassigned)
    assert shifts.peaks.set_index(["number", "probe"]).loc[
        (number, probe), ["H", "heavy"]
    ].tolist() == pytest.approx(ppm)


def test_spin_systems_are_not_residues(formats):
    with pytest.raises(InputError, match="none of its 63"):
        read_shifts(formats / "ccpn/analysis_v2_pseudo3d.a2")


def test_a_residue_assigned_to_two_peaks_is_missing(formats):
    shifts = read_shifts(formats / "nmrview/ccpn_export.xpk")
    assert 514 not in set(shifts.peaks["number"])
    assert "514" in shifts.warnings[0]


def test_nuclei_combine_to_the_authors_values(formats):
    nuclei, combined, chespa = (
        combine_shifts(read_shifts(formats / f"table/{name}.csv"))
        for name in ("test_cs", "test_data", "chespa_cs")
    )
    assert nuclei.shape == combined.shape == (7, 178)
    for probe in ("2", "6.1", "6.2", "574"):
        assert nuclei[probe].to_dict() == pytest.approx(combined[probe].to_dict())
    assert chespa.shape == (3, 178)
    assert chespa.loc["ref", "6.1"] == pytest.approx(6.35675)


def test_a_workbook_of_unlike_sheets(formats):
    path = formats / "table/rawData_NHshiftonly.xlsx"
    with pytest.raises(InputError, match="setting sheet"):
        read_shifts(path)
    blocks, combined = (combine_shifts(read_shifts(path, sheet=sheet)) for sheet in ("Sheet1", "CH+NH"))
    assert combined.shape == (3, 264)
    assert blocks["4"].to_dict() == pytest.approx({"H189G": 30.3156, "H189N": 30.349, "H189Q": 30.3088})
    assert blocks["4"].to_dict() == pytest.approx(combined["4"].to_dict())
    assert blocks["7"].isna().tolist() == [True, False, False]  # ?ALA7N-HN in the first block only
