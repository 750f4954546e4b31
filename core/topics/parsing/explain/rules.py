"""The numbers of the grammar's rules. `r` is a rule, and `s` a symbol."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from math import exp, isclose

from core.algorithms.mixture import ln
from core.base.notice import counted
from core.explain.formula import (
    Quantity,
    Why,
)
from core.explain.notation import SIGNIFICANT, word
from core.explain.numbers import Numbers, quantity
from core.topics.parsing import wording
from core.topics.parsing.explain import cache
from core.topics.parsing.explain.formulas import (
    rule_product,
)
from core.topics.parsing.model import Parsing
from core.topics.parsing.parse import Parse
from core.topics.parsing.scene import ParsingScene


class RuleNumbers(Numbers):
    """Each rule's probability, as it is given or counted, and products of several."""

    model: Parsing
    scene: ParsingScene

    def parsed(self, text: str, top: int) -> Parse | None:
        return cache.known_parse(self.model, self.state, text, top)

    def remember(self, text: str, top: int, parse: Parse) -> None:
        cache.remember(self.model, self.state, text, top, parse)

    def probability(self, symbol: str, log: float, why: Callable[[], Why]) -> Quantity:
        return self.number(symbol, exp(log), why, decimals=SIGNIFICANT, log=log)

    def log_product(self, rules: Iterable[int]) -> float:
        return float(ln(self.params["rules"][list(rules)]).sum())

    def called(self, symbol: str) -> str:
        return wording.category(self.model.grammar, symbol)

    def rule_markup(self, *rules: int) -> str:
        steps = [self.model.grammar.rules[r] for r in rules]
        return wording.rule_markup(self.called(steps[0].left), wording.right_side(self.model.grammar, steps))

    def is_drawn(self, parameter: str) -> bool:
        return False

    @quantity
    def chance(self, r: int) -> Quantity:
        at, value = self.owner("rules", r), float(self.params["rules"][r])

        def why() -> Why:
            if at.position.stop:
                return at.unless_given("rules", r, lambda: at._learned_chance(r))()
            if self.model.grammar.from_treebank and isclose(value, self.model.written[r]):
                return at._counted_chance(r)
            return Why("The grammar gives the rule this probability.", source="start")

        decimals = 2 if value >= 0.005 or not value or self.model.learns else SIGNIFICANT
        return at.number(f"P({self.rule_markup(r)})", value, why, decimals=decimals)

    @abstractmethod
    def _learned_chance(self, r: int) -> Why: ...

    def _counted_chance(self, r: int) -> Why:
        grammar = self.model.grammar
        context = wording.rule_context(grammar, r)
        uses, total = self.rule_uses(r), self.symbol_uses(int(grammar.lefts[r]))
        if isclose(uses.value, self.model.written[r] * total.value):
            return Why(f"Its share of this symbol's uses in the treebank.{context}", uses / total)
        unseen = "rare words" if any(grammar.rules[r].is_word) else "rules that differ in one kindred part"
        times = counted(int(total.value), "time")
        sentence = f"Counted {uses.value:,.0f} of {times}, then smoothed for {unseen}."
        return Why(sentence + context, source="data")

    @quantity
    def rule_uses(self, r: int) -> Quantity:
        sentence = (
            f"How often the treebank's trees use this rule.{wording.rule_context(self.model.grammar, r)}"
        )
        return self.datum(f"N({self.rule_markup(r)})", self.model.counted[r], sentence)

    @quantity
    def symbol_uses(self, s: int) -> Quantity:
        name = self.model.grammar.symbols[s]
        total = self.model.counted[list(self.model.grammar.of(name))].sum()
        called, context = self.called(name), wording.context(self.model.grammar, [name])
        return self.datum(f"N({word(called)})", total, f"How often the treebank has {called[:30]}.{context}")

    @quantity
    def long_rule(self, *steps: int) -> Quantity:
        def why() -> Why:
            sentence = "A long rule is chosen one child at a time, each knowing the child before."
            return Why(sentence, rule_product(steps, self.chance))

        return self.probability(f"P({self.rule_markup(*steps)})", self.log_product(steps), why)

    def of_node(self, rules: Sequence[int]) -> Quantity:
        """The number beside a node that stands for these rules. One with no sibling cannot change it."""
        free = [r for r in rules if self.model.has_siblings(r)] or rules[:1]
        return self.chance(free[0]) if len(free) == 1 else self.together(*free)

    @quantity
    def together(self, *rules: int) -> Quantity:
        def why() -> Why:
            sentence = "This node stands for several rules: multiply them."
            return Why(
                sentence, rule_product(rules, self.chance), r"\prod_{r} P(r)" if len(rules) > 2 else ""
            )

        log = self.log_product(rules)
        decimals = 2 if exp(log) >= 0.1 else SIGNIFICANT
        return self.number(r"P(\text{node})", exp(log), why, decimals=decimals, log=log)
