"""The numbers of the language model: n-gram counts, and their smoothing."""

from math import log

import numpy as np

from core.base.rows import Array
from core.explain.formula import (
    ONE,
    Quantity,
    Why,
)
from core.explain.numbers import quantity
from core.topics.translation.explain.base import CorpusNumbers
from core.topics.translation.explain.notation import (
    code,
    history_symbol,
    last_symbol,
    spelled,
)
from core.topics.translation.language_model import EDGE, UNKNOWN, LanguageModel, NGramModel, following


class NGramNumbers(CorpusNumbers):
    """The language model's numbers. An n-gram's ids are its words, the predicted one last; 0 is an edge."""

    gram_letters: tuple[str, ...] = ("P",)  # of the model of words, and of any model of classes

    @property
    def language(self) -> LanguageModel:
        return self.model.language_model(self.scene.order)

    def grams(self, words: tuple[str, ...], ended: bool = True) -> list[tuple[int, ...]]:
        codes, order = [0, 0, *map(code, words)], self.scene.order
        if ended:
            codes.append(0)
        return [tuple(codes[n + 1 - order : n + 1]) for n in range(2, len(codes))]

    def history_and_word(self, gram: tuple[int, ...]) -> tuple[Array, Array]:
        ids = [EDGE, EDGE, *(self.corpus.english.ids.get(spelled(each), UNKNOWN) for each in gram)]
        u, v, w = np.array(ids[-3:])[:, None]
        return following(u, v), w

    def gram_model(self, of_classes: int) -> NGramModel:
        """Only the refined decoder has a model of classes."""
        assert isinstance(self.language, NGramModel)
        return self.language

    def gram_counts(self, of_classes: int, gram: tuple[int, ...]) -> list[tuple[Array, Array, Array]]:
        """c(h w), c(h) and T(h) for each history, from the empty one."""
        history, word = self._gram_ids(of_classes, gram)
        return [self.gram_model(of_classes).counts(history, word, n) for n in range(len(gram))]

    def _gram_ids(self, of_classes: int, gram: tuple[int, ...]) -> tuple[Array, Array]:
        return self.history_and_word(gram)

    def _gram_marks(self, of_classes: int, gram: tuple[int, ...]) -> tuple[str, str]:
        return history_symbol(gram), last_symbol(gram)

    def _gram_mark(self, letter: str, of_classes: int, gram: tuple[int, ...]) -> str:
        history, last = self._gram_marks(of_classes, gram)
        return rf"{letter}({last}\,|\,{history})" if history else f"{letter}({last})"

    def next_word(self, *gram: int) -> Quantity:
        return self.smoothed(0, *gram)

    @quantity
    def smoothed(self, of_classes: int, *gram: int) -> Quantity:
        history = gram[:-1]

        def why() -> Why:
            seen, total, kinds = (self.gram_count(kind, of_classes, *gram) for kind in range(3))
            shorter = self.smoothed(of_classes, *gram[1:]) if history else ONE / self.outcomes(of_classes)
            if not total.value:
                return Why("The text never has this history, so a shorter one decides.", shorter)
            sentence = "Its count, smoothed with " + ("a shorter history" if history else "an even chance")
            general = r"\frac{c(h\,w)+T(h)\,P(w\,|\,h′)}{c(h)+T(h)}" if history else ""
            return Why(f"{sentence} (Witten-Bell).", (seen + kinds * shorter) / (total + kinds), general)

        value = float(
            self.gram_model(of_classes).probability(*self._gram_ids(of_classes, gram), len(gram))[0]
        )
        return self._from_log(
            self._gram_mark(self.gram_letters[of_classes], of_classes, gram), log(value), why
        )

    @quantity
    def gram_count(self, kind: int, of_classes: int, *gram: int) -> Quantity:
        """c(h w), c(h) or T(h)."""
        value = int(self.gram_counts(of_classes, gram)[-1][kind][0])
        history, last = self._gram_marks(of_classes, gram)
        marks = (
            rf"c({history}\,{last})",
            f"c({history})" if history else "N",
            f"T({history})" if history else "T",
        )
        text = f"the {self.languages[1]} text"
        sentences = (
            f"How often {text} has this.",
            f"How often {text} has this history." if history else f"The words and sentence ends in {text}.",
            f"How many different words {'follow this history in' if history else 'there are in'} {text}.",
        )
        return self.datum(marks[kind], value, sentences[kind])

    @quantity
    def outcomes(self, of_classes: int) -> Quantity:
        sentence = "The different words, the end of a sentence, and one for any unknown word."
        return self.datum("V", self.gram_model(of_classes).outcomes, sentence)
