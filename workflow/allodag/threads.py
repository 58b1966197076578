"""Share work among the threads that this job was given."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

_limit: ContextVar[int | None] = ContextVar("threads", default=None)


def thread_count() -> int:
    """The innermost `use_threads`, else OMP_NUM_THREADS (which Snakemake sets for a job), else all cores."""
    given = os.environ.get("OMP_NUM_THREADS", "")
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return _limit.get() or (int(given) if given.isdigit() else cores) or 1


@contextmanager
def use_threads(count: int) -> Iterator[None]:
    """Run allodag's own loops on this many threads. The count never changes a result."""
    token = _limit.set(count)
    try:
        yield
    finally:
        _limit.reset(token)


def in_threads(work: Callable[[int, int], object], worthwhile: bool = True) -> None:
    """Call `work(part, parts)` once on each thread. Work that is nested inside it stays on that thread."""
    parts = thread_count() if worthwhile else 1
    if parts == 1:
        work(0, 1)
        return

    def run(part: int) -> None:
        with use_threads(1):
            work(part, parts)

    others = [_pool(os.getpid(), parts - 1).submit(run, part) for part in range(1, parts)]
    run(0)
    for other in others:
        other.result()


@cache
def _pool(process: int, workers: int) -> ThreadPoolExecutor:
    """One pool for each process, since a forked child inherits no threads."""
    return ThreadPoolExecutor(workers)
