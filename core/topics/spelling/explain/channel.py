"""P(typed | word), for one candidate."""

from core.base.notice import counted
from core.explain.formula import (
    ONE,
    Constant,
    Expression,
    Quantity,
    Why,
    call,
    evaluate,
)
from core.explain.notation import SIGNIFICANT
from core.explain.numbers import quantity
from core.topics.spelling.corrector import INVENTED_SPELLING, STRAY_BLANK
from core.topics.spelling.edits import cells_of, distance
from core.topics.spelling.explain.candidates import at_most_one
from core.topics.spelling.explain.matrices import MatrixNumbers
from core.topics.spelling.explain.prior import PriorNumbers
from core.topics.spelling.lexicon import Candidate
from core.topics.spelling.training import ALL


class ChannelNumbers(PriorNumbers, MatrixNumbers):
    """A candidate's likelihood: by edits of letters, by a blank, or by ear."""

    @quantity
    def likelihood(self, *ids: int) -> Quantity:
        i, n, c = ids
        candidate, typed = self.candidate(i, n, c), self.line(i).tokens[n].word

        def why() -> Why:
            if self.model.lexicon.is_barred(candidate.word, typed):
                return Why("An obscenity is neither offered as a correction nor corrected.", source="setting")
            if candidate.word in self.corrector.other_slips(typed):
                return self._other_slip(candidate, typed)
            if not candidate.ways and " " in candidate.word + typed:
                return Why("Only a blank that is lost or added parts or joins words.", source="setting")
            if not candidate.ways:
                edits = counted(distance(candidate.word, typed), "edit")
                return Why(
                    f"It is {edits} from {typed[:30]}, and the limit is {self.scene.max_edits}.",
                    source="setting",
                )
            if candidate.ways == [()]:
                return Why("The word may have been typed as it was meant.", ONE - self.error_rate())
            ways = len(candidate.ways)
            sentence = "There is one way" if ways == 1 else f"Add up the {ways} ways"
            is_word = "" if self.corrector.slip_factor(typed) == 1 else " ρ: the typo is a word."
            return Why(f"{sentence} to make this typo.{is_word}", self._by_edits(candidate, typed))

        symbol = rf"P({self.given(i, n)}\,|\,{self.named(*ids)})"
        return self.factor(ids, symbol, float(self.ranking(i, n).log_likelihoods[c]), why)

    def _by_edits(self, candidate: Candidate, typed: str) -> Expression:
        chances = ([self.cell_chance(*cell.ids, ALL) for cell in cells_of(way)] for way in candidate.ways)
        tree = at_most_one(call("sum", *(call("*", *factors) for factors in chances)))
        return tree if self.corrector.slip_factor(typed) == 1 else self.real_word() * tree

    def _other_slip(self, candidate: Candidate, typed: str) -> Why:
        if " " in typed:
            return Why("A stray blank is rarer than a lost one.", Constant(STRAY_BLANK) * self.blanks())
        if " " in candidate.word:
            return Why("A blank was left out.", self.blanks())
        heard = self.heard(candidate.id, self.model.lexicon.id(typed))
        if not candidate.ways:
            return Why("The two sound alike, so it may have been spelled by ear.", heard)
        sentence = "The two sound alike: it may be a slip of the ear, or else of the fingers."
        return Why(sentence, at_most_one(heard + self._by_edits(candidate, typed)))

    @quantity
    def heard(self, meant: int, typed: int) -> Quantity:
        """Ids are those of two words that sound alike."""
        share: Expression = Constant(INVENTED_SPELLING)
        sentence = "h: how often we spell by ear. This is one of many spellings that are no word."
        if self.model.lexicon.counts[typed]:
            share = self.word_count(typed) / (self.word_count(typed) + self.word_count(meant))
            sentence = "h: how often we spell by ear. Then the commoner spelling comes to mind more often."
        tree = self.by_ear() * share
        value = float(evaluate(tree))
        return self.number(r"P_{\text{ear}}", value, lambda: Why(sentence, tree), decimals=SIGNIFICANT)
