"""Let a run that was killed resume without `snakemake --unlock`."""

import atexit
import shutil
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

_STARTED = Path(".snakemake/allodag.started")
_ALIVE = ".snakemake/allodag.alive"  # the system releases this lock however its process ends


def mark_as_running() -> None:
    lock = FileLock(_ALIVE, timeout=0, thread_local=False)
    with suppress(Timeout):  # another run in this folder has marked it
        lock.acquire()
        _STARTED.touch()
        atexit.register(lock.release)
        atexit.register(_STARTED.unlink, missing_ok=True)


def unlock_if_killed() -> None:
    """Remove Snakemake's lock on the folder if the run that set it is known to be dead."""
    if _STARTED.exists():
        with suppress(Timeout), FileLock(_ALIVE, timeout=0):
            shutil.rmtree(".snakemake/locks", ignore_errors=True)
            _STARTED.unlink()
