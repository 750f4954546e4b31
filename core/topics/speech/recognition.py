"""Recognising recordings with the models of one step, and scoring that against their labels."""

from typing import NamedTuple

import numpy as np

from core.base.caching import cached_on_first
from core.base.notice import Notice, counted, listed
from core.base.rows import Array, Source
from core.decoding.ranking import Ranking
from core.em.model import State
from core.em.position import Position
from core.em.run import Run
from core.topics.speech import voice
from core.topics.speech.inputs import input_lines
from core.topics.speech.model import WordModels
from core.topics.speech.recordings import Recordings
from core.topics.speech.scene import SpeechScene
from core.topics.speech.takes import read_heard

MAX_SPOKEN = 10  # lines


@cached_on_first(1)
def _recordings_in(source: Source) -> Recordings:
    return Recordings(source.arrays)


def _recordings(source: Source | None) -> Recordings | None:
    return None if source is None else _recordings_in(source)


def audio_of(run: Run) -> Recordings | None:
    """What is to be recognised."""
    scene = run.scene_as(SpeechScene)
    if scene.heard:
        return _recordings(read_heard(scene.heard))
    if scene.audio or scene.synthesised is None:
        return _recordings(run.rows.sources.get("audio"))
    return _recordings(voice.spoken(scene.synthesised, scene.seed, input_lines(run)[:MAX_SPOKEN]))


def held_out(run: Run) -> Recordings | None:
    """What is to be scored: a folder of audio, or else new synthesised voices."""
    scene, audio = run.scene_as(SpeechScene), _recordings(run.rows.sources.get("audio"))
    if (audio and len(audio.names) > 1) or scene.synthesised is None:
        return audio
    return _recordings(voice.synthesised(scene.synthesised, scene.seed, voice.TESTING))


def is_trained_on(run: Run, test: Recordings) -> bool:
    """Whether a score on these would flatter the models."""
    training = run.model_as(WordModels).training
    return test.names == training.names and np.array_equal(test.sample_bounds, training.sample_bounds)


def audio_notices(run: Run) -> list[Notice]:
    """What the models cannot recognise."""
    scene, notices = run.scene_as(SpeechScene), []
    if unsaid := listed(repr(word) for word, sounds in (scene.takes or {}).items() if not sounds):
        return [Notice("unused", f"There is no take of {unsaid} yet, and so no model.")]
    if scene.synthesised is None:
        return []
    known = voice.vocabulary(scene.synthesised)
    if scene.audio or scene.heard:
        known_words = listed(word[:20] for word in known.words.tolist())
        advice = "For other words or real voices, train on a folder."
        return [Notice("synthesised", f"These models know only {known_words}, synthesised. {advice}")]
    lines = input_lines(run)
    words = [word for line in lines[:MAX_SPOKEN] for word in line.split()[: voice.MAX_SAID]]
    if strange := listed(repr(word[:20]) for word in dict.fromkeys(words) if known.find(word) is None):
        notices.append(
            Notice("unknown", f"The voice cannot say {strange}. It knows {listed(known.words, 8)}.")
        )
    if len(words) < sum(len(line.split()) for line in lines):
        notices.append(
            Notice("skipped", f"The voice says {MAX_SPOKEN} lines of {voice.MAX_SAID} words at most.")
        )
    return notices


def score_notices(run: Run, test: Recordings) -> list[Notice]:
    words, notices = run.model_as(WordModels).words, []
    if strange := [label for label in test.labels if label not in words]:
        labels = listed(repr(label[:20]) for label in dict.fromkeys(strange))
        cause = f"there is no model of {labels}"
        notices.append(
            Notice("unscored", f"The score leaves out {counted(len(strange), 'recording')}: {cause}.")
        )
    if is_trained_on(run, test):
        notices.append(Notice("seen", "These are the training recordings, so the score flatters the models."))
    return notices


@cached_on_first(16)
def _scores(model: WordModels, state: State, audio: Recordings, digested: bool) -> Array:
    return state.digest["scores"] if digested and state.digest else model.scores(state.params, audio)


def ranking_of(run: Run, position: Position, audio: Recordings, u: int) -> Ranking:
    model, is_own = run.model_as(WordModels, position), audio is _recordings(run.rows.sources.get("audio"))
    scores = _scores(model, run.state(position), audio, is_own)
    return Ranking(model.words, model.log_priors, scores[u], run.scene_as(SpeechScene).without)


class Score(NamedTuple):
    """The true and the recognised word of each recording that is labelled with a known word."""

    recordings: list[int]
    truths: list[int]
    guesses: list[int]  # -1 where several words were found in it

    @property
    def right(self) -> int:
        return int(np.equal(self.truths, self.guesses).sum())


@cached_on_first(8)
def score(run: Run, position: Position, test: Recordings) -> Score:
    """A tie goes to the first word."""
    words = run.model_as(WordModels, position).words
    known = [r for r, label in enumerate(test.labels) if label in words]
    guesses = [
        int(ranking_of(run, position, test, found[0]).logs("product").argmax()) if len(found) == 1 else -1
        for found in map(test.utterances, known)
    ]
    return Score(known, [words.index(test.labels[r]) for r in known], guesses)
