"""An assignment, as the cells of a notebook or of its key."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from core.base.notice import counted
from core.em.corpora import corpus_name, credit_line
from core.notebooks.assignment import Assignment, Task
from core.notebooks.calls import Legend
from core.notebooks.checks import check_answer
from core.notebooks.loop import Loop, unused
from core.notebooks.sources import Function, definitions, needs, source, without_body
from core.notebooks.values import described, literal, parts
from resources import FOLDER

DIGITS = 10  # of the numbers that answers are checked against; the data is exact
MOST_NAMES = 300  # of one kind, in a legend
HOW = (
    "Run the cells from the top. Write each function whose body is missing, then run the check under it,"
    " which compares your results with emstep's. Any correct method passes. Only numpy is needed. Indices"
    " count from 0, logarithms are natural, and in a tie the first wins."
)


class Cell(NamedTuple):
    """Markdown or code. The key may have other code in its place."""

    kind: str
    text: str
    in_key: str = ""


class _Variables:
    """The notebook's data. A name keeps one value, so that cells can be run again in any order."""

    def __init__(self, reserved: set[str]) -> None:
        self._sources = dict.fromkeys(reserved, "")

    def define(self, values: Mapping[str, Any]) -> tuple[str, str]:
        """Gives the code for those that are new, and a tuple of them all."""
        lines, names = [], []
        for wanted, value in values.items():
            text = literal(value)
            name = unused(wanted, {name for name, other in self._sources.items() if other != text})
            if name not in self._sources:
                self._sources[name] = text
                lines.append(f"{name} = {text}")
            names.append(name)
        return "\n".join(lines), f"({', '.join(names)}{',' if len(names) == 1 else ''})"


def cells(assignment: Assignment) -> list[Cell]:
    functions = [task.call.function for task in assignment.tasks]
    given = {
        name: value for name, value in needs(functions).items() if all(value is not f for f in functions)
    }
    checking = needs([check_answer]) | {"check_answer": check_answer}
    names = {"np", "run_em", "expected", *given, *checking, *(function.__name__ for function in functions)}
    variables = _Variables(names)
    helpers = "\n\n".join(filter(None, [_records(assignment), definitions(given)]))
    made = [*_introduction(assignment), Cell("code", f"import numpy as np\n{definitions(checking)}")]
    if helpers:
        made += [Cell("markdown", "## Given\n\nYour code may use these."), Cell("code", helpers)]
    earlier: Legend = {}
    for number, task in enumerate(assignment.tasks, 1):
        made += _task(task, number, variables, "" if task.legend == earlier else _legend(task.legend))
        earlier = task.legend
    if assignment.loop:
        made += _loop(assignment.loop, variables)
    return [cell for cell in made if cell.text]


def as_text(text: str) -> str:
    """Markdown that shows just this. Only in a code span are both HTML and MathJax kept off."""
    text = " ".join("".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text).split())
    if not re.search(r"[\\`*_\[\]<>&$#|~@{}]|://|www\.", text):
        return text
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}"


def glossary(function: Function) -> dict[str, str]:
    """What the function is `about`, and what its arguments and results are, in words."""
    module = function.__module__.removesuffix(".algorithm").rpartition(".")[2]
    shared = _glossaries().get(module, {})
    terms = {name: text for name, text in shared.items() if isinstance(text, str)}
    return terms | dict(_glossaries().get(f"{module}/{function.__name__}", {}))


@cache
def _glossaries() -> dict[str, Any]:
    return tomllib.loads((FOLDER / "glossary.toml").read_text("utf-8"))


def _introduction(assignment: Assignment) -> Iterator[Cell]:
    run = assignment.run
    title, corpus = as_text(run.scene.title or run.topic.name.title()), corpus_name(run.scene)
    models = dict.fromkeys(glossary(task.call.function).get("model", "") for task in assignment.tasks)
    columns = () if "Symbols" in assignment.tasks[0].legend else run.rows.names  # Strings have no columns.
    paragraphs = [
        *models,
        assignment.line and f"The input is: {as_text(assignment.line)}",
        columns and f"The data's columns are: {', '.join(map(as_text, columns))}.",
        corpus and f"The numbers come from the corpus {corpus} ({credit_line(corpus)}).",
        *(f"`{name}` is left out: {cause}." for name, cause in assignment.left_out.items()),
        HOW,
    ]
    body = "\n\n".join(str(paragraph) for paragraph in paragraphs if paragraph)
    yield Cell("markdown", f"# {title}\n\n{body}", f"# Key: {title}\n\n{body}")


def _records(assignment: Assignment) -> str:
    """The definitions of the named tuples among the data."""
    values = parts([task.call.arguments for task in assignment.tasks])
    kinds = {type(value).__name__: value._fields for value in values if hasattr(value, "_fields")}
    lines = [f'{name} = namedtuple("{name}", "{" ".join(fields)}")' for name, fields in kinds.items()]
    return "\n".join(["from collections import namedtuple\n", *lines]) if kinds else ""


def _legend(legend: Legend) -> str:
    lines = []
    for kind, names in legend.items():
        pairs = [*(names.items() if isinstance(names, Mapping) else enumerate(names))]
        said = [f"{number} = {as_text(name)}" for number, name in pairs[:MOST_NAMES]]
        if len(pairs) > MOST_NAMES:
            said.append(f"and {len(pairs) - MOST_NAMES:,} more")
        if said:
            lines.append(f"- {as_text(kind)}: {'; '.join(said)}")
    return "\n".join(["The indices stand for:\n", *lines]) if lines else ""


def _task(task: Task, number: int, variables: _Variables, legend: str) -> Iterator[Cell]:
    call, terms = task.call, glossary(task.call.function)

    def listed(values: Mapping[str, Any], prefix: str = "") -> str:
        meanings = {name: terms.get(prefix + name) or terms.get(name) for name in values}
        return "\n".join(
            f"- `{name}`, {described(value)}{f': {meanings[name]}' if meanings[name] else ''}"
            for name, value in values.items()
        )

    order = ", in this order" if len(call.results) > 1 else ""
    paragraphs = [
        f"## {number}. Write `{call.function.__name__}`",
        terms.get("about", ""),
        f"It takes:\n\n{listed(call.arguments)}",
        f"It returns{order}:\n\n{listed(call.results, 'new_')}",
        legend,
        task.step and f"The values below are those at this step of the scene: {as_text(task.step)}.",
        "They are only a part of the scene's data, all of which would not fit." if task.is_cut else "",
    ]
    data, names = variables.define(call.arguments)
    yield Cell("markdown", "\n\n".join(filter(None, paragraphs)))
    yield Cell("code", data)
    yield Cell("code", without_body(call.function), source(call.function))
    yield Cell("code", _check(call.function.__name__, names, call.results))


def _loop(loop: Loop, variables: _Variables) -> Iterator[Cell]:
    data, names = variables.define(loop.start)
    changed = " and ".join(f"`{name}`" for name in loop.updates)
    yield Cell(
        "markdown",
        f"## The whole run\n\nEM takes your two steps in turn, and changes only {changed}."
        f" After {counted(loop.iterations, 'iteration')} it should be where emstep is.",
    )
    yield Cell("code", data)
    yield Cell("code", loop.source())
    yield Cell("code", _check("run_em", names, loop.end))


def _check(function: str, arguments: str, expected: Mapping[str, Any]) -> str:
    return f"expected = {literal(dict(expected), DIGITS)}\ncheck_answer({function}, {arguments}, expected)"
