"""What a result was computed from, and with."""

import hashlib
import platform
from collections.abc import Iterable
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from allodag import __version__

_LIBRARIES = ["snakemake", "numpy", "pandas", "numba", "biopython", "networkx", "infomap"]


def versions() -> dict[str, str]:
    found = {"allodag": __version__, "python": platform.python_version()}
    for library in _LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            found[library] = metadata.version(library)
    return found


def checksums(paths: Iterable[str]) -> dict[str, str]:
    """The SHA-256 of each file."""
    digests = {}
    for path in paths:
        with Path(path).open("rb") as stream:
            digests[path] = hashlib.file_digest(stream, "sha256").hexdigest()
    return digests
