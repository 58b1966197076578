"""Progress bars for stages that turn out to be long."""

import sys
from collections.abc import Iterable, Sequence
from typing import TypeVar

Step = TypeVar("Step")


def steps(items: Sequence[Step], description: str) -> Iterable[Step]:
    """The items, with a bar on the terminal after the first few seconds."""
    if len(items) < 2:
        return items
    from tqdm import tqdm

    return tqdm(items, description, delay=5, mininterval=1 if sys.stderr.isatty() else 30, leave=False)
