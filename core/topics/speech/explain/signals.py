"""Every number of a scene with recordings: Baum-Welch's two steps, each word's ranking, and the score.

`w` is a word, `j` a state, `d` a feature, and `t` a frame, all from 0.
`u` is an utterance: from 0 for those that are to be recognised, and minus its row for a training recording.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from itertools import islice
from math import pi
from typing import Self

import numpy as np

from core.base.caching import cached_on_first
from core.base.rows import Array
from core.decoding.ranking import Ranking
from core.em.model import State
from core.em.position import Position
from core.explain.formula import ONE, TWO, Constant, Expression, Quantity, Why, call, long_sum, with_rest
from core.explain.notation import word
from core.explain.numbers import NoSuchNumberError, quantity
from core.explain.rankings import RankingNumbers
from core.explain.textbook import SPEECH
from core.topics.speech import recognition
from core.topics.speech.algorithm import LEAST_STAY, MOST_STAY
from core.topics.speech.alignment import Alignment
from core.topics.speech.model import FLOOR, WordModels, word_model
from core.topics.speech.pauses import PAUSE, threshold
from core.topics.speech.recognition import Score
from core.topics.speech.recordings import Recordings
from core.topics.speech.scene import SpeechScene
from core.topics.speech.signal import CEPSTRA, HOP
from core.topics.speech.sound import RATE

TERMS = 3  # that a card shows of a sum over the recordings


@cached_on_first(256)
def _tables(recordings: Recordings, state: State, u: int, w: int) -> Alignment:
    """One utterance under one word's model."""
    return Alignment(recordings.utterance(u), *word_model(state.params, w))


