"""The pairs as they stand at one step of a run."""

from functools import cached_property

import numpy as np

from core.base.rows import Array, Rows
from core.topics.translation.corpus import Links, Slots, corpus_of, ranges, sides
from core.topics.translation.read import later_pairs
from core.topics.translation.scene import TranslationScene
from core.topics.translation.words import spelled_name


class Pairs:
    """The two sides of the present rows, numbered as in the `corpus` of all the run's steps."""

    def __init__(self, scene: TranslationScene, rows: Rows) -> None:
        self.rows, self.has_null, self._tokenised = rows, scene.null, scene.tokenised
        later = later_pairs(scene)
        self.corpus = corpus = corpus_of(rows.sources["data"], later)
        places = {pair: n for n, pair in enumerate(later, start=len(corpus.foreign.lengths) - len(later))}
        present, edited = rows.ids - 1, rows.lines == 0
        present[edited] = [places[pair] for pair in rows.values[edited].tolist()]
        self.first_place = 0 if self.has_null else 1  # of an English sentence, where NULL's is 0
        self.foreign = corpus.foreign.taking(present)
        self.english = corpus.english.taking(present, self.first_place)

    def words(self, row: int) -> tuple[list[str], list[str]]:
        """A pair's foreign words, and the English ones that they may pick."""
        foreign, english = sides(self.rows.values[self.rows.index(row)])
        return foreign, ["", *english] if self.has_null else english

    def length(self, width: int) -> int:
        """l, for an English side of so many places."""
        return width - 1 if self.has_null else width

    def name(self, e: int) -> str:
        """The name of an English word. A text may have a word NULL of its own."""
        return self.english.words[e] or ("NULL word" if "NULL" in self.corpus.english.ids else "NULL")

    def spelled(self, name: str) -> str:
        return spelled_name(name, self._tokenised)

    @property
    def uniform(self) -> float:
        return 1 / max(1, len(self.foreign.present))

    @cached_property
    def links(self) -> Links:
        return self.corpus.links(self.foreign, self.english)

    @cached_property
    def met(self) -> Array:
        """For each cell, whether its words meet in these pairs."""
        return np.bincount(self.links.cells, minlength=len(self.corpus.keys)) > 0

    @cached_property
    def slots(self) -> Slots:
        widths = np.maximum(1, self.corpus.english.lengths - self.first_place)
        return Slots(self.corpus.foreign.lengths, widths)

    @cached_property
    def link_slots(self) -> Array:
        m, width = self.foreign.lengths, self.english.lengths
        return ranges(self.slots.block(m, width), m * width)
