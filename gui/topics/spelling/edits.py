"""The changes that the views of Spelling offer: to the input, to a cell, and to a word's count."""

import re
from functools import partial

from core.em.position import Position
from core.files.numerals import read_number
from core.topics.spelling import editing
from core.topics.spelling.edits import Cell
from core.topics.spelling.explain.numbers import SpellingNumbers
from gui.picture.picture import Target
from gui.session.session import Session
from gui.topics.spelling.selection import Selection
from gui.views.input_bar import InputBar

_THOUSANDS = re.compile(r"[1-9]\d*(?:,\d{2,3})*,\d{3}(?:\.\d*)?")  # Any other comma marks decimals.


class Edits:
    """Turns what is typed on the stage into changes of the scene."""

    def __init__(self, session: Session, selection: Selection) -> None:
        self.session, self._selection = session, selection
        self.input = InputBar(
            session, "The typed word", selection.forget, lambda _: {"meant": "", "why_not": ""}
        )

    def show_ranking(self, word: str, why_not: str = "") -> None:
        self.input.set(word, why_not=why_not)
        self.session.display(view="ranking")
        self.session.go(Position(self.session.position.stop, "input/1/product"))

    def equip_cell(self, target: Target, numbers: SpellingNumbers, cell: Cell) -> None:
        """What is typed is what was on show: the count, or else the probability that it is to give."""
        if target.quantity is None:  # It is being predicted.
            return
        channel, is_count = numbers.channel(), target.quantity.address.quantity == "cell_count"

        def set_count(text: str) -> None:
            count = read_number(text) if is_count else editing.count_for(channel, cell, read_number(text))
            self.session.change(partial(editing.with_cell, cell=cell, count=count))

        target.action, target.name = partial(self._selection.choose_cell, cell), f"{cell}, {target.name}"
        target.typed, target.text = set_count, f"{target.quantity.value:.6g}"

    def equip_prior(self, target: Target, numbers: SpellingNumbers, word: str) -> None:
        """What is typed is a count, or else the prior that it is to give."""
        lexicon, unlisted = numbers.model.lexicon, numbers.corrector.unlisted
        own = lexicon.counts[lexicon.id(word)]

        def set_count(text: str) -> None:
            text = text.removeprefix("count").strip()
            value = read_number(text.replace(",", "") if _THOUSANDS.fullmatch(text) else text)
            count = editing.count_for_prior(lexicon, word, value, unlisted) if 0 < value < 1 else value
            self.session.change(lambda run, _: editing.with_word(run, word, count))

        target.name = f"{target.name} Its count"
        target.typed, target.text = set_count, f"count {own:,.0f}"
