"""The calls of textbook functions that a scene makes, as the Code view's listings give them."""

import ast
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import FrameType
from typing import Any, cast

import numpy as np

from core.explain.listing import Listing, definition_in, shown_source
from core.notebooks.values import NotDataError, plain, size, stacked

MOST_VALUES = 50_000  # that a function takes and gives
TOO_LARGE = f"its data is too large to write out (the limit is {MOST_VALUES:,} values)"
NO_VALUES = "the Code view has no values here (the data is too large or missing, or the view is a summary)"
NOT_DATA = "it works on emstep's own models, which cannot be written out as arrays"

# What a call's indices stand for, as a topic's `legend.py` gives it: for each kind, the names by number.
Legend = Mapping[str, Sequence[str] | Mapping[int, str]]


@dataclass(frozen=True)
class Call:
    """A function, what it took and what it gave, each by its name."""

    function: Callable[..., Any]
    arguments: dict[str, Any]
    results: dict[str, Any]


class NoCallError(Exception):
    """Why a function cannot be set as an exercise."""


def call_of(listing: Listing) -> Call:
    function, code = listing.function, listing.function.__code__
    if listing.arguments is None:
        raise NoCallError(NO_VALUES)
    if not listing.caller and size(listing.arguments) > MOST_VALUES:
        raise NoCallError(TOO_LARGE)
    try:
        given = plain(list(_own_arguments(listing) if listing.caller else listing.arguments))
    except NotDataError:
        raise NoCallError(NOT_DATA) from None
    results = results_of(function, given)
    if size(given) + size(results) > MOST_VALUES:
        raise NoCallError(TOO_LARGE)
    return Call(function, dict(zip(code.co_varnames, given, strict=False)), results)


def results_of(function: Callable[..., Any], arguments: Iterable[Any]) -> dict[str, Any]:
    with np.errstate(all="ignore"):
        returned, names = function(*arguments), _returned_names(function)
    values = plain(returned if len(names) > 1 else [returned])
    return dict(zip(names, map(stacked, values), strict=True))


def _own_arguments(listing: Listing) -> list[Any]:
    """Those that its caller hands to the function."""
    code, calls = listing.function.__code__, []

    def watch(frame: FrameType, event: str) -> None:
        if event == "call":
            calls.append([frame.f_locals[name] for name in code.co_varnames[: code.co_argcount]])

    listing.trace(watch)
    if len(calls) != 1:  # Large data goes to a tuned form, or in blocks.
        raise NoCallError(TOO_LARGE)
    return calls[0]


def _returned_names(function: Callable[..., Any]) -> list[str]:
    """Each part of its last `return` is named after the newest variable in it."""
    returned = cast(ast.Return, definition_in(shown_source(function)).body[-1]).value
    names = []
    for part in returned.elts if isinstance(returned, ast.Tuple) else [cast(ast.expr, returned)]:
        used = [node.id for node in ast.walk(part) if isinstance(node, ast.Name)]
        own = [name for name in used if name in function.__code__.co_varnames]
        names.append(max(own, key=function.__code__.co_varnames.index, default="result"))
    return names
