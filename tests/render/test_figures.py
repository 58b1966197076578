import time
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
from matplotlib.colors import to_hex

from allodag.render import palette
from allodag.render.colourings import colourings
from allodag.render.figures import draw_figures, write_figures
from allodag.render.layers import MOST_EDGES, lay_out


def test_labels_stay_text_and_two_runs_give_the_same_files(awkward_table, tmp_path):
    for run in "ab":
        write_figures(awkward_table, tmp_path / run)
    texts = set(ElementTree.parse(tmp_path / "a/network_communities.svg").getroot().itertext())
    assert {r"$\nonsense{x$", "a \"b\"; 'c' d"} <= texts
    assert {file.suffix for file in (tmp_path / "a").iterdir()} == {".svg", ".png"}
    for file in (tmp_path / "a").iterdir():
        assert file.read_bytes() == (tmp_path / "b" / file.name).read_bytes()


def test_the_network_has_the_cluster_colours_of_the_structure(on_structure):
    nodes = draw_figures(on_structure)["network"].axes[0].collections[-1]
    colours = [to_hex(colour) for colour in nodes.get_facecolor()]
    assert colours == list(colourings(on_structure)["infomap"].marks["colour"])
    assert len(set(colours)) == 4


def test_simulated_data_are_labelled_so(simulate, dhfr):
    for description, stamped in (("SIMULATED shifts.", True), ("Measured shifts.", False)):
        results = simulate(["4", "8"], dhfr, description=description)
        assert bool(draw_figures(results)["ranking"].texts) == stamped
        assert ("SIMULATED" in colourings(results)["score"].title) == stamped


def test_each_kind_of_edge_has_its_own_colour(simulate):
    results = simulate(list("abcde"))
    edges = results.edges.assign(
        kind=["directed", "undirected", "conflict", "directed"], kept=[True] * 3 + [False]
    )
    lines = draw_figures(replace(results, edges=edges))["network"].axes[0].collections[:-1:2]
    assert [to_hex(line.get_edgecolor()[0]) for line in lines] == list(palette.EDGES.values())


def test_kept_edges_lead_down_although_a_removed_edge_closes_a_cycle(simulate):
    results = simulate(list("cab"), pairs=[("c", "a"), ("a", "b"), ("b", "c")])
    layers = lay_out(
        replace(results, edges=results.edges.assign(kept=[False, True, True]), dag=results.dag[1:])
    )
    assert list(layers.nodes.sort_values("y", ascending=False).index) == ["a", "b", "c"]
    removed = layers.edges["curve"].iloc[0]
    assert removed[0, 1] < removed[-1, 1]


def test_a_large_network_is_cut_to_the_surroundings_of_the_site(simulate):
    ends = np.unique(np.sort(np.random.default_rng(0).integers(2000, size=(4000, 2))), axis=0)
    pairs = [(str(u), str(v)) for u, v in ends if u != v]
    results = simulate([str(label) for label in range(2000)], site=["1500"], pairs=pairs)
    start = time.process_time()
    layers = lay_out(results)
    assert time.process_time() - start < 5
    assert len(layers.edges) == MOST_EDGES == len(pairs) - layers.left_out
    at_site = {pair for pair in pairs if "1500" in pair}
    assert at_site and at_site <= set(zip(layers.edges["source"], layers.edges["target"], strict=True))
