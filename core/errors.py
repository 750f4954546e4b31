"""The one exception that bad input raises."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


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


def unknown(what: str, name: str, known: Iterable[str], where: str = "") -> InputError:
    """Refuse a name, and offer the nearest known one."""
    known = list(known)
    nearest = get_close_matches(name.lower(), known, n=1, cutoff=0.5)
    advice = f"did you mean {nearest[0]!r}?" if nearest else f"the known ones are {', '.join(known)}"
    return InputError(f"unknown {what} {name[:60]!r}; {advice}", where=where)
