"""Whether a student's guess at a number is right, and the order in which a step's numbers are worked out."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Literal

from core.formats.numerals import read_number
from core.formula import Address, Quantity, Why, evaluate, leaves
from core.notation import RAISED, Working, figure, printed, working

Verdict = Literal["right", "near", "wrong"]

SLACK = Decimal("0.002")  # what working by hand from three digits can cost
NEAR = Decimal("0.05")
REACH = 3  # numbers that are not on show, between one that is and its inputs
MOST_EXPLAINED = 400
LOWERED = {raised: plain for plain, raised in RAISED.items()}


def judged(text: str, quantity: Quantity) -> Verdict:
    """Right if it is what the stage prints, or is good to the two or more digits that it gives."""
    typed = re.sub(r"\s*[×x*·]\s*10\^?", "e", text.strip().translate(LOWERED)).removesuffix(quantity.unit)
    guess, value = read_number(typed), evaluate(quantity)
    if not value.is_finite():
        return "wrong"
    error = abs(Decimal(guess) - value)
    digits = len(re.sub(r"\D", "", typed.lower().partition("e")[0]).lstrip("0"))
    rounds = "/" not in typed and digits >= 2 and float(f"{value:.{digits - 1}e}") == float(f"{guess:.12g}")
    as_printed = figure(guess, quantity.decimals) == printed(quantity)
    if rounds or as_printed or error <= SLACK * min(abs(value), Decimal(10)):
        return "right"
    return "near" if error <= NEAR * abs(value) else "wrong"


def question(quantity: Quantity, why: Why, most_terms: int) -> Working:
    """The working without its values."""
    symbol, *others = working(quantity, why, most_terms).sides[:-1] or [quantity.symbol]
    return Working([symbol, *(side for side in others[:1] if r"\pick" not in side), r"\text{?}"])


def in_working_order(quantities: Sequence[Quantity]) -> list[Quantity]:
    """As given, except that each comes after those that go into it."""
    wanted = {quantity.address: quantity for quantity in quantities}
    ordered: dict[Address, Quantity] = {}
    seen: set[Address] = set()
    earliest = min((address.position.stop for address in wanted), default=0)

    def visit(quantity: Quantity, reach: int) -> None:
        address = quantity.address
        if address in seen or address.position.stop < earliest or not (reach or address in wanted):
            return
        seen.add(address)
        if len(seen) < MOST_EXPLAINED:
            for leaf in leaves(quantity.why().tree):
                visit(leaf, REACH if address in wanted else reach - 1)
        if address in wanted:
            ordered[address] = wanted[address]

    for quantity in wanted.values():
        visit(quantity, REACH)
    return list(ordered.values())
