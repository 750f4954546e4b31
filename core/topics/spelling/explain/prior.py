"""A word's prior, whatever its neighbours. In ids, letters are code points."""

from math import exp, log

import numpy as np

from core.algorithms.mixture import ln
from core.base.notice import counted
from core.explain.formula import (
    ONE,
    Constant,
    Expression,
    Quantity,
    Why,
    call,
    long_sum,
)
from core.explain.notation import SIGNIFICANT, word
from core.explain.numbers import quantity
from core.topics.spelling.explain.candidates import CandidateNumbers, at_most_one, decimals_for
from core.topics.spelling.explain.wording import (
    CUES,
    pair_described,
    spelled,
)
from core.topics.spelling.lexicon import UNKNOWN
from core.topics.spelling.unlisted import NO_CUE, letter_pairs

FACTORS = 6  # that a card has room for


class PriorNumbers(CandidateNumbers):
    """A listed word's frequency, and an unlisted word's chance by its letters."""

    @quantity
    def own_prior(self, i: int, n: int, c: int, part: int = 0) -> Quantity:
        """Of a candidate's word, whatever its neighbours. `part` is 1 for the second of two."""
        line, name = self.line(i), self.parts(i, n, c)[part]
        typed, cue, id = line.tokens[n].word, NO_CUE if part else line.cues[n], self.model.lexicon.id(name)

        def why() -> Why:
            may_be_unlisted = self.corrector.unlisted and name in typed.split()
            if id == UNKNOWN and not may_be_unlisted:
                return Why(f"{name[:30]} is not in the word list, so it is no candidate.", source="data")
            if not self.corrector.unlisted:
                return self.word_prior(id).why()
            listed = (ONE - self.unlisted()) * (self.word_count(id) / self.word_total())
            if not may_be_unlisted:
                return Why("How common the word is. u is the share of words that the list lacks.", listed)
            tree, look = self.unlisted_prior(name, cue), "" if cue == NO_CUE else " c: its look,"
            sentence = f"The list lacks it. u: the share of such words,{look} L: its letters."
            if self.model.lexicon.has(name):
                sentence = "It may be the list's word, or an unlisted one spelled the same."
                tree = listed + tree
            return Why(sentence, at_most_one(tree))

        log_prior = float(ln(np.array(self.corrector.word_prior(name, typed, cue))))
        return self.factor((i, n, c), f"P({word(name)})", log_prior, why)

    @quantity
    def word_count(self, id: int) -> Quantity:
        lexicon = self.model.lexicon
        name = "w" if id == UNKNOWN else lexicon.word(id)
        why = (
            Why("An edit gave the word this count.", source="edit")
            if name in lexicon.edited
            else Why("Its count in the word list.", source="data")
        )
        value = lexicon.counts[id]
        return self.number(rf"\text{{count}}({word(name)})", value, lambda: why, decimals=decimals_for(value))

    @quantity
    def word_total(self) -> Quantity:
        lexicon = self.model.lexicon

        def why() -> Why:
            counts = lexicon.counts[:-1]
            return Why(
                f"Add up the counts of all {counted(len(counts), 'word')}.",
                long_sum(counts, self.word_count),
                r"\sum_w \text{count}(w)",
            )

        return self.number("N", lexicon.total, why, decimals=0)

    @quantity
    def word_prior(self, id: int) -> Quantity:
        lexicon = self.model.lexicon

        def why() -> Why:
            return Why(
                "How common the word is, before we look at what was typed.",
                self.word_count(id) / self.word_total(),
            )

        value = lexicon.priors[id]
        return self.number(
            f"P({word(lexicon.word(id))})", value, why, decimals=SIGNIFICANT, log=float(ln(value))
        )

    # A word that the list lacks

    @quantity
    def cue_odds(self, cue: int, letters: int) -> Quantity:
        def why() -> Why:
            return Why(
                f"{CUES[cue]} suggests an unlisted word: it multiplies the odds by {cue} for each letter.",
                Constant(cue) ** Constant(letters),
            )

        return self.number("c", cue**letters, why, decimals=0)

    def unlisted_prior(self, typed: str, cue: int) -> Expression:
        unlisted, letters = self.unlisted(), self.spelling_chance(cue, 0, *map(ord, typed))
        if cue == NO_CUE:
            return unlisted * letters
        return call("*", unlisted, self.cue_odds(cue, len(typed)), letters)

    @quantity
    def letter_count(self, *letters: int) -> Quantity:
        text = spelled(letters)
        sentence = f"How often {text} occurs in the list's words, each taken once. # is either end of a word."
        value = self.model.lexicon.letters.count(text)
        return self.datum(rf"n({word(text)})", value, sentence)

    @quantity
    def letter_choices(self) -> Quantity:
        sentence = "What can come next: any letter of the list's words, or the end."
        return self.datum("M", self.model.lexicon.letters.choices, sentence)

    @quantity
    def letter_chance(self, cue: int, before: int, letter: int) -> Quantity:
        x, y, weight = chr(before), chr(letter), self.corrector.letter_weight(cue)

        def why() -> Why:
            total, choices = self.letter_count(before), self.letter_choices()
            if not total.value:
                return Why(
                    f"No listed word has {x}, so whatever follows it is equally likely.", ONE / choices
                )
            if not weight:
                return Why("Any letter is as likely as any other, as in an acronym.", ONE / choices)
            share = self.letter_count(before, letter) / total
            return Why(
                f"How often {pair_described(x, y)} in the list, mixed with an even chance.",
                Constant(weight) * share + Constant(1 - weight) / choices,
            )

        value, symbol = self.model.lexicon.letters.chance(x, y, weight), rf"P({word(y)}\,|\,{word(x)})"
        return self.number(symbol, value, why, decimals=SIGNIFICANT)

    @quantity
    def spelling_chance(self, cue: int, done: int, *letters: int) -> Quantity:
        """Of a word, after so many of its letters. A long one is explained a few letters at a time."""
        text, model = spelled(letters), self.model.lexicon.letters
        pairs = letter_pairs(text)[done:]

        def why() -> Why:
            shown = pairs if len(pairs) <= FACTORS else pairs[: FACTORS - 1]
            factors = [self.letter_chance(cue, ord(x), ord(y)) for x, y in shown]
            if len(shown) < len(pairs):
                factors.append(self.spelling_chance(cue, done + len(shown), *letters))
            return Why("Each letter, given the one before. # is either end of the word.", call("*", *factors))

        symbol = f"L({word(f'..{text[done:]}' if done else text)})"
        total = sum(log(model.chance(x, y, self.corrector.letter_weight(cue))) for x, y in pairs)
        return self.number(symbol, exp(total), why, decimals=SIGNIFICANT, log=total)
