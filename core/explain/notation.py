"""Numbers and expression trees as text, in a small subset of TeX.

Macros are added: \\tint{j}{...} is in component j's colour, \\pick{n}{...} is the n-th clickable value,
and \\arrow{...} is an arrow with a label. Users' text enters only through `word`, as hexadecimal digits.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from math import inf

from core.explain.formula import Constant, Expression, Operation, Quantity, Rest, Why, evaluate, shortened

SUM, PRODUCT, ATOM = range(3)  # how tightly a part of a formula binds
SIGNIFICANT = 6  # as a number of decimals, this asks for three significant digits
NEARLY_ONE = 0.9995  # three digits would round it to a false 1
WORD_LETTERS = 14
FLOAT_DIGITS = 17
RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def figure(value: float, decimals: int = 2) -> str:
    """A number as the stage prints it."""
    if abs(value) == inf:
        return "∞" if value > 0 else "−∞"
    if abs(value) >= 1e8 or (decimals >= SIGNIFICANT and abs(value) < 1e-3):
        text = scientific(f"{value:.2e}") if value else "0"
    elif decimals >= SIGNIFICANT and abs(value) <= 1:
        text = f"{value:.{6 if value > NEARLY_ONE else 3}g}"
    else:
        text = f"{value:z{',' if not decimals and abs(value) >= 1e3 else ''}.{min(decimals, 8)}f}"
    return text.replace("-", "−")


def printed(quantity: Quantity) -> str:
    """As the stage prints it, also where it is too small or too large for a float."""
    log = quantity.log or 0
    if 700 < log < inf or (quantity.decimals >= SIGNIFICANT and -inf < log < -700):
        return scientific(f"{evaluate(quantity):.2e}")
    return figure(quantity.value, quantity.decimals)


def word(text: str) -> str:
    """A user's name for something, as markup."""
    shown = text if len(text) <= WORD_LETTERS else f"{text[: WORD_LETTERS - 1]}.."
    return rf"\word{{{shown.encode().hex()}}}"


def brief(quantity: Quantity) -> str:
    """To the digits that a formula gives it, as plain text."""
    markup = precise(evaluate(quantity), quantity.decimals).replace("{×}10^{", "e").rstrip("}")
    return scientific(markup).replace("-", "−")


def scientific(text: str) -> str:
    """2.5e+09 as 2.5×10⁹."""
    mantissa, _, exponent = text.partition("e")
    return f"{mantissa}×10{str(int(exponent)).translate(RAISED)}" if exponent else text


def precise(value: Decimal, decimals: int = 2, padded: bool = False, more: int = 0) -> str:
    """A number as a formula prints it: three significant digits or more, and never a false zero."""
    if value.is_infinite():
        return "∞" if value > 0 else "-∞"
    if not value:
        return "0"
    if not -4 < value.adjusted() < 10:
        mantissa, _, exponent = f"{value:.{2 + more}e}".partition("e")
        return rf"{mantissa}{{×}}10^{{{int(exponent)}}}"
    least = 2 if decimals == SIGNIFICANT and value < NEARLY_ONE else min(decimals, 8)
    digits = 4 if decimals == SIGNIFICANT else 3
    text = f"{value:.{max(least, digits - 1 - value.adjusted()) + more}f}"
    whole, _, fraction = text.partition(".")
    fraction = fraction.rstrip("0").ljust(
        (2 if decimals >= SIGNIFICANT else min(decimals, 3)) if padded else 0, "0"
    )
    return f"{whole}.{fraction}" if fraction else whole


def _digits_to_tell_apart(sides: Sequence[Expression]) -> int:
    """How many more than usual, so that a comparison does not read 8.2 < 8.2."""
    values = [(evaluate(side), side.decimals) for side in sides if isinstance(side, Quantity)]
    for more in range(FLOAT_DIGITS):
        if len({precise(*value, more=more) for value in values}) >= len({value for value, _ in values}):
            return more
    return 0


@dataclass
class Working:
    """The sides of one chain of equalities, and the values in it that can be clicked."""

    sides: list[str] = field(default_factory=list)
    picks: list[Quantity] = field(default_factory=list)


