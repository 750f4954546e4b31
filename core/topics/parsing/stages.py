"""The decide track: a sentence's ranking, the cells of its chart, or the trees of a treebank."""

from collections.abc import Mapping
from functools import lru_cache

from core.em import Run
from core.errors import InputError
from core.position import Position
from core.topics.parsing.asking import input_lines, model_at

RANKING = {"candidates": "Parses", "prior": "P(T)", "product": "Posterior"}
CHARTED_LINES = 20


def views_of(run: Run) -> list[str]:
    """The first is the default."""
    model, sources = model_at(run, Position()), run.rows.sources
    parsing = ["parses", "compare", "chart", "grammar", *["score"] * ("test" in sources)]
    return (
        [*parsing, "tree"]
        if model.grammar.rules or not ({"tree", "treebank"} & sources.keys())
        else ["tree", *parsing]
    )


def tree_count(run: Run) -> int:
    source = run.rows.sources.get("tree") or run.rows.sources.get("treebank")
    return len(source.arrays["texts"]) if source else 0


def stages(run: Run, view: str, _: bool) -> Mapping[str, str]:
    model, lines = model_at(run, Position()), input_lines(run)
    view = view if view in views_of(run) else views_of(run)[0]
    if view == "tree":
        return _numbered("tree", "Tree", tree_count(run))
    if view == "parses":
        return _ranking(len(lines))
    if view == "compare":
        return _numbered("input", "Sentence", len(lines))
    if view == "chart":
        lengths = []
        for line in lines[:CHARTED_LINES]:
            try:
                lengths.append(len(model.sentence(line).words))
            except InputError:  # The view says why.
                lengths.append(0)
        return _cells(tuple(lengths))
    return {} if view == "grammar" and model.learns else {"": view.title()}


@lru_cache(4)
def _numbered(name: str, label: str, count: int) -> dict[str, str]:
    return {
        "": f"{label} 1" if count > 1 else label,
        **{f"{name}/{n}": f"{label} {n:,}" for n in range(2, count + 1)},
    }


@lru_cache(4)
def _ranking(lines: int) -> dict[str, str]:
    return {
        "": "Sentence",
        **{f"input/{i + 1}/{name}": label for i in range(max(1, lines)) for name, label in RANKING.items()},
    }


@lru_cache(4)
def _cells(lengths: tuple[int, ...]) -> dict[str, str]:
    """Short spans first. A cell is named by its first and last word, from 1."""
    cells = {"": "Empty"}
    for line, length in enumerate(lengths, start=1):
        spans = ((first, first + size) for size in range(length) for first in range(1, length - size + 1))
        cells |= {f"input/{line}/cell/{a}-{b}": f"Word {a}" if a == b else f"{a} to {b}" for a, b in spans}
    return cells
