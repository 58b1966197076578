import json
import re
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest
from Bio.PDB import MMCIFParser
from PIL import Image

from allodag.errors import InputError
from allodag.inputs.structure import Structure
from allodag.render import palette
from allodag.render.colourings import colourings
from allodag.render.ray_tracing import ray_trace
from allodag.render.scene import Scene
from allodag.render.views import draw_structure, view_results, view_structure, write_views

needs_pymol = pytest.mark.skipif(not shutil.which("pymol"), reason="needs pymol on the PATH")


@pytest.fixture(scope="module")
def folder(on_structure, tmp_path_factory):
    folder = tmp_path_factory.mktemp("structure")
    write_views(on_structure, folder)
    return folder


def test_coordinates_carry_the_values_as_b_factors(folder, on_structure):
    (chain,) = MMCIFParser(QUIET=True).get_structure("", folder / "site_effect.cif")[0]
    factors = {f"{residue.id[1]}{residue.id[2].strip()}": residue["CA"].bfactor for residue in chain}
    expected = on_structure.residues["site_effect"].reindex(factors, fill_value=0)
    assert {"-19", "3", "3A"} <= set(factors)
    assert factors == pytest.approx(expected.to_dict(), rel=1e-3)


def test_scripts_hold_no_text_of_the_user(folder, on_structure):
    for name in colourings(on_structure):
        for suffix in ("pml", "cxc"):
            assert not re.search(r";|\bquit", (folder / f"{name}.{suffix}").read_text())
    assert "#1/Abxxquit:-19 #009e73" in (folder / "site_effect.cxc").read_text()


def test_two_runs_give_the_same_files(folder, on_structure, tmp_path):
    write_views(on_structure, tmp_path)
    for file in folder.iterdir():
        assert file.read_bytes() == (tmp_path / file.name).read_bytes()


def test_a_residue_shows_its_strongest_probe(simulate, dhfr):
    results = simulate(["8.CD2", "4", "8.CD1"], dhfr)
    assert colourings(results)["score"].by_position()["value"].to_dict() == {"8": 1, "4": 0.55}


def test_a_site_with_no_probe_is_marked_and_brings_its_ligand(simulate, dhfr):
    results = simulate(["4", "8", "14"], dhfr, site=["27"])
    assert colourings(results)["site_effect"].by_position().at["27", "colour"] == palette.SITE
    assert "FOL" in set(Scene.of_results(results).atoms["name"])


@pytest.mark.parametrize("only_alpha_carbons", [False, True])
def test_the_second_side_is_the_first_turned_around(dhfr, only_alpha_carbons):
    structure = Structure("", dhfr.atoms.query("atom == 'CA'")) if only_alpha_carbons else dhfr
    scene = Scene.of(structure, "A")
    leftmost = min(scene.points, key=lambda position: scene.points[position] @ scene.rotation[0])
    picture = np.asarray(draw_structure(structure, pd.Series({leftmost: 1, "94": 0})), dtype=int)[:-60]
    purple = np.flatnonzero((picture[..., 2] - picture[..., 1] > 40).any(axis=0)) / picture.shape[1]
    assert purple.min() < 0.1 and purple.max() > 0.9
    assert not ((purple > 0.1) & (purple < 0.9)).any()


def test_views_for_notebooks(dhfr, on_structure, awkward_table):
    assert palette.RAMP[-1] in view_structure(dhfr, pd.Series({5: 0.1, 7: 2})).write_html()
    assert "addArrow" in view_results(on_structure, "routes").write_html()
    with pytest.raises(InputError, match="none of the residues"):
        view_structure(dhfr, pd.Series({"x": 1}))
    with pytest.raises(InputError, match="no structure"):
        view_results(awkward_table)


@needs_pymol
@pytest.mark.parametrize("name", ["site_effect", "routes"])
def test_pymol_colours_the_same_residues(folder, on_structure, name):
    listing = "iterate name CA and rep spheres, print('MARK', [resi, color & 0xFFFFFF, vdw])"
    run = subprocess.run(
        ["pymol", "-ckqy", f"{name}.pml", "-d", listing],
        cwd=folder,
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert run.returncode == 0 and "Error" not in run.stdout + run.stderr
    rows = (json.loads(row.replace("'", '"')) for row in re.findall(r"^MARK (.*)", run.stdout, re.MULTILINE))
    marks = colourings(on_structure)[name].by_position().query("radius > 0")
    assert {position: (f"#{colour:06x}", round(radius, 2)) for position, colour, radius in rows} == {
        position: (mark.colour, mark.radius) for position, mark in marks.iterrows()
    }


@needs_pymol
def test_ray_traced_pictures(folder, tmp_path):
    (tmp_path / "one").mkdir()
    for file in folder.glob("routes.*"):
        shutil.copy(file, tmp_path / "one")
    ray_trace(tmp_path / "one", tmp_path / "a; b")
    pictures = sorted((tmp_path / "a; b").iterdir())
    assert [file.name for file in pictures] == ["routes_back.png", "routes_front.png"]
    for file in pictures:
        pixels = np.asarray(Image.open(file), dtype=int)
        assert (pixels[..., 0] - pixels[..., 2] > 100).sum() > 100  # the orange arrows
