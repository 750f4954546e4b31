"""The numbers of the input's parses. `i` is a line of the input, and `c` one of its parses, from 0."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from itertools import chain

from core.base.errors import InputError
from core.decoding.ranking import Ranking
from core.explain.formula import (
    ONE,
    Expression,
    Quantity,
    Why,
    call,
)
from core.explain.notation import word
from core.explain.numbers import NoSuchNumberError, quantity
from core.explain.rankings import RankingNumbers
from core.topics.parsing.candidates import Candidates, candidates_of
from core.topics.parsing.decode import input_lines
from core.topics.parsing.explain.formulas import (
    SPELLED,
    flip_point,
    over_parses,
    rule_product,
)
from core.topics.parsing.explain.rules import RuleNumbers
from core.topics.parsing.flip import Flip, flip_of

BY_PHRASES = r"P(\text{rule})\,\prod P(\text{part})"


class ParseNumbers(RuleNumbers, RankingNumbers):
    """Each tree's probability and posterior, and the value of a rule at which another tree wins."""

    @cached_property
    def lines(self) -> list[str]:
        return input_lines(self.run) or self.rows.values[:1].tolist()

    @property
    def line(self) -> int:
        """The one that this stage is about."""
        return self.position.stage.line

    @property
    def top(self) -> int:
        return max(2, self.scene.top)

    def obstacle(self, i: int) -> str:
        """Why this line cannot even be tried, if it cannot."""
        if not self.model.grammar.rules:
            if "tree" in self.rows.sources:
                return "There is no grammar yet, only trees."
            return "There is no grammar yet: Edit has a place for one."
        if (fault := self.state.expectation.fault) and fault.kind == "sum":
            if self.model.could_be_excerpt:
                return "The rules do not sum to 1. Are some left out?"
            return "The rules must sum to 1 first."
        if i >= len(self.lines):
            return "Click the box, or press T, and type a sentence."
        try:
            return "" if self.model.sentence(self.lines[i]).words else "There are no words in this line."
        except InputError as error:
            return f"{error.cause[0].upper()}{error.cause[1:]}."

    @cached_property
    def _candidates(self) -> dict[int, Candidates]:
        return {}

    def candidates(self, i: int) -> Candidates | None:
        """None at an obstacle, and while a worker is parsing."""
        known = self._candidates
        if i not in known and not self.obstacle(i) and (parse := self.parsed(self.lines[i], self.top)):
            known[i] = candidates_of(self.model.grammar, self.params["rules"], parse, self.scene.why_not)
        return known.get(i)

    def known_candidates(self, i: int) -> Candidates:
        if (candidates := self.candidates(i)) is None:
            raise NoSuchNumberError("this sentence has not been parsed")
        return candidates

    def ranking(self, *question: int) -> Ranking:
        return self.known_candidates(question[0]).ranking

    def seen(self, *question: int) -> str:
        return "s"

    def named(self, *ids: int) -> str:
        name = self.name(*ids)
        return f"t_{{{name[1:]}}}" if name[1:].isdecimal() else "T"

    @quantity
    def prior(self, *ids: int) -> Quantity:
        i, c = ids
        derivation = self.known_candidates(i).derivations[c]

        def why() -> Why:
            sentence = f"Multiply the probabilities of its {len(derivation)} rules."
            if self._are_many(derivation):
                return Why(f"{sentence[:-1]}, a phrase at a time.", self._by_phrases(i, c, 0), BY_PHRASES)
            if len(derivation) > SPELLED and any(self.params["rules"][list(derivation)] == 1):
                sentence += " Those of 1 are left out."
            return Why(sentence, rule_product(derivation, self.chance), r"\prod_{r} P(r)")

        return self.factor(ids, f"P({self.named(*ids)})", float(self.ranking(i).log_priors[c]), why)

    def _are_many(self, rules: Iterable[int]) -> bool:
        """Too many for one line of the card. A treebank's probabilities have more digits."""
        factors = {r for r in rules if self.params["rules"][r] != 1}
        return len(factors) > (SPELLED - 2 if self.model.grammar.from_treebank else SPELLED + 4)

    def _rules_under(self, i: int, c: int, node: int) -> list[int]:
        tree, rules = self.known_candidates(i).trees[c]
        return [*chain(*rules[node : tree.ends[node]])]

    def of_subtree(self, i: int, c: int, node: int) -> Quantity:
        """The number beside a triangle."""
        rules = self._rules_under(i, c, node)
        return self.phrase(i, c, node) if self._are_many(rules) else self.of_node(rules)

    def _by_phrases(self, i: int, c: int, node: int) -> Expression:
        tree, rules = self.known_candidates(i).trees[c]
        parts = [self.of_subtree(i, c, child) for child in tree.children[node] if rules[child]]
        return call("*", *([self.of_node(rules[node])] if rules[node] else []), *parts)

    @quantity
    def phrase(self, i: int, c: int, node: int) -> Quantity:
        def why() -> Why:
            sentence = "This phrase's own rule, times each of its parts."
            return Why(sentence, self._by_phrases(i, c, node), BY_PHRASES)

        log = self.log_product(self._rules_under(i, c, node))
        symbol = f"P({word(self.known_candidates(i).tree(c).labels[node])})"
        return self.probability(symbol, log, why)

    @quantity
    def likelihood(self, *ids: int) -> Quantity:
        why = Why("A tree has the words at its leaves, so it can give no other sentence.", source="data")
        return self.factor(ids, rf"P(s\,|\,{self.named(*ids)})", 0, lambda: why)

    def _product(self, *ids: int) -> Quantity:
        return self.prior(*ids)

    @quantity
    def evidence(self, *question: int) -> Quantity:
        parse = self.known_candidates(question[0]).parse

        def why() -> Why:
            terms = [self.prior(*question, c) for c in range(len(parse.derivations))]
            if parse.is_in_pieces:
                return Why("With no whole parse, the one row of pieces stands for the sentence.", terms[0])
            return Why(
                "The sentence's probability: add up all its parses.",
                over_parses(parse, terms),
                r"\sum_T P(T)",
            )

        return self.probability("P(s)", parse.log_total, why)

    @quantity
    def odds(self, *ids: int) -> Quantity:
        candidates, odds = self.known_candidates(ids[0]), super().odds(*ids)
        ours, best = (Counter(candidates.derivations[c]) for c in (ids[1], candidates.ranking.winners[0]))

        def why() -> Why:
            winner = self.name(ids[0], candidates.ranking.winners[0])
            sentence = f"{winner} against {self.name(*ids)}: the rules that they share cancel."
            above, below = (
                rule_product(rules.elements(), self.chance) if rules else ONE
                for rules in (best - ours, ours - best)
            )
            return Why(
                sentence,
                above / below,
                "" if (best - ours).total() <= 2 else r"\frac{\prod P(r)}{\prod P(r')}",
            )

        return replace(odds, why=why)

    def flip_of(self, i: int, r: int) -> Flip | None:
        model, rules = self.model, self.model.grammar.rules
        if model.parameters.fixed and model.is_fixed[list(model.grammar.of(rules[r].left))].any():
            return None
        if (candidates := self.candidates(i)) is None:
            return None
        siblings = [s for s in set[int]().union(*candidates.derivations) if rules[s].left == rules[r].left]
        return flip_of(
            candidates.derivations, candidates.ranking.log_priors, r, siblings, float(self.params["rules"][r])
        )

    @quantity
    def flip(self, i: int, r: int) -> Quantity:
        if (flip := self.flip_of(i, r)) is None:
            raise NoSuchNumberError("no value of this rule changes the winner")

        def why() -> Why:
            names = f"{self.name(i, flip.leader)} and {self.name(i, flip.other)}"
            sentence = f"At this value, with its siblings rescaled, {names} tie."
            if flip.uses and flip.sibling_uses:
                sentence += " p is on both sides, so it was found by search."
            leader, other = self.prior(i, flip.leader), self.prior(i, flip.other)
            return Why(sentence, flip_point(flip, self.chance(r), leader, other))

        decimals = 2 if 0.01 < flip.value < 0.99 else 4
        return self.number("p", flip.value, why, decimals=decimals)
