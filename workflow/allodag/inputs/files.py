"""Open users' files, compressed or not."""

import zlib
from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from xopen import xopen

from allodag.errors import InputError

FilePath = str | PathLike[str]


def read_bytes(path: FilePath, limit: int) -> bytes:
    """Read a file, unpacked, refusing one that holds more than `limit` bytes."""
    if not Path(path).exists():
        raise InputError(
            path, "there is no such file.", f"Check the path. Relative paths start from {Path.cwd()}."
        )
    try:
        with xopen(path, "rb", threads=0) as stream:
            content = stream.read(limit + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(
            path, f"cannot be read ({error}).", "Check that it is a whole, readable file."
        ) from error
    if len(content) > limit:
        raise InputError(
            path,
            f"holds more than {limit // 1_000_000:,} MB, the limit for this kind of file.",
            "Check that it is the right file, or give a part of it.",
        )
    if not content or content.isspace():
        raise InputError(path, "is empty.", "Check that the program which made it finished.")
    return content


def read_text(path: FilePath, limit: int) -> str:
    """Read a file that a program wrote. Only names and comments can be outside ASCII there."""
    return read_bytes(path, limit).decode("utf-8-sig", errors="replace")


def list_files(paths: FilePath | Iterable[FilePath]) -> list[Path]:
    """The named files, with each folder replaced by its visible files in name order."""
    named = [Path(paths)] if isinstance(paths, str | PathLike) else [Path(path) for path in paths]
    return [file for path in named for file in (_visible_files(path) if path.is_dir() else [path])]


def _visible_files(folder: Path) -> list[Path]:
    return sorted(file for file in folder.iterdir() if file.is_file() and file.name[0] not in ".~")
