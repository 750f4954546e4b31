"""The input's words and their candidates, which the numbers of a ranking are about.

In ids, i, n and c are a line, a word in it, and one of that word's candidates; (i, n) is a question.
"""

from functools import cached_property

from core.decoding.ranking import Ranking
from core.explain.formula import (
    ONE,
    Expression,
    Quantity,
    Why,
    call,
    evaluate,
)
from core.explain.notation import SIGNIFICANT, word
from core.explain.numbers import quantity
from core.explain.rankings import RankingNumbers
from core.files.normal_form import dictionary_form
from core.topics.spelling.corrector import Corrector
from core.topics.spelling.decode import corrector_at
from core.topics.spelling.lexicon import Candidate
from core.topics.spelling.line import Line, WordRanking, input_lines, line_of
from core.topics.spelling.model import Spelling
from core.topics.spelling.scene import SpellingScene
from core.topics.spelling.words import Token, tokens

Question = tuple[int, int]


class CandidateNumbers(RankingNumbers):
    """Each typed word's ranking, and the scene's settings as numbers."""

    model: Spelling
    scene: SpellingScene
    likelihood_name = "channel"

    @cached_property
    def corrector(self) -> Corrector:
        return corrector_at(self.run, self.position)

    @cached_property
    def lines(self) -> list[str]:
        return input_lines(self.run.input_text)

    def line(self, i: int) -> Line:
        return line_of(self.corrector, self.lines[i])

    @cached_property
    def _meant(self) -> list[list[Token]]:
        return [list(tokens(line)) for line in input_lines(self.scene.meant)]

    def meant(self, i: int, n: int) -> str | None:
        """The word that was meant, where the scene says and its line has as many words."""
        known = i < len(self._meant) and len(self._meant[i]) == len(self.line(i).tokens)
        return self._meant[i][n].word if known else None

    @property
    def question(self) -> Question | None:
        """The word that this stage is about. If it names only a line, the first that the list lacks."""
        stage = self.position.stage
        if stage.part == "word":
            return stage.line, stage.place - 1
        if stage.line >= len(self.lines) or not (words := self.line(stage.line).tokens):
            return None
        return stage.line, next(
            (n for n, each in enumerate(words) if not self.model.lexicon.has(each.word)), 0
        )

    @cached_property
    def _word_rankings(self) -> dict[Question, WordRanking]:
        return {}

    def word_ranking(self, i: int, n: int) -> WordRanking:
        if (i, n) not in self._word_rankings:
            asked = self.model.lexicon.list.devanagari.read(self.scene.why_not[:200])
            rival = " ".join(dictionary_form(asked)[:100].split())
            self._word_rankings[i, n] = self.line(i).word_ranking(n, rival)
        return self._word_rankings[i, n]

    def candidate(self, i: int, n: int, c: int) -> Candidate:
        return self.word_ranking(i, n).candidates[c]

    def parts(self, *ids: int) -> list[str]:
        """A candidate's word, or its two."""
        return self.name(*ids).split(" ", 1)

    def ranking(self, *question: int) -> Ranking:
        return self.word_ranking(*question).ranking

    def seen(self, *question: int) -> str:
        return word(self.line(question[0]).tokens[question[1]].word)

    def given(self, *question: int) -> str:
        """In quotes, since the same word may also be a candidate."""
        return word("“") + self.seen(*question) + word("”")

    # The settings

    def _setting(self, symbol: str, value: float, sentence: str) -> Quantity:
        return self.number(
            symbol, value, lambda: Why(sentence, source="setting"), decimals=decimals_for(value)
        )

    @quantity
    def error_rate(self) -> Quantity:
        sentence = "The error rate: a list of misspellings cannot tell how often people err."
        return self._setting("r", self.scene.rates.error_rate, sentence)

    @quantity
    def real_word(self) -> Quantity:
        sentence = "What was typed is a listed word, so a slip is taken to be only this much as likely."
        return self._setting("ρ", self.corrector.real_word, sentence)

    @quantity
    def smoothing(self) -> Quantity:
        sentence = "Smoothing: this is added to every count, so that no edit is impossible."
        return self._setting("k", self.scene.smoothing, sentence)

    @quantity
    def unlisted(self) -> Quantity:
        sentence = "How often a word is one that the list lacks, such as a name."
        return self._setting("u", self.corrector.unlisted, sentence)

    @quantity
    def by_ear(self) -> Quantity:
        return self._setting("h", self.corrector.by_ear, "How often a word is spelled by its sound alone.")

    @quantity
    def blanks(self) -> Quantity:
        return self._setting("b", self.corrector.blanks, "How often a blank is left out.")


def at_most_one(tree: Expression) -> Expression:
    return call("min", ONE, tree) if evaluate(tree) > 1 else tree


def decimals_for(value: float) -> int:
    return 0 if float(value).is_integer() else SIGNIFICANT if value < 1 else 2
