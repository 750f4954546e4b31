"""The numbers of recognising a recording: each word's ranking, and the score."""

from functools import cached_property

import numpy as np

from core.engines.ranking_numbers import RankingNumbers
from core.formats.sound import RATE
from core.formula import Quantity, Why
from core.notice import Notice
from core.position import Position
from core.ranking import Ranking
from core.rows import Array
from core.topics.speech import asking, trellis
from core.topics.speech.recordings import Recordings
from core.topics.speech.signal import HOP, PAUSE, loudness, spectra, threshold
from core.topics.speech.training_numbers import TrainingNumbers


class SignalNumbers(TrainingNumbers, RankingNumbers):
    @property
    def recording(self) -> int:
        """The one on show."""
        return int(self.position.substep.split("/")[1]) - 1 if self.position.substep else 0

    @property
    def utterance(self) -> int | None:
        """The one that is being recognised."""
        parts = self.position.substep.split("/")
        return self.audio.utterances(self.recording)[int(parts[3]) - 1] if self.audio and parts[3:] else None

    @property
    def stage(self) -> str:
        return self.position.substep.rpartition("/")[2]

    @property
    def rival(self) -> int | None:
        asked, words = asking.scene_of(self.run).why_not, [each.casefold() for each in self.model.words]
        return words.index(asked.casefold()) if asked and asked.casefold() in words else None

    def notices(self, view: str) -> list[Notice]:
        if view not in ("recording", "ranking"):
            return []
        notices, asked = asking.unsaid(self.run), asking.scene_of(self.run).why_not
        if asked and self.rival is None:
            notices.append(Notice("unknown", f"There is no model of {asked[:40]!r}, so its prior is 0."))
        if self.position.stop < 2:
            return [
                *notices,
                Notice("untrained", "The models are not trained yet, so all words sound alike."),
            ]
        decided = self.utterance is not None and self.stage not in ("prior", "likelihood")
        return [*notices, *(self.ranking(self.utterance or 0).tie_notices() if decided else [])]

    def ranking(self, *question: int) -> Ranking:
        assert self.audio is not None
        return asking.ranking_of(self.run, self.position, self.audio, *question)

    def seen(self, *question: int) -> str:
        return "SS"

    def all_takes(self) -> Quantity:
        return self.datum("all_takes", (), "N", len(self.rows), "All the recordings that it is trained on.")

    def prior(self, *ids: int) -> Quantity:
        u, w = ids
        why = Why(
            "The language model: this word's share of the recordings.", self.takes(w) / self.all_takes()
        )
        return self.factor(
            "prior", ids, f"P({self.named(u, w)})", float(self.model.log_priors[w]), lambda: why
        )

    def likelihood(self, *ids: int) -> Quantity:
        u, w = ids
        symbol, log = rf"P(SS\,|\,{self.named(u, w)})", float(self.ranking(u).log_likelihoods[w])
        return self.factor("likelihood", ids, symbol, log, lambda: self.fit(u, w).why())

    def stretches(self, u: int, w: int) -> Array:
        """The frames that the likeliest path spends in each state."""
        return np.bincount(trellis.best_path(self.tables(u, w).emitted, self.params["stay"][w]))

    def threshold(self, r: int) -> Quantity:
        assert self.audio is not None
        level = threshold(loudness(spectra(self.audio.samples(r))))
        pause = f"Over {PAUSE * HOP / RATE:g} s below it is a pause."
        return self.datum("threshold", (r,), "θ", level, f"Measured: decibels just above the noise. {pause}")

    def edge(self, u: int, side: int) -> Quantity:
        assert self.audio is not None
        sentence = f"Measured: the word {('begins', 'ends')[side]} here, in seconds from the start."
        seconds = self.audio.spans[u, side] * HOP / RATE
        return self.datum("edge", (u, side), "t", seconds, sentence, 2)

    @cached_property
    def held_out(self) -> Recordings | None:
        return asking.held_out(self.run)

    @cached_property
    def score(self) -> asking.Score:
        test = self.held_out
        return (
            asking.score(self.run, Position(self.position.stop), test) if test else asking.Score([], [], [])
        )

    def confused(self, truth: int, guess: int) -> Quantity:
        count = np.count_nonzero(np.equal(self.score.truths, truth) & np.equal(self.score.guesses, guess))
        taken = self.model.words[guess][:30] if guess >= 0 else "several words"
        sentence = f"Recordings of {self.model.words[truth][:30]} that were taken for {taken}."
        return self.datum("confused", (truth, guess), "n", int(count), sentence)

    def tally(self, right: int) -> Quantity:
        if right:
            return self.datum(
                "tally", (1,), r"\text{right}", self.score.right, "Those whose best word is their label."
            )
        return self.datum(
            "tally", (0,), r"\text{all}", len(self.score.truths), "The recordings that are scored."
        )

    def accuracy(self) -> Quantity:
        right, everything = self.tally(1), self.tally(0)
        why = Why("The share of the recordings that it gets right.", right / everything)
        return self.number(
            "accuracy", (), r"\text{accuracy}", right.value / everything.value, lambda: why, decimals=3
        )
