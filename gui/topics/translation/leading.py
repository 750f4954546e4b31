"""The link that the views of the training explain, until a number is clicked."""

from dataclasses import replace
from typing import NamedTuple

from core.explain.formula import Quantity
from core.explain.notation import SIGNIFICANT
from core.topics.translation.explain.notation import code
from core.topics.translation.explain.numbers import TranslationNumbers
from gui.topics.translation.selection import Selection


class Link(NamedTuple):
    """Foreign place j and English place i of a pair."""

    row: int
    j: int
    i: int

    def words(self, numbers: TranslationNumbers) -> tuple[int, int]:
        """Its two words, as the ids of t and of a count."""
        foreign, english = numbers.pairs.words(self.row)
        return code(foreign[self.j]), code(english[self.i])


def strongest_link(numbers: TranslationNumbers, selection: Selection) -> Link:
    """The chosen foreign word's strongest link to any word but NULL. There must be a pair."""
    row, j = selection.focus(numbers)
    responsibilities = (numbers.linked(row) or numbers).responsibilities(row)[j]
    first = 1 if numbers.pairs.has_null else 0
    return Link(row, j, first + int(responsibilities[first:].round(9).argmax()))


def readable(entry: Quantity) -> Quantity:
    """An entry that would be written 0.00 gets its significant figures."""
    return replace(entry, decimals=SIGNIFICANT) if 0 < entry.value < 0.005 else entry
