"""One left-to-right Gaussian HMM for each word, trained by Baum-Welch."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np

from core.algorithms.mixture import ln
from core.errors import InputError
from core.model import Expectation, Model, Params, Shapes
from core.notice import Notice, listed
from core.rows import Array, Rows
from core.topics.speech import trellis
from core.topics.speech.recordings import Recordings
from core.topics.speech.scene import SpeechScene
from core.topics.speech.signal import FEATURES

CAP = 30  # iterations
FLOOR = 0.5  # No state's variance falls below this share of the variance of all frames: a word has few.
LEAST_VARIANCE = 0.2  # above 1 / 2π, so that no density exceeds 1
LEAST_STAY, MOST_STAY = 0.01, 0.999  # At 0 or 1, a longer or shorter word would be impossible.


class WordModels(Model):
    """A parameter's axes are the word, its state, and the feature. A row is a recording of one word."""

    def __init__(self, scene: SpeechScene, rows: Rows) -> None:
        self.training = Recordings(rows.sources[scene.training_key].arrays)
        self.audio = Recordings(rows.sources["audio"].arrays) if scene.audio else None
        self.words, self.states = list(dict.fromkeys(self.training.labels)), scene.states
        super().__init__(rows, len(self.words), [])
        if not len(rows):
            raise InputError("at least one recording must stay")
        self.kept = (rows.ids - 1).tolist()
        self.word_of = np.array([self.words.index(self.training.labels[r]) for r in self.kept])
        self.counts = np.bincount(self.word_of, minlength=self.k)
        self.lengths = np.diff(self.training.bounds)[self.kept]
        self.bounds = np.append(0, self.lengths.cumsum())
        self.spread = np.maximum(self.training.variance, LEAST_VARIANCE / FLOOR)

    @cached_property
    def frames(self) -> Array:
        """Only training needs them all, and the window leaves a large one to its worker."""
        return np.vstack([self.training.utterance(r) for r in self.kept])

    @cached_property
    def frames_of(self) -> list[Array]:
        return [np.flatnonzero(np.repeat(self.word_of == w, self.lengths)) for w in range(self.k)]

    @property
    def shapes(self) -> Shapes:
        gaussians = (self.k, self.states, FEATURES)
        return {"stay": gaussians[:2], "means": gaussians, "variances": gaussians}

    @property
    def cap(self) -> int:
        return CAP

    def default_start(self, random: np.random.Generator) -> Params:
        """A flat start: every state of every word is alike, and only their order can part them."""
        everything, shapes = self.training, self.shapes
        stay = 1 - self.states * len(everything.names) / len(everything.frames)
        return {
            "stay": np.full(shapes["stay"], max(stay, LEAST_STAY)),
            "means": np.full(shapes["means"], everything.mean),
            "variances": np.full(shapes["variances"], self.spread),
        }

    def admit(self, params: Params) -> tuple[Params, list[Notice]]:
        if not ((params["stay"] >= LEAST_STAY) & (params["stay"] <= MOST_STAY)).all():
            raise InputError(f"the chance of staying must be from {LEAST_STAY} to {MOST_STAY}")
        if params["variances"].min() < LEAST_VARIANCE or np.abs(params["means"]).max() > 1e4:
            raise InputError(f"variances must be at least {LEAST_VARIANCE}, and means within ±10,000")
        return params, []

    def expect(self, params: Params) -> Expectation:
        """Share each frame among its word's states, by forward-backward."""
        emitted, stay = np.empty((len(self.frames), self.states)), params["stay"][self.word_of]
        for w, own in enumerate(self.frames_of):
            emitted[own] = trellis.emissions(self.frames[own], params["means"][w], params["variances"][w])
        tables = trellis.forward_backward(emitted, self.bounds, stay)
        gamma = tables.gamma
        sums = {
            "frames": np.array([gamma[own].sum(axis=0) for own in self.frames_of]),
            "values": np.array([gamma[own].T @ self.frames[own] for own in self.frames_of]),
            "squares": np.array([gamma[own].T @ self.frames[own] ** 2 for own in self.frames_of]),
        }
        return Expectation(float(tables.log_likelihoods.sum()), sums)

    def maximize(self, sums: Mapping[str, Array], old: Params) -> Params:
        """Each recording leaves each state once. After all its other frames there, it stays."""
        new, used = {name: values.copy() for name, values in old.items()}, self.counts > 0
        frames = sums["frames"][used]
        new["stay"][used] = np.clip(1 - self.counts[used, None] / frames, LEAST_STAY, MOST_STAY)
        new["means"][used] = means = sums["values"][used] / frames[..., None]
        new["variances"][used] = np.maximum(
            sums["squares"][used] / frames[..., None] - means**2, FLOOR * self.spread
        )
        return new

    def change(self, old: Params, new: Params) -> float:
        scales = {"stay": 1, "means": np.sqrt(self.spread), "variances": self.spread}
        return max(float(np.abs((new[name] - old[name]) / scale).max()) for name, scale in scales.items())

    def notices(self, params: Params, sums: Mapping[str, Array]) -> list[Notice]:
        notices = []
        if unused := [repr(word) for word, count in zip(self.words, self.counts, strict=True) if not count]:
            notices.append(Notice("unused", f"No recording of {listed(unused)} is left."))
        if self.k == 1:
            advice = "Name files as in yes_1.wav, or give each word a subfolder."
            notices.append(Notice("alone", f"The only word is {self.words[0][:20]!r}. {advice}"))
        return notices

    @property
    def log_priors(self) -> Array:
        return ln(self.counts / self.counts.sum())

    def scores(self, params: Params, heard: Recordings) -> Array:
        """ln P(utterance | word), (utterances, words)."""
        columns, frames = [], heard.frames.astype(float)
        for w in range(self.k):
            emitted = trellis.emissions(frames, params["means"][w], params["variances"][w])
            stay = np.tile(params["stay"][w], (len(heard.spans), 1))
            alpha = trellis.forward(emitted, heard.bounds, stay)
            columns.append(trellis.log_likelihoods(alpha, heard.bounds, stay))
        return np.column_stack(columns)

    def digest(self, params: Params) -> dict[str, Array]:
        return {"scores": self.scores(params, self.audio)} if self.audio else {}

    def as_start(self, params: Params) -> dict[str, Any]:
        """Only what the flat start would not give again."""
        flat = self.default_start(np.random.default_rng())
        return super().as_start({name: v for name, v in params.items() if not np.array_equal(v, flat[name])})

    def report(self, params: Params) -> dict[str, Any]:
        return {name: dict(zip(self.words, params[name].tolist(), strict=True)) for name in self.shapes}
