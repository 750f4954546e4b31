"""The exception that bad input raises, and helpers that word and place it."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

LONGEST_PART = 400  # characters of a cause or a place
MOST_LISTED = 20
_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def _shown(text: str) -> str:
    """Messages quote input, which may be vast, or have characters that a terminal would obey."""
    if len(text) > LONGEST_PART + len(" ... "):
        text = f"{text[: LONGEST_PART // 2]} ... {text[-LONGEST_PART // 2 :]}"
    return _CONTROL.sub(lambda match: repr(match[0])[1:-1], text)


class InputError(Exception):
    """Input that cannot be used: where it is (a file or key), the line within that, and the cause."""

    def __init__(self, cause: str, *, where: str = "", line: int | None = None) -> None:
        super().__init__(cause)
        self.cause, self.where, self.line = _shown(cause), where, line

    def __str__(self) -> str:
        place = ", ".join(filter(None, [_shown(self.where), f"line {self.line}" if self.line else ""]))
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
    nearest = get_close_matches(name[:60].lower(), known, n=1, cutoff=0.5)
    some = ", ".join(known[:MOST_LISTED]) + (" and more" if len(known) > MOST_LISTED else "")
    advice = f"did you mean {nearest[0]!r}?" if nearest else f"the known ones are {some}"
    return InputError(f"unknown {what} {name[:60]!r}; {advice}", where=where)
