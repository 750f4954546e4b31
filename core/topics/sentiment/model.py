"""A scene's documents, and the one slow pass over them: tagging. There is nothing for EM to learn."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from core.errors import InputError, unknown
from core.model import Expectation, Model, Params, Shapes
from core.notice import Notice, counted, listed
from core.rows import Array, Rows
from core.topics.sentiment.corpus import corpus_of
from core.topics.sentiment.scene import SentimentScene
from core.topics.sentiment.sources import tagger_of

TAGGING_COST = 25  # of a token, in rows of a mixture


def unknown_parts(scene: SentimentScene, rows: Rows) -> tuple[str, ...]:
    return tuple(part for part in scene.parts if scene.needs_tags and part not in tagger_of(rows).tags)


def cost(scene: SentimentScene, rows: Rows) -> float:
    tokens = (len(rows.sources[key].arrays["tokens"]) for key in ("training", "test") if key in rows.sources)
    return TAGGING_COST * sum(tokens) * scene.needs_tags


class Sentiment(Model):
    """It outlives a change of model, smoothing or input, so it holds none of them."""

    def __init__(self, scene: SentimentScene, rows: Rows) -> None:
        self.corpora = {key: corpus_of(source) for key, source in rows.sources.items() if key != "tagged"}
        self.training, self.test = self.corpora["training"], self.corpora.get("test")
        super().__init__(rows, len(self.training.classes), [])
        self.needs_tags, self.test_labels = scene.needs_tags, self._test_labels()
        for part in unknown_parts(scene, rows):
            known = tagger_of(rows).tags
            raise InputError(
                f"the tagger has no tag {part[:30]!r}; it has {listed(known, 50)}", where="parts"
            )

    def _test_labels(self) -> Array:
        """As the training numbers its classes."""
        if self.test is None:
            return np.zeros(0, int)
        numbers = {name.casefold(): c for c, name in enumerate(self.training.classes)}
        for name in self.test.classes:
            if name.casefold() not in numbers:
                raise unknown("class", name, self.training.classes, where="test")
        return np.asarray(
            np.array([numbers[name.casefold()] for name in self.test.classes])[self.test.labels]
        )

    def expect(self, params: Params) -> Expectation:
        """Each token's tag."""
        keys = [key for key in ("training", "test") if key in self.corpora and self.needs_tags]
        tags = {key: tagger_of(self.rows).tag_numbers(self.corpora[key].sentences()) for key in keys}
        return Expectation(0, {key: numbers.astype(np.int8) for key, numbers in tags.items()})

    def notices(self, params: Params, sums: Mapping[str, Array]) -> list[Notice]:
        if self.test is None:
            return []
        seen = set(self.training.texts.tolist())
        repeated = sum(text in seen for text in self.test.texts.tolist())
        message = (
            f"The training has seen {counted(repeated, 'document')} of the test, which flatters the score."
        )
        return [Notice("overlap", message)] * bool(repeated)

    def report(self, params: Params) -> dict[str, Any]:
        priors = np.bincount(self.training.labels) / len(self.training)
        return {"priors": dict(zip(self.training.classes, priors.tolist(), strict=True))}

    @property
    def learns(self) -> bool:
        return False

    @property
    def shapes(self) -> Shapes:
        return {}

    def default_start(self, random: np.random.Generator) -> Params:
        return {}

    def admit(self, params: Params) -> tuple[Params, list[Notice]]:
        return params, []

    def maximize(self, sums: Mapping[str, Array], old: Params) -> Params:
        return old
