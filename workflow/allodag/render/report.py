"""report.html: one page that needs no other file."""

from __future__ import annotations

import base64
import io
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from allodag.analysis.results import Results
from allodag.inputs.files import FilePath
from allodag.render import templates
from allodag.render.colourings import CLUSTERINGS, colourings, ranked_by
from allodag.render.explorer import explorer_data, named_residues

_TOP = 12


def write_report(results: Results, path: FilePath) -> None:
    """Draw the figures and pictures, and write the page that holds them."""
    from allodag.render.figures import write_figures
    from allodag.render.views import write_views

    with TemporaryDirectory() as folder:
        write_figures(results, Path(folder, "figures"))
        write_views(results, Path(folder, "structure"))
        assemble_report(results, Path(folder, "figures"), Path(folder, "structure"), Path(path))


def assemble_report(results: Results, figures: Path, structure: Path, path: Path) -> None:
    """Write the page from figures and pictures that are drawn already."""
    residues, views = named_residues(results), colourings(results)
    top = residues[residues["rank"].notna()].sort_values("rank").head(_TOP)
    dropped = residues[~residues["used"]]
    stills = {name: structure / f"{name}.png" for name in views}
    page = templates.fill(
        "report.html",
        summary=results.summary,
        settings=results.summary["settings"],
        ranked_by=ranked_by(results),
        top=top.reset_index().to_dict("records"),
        longest=top[[ranked_by(results), "site_effect_high"]].max(axis=None) or 1,
        names=residues["name"].to_dict(),
        routes=results.paths.to_dict("records"),
        hubs=residues.loc[residues["routes"] > 0, "routes"].nlargest(8).to_dict(),
        dropped=dropped.groupby("reason", sort=False)["name"].agg(list).to_dict(),
        removed=results.edges[~results.edges["kept"]].to_dict("records"),
        created=results.created_colliders.to_dict("records"),
        clusterings=CLUSTERINGS,
        views=views,
        data=explorer_data(results, views),
        figures={file.stem: _address("image/svg+xml", file.read_bytes()) for file in figures.glob("*.svg")},
        stills={name: _jpeg(file) for name, file in stills.items() if file.exists()},
        library=_address("text/javascript", templates.VIEWER.read_bytes())
        if templates.VIEWER.exists()
        else templates.VIEWER_ONLINE,
    )
    path.write_text(page, encoding="utf-8")


def _jpeg(file: Path) -> str:
    """A quarter of the size, for a page that is to be mailed."""
    packed = io.BytesIO()
    with Image.open(file) as picture:
        picture.save(packed, "jpeg", quality=80)
    return _address("image/jpeg", packed.getvalue())


def _address(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"
