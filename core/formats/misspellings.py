"""Lists of misspellings: `wrong->right`, with several rights parted by commas."""

import re
from typing import NamedTuple

from core.errors import InputError
from core.formats.words import folded
from core.notice import Notice, listed

MAX_LINES = 1_000_000
MAX_LINE = 2_000

ARROW = re.compile(r"[-–—=]{1,2}>|→")
_SEPARATOR = re.compile(r"\s*[\t;,|]\s*|\s+")
_HEADING = re.compile(
    r"\W*(wrong|typo|misspel\w*|error|incorrect)s?\W+(right|correct\w*|word|fix|meant)s?\W*"
)


class Misspelling(NamedTuple):
    line: int
    wrong: str
    rights: list[str]


def read_misspellings(text: str) -> tuple[list[Misspelling], tuple[Notice, ...]]:
    """A list without any arrow may be a table, with the wrong word first."""
    lines, titles = text.split("\n"), list[int]()
    if len(lines) > MAX_LINES + 1:
        raise InputError(f"the limit is {MAX_LINES:,} lines", line=MAX_LINES + 1)
    separator = ARROW if ARROW.search(text) else _SEPARATOR
    found: list[Misspelling] = []
    for number, typed in enumerate(lines, start=1):
        line = folded(typed[: MAX_LINE + 1]).replace('"', "").strip(" \t\u00a0,;•*")
        if not line or line.startswith("#"):
            continue
        wrong, *others = separator.split(line, maxsplit=1)
        if not found and (_HEADING.fullmatch(line) or _is_title(typed.strip(), separator, bool(others))):
            titles.append(number)
            continue
        rights = (
            [right for cell in re.split("[,;\t|]", others[0]) if (right := cell.strip())] if others else []
        )
        wrong = wrong.removeprefix("- ").strip(" \t,;")
        if not wrong or not rights or len(line) > MAX_LINE or (">" in others[0] or "→" in others[0]):
            raise InputError(f"write wrong->right, not {typed.strip()[:40]!r}", line=number)
        found.append(Misspelling(number, wrong, list(dict.fromkeys(rights))))
    if titles and not found:
        raise InputError(f"write wrong->right, not {lines[titles[0] - 1].strip()[:40]!r}", line=titles[0])
    return found, (
        Notice("skipped", f"Left out of the misspellings as a title: line {listed(titles)}."),
    ) * bool(titles)


def _is_title(line: str, separator: re.Pattern[str], is_split: bool) -> bool:
    """Prose, and not a pair that has lost its arrow."""
    wordy = len(line.split()) >= 3 and not re.search(r"[\t;|]|^\S+,", line)
    if separator is ARROW:
        return not is_split and (wordy or line.endswith(":") or line[0].isupper())
    return wordy or not is_split
