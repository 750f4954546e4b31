"""The drawer's controls, as a panel declares them, and how typed values are read."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from core.base.errors import InputError
from core.base.rows import Array
from core.files.numerals import read_number


@dataclass(frozen=True)
class Heading:
    """A line of bold text over the fields that follow."""

    label: str


@dataclass(frozen=True)
class Entry:
    """One line to type in, applied at every key."""

    label: str
    text: str
    apply: Callable[[str, object], object]  # takes the text and the gesture
    hint: str = ""  # shown while it is empty
    lock: tuple[bool, Callable[[], object]] | None = None  # whether it is fixed, and how to change that


@dataclass(frozen=True)
class Choice:
    """A menu of options."""

    label: str
    options: Mapping[str, str]
    chosen: str
    apply: Callable[[str], object]


@dataclass(frozen=True)
class Command:
    """A button."""

    label: str
    apply: Callable[[], object]


@dataclass(frozen=True)
class Lines:
    """Several lines to type in, applied after a pause."""

    label: str
    text: str
    apply: Callable[[str, object], object] | None  # takes the text and the gesture; None if it is too long
    hint: str = ""
    lines: int = 5  # that the box has room for
    wraps: bool = True  # A wrapped row of a table would pass for two.


Field = Heading | Lines | Entry | Choice | Command
KeyChange = Callable[..., object]  # takes the gesture, and a new value under its key


def read_whole(text: str, least: int, most: int) -> int:
    if not re.fullmatch(r"[0-9]{1,18}", text.strip()) or not least <= int(text) <= most:
        raise InputError(f"give a whole number from {least:,} to {most:,}")
    return int(text)


def read_up_to(text: str, most: float) -> float:
    if not 0 <= (value := read_number(text)) <= most:
        raise InputError(f"give a number from 0 to {most:,.10g}")
    return value


def whole_entry(label: str, key: str, value: int, limits: tuple[int, int], change: KeyChange) -> Entry:
    return Entry(label, str(value), lambda text, gesture: change(gesture, **{key: read_whole(text, *limits)}))


def number_entry(label: str, key: str, value: float, most: float, change: KeyChange) -> Entry:
    return Entry(label, f"{value:g}", lambda text, gesture: change(gesture, **{key: read_up_to(text, most)}))


def show_numbers(values: Array, digits: int) -> str:
    return "  ".join(f"{value:z.{digits}g}" for value in values)
