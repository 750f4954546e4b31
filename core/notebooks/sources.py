"""A function's source, and all that it needs to run outside emstep."""

import dis
import inspect
import re
from collections.abc import Callable, Iterable, Iterator
from types import CodeType, ModuleType
from typing import Any

import numpy as np

from core.explain.listing import definition_in, shown_source
from core.notebooks.values import literal

Function = Callable[..., Any]


def source(function: Function) -> str:
    """As the Code view shows it. A notebook has no modules, so `module.name` becomes `module_name`."""
    text = shown_source(function)
    for name, value in _globals(function):
        if inspect.isfunction(value):
            text = text.replace(name, _flat(name))
    return text


def without_body(function: Function) -> str:
    text = source(function)
    definition = definition_in(text)
    first = definition.body[0]
    kept = text.split("\n")[: first.end_lineno if function.__doc__ else first.lineno - 1]
    return "\n".join(
        [*kept, "    # Your code goes here.", f'    raise NotImplementedError("{definition.name}")']
    )


def needs(functions: Iterable[Function]) -> dict[str, Any]:
    """What they name, however indirectly, by its name in a notebook. Each comes after what it needs."""
    found: dict[str, Any] = {}
    for function in functions:
        for name, value in _globals(function):
            if _is_ours(value) and value is not function:
                found |= needs([value])
            found[_flat(name)] = value
    return found


def definitions(needed: dict[str, Any]) -> str:
    """Imports, then constants, then functions."""
    imports, constants, functions = [], [], []
    for name, value in needed.items():
        if _is_ours(value):
            functions.append(source(value).replace(f"def {value.__name__}(", f"def {name}(", 1))
        elif isinstance(owner := getattr(value, "__self__", None), np.ufunc):
            constants.append(f"{name} = np.{owner.__name__}.{value.__name__}")
        elif callable(value):
            imports.append(f"from {value.__module__} import {name}")
        else:
            constants.append(f"{name} = {literal(value)}")
    head = "\n\n".join(filter(None, ["\n".join(sorted(imports)), "\n".join(constants)]))
    return "\n\n\n".join(filter(None, [head, *functions]))


def _flat(name: str) -> str:
    return name.replace(".", "_")


def _is_ours(value: Any) -> bool:
    return inspect.isfunction(value) and value.__module__.startswith("core.")


def _globals(function: Function) -> Iterator[tuple[str, Any]]:
    for name in dict.fromkeys(_global_names(function.__code__)):
        value = function.__globals__.get(name, np)  # Like numpy, a built-in is there already.
        if not isinstance(value, ModuleType):
            yield name, value
        elif value is not np:
            for member in re.findall(rf"\b{name}\.(\w+)", inspect.getsource(function)):
                yield f"{name}.{member}", getattr(value, member)


def _global_names(code: CodeType) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _global_names(inner)
