"""The keys of a sentiment scene."""

from typing import Annotated, Literal

from msgspec import Meta, field

from core.decoding.ranking import RankedScene
from core.em.corpora import EVERYDAY, corpus_texts

MAX_FOLDS = 100
MAX_SMOOTHING = 1e9

Kind = Literal["bernoulli", "binary", "multinomial"]
# Not Bernoulli: after long reviews, the words that a short one lacks would outweigh those it has.
DEFAULT_MODEL: Kind = "binary"
IMPROVEMENTS, FEATURES = ("only_parts", "drop_objective"), ("negation", "pairs", "stems")
SWITCHES = {key: 1 << place for place, key in enumerate(IMPROVEMENTS + FEATURES)}  # each key's bit
IMPROVEMENT_CHOICES = 1 << len(IMPROVEMENTS)  # neither, parts of speech, sentences, both: the lowest bits


class SentimentScene(RankedScene, frozen=True, kw_only=True, omit_defaults=True):
    """A review to classify, the documents to learn from, and the model's settings."""

    input: str | None = None
    input_file: str | None = None
    training: str | None = None
    training_file: str | None = None
    corpus: str | None = None
    test: str | None = None
    test_file: str | None = None
    model: Kind = DEFAULT_MODEL
    smoothing: Annotated[float, Meta(ge=0, le=MAX_SMOOTHING)] = 1.0
    folds: Annotated[int, Meta(ge=2, le=MAX_FOLDS)] | None = None  # of cross-validation, in place of `test`
    held_out: Annotated[int, Meta(ge=1)] | None = None  # judge the input without this document's fold
    negation: bool = False  # after a negation, bad is NOT_bad
    pairs: bool = False  # two words in a row are a feature too
    stems: bool = False  # a word's inflections count as one
    measure: bool = False  # score both improvements, even while they are off
    only_parts: bool = False
    parts: list[str] = field(default_factory=lambda: ["ADJ"])  # of speech, which `only_parts` keeps
    tagged: str | None = None  # what the tagger learns from
    tagged_file: str | None = None
    drop_objective: bool = False
    subjectivity: str | None = None  # what the second classifier learns from
    subjectivity_file: str | None = None

    display_keys = (
        *("input", "top", "without", "why_not", "seed", "model", "smoothing", "folds", "held_out"),
        *("measure", "parts", *SWITCHES),
    )
    unused_keys = ("data", "data_file", "k", "start", "fixed", "restarts", "iterations", "edit")
    training_keys = ("training",)

    def has(self, key: str) -> bool:
        """Whether the scene gives this collection, so that the built-in one is not used."""
        is_published = self.corpus != EVERYDAY and key in corpus_texts(self)
        return getattr(self, key) is not None or key in self.files or is_published

    @property
    def switches(self) -> int:
        """The switches that are on, as the sum of their bits."""
        return sum(bit for key, bit in SWITCHES.items() if getattr(self, key))

    @property
    def unimproved(self) -> int:
        """The switches, with both improvements off."""
        return self.switches - self.switches % IMPROVEMENT_CHOICES

    @property
    def needs_tags(self) -> bool:
        return self.only_parts or self.measure
