"""Rules without arrows, one a row: Eisner's 1 S NP VP, or S NP VP 0.8, or Collins's counts."""

import re
from collections import Counter
from itertools import takewhile

from core.base.errors import InputError
from core.base.notice import counted
from core.topics.parsing.notation.lines import MAX_TITLES, has_long_word
from core.topics.parsing.notation.tokens import (
    ARROW,
    BRACKETED,
    EPSILONS,
    IS_NUMBER,
    NUMBER,
    PARTINGS,
    QUOTED,
    Choice,
    Line,
    Token,
    Written,
    check_count,
    check_length,
    weight_of,
    without_epsilon,
)

_COMMENT = re.compile(r" (?:#|//).*")
_COMMENT_BESIDE_HASH = re.compile(r" (?:#\S|//).*")
_HASH_ROW = re.compile(rf"{NUMBER} # #|# # {NUMBER}")  # Penn's tag for the pound sign
_CELL = re.compile(rf"(?:{QUOTED})(?!\S)|\S+")
_IS_QUOTED = re.compile(QUOTED).fullmatch
_IS_WEIGHT = re.compile(rf"{NUMBER}|{BRACKETED}|\({NUMBER}\)").fullmatch
_RIGHT_BEFORE_LEFT = re.compile(r"(?i)\b(?:right|rhs)\b.{0,60}\b(?:left|lhs)\b")
_COLLINS = ("NONTERMINAL", "UNARYRULE", "BINARYRULE")

Row = tuple[int, list[str]]  # with its line


def is_table(lines: list[Line]) -> bool:
    """No rule has an arrow, and most begin or end with a number."""
    texts = [_COMMENT.sub("", line) for _, line in lines if line[0] != "%"]
    if any(map(ARROW.search, texts)):
        return False
    ends = ((text.partition(" ")[0], text.rpartition(" ")[2]) for text in texts if " " in text)
    return 2 * sum(any(map(_IS_WEIGHT, pair)) for pair in ends) > len(texts)


def read_table(lines: list[Line]) -> tuple[Written, list[int]]:
    """With the lines that are titles."""
    starts = [(number, line.split()[1]) for number, line in lines if line.startswith("%start ")]
    rows = _rows([(number, line) for number, line in lines if not line.startswith("%start ")])
    firsts, lasts = (sum(bool(_IS_WEIGHT(cells[end])) for _, cells in rows) for end in (0, -1))
    if _are_numbered(rows) and 2 * lasts > len(rows):
        rows = [(line, cells[1:] or cells) if cells[0].isdecimal() else (line, cells) for line, cells in rows]
        firsts = 0
    elif _are_numbered(rows) or firsts == lasts:
        cause = "it is unclear which numbers are the weights: write each rule like NP -> DT NN 0.5"
        raise InputError(cause, line=rows[0][0])
    is_first = firsts > lasts
    titles = _titles(rows, is_first)
    for line, cells in rows[: len(titles)]:
        if _RIGHT_BEFORE_LEFT.search(" ".join(cells)):
            raise InputError("put the column of left sides before that of right sides", line=line)
    rows, weights = _without_weights(rows[len(titles) :], is_first)
    remarks = ["weights first" if is_first else "weights last"]
    if all(cells[0] in _COLLINS for _, cells in rows):
        kept = [n for n, (_, cells) in enumerate(rows) if cells[0] != "NONTERMINAL"]
        remarks = ["rule counts", f"{counted(len(rows) - len(kept), 'total')} of symbols left out"]
        rows, weights = [_counted_rule(*rows[n]) for n in kept], [weights[n] for n in kept]
    return Written(_choices(rows), weights, tuple(remarks), True, starts[-1] if starts else None), titles


def _rows(lines: list[Line]) -> list[Row]:
    comment = _COMMENT_BESIDE_HASH if any(_HASH_ROW.fullmatch(line) for _, line in lines) else _COMMENT
    rows, size = [], 0
    for number, line in lines:
        cells = _CELL.findall(comment.sub("", line))
        check_length(len(cells) - 3, number)  # The others may be a left side, a colon and a weight.
        rows.append((number, cells))
        check_count(0, size := size + len(cells) - 2, number)
    return rows


