"""What every notation has: arrows, numbers and quoted words, and a rule before its names are understood."""

import re
import unicodedata
from math import inf
from typing import NamedTuple

from core.base.errors import InputError

MAX_RULES = 200_000
MAX_RIGHT = 200
MAX_PARTS = 1_000_000  # on all the right sides

# The last two are what slides in the Symbol and Wingdings fonts paste as.
ARROW = re.compile(r"[-–—−=]{1,2}>|::=|[→⟶⇒➔➝\uf0ae\uf0e0]")
EPSILONS = ("ε", "ϵ", "ɛ", "𝜀", "𝜖")
PARTINGS = (":", ",", ";", "=")  # between a rule and its probability
_DIGITS = r"(?:\d{1,400}(?:\.\d{0,400}|,\d{1,400})?|\.\d{1,400})"
_POWER = r"10(?:\^[-−]\d{1,4}|⁻[⁰¹²³⁴-⁹]{1,4})"
_DECIMAL = rf"(?:(?:{_DIGITS} ?[×x*] ?)?{_POWER}|{_DIGITS}(?:[eE][-+−]?\d{{1,4}})?)"
NUMBER = rf"(?:[-+−]?{_DECIMAL}(?: ?[/⁄] ?{_DECIMAL}| ?%)?|[¼-¾⅐-⅞])"
BRACKETED = rf"\[\s*{NUMBER}\s*\]"
QUOTES = (("'", "'"), ('"', '"'), ("‘", "’"), ("“", "”"))
QUOTED = "|".join(rf"{a}(?:\S{{1,200}}?|[^\s|{b}][^|{b}]{{0,200}}[^\s|{b}]){b}" for a, b in QUOTES)
IS_NUMBER = re.compile(NUMBER).fullmatch

Line = tuple[int, str]  # with its number


class Token(NamedTuple):
    """One piece of a line of a grammar."""

    kind: str
    text: str


class Choice(NamedTuple):
    """One right side as it was written."""

    line: int
    left: str
    tokens: list[Token]


class Written(NamedTuple):
    """A grammar's right sides, and the number that each has."""

    choices: list[Choice]
    weights: list[float | None]
    remarks: tuple[str, ...] = ()  # on the notation, for the summary
    may_be_odds: bool = False
    start: Line | None = None  # if a line names it
    declared: frozenset[str] = frozenset()  # symbols, whatever they look like


def check_length(parts: int, line: int) -> None:
    if parts > MAX_RIGHT:
        raise InputError(f"the limit is {MAX_RIGHT} parts on a right side", line=line)


def without_epsilon(tokens: list[Token]) -> list[Token]:
    """An ε alone is an empty right side."""
    return [] if len(tokens) == 1 and tokens[0].text in EPSILONS else tokens


def check_count(rules: int, parts: int, line: int) -> None:
    if parts > MAX_PARTS:
        raise InputError(f"the limit is {MAX_PARTS:,} parts on all the right sides", line=line)
    if rules > MAX_RULES:
        raise InputError(f"the limit is {MAX_RULES:,} rules", line=line)


def weight_of(text: str, line: int, may_be_odds: bool) -> float:
    text = text.strip("[]() ")
    plain = unicodedata.normalize("NFKC", text).translate(str.maketrans(",−⁄", ".-/", " ^"))
    plain = re.sub(r"(?<![^-+/])10-", "1e-", re.sub("[×x*]10-", "e-", plain))
    top, _, bottom = plain.replace("%", "/100").partition("/")
    divisor = float(bottom or 1)
    weight = float(top) / divisor if divisor else inf
    if not may_be_odds and not 0 <= weight <= 1:
        raise InputError(f"a probability must be from 0 to 1, not {text[:40]}", line=line)
    if not 0 <= weight <= 1e100:
        raise InputError(
            f"a weight must be from 0 to 1e100, not {text[:40]}: logarithms are not read", line=line
        )
    if re.fullmatch(r"[1-9]\d{0,2},(?!000)\d{3}|(?:[2-9]|[1-9]\d{1,2}),000", text):
        raise InputError(f"the comma in {text} may mark decimals or thousands: write it without", line=line)
    return abs(weight)
