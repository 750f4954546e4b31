"""What each view steps through: a review's words, its vector, or its ranking."""

from collections.abc import Mapping

from core.base.caching import cached_on_first
from core.em.run import Run
from core.em.track import Stages
from core.files.text import filled_lines
from core.topics.sentiment.filters import WordFilter, filter_of
from core.topics.sentiment.model import Sentiment
from core.topics.sentiment.review import stepped, tokens_of
from core.topics.sentiment.scene import SentimentScene

SHOWN_LINES, SHOWN_CHARACTERS = 50, 30_000  # of the input, in the window
VECTOR = {"vector": "Vector", "present": "Present", "absent": "Absent"}
RANKING = {"candidates": "Classes", "prior": "Prior", "likelihood": "Likelihood", "product": "Product"}


def shown_lines(run: Run) -> list[str]:
    return filled_lines(run.input_text[:SHOWN_CHARACTERS])[:SHOWN_LINES] or [""]


def review_stages(run: Run, _: bool) -> Mapping[str, str]:
    scene = run.scene_as(SentimentScene)
    return _word_stages(
        run.model_as(Sentiment), filter_of(scene), scene.model == "bernoulli", tuple(shown_lines(run))
    )


def vector_stages(run: Run, _: bool) -> Mapping[str, str]:
    return _for_each_line(run, VECTOR)


def ranking_stages(run: Run, _: bool) -> Mapping[str, str]:
    return _for_each_line(run, RANKING)


def features_stages(run: Run, _: bool) -> Mapping[str, str]:
    later = range(2, len(shown_lines(run)) + 1)
    return {"": "Features"} | {f"input/{i}/features": f"Review {i}" for i in later}


def only(label: str) -> Stages:
    """For a view that has nothing to step through."""
    return lambda *_: {"": label}


def _for_each_line(run: Run, labels: Mapping[str, str]) -> dict[str, str]:
    lines = range(1, len(shown_lines(run)) + 1)
    return {"": "Review"} | {f"input/{i}/{name}": label for i in lines for name, label in labels.items()}


@cached_on_first(8)
def _word_stages(
    model: Sentiment, word_filter: WordFilter, with_absent: bool, lines: tuple[str, ...]
) -> dict[str, str]:
    """A word's stage is named for its place among the tokens, so that a switch does not move it."""
    names = {"": "Review"}
    for i, line in enumerate(lines, start=1):
        names[f"input/{i}/word/0"] = "Prior"
        tokens = tokens_of(model, word_filter, line)
        for noun, is_pair in (("Word", False), ("Pair", True)):
            places = (n for n in stepped(tokens) if tokens[n].is_pair == is_pair)
            names |= {
                f"input/{i}/word/{n + 1}": f"{noun} {count:,}" for count, n in enumerate(places, start=1)
            }
        if with_absent:
            names[f"input/{i}/absent"] = "Absent"
        names[f"input/{i}/product"] = "Verdict"
    return names
