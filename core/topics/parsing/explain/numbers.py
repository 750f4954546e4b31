"""Every number of Parsing: the rules, the parses, the chart, inside-outside and the score."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain
from math import exp, isclose
from typing import Self

import numpy as np

from core.algorithms.mixture import NEGLIGIBLE, ln
from core.base.errors import InputError
from core.base.notice import counted
from core.decoding.ranking import Ranking
from core.explain.bound import BoundNumbers, Counted, counts_times_logs
from core.explain.formula import (
    ONE,
    TERMS_KEPT,
    TWO,
    Constant,
    Expression,
    Quantity,
    Why,
    call,
    evaluate,
    long_sum,
)
from core.explain.notation import SIGNIFICANT, word
from core.explain.numbers import NoSuchNumberError, quantity
from core.explain.rankings import RankingNumbers
from core.topics.parsing import wording
from core.topics.parsing.candidates import Candidates, candidates_of
from core.topics.parsing.decode import input_lines
from core.topics.parsing.explain import cache
from core.topics.parsing.explain.formulas import (
    SPELLED,
    expected_uses,
    flip_point,
    over_parses,
    over_sentences,
    rule_product,
)
from core.topics.parsing.flip import Flip, flip_of
from core.topics.parsing.model import Parsing
from core.topics.parsing.parse import QUICK_SECONDS, Parse
from core.topics.parsing.pcfg.chart import Chart
from core.topics.parsing.rule import EMPTY
from core.topics.parsing.scene import ParsingScene

BY_PHRASES = r"P(\text{rule})\,\prod P(\text{part})"

SUMMED = 12  # sentences; a sum over more shows its first terms

UNPARSED = "A sentence with no parse counts against recall; evalb would leave it out."


class ParsingNumbers(RankingNumbers, BoundNumbers):
    """The numbers of a grammar and its sentences at one step."""

    model: Parsing
    scene: ParsingScene
    headlines = (
        "Begin with a guess for each rule",
        "Weigh every parse of each sentence, and count its rules",
        "Turn each symbol's counts into probabilities",
    )
    untwinned = ("measure", "brackets", "phrase")

    # Each rule's probability, as it is given or counted, and products of several.

    def parsed(self, text: str, top: int) -> Parse | None:
        return cache.known_parse(self.model, self.state, text, top)

    def remember(self, text: str, top: int, parse: Parse) -> None:
        cache.remember(self.model, self.state, text, top, parse)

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

        return self.from_log(f"P({self.rule_markup(*steps)})", self.log_product(steps), why)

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
        return self.from_log(r"P(\text{node})", log, why, decimals=decimals)

    # Each tree's probability and posterior, and the value of a rule at which another tree wins.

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
        return self.from_log(symbol, log, why)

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

        return self.from_log("P(s)", parse.log_total, why)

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

    # A cell's best subtree for each symbol, and the ways that compete for it.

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
        return self.from_log(markup, log, why)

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

        return self.from_log(r"P(\text{way})", way.log, why)

    # The E-step's expected counts, the M-step's shares of them, and the likelihood.

    def headline(self) -> str:
        if self.state.expectation.fault:
            return "Nothing can be worked out with this grammar"
        return super().headline()

    def _training(self, row: int) -> Parse:
        if (parse := self.parsed(self.rows.values[self.rows.index(row)], TERMS_KEPT)) is None:
            raise NoSuchNumberError("this sentence is too slow to parse here")
        return parse

    def _training_trees(self, row: int) -> list[Quantity]:
        return [self.training_tree(row, c) for c in range(len(self._training(row).derivations))]

    def quick_parses(self, indices: Iterable[int]) -> list[Parse | None]:
        """Of these sentences of the data, for as long as that keeps nobody waiting."""
        parses, left, fault = list[Parse | None](), 2 * QUICK_SECONDS, self.state.expectation.fault
        for index in indices:
            try:
                seconds = self.model.parse_seconds(self.rows.values[index])
            except InputError:  # The headline says that it is too long.
                seconds = np.inf
            if seconds > min(QUICK_SECONDS, left) or (fault and fault.kind == "sum"):
                parses.append(None)
            else:
                parses.append(self.parsed(self.rows.values[index], TERMS_KEPT))
                left -= seconds
        return parses

    @quantity
    def training_tree(self, row: int, c: int) -> Quantity:
        parse = self._training(row)

        def why() -> Why:
            sentence = f"Parse {c + 1} of sentence {row}: multiply the probabilities of its rules."
            return Why(sentence, rule_product(parse.derivations[c], self.chance), r"\prod_{r} P(r)")

        log = float(parse.log_probabilities[c])
        return self.from_log(f"P(t_{{{c + 1}}})", log, why)

    @quantity
    def training_evidence(self, row: int) -> Quantity:
        parse = self._training(row)

        def why() -> Why:
            tree = over_parses(parse, self._training_trees(row))
            return Why(f"Add up all the parses of sentence {row}.", tree, r"\sum_T P(T)")

        return self.from_log(f"P(s_{{{row}}})", parse.log_total, why)

    @quantity
    def sentence_count(self, r: int, row: int) -> Quantity:
        parse = self._training(row)
        value = float(self.model.expected_counts(self.params, parse.sentence)[r])

        def why() -> Why:
            tree = expected_uses(r, parse, self._training_trees(row), self.training_evidence(row), value)
            return Why(
                f"Each parse of sentence {row} counts for as much as it is likely.",
                tree,
                r"\sum_T P(T\,|\,s)\,n(r,T)",
            )

        return self.number(f"C_{{{row}}}", value, why)

    def _first_rows(self) -> list[int]:
        """Those whose terms a sum shows; none that is slow to parse."""
        rows = self.rows.ids[: SUMMED if len(self.rows) <= SUMMED else TERMS_KEPT].tolist()
        costs = np.cumsum([self.model.parse_seconds(text) for text in self.rows.values[: len(rows)]])
        return [row for row, cost in zip(rows, costs, strict=True) if cost <= QUICK_SECONDS]

    @quantity
    def count(self, r: int) -> Quantity:
        value = float(self.state.expectation.sums["rules"][r])

        def why() -> Why:
            if not (rows := self._first_rows()):
                return Why(
                    f"Inside-outside counted it over {counted(len(self.rows), 'sentence')}.", source="data"
                )
            if len(self.rows) == 1:
                return self.sentence_count(r, rows[0]).why()
            tree = over_sentences([self.sentence_count(r, row) for row in rows], len(self.rows), value)
            return Why("Add up its expected count in each sentence.", tree, r"\sum_s C_s")

        return self.number(f"C({self.rule_markup(r)})", value, why)

    def _learned_chance(self, r: int) -> Why:
        e, left = self.previous, self.model.grammar.rules[r].left
        siblings, is_fixed = self.model.grammar.of(left), e.model.is_fixed
        free, fixed = [s for s in siblings if not is_fixed[s]], [s for s in siblings if is_fixed[s]]
        counts, left = e.state.expectation.sums["rules"][free], self.called(left)
        if counts.sum() <= NEGLIGIBLE:
            return Why(f"No parse uses {left[:30]}, so its rules keep their old values.", e.chance(r))
        tree = e.count(r) / long_sum(counts, lambda n: e.count(free[n]))
        if not fixed:
            formula = rf"\frac{{{e.count(r).symbol}}}{{\sum_γ C({word(left)}\arrow{{}}γ)}}"
            return Why(f"Its expected count, out of those of all the rules for {left[:30]}.", tree, formula)
        taken = long_sum(e.params["rules"][fixed], lambda n: e.chance(fixed[n]))
        formula = rf"(1-\text{{fixed}})\,\frac{{{e.count(r).symbol}}}{{\sum_{{\text{{free}}}} C}}"
        return Why(
            "The free rules divide what the fixed ones leave, by their counts.", (ONE - taken) * tree, formula
        )

    @quantity
    def objective(self) -> Quantity:
        value = self.state.expectation.objective

        def why() -> Why:
            if self.state.expectation.fault or not (rows := self._first_rows()):
                return Why(
                    f"Inside-outside added it up over {counted(len(self.rows), 'sentence')}.", source="data"
                )
            tree = over_sentences(
                [call("ln", self.training_evidence(row)) for row in rows], len(self.rows), value
            )
            return Why(
                "Add up the logarithm of each sentence's probability. EM never lowers this.",
                tree,
                r"\sum_s \text{ln}\,P(s)",
            )

        return self.number(r"\text{ln}\,L", value, why)

    def spell_q(self, e: Self) -> Why:
        counts = e.state.expectation.sums["rules"]
        return Why(
            "The log-likelihood, had we seen trees that use each rule as often as expected.",
            counts_times_logs(Counted(counts, self.params["rules"], lambda r: (e.count(r), self.chance(r)))),
            r"\sum_r C(r)\,\text{ln}\,P(r)",
        )

    # The score on held-out trees.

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


def chart_of(parse: Parse) -> Chart:
    if parse.chart is None:
        raise NoSuchNumberError("the chart was too large to keep")
    return parse.chart
