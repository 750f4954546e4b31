"""The function behind a step, as the Code view shows it: its source, one lit line, and its values."""

import ast
import inspect
import sys
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from types import FrameType
from typing import Any, cast

import numpy as np

from core.explain.formula import Address
from core.explain.numbers import Numbers

WIDTH, HEIGHT = 56, 20  # in characters and lines: what the back row can read
MOST_ROWS = 5_000  # of data, for a function to be run again while the window waits


@dataclass
class _Call:
    """What one call of a function did."""

    variables: dict[str, Any] = field(default_factory=dict)
    lines: set[int] = field(default_factory=set)  # those that ran, if it has no loop


@dataclass(frozen=True)
class Listing:
    """A function, and what it was called with at this step."""

    function: Callable[..., Any]
    arguments: Sequence[Any] | None  # None where the data is too large to run it again
    makes: str = ""  # the variable that holds the number being explained, or "return"
    caller: Callable[..., Any] | None = None  # if the arguments are not the function's, but its caller's

    @property
    def lines(self) -> list[str]:
        return shown_source(self.function).split("\n")

    @property
    def lit(self) -> set[int]:
        """The lines, from 0, of the statements that make that variable."""
        spans = _making(self.function, self.makes)
        taken = [span for span in spans if self._call.lines.intersection(span)]
        return {line for span in taken or spans for line in span}

    @property
    def variables(self) -> dict[str, Any]:
        """The function's variables, as they stand at its return."""
        return self._call.variables

    def values(self) -> dict[str, Any]:
        """The variables to show: not the single numbers and words that a loop's last turn has left."""
        left_over = _loop_variables(self.function) - {self.makes}
        return {
            name: np.asarray(value) if isinstance(value, memoryview) else value
            for name, value in self.variables.items()
            if name not in left_over or isinstance(value, np.ndarray)
        }

    def trace(self, watch: Callable[[FrameType, str], object]) -> None:
        """Run it again, and show `watch` the function's frame at each call, line and return."""

        def tracer(frame: FrameType, event: str, _: object) -> Callable[..., Any] | None:
            if frame.f_code is not self.function.__code__:
                return None
            frame.f_trace_lines = not has_loop  # Following a loop line by line would be slow.
            watch(frame, event)
            return tracer

        has_loop, before = bool(_loop_variables(self.function)), sys.gettrace()
        if self.arguments is not None:
            sys.settrace(tracer)
            try:
                (self.caller or self.function)(*self.arguments)
            finally:
                sys.settrace(before)

    @cached_property
    def _call(self) -> _Call:
        call, shift = _Call(), len(self.lines) - _line_after(self.function)

        def watch(frame: FrameType, event: str) -> None:
            if event == "line":
                call.lines.add(frame.f_lineno + shift)
            elif event == "return":
                call.variables = dict(frame.f_locals)

        self.trace(watch)
        return call


def step_listing(numbers: Numbers, address: Address | None) -> Listing:
    """The `e_step` or `m_step` of the topic's `algorithm.py`, as its model calls them.

    A number lights the line of the variable that has its name.
    """
    e_step, m_step = (numbers.run.topic.part("algorithm", name) for name in ("e_step", "m_step"))
    name, at = (address.quantity, numbers.at(address.position)) if address else ("", numbers)
    if name == "objective":
        name = at.run.learner().objective_name
    if at.position.is_m_step and name not in _made_by(e_step):
        used, model = at.previous, at.run.learner(at.previous.position.moment)
        listing = Listing(m_step, (used.state.expectation.sums, used.params), name, model.maximize)
    else:
        listing = Listing(e_step, (at.params,) if len(at.rows) <= MOST_ROWS else None, name, at.model.expect)
    return listing if listing.lit else replace(listing, makes="")


def _made_by(function: Callable[..., Any]) -> tuple[str, ...]:
    """Its variables, but for its parameters."""
    return function.__code__.co_varnames[function.__code__.co_argcount :]


def definition_in(source: str) -> ast.FunctionDef:
    return cast(ast.FunctionDef, ast.parse(source).body[0])


@cache
def shown_source(function: Callable[..., Any]) -> str:
    """Its source without the type annotations, which say less than the shapes in its docstring."""
    text = textwrap.dedent(inspect.getsource(function))
    definition = definition_in(text)
    names = ", ".join(argument.arg for argument in definition.args.args)
    head = textwrap.wrap(f"def {definition.name}({names}):", WIDTH, subsequent_indent=" " * 8)
    return "\n".join([*head, *text.rstrip().split("\n")[definition.body[0].lineno - 1 :]])


@cache
def _line_after(function: Callable[..., Any]) -> int:
    source, first = inspect.getsourcelines(function)
    return first + len(source)


@cache
def _making(function: Callable[..., Any], name: str) -> list[range]:
    """The shown lines of each statement that makes this variable."""
    nodes = ast.walk(definition_in(shown_source(function)))
    making = [node for node in nodes if isinstance(node, ast.stmt) and _makes(node, name)]
    making = [node for node in making if _is_update(node)] or making  # Its zeros are not what makes it.
    return [range(node.lineno - 1, node.end_lineno or node.lineno) for node in making]


@cache
def _loop_variables(function: Callable[..., Any]) -> set[str]:
    """Those that get their first value in a loop."""
    definition = definition_in(shown_source(function))
    outside, inside = {argument.arg for argument in definition.args.args}, set[str]()
    for statement in definition.body:
        names = {
            n.id for n in ast.walk(statement) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
        }
        (inside if isinstance(statement, ast.For | ast.While) else outside).update(names)
    return inside - outside


def _makes(node: ast.AST, name: str) -> bool:
    if isinstance(node, ast.Return):
        return name == "return"
    if isinstance(node, ast.Assign):
        return any(name in _variables(target) for target in node.targets)
    return isinstance(node, ast.AugAssign | ast.AnnAssign) and name in _variables(node.target)


def _is_update(node: ast.stmt) -> bool:
    if isinstance(node, ast.Assign):
        return any(isinstance(target, ast.Subscript) for target in node.targets)
    return isinstance(node, ast.AugAssign)


def _variables(target: ast.expr) -> list[str]:
    """Those that are assigned to, as against those that only index them."""
    if isinstance(target, ast.Tuple):
        return [name for each in target.elts for name in _variables(each)]
    if isinstance(target, ast.Subscript):
        return _variables(target.value)
    return [target.id] if isinstance(target, ast.Name) else []
