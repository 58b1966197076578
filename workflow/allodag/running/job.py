"""The frame of each rule's script: its log, its errors, and outputs that appear only when whole."""

from __future__ import annotations

import errno
import gc
import logging
import os
import pickle
import shutil
import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from allodag.errors import InputError

ERROR_MARK = "ERROR: "
_DISK_FULL = "The disk is full.\nFree some space and run the same command again: finished stages are kept."


class Job:
    """A job's params, input and wildcards, with its outputs under temporary names until it succeeds."""

    def __init__(self, snakemake: Any, output: dict[str, Path]) -> None:
        self.params, self.input, self.wildcards = snakemake.params, snakemake.input, snakemake.wildcards
        self.log = logging.getLogger("allodag")
        self.output = output

    def load(self, name: str) -> Any:
        """What an earlier stage saved. For an input that lists several files, a list; if it lists none, None."""
        paths = self.input[name]
        return _unpickle(paths) if isinstance(paths, str) else list(self.load_each(name)) or None

    def load_each(self, name: str) -> Iterator[Any]:
        return map(_unpickle, self.input[name])

    def save(self, name: str, value: object) -> None:
        with self.output[name].open("wb") as stream:
            pickle.dump(value, stream, pickle.HIGHEST_PROTOCOL)


@contextmanager
def whole_files(final: Mapping[str, Path]) -> Iterator[dict[str, Path]]:
    """Hidden paths to write to, which take the final names only if the block succeeds."""
    partial = {name: path.with_name(f".partial.{path.name}") for name, path in final.items()}
    try:
        for path in partial.values():
            _remove(path)
        yield partial
        for name, path in partial.items():
            _remove(final[name])
            path.replace(final[name])
    finally:
        for path in partial.values():
            _remove(path)


@contextmanager
def running() -> Iterator[Job]:
    """Run the body of a `script:` rule. A failure ends the log with the message that the run then prints."""
    snakemake = sys.modules["__main__"].snakemake
    # Jobs are short, and the collector would spend a tenth of their time on freshly imported modules.
    gc.set_threshold(100_000)
    log = logging.getLogger("allodag")
    log.setLevel(logging.INFO)
    log.addHandler(logging.FileHandler(snakemake.log[0], "w", encoding="utf-8"))
    logging.captureWarnings(True)
    logging.getLogger("py.warnings").handlers = log.handlers
    if snakemake.threads > 1:
        from threadpoolctl import threadpool_limits

        # BLAS rounds differently on several threads. Our own loops do not, so they keep theirs.
        threadpool_limits(1, "blas")
    status = 0
    try:
        with whole_files({name: Path(path) for name, path in snakemake.output.items()}) as output:
            yield Job(snakemake, output)
        log.info("Finished.")
    except Exception as error:
        status, message = 1, _explain(error, snakemake)
        if message == _DISK_FULL:  # Snakemake then fails too, before the run can print its jobs' errors
            print(message, file=sys.stderr)
        with suppress(OSError), Path(snakemake.log[0]).open("a", encoding="utf-8") as stream:
            print(ERROR_MARK + message, file=stream)
    # All files are closed, and unloading numba and pandas would only cost time.
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)


def _explain(error: Exception, snakemake: Any) -> str:
    if isinstance(error, InputError):
        return str(InputError(error.source or snakemake.params.get("source"), error.cause, error.remedy))
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return _DISK_FULL
    return f"{snakemake.log[0]}: allodag itself failed. Please report this.\n{traceback.format_exc()}"


def _unpickle(path: str) -> Any:
    with Path(path).open("rb") as stream:
        return pickle.load(stream)


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    with suppress(FileNotFoundError):
        path.unlink()
