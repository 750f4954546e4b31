"""The word that is looked at, and what follows from it: the senses' colours, and the link to explain."""

from functools import cached_property

from core.topics.senses.lexicon import Lexicon

COLOURS = 7


class Focus:
    """The word that is looked at: the first that matches what was typed, or else the lexicon's default."""

    def __init__(self, lexicon: Lexicon, typed: str) -> None:
        self.lexicon, self.matches = lexicon, lexicon.search(typed)

    @property
    def word(self) -> int:
        return self.matches[0] if self.matches else self.lexicon.default_word

    @cached_property
    def senses(self) -> list[int]:
        return self.lexicon.ranked_senses(self.word)

    def leading_link(self, side: int | None) -> int:
        """What a step that updates this side is about: the word, or else an ambiguous translation of it."""
        lexicon = self.lexicon
        if side is not None and side != lexicon.sides[self.word]:
            found = [lexicon.links_to(sense, side) for sense in self.senses]
            links = [int(link) for each in found for link in sorted(each, key=lambda n: -lexicon.count[n])]
            if links:
                return max(links, key=lambda link: lexicon.sizes[lexicon.word[link]] > 1)
        # Before any step, the sense with the most votes would give the answer away.
        return lexicon.link(self.word, lexicon.senses[min(self.senses) if side is None else self.senses[0]])

    def colour(self, sense: str) -> int | None:
        """Where there are too many senses for the colours, only this word's have one."""
        n = self.lexicon.sense_named[sense]
        if len(self.lexicon.senses) <= COLOURS:
            return n
        return self.senses.index(n) % COLOURS if n in self.senses else None
