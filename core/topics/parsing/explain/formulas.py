"""The longer formulas, as functions of the numbers that go into them."""

from collections import Counter
from collections.abc import Callable, Iterable
from decimal import Decimal

import numpy as np

from core.explain.formula import (
    ONE,
    TERMS_KEPT,
    Constant,
    Expression,
    Quantity,
    call,
    evaluate,
    log_sum,
    long_sum,
    with_rest,
)
from core.topics.parsing.flip import Flip
from core.topics.parsing.parse import Parse

SPELLED = 8  # factors; more are gathered into powers


def rule_product(derivation: Iterable[int], chance: Callable[[int], Quantity]) -> Expression:
    """Rules of probability 1 are left out of a long product, and the others gathered."""
    rules = list(derivation)
    if len(rules) <= SPELLED:
        return call("*", *map(chance, rules))
    factors = [_power(p, n) for r, n in Counter(rules).items() if (p := chance(r)).value != 1]
    return call("*", *factors) if factors else ONE


def over_parses(parse: Parse, terms: list[Quantity]) -> Expression:
    """The sum of the listed parses, and of the rest as the chart gives it."""
    if parse.count <= len(terms):
        return log_sum(np.array([term.log for term in terms]), terms.__getitem__)
    best = sorted(terms, key=lambda term: -(term.log or 0))[:TERMS_KEPT]
    return with_rest(best, _unlisted(parse) + len(terms), Decimal(parse.log_total).exp())


def expected_uses(
    r: int, parse: Parse, trees: list[Quantity], evidence: Quantity, value: float
) -> Expression:
    """Of a rule in one sentence: its uses in each tree, weighed by the tree's posterior."""
    uses = [derivation.count(r) for derivation in parse.derivations]
    terms = [Constant(n) * tree if n > 1 else tree for n, tree in zip(uses, trees, strict=True) if n]
    listed = (call("sum", *terms) if terms else Constant(0)) / evidence
    return listed if parse.count <= len(trees) else with_rest([listed], 1 + _unlisted(parse), value)


def over_sentences(terms: list[Expression], sentences: int, total: float) -> Expression:
    """The terms may be those of the first sentences only."""
    if len(terms) < sentences:
        return with_rest(terms[:TERMS_KEPT], sentences, total)
    return long_sum(np.array([float(evaluate(term)) for term in terms]), terms.__getitem__)


def flip_point(flip: Flip, now: Quantity, leader: Quantity, other: Quantity) -> Expression:
    """The rule's probability at which two parses tie, from its present one and theirs."""
    uses = flip.uses or flip.sibling_uses
    ratio: Expression = other / leader if uses > 0 else leader / other
    if flip.uses and flip.sibling_uses:
        rest_now, rest_then = ONE - now, ONE - Constant(flip.value, "p")
        room = rest_now / rest_then if uses * flip.sibling_uses > 0 else rest_then / rest_now
        ratio = ratio * _power(room, abs(flip.sibling_uses))
    ratio = _power(ratio, 1 / abs(uses))
    return now * ratio if flip.uses else ONE - (ONE - now) * ratio


def _unlisted(parse: Parse) -> int:
    """How many parses are not listed, as far as a count can say."""
    return int(min(parse.count, 1e15)) - len(parse.derivations)


def _power(base: Expression, exponent: float) -> Expression:
    return base if exponent == 1 else base ** Constant(exponent)
