"""Coin tosses as people type them: a trial a line, H and T or 1 and 0."""

import re
import unicodedata

import numpy as np

from core.errors import InputError
from core.notice import Notice, listed
from core.rows import Rows

MAX_TRIALS = 200_000
MAX_TOSSES = 10_000_000

_COMMENT = re.compile(r"#(?!N/A|DIV/0!|(VALUE|REF|NUM|NULL)!|NAME\?).*")  # but no spreadsheet error
_SEPARATORS = re.compile(r"""[\s,;|"'\ufeff]+""")
_WORDS = re.compile(r"\b(H)EADS?\b|\b(T)AILS?\b")
_WHOLE = re.compile(r"(?<![\d.])([01])\.0+(?![\d.])")
_NUMBERED = re.compile(r"[^\W\d]+\d+")
_FOREIGN = re.compile(r"[^HT]")


def read_tosses(text: str) -> Rows:
    """Each trial as a string of H and T. Comments are ignored, and titles above the first trial noted."""
    typed_lines = [_COMMENT.sub("", line) for line in unicodedata.normalize("NFKC", text).upper().split("\n")]
    heading = _heading(typed_lines)
    trials: list[str] = []
    lines, titles, total = [], [], 0
    for number, typed in enumerate(typed_lines, start=1):
        trial = _tosses(typed)
        if number == heading:
            titles.append(number)
        elif foreign := _FOREIGN.search(trial):
            if trials or not _is_title(typed):
                raise InputError(f"{foreign[0]!r} is not a toss: write H or T, or 1 or 0", line=number)
            titles.append(number)
        elif trial:
            trials.append(trial)
            lines.append(number)
            total += len(trial)
        if len(trials) > MAX_TRIALS or total > MAX_TOSSES:
            raise InputError(f"the limit is {MAX_TRIALS:,} trials and {MAX_TOSSES:,} tosses", line=number)
    if titles and not trials:
        raise InputError("there are no tosses here: write H or T, or 1 or 0", line=titles[0])
    notices = (Notice("skipped", f"Left out as a title: line {listed(titles)}."),) if titles else ()
    ids = np.arange(1, len(trials) + 1, dtype=np.int32)
    values = np.array(trials, dtype=np.dtypes.StringDType())
    return Rows(values, ids, np.array(lines, np.int32), len(trials), notices=notices)


def _tosses(line: str) -> str:
    short = _WHOLE.sub(r"\1", _WORDS.sub(r"\1\2", line))
    return _SEPARATORS.sub("", short).replace("1", "H").replace("0", "T")


def _heading(lines: list[str]) -> int | None:
    """The line of a column's heading such as "heads" over ones and zeros, which would pass for a toss."""
    first = next((n for n, line in enumerate(lines) if line.strip()), None)
    if first is None or not _WORDS.fullmatch(_SEPARATORS.sub("", lines[first])):
        return None
    rest = "".join(lines[first + 1 :])
    return first + 1 if rest.strip() and not re.search("[HT]", rest) else None


def _is_title(line: str) -> bool:
    """Headings such as t1, t2, t3; or mostly other letters: prose, not a trial with a slip in it."""
    cells = [cell for cell in _SEPARATORS.split(line) if cell]
    if len(cells) > 1 and all(map(_NUMBERED.fullmatch, cells)):
        return True
    toss_cells = sum(not _FOREIGN.search(_tosses(cell)) for cell in cells)
    if toss_cells > len(cells) / 2:
        return False
    others = sum(letter.isalpha() and letter not in "HT" for letter in line)
    return others >= 3 and others > line.count("H") + line.count("T")
