"""The numbers of the score on held-out pairs."""

from core.explain.formula import ONE, Constant, Quantity, Why, call
from core.explain.numbers import NoSuchNumberError, Numbers, quantity
from core.topics.translation.bleu import ORDERS, Bleu
from core.topics.translation.decode import bleu_at


class BleuNumbers(Numbers):
    """BLEU and its parts, once every held-out sentence has been translated with this step's table."""

    @property
    def _bleu(self) -> Bleu:
        if "test" in self.run.rows.sources and (bleu := bleu_at(self.run, self.position)).is_done:
            return bleu
        raise NoSuchNumberError("it has not been measured")

    @quantity
    def grams_made(self, n: int) -> Quantity:
        return self.datum(f"c_{n}", self._bleu.made(n), f"The {n}-grams in our translations.")

    @quantity
    def grams_matched(self, n: int) -> Quantity:
        sentence = f"Our {n}-grams that the reference has too, each no more often than it has it."
        return self.datum(f"m_{n}", self._bleu.matched(n), sentence)

    @quantity
    def reference_length(self) -> Quantity:
        return self.datum("r", self._bleu.wanted, "The words in the references.")

    @quantity
    def gram_precision(self, n: int) -> Quantity:
        def why() -> Why:
            if not self._bleu.made(n):
                return Why(f"Our translations have no {n}-gram.", source="data")
            return Why(f"The share of our {n}-grams that match.", self.grams_matched(n) / self.grams_made(n))

        return self.number(f"p_{n}", self._bleu.precision(n), why, decimals=3)

    @quantity
    def brevity(self) -> Quantity:
        def why() -> Why:
            if not self._bleu.made(1):
                return Why("Our translations have no word.", source="data")
            tree = call("min", ONE, call("exp", ONE - self.reference_length() / self.grams_made(1)))
            return Why("The penalty for saying less than the references do.", tree)

        return self.number(r"\text{BP}", self._bleu.brevity, why, decimals=3)

    @quantity
    def bleu(self) -> Quantity:
        def why() -> Why:
            mean = call("*", *map(self.gram_precision, ORDERS)) ** Constant(1 / len(ORDERS))
            sentence = "The geometric mean of the four precisions, times the penalty for brevity."
            return Why(sentence, call("*", Constant(100), self.brevity(), mean))

        return self.number(r"\text{BLEU}", self._bleu.value, why, decimals=1)
