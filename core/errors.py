"""The one exception that bad input raises."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(Exception):
    """Input that cannot be used: where it is (a file or key), the line within that, and the cause."""

    def __init__(self, cause: str, *, where: str = "", line: int | None = None) -> None:
        super().__init__(cause)
        self.cause, self.where, self.line = cause, where, line

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.where, f"line {self.line}" if self.line else ""]))
        return f"{place}: {self.cause}" if place else self.cause


@contextmanager
def within(where: str) -> Iterator[None]:
    """Say of any InputError raised inside that it lies in this file, scene or key."""
    try:
        yield
    except InputError as error:
        error.where = ", ".join(filter(None, [where, error.where]))
        raise
