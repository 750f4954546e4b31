"""A number with its derivation: a small expression tree whose leaves are other numbers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, localcontext
from math import atan2, cos, degrees, prod, radians, sin
from typing import NamedTuple, Self

import numpy as np

from core.base.rows import Array
from core.em.position import Position

TERMS_KEPT = 6
WIDE = Context(prec=20, Emin=MIN_EMIN, Emax=MAX_EMAX, traps=[])


class Address(NamedTuple):
    """How a number is found again: its step, the method that makes it, and that method's arguments."""

    position: Position
    quantity: str
    ids: tuple[int, ...] = ()
    run: str = ""  # empty for the scene's own run


class Expression:
    """A node of a formula. Arithmetic on nodes builds a tree, and computes nothing."""

    def __add__(self, other: "Expression") -> "Expression":
        return Operation("+", (self, other))

    def __sub__(self, other: "Expression") -> "Expression":
        return Operation("-", (self, other))

    def __mul__(self, other: "Expression") -> "Expression":
        return Operation("*", (self, other))

    def __truediv__(self, other: "Expression") -> "Expression":
        return Operation("/", (self, other))

    def __pow__(self, other: "Expression") -> "Expression":
        return Operation("^", (self, other))


@dataclass(frozen=True, eq=False)
class Why:
    """How a number came about. Without a tree the chain ends, at data, a setting, the start or an edit."""

    sentence: str
    tree: Expression | None = None
    formula: str = ""  # the general form, where the tree's own symbols would be a long list
    source: str = ""


@dataclass(frozen=True, eq=False)
class Quantity(Expression):
    """A number on show, which can say why it has its value."""

    address: Address
    symbol: str  # in the notation of core/explain/notation.py
    value: float
    why: Callable[[], Why]  # trees are built on demand
    component: int | None = None
    decimals: int = 2
    log: float | None = None  # the logarithm, for values that may be too small for a float
    unit: str = ""

    def with_address(self, address: Address) -> Self:
        """As `replace` would, in a fraction of its time: every number on show passes through here."""
        made = object.__new__(type(self))
        vars(made).update(vars(self), address=address)
        return made


@dataclass(frozen=True, eq=False)
class Constant(Expression):
    """A number in a formula that needs no explanation."""

    value: float
    symbol: str = ""


@dataclass(frozen=True, eq=False)
class Operation(Expression):
    """An operator or a function, with its operands."""

    name: str
    operands: tuple[Expression, ...]


@dataclass(frozen=True, eq=False)
class Rest(Expression):
    """The terms that a long sum does not show."""

    count: int
    value: Decimal


ONE, TWO = Constant(1), Constant(2)


def call(name: str, *operands: Expression) -> Expression:
    return Operation(name, operands)


def long_sum(terms: Array, term: Callable[[int], Expression]) -> Expression:
    """A sum by its largest terms, in their own order, and a remainder. `terms` has every term's value."""
    if len(terms) <= TERMS_KEPT:
        return call("sum", *map(term, range(len(terms)))) if len(terms) else Constant(0)
    sizes = np.abs(terms)
    large = np.flatnonzero(sizes >= np.partition(sizes, -TERMS_KEPT)[-TERMS_KEPT])
    largest = np.sort(large[np.argsort(-sizes[large], kind="stable")[:TERMS_KEPT]])  # Of equals, the first.
    rest = Rest(len(terms) - TERMS_KEPT, Decimal(float(np.delete(terms, largest).sum())))
    return call("sum", *(term(int(index)) for index in largest), rest)


def with_rest(terms: Sequence[Expression], count: int, total: float | Decimal) -> Expression:
    """The first terms of a sum over a corpus, whose total is known already."""
    if count <= len(terms):
        return call("sum", *terms) if terms else Constant(0)
    return call("sum", *terms, Rest(count - len(terms), Decimal(total) - evaluate(call("sum", *terms))))


def log_sum(logs: Array, term: Callable[[int], Expression]) -> Expression:
    """Like `long_sum`, but from the terms' logarithms. Terms that are zero are left out."""
    order = [int(index) for index in np.argsort(-logs, kind="stable") if np.isfinite(logs[index])]
    terms = [term(index) for index in sorted(order[:TERMS_KEPT])]
    if rest := order[TERMS_KEPT:]:
        with localcontext(WIDE):
            terms.append(Rest(len(rest), Decimal(float(np.logaddexp.reduce(logs[rest]))).exp()))
    return call("sum", *terms) if terms else Constant(0)


def shortened(tree: Expression, most: int) -> Expression:
    """The same value, with each sum cut to its `most` largest terms."""
    if not isinstance(tree, Operation):
        return tree
    operands = [shortened(operand, most) for operand in tree.operands]
    terms = [operand for operand in operands if not isinstance(operand, Rest)]
    if tree.name == "sum" and len(terms) > most and len(operands) > most + 1:
        kept = sorted(terms, key=lambda term: evaluate(term).copy_abs(), reverse=True)[:most]
        folded = [operand for operand in operands if operand not in kept]
        count = sum(operand.count if isinstance(operand, Rest) else 1 for operand in folded)
        operands = [
            *(term for term in terms if term in kept),
            Rest(count, evaluate(call(tree.name, *folded))),
        ]
    return replace(tree, operands=tuple(operands))


def leaves(tree: Expression | None) -> Iterator[Quantity]:
    if isinstance(tree, Quantity):
        yield tree
    elif isinstance(tree, Operation):
        for operand in tree.operands:
            yield from leaves(operand)


def evaluate(tree: Expression) -> Decimal:
    """A decimal keeps its exponent apart, as a logarithm would, so 0.5 to the 10,000th is not zero."""
    with localcontext(WIDE):
        value = _evaluate(tree)
    return Decimal(0) if value.is_nan() else value


def _evaluate(tree: Expression) -> Decimal:
    if isinstance(tree, Operation):
        return _OPERATIONS[tree.name]([_evaluate(operand) for operand in tree.operands])
    if isinstance(tree, Quantity) and tree.log is not None:
        return Decimal(tree.log).exp()
    assert isinstance(tree, Quantity | Constant | Rest)
    return Decimal(tree.value)


# Angles are in degrees.
_OPERATIONS: dict[str, Callable[[Sequence[Decimal]], Decimal]] = {
    "+": lambda x: x[0] + x[1],
    "-": lambda x: x[0] - x[1],
    "*": lambda x: prod(x, start=Decimal(1)),
    "/": lambda x: x[0] / x[1],
    "^": lambda x: x[0] ** x[1] if x[1] else Decimal(1),
    "<": lambda x: Decimal(x[0] < x[1]),
    "≤": lambda x: Decimal(x[0] <= x[1]),
    "sum": lambda x: sum(x, Decimal(0)),
    "max": max,
    "min": min,
    "minus": lambda x: -x[0],
    "ln": lambda x: x[0].ln(),
    "exp": lambda x: x[0].exp(),
    "sqrt": lambda x: x[0].sqrt(),
    "sin": lambda x: Decimal(sin(radians(x[0]))),
    "cos": lambda x: Decimal(cos(radians(x[0]))),
    "atan2": lambda x: Decimal(degrees(atan2(x[0], x[1])) % 360),
}
