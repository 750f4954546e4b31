"""The numbers of a word's ranking. A question is a line of the input and a word in it, both from 0."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA

from core.engines.mixture import ln
from core.engines.ranking_numbers import RankingNumbers
from core.formats.words import Token, folded, tokens
from core.formula import ONE, Constant, Quantity, Why, call, evaluate
from core.notation import SIGNIFICANT, word
from core.notice import Notice, counted
from core.ranking import Ranking
from core.topics.spelling.asking import no_candidate_notice, setting_notices
from core.topics.spelling.cell_numbers import ALL
from core.topics.spelling.corrector import Line, input_lines
from core.topics.spelling.edits import cells_of, ways
from core.topics.spelling.lexicon import BIGRAM_WEIGHT, UNKNOWN, Near
from core.topics.spelling.typo_numbers import TypoNumbers


class Asked(NamedTuple):
    near: list[Near]  # the candidates, and after them the rival if it is none of them
    ranking: Ranking
    rival: int | None


class SpellingNumbers(TypoNumbers, RankingNumbers):
    likelihood_name = "channel"

    def headline(self) -> str:
        if self.position.is_e_step:
            return "Share each typo among the words that it may stand for"
        return (
            "Count each edit by its shares"
            if self.position.stop
            else "Begin flat: every edit is equally likely"
        )

    @cached_property
    def lines(self) -> list[str]:
        return input_lines(self.run.input_text)

    def line(self, i: int) -> Line:
        return self.corrector.line(self.lines[i])

    @cached_property
    def _meant(self) -> list[list[Token]]:
        return [list(tokens(line)) for line in input_lines(self.scene.meant)]

    def meant(self, i: int, n: int) -> str | None:
        """The word that was meant, where the scene says and its line has as many words."""
        known = i < len(self._meant) and len(self._meant[i]) == len(self.line(i).tokens)
        return self._meant[i][n].word if known else None

    def question(self, view: str) -> tuple[int, int] | None:
        """The word that this stage is about. Of several in a line, the first that is unknown."""
        parts = self.position.substep.split("/")
        i = int(parts[1]) - 1 if parts[0] == "input" else 0
        if parts[2:3] == ["word"]:
            return i, int(parts[3]) - 1
        if view == "text" or i >= len(self.lines) or not (words := self.line(i).tokens):
            return None
        return i, next((n for n, token in enumerate(words) if not self.model.lexicon.has(token.word)), 0)

    @cached_property
    def _asked(self) -> dict[tuple[int, int], Asked]:
        return {}

    def asked(self, i: int, n: int) -> Asked:
        if (i, n) not in self._asked:
            line, lexicon, rival = self.line(i), self.model.lexicon, folded(self.scene.why_not)[:100]
            near, _, likelihoods = line.choices(n)
            words = [each.word for each in near]
            if rival and rival not in words:
                typed = line.tokens[n].word
                edits = OSA.distance(rival, typed)
                near = [
                    *near,
                    Near(
                        lexicon.id(rival),
                        rival,
                        ways(rival, typed, edits) if edits <= self.scene.max_edits else [],
                    ),
                ]
                words, likelihoods = (
                    [*words, rival],
                    np.append(likelihoods, self.channel().likelihood(near[-1].ways)),
                )
            priors = line.priors_in_context(n, words, lexicon.priors[[each.id for each in near]])
            barred = len(words) - 1 if len(words) > len(line.choices(n).near) else None
            ranking = Ranking(words, ln(priors), ln(likelihoods), self.scene.without, barred=barred)
            self._asked[i, n] = Asked(near, ranking, words.index(rival) if rival else None)
        return self._asked[i, n]

    def ranking(self, *question: int) -> Ranking:
        return self.asked(*question).ranking

    def seen(self, *question: int) -> str:
        return word(self.line(question[0]).tokens[question[1]].word)

    def notices(self, view: str) -> list[Notice]:
        notices, stage = setting_notices(self.run, self.corrector), self.position.substep
        if not stage.startswith("input/") or (question := self.question(view)) is None:
            return notices
        if not (ranking := self.ranking(*question)).ranked:
            return [
                no_candidate_notice(self.corrector, [self.line(question[0]).typed(question[1])]),
                *notices,
            ]
        return [*(ranking.tie_notices() if view == "text" or stage.endswith("product") else []), *notices]

    def prior(self, *ids: int) -> Quantity:
        i, n, c = ids
        candidate, (before, after), lexicon = (
            self.asked(i, n).near[c],
            self.line(i).neighbours(n),
            self.model.lexicon,
        )

        def why() -> Why:
            if candidate.id == UNKNOWN:
                return Why(
                    f"{candidate.word[:30]} is not in the word list, so it is no candidate.",
                    source="data",
                )
            if not before and not after:
                return self.word_prior(candidate.id).why()
            first = self.bigram(lexicon.id(before), candidate.id) if before else self.word_prior(candidate.id)
            tree = first * self.bigram(candidate.id, lexicon.id(after)) if after else first
            return Why("How well the word fits between its neighbours, as they are corrected.", tree)

        symbol = rf"\text{{context}}({self.named(*ids)})" if before or after else f"P({self.named(*ids)})"
        return self.factor("prior", ids, symbol, float(self.ranking(i, n).log_priors[c]), why)

    def neighbour_count(self, first: int, second: int) -> Quantity:
        """With UNKNOWN for the second: of the first with any follower."""
        bigrams, lexicon = self.corrector.bigrams, self.model.lexicon
        assert bigrams is not None
        a, b = lexicon.word(first), "anything" if second == UNKNOWN else lexicon.word(second)
        value = bigrams.totals([a])[0] if second == UNKNOWN else bigrams.counts([a], [b])[0, 0]
        symbol = rf"\text{{count}}({word(a)}\,{'∗' if second == UNKNOWN else word(b)})"
        return self.datum(
            "neighbour_count", (first, second), symbol, value, f"How often {a} is followed by {b}."
        )

    def bigram(self, first: int, second: int) -> Quantity:
        bigrams, lexicon = self.corrector.bigrams, self.model.lexicon
        assert bigrams is not None
        a, b = lexicon.word(first), lexicon.word(second)

        def why() -> Why:
            total, own = self.neighbour_count(first, UNKNOWN), self.word_prior(second)
            if not total.value or not own.value:
                return Why(f"Nothing is known of what follows {a}, so the word's own frequency must do.", own)
            tree = (
                Constant(BIGRAM_WEIGHT) * (self.neighbour_count(first, second) / total)
                + Constant(1 - BIGRAM_WEIGHT) * own
            )
            return Why(f"How often {b} follows {a}, mixed with its own frequency.", tree)

        value = bigrams.chances([a], [b], lexicon.priors[[second]])[0, 0]
        return self.number(
            "bigram",
            (first, second),
            rf"P({word(b)}\,|\,{word(a)})",
            value,
            why,
            decimals=SIGNIFICANT,
            log=float(ln(value)),
        )

    def likelihood(self, *ids: int) -> Quantity:
        i, n, c = ids
        candidate, typed = self.asked(i, n).near[c], self.line(i).tokens[n].word

        def why() -> Why:
            if not candidate.ways:
                edits = counted(OSA.distance(candidate.word, typed), "edit")
                return Why(
                    f"It is {edits} from {typed[:30]}, and the limit is {self.scene.max_edits}.",
                    source="setting",
                )
            if candidate.ways == [()]:
                return Why("The word may have been typed as it was meant.", ONE - self.error_rate())
            terms = [
                call("*", *(self.cell_chance(*cell.ids, ALL) for cell in cells_of(way)))
                for way in candidate.ways
            ]
            sentence = (
                "There is one way to make this typo."
                if len(terms) == 1
                else f"Add up the {len(terms)} ways to make this typo."
            )
            tree = call("sum", *terms)
            return Why(sentence, call("min", ONE, tree) if evaluate(tree) > 1 else tree)

        symbol = rf"P({self.seen(i, n)}\,|\,{self.named(*ids)})"
        return self.factor("likelihood", ids, symbol, float(self.ranking(i, n).log_likelihoods[c]), why)

    def tally(self, which: int, count: int) -> Quantity:
        symbol, sentence = (
            ("right", "The best candidate was the word meant this often."),
            ("tried", "So many words were tried."),
        )[which]
        return self.datum("tally", (which, count), rf"\text{{{symbol}}}", count, sentence)

    def accuracy(self, right: int, tried: int) -> Quantity:
        def why() -> Why:
            return Why(
                "The share of the words that are corrected to what was meant.",
                Constant(100) * (self.tally(0, right) / self.tally(1, tried)),
            )

        return replace(
            self.number("accuracy", (right, tried), r"\text{accuracy}", 100 * right / tried, why, decimals=1),
            unit="%",
        )
