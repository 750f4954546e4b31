"""Every number of Parsing."""

from core.explain.formula import (
    TWO,
    Constant,
    Quantity,
    Why,
    evaluate,
)
from core.explain.numbers import quantity
from core.topics.parsing.explain.chart import ChartNumbers
from core.topics.parsing.explain.inside_outside import InsideOutsideNumbers

UNPARSED = "A sentence with no parse counts against recall; evalb would leave it out."


class ParsingNumbers(ChartNumbers, InsideOutsideNumbers):
    """Those of the parses, the chart and inside-outside, with the score on held-out trees."""

    untwinned = ("measure", "brackets", "phrase")

    @quantity
    def brackets(self, which: int, count: int) -> Quantity:
        name, sentence = (
            ("matched", "Labelled brackets that are both in our trees and in the held-out ones."),
            ("found", "Labelled brackets in our trees."),
            ("wanted", "Labelled brackets in the held-out trees, also in those that we could not parse."),
        )[which]
        return self.datum(rf"\text{{{name}}}", count, sentence)

    @quantity
    def measure(self, which: int, matched: int, found: int, wanted: int) -> Quantity:
        """F1, precision or recall, in per cent."""
        right, ours, theirs = (self.brackets(n, count) for n, count in enumerate((matched, found, wanted)))
        name, sentence, share = (
            ("F1", f"The harmonic mean of precision and recall. {UNPARSED}", TWO * right / (ours + theirs)),
            ("precision", "How many of our brackets are right.", right / ours),
            ("recall", f"How many of the right brackets we found. {UNPARSED}", right / theirs),
        )[which]
        why = Why(sentence, Constant(100) * share)
        return self.number(rf"\text{{{name}}}", 100 * float(evaluate(share)), lambda: why, decimals=1)
