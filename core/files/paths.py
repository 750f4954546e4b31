"""Paths as people write them, and names for the files that emstep offers to save."""

import os
import unicodedata
from pathlib import Path

from core.base.errors import InputError

BACKSLASHES = "in a lesson, write a path with / for each backslash, or between single quotes"
LONGEST_STEM = 50  # characters, of up to four bytes each


def user_path(text: str) -> Path:
    """With `~` for the home folder, which no shell expands after `data_file=` and TOML never does."""
    return Path(os.path.expanduser(text) if text[:2] in ("~", "~/", "~\\") else text)  # noqa: PTH111


def file_stem(title: str, ending: str = "") -> str:
    """The title's words, parted by dashes. Vowel signs and accents are parts of words."""
    text = f"{title.lower()[:LONGEST_STEM]} {ending}"
    kept = (letter if unicodedata.category(letter)[0] in "LMN" else " " for letter in text)
    return "-".join("".join(kept).split())


def with_added_suffix(chosen: Path, suffix: str) -> Path:
    """For a name from a save dialog, which has not asked about replacing the longer one."""
    if (path := Path(f"{chosen}{suffix}")).exists():
        raise InputError("it exists already: choose it by its full name to replace it", where=path.name)
    return path


def is_within(path: Path, folder: Path) -> bool:
    """Once every link is followed."""
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))
