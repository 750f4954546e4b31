"""The numbers of the CKY chart of line `i`."""

from core.explain.formula import (
    Quantity,
    Why,
    call,
)
from core.explain.notation import word
from core.explain.numbers import NoSuchNumberError, quantity
from core.topics.parsing import wording
from core.topics.parsing.explain.parses import ParseNumbers
from core.topics.parsing.parse import Parse
from core.topics.parsing.pcfg.chart import Chart
from core.topics.parsing.rule import EMPTY


class ChartNumbers(ParseNumbers):
    """A cell's best subtree for each symbol, and the ways that compete for it."""

    def chart(self, i: int) -> Chart:
        return chart_of(self.known_candidates(i).parse)

    @quantity
    def cell(self, i: int, start: int, end: int, symbol: int) -> Quantity:
        """The likeliest subtree of this symbol over these words, or over none."""
        chart, grammar = self.chart(i), self.model.grammar
        name = grammar.symbols[symbol]

        def why() -> Why:
            count, called = len(chart.ways(start, end, name)), self.called(name)[:30]
            where = "over these words" if start < end else "with no words"
            if not count:
                return Why(f"No rule builds {called} {where}.", source="data")
            if count == 1:
                return self.way(i, start, end, symbol, 0).why()
            context = wording.context(grammar, [name])
            return Why(
                f"Of the ways to build {called} {where}, keep the likeliest.{context}",
                call("max", *(self.way(i, start, end, symbol, n) for n in range(min(3, count)))),
                r"\text{max}\,P(\text{way})",
            )

        span = f"{start + 1},{end}" if start < end else word(EMPTY)
        log, markup = float(chart.best(start, end, name)), f"δ_{{{span}}}({word(self.called(name))})"
        return self.probability(markup, log, why)

    @quantity
    def way(self, i: int, start: int, end: int, symbol: int, n: int) -> Quantity:
        grammar = self.model.grammar
        if n >= len(ways := self.chart(i).ways(start, end, grammar.symbols[symbol])):
            raise NoSuchNumberError("there are not so many ways")
        way = ways[n]

        def why() -> Why:
            cells = [self.cell(i, a, b, grammar.symbols.index(name)) for name, a, b in way.parts]
            if not cells:
                sentence = f"The rule that gives {'this word' if start < end else 'no words'}."
            elif len(set(way.splits)) < len(way.splits):
                sentence = "The rule, times the best of each of its parts. ε marks a part with no words."
            else:
                sentence = "The rule, times the best of each of its parts."
            rule = self.long_rule(*way.rules) if len(way.rules) > 1 else self.chance(*way.rules)
            return Why(
                sentence + wording.context(grammar, [grammar.symbols[symbol]]), call("*", rule, *cells)
            )

        return self.probability(r"P(\text{way})", way.log, why)


def chart_of(parse: Parse) -> Chart:
    if parse.chart is None:
        raise NoSuchNumberError("the chart was too large to keep")
    return parse.chart
