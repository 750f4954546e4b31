"""The function behind a step, as the Code view shows it: its source, one lit line, and its values."""

import ast
import inspect
import sys
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from types import FrameType
from typing import Any

import numpy as np

from core.formula import Quantity
from core.numbers import Numbers

WIDTH, HEIGHT = 56, 20  # in characters and lines: what the back row can read
MOST_ROWS = 5_000  # of data, for a function to be run again while the window waits


@dataclass(frozen=True)
class Listing:
    """A function, and what it was called with at this step."""

    function: Callable[..., Any]
    arguments: Sequence[Any] | None  # None where the data is too large to run it again
    makes: str = ""  # the variable that holds the number being explained, or "return"

    @property
    def lines(self) -> list[str]:
        return _source(self.function).split("\n")

    @property
    def lit(self) -> set[int]:
        """The lines, from 0, of the statements that make that variable."""
        nodes = ast.walk(ast.parse(_source(self.function)))
        making = [node for node in nodes if isinstance(node, ast.stmt) and _makes(node, self.makes)]
        making = [node for node in making if _is_update(node)] or making  # Its zeros are not what makes it.
        return {n for node in making for n in range(node.lineno - 1, node.end_lineno or node.lineno)}

    def values(self) -> dict[str, Any]:
        """Its variables as they stand when it returns. It is run again to find them."""
        found: dict[str, Any] = {}

        def watch(frame: FrameType, event: str, _: object) -> None:
            if event == "return" and frame.f_code is self.function.__code__:
                found.update(frame.f_locals)

        if self.arguments is not None:
            before = sys.getprofile()
            sys.setprofile(watch)
            try:
                self.function(*self.arguments)
            finally:
                sys.setprofile(before)
        return {name: np.asarray(v) if isinstance(v, memoryview) else v for name, v in found.items()}


def listing_of(numbers: Numbers, view: str, quantity: Quantity | None) -> Listing:
    """Each topic's `code.py` says which function is behind a step, and behind a number."""
    choose = import_module(f"core.topics.{numbers.run.scene.topic}.code").listing
    found: Listing = choose(numbers, view, quantity.address if quantity else None)
    return found


@cache
def _source(function: Callable[..., Any]) -> str:
    """Without its type annotations, which say less than the shapes in its docstring."""
    text = textwrap.dedent(inspect.getsource(function))
    definition = ast.parse(text).body[0]
    assert isinstance(definition, ast.FunctionDef)
    names = ", ".join(argument.arg for argument in definition.args.args)
    head = textwrap.wrap(f"def {definition.name}({names}):", WIDTH, subsequent_indent=" " * 8)
    return "\n".join([*head, *text.rstrip().split("\n")[definition.body[0].lineno - 1 :]])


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
