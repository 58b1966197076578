"""The pages in headless Chromium, with the network blocked."""

import io
import shutil
from contextlib import contextmanager

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from allodag.inputs.structure import Structure
from allodag.render import palette, templates
from allodag.render.overview import write_overview
from allodag.render.report import assemble_report, write_report
from allodag.render.views import write_views

needs_viewer = pytest.mark.skipif(
    not templates.VIEWER.exists(), reason="3Dmol.js was not built into the package"
)
SPHERE = "position => allodag.view.anchors.get(position).style.sphere?.color"


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--enable-unsafe-swiftshader"])


@pytest.fixture(scope="module")
def report(on_structure, tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "report.html"
    write_report(on_structure, path)
    return path


@contextmanager
def opened(browser, path, ready="window.allodag", online=False):
    """Unless the page is meant to reach for the network, it must not, and its console must show no error."""
    problems = []
    with browser.new_context(offline=True, viewport={"width": 1200, "height": 800}) as context:
        page = context.new_page()
        page.route("http*://**", lambda route: (online or problems.append(route.request.url), route.abort()))
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda line: line.type == "error" and not online and problems.append(line.text))
        page.goto(path.as_uri())
        page.wait_for_function(f"Boolean({ready})")
        yield page
    assert not problems


def drawn(page, colour):
    """How many pixels of the 3D view have this hue, in any light."""
    pixels = np.asarray(Image.open(io.BytesIO(page.locator("canvas").screenshot())).convert("HSV"), dtype=int)
    hue = Image.new("RGB", (1, 1), colour).convert("HSV").getpixel((0, 0))[0]
    return int(((np.abs(pixels[..., 0] - hue) < 4) & (pixels[..., 1] > 170)).sum())


@needs_viewer
def test_the_model_draws_and_a_click_recolours_it(browser, report):
    with opened(browser, report) as page:
        for selector in (".verdict", "#ranking tr:last-child", "#viewer"):
            expect(page.locator(selector)).to_be_in_viewport()
        assert drawn(page, palette.SITE) > 50 and drawn(page, palette.ROUTE) == 0
        spot = page.evaluate("allodag.view.viewer.modelToScreen(allodag.view.anchors.get('-3'))")
        page.mouse.move(spot["x"], spot["y"])
        expect(page.locator("#tooltip")).to_contain_text("E-3")
        page.mouse.click(spot["x"], spot["y"])
        expect(page.locator("#residues .selected")).to_have_attribute("data-residue", "-3")
        assert drawn(page, palette.ROUTE) > 50
        assert page.evaluate(SPHERE, "-2") == palette.RAMP[-1]
        assert page.evaluate(SPHERE, "-4") is None  # effects run down the chain only


@needs_viewer
def test_the_controls(browser, report):
    with opened(browser, report) as page:
        page.fill("#find input", "3a")
        page.keyboard.press("Enter")
        assert [page.evaluate(SPHERE, position) for position in ("3", "3A")] == [None, palette.ROUTE]
        assert page.locator("#intervention td.n").all_inner_texts()[:3] == ["0.8", "0.64", "0.51"]
        page.select_option("#colouring", "infomap")
        assert page.evaluate(SPHERE, "-5") == palette.CLUSTERS[1]
        vertices = []
        for least in ("90", "30"):
            page.fill("#stability", least)
            vertices.append(page.evaluate("allodag.view.viewer.shapes[0].geo.vertices"))
        assert 0 < 4 * vertices[0] < vertices[1]
        page.click("[data-route='2']")
        expect(page.locator("#legend b")).to_have_text("M-19 → I-18 → S-17 → L-16")
        with page.expect_download() as download:
            page.click("#save")
        assert len(Image.open(download.value.path()).getcolors(1 << 24)) > 1000


@needs_viewer
def test_the_small_views_draw_even_from_alpha_carbons(browser, simulate, dhfr, tmp_path):
    trace = Structure("", dhfr.protein("A").query("atom == 'CA' and number < 30"))
    write_views(simulate(["5", "9", "14"], trace, site=["5"]), tmp_path)
    with opened(browser, tmp_path / "routes.html", "window.viewer_view") as page:
        assert drawn(page, palette.SITE) > 50 and drawn(page, palette.ROUTE) > 50


def test_still_pictures_stand_in_for_the_viewer(browser, on_structure, tmp_path, monkeypatch):
    monkeypatch.setattr(templates, "VIEWER", tmp_path / "absent.js")
    write_views(on_structure, tmp_path)
    assemble_report(on_structure, tmp_path, tmp_path, tmp_path / "report.html")
    with opened(browser, tmp_path / "report.html", online=True) as page:
        expect(page.locator("#still img")).to_be_visible()
        page.select_option("#colouring", "infomap")
        assert page.get_attribute("#still img", "src") == page.get_attribute("#still-infomap", "src")


def test_names_stay_text_on_a_page_with_no_structure(browser, awkward_table, tmp_path):
    write_report(awkward_table, tmp_path / "report.html")
    labels = list(awkward_table.residues.index)
    with opened(browser, tmp_path / "report.html") as page:
        assert page.text_content(".description") == labels[0]
        page.click("#residues [data-residue]")
        assert page.locator("#intervention td button").all_text_contents() == labels[1:]
        assert "77 samples of 6 variables" in page.inner_text("#methods")
        assert page.evaluate("window.injected") is None


def test_the_table_sorts_and_scrolls_through_many_residues(browser, simulate, tmp_path):
    write_report(simulate([str(number) for number in range(1, 301)], pairs=[]), tmp_path / "report.html")
    with opened(browser, tmp_path / "report.html") as page:
        for first in ("1", "300"):
            page.click("#residues th:has-text('Score')")
            assert page.get_attribute("#residues [data-residue]", "data-residue") == first
        page.fill("#find input", "7")
        page.keyboard.press("Enter")
        expect(page.locator("#intervention")).to_contain_text("No causal path")
        page.locator("#residues .scroll").scroll_into_view_if_needed()
        expect(page.locator("#residues .selected[data-residue='7']")).to_be_in_viewport()


def test_the_index_links_to_reports_and_lists_failures(on_structure, tmp_path):
    paths = {name: tmp_path / name for name in ("index", "summary", "validation")}
    write_overview([on_structure.summary | {"name": "a #1"}], ["<b>broken"], paths)
    page = paths["index"].read_text()
    assert 'href="./a%20%231/report.html"' in page
    assert "&lt;b&gt;broken" in page and "<b>broken" not in page


@pytest.mark.parametrize("site", [[], ["5", "9"]])
def test_a_page_with_no_edge_and_no_site_or_nothing_but_the_site(browser, simulate, dhfr, tmp_path, site):
    write_report(simulate(["5", "9"], dhfr, site=site, pairs=[]), tmp_path / "report.html")
    with opened(browser, tmp_path / "report.html", online=not templates.VIEWER.exists()) as page:
        expect(page.locator("#ranking [data-residue]")).to_have_count(2 - len(site))
        expect(page.locator("#routes")).to_contain_text("no directed route")