def _are_numbered(rows: list[Row]) -> bool:
    firsts = [cells[0] for _, cells in rows if cells[0].isdecimal()]
    return (
        len(firsts) > 2 and 2 * len(firsts) > len(rows) and firsts == [str(n + 1) for n in range(len(firsts))]
    )


def _titles(rows: list[Row], is_first: bool) -> list[int]:
    """Prose or headings above the rules. Homework 3 looks like a rule, but no other has to do with it."""

    def has_weight(cells: list[str]) -> bool:
        return len(cells) > 1 and bool(_IS_WEIGHT(cells[0 if is_first else -1]))

    lefts = Counter(cells[1 if is_first else 0] for _, cells in rows if has_weight(cells))
    names = Counter(name for _, cells in rows for name in set(cells))

    def is_title(cells: list[str]) -> bool:
        if not has_weight(cells):
            return 2 * sum(name in lefts for name in cells) < len(cells) and _is_heading(cells)
        if not _is_heading(cells):
            return False
        left, *right = cells[1:] if is_first else cells[:-1]
        return (
            cells[0 if is_first else -1].isdecimal() and names[left] == 1 and lefts.keys().isdisjoint(right)
        )

    return [line for line, _ in takewhile(lambda row: is_title(row[1]), rows[:-1][:MAX_TITLES])]


def _is_heading(cells: list[str]) -> bool:
    is_wordy = has_long_word(" ".join(cells)) or "lhs" in map(str.lower, cells)
    return is_wordy and not any(name in _COLLINS for name in cells)


def _without_weights(rows: list[Row], is_first: bool) -> tuple[list[Row], list[float | None]]:
    weights: list[float | None] = []
    for line, cells in rows:
        if len(cells) < 2 or not _IS_WEIGHT(cells[0 if is_first else -1]):
            verb = "begin" if is_first else "end"
            cause = (
                f"{' '.join(cells)[:40]!r} has no arrow, and does not {verb} with a weight as the others do"
            )
            raise InputError(cause, line=line)
        weights.append(weight_of(cells.pop(0 if is_first else -1), line, True))
    lefts = {cells[0] for _, cells in rows}
    for place in (-1, 1):  # As in S NP VP ; 0.8, or S : NP VP 0.8.
        if all(
            len(cells) > 1 and cells[place] in PARTINGS and cells[place] not in lefts for _, cells in rows
        ):
            for _, cells in rows:
                del cells[place]
    return rows, weights


def _counted_rule(line: int, cells: list[str]) -> Row:
    """The part of a UNARYRULE is a word, even one that is spelled like a symbol."""
    if len(cells) != (3 if cells[0] == "UNARYRULE" else 4):
        raise InputError(f"this {cells[0]} has the wrong number of parts", line=line)
    return line, [cells[1], f"'{cells[2]}'"] if cells[0] == "UNARYRULE" else cells[1:]


def _choices(rows: list[Row]) -> list[Choice]:
    """Quotes are a word's own, as in 'n', unless most words have them."""
    lefts = {cells[0] for _, cells in rows}
    parts = {name for _, cells in rows for name in cells[1:]}
    words = parts - lefts - {*EPSILONS}
    quoted = set(filter(_IS_QUOTED, words))
    quoted = quoted if 2 * len(quoted) > len(words) else {word for word in quoted if " " in word}
    choices = []
    for line, (left, *right) in rows:
        if IS_NUMBER(left) or " " in left:
            raise InputError(f"{left[:40]} is no symbol: write a rule like NP -> DT NN 0.5", line=line)
        if "|" in right[1:-1] and "|" not in lefts:
            raise InputError(
                "without arrows, a line has one rule: put what follows the | on its own", line=line
            )
        if not right and left not in parts:
            raise InputError(
                f"{left[:40]} has no right side, and no rule uses it: is this a rule?", line=line
            )
        check_length(len(right), line)
        tokens = [Token("word" if name in quoted else "name", name) for name in right]
        choices.append(Choice(line, left, without_epsilon(tokens)))
        check_count(len(choices), 0, line)
    return choices