class SignalNumbers(RankingNumbers):
    """The words' HMMs at one step, and what they make of each recording."""

    textbook = SPEECH
    model: WordModels
    scene: SpeechScene
    headlines = (
        "Every state of every word begins alike",
        "Share each frame among its word's states",
        "Refit each state to the frames that it got",
    )

    @cached_property
    def audio(self) -> Recordings | None:
        return recognition.audio_of(self.run)

    @property
    def heard(self) -> Recordings:
        """The audio, for a number that cannot exist without it."""
        if self.audio is None:
            raise NoSuchNumberError("there is nothing to recognise")
        return self.audio

    def _place(self, u: int) -> tuple[Recordings, int]:
        return (self.model.training, -u - 1) if u < 0 else (self.heard, u)

    def frames(self, u: int) -> Array:
        recordings, place = self._place(u)
        return recordings.utterance(place)

    def tables(self, u: int, w: int) -> Alignment:
        recordings, place = self._place(u)
        return _tables(recordings, self.state, place, w)

    def transitions(self, u: int, w: int, t: int) -> Array:
        """By state at the frame before t: the posteriors of staying and of moving on."""
        xi = self.tables(u, w).xi[t]
        return np.column_stack([xi.diagonal(), np.append(xi.diagonal(1), 0)])

    def rows_of(self, w: int) -> list[int]:
        return list(self.rows.ids[self.model.word_of == w].tolist())

    # The E-step.

    @quantity
    def objective(self) -> Quantity:
        value = self.state.expectation.objective

        def why() -> Why:
            pairs = zip(self.rows.ids[:TERMS].tolist(), self.model.word_of.tolist(), strict=False)
            tree = with_rest([call("ln", self.fit(-row, w)) for row, w in pairs], len(self.rows), value)
            return Why(
                "Each recording, under its own word's model.", tree, r"\sum_r \text{ln}\,P(SS_r\,|\,W_r)"
            )

        return self.number(r"\text{ln}\,L", value, why, decimals=0 if value < -1e4 else 1)

    @quantity
    def feature(self, u: int, t: int, d: int) -> Quantity:
        kind = ("Cepstrum", "The slope of cepstrum", "The slope of the slope of cepstrum")[d // CEPSTRA]
        sentence = f"{kind} {d % CEPSTRA}, measured in frame {t + 1}."
        return self.datum(f"x_{{{t + 1},{d + 1}}}", self.frames(u)[t, d], sentence, 2)

    @quantity
    def surprise(self, u: int, w: int, t: int, j: int, d: int) -> Quantity:
        x, mean, variance = self.feature(u, t, d), self.mean(w, j, d), self.variance(w, j, d)
        tree = (call("ln", Constant(2 * pi, "2π") * variance) + (x - mean) ** TWO / variance) / TWO
        why = Why("Minus the logarithm of this feature's Gaussian density.", tree)
        return self.number(f"s_{{{d + 1}}}", self._surprises(u, w, t, j)[d], lambda: why)

    def _surprises(self, u: int, w: int, t: int, j: int) -> Array:
        means, variances = self.params["means"][w, j], self.params["variances"][w, j]
        return np.asarray((np.log(2 * pi * variances) + (self.frames(u)[t] - means) ** 2 / variances) / 2)

    @quantity
    def emission(self, u: int, w: int, t: int, j: int) -> Quantity:
        def why() -> Why:
            total = long_sum(self._surprises(u, w, t, j), lambda d: self.surprise(u, w, t, j, d))
            sentence = f"How well state {j + 1} fits frame {t + 1}: a Gaussian density for each feature."
            return Why(sentence, call("exp", call("minus", total)), r"\text{exp}\left(-\sum_d s_d\right)")

        return self.from_log(f"b_{{{j + 1}}}(x_{{{t + 1}}})", self.tables(u, w).emitted[t, j], why)

    @quantity
    def alpha(self, u: int, w: int, t: int, j: int) -> Quantity:
        def why() -> Why:
            if j > t:
                return Why("A word cannot get this far so soon.", Constant(0))
            if not t:
                return Why("Every word begins in its first state.", self.emission(u, w, t, j))
            ways = [self.alpha(u, w, t - 1, j) * self.stay(w, j)] if j < t else []
            ways += [self.alpha(u, w, t - 1, j - 1) * (ONE - self.stay(w, j - 1))] if j else []
            sentence = f"Stay in state {j + 1} or come to it, and then give frame {t + 1}."
            return Why(sentence, call("sum", *ways) * self.emission(u, w, t, j))

        return self.from_log(f"α_{{{t + 1}}}({j + 1})", self.tables(u, w).alpha[t, j], why)

    @quantity
    def beta(self, u: int, w: int, t: int, j: int) -> Quantity:
        table = self.tables(u, w).beta

        def why() -> Why:
            if table[t, j] == -np.inf:
                return Why("Too few frames are left to get to the end.", Constant(0))
            if t == len(table) - 1:
                return Why("After the last frame, the word ends.", ONE - self.stay(w, j))
            chances = {j: self.stay(w, j), j + 1: ONE - self.stay(w, j)}
            ways = [
                chance * self.emission(u, w, t + 1, to) * self.beta(u, w, t + 1, to)
                for to, chance in islice(chances.items(), self.model.states - j)
            ]
            return Why("Stay or move on, give the next frame, and then all the rest.", call("sum", *ways))

        return self.from_log(f"β_{{{t + 1}}}({j + 1})", table[t, j], why)

    @quantity
    def fit(self, u: int, w: int) -> Quantity:
        """P(the utterance | the word)."""
        tables, last = self.tables(u, w), self.model.states - 1

        def why() -> Why:
            sentence = (
                f"Every alignment of the {len(tables.alpha)} frames that reaches the last state, and ends."
            )
            return Why(sentence, self.alpha(u, w, len(tables.alpha) - 1, last) * (ONE - self.stay(w, last)))

        signal = f"SS_{{{-u}}}" if u < 0 else "SS"
        return self.from_log(rf"P({signal}\,|\,{word(self.model.words[w])})", tables.log_likelihood, why)

    @quantity
    def gamma(self, u: int, w: int, t: int, j: int) -> Quantity:
        def why() -> Why:
            tree = self.alpha(u, w, t, j) * self.beta(u, w, t, j) / self.fit(u, w)
            return Why(f"The share of frame {t + 1} that state {j + 1} gets.", tree)

        value = self.tables(u, w).gamma[t, j]
        return self.number(f"γ_{{{t + 1}}}({j + 1})", value, why, component=j)

    @quantity
    def dwell(self, u: int, w: int, j: int) -> Quantity:
        shares = self.tables(u, w).gamma[:, j]

        def why() -> Why:
            tree = long_sum(shares, lambda t: self.gamma(u, w, t, j))
            return Why(
                f"The frames of this recording that state {j + 1} gets.", tree, rf"\sum_t γ_t({j + 1})"
            )

        return self.number(f"n_{{{j + 1},{abs(u)}}}", shares.sum(), why, component=j, decimals=1)

    @quantity
    def occupancy(self, w: int, j: int) -> Quantity:
        value, rows = self.state.expectation.sums["frames"][w, j], self.rows_of(w)

        def why() -> Why:
            tree = with_rest([self.dwell(-row, w, j) for row in rows[: 2 * TERMS]], len(rows), value)
            sentence = (
                f"The frames that state {j + 1} gets, from each recording of {self.model.words[w][:30]}."
            )
            return Why(sentence, tree, rf"\sum_r n_{{{j + 1},r}}")

        return self.number(f"n_{{{j + 1}}}", value, why, component=j, decimals=1)

    @quantity
    def moment(self, w: int, j: int, d: int, power: int) -> Quantity:
        value = self.state.expectation.sums["values" if power == 1 else "squares"][w, j, d]
        rows = self.rows_of(w)

        def term(u: int, t: int) -> Expression:
            x = self.feature(u, t, d)
            return self.gamma(u, w, t, j) * (x if power == 1 else x**TWO)

        def why() -> Why:
            terms = [term(-row, int(self.tables(-row, w).gamma[:, j].argmax())) for row in rows[:TERMS]]
            tree = with_rest(terms, int(self.model.lengths[self.model.word_of == w].sum()), value)
            return Why("Over all the word's frames, each by the state's share of it.", tree, symbol)

        symbol = rf"\sum γ\,x_{{{d + 1}}}" + ("^2" if power == 2 else "")
        return self.number(symbol, value, why)

    # The M-step.

    @quantity
    def takes(self, w: int) -> Quantity:
        name = self.model.words[w]
        return self.datum(f"#({word(name)})", self.model.counts[w], f"Recordings of {name[:40]}.")

    def is_drawn(self, parameter: str) -> bool:
        return False

    def _estimate(
        self, name: str, place: tuple[int, ...], symbol: str, learned: Callable[[Self], Why]
    ) -> Quantity:
        """A parameter of state place[1] of word place[0]. `learned` explains it from the E-step before."""

        def unless_unused(m: Self) -> Why:
            if not m.previous.model.counts[place[0]]:
                return Why("No recording of this word is left, so it keeps its value.", source="data")
            return learned(m.previous)

        made = self.parameter(name, place, symbol, unless_unused, component=place[1])
        if made.address.position.stop or made.value != self.model.flat_start[name][place]:
            return made
        sentence = "A flat start: the average over all recordings, in every state."
        return replace(made, why=lambda: Why(sentence, source="start"))

    @quantity
    def stay(self, w: int, j: int) -> Quantity:
        def learned(e: Self) -> Why:
            frames, value = e.occupancy(w, j), self.params["stay"][w, j]
            tree = (frames - e.takes(w)) / frames
            if value in (LEAST_STAY, MOST_STAY):
                clipped = call("max" if value == LEAST_STAY else "min", tree, Constant(value))
                return Why("It is kept from 0 and 1, so that a word may take any time.", clipped)
            return Why("Each recording leaves the state once. After its other frames there, it stays.", tree)

        return self._estimate("stay", (w, j), f"a_{{{j + 1}}}", learned)

    @quantity
    def mean(self, w: int, j: int, d: int) -> Quantity:
        def learned(e: Self) -> Why:
            tree = e.moment(w, j, d, 1) / e.occupancy(w, j)
            return Why("The feature's average over the state's frames.", tree)

        return self._estimate("means", (w, j, d), f"μ_{{{j + 1},{d + 1}}}", learned)

    @quantity
    def variance(self, w: int, j: int, d: int) -> Quantity:
        def learned(e: Self) -> Why:
            first, second = (e.moment(w, j, d, power) / e.occupancy(w, j) for power in (1, 2))
            tree = call("max", second - first**TWO, Constant(FLOOR * self.model.spread[d]))
            return Why("Its variance there, but at least half of that over all frames.", tree)

        return self._estimate("variances", (w, j, d), f"v_{{{j + 1},{d + 1}}}", learned)

    @property
    def stays_for(self) -> Array:
        """The frames that each word is expected to spend in each state."""
        return np.asarray(1 / (1 - self.params["stay"]))

    @quantity
    def duration(self, w: int) -> Quantity:
        if (owner := self.owner("stay", w)) is not self:
            return owner.duration(w)

        def why() -> Why:
            tree = long_sum(self.stays_for[w], lambda j: ONE / (ONE - self.stay(w, j)))
            sentence = f"The frames that {self.model.words[w][:30]} is expected to last, over all its states."
            return Why(sentence, tree, r"\sum_j \frac{1}{1-a_j}")

        symbol = f"D({word(self.model.words[w])})"
        return self.number(symbol, self.stays_for[w].sum(), why, decimals=1)

    # Recognition.

    @property
    def recording(self) -> int:
        """The recording that is on show."""
        return self.position.stage.line

    @property
    def utterance(self) -> int | None:
        """The utterance that is being recognised."""
        stage = self.position.stage
        return self.audio.utterances(stage.line)[stage.place - 1] if self.audio and stage.place else None

    @property
    def phase(self) -> str:
        """`pauses`, `word`, or a column of the ranking; empty before the first."""
        return self.position.stage.phase

    @property
    def steps_trained(self) -> int:
        """The M-steps behind the models in use."""
        return self.position.stop // 2

    @property
    def rival(self) -> int | None:
        return self.scene.rival_among(self.model.words)

    def ranking(self, *question: int) -> Ranking:
        return recognition.ranking_of(self.run, self.position, self.heard, *question)

    def seen(self, *question: int) -> str:
        return "SS"

    @quantity
    def all_takes(self) -> Quantity:
        return self.datum("N", len(self.rows), "All the recordings that it is trained on.")

    @quantity
    def prior(self, *ids: int) -> Quantity:
        u, w = ids
        why = Why(
            "The language model: this word's share of the recordings.", self.takes(w) / self.all_takes()
        )
        return self.factor(ids, f"P({self.named(u, w)})", float(self.model.log_priors[w]), lambda: why)

    @quantity
    def likelihood(self, *ids: int) -> Quantity:
        u, w = ids
        symbol, log = rf"P(SS\,|\,{self.named(u, w)})", float(self.ranking(u).log_likelihoods[w])
        return self.factor(ids, symbol, log, lambda: self.fit(u, w).why())

    def stretches(self, u: int, w: int) -> Array:
        """The frames that the likeliest path spends in each state."""
        return np.bincount(self.tables(u, w).best_path)

    @quantity
    def threshold(self, r: int) -> Quantity:
        level = threshold(self.heard.loudness(r))
        pause = f"Over {PAUSE * HOP / RATE:g} s below it is a pause."
        return self.datum("θ", level, f"Measured: decibels just above the noise. {pause}")

    @quantity
    def edge(self, u: int, side: int) -> Quantity:
        sentence = f"Measured: the word {('begins', 'ends')[side]} here, in seconds from the start."
        seconds = self.heard.spans[u, side] * HOP / RATE
        return self.datum("t", seconds, sentence, 2)

    # The score.

    @cached_property
    def held_out(self) -> Recordings | None:
        return recognition.held_out(self.run)

    @cached_property
    def score(self) -> Score:
        if self.held_out is None:
            return Score([], [], [])
        return recognition.score(self.run, Position(self.position.stop), self.held_out)

    @quantity
    def confused(self, truth: int, guess: int) -> Quantity:
        count = np.count_nonzero(np.equal(self.score.truths, truth) & np.equal(self.score.guesses, guess))
        taken = self.model.words[guess][:30] if guess >= 0 else "several words"
        sentence = f"Recordings of {self.model.words[truth][:30]} that were taken for {taken}."
        return self.datum("n", int(count), sentence)

    @quantity
    def tally(self, right: int) -> Quantity:
        if right:
            return self.datum(r"\text{right}", self.score.right, "Those whose best word is their label.")
        return self.datum(r"\text{all}", len(self.score.truths), "The recordings that are scored.")

    @quantity
    def accuracy(self) -> Quantity:
        right, everything = self.tally(1), self.tally(0)
        why = Why("The share of the recordings that it gets right.", right / everything)
        return self.number(r"\text{accuracy}", right.value / everything.value, lambda: why, decimals=3)
