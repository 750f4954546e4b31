"""Rules with arrows: the lecture's NP → DT NN 0.5, and NLTK's NP -> DT 'dog' [0.5] | ..."""

import re
from collections import Counter
from collections.abc import Iterator, Set
from itertools import pairwise

from core.base.errors import InputError
from core.topics.parsing.notation.tokens import (
    ARROW,
    BRACKETED,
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

_TOKEN = re.compile(
    rf"(?P<bar>\|)|(?P<chance>{BRACKETED})|(?P<word>{QUOTED})(?=[\s|\[]|$)"
    rf"|(?P<number>{NUMBER}|\({NUMBER}\))(?=[\s|]|$)|(?P<name>(?:(?!{BRACKETED})[^\s|])+)"
)
_BULLET = re.compile(r"^(?:[•◦▪▫■□●○‣⁃·►➢\uf000-\uf0ff]\s*|(?:[-–—*+o]|\(?\d+[.)]?)\s+)(?=\S)")
_CLOSING = re.compile(r"(\s[\d.]+|\d[\])])[,;]$")  # after the probability, as in a list
_DIRECTIVE = re.compile(r"%\s*(start|symbols)\s+(.*)")
_START = re.compile(r"([^\W\d]\S*) ?; ?1(?:[.,]0*)?")  # Columbia's TOP ; 1.0
_WEIGHT_FIRST = re.compile(rf"({NUMBER}) \S+? ?(?:{ARROW.pattern})[^|]*")
_CHANCE_LAST = re.compile(rf"(?:{BRACKETED}| \(?[01]?[.,/]\d+\)?)[,;]?$")
_CHUNK = re.compile(r"\S+")


def read_arrows(lines: list[Line]) -> Written:
    choices, declared, start, size = list[Choice](), set[str](), None, 0
    weights_first = _has_weights_first(lines)
    hash_has_rule = any(line[0] == "#" for _, line in lines)  # The comments are gone by now.
    for number, line in lines:
        has_arrow = ARROW.search(line)
        if not has_arrow and (directive := _DIRECTIVE.fullmatch(line)):
            if directive[1] == "start":
                start = number, directive[2].split()[0]
            else:
                declared.update(directive[2].split())
        elif not has_arrow and not start and (named := _START.fullmatch(line)):
            start = number, named[1]
        else:
            left, rest, weight = _sides(
                number, line, choices[-1] if choices else None, declared, weights_first
            )
            sides = _alternatives(number, _tokens(rest, declared), hash_has_rule or "#" in declared)
            choices += [Choice(number, left, side + weight) for side in sides]
            size += sum(token.kind in ("name", "word") for side in sides for token in side)
            check_count(len(choices), size, number)
    weights = _take_chances(choices, declared, weights_first)
    remarks = ("weights first",) if weights_first else ()
    return Written(choices, weights, remarks, weights_first, start, frozenset(declared))


def _has_weights_first(lines: list[Line]) -> bool:
    """As in 3 NP --> DT NN. Whole numbers that only rise, or come with probabilities, count the rules."""
    firsts, with_chances = [], False
    for _, line in lines:
        if ARROW.search(line) or line[0] == "|":
            if not (found := _WEIGHT_FIRST.fullmatch(line)) or found[1].endswith("."):
                return False
            firsts.append(found[1])
            with_chances |= bool(_CHANCE_LAST.search(line))
    if not all(map(str.isdecimal, firsts)):
        return True
    return not with_chances and any(int(a) >= int(b) for a, b in pairwise(firsts))


def _sides(
    number: int, line: str, above: Choice | None, declared: Set[str], weights_first: bool
) -> tuple[str, str, list[Token]]:
    """The left side, the text of the right, and any weight before them."""
    arrow = ARROW.search(line)
    head = line[: arrow.start()].strip() if arrow else ""
    if arrow and head in declared:
        return head, line[arrow.end() :], []
    if line.startswith("|") and above:
        if not above.tokens:
            cause = "nothing comes before this |: write ε for an empty right side, or take a | out"
            raise InputError(cause, line=number)
        return above.left, line[1:], []
    if arrow is None:
        raise InputError(f"{line[:40]!r} has no arrow: write a rule like NP -> DT NN 0.5", line=number)
    *before, left = (head if weights_first else _BULLET.sub("", head)).split() or [""]
    weight = [Token("chance", before.pop())] if len(before) == 1 and IS_NUMBER(before[0]) else []
    if before or not left or "|" in left:
        raise InputError("a rule needs exactly one symbol before its arrow", line=number)
    return left, line[arrow.end() :], weight


def _tokens(text: str, declared: Set[str]) -> Iterator[Token]:
    """A declared symbol is taken whole, even NP|<DT-NN> or NP[1]."""
    text, place = _CLOSING.sub(r"\1", text), 0
    while match := _TOKEN.search(text, place):
        chunk = _CHUNK.match(text, match.start()) if declared and text[match.start() - 1] == " " else None
        if chunk and chunk[0] in declared:
            token, place = Token("name", chunk[0]), chunk.end()
        else:
            token, place = Token(match.lastgroup or "", match[0]), match.end()
        yield token


def _alternatives(number: int, tokens: Iterator[Token], hash_is_symbol: bool) -> list[list[Token]]:
    sides: list[list[Token]] = [[]]
    for token in tokens:
        if token.kind == "name" and token.text.startswith(("#", "//")):
            after_chance = sides[-1] and sides[-1][-1].kind in ("chance", "number")
            if after_chance or not (hash_is_symbol and token.text.startswith("#")):
                break
        if token.kind == "name" and ARROW.search(token.text):
            raise InputError("there are two arrows here: write one rule a line", line=number)
        if token.kind == "bar":
            sides.append([])
        else:
            sides[-1].append(token)
        check_length(len(sides[-1]) - 2, number)  # There may be a colon and a probability as well.
    return sides


def _take_chances(choices: list[Choice], declared: Set[str], may_be_odds: bool) -> list[float | None]:
    """Take each probability off its right side, and each ε."""
    nothing = Token("", "")
    ends = [c.tokens[-1] if c.tokens[1:] or _is_only(c, "chance") else nothing for c in choices]
    numbered = _has_chances(choices, ends)
    weighted = {c.left for c, end in zip(choices, ends, strict=True) if end.kind in ("chance", "number")}
    # As in NP -> DT NN : 0.5. It is a word unless every rule has it.
    partings = set(PARTINGS) - declared - {choice.left for choice in choices}
    parted = numbered and any(len(c.tokens) > 2 for c in choices)
    parted = parted and all(len(c.tokens) > 1 and c.tokens[-2].text in partings for c in choices)
    chances: list[float | None] = []
    for choice, end in zip(choices, ends, strict=True):
        line, left, tokens = choice
        # In Det -> the 0.6 | 0.4, the 0.4 would otherwise be a word that lacks its probability.
        is_bare = left in weighted and _is_only(choice, "number") and re.match(r"0?[.,]\d", tokens[0].text)
        given = numbered and (end.kind in ("chance", "number") or is_bare)
        chances.append(weight_of(tokens.pop().text, line, may_be_odds) if given else None)
        if given and parted:
            tokens.pop()
        tokens[:] = without_epsilon(tokens)
        for kind, text in tokens:
            if kind == "chance":
                raise InputError(f"{text[:40]} must come last in its rule: is a | missing?", line=line)
            if kind == "name" and text not in declared and re.match(r"\[.|[\d.]+\]$", text):
                raise InputError(f"{text[:40]!r} is not a probability such as [0.5]", line=line)
        check_length(len(tokens), line)
    return chances


def _is_only(choice: Choice, kind: str) -> bool:
    return len(choice.tokens) == 1 and choice.tokens[0].kind == kind


def _has_chances(choices: list[Choice], ends: list[Token]) -> bool:
    """Whole numbers may be words instead, as in S -> 0 S 1 | 0 1."""
    if any(end.kind == "chance" or (end.kind == "number" and not end.text.isdecimal()) for end in ends):
        return True
    sizes = Counter(choice.left for choice in choices)
    everywhere = all(end.kind == "number" for end in ends)
    if any(token.kind == "number" for choice in choices for token in choice.tokens[:-1] or choice.tokens):
        return everywhere and len(sizes) == len(choices)
    return everywhere or any(e.text == "1" and sizes[c.left] == 1 for c, e in zip(choices, ends, strict=True))
