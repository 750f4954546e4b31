"""A run's corrector, its score on a test, and the answers that `emstep run` prints."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from core.base.caching import cached_on_first
from core.base.errors import InputError
from core.base.notice import Notice, counted, listed
from core.base.rows import Source
from core.decoding.ranking import Answers
from core.em.model import State
from core.em.position import Position
from core.em.run import Run
from core.topics.spelling.bigrams import Bigrams, KneserNey, Mixture
from core.topics.spelling.corrector import Corrector, Settings
from core.topics.spelling.line import Line, input_lines
from core.topics.spelling.model import Spelling
from core.topics.spelling.scene import SpellingScene

MAX_LISTED_WORDS = 1_000_000  # in all the candidates of all the lines


def corrector_at(run: Run, position: Position) -> Corrector:
    scene = run.scene_as(SpellingScene)
    model, settings = run.model_as(Spelling, position), Settings(scene.max_edits, scene.rates, scene.without)
    bigrams = _bigrams(model, scene.bigram_weight, scene.rates.unlisted) if scene.by_bigram else None
    return _corrector(model, run.state(position), bigrams, settings)


@cached_on_first(1)
def _bigrams(model: Spelling, weight: float | None, unlisted: float) -> Bigrams:
    sources = model.rows.sources
    tables = sources.get("bigrams", sources["words"]), sources.get("sentences")
    return KneserNey(*tables, model.lexicon, unlisted) if weight is None else Mixture(*tables, weight)


@cached_on_first(4)  # What it has worked out holds for as long as only the input changes.
def _corrector(model: Spelling, state: State, bigrams: Bigrams | None, settings: Settings) -> Corrector:
    return Corrector(model.lexicon, bigrams, model.channel(state.params, settings.rates.error_rate), settings)


def setting_notices(run: Run, corrector: Corrector) -> list[Notice]:
    scene = run.scene_as(SpellingScene)
    if scene.by_bigram and corrector.without != "prior" and not corrector.bigrams:
        return [
            Notice("ignored", "A list of words has no neighbours: for a bigram prior, give running text.")
        ]
    if scene.prior is None and not scene.by_bigram and scene.has("bigrams"):
        return [Notice("ignored", 'The bigrams are used only with prior = "bigram".')]
    return []


def no_candidate_notice(corrector: Corrector, words: list[str]) -> Notice:
    names = listed(repr(word[:30]) for word in dict.fromkeys(words))
    return Notice(
        "impossible",
        f"No candidate for {names}: no word can give it within {counted(corrector.edits, 'edit')}.",
    )


def unlisted_notice(words: list[str]) -> Notice:
    names = listed(word[:30] for word in dict.fromkeys(words))
    return Notice("unknown", f"Left as typed, though not in the word list: {names}.")


class Trial(NamedTuple):
    """A misspelling of the test, and what the corrector made of it."""

    wrong: str
    rights: list[str]
    answer: str | None

    @property
    def is_right(self) -> bool:
        return self.answer in self.rights


def trials(corrector: Corrector, test: Source) -> Iterator[Trial]:
    """Each word is corrected alone."""
    for wrong, rights in zip(test.arrays["wrong"].tolist(), test.arrays["rights"].tolist(), strict=True):
        ranking = corrector.ranking(wrong)
        yield Trial(wrong, rights.split(","), ranking.outputs[ranking.winners[0]] if ranking.ranked else None)


def answers(run: Run) -> Answers:
    if run.fault:
        return Answers()
    corrector, top = corrector_at(run, Position(2 * len(run.iterations) - 1)), run.scene_as(SpellingScene).top
    results, notices = [], setting_notices(run, corrector)
    lines = [Line(corrector, text) for text in input_lines(run.input_text)]
    if top * (words := sum(len(line.tokens) for line in lines)) > MAX_LISTED_WORDS:
        raise InputError(
            f"for {words:,} words of input, the limit is {MAX_LISTED_WORDS // words:,}", where="top"
        )
    while lines:
        line = lines.pop(0)  # so that what it has worked out is let go
        ranking = line.ranking(top)
        results.append(ranking.result(line.text, top))
        notices += ranking.tie_notices()
        places = range(len(line.tokens))
        if hopeless := [line.typed(n) for n in places if not line.has_candidates(n)]:
            notices.append(no_candidate_notice(corrector, hopeless))
        if ranking.outputs and (kept := [line.typed(n) for n in places if line.stays_unlisted(n)]):
            notices.append(unlisted_notice(kept))
    test = run.rows.sources.get("test")
    tried = [] if test is None else list(trials(corrector, test))
    return Answers(results, notices, _score(tried) if tried else None)


def _score(tried: list[Trial]) -> dict[str, Any]:
    right = sum(trial.is_right for trial in tried)
    mistakes = [{"input": t.wrong, "meant": t.rights, "output": t.answer} for t in tried if not t.is_right]
    return {"right": right, "total": len(tried), "accuracy": right / len(tried), "mistakes": mistakes}
