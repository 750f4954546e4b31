"""Every number of Spelling."""

from core.explain.formula import (
    Constant,
    Quantity,
    Why,
)
from core.explain.numbers import quantity
from core.topics.spelling.explain.channel import ChannelNumbers
from core.topics.spelling.explain.context import ContextNumbers
from core.topics.spelling.explain.typos import TypoNumbers


class SpellingNumbers(ContextNumbers, ChannelNumbers, TypoNumbers):
    """Those of the prior, the channel and EM, with the score on a test."""

    @quantity
    def tally(self, which: int, count: int) -> Quantity:
        symbol, sentence = (
            ("right", "The best candidate was the word meant this often."),
            ("tried", "So many words were tried."),
        )[which]
        return self.datum(rf"\text{{{symbol}}}", count, sentence)

    @quantity
    def accuracy(self, right: int, tried: int) -> Quantity:
        def why() -> Why:
            return Why(
                "The share of the words that are corrected to what was meant.",
                Constant(100) * (self.tally(0, right) / self.tally(1, tried)),
            )

        return self.number(r"\text{accuracy}", 100 * right / tried, why, decimals=1, unit="%")
