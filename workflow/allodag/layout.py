"""Where the package's and the workflow's own files are, in a checkout or in a wheel."""

import hashlib
import os
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
PIPELINE = PACKAGE / "pipeline" if (PACKAGE / "pipeline").is_dir() else PACKAGE.parents[1]
SNAKEFILE = PIPELINE / "workflow" / "Snakefile"


def share_with_jobs() -> None:
    """Let jobs import this checkout from a conda environment. Snakemake itself shows them an installed wheel."""
    if PIPELINE.parent != PACKAGE:
        paths = [str(PACKAGE.parent), *filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))]
        os.environ["PYTHONPATH"] = os.pathsep.join(dict.fromkeys(paths))


@cache
def fingerprint(containing: bytes = b"") -> str:
    """A checksum of the package's source files, or of those that hold the given text."""
    digest = hashlib.sha256()
    for path in sorted(PACKAGE.rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts and containing in (source := path.read_bytes()):
            digest.update(source)
    return digest.hexdigest()[:16]
