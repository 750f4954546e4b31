"""Which of a grammar's names are words, which are symbols, and which is the start."""

import re
from collections import Counter
from collections.abc import Sequence, Set

from core.base.errors import InputError
from core.base.notice import Notice, listed
from core.topics.parsing.notation.tokens import Choice, Token
from core.topics.parsing.rule import Rule, used_symbols

ROOTS = ("ROOT", "START", "TOP")
FRACTIONAL = re.compile(r"(?<![\d.,])(?:0?\.|0,)\d")
# Some courses write these for an empty right side, but they may be words too.
LIKE_EMPTY = re.compile(
    r"""(?i)[<*]?(?:eps|epsilon|lambda|empty|null)[>*]?|\\(?:var)?epsilon|λ|∅|''|\"\"|\*e\*"""
)


def start_symbol(rules: Sequence[Rule], is_table: bool) -> str:
    """The first, unless the rules are plainly in another order: tables are often sorted."""
    first = rules[0].left
    lefts = {rule.left for rule in rules}
    used = {
        n
        for left, right, is_word in rules
        for n, w in zip(right, is_word, strict=True)
        if not w and n != left
    }
    root = next((name for name in ROOTS if name in lefts and name not in used), None)
    if first in ROOTS:
        return first
    if is_table:
        return root or ("S" if first in used and "S" in lefts else first)
    return root if root and first != "S" and first in used else first


def rules_from(choices: list[Choice], declared: Set[str], is_table: bool) -> list[Rule]:
    """A name without quotes is a symbol if it has rules, or plainly ought to. Else it is a word."""
    lefts = Counter(choice.left for choice in choices)
    tokens = [token for choice in choices for token in choice.tokens]
    quoted = {text for kind, text in tokens if kind == "word"}
    bare = {text for kind, text in tokens if kind != "word"} - lefts.keys() - declared
    quoting = len(quoted) > len(bare)

    def is_word(token: Token, choice: Choice) -> bool:
        name = token.text
        if token.kind == "word" or name in declared:
            return token.kind == "word"
        if name in lefts:
            own = name == choice.left and len(choice.tokens) == 1  # as in , -> ,
            return own and (lefts[name] == 1 or not any(map(str.isalnum, name)))
        if is_table:
            return True
        if quoting and len(name) > 2 and (name[0] in "'\"‘“" or name[-1] in "'\"’”"):
            raise InputError(f"{name[:40]} lacks its other quotation mark", line=choice.line)
        if len(choice.tokens) > 1:
            _check_part(name, choice.line)
        symbols_beside = (other.kind != "word" and other.text in lefts for other in choice.tokens)
        return not ((quoting and name[0].isupper()) or (_looks_like_symbol(name) and any(symbols_beside)))

    return [
        Rule(
            choice.left,
            tuple(text[1:-1] if kind == "word" else text for kind, text in choice.tokens),
            tuple(is_word(token, choice) for token in choice.tokens),
        )
        for choice in choices
    ]


def _check_part(name: str, line: int) -> None:
    """Read as a word, a misplaced probability or an item of a list would silently make another grammar."""
    if FRACTIONAL.search(name):
        fault = "looks like a probability: write the number alone at the end of its rule, and | between rules"
    elif len(name) > 1 and name[-1] in ",;":
        fault = f"ends in {name[-1]!r}: put | between rules, and only spaces within one"
    else:
        return
    raise InputError(f"{name[:40]!r} {fault}. If it is a word, put it in quotes", line=line)


def _looks_like_symbol(name: str) -> bool:
    return name.isupper() and name != "I"


def slip_notices(choices: list[Choice], rules: Sequence[Rule], declared: Set[str]) -> list[Notice]:
    lefts, notices = {rule.left for rule in rules}, []
    if idle := [name[:40] for name in used_symbols(rules) if name not in lefts]:
        notices.append(Notice("undefined", f"There are no rules for {listed(idle)}, so no parse can use it."))
    if slips := _miscased(choices, lefts, declared):
        notices.append(Notice("miscased", f"Capitals matter, so these have no rules: {listed(slips)}."))
    if joined := _run_together(choices, lefts):
        message = (
            f"Read as one word: {listed(joined)}. Put blanks between parts, as in {' '.join(joined[0])}."
        )
        notices.append(Notice("run-together", message))
    alone = {c.tokens[0].text: None for c in choices if len(c.tokens) == 1}
    if words := [name for name in alone if LIKE_EMPTY.fullmatch(name) and name not in lefts]:
        notices.append(
            Notice("epsilon", f"Read as a word: {listed(words)}. For an empty right side, write ε.")
        )
    return notices


def _run_together(choices: list[Choice], lefts: set[str]) -> list[str]:
    """Where every symbol is one capital, books write S -> aSb."""
    if not all(len(left) == 1 and left.isupper() for left in lefts):
        return []
    names = (text for choice in choices for kind, text in choice.tokens if kind == "name")
    return [name[:40] for name in dict.fromkeys(names) if not lefts.isdisjoint(name[1:])]


def _miscased(choices: list[Choice], lefts: set[str], declared: Set[str]) -> list[str]:
    """Np among other parts, where the symbol is NP. But in S -> a A, the a is surely meant."""
    symbols = {left.casefold(): left for left in sorted(lefts) if len(left) > 1}
    names = (text for c in choices if len(c.tokens) > 1 for kind, text in c.tokens if kind == "name")
    return [
        f"{name[:40]} (not {symbols[name.casefold()][:40]})"
        for name in dict.fromkeys(names)
        if name.istitle() and name.casefold() in symbols and name not in lefts and name not in declared
    ]
