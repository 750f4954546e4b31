"""From a run to what it is asked, the decide track, and what `emstep run` prints."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from core.em import START, Run, State
from core.errors import InputError
from core.formats.pronunciations import MAX_PHONES, plain_phones
from core.formats.sound import RATE
from core.notice import Notice, listed
from core.position import Position
from core.ranking import Answers, Ranking
from core.rows import Array, Source
from core.topics.speech import voice
from core.topics.speech.lexicon import Heard, Lexicon, Phones, Pronouncing, heard
from core.topics.speech.model import WordModels
from core.topics.speech.recordings import Recordings
from core.topics.speech.scene import SpeechScene
from core.topics.speech.signal import HOP

MAX_LINES, MAX_SPOKEN = 10_000, 10
COLUMNS = {"prior": "Prior", "likelihood": "Likelihood", "product": "Product"}


def scene_of(run: Run) -> SpeechScene:
    assert isinstance(run.scene, SpeechScene)
    return run.scene


def input_lines(run: Run) -> tuple[str, ...]:
    scene = scene_of(run)
    return _lines(run.rows.attached["input"] if scene.input_file else scene.input or "")


@lru_cache(8)
def _lines(text: str) -> tuple[str, ...]:
    return tuple(" ".join(line.split()) for line in text.split("\n") if line.strip())


def phones_in(line: str) -> Phones:
    """One more than any word may have is enough to show that none fits."""
    return tuple(plain_phones(line.strip("/[]")).split()[: MAX_PHONES + 1])


def lexicon_of(run: Run) -> Lexicon:
    model = run.model(START)
    assert isinstance(model, Pronouncing)
    return model.lexicon


def hear(run: Run, line: str) -> Heard:
    return heard(lexicon_of(run), phones_in(line), scene_of(run).without, scene_of(run).why_not)


def unanswered(lines: Sequence[str]) -> list[Notice]:
    names = listed(repr(line[:40]) for line in lines)
    return [Notice("impossible", f"No word's automaton can say {names}.")] * bool(names)


def models_at(run: Run, position: Position) -> WordModels:
    model = run.model(position.moment)
    assert isinstance(model, WordModels)
    return model


@lru_cache(8)
def _recordings(source: Source | None) -> Recordings | None:
    return None if source is None else Recordings(source.arrays)


def audio_of(run: Run) -> Recordings | None:
    """What is to be recognised."""
    scene = scene_of(run)
    if scene.audio or scene.synthesised is None:
        return _recordings(run.rows.sources.get("audio"))
    return _recordings(voice.spoken(scene.synthesised, scene.seed, input_lines(run)[:MAX_SPOKEN]))


def held_out(run: Run) -> Recordings | None:
    """What is to be scored: a folder of audio, or else new synthesised voices."""
    scene, audio = scene_of(run), _recordings(run.rows.sources.get("audio"))
    if (audio and len(audio.names) > 1) or scene.synthesised is None:
        return audio
    return _recordings(voice.synthesised(scene.synthesised, scene.seed, voice.TESTING))


def unsaid(run: Run) -> list[Notice]:
    scene = scene_of(run)
    if scene.synthesised is None or scene.audio:
        return []
    lines, known = input_lines(run), voice.vocabulary(scene.synthesised)
    words = [word for line in lines[:MAX_SPOKEN] for word in line.split()[: voice.MAX_SAID]]
    strange = listed(repr(word[:20]) for word in dict.fromkeys(words) if known.find(word) is None)
    cut = len(words) < sum(len(line.split()) for line in lines)
    return [
        *[Notice("unknown", f"The voice cannot say {strange}. It knows {listed(known.words, 8)}.")]
        * bool(strange),
        *[Notice("skipped", f"The voice says {MAX_SPOKEN} lines of {voice.MAX_SAID} words at most.")] * cut,
    ]


@lru_cache(16)
def _scores(model: WordModels, state: State, audio: Recordings, digested: bool) -> Array:
    return state.digest["scores"] if digested and state.digest else model.scores(state.params, audio)


def ranking_of(run: Run, position: Position, audio: Recordings, u: int) -> Ranking:
    model, is_own = models_at(run, position), audio is _recordings(run.rows.sources.get("audio"))
    scores = _scores(model, run.state(position), audio, is_own)
    return Ranking(model.words, model.log_priors, scores[u], scene_of(run).without)


class Score(NamedTuple):
    """Of the recordings that are labelled with a known word."""

    recordings: list[int]
    truths: list[int]
    guesses: list[int]  # -1 where several words were found in it

    @property
    def right(self) -> int:
        return int(np.equal(self.truths, self.guesses).sum())


@lru_cache(8)
def score(run: Run, position: Position, test: Recordings) -> Score:
    """A tie goes to the first word."""
    words = models_at(run, position).words
    known = [r for r, label in enumerate(test.labels) if label in words]
    guesses = [
        int(ranking_of(run, position, test, found[0]).logs("product").argmax()) if len(found) == 1 else -1
        for found in map(test.utterances, known)
    ]
    return Score(known, [words.index(test.labels[r]) for r in known], guesses)


def _in_a_row(rankings: Sequence[Ranking], top: int) -> Ranking:
    """The best few sequences. Words are independent, so each grows from one of the best before it."""
    joined = rankings[0]
    for ranking in rankings[1:]:
        heads, tails = list(joined.ranked)[:top], list(ranking.ranked)
        pairs = [(a, b) for rank, a in enumerate(heads, start=1) for b in tails[: top // rank]]
        firsts, seconds = np.array(pairs).T
        joined = Ranking(
            [f"{joined.outputs[a]} {ranking.outputs[b]}" for a, b in pairs],
            joined.log_priors[firsts] + ranking.log_priors[seconds],
            joined.log_likelihoods[firsts] + ranking.log_likelihoods[seconds],
            ranking.without,
            joined.log_evidence + ranking.log_evidence,
        )
    return joined


def _recognised(run: Run) -> Answers:
    audio, end, top = audio_of(run), Position(run.last_stop), scene_of(run).top
    if audio is None:
        return Answers(notices=unsaid(run))
    results, ties = list[dict[str, Any]](), list[Notice]()
    for r, name in enumerate(audio.names):
        rankings = [ranking_of(run, end, audio, u) for u in audio.utterances(r)]
        seconds = (audio.spans[audio.utterances(r)] * HOP / RATE).tolist()
        words = [
            {"start": start, "end": stop, "output": each.outputs[each.winners[0]]}
            for (start, stop), each in zip(seconds, rankings, strict=True)
        ]
        result = _in_a_row(rankings, top).result(name.rpartition("/")[2], top)
        results.append(result | {"label": audio.labels[r], "words": words})
        ties += [notice for each in rankings for notice in each.tie_notices()]
    marks = score(run, end, audio)
    total = len(marks.recordings) * (len(audio.names) > 1)
    summary = {"right": marks.right, "total": total, "accuracy": marks.right / total} if total else None
    return Answers(results, [*unsaid(run), *ties[:10]], summary)


def answers(run: Run) -> Answers:
    if scene_of(run).listens:
        return _recognised(run)
    if len(lines := input_lines(run)) > MAX_LINES:
        raise InputError(f"the limit is {MAX_LINES:,} lines", where="input")
    rankings = [hear(run, line).ranking for line in lines]
    results = [each.result(line, scene_of(run).top) for line, each in zip(lines, rankings, strict=True)]
    ties = [notice for each in rankings for notice in each.tie_notices()]
    return Answers(results, [*unanswered([r["input"] for r in results if not r["candidates"]]), *ties[:10]])


def stages(run: Run, view: str, _: bool) -> Mapping[str, str]:
    if not scene_of(run).listens:
        return _phone_stages(input_lines(run)[:MAX_LINES], view == "ranking")
    return _signal_stages(audio_of(run), view == "ranking") if view in ("recording", "ranking") else {}


@lru_cache(8)
def _phone_stages(lines: tuple[str, ...], ranking: bool) -> dict[str, str]:
    names = {"": "Heard"}
    for n, line in enumerate(lines, start=1):
        if not ranking:
            names |= {f"input/{n}/phone/{t + 1}": f"Phone {t + 1}" for t in range(len(phones_in(line)))}
        names |= {f"input/{n}/{name}": label for name, label in COLUMNS.items() if ranking or name != "prior"}
    return names


@lru_cache(8)
def _signal_stages(audio: Recordings | None, ranking: bool) -> dict[str, str]:
    names = {"": "Heard"}
    for r in range(len(audio.names)) if audio else ():
        assert audio is not None
        if not ranking:
            names[f"input/{r + 1}/pauses"] = f"Recording {r + 1}" if len(audio.names) > 1 else "Pauses"
        for m in range(1, len(audio.utterances(r)) + 1):
            steps = {f"/{name}": label for name, label in COLUMNS.items()} if ranking else {"": f"Word {m}"}
            names |= {f"input/{r + 1}/word/{m}{step}": label for step, label in steps.items()}
    return names
