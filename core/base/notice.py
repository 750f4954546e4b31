"""Notices, and the wording of lists, counts and cells in any message."""

from collections.abc import Iterable
from itertools import islice

from msgspec import Struct


class Notice(Struct, frozen=True):
    """Something to tell the user that is not an error."""

    kind: str
    message: str


def draft_notice(box: str) -> Notice:
    return Notice("draft", f"The drawer's {box} box has an error. Its text is kept, but not used yet.")


def listed(items: Iterable[object], most: int = 4) -> str:
    """1; 1 and 2; 1, 2, 3, 4 and more."""
    words = [str(item) for item in islice(items, most + 1)]
    if len(words) > most:
        words[-1] = "more"
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(count: int, noun: str) -> str:
    plural = f"{noun[:-2]}es" if noun.endswith("is") else noun + ("es" if noun.endswith("s") else "s")
    return f"{count:,} {noun if count == 1 else plural}"


def quoted(cell: str) -> str:
    """A cell as a message shows it."""
    cell = " ".join(cell.split())
    return f'"{cell}"' if len(cell) <= 40 else f'"{cell[:37]}..."'
