"""Time calls and commands."""

import multiprocessing
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float | None = None
    finished: bool = True

    def __str__(self) -> str:
        duration = f"{1000 * self.seconds:.3g} ms" if self.seconds < 1 else f"{self.seconds:.3g} s"
        return (
            ("" if self.finished else "over ")
            + duration
            + (f", {self.megabytes:.0f} MB" if self.megabytes else "")
        )

    def times_faster_than(self, peer: "Cost") -> str:
        ratio = peer.seconds / self.seconds
        return ("" if peer.finished else "over ") + (f"{ratio:,.0f}x" if ratio >= 20 else f"{ratio:.1f}x")


def time_call(call: Callable[[], object], repeats: int = 1) -> Cost:
    """The median of the repeats."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return Cost(statistics.median(times))


def time_at_most(call: Callable[[], object], limit: float) -> Cost:
    """Time a call that may take very long, in a child process that can be stopped."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=lambda: sender.send(time_call(call)))
    child.start()
    sender.close()
    cost = receiver.recv() if receiver.poll(limit) else Cost(limit, finished=False)
    child.kill()
    child.join()
    return cost


def time_command(command: Sequence[object], folder: Path) -> Cost:
    """Wall time, and the peak memory of all its processes together, with shared pages counted once."""
    folder.mkdir(parents=True, exist_ok=True)
    peak, start = 0, time.perf_counter()
    with (folder / "output.txt").open("w") as output:
        process = psutil.Popen(list(map(str, command)), cwd=folder, stdout=output, stderr=subprocess.STDOUT)
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(
                    peak, sum(each.memory_full_info().pss for each in [process, *process.children(True)])
                )
            with suppress(psutil.TimeoutExpired):
                process.wait(0.2)
    if process.returncode:
        raise RuntimeError((folder / "output.txt").read_text()[-3000:])
    return Cost(time.perf_counter() - start, peak / 1e6)


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_header(*names: str) -> None:
    print()
    print_row(*names)
    print("|" + "---|" * len(names))
