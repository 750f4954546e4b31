"""The numbers of a sentence's trellis: Viterbi, forward-backward and the greedy path."""

from collections.abc import Callable
from math import exp
from typing import get_args

import numpy as np

from core.decoding.ranking import Without
from core.decoding.tagger.viterbi import Tags
from core.explain.formula import Expression, Quantity, Why, call, log_sum
from core.explain.notation import SIGNIFICANT, word
from core.explain.numbers import quantity
from core.topics.tagging.explain import formulas
from core.topics.tagging.explain.formulas import GIVEN
from core.topics.tagging.explain.tables import TableNumbers

WAYS_SHOWN = 4
WITHOUT: tuple[Without, ...] = get_args(Without)  # An id says which factor is off.


class TrellisNumbers(TableNumbers):
    """The cells of the trellis. Ids are the line, the column, and a state or a tag of that column."""

    def _from_log(self, symbol: str, ln: float, why: Callable[[], Why], tag: int | None = None) -> Quantity:
        """A probability, in a tag's colour if it has one."""
        tint = None if tag is None else self.tag_tint(tag)
        return self.number(symbol, exp(ln), why, component=tint, decimals=SIGNIFICANT, log=float(ln))

    def _transition_factor(self, run: Tags) -> list[Expression]:
        """A transition as a factor; none if the sentence may end anywhere."""
        free = run[-1] == self.tagger.edge and not self.model.stops and run not in self.tagger.runs
        return [] if free else [self.transition(*run)]

    def _emission_factor(self, line: int, t: int, tag: int) -> list[Expression]:
        return [] if tag == self.tagger.edge else [self.emitted(line, t, tag)]

    def _cell(self, letter: str, line: int, t: int, s: int) -> tuple[str, int]:
        """A cell's symbol, and its own tag."""
        state = self.sentence_at(line).trellis().state(t, s)
        names = word("end") if state == (self.tagger.edge,) else self._state_symbol(state)
        return f"{letter}_{{{t}}}({names})", state[-1]

    def _rule(self, operator: str, letter: str, line: int, t: int) -> str:
        """The general form of a step into this column."""
        n = len(self.sentence_at(line).words)
        if t > n:
            return formulas.end_rule(operator, letter, self.tagger.order, n, self.model.stops)
        return formulas.word_rule(operator, letter, self.tagger.order, t)

    @quantity
    def delta(self, line: int, t: int, s: int) -> Quantity:
        trellis = self.sentence_at(line).trellis()
        symbol, tag = self._cell("δ", line, t, s)

        def way(source: int) -> Expression:
            before = [self.delta(line, t - 1, source)] if t > 1 else []
            return call("*", *before, *self._transition_factor(trellis.run(t, source, s)))

        def why() -> Why:
            sources, steps = trellis.sources(t, s)
            best = np.argsort(-(trellis.delta[t - 1][sources] + steps), kind="stable")[:WAYS_SHOWN]
            ways = [way(source) for source in sources[np.sort(best)].tolist()]
            best_way = call("max", *ways) if len(ways) > 1 else ways[0]
            tree = call("*", best_way, *self._emission_factor(line, t, tag))
            formula = self._rule(r"\text{max}", "δ", line, t) if len(sources) > 1 else ""
            return Why(self._ways_in(line, t, s), tree, formula)

        return self._from_log(symbol, trellis.delta[t][s], why, tag)

    def _ways_in(self, line: int, t: int, s: int) -> str:
        trellis = self.sentence_at(line).trellis()
        if t == 1:
            return "The chance that a sentence begins with this tag, and that it gives the word."
        if trellis.delta[t][s] == -np.inf:
            return "Every way in has probability zero."
        source = self.state_name(trellis.state(t - 1, int(trellis.back[t][s])))[:40]
        if (ways := len(trellis.sources(t, s)[0])) == 1:
            return f"The only way in is from {source}."
        some = f" These are the best {WAYS_SHOWN}." if ways > WAYS_SHOWN else ""
        return f"Of {ways} ways in, the best is from {source}: point back to it.{some}"

    @quantity
    def best_path(self, line: int) -> Quantity:
        trellis = self.sentence_at(line).trellis()
        sentence = "The probability of these tags with these words. No other tags have a greater one."
        why, ln = Why(sentence, self.delta(line, trellis.n + 1, 0)), trellis.delta[-1][0]
        return self._from_log("P(t^∗,w)", ln, lambda: why)

    def _forward_sum(self, line: int, t: int, s: int, off: int) -> Why:
        without = WITHOUT[off]
        trellis = self.sentence_at(line).trellis(without)
        sources, _ = trellis.sources(t, s)

        def way(n: int) -> Expression:
            source = int(sources[n])
            before = [self.alpha(line, t - 1, source, off)] if t > 1 else []
            transition = [] if without == "prior" else self._transition_factor(trellis.run(t, source, s))
            return call("*", *before, *transition)

        emission = [] if without == "likelihood" else self._emission_factor(line, t, trellis.state(t, s)[-1])
        if t == 1 and without == "prior":
            return Why("The prior is switched off, so only the word counts.", emission[0])
        ways = trellis.alpha[t - 1][sources]
        if without != "prior":
            ways = ways + np.array([trellis.transitions[trellis.run(t, r, s)] for r in sources.tolist()])
        return Why(
            "As Viterbi does, but add up the ways in where it takes the best.",
            call("*", log_sum(ways, way), *emission),
            self._rule(r"\sum", "α", line, t) if t > 1 and without == "nothing" else "",
        )

    @quantity
    def alpha(self, line: int, t: int, s: int, off: int = 0) -> Quantity:
        symbol, tag = self._cell("α", line, t, s)
        ln = self.sentence_at(line).trellis(WITHOUT[off]).alpha[t][s]
        return self._from_log(symbol, ln, lambda: self._forward_sum(line, t, s, off), tag)

    @quantity
    def beta(self, line: int, t: int, s: int) -> Quantity:
        trellis = self.sentence_at(line).trellis()
        symbol, tag = self._cell("β", line, t, s)

        def why() -> Why:
            if t == trellis.n:
                return Why("Only the end is left.", self.transition(*trellis.run(t + 1, s, 0)))
            targets, steps = trellis.targets(t, s)

            def way(n: int) -> Expression:
                run = trellis.run(t + 1, s, target := int(targets[n]))
                return (
                    self.transition(*run)
                    * self.emitted(line, t + 1, run[-1])
                    * self.beta(line, t + 1, target)
                )

            return Why(
                "The chance of the rest of the sentence from here, over all the ways on.",
                log_sum(steps + trellis.beta[t + 1][targets], way),
                formulas.backward_rule(self.tagger.order, t),
            )

        return self._from_log(symbol, trellis.beta[t][s], why, tag)

    @quantity
    def total(self, line: int, off: int = 0) -> Quantity:
        trellis = self.sentence_at(line).trellis(WITHOUT[off])

        def why() -> Why:
            summed = self._forward_sum(line, trellis.n + 1, 0, off)
            return Why("All the paths together, summed column by column.", summed.tree, summed.formula)

        return self._from_log("Z" if off else "P(w)", trellis.log_evidence, why)

    @quantity
    def tag_posterior(self, line: int, t: int, choice: int) -> Quantity:
        trellis = self.sentence_at(line).trellis()
        tag, size = int(trellis.choices[t][choice]), len(trellis.choices[t])

        def why() -> Why:
            def paths(n: int) -> Expression:
                return self.alpha(line, t, n * size + choice) * self.beta(line, t, n * size + choice)

            return Why(
                f"The share of the paths that give “{self.sentence_at(line).words[t - 1][:30]}” this tag.",
                log_sum(trellis.through(t)[:, choice], paths) / self.total(line),
                formulas.posterior_rule(self.tagger.order, t),
            )

        symbol, ln = f"P(t_{{{t}}}={self._tag_symbol(tag)}{GIVEN}w)", trellis.log_posteriors(t)[choice]
        return self._from_log(symbol, ln, why, tag)

    @quantity
    def greedy_score(self, line: int, t: int, choice: int) -> Quantity:
        trellis = self.sentence_at(line).trellis()
        column, tag = trellis.greedy[t], int(trellis.choices[t][choice])

        def why() -> Why:
            tree = call("*", self.transition(*column.before, tag), *self._emission_factor(line, t, tag))
            return Why("Greedy weighs only this word, after the tags that it has already chosen.", tree)

        symbol = f"s_{{{t}}}({self._tag_symbol(tag)})"
        return self._from_log(symbol, column.scores[choice], why, tag)

    @quantity
    def greedy_path(self, line: int, t: int) -> Quantity:
        """The greedy path's probability up to this column."""
        trellis = self.sentence_at(line).trellis()

        def why() -> Why:
            before = [self.greedy_path(line, t - 1)] if t > 1 else []
            score = self.greedy_score(line, t, trellis.greedy[t].choice)
            return Why("The greedy path so far, times its latest choice.", call("*", *before, score))

        return self._from_log(f"G_{{{t}}}", trellis.greedy[t].so_far, why)

    @quantity
    def shortfall(self, line: int) -> Quantity:
        """Viterbi's path over the greedy one, which must be possible."""
        trellis = self.sentence_at(line).trellis()
        end = trellis.n + 1
        ratio = self.delta(line, end, 0) / self.greedy_path(line, end)
        why = Why("How many times likelier Viterbi's path is than the greedy one.", ratio)
        ln = float(trellis.delta[end][0]) - trellis.greedy[end].so_far
        return self.number(r"\text{odds}", exp(min(ln, 700)), lambda: why, log=ln)
