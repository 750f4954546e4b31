"""The numbers of the score on held-out text."""

from functools import cached_property

from core.explain.formula import Constant, Quantity, Why
from core.explain.notation import word
from core.explain.numbers import NoSuchNumberError, Numbers, quantity
from core.topics.tagging.model import Tagging
from core.topics.tagging.scoring import ALL, COMMONEST, SEEN, UNSEEN, Score, score_of

BY_COMMONEST = "if each just takes the tag that it has most often in training"
TALLIED = {
    ALL: "the test's words",
    SEEN: "the test's words that training has",
    UNSEEN: "the test's words that training lacks",
}


def _of_the_words(kind: int, what: str) -> str:
    if kind == COMMONEST:
        return f"Of {TALLIED[ALL]}, {what} right {BY_COMMONEST}."
    return f"Of {TALLIED[kind]}, {what} tagged right."


class ScoreNumbers(Numbers):
    """The confusion matrix and the accuracies. A scene without a test has none."""

    model: Tagging

    @cached_property
    def score(self) -> Score | None:
        return score_of(self.model, self.state)

    @property
    def _score(self) -> Score:
        if self.score is None:
            raise NoSuchNumberError("there is no test")
        return self.score

    @quantity
    def tally(self, truth: int, answer: int) -> Quantity:
        names = self._score.names[truth], self._score.answer_name(answer)
        sentence = f"The test's words whose true tag is {names[0][:20]}, and whose answer is {names[1][:20]}."
        symbol = rf"#({word(names[0])}\arrow{{}}{word(names[1])})"
        return self.datum(symbol, self._score.counts[truth, answer], sentence)

    @quantity
    def right(self, kind: int) -> Quantity:
        sentence = _of_the_words(kind, "the number")
        return self.datum(r"\text{right}", self._score.tallies[kind][0], sentence)

    @quantity
    def tested(self, kind: int) -> Quantity:
        sentence = f"The number of {TALLIED[ALL if kind == COMMONEST else kind]}."
        return self.datum(r"\text{words}", self._score.tallies[kind][1], sentence)

    @quantity
    def accuracy(self, kind: int) -> Quantity:
        right, tested = self.right(kind), self.tested(kind)
        why = Why(_of_the_words(kind, "the percentage"), Constant(100) * (right / tested))
        value = 100 * right.value / tested.value
        return self.number(r"\text{accuracy}", value, lambda: why, decimals=1)
