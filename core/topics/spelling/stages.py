"""What each view steps through: a word's ranking, the words of a text, or the pairs of a list."""

from collections.abc import Mapping
from functools import lru_cache

from core.base.caching import cached_on_first
from core.em.position import Position
from core.em.run import Run
from core.topics.spelling.corrector import Corrector
from core.topics.spelling.decode import corrector_at
from core.topics.spelling.line import input_lines, line_of
from core.topics.spelling.model import Spelling
from core.topics.spelling.training import PAIRS_STEPPED

RANKING = {"candidates": "Candidates", "prior": "Prior", "likelihood": "Channel", "product": "Product"}
ALL_PAIRS = "pair/all"


def ranking_stages(run: Run, _: bool) -> Mapping[str, str]:
    return _by_factor(run.input_text)


def text_stages(run: Run, _: bool) -> Mapping[str, str]:
    return _by_word(corrector_at(run, Position()), run.input_text)


def matrix_stages(run: Run, opened: bool) -> Mapping[str, str]:
    """None under EM, whose own steps are gone through."""
    model = run.model_as(Spelling)
    if opened and model.training:
        return {"": "No pairs", **_by_pair(len(model.training))}
    return {} if model.learns else {"": "Matrices"}


def score_stages(run: Run, _: bool) -> Mapping[str, str]:
    return {} if run.model_as(Spelling).learns else {"": "Score"}


def pair_steps(model: Spelling) -> tuple[str, ...]:
    return tuple(_by_pair(len(model.training))) if model.training else ()


def is_asking(position: Position) -> bool:
    """Whether a pair is on show that has not been counted yet."""
    return position.stage.phase == "ask"


def pairs_counted(position: Position) -> int:
    """At any of the steps before all the pairs are."""
    return position.stage.place - is_asking(position)


def _by_pair(pairs: int) -> dict[str, str]:
    labels: dict[str, str] = {}
    for n in range(1, min(pairs, PAIRS_STEPPED) + 1):
        labels |= {f"pair/{n}/ask": f"Pair {n}?", f"pair/{n}": f"Pair {n}"}
    return labels | {ALL_PAIRS: "All pairs"}


@lru_cache(4)
def _by_factor(text: str) -> dict[str, str]:
    lines = range(1, max(1, len(input_lines(text))) + 1)
    return {"": "Typed", **{f"input/{i}/{name}": label for i in lines for name, label in RANKING.items()}}


@cached_on_first(4)
def _by_word(corrector: Corrector, text: str) -> dict[str, str]:
    lines = enumerate((line_of(corrector, line) for line in input_lines(text)), 1)
    words = [f"input/{i}/word/{n}" for i, line in lines for n, _ in enumerate(line.tokens, 1)]
    return {"": "Text", **{name: f"Word {n:,}" for n, name in enumerate(words, start=1)}}
