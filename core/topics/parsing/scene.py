"""The keys of a parsing scene."""

from typing import Annotated, Literal

from msgspec import Meta

from core.decoding.ranking import RankedScene
from core.em.corpora import corpus_texts

MAX_WORDS = 200


class ParsingScene(RankedScene, frozen=True, kw_only=True, omit_defaults=True):
    """A grammar or a treebank, the sentences to parse or to learn from, and trees to score or to draw."""

    grammar: str | None = None
    grammar_file: str | None = None
    treebank: str | None = None
    treebank_file: str | None = None
    corpus: str | None = None
    plain: bool = False  # a treebank's rules just as they are counted: not marked, split or smoothed
    tree: str | None = None  # only to draw
    tree_file: str | None = None
    input: str | None = None
    input_file: str | None = None
    test: str | None = None  # held-out trees
    test_file: str | None = None
    test_words: Annotated[int, Meta(ge=1, le=MAX_WORDS)] = 25  # Longer sentences are not scored.
    tokenised: bool = False
    rescale: bool = False
    excerpt: bool = False  # some rules are left out, so a symbol's may sum to less than 1
    prepare: Literal["", "input", "test"] = ""  # what a worker is to parse for the window

    display_keys = (
        *("input", "input_file", "tree", "tree_file", "test", "test_file"),
        *("test_words", "top", "without", "why_not", "seed"),
    )
    unused_keys = ("k", "restarts")
    training_keys = ("grammar", "treebank")

    @property
    def is_loosened(self) -> bool:
        return self.corpus == "everyday" and not self.plain

    def has(self, key: str) -> bool:
        return getattr(self, key) is not None or key in self.files or key in corpus_texts(self)
