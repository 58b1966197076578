"""Where the package's and the workflow's own files are, in a checkout or in a wheel."""

import hashlib
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
PIPELINE = PACKAGE / "pipeline" if (PACKAGE / "pipeline").is_dir() else PACKAGE.parents[1]
SNAKEFILE = PIPELINE / "workflow" / "Snakefile"


@cache
def fingerprint(containing: bytes = b"") -> str:
    """A checksum of the package's source files, or of those that hold the given text."""
    digest = hashlib.sha256()
    for path in sorted(PACKAGE.rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts and containing in (source := path.read_bytes()):
            digest.update(source)
    return digest.hexdigest()[:16]
