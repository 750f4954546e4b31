"""Symbols and rules as the class sees them: in a treebank's own categories, with their context in words."""

from collections.abc import Iterable, Sequence

from core.base.notice import listed
from core.explain.notation import word
from core.topics.parsing import marking
from core.topics.parsing.grammar import Grammar
from core.topics.parsing.rule import EMPTY, Rule

MOST_PARTS = 5  # of a right side in a formula
MORE = "⋯"  # in place of the rest of a long rule
KINDS = {
    "base": "holds no phrase",
    "POS": "is possessive",
    "alone": "has one child",
    "lone": "stands alone",
    "day": "names a day",
    "VBF": "has a finite verb",
}


def category(grammar: Grammar, symbol: str) -> str:
    """The rest of a long rule is called after its phrase, and the child that it follows."""
    if (label := grammar.label(symbol)) is not None:
        return label
    if symbol == marking.TOP:
        return "root"
    phrase, child = marking.step_parts(symbol)
    return f"{grammar.label(phrase)} after {child}"


def right_side(grammar: Grammar, steps: Iterable[Rule]) -> list[str]:
    """Of a rule, or of the long rule that these are the steps of."""
    parts = list[str]()
    for rule in steps:
        pairs = zip(rule.right, rule.is_word, strict=True)
        parts[-1:] = [name if is_word else grammar.label(name) or MORE for name, is_word in pairs]
    return parts or [EMPTY]


def rule_markup(left: str, right: Sequence[str]) -> str:
    shown = [*right[: MOST_PARTS - 1], MORE] if len(right) > MOST_PARTS else right
    return word(left) + r"\arrow{}" + r"\,\,".join(name if name == MORE else word(name) for name in shown)


def context(grammar: Grammar, symbols: Sequence[str]) -> str:
    """What the marks on a phrase and on its children say. It begins with a blank, if there are any."""
    if not grammar.is_marked:
        return ""
    phrases = [marking.step_parts(s)[0] if s.startswith(marking.STEP) else s for s in symbols]
    clauses = list[str]()
    for n, phrase in enumerate(dict.fromkeys(phrases)):
        parent, kind = (*phrase.split(marking.MARK)[1:], "", "")[:2]
        facts = []
        if parent and not n:
            facts.append("is at the root" if parent == marking.TOP else f"is under {parent}")
        if kind:
            facts.append(KINDS.get(kind, f"has a {kind}"))
        if facts:
            clauses.append(f"{'its ' if n else ''}{grammar.label(phrase)} {' and '.join(facts)}")
    return f" Here {listed(clauses)}." if clauses else ""


def rule_context(grammar: Grammar, r: int) -> str:
    rule = grammar.rules[r]
    children = (name for name, is_word in zip(rule.right, rule.is_word, strict=True) if not is_word)
    return context(grammar, [rule.left, *children])
