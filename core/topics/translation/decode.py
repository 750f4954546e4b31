"""From a run to its input, the search for each line, and what `emstep run` prints."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from core.base.caching import cached_on_first
from core.base.errors import InputError
from core.base.notice import Notice, listed
from core.base.rows import Source, text_list
from core.decoding.ranking import Answers, Ranking
from core.em.model import State
from core.em.position import Position
from core.em.run import Run
from core.files.punctuation import Punctuated
from core.topics.translation.bleu import ORDERS, Bleu
from core.topics.translation.corpus import Corpus
from core.topics.translation.hypothesis import Hypothesis
from core.topics.translation.model import Translation
from core.topics.translation.parallel import composed
from core.topics.translation.refined_search import RefinedSearch
from core.topics.translation.scene import TranslationScene
from core.topics.translation.search import Search, Settings
from core.topics.translation.words import in_own_script, is_backwards, sentence_in, source_in

MAX_INPUT_WORDS, MAX_LINES = 100, 10_000


class Decoding(NamedTuple):
    """One line's search, and the ranking of what it found."""

    search: Search
    candidates: list[Hypothesis]
    ranking: Ranking
    rival: int | None  # the one that `why_not` names


def input_lines(run: Run) -> tuple[str, ...]:
    return _lines(run.input_text)


@lru_cache(8)
def _lines(text: str) -> tuple[str, ...]:
    return tuple(" ".join(line.split()) for line in composed(text).split("\n") if line.strip())


def whole_corpus(run: Run) -> Corpus:
    """The pairs of all the steps, so that a sentence has the same words at each."""
    return run.model_as(Translation).pairs.corpus


def source_sentence(run: Run, line: str) -> Punctuated:
    scene = run.scene_as(TranslationScene)
    return source_in(whole_corpus(run), line, scene.tokenised, scene.is_refined)


def respelling(run: Run, line: str) -> str:
    """The words that were taken, if they are not those typed."""
    scene, foreign = run.scene_as(TranslationScene), whole_corpus(run).foreign
    taken = source_sentence(run, line).words
    return " ".join(taken) if taken != sentence_in(foreign, line, scene.tokenised).words else ""


def direction_notices(run: Run, line: str) -> list[Notice]:
    if not is_backwards(whole_corpus(run), line):
        return []
    foreign, english = run.scene_as(TranslationScene).language_names(run.rows)
    return [Notice("backwards", f"This looks like {english}, but the model translates from {foreign}.")]


def decode(run: Run, position: Position, line: str) -> Decoding:
    scene = run.scene_as(TranslationScene)
    settings = Settings(scene.order, scene.beam, *scene.costs, scene.without)
    words = tuple(source_sentence(run, line).words)
    english = whole_corpus(run).english
    asked = scene.why_not if scene.tokenised else in_own_script(english, scene.why_not)
    rival = tuple(sentence_in(english, asked, scene.tokenised).words[:MAX_INPUT_WORDS])
    return _ranked(_search(run.model_as(Translation, position), run.state(position), settings, words), rival)


@cached_on_first(8)
def _search(model: Translation, state: State, settings: Settings, words: tuple[str, ...]) -> Search:
    kind = RefinedSearch if model.is_refined else Search
    return kind(model, state.params, settings, list(words) if len(words) <= MAX_INPUT_WORDS else [])


@cached_on_first(8)
def _ranked(search: Search, rival: tuple[str, ...]) -> Decoding:
    found = list(search.beams[-1]) if search.foreign else []
    if rival and search.foreign and rival not in (each.words for each in found):
        found.append(search.scored(list(rival)))
    ranking = Ranking(
        [" ".join(each.words) for each in found],
        np.array([each.fluency for each in found]),
        np.array([each.faithfulness for each in found]),
        search.settings.without,
        found_only=True,
    )
    return Decoding(search, found, ranking, next((c for c, h in enumerate(found) if h.words == rival), None))


def bleu_at(run: Run, position: Position) -> Bleu:
    scene = run.scene_as(TranslationScene)
    settings = scene.order, scene.beam, scene.costs, scene.without
    bleu = _kept(run.model_as(Translation, position), run.state(position), run.rows.sources["test"], settings)
    if not bleu.references:
        english, texts = whole_corpus(run).english, text_list(run.rows.sources["test"].arrays["english"])
        bleu.references = [sentence_in(english, text, scene.tokenised).words for text in texts]
    return bleu


@cached_on_first(16)
def _kept(_model: Translation, _state: State, test: Source, _settings: object) -> Bleu:
    return Bleu(text_list(test.arrays["foreign"]), [])


def translating(run: Run, position: Position) -> Iterator[None]:
    bleu = bleu_at(run, position)
    while not bleu.is_done:
        decoding = decode(run, position, bleu.foreign[len(bleu.outputs)])
        ranked = decoding.ranking.ranked
        bleu.outputs.append(decoding.candidates[next(iter(ranked))].words if ranked else ())
        yield


def final_score(run: Run) -> dict[str, Any] | None:
    if "test" not in run.rows.sources:
        return None
    list(translating(run, end := Position(run.last_stop)))
    bleu = bleu_at(run, end)
    precisions = [bleu.precision(n) for n in ORDERS]
    return {"bleu": bleu.value, "precisions": precisions, "brevity": bleu.brevity, "total": len(bleu.outputs)}


def unknown_words(search: Search) -> list[str]:
    return [word for word, unknown in zip(search.foreign, search.unknown, strict=True) if unknown]


def input_notices(unknown: Iterable[str], unanswered: Iterable[str]) -> list[Notice]:
    words, lines = (listed(repr(text[:30]) for text in dict.fromkeys(each)) for each in (unknown, unanswered))
    notices = []
    if words:
        notices.append(Notice("unknown", f"Not in the parallel text, so passed through: {words}."))
    if lines:
        limit = f"a sentence may have {MAX_INPUT_WORDS} words, and one at least must have a translation"
        notices.append(Notice("impossible", f"No candidate for {lines}: {limit}."))
    return notices


def answers(run: Run) -> Answers:
    lines, results, unknown, ties = input_lines(run), [], list[str](), list[Notice]()
    marks = list[Notice]()
    if len(lines) > MAX_LINES:
        raise InputError(f"the limit is {MAX_LINES:,} lines", where="input")
    for line in lines:
        decoding = decode(run, Position(run.last_stop), line)
        results.append(decoding.ranking.result(line, run.scene_as(TranslationScene).top))
        unknown += unknown_words(decoding.search)
        if any(decoding.search.unknown):
            marks += direction_notices(run, line)
        if taken := respelling(run, line):
            results[-1]["read_as"] = taken
        ties += decoding.ranking.tie_notices()
        marks += source_sentence(run, line).notices("text")
    unanswered = [result["input"] for result in results if not result["candidates"]]
    notices = [*input_notices(unknown, unanswered), *dict.fromkeys(marks), *ties[:10]]
    return Answers(results, notices, final_score(run))
