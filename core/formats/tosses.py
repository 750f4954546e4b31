"""Coin tosses as people type them: a trial a line, H and T or 1 and 0."""

import re
import unicodedata

import numpy as np

from core.errors import InputError
from core.notice import Notice, listed
from core.rows import Rows

MAX_TRIALS = 200_000
MAX_TOSSES = 10_000_000

_SEPARATORS = re.compile(r"""[\s,;|"'\ufeff]+""")
_WORDS = re.compile(r"\b(H)EADS?\b|\b(T)AILS?\b")
_FOREIGN = re.compile(r"[^HT]")


def read_tosses(text: str) -> Rows:
    """Each trial as a string of H and T. Comments are ignored, and titles above the first trial noted."""
    trials: list[str] = []
    lines, titles, total = [], [], 0
    for number, line in enumerate(text.split("\n"), start=1):
        typed = unicodedata.normalize("NFKC", line.partition("#")[0]).upper()
        trial = _SEPARATORS.sub("", _WORDS.sub(r"\1\2", typed)).replace("1", "H").replace("0", "T")
        if foreign := _FOREIGN.search(trial):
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


def _is_title(line: str) -> bool:
    """Mostly other letters: prose, not a trial with a slip in it."""
    others = sum(letter.isalpha() and letter not in "HT" for letter in line)
    return others >= 3 and others > line.count("H") + line.count("T")
