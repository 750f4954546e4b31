"""The parameters and the two steps. `row` is a question's number, i an inhabitant, and a and b answers."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from typing import Self

import numpy as np

from core.algorithms.mixture import NEGLIGIBLE, ln
from core.base.notice import counted
from core.base.rows import Array
from core.explain.bound import BoundNumbers, Counted, counts_times_logs
from core.explain.formula import ONE, Constant, Expression, Quantity, Why, call, log_sum, long_sum
from core.explain.notation import word
from core.explain.numbers import NoSuchNumberError, quantity
from core.explain.textbook import MIXTURE
from core.topics.liars.algorithm import BLANK
from core.topics.liars.model import Inference, Liars
from core.topics.liars.raters import MARGIN
from core.topics.liars.survey import Survey

FACTORS = 7  # of a product, on one card
PRODUCT = r"\prod_i P(x_{qi}\,|\,a)"
MATRIX_ROW = "that row of each matrix applies"
JOINT = rf"π_a\,{PRODUCT}"


class EmNumbers(BoundNumbers):
    """The raters, the priors, and each question's posterior, at one step."""

    textbook = MIXTURE
    model: Liars
    headlines = (
        "Begin with a guess at everyone's honesty",
        "Weigh each answer by who gave it",
        "Judge each inhabitant by their expected truths",
    )

    def headline(self) -> str:
        if self.model.has_matrices and self.position.is_m_step:
            return "Recount what each one says for each truth"
        return super().headline()

    @property
    def survey(self) -> Survey:
        return self.model.survey

    @cached_property
    def known(self) -> Array:
        return self.model.parameters.known(self.params)

    @property
    def inference(self) -> Inference:
        return self.model.inference(self.state)

    @property
    def posteriors(self) -> Array:
        return self.inference.posteriors

    @cached_property
    def honesties(self) -> Array:
        return self.model.raters.honesties(self.params)

    def matrix(self, i: int) -> Array:
        return self.model.raters.matrix(self.params[self.model.raters.parameter][i])

    def in_e_step(self, indices: Array) -> Array:
        """Also false for a question that has been locked or unlocked since the E-step."""
        is_current, e = super().in_e_step(indices), self.e_step
        if e and e is not self:
            for place in np.flatnonzero(is_current):
                q = indices[place]
                is_current[place] = self.known[q] == e.known[e.rows.index(int(self.rows.ids[q]))]
        return is_current

    def _question(self, row: int) -> str:
        return self.survey.questions[self.rows.index(row)]

    def _pair(self, row: int, a: int) -> str:
        return f"{word(self._question(row))},{word(self.survey.answers[a])}"

    def _of(self, letter: str, i: int) -> str:
        return f"{letter}_{{{word(self.survey.inhabitants[i])}}}"

    def _over(self, questions: Array, terms: Array, term: Callable[[int, int], Expression]) -> Expression:
        """A sum over these questions. `term` takes the row's number and its place."""
        return long_sum(terms, lambda n: term(int(self.rows.ids[questions[n]]), int(questions[n])))

    # The parameters, and the M-step.

    @quantity
    def honesty(self, i: int) -> Quantity:
        if not self.model.has_matrices:
            return self.parameter("honesty", i, self._of("θ", i), lambda m: m._why_honesty(i))
        at = self.owner("confusions", i) if self.owner("prior", ()) is not self else self

        def why() -> Why:
            terms = at.params["prior"] * at.matrix(i).diagonal()
            tree = long_sum(terms, lambda a: at.prior(a) * at.confusion(i, a, a))
            sentence = f"{self.survey.inhabitants[i]}'s chance of a true answer: the matrix's diagonal."
            return Why(sentence, tree, r"\sum_a π_a\,θ_i(a\,|\,a)")

        return at.number(self._of("θ", i), self.honesties[i], why)

    def _why_honesty(self, i: int) -> Why:
        e, name = self.previous, self.survey.inhabitants[i]
        if not e.survey.asked[i]:
            return Why(f"{name} was asked nothing, so this keeps its old value.", e.honesty(i))
        sentence = f"{name}'s expected true answers, out of all their answers."
        return above_zero(sentence, e.truths(i) / e.asked(i), self.params["honesty"][i])

    @quantity
    def confusion(self, i: int, a: int, b: int) -> Quantity:
        """Inhabitant i's chance of saying b when a is true."""
        answers = self.survey.answers
        symbol = rf"{self._of('θ', i)}({word(answers[b])}\,|\,{word(answers[a])})"
        if not self.model.has_matrices:
            tied = self._chance(i, a, b)
            why = Why("One honesty fills the whole matrix, so it can show no bias.", call("sum", tied))
            return self.owner("honesty", i).number(symbol, tied.value, lambda: why, component=b)
        at = self.owner("confusions", (i, a))
        return at.number(symbol, at.matrix(i)[a, b], partial(at._why_cell, i, a, b), component=b)

    def _why_cell(self, i: int, a: int, b: int) -> Why:
        """A matrix is fixed as a whole, but edited a row at a time."""
        learned = partial(self._why_learned_cell, i, a, b)
        is_free = self.position.is_m_step and not self.previous.model.parameters.is_fixed["confusions"][i]
        if is_free and not self._edited("confusions", (i, a)):
            return learned()
        return self.unless_given("confusions", i, learned)()

    def _why_learned_cell(self, i: int, a: int, b: int) -> Why:
        e, name, answers = self.previous, self.survey.inhabitants[i], self.survey.answers
        if e.row_total(i, a).value <= NEGLIGIBLE:
            sentence = f"Nothing asked of {name} can have been {answers[a]}, so this keeps its old value."
            return Why(sentence, e.confusion(i, a, b))
        sentence = f"How often {name} is expected to have said {answers[b]}, when it was {answers[a]}."
        return above_zero(sentence, e.tally(i, a, b) / e.row_total(i, a), self.matrix(i)[a, b])

    @quantity
    def prior(self, a: int) -> Quantity:
        symbol = f"π_{{{word(self.survey.answers[a])}}}"
        prior = self.parameter("prior", a, symbol, lambda m: m._why_prior(a), component=a)
        at = self.at(prior.address.position)
        if at.position.stop or not self.is_drawn("prior"):
            return prior
        return replace(prior, why=lambda: at._why_default_prior(a) or prior.why())

    def _why_default_prior(self, a: int) -> Why | None:
        if np.ptp(self.params["prior"]) == 0:
            return Why("At the start, every answer is as likely as any other.", source="start")
        return None

    def _why_prior(self, a: int) -> Why:
        e, answer = self.previous, self.survey.answers[a]
        is_fixed = e.model.parameters.is_fixed["prior"]
        if e.state.expectation.sums["counts"][~is_fixed].sum() <= NEGLIGIBLE:
            return Why("There is nothing to count, so it keeps its old value.", e.prior(a))
        if not is_fixed.any():
            return Why(f"The share of questions expected to have the answer {answer}.", e.count(a) / e.size())
        taken = call("sum", *map(e.prior, np.flatnonzero(is_fixed).tolist()))
        free = call("sum", *map(e.count, np.flatnonzero(~is_fixed).tolist()))
        return Why("The free priors divide what the fixed ones leave.", (ONE - taken) * (e.count(a) / free))

    @quantity
    def lie(self, i: int) -> Quantity:
        """The chance of one particular wrong answer."""
        if self.model.has_matrices:
            raise NoSuchNumberError("a matrix has a chance for each wrong answer")
        at, others = self.owner("honesty", i), self.model.k - 1

        def why() -> Why:
            if others == 1:
                return Why("Whoever does not tell the truth gives the other answer.", ONE - at.honesty(i))
            sentence = f"A lie is any of the {others} wrong answers, at random."
            return Why(sentence, (ONE - at.honesty(i)) / Constant(others))

        symbol = f"(1-{self._of('θ', i)})" + (f"/{others}" if others > 1 else "")
        return at.number(symbol, (1 - at.params["honesty"][i]) / others, why)

    # The E-step.

    def _chance(self, i: int, a: int, b: int) -> Quantity:
        """The chance of saying b when a is true, in the model's own parameter."""
        if self.model.has_matrices:
            return self.confusion(i, a, b)
        return self.honesty(i) if a == b else self.lie(i)

    def _product(self, row: int, a: int, first: int) -> list[Expression]:
        """The chance of each answer that was given, from inhabitant `first` on, if a is true."""
        said = self.survey.table[self.rows.index(row)]
        asked = [i for i in np.flatnonzero(said != BLANK).tolist() if i >= first]
        is_short = len(asked) <= FACTORS
        shown = asked if is_short else asked[: FACTORS - 2]
        factors: list[Expression] = [self._chance(i, a, int(said[i])) for i in shown]
        return factors if is_short else [*factors, self.others(row, a, asked[len(shown)])]

    @quantity
    def others(self, row: int, a: int, first: int) -> Quantity:
        said = self.survey.table[self.rows.index(row)]
        asked = [i for i in np.flatnonzero(said != BLANK).tolist() if i >= first]
        chances = np.array([self.matrix(i)[a, said[i]] for i in asked])
        log = float(ln(chances).sum())

        def why() -> Why:
            tree = call("*", *self._product(row, a, first))
            return Why(f"The other {len(chances)} answers' chances.", tree, self._matrix_formula(PRODUCT))

        symbol = r"P(\text{others}\,|\,a)"
        return self.from_log(symbol, log, why)

    def _matrix_formula(self, formula: str) -> str:
        """A product of honesties can be written out, but one of matrices' entries is too long."""
        return formula if self.model.has_matrices else ""

    def _why_known(self, row: int) -> Why | None:
        if (a := self.known[self.rows.index(row)]) == BLANK:
            return None
        return Why(
            f"The answer to {self._question(row)} is known: {self.survey.answers[a]}.", source="setting"
        )

    @quantity
    def joint(self, row: int, a: int) -> Quantity:
        q = self.rows.index(row)

        def why() -> Why:
            if self.known[q] != a and (known := self._why_known(row)):
                return known
            tree = call("*", self.prior(a), *self._product(row, a, 0))
            then = "those who said so told the truth, and the rest lied"
            then = MATRIX_ROW if self.model.has_matrices else then
            return Why(f"If it is {self.survey.answers[a]}, {then}.", tree, self._matrix_formula(JOINT))

        log = float(self.inference.log_joints[a, q])
        symbol = f"P(x_{{{word(self._question(row))}}},{word(self.survey.answers[a])})"
        return self.from_log(symbol, log, why, component=a)

    @quantity
    def evidence(self, row: int) -> Quantity:
        q = self.rows.index(row)

        def why() -> Why:
            tree = log_sum(self.inference.log_joints[:, q], lambda a: self.joint(row, a))
            return Why("The chance of what was said: add up over what the truth may be.", tree)

        log, symbol = float(self.inference.log_evidence[q]), f"P(x_{{{word(self._question(row))}}})"
        return self.from_log(symbol, log, why)

    @quantity
    def posterior(self, row: int, a: int) -> Quantity:
        q = self.rows.index(row)

        def why() -> Why:
            answer, votes = self.survey.answers[a], self.survey.votes[:, q]
            then = MATRIX_ROW if self.model.has_matrices else "they tell the truth and the rest lie"
            sentence = f"{votes[a]} of {votes.sum()} say {answer}. If so, {then}."
            tree = call("*", self.prior(a), *self._product(row, a, 0)) / self.evidence(row)
            return self._why_known(row) or Why(sentence, tree, rf"\frac{{{JOINT}}}{{P(x_q)}}")

        return self.number(f"E(z_{{{self._pair(row, a)}}})", self.posteriors[a, q], why, component=a)

    @quantity
    def truths(self, i: int) -> Quantity:
        def why() -> Why:
            said = self.survey.table[:, i]
            asked = np.flatnonzero(said != BLANK)
            tree = self._over(
                asked, self.posteriors[said[asked], asked], lambda row, q: self.posterior(row, int(said[q]))
            )
            sentence = (
                f"Add up the chance that each of {self.survey.inhabitants[i]}'s answers is the true one."
            )
            return Why(sentence, tree, r"\sum_q E(z_{q,\text{said}})")

        value = self.model.raters.truths(self.state.expectation.sums)[i]
        return self.number(self._of("T", i), value, why, decimals=2 if len(self.rows) < 100 else 0)

    @quantity
    def tally(self, i: int, a: int, b: int) -> Quantity:
        """How often inhabitant i is expected to have said b when a was true."""
        answers, sums = self.survey.answers, self.state.expectation.sums

        def asked() -> Array:
            return np.flatnonzero(self.survey.table[:, i] == b)

        def why() -> Why:
            tree = self._over(asked(), self.posteriors[a, asked()], lambda row, _: self.posterior(row, a))
            sentence = (
                f"Add up the chance of {answers[a]}, wherever {self.survey.inhabitants[i]} said {answers[b]}."
            )
            return Why(sentence, tree, r"\sum_{\text{said}\,b} E(z_{qa})")

        value = sums["tallies"][i, a, b] if "tallies" in sums else self.posteriors[a, asked()].sum()
        symbol = f"{self._of('N', i)}({word(answers[a])},{word(answers[b])})"
        return self.number(symbol, value, why, component=b, decimals=1 if len(self.rows) < 1_000 else 0)

    @quantity
    def row_total(self, i: int, a: int) -> Quantity:
        tallies, answer = self.state.expectation.sums["tallies"][i, a], self.survey.answers[a]

        def why() -> Why:
            sentence = f"How many of {self.survey.inhabitants[i]}'s questions are expected to be {answer}."
            return Why(sentence, long_sum(tallies, lambda b: self.tally(i, a, b)))

        return self.number(f"{self._of('N', i)}({word(answer)})", tallies.sum(), why, component=a, decimals=1)

    @quantity
    def asked(self, i: int) -> Quantity:
        n = int(self.survey.asked[i])
        sentence = f"{self.survey.inhabitants[i]} answered {counted(n, 'question')}."
        return self.datum(self._of("n", i), n, sentence)

    @quantity
    def size(self) -> Quantity:
        return self.datum("N", len(self.rows), f"There are {counted(len(self.rows), 'question')}.")

    @quantity
    def count(self, a: int) -> Quantity:
        answer = self.survey.answers[a]

        def why() -> Why:
            tree = self._over(
                np.arange(len(self.rows)), self.posteriors[a], lambda row, _: self.posterior(row, a)
            )
            return Why(f"Add up every question's chance of {answer}.", tree, r"\sum_q E(z_{qa})")

        value = self.state.expectation.sums["counts"][a]
        return self.number(f"N_{{{word(answer)}}}", value, why, component=a, decimals=1)

    @quantity
    def objective(self) -> Quantity:
        def why() -> Why:
            every = np.arange(len(self.rows))
            tree = self._over(
                every, self.inference.log_evidence, lambda row, _: call("ln", self.evidence(row))
            )
            sentence = "The log-likelihood: how probable these parameters make what was said."
            return Why(sentence, tree, r"\sum_q \text{ln}\,P(x_q)")

        return self.number(r"\text{ln}\,L", self.state.expectation.objective, why)

    def spell_q(self, e: Self) -> Why:
        sums, formula = e.state.expectation.sums, r"\sum_a N_a\,\text{ln}\,π_a+"
        tables = [Counted(sums["counts"], self.params["prior"], lambda a: (e.count(a), self.prior(a)))]
        if self.model.has_matrices:
            tallies, confusions = sums["tallies"], self.params["confusions"]
            tables.append(Counted(tallies, confusions, lambda *at: (e.tally(*at), self.confusion(*at))))
            formula += r"\sum_{i,a,b} N_i(a,b)\,\text{ln}\,θ_i(b\,|\,a)"
        else:
            lies, others = e.survey.asked - sums["truths"], self.model.k - 1
            tables += [
                Counted(sums["truths"], self.honesties, lambda i: (e.truths(i), self.honesty(i))),
                Counted(
                    lies, (1 - self.honesties) / others, lambda i: (e.asked(i) - e.truths(i), self.lie(i))
                ),
            ]
            lie = "(1-θ_i)" if others == 1 else rf"\frac{{1-θ_i}}{{{others}}}"
            formula += rf"\sum_i (T_i\,\text{{ln}}\,θ_i+(n_i-T_i)\,\text{{ln}}{lie})"
        sentence = "The log-likelihood, had the expected true answers been seen."
        return Why(sentence, counts_times_logs(*tables), formula)


def above_zero(sentence: str, ratio: Expression, value: float) -> Why:
    if value == MARGIN:
        return Why(f"{sentence} It is kept just above 0.", call("max", ratio, Constant(MARGIN, "10^{-15}")))
    return Why(sentence, ratio)
