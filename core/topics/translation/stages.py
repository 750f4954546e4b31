"""What the step keys go through in the views that translate: each stage's name, and its label."""

from collections.abc import Mapping
from functools import lru_cache

from core.base.caching import cached_on_first
from core.em.run import Run
from core.topics.translation.corpus import Corpus
from core.topics.translation.decode import MAX_INPUT_WORDS, MAX_LINES, input_lines, whole_corpus
from core.topics.translation.scene import TranslationScene
from core.topics.translation.words import source_in

FACTORS = {"prior": "Fluency", "likelihood": "Faithfulness", "product": "Product"}


def beam_stages(run: Run, opened: bool) -> Mapping[str, str]:
    """For each line, a stage a word, and then the ranking's."""
    return _stages(
        whole_corpus(run), input_lines(run), run.scene_as(TranslationScene).tokenised, MAX_INPUT_WORDS
    )


def ranking_stages(run: Run, opened: bool) -> Mapping[str, str]:
    return _stages(whole_corpus(run), input_lines(run), run.scene_as(TranslationScene).tokenised, 0)


def fluency_stages(run: Run, opened: bool) -> Mapping[str, str]:
    """One for each line."""
    return _fluency_stages(min(len(input_lines(run)), MAX_LINES))


@cached_on_first(8)
def _stages(corpus: Corpus, lines: tuple[str, ...], tokenised: bool, most_words: int) -> dict[str, str]:
    names = {"": "Typed"}
    for n, line in enumerate(lines[:MAX_LINES] or ("",), start=1):
        words = source_in(corpus, line, tokenised, False).words[:most_words] if most_words else []
        names |= {f"input/{n}/word/{k}": f"Word {k}" for k in range(1, len(words) + 1)}
        names |= {f"input/{n}/{name}": label for name, label in FACTORS.items()}
    return names


@lru_cache(2)
def _fluency_stages(lines: int) -> dict[str, str]:
    return {"": "Fluency"} | {f"input/{n}/language": "Fluency" for n in range(2, lines + 1)}
