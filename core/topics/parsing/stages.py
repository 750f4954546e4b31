"""The decide track: a sentence's ranking, the cells of its chart, or the trees of a treebank."""

from collections.abc import Mapping
from functools import lru_cache

from core.base.errors import InputError
from core.base.rows import Array
from core.em.position import Position
from core.em.run import Run
from core.topics.parsing.decode import input_lines
from core.topics.parsing.model import Parsing
from core.topics.parsing.scene import ParsingScene
from core.topics.parsing.sources import tree_texts_of

RANKING = {"candidates": "Parses", "prior": "P(T)", "product": "Posterior"}
OF_SEVERAL = {"candidates": "Sentence {}", "prior": "P(T) of {}", "product": "Posterior of {}"}
CHARTED_LINES = 20

Span = tuple[int, int]  # of words: the first, from 0, and the one after the last


def ranking_stages(run: Run, opened: bool) -> Mapping[str, str]:
    return _ranking(len(input_lines(run)))


def sentence_stages(run: Run, opened: bool) -> Mapping[str, str]:
    return _numbered("input", "Sentence", len(input_lines(run)))


def chart_stages(run: Run, opened: bool) -> Mapping[str, str]:
    model, lengths = run.model_as(Parsing), []
    for line in input_lines(run)[:CHARTED_LINES]:
        try:
            lengths.append(len(model.sentence(line).words))
        except InputError:  # The view says why.
            lengths.append(0)
    return _cells(tuple(lengths))


def grammar_stages(run: Run, opened: bool) -> Mapping[str, str]:
    """None under EM, whose steps the keys then go through."""
    return {} if run.model_as(Parsing).learns else {"": "Grammar"}


def score_stages(run: Run, opened: bool) -> Mapping[str, str]:
    lengths = run.rows.sources["test"].arrays["lengths"]
    count = int(((lengths > 0) & (lengths <= run.scene_as(ParsingScene).test_words)).sum())
    return _numbered("trial", "Tree", count if run.model_as(Parsing).grammar.rules else 0)


def tree_stages(run: Run, opened: bool) -> Mapping[str, str]:
    count = len(given_trees(run))
    return _numbered("tree", "Tree", count) if count else sentence_stages(run, opened)


def given_trees(run: Run) -> Array:
    """In brackets: those to look at, or else the treebank's."""
    return tree_texts_of(run.rows.sources, "tree", "treebank")


def cell_at(position: Position) -> Span | None:
    """The cell of the chart that this stage fills, if it fills one."""
    stage = position.stage
    return (stage.places[0] - 1, stage.places[1]) if stage.part == "cell" else None


def cell_stage(line: int, span: Span) -> str:
    """A cell is named by its first and last word, from 1."""
    return f"input/{line + 1}/cell/{span[0] + 1}-{span[1]}"


def cell_label(span: Span) -> str:
    first, last = span[0] + 1, span[1]
    return f"Word {first}" if first == last else f"{first} to {last}"


@lru_cache(4)
def _numbered(name: str, label: str, count: int) -> dict[str, str]:
    return {
        "": f"{label} 1" if count > 1 else label,
        **{f"{name}/{n}": f"{label} {n:,}" for n in range(2, count + 1)},
    }


@lru_cache(4)
def _ranking(lines: int) -> dict[str, str]:
    labels = (OF_SEVERAL if lines > 1 else RANKING).items()
    return {
        "": "Start" if lines > 1 else "Sentence",
        **{
            f"input/{n}/{name}": label.format(n)
            for n in range(1, max(1, lines) + 1)
            for name, label in labels
        },
    }


@lru_cache(4)
def _cells(lengths: tuple[int, ...]) -> dict[str, str]:
    """Short spans first."""
    cells = {"": "Empty"}
    for line, n in enumerate(lengths):
        spans = ((i, i + width) for width in range(1, n + 1) for i in range(n - width + 1))
        cells |= {cell_stage(line, span): cell_label(span) for span in spans}
    return cells
