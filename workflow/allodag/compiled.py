"""Compile hot loops with numba, once for all jobs."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

import numba
from filelock import FileLock
from numba.core.compiler_lock import global_compiler_lock
from platformdirs import user_cache_path

from allodag.layout import fingerprint

Function = TypeVar("Function", bound=Callable[..., Any])

# numba notices a change to a kernel's own file, but not to a kernel that it calls in another file.
# So the cache's folder is named after all files that hold kernels.
_CACHE = Path(numba.config.CACHE_DIR or user_cache_path("allodag")) / fingerprint(b"kernel\ndef ")


def kernel(function: Function) -> Function:
    """Compile on first use and cache. A kernel releases the GIL, so `in_threads` can share out its work."""
    return _cached(function, nogil=True)


def inner_kernel(function: Function) -> Function:
    """A kernel that allocates no array. It skips reference counting, which would dominate a short call."""
    return _cached(function, nogil=True, _nrt=False)


def _cached(function: Function, **options: bool) -> Function:
    users_cache, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(_CACHE)
    try:
        dispatcher: Any = numba.njit(cache=True, error_model="numpy", **options)(function)
    finally:
        numba.config.CACHE_DIR = users_cache
    load_or_compile = dispatcher.compile

    @wraps(load_or_compile)
    def compile_alone(signature: Any) -> Any:
        # Jobs that start together wait for the first one's result.
        lock = FileLock(Path(dispatcher.stats.cache_path, f"{function.__name__}.lock"), is_singleton=True)
        with global_compiler_lock, lock:
            return load_or_compile(signature)

    dispatcher.compile = compile_alone
    return dispatcher
