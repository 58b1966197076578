"""The error for users' mistakes."""

from collections.abc import Iterable
from os import PathLike


class InputError(ValueError):
    """A problem that the user can mend. It reads "file: cause", then the remedy on its own line."""

    def __init__(self, source: str | PathLike[str] | None, cause: str, remedy: str) -> None:
        super().__init__(source, cause, remedy)
        self.source, self.cause, self.remedy = source, cause, remedy

    def __str__(self) -> str:
        where = f"{self.source}: " if self.source else ""
        return f"{where}{self.cause}\n{self.remedy}"


def some_of(items: Iterable[object], most: int = 8) -> str:
    """List the first few items for a message, and count the rest."""
    names = [str(item) for item in items]
    rest = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def check_choice(setting: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise InputError(None, f"{setting} cannot be {value!r}.", f"Choose one of {some_of(choices)}.")
