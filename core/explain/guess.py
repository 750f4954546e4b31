"""Whether a student's guess at a number is right, and the order in which a step's numbers are worked out."""

import re
from collections.abc import Container, Sequence
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from typing import Literal

from core.explain.formula import Address, Operation, Quantity, Why, evaluate, leaves
from core.explain.notation import RAISED, Working, figure, precise, printed, working
from core.files.numerals import read_number

Verdict = Literal["right", "near", "wrong"]

SLACK = Decimal("0.002")  # what working by hand from three digits can cost
NEAR = Decimal("0.05")
REACH = 3  # numbers that are not on show, between one that is and its inputs
MOST_EXPLAINED = 600
MOST_GIVEN = 5  # inputs whose values a question states
LOWERED = {raised: plain for plain, raised in RAISED.items()}


def judged(text: str, quantity: Quantity) -> Verdict:
    """Right if it is what the stage prints, or is good to the two or more digits that it gives."""
    typed = re.sub(r"\s*[×x*·]\s*10\^?", "e", text.strip().translate(LOWERED)).removesuffix(quantity.unit)
    guess, value = _read_decimal(typed), evaluate(quantity)
    if not value.is_finite():
        return "wrong"
    error = abs(guess - value)
    digits = len(re.sub(r"\D", "", typed.lower().partition("e")[0]).lstrip("0"))
    rounds = (
        "/" not in typed and digits >= 2 and Decimal(f"{value:.{digits - 1}e}") == Decimal(f"{guess:.12g}")
    )
    as_printed = figure(float(guess), quantity.decimals) == printed(quantity)
    if rounds or as_printed or error <= SLACK * min(abs(value), Decimal(10)):
        return "right"
    return "near" if error <= NEAR * abs(value) else "wrong"


def _read_decimal(typed: str) -> Decimal:
    """As floats, all guesses at a tiny probability would be 0, and so equal."""
    number = read_number(typed)
    with suppress(InvalidOperation):  # A fraction or a percentage.
        return Decimal(typed.replace("−", "-").replace(",", "."))
    return Decimal(number)


def _sole_input(why: Why) -> Quantity | None:
    """The number that this one merely repeats, if it does."""
    tree = why.tree
    while isinstance(tree, Operation) and len(tree.operands) == 1 and tree.name in ("sum", "*", "max"):
        tree = tree.operands[0]
    return tree if isinstance(tree, Quantity) else None


def question(quantity: Quantity, why: Why, most_terms: int, on_show: Container[Address] = ()) -> Working:
    """The working without its values, but with the first few inputs that are not on show."""
    while (only := _sole_input(why)) and only.address not in on_show and only.why().tree:
        why = only.why()
    symbol, *others = working(quantity, why, most_terms).sides[:-1] or [quantity.symbol]
    unseen = {
        leaf.address: leaf for leaf in leaves(why.tree) if leaf.address not in on_show and leaf is not only
    }
    given = [f"{leaf.symbol}={precise(evaluate(leaf), leaf.decimals)}" for leaf in unseen.values()]
    hint = ""
    if 0 < len(given) <= min(most_terms, MOST_GIVEN):
        hint = r"\,\,\,\,\,\,\note{with}\,\," + r",\,\,".join(given)
    return Working([symbol, *(side for side in others[:1] if r"\pick" not in side), r"\text{?}" + hint])


def in_working_order(quantities: Sequence[Quantity]) -> list[Quantity]:
    """Those that need none of the others come first, then those that need only them, and so on."""
    wanted = {quantity.address: quantity for quantity in quantities}
    levels: dict[Address, int] = {}
    earliest = min((address.position.stop for address in wanted), default=0)

    def level(quantity: Quantity, reach: int) -> int:
        address = quantity.address
        if address.position.stop < earliest or not (reach or address in wanted):
            return 0
        if address not in levels:
            levels[address], further = 0, REACH if address in wanted else reach - 1
            inputs = leaves(quantity.why().tree) if len(levels) < MOST_EXPLAINED else iter(())
            below = max((level(each, further) for each in inputs), default=0)
            levels[address] = below + 1 if address in wanted else below
        return levels[address]

    return sorted(wanted.values(), key=lambda quantity: level(quantity, REACH))
