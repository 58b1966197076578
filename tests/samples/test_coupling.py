"""Filtering of alignments, sequence weights, ddG and the filter on variables."""

import math
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from proteins import fasta, random_sequence, relatives
from scipy.special import gammaln

import allodag
from allodag.inputs.amino_acids import AMINO_ACIDS, BACKGROUND, GAP
from allodag.samples.conservation import constraint
from allodag.samples.ddg import couple_subsamples, dg, perturb
from allodag.samples.specific import specific_response
from allodag.study.alignments import simulate_alignment

METHODS = ["counts", "weighted", "hellinger"]


def gapped_family(seed, sequences=120, columns=29):
    """Simulated, with gaps and with near copies, so that weights matter."""
    rng = np.random.default_rng(seed)
    alignment, _ = simulate_alignment(sequences, columns, seed)
    codes = alignment.codes[rng.integers(sequences // 2, size=sequences)]
    return replace(alignment, codes=np.where(rng.random(codes.shape) < 0.1, GAP, codes).astype(np.uint8))


def plain_terms(codes, weights, method):
    counts = np.stack([weights @ (codes == code) for code in range(GAP)], axis=1)
    if method == "hellinger":
        return np.sqrt(counts / weights.sum())
    if method == "counts":
        terms = counts * np.log(BACKGROUND) + (counts.sum(axis=1, keepdims=True) - counts) * np.log(
            1 - BACKGROUND
        )
        return terms - terms.mean(axis=0)
    f = 100 * counts / weights.sum()
    return -gammaln(f + 1) - gammaln(101 - f) + f * np.log(BACKGROUND) + (100 - f) * np.log(1 - BACKGROUND)


def plain_ddg(codes, weights, perturbations, method):
    whole, members = plain_terms(codes, weights, method), [codes[:, j] == y for j, y in perturbations]
    ddg = np.array(
        [np.linalg.norm(plain_terms(codes, weights * member, method) - whole, axis=1) for member in members]
    )
    if method == "hellinger":
        return specific_response(ddg**2, perturbations[:, 0], members @ weights / weights.sum())
    return ddg


@pytest.mark.parametrize(("sequences", "columns"), [(60, 5), (300, 64), (1700, 65), (700, 200)])
def test_weights_match_all_pairs(sequences, columns):
    alignment = gapped_family(0, sequences, columns)
    matches = np.array([(alignment.codes == row).sum(axis=1) for row in alignment.codes])
    expected = 1 / (5 * matches >= 4 * columns).sum(axis=1)
    assert expected.min() < 1
    for threads in (1, 3):
        with allodag.use_threads(threads):
            np.testing.assert_array_equal(allodag.sequence_weights(alignment), expected)


def test_effective_sequences_of_the_pdz_family(shared):
    weights = allodag.sequence_weights(allodag.read_alignment(shared / "data/pdz/PF00595_mgap6.fasta.gz"))
    assert weights.sum() == pytest.approx(3961.08, abs=0.005)


@pytest.mark.parametrize("method", METHODS)
def test_ddg_and_its_subsamples_match_the_formula(method):
    alignment = gapped_family(1, 400, 59)
    perturbed = perturb(alignment, None, method, 0.1)
    codes, weights = alignment.codes, perturbed.weights
    assert (weights == 1).all() == (method == "counts")
    table = allodag.coupling(alignment, method=method, min_frequency=0.1)
    shares = {
        f"{j + 1}{aa}": np.average(codes[:, j] == y, weights=weights)
        for j in range(59)
        for y, aa in enumerate(AMINO_ACIDS)
    }
    assert list(table.index) == [name for name, share in shares.items() if 0.1 < share < 0.9]
    np.testing.assert_allclose(table, plain_ddg(codes, weights, perturbed.perturbations, method), atol=1e-5)
    masks = np.random.default_rng(2).random((8, 400)) < 0.5
    for mask, matrix in zip(masks, couple_subsamples(perturbed, masks), strict=True):
        expected = plain_ddg(codes, weights * mask, perturbed.perturbations, method)
        np.testing.assert_allclose(matrix, expected, rtol=1e-5, atol=1e-4)
    terms = plain_terms(codes, weights, "counts" if method == "counts" else "weighted")
    np.testing.assert_allclose(dg(perturbed), np.linalg.norm(terms, axis=1))


def test_the_pdz_matrix(shared):
    alignment = allodag.filter_alignment(
        allodag.read_alignment(shared / "data/pdz/al_pdz.free"), min_coverage=0
    )
    expected = pd.read_csv(shared / "oracle/pdz_counts_ddg.tsv.gz", sep="\t", index_col=0)
    found = allodag.coupling(alignment, method="counts")
    pd.testing.assert_frame_equal(found, expected, check_names=False, atol=1e-6, rtol=0)


def test_the_default_coupling_has_no_dominant_component():
    alignment, _ = simulate_alignment(1500, 60, 0, subfamilies=4)
    leading = {
        method: np.linalg.eigvalsh(allodag.coupling(alignment, method=method).corr())[-1] / 60
        for method in METHODS
    }
    assert leading["hellinger"] < 0.05 < 0.5 < leading["counts"]


@pytest.mark.parametrize("method", ["weighted", "hellinger"])
def test_a_column_that_never_varies_is_dropped_as_constant(method):
    alignment = gapped_family(3)
    alignment.codes[:, 4] = 7
    assert allodag.filter_variables(allodag.coupling(alignment, method=method)).reasons.to_dict() == {
        "5": "constant"
    }


@pytest.mark.parametrize("method", METHODS)
def test_sequence_order_and_threads_change_nothing(method):
    alignment = gapped_family(4)
    shuffled = alignment.select(np.random.default_rng(5).permutation(120), slice(None))
    with allodag.use_threads(1):
        first = allodag.coupling(allodag.filter_alignment(alignment), method=method)
    with allodag.use_threads(3):
        second = allodag.coupling(allodag.filter_alignment(shuffled), method=method)
    pd.testing.assert_frame_equal(first, second, check_exact=True)


def test_fragments_do_not_cost_columns(tmp_path):
    rng = np.random.default_rng(6)
    rows = [row[:20] + "--" + row[20:] for row in relatives(rng, random_sequence(rng, 60), 200)]
    rows[0] = rows[0].replace("--", "GG")
    rows[60:] = [
        row[:25].ljust(62, "-") if n % 3 else row[-25:].rjust(62, "-") for n, row in enumerate(rows[60:])
    ]
    (tmp_path / "a.fasta").write_text(fasta(rows))
    alignment = allodag.read_alignment(tmp_path / "a.fasta")
    assert allodag.filter_alignment(alignment).codes.shape == (60, 60)
    with pytest.raises(allodag.InputError, match="has 0 columns with under 20% gaps"):
        allodag.filter_alignment(alignment, min_coverage=0)
    with pytest.raises(allodag.InputError, match="has 49 sequences that cover 70%"):
        allodag.filter_alignment(alignment.select(np.arange(11, 200), slice(None)))


def test_conservation_and_constraint():
    # Half of the family is the protein AA, and half is far from it, with C and a gap.
    alignment, _ = simulate_alignment(200, 2, 7)
    alignment.codes[:] = [[0, 0]] * 100 + [[1, GAP]] * 100
    weights = pd.Series(1.0, alignment.names)

    def relative_entropy(share):
        return share * math.log(share / BACKGROUND[0]) + (1 - share) * math.log((1 - share) / BACKGROUND[1])

    assert allodag.conservation(alignment, weights).tolist() == pytest.approx(
        [relative_entropy(0.5), -math.log(BACKGROUND[0])]
    )
    close_share = 1 / (1 + math.exp(-0.5 / 0.1))
    assert constraint(alignment, weights, pd.Series("A", alignment.labels))["1"] == pytest.approx(
        (relative_entropy(0.5) + relative_entropy(close_share)) / 2
    )


def test_the_filter_drops_groups_and_standardises():
    rng = np.random.default_rng(8)
    a, b, c, noise = rng.normal(size=(4, 500))
    table = pd.DataFrame(
        {"10": a, "9": 3 - a + 0.035 * noise, "8": a - 0.07 * noise, "7": b, "6": 0.05 * c, "5": 0.1}
    )
    assert abs(table["10"].corr(table["8"])) < 0.999  # they are joined through 9
    filtered = allodag.filter_variables(table, min_variance=0.01)
    assert list(filtered.samples) == ["8", "7"]
    assert filtered.groups.to_dict() == {"8": "8", "9": "8", "10": "8"}
    assert filtered.reasons["5"] == "constant"
    assert filtered.reasons["6"].startswith("variance is 0.2")
    np.testing.assert_allclose(filtered.samples.agg(["mean", "std"]), [[0, 0], [1, 1]], atol=1e-12)
    with pytest.raises(allodag.InputError, match="6 samples"):
        allodag.filter_variables(table.head(6))
