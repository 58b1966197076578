"""The one order of variables' labels, on which ties are broken so that column order never matters."""

import re
from functools import lru_cache

_LEADING_NUMBER = re.compile(r"-?\d+")
_DIGITS = re.compile(r"(\d+)")


@lru_cache(maxsize=10_000, typed=True)
def residue_order(label: object) -> tuple[object, ...]:
    """A sort key: -1, 2, 23, 23A, 100, then col9, col10 and other names."""
    text = str(label)
    if text.isdecimal():
        return 0, int(text), text
    if number := _LEADING_NUMBER.match(text):
        return 0, int(number[0]), text
    return 1, [int(part) if index % 2 else part for index, part in enumerate(_DIGITS.split(text))], text
