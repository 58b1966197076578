import gzip

import numpy as np
import pandas as pd
import pytest

from allodag.errors import InputError
from allodag.inputs.tables import read_table


def read(tmp_path, text, **options):
    (tmp_path / "table.txt").write_text(text, encoding="utf-8")
    return read_table(tmp_path / "table.txt", **options)


@pytest.mark.parametrize("seed", range(40))
def test_a_random_table_saved_in_a_random_way_reads_back(tmp_path, seed):
    rng = np.random.default_rng(seed)
    labels = rng.permutation(["6.1", "6.2", "23A", "100", "L7", "größe"]).tolist()
    values = rng.normal(scale=10.0 ** rng.integers(-1, 4), size=(9, 6)).round(4)
    values[rng.integers(9, size=3), rng.integers(6, size=3)] = np.nan
    table = pd.DataFrame(values, pd.Index([f"s{row}" for row in range(9)], name="sample"), labels)
    delimiter, decimal = rng.choice([",.", ";,", ";.", "\t.", "\t,", " .", " ,", "|."])
    named = bool(rng.integers(2))
    text = table.to_csv(sep=delimiter, decimal=decimal, index=named, na_rep=rng.choice(["NA", "-", "n.d."]))
    text = rng.choice(["", "Results, 3 May\n\n", "# made by a script\n"]) + text + rng.choice(["", "\n\n"])
    content = text.replace("\n", rng.choice(["\n", "\r\n"])).encode(
        rng.choice(["utf-8-sig", "utf-16", "cp1252"])
    )
    path = tmp_path / rng.choice(["données 1.csv", "table.txt.gz"])
    path.write_bytes(gzip.compress(content) if path.suffix == ".gz" else content)
    found = read_table(path)
    assert list(found) == labels
    assert list(found.index) == (list(table.index) if named else list("123456789"))
    np.testing.assert_allclose(found, values)


@pytest.mark.parametrize(
    "text",
    [
        ",a,b\n0,1.5,2\n1,3,4\n",
        '"a" "b"\n"1" 1.5 2\n"2" 3 4\n',
        "mouse,a,b\nx,1.5,2\ny,3,4\nMean,2.25,3\n",
        "a,sample,b\n1.5,x,2\n3,y,4\n",
        "a,b,\n(ppm),(ppm),\n 1.5 , 2,\n,,\na,b,\n3,4,\nMeasured in May\n",
    ],
)
def test_names_and_remarks_are_not_data(tmp_path, text):
    assert read(tmp_path, text).to_dict("list") == {"a": [1.5, 3], "b": [2, 4]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\n1,2\n3,4o\n5,6\n", "'4o' in line 3, column 'b'"),
        ("a,b\n1,2\n3o,4\n5,6\n", "'3o' in line 3, column 'a'"),
        ("a;b\n1,5;2,5\n3.5;4,5\n", "not a number with a decimal"),
        ("a,b\n1,2\n3,4,5\n6,7\n", "line 3"),
        ("a b c\n1 2 3\n4 6\n7 8 9\n", "line 3"),
        ("a,a\n1,2\n3,4\n", "several columns are called a"),
        ("0.25,1.75\n1,2\n3,4\n", "Add a header"),
        ("a,b\n1,2\n-999,4\n2,5\n", "-999 in column 'a'"),
        ("a,b\n1,2\n3,inf\n", "inf"),
        ("mouse,a\nx,about 2\ny,3\nz,4\n", "'about 2' in line 2"),
        ("a,b\n", "no rows"),
    ],
)
def test_what_would_be_misread_is_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)


def test_decimal_settles_a_doubtful_mark(tmp_path):
    text = "a\tb\n1,234\t950\n2,500\t12\n"
    with pytest.raises(InputError, match="Set decimal"):
        read(tmp_path, text)
    assert read(tmp_path, text, decimal="point")["a"].tolist() == [1234, 2500]
    assert read(tmp_path, text, decimal="comma")["a"].tolist() == [1.234, 2.5]


def test_decimal_meant_for_another_file_does_not_rescale_this_one(tmp_path):
    assert read(tmp_path, "a,b\n1.234,950\n2.500,12\n", decimal="comma")["a"].tolist() == [1.234, 2.5]


def test_a_typographic_minus_sign(tmp_path):
    text = "mutation,fitness\n" + "".join(f"V{row}D,\N{MINUS SIGN}1.631\n" for row in range(6))
    assert read(tmp_path, text)["fitness"].tolist() == [-1.631] * 6


def test_one_sheet_of_a_workbook(tmp_path):
    path = tmp_path / "book.xlsx"
    with pd.ExcelWriter(path) as book:
        pd.DataFrame({7: [1.5, 2], 8: [3, 4]}).to_excel(book, sheet_name="First", startrow=2, startcol=1)
        pd.DataFrame({"a": [5], "b": [6]}).to_excel(book, sheet_name="Second")
    with pytest.raises(InputError, match="First, Second"):
        read_table(path)
    assert read_table(path, sheet="first").to_dict("list") == {"7": [1.5, 2], "8": [3, 4]}


def test_real_tables(shared):
    unnamed = read_table(shared / "oracle/pcalg/case02.tsv.gz")
    assert list(unnamed) == [str(number) for number in range(1, 11)]
    assert unnamed.iloc[0, 0] == 3.337
    named = read_table(shared / "oracle/pdz_counts_ddg.tsv.gz")
    assert named.shape == (481, 92)
    assert named.loc["1D", "2"] == pytest.approx(82.316937)


@pytest.mark.parametrize("first", ["3,1,2", "0.5,1.5,1.5"])
def test_a_first_row_of_short_values_is_not_taken_for_names(tmp_path, first):
    (tmp_path / "a.csv").write_text(first + "\n4,0.5,7\n2,2,1.5\n")
    with pytest.raises(InputError, match="Add a header row"):
        read_table(tmp_path / "a.csv")
    (tmp_path / "a.csv").write_text("3,1,2\n4.25,0.5,7\n2,2,1.5\n")
    assert list(read_table(tmp_path / "a.csv")) == ["3", "1", "2"]
