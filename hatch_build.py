"""Build hook: put 3Dmol.js in the package, and the workflow in the wheel."""

import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

VIEWER_PACKAGE = "3dmol@2.5.5"
VIEWER_FILES = {"package/build/3Dmol-min.js": "3Dmol-min.js", "package/LICENSE": "3Dmol-LICENSE"}
PIPELINE = [
    "config",
    "data/sources.tsv",
    "envs",
    "scripts",
    "workflow/Snakefile",
    "workflow/profiles",
    "workflow/report",
    "workflow/rules",
    "workflow/schemas",
]


class PipelineHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if self.target_name != "wheel":
            return
        self.fetch_viewer(Path(self.root, "workflow/allodag/render/vendor"))
        if version != "editable":
            build_data["force_include"] |= {part: f"allodag/pipeline/{part}" for part in PIPELINE}

    def fetch_viewer(self, vendor: Path) -> None:
        if all((vendor / name).exists() for name in VIEWER_FILES.values()):
            return
        with tempfile.TemporaryDirectory() as folder:
            npm = shutil.which("npm")
            if not npm or subprocess.run([npm, "pack", "--silent", VIEWER_PACKAGE], cwd=folder).returncode:
                self.app.display_warning("npm could not fetch 3Dmol.js: pages will load it from the web.")
                return
            with tarfile.open(next(Path(folder).glob("*.tgz"))) as archive:
                vendor.mkdir(exist_ok=True)
                for member, name in VIEWER_FILES.items():
                    content = archive.extractfile(member)
                    assert content is not None
                    (vendor / name).write_bytes(content.read())