def working(quantity: Quantity, why: Why, most_terms: int) -> Working:
    """The symbol, the formula, the formula with today's values, and the result."""
    writer = _Writer()
    sides = [_tinted(quantity, quantity.symbol)]
    if why.tree is not None:
        tree = shortened(why.tree, most_terms)
        sides += [why.formula or writer.write(tree, symbolic=True)[0], writer.write(tree, symbolic=False)[0]]
    result = precise(evaluate(quantity), quantity.decimals, padded=True) + quantity.unit
    sides.append(_tinted(quantity, result))
    # A side that only repeats the one before it says nothing.
    said = [re.sub(r"\\(pick|tint)\{\d+\}|[{}]", "", side) for side in sides]
    return Working([side for n, side in enumerate(sides) if not n or said[n] != said[n - 1]], writer.picks)


def _tinted(quantity: Quantity, text: str) -> str:
    return text if quantity.component is None else rf"\tint{{{quantity.component}}}{{{text}}}"


class _Writer:
    """Writes a formula as markup, and collects the quantities in it that can be clicked."""

    def __init__(self) -> None:
        self.picks: list[Quantity] = []

    def write(self, tree: Expression, symbolic: bool, inner: bool = False, more: int = 0) -> tuple[str, int]:
        """The markup, and how tightly it binds. Inside a fraction, another is written with a slash."""
        if isinstance(tree, Operation):
            return self._operation(tree, symbolic, inner)
        if isinstance(tree, Rest):
            if symbolic:
                return "⋯", ATOM
            return rf"\left(\note{{{tree.count:,} more:}}\,\,{{{precise(tree.value)}}}\right)", ATOM
        if isinstance(tree, Constant):
            return tree.symbol or precise(Decimal(tree.value)), ATOM
        assert isinstance(tree, Quantity)
        if symbolic:
            return _tinted(tree, tree.symbol), ATOM
        self.picks.append(tree)
        text = precise(evaluate(tree), tree.decimals, more=more) + tree.unit
        binding = SUM if text.startswith("-") else PRODUCT if "×" in text or tree.unit else ATOM
        return rf"\pick{{{len(self.picks) - 1}}}{{{_tinted(tree, text)}}}", binding

    def _operation(self, tree: Operation, symbolic: bool, inner: bool) -> tuple[str, int]:
        more = _digits_to_tell_apart(tree.operands) if tree.name in ("<", "≤") else 0
        written = [
            self.write(operand, symbolic, inner or tree.name == "/", more) for operand in tree.operands
        ]
        bare = [text for text, _ in written]

        def bound(index: int, needed: int) -> str:
            text, binding = written[index]
            return text if binding >= needed else rf"\left({text}\right)"

        match tree.name:
            case "+" | "sum" if len(written) == 1:
                return written[0]
            case "+" | "sum":
                return "+".join([bare[0], *(bound(n, PRODUCT) for n in range(1, len(bare)))]), SUM
            case "-":
                return f"{bare[0]}-{bound(1, PRODUCT)}", SUM
            case "minus":
                return f"-{bound(0, PRODUCT)}", SUM
            case "*":
                return (r"\," if symbolic else "·").join(bound(n, PRODUCT) for n in range(len(bare))), PRODUCT
            case "/" if inner:
                return f"{bound(0, PRODUCT)}/{bound(1, ATOM)}", PRODUCT
            case "/":
                return rf"\frac{{{bare[0]}}}{{{bare[1]}}}", PRODUCT
            case "^":
                return f"{{{bound(0, ATOM)}}}^{{{bare[1]}}}", PRODUCT
            case "sqrt":
                return rf"\sqrt{{{bare[0]}}}", PRODUCT
            case "<" | "≤":
                return rf"\left[{bare[0]}{tree.name}{bare[1]}\right]", ATOM
            case "sin" | "cos":
                return rf"\text{{{tree.name}}}\,{bare[0]}", PRODUCT
            case "ln":
                return rf"\text{{ln}}\,{bound(0, ATOM)}", PRODUCT
        return rf"\text{{{tree.name}}}\left({','.join(bare)}\right)", PRODUCT
