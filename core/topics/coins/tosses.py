"""One trial as people type it: H and T, 1 and 0, heads and tails, or counts such as 7 of 10."""

import re
import unicodedata

from core.base.errors import InputError

MAX_TRIALS = 200_000
MAX_TOSSES = 10_000_000
TOO_MANY = f"the limit is {MAX_TRIALS:,} trials and {MAX_TOSSES:,} tosses"

_SEPARATORS = re.compile(r"""[\s,;|"'\[\]]+""")
_WORDS = re.compile(r"\b(H)EADS?\b|\b(T)AILS?\b")
_WHOLE = re.compile(r"(?<![\d.])([01])(?:\.0+(?:E\+0+)?|E\+0+)(?![\d.])")
_WHOLE_WITH_COMMA = re.compile(r"(?<![^;\t])([01]),0+(?![^;\t])")
_OF_SO_MANY = re.compile(r"\s*(\d{1,9}) ?(?:H|HEADS?)? ?(?:/|OF|OUT OF|IN) ?(\d{1,9})[\s,;]*")
_BOTH_COUNTS = re.compile(r"\s*(\d{1,9}) ?H(?:EADS?)?(?:[\s,;]|AND)*(\d{1,9}) ?T(?:AILS?)?[\s,;]*")
_TO_LETTERS = str.maketrans("10", "HT", " \t,;")
_FOREIGN = re.compile(r"[^HT]")


def _marks(written: str) -> str:
    """H, T, 1 and 0 as they were written, and whatever else is there."""
    text = written.upper() if written.isascii() else unicodedata.normalize("NFKC", written).upper()
    if ",0" in text and (";" in text or "\t" in text):
        text = _WHOLE_WITH_COMMA.sub(r"\1", text)
    short = _WHOLE.sub(r"\1", _WORDS.sub(r"\1\2", text.replace("TRUE", "1").replace("FALSE", "0")))
    return _SEPARATORS.sub("", short)


def tosses_in(written: str) -> str:
    """The trial as a string of H and T."""
    if ",0" not in written and not _FOREIGN.search(simple := written.translate(_TO_LETTERS)):
        return simple
    if counts := _OF_SO_MANY.fullmatch(written.upper()):
        return trial_of(int(counts[1]), int(counts[2]) - int(counts[1]))
    if counts := _BOTH_COUNTS.fullmatch(written.upper()):
        return trial_of(int(counts[1]), int(counts[2]))
    trial = _marks(written).translate(_TO_LETTERS)
    if foreign := _FOREIGN.search(trial):
        raise InputError(f"{foreign[0]!r} is not a toss: write H or T, or 1 or 0")
    return trial


def trial_of(heads: float, tails: float) -> str:
    """The order of the tosses changes no number."""
    if min(heads, tails) < 0:
        raise InputError("there are more heads, or tails, than tosses")
    if heads % 1 or tails % 1:
        raise InputError("the heads and the tails must each be a whole number")
    if heads + tails > MAX_TOSSES:
        raise InputError(TOO_MANY)
    return "H" * int(heads) + "T" * int(tails)


def is_counts(written: str) -> bool:
    return bool(_OF_SO_MANY.fullmatch(written.upper()) or _BOTH_COUNTS.fullmatch(written.upper()))


def is_tosses(written: str) -> bool:
    return not _FOREIGN.search(_marks(written[:200]).translate(_TO_LETTERS))


def looks_like_tosses(cell: str) -> bool:
    """True of tosses with a slip in them, but not of a name such as Beth or t1."""
    marks = _marks(cell[:200])
    return is_counts(cell) or 2 * max(sum(map(marks.count, pair)) for pair in ("HT", "10")) > len(marks) > 0


def mixes_letters_and_digits(written: str) -> bool:
    """As in `1,H,T`, where the 1 numbers the trial."""
    return bool(re.search("[HhTt]", written) and re.search("[01]", written)) and not is_counts(written)
