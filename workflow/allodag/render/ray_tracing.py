"""Have PyMOL ray-trace its scripts. This runs in PyMOL's own environment, so it imports no other library."""

import shutil
import subprocess
from pathlib import Path

from allodag.errors import InputError

_SIZE = "width=1400, height=1400, dpi=300, ray=1"


def ray_trace(structure: Path, folder: Path) -> None:
    """Write <colouring>_front.png and _back.png for each script in `structure`."""
    if not (pymol := shutil.which("pymol")):
        remedy = "Install conda-forge's pymol-open-source, or add --sdm conda to the command."
        raise InputError(None, "Ray-traced pictures need PyMOL, which is not on the PATH.", remedy)
    # PyMOL works on a copy, so that no path of the user's has to be spelled in its language.
    shutil.copytree(structure, folder, ignore=shutil.ignore_patterns("*.png"))
    copies = sorted(folder.iterdir())
    for script in sorted(folder.glob("*.pml")):
        front, back = (f"png {script.stem}_{side}.png, {_SIZE}" for side in ("front", "back"))
        commands = f"set max_threads, 1; set opaque_background, 1; {front}; turn y, 180; {back}"
        subprocess.run(
            [pymol, "-ckqy", script.name, "-d", commands], cwd=folder, check=True, stdout=subprocess.DEVNULL
        )
    for copy in copies:
        copy.unlink()
