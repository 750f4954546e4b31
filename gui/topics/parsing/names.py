"""Symbols, rules and numbers of parses, as the views write them."""

from math import isinf

from core.base.notice import counted
from core.explain.notation import figure
from core.topics.parsing.grammar import Grammar
from core.topics.parsing.marking import MARK
from core.topics.parsing.rule import EMPTY
from gui.picture.fonts import Font, advance, shortened


def plain_name(grammar: Grammar, symbol: str) -> str:
    """Without the context that a treebank's symbol carries. @NP is the rest of an NP."""
    return grammar.label(symbol) or symbol.partition(MARK)[0]


def rule_text(grammar: Grammar, r: int, font: Font, width: float) -> str:
    """As much of it as there is room for: all, the right side in plain names, or both sides so."""
    rule = grammar.rules[r]
    plain = plain_name(grammar, rule.left)
    right = [
        n if is_word else plain_name(grammar, n) for n, is_word in zip(rule.right, rule.is_word, strict=True)
    ] or [EMPTY]
    brief = plain if plain == rule.left else f"{plain}…"  # Other symbols may have that plain name too.
    texts = [rule.shown, *(f"{left} → {' '.join(right)}" for left in (rule.left, brief))]
    return next((text for text in texts if advance(text, font) <= width), shortened(texts[-1], font, width))


def how_many(count: float, noun: str = "parse") -> str:
    if isinf(count):
        return f"Endless {noun}s"
    return counted(int(count), noun) if count < 1e8 else f"{figure(count, 0)} {noun}s"
