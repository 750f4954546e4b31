"""Correcting a line of running text, where a word's prior may depend on the word before."""

from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from core.algorithms.mixture import ln
from core.base.caching import cached_on_first
from core.base.errors import InputError
from core.base.rows import Array
from core.decoding.lattice import Step, best_ways, log_total
from core.decoding.ranking import Ranking
from core.files.text import filled_lines
from core.topics.spelling.algorithm import viterbi
from core.topics.spelling.corrector import Corrector, Scored
from core.topics.spelling.lexicon import Candidate
from core.topics.spelling.unlisted import NO_CUE, cues
from core.topics.spelling.words import Token, tokens

MAX_INPUT_WORDS = 20_000
LONGEST_PHRASE = 40  # words, after which the bigram prior begins afresh
MOST_PAIRS = 5_000_000  # of candidates in a line, above which `lattice` takes the place of `viterbi`
_PRONOUN_I = ("i", "i'm", "i've", "i'll", "i'd")  # have their capital wherever they stand


class WordRanking(NamedTuple):
    """One typed word's candidates, as they are ranked between its neighbours."""

    candidates: list[Candidate]  # and after them the rival, if it is none of them
    scored: Scored  # whatever their neighbours
    ranking: Ranking
    rival: int | None  # the place of the word that "Why not" asks about


class Line:
    """One line of input. A word that has no candidate is left as it is, and so is all that is not a word."""

    def __init__(self, corrector: Corrector, text: str) -> None:
        text = corrector.lexicon.list.devanagari.read(text, strict=True)
        self.corrector, self.text = corrector, text
        self.tokens, self.cues = list[Token](), list[int]()
        stems = [self._stem(token) for token in tokens(text)]
        for token, cue in zip(stems, cues(text, stems, corrector.lexicon.letters), strict=True):
            if self._joins(token, cue):
                last = self.tokens.pop()
                self.tokens.append(Token(last.start, token.end, f"{last.word} {token.word}"))
            else:
                self.tokens.append(token)
                self.cues.append(cue)
        self._best: dict[int, int] = {}
        self._has_candidates: dict[str, bool] = {}
        self._steps: dict[int, Step] = {}

    def _stem(self, token: Token) -> Token:
        """No word list has every possessive."""
        possessive = token.word.endswith("'s") and not self.corrector.lexicon.has(token.word)
        return Token(token.start, token.end - 2, token.word[:-2]) if possessive else token

    def _joins(self, token: Token, cue: int) -> bool:
        """Whether it and the word before may be one word, and so are corrected as one."""
        if not (self.corrector.blanks and self.tokens and cue == NO_CUE):
            return False
        last = self.tokens[-1]
        adjacent = self.text[last.end : token.start] == " "
        return adjacent and self.corrector.may_be_one(last.word, token.word, self.cues[-1])

    def typed(self, n: int) -> str:
        return self.text[self.tokens[n].start : self.tokens[n].end]

    def _scored(self, n: int) -> Scored:
        return self.corrector.scored(self.tokens[n].word, self.cues[n])

    def has_candidates(self, n: int) -> bool:
        if (word := self.tokens[n].word) not in self._has_candidates:
            self._has_candidates[word] = bool((self._own_scores(n) > -np.inf).any())
        return self._has_candidates[word]

    def stays_unlisted(self, n: int) -> bool:
        """Whether it is left as typed, though the list lacks it."""
        word = self.tokens[n].word
        return not all(map(self.corrector.lexicon.has, word.split())) and self.best_word(n) in (word, None)

    def follows(self, n: int) -> bool:
        """Whether this word's prior depends on the word before."""
        if self.corrector.bigrams is None or not 0 < n < len(self.tokens) or n % LONGEST_PHRASE == 0:
            return False
        adjacent = self.text[self.tokens[n - 1].end : self.tokens[n].start].isspace()
        return adjacent and self.has_candidates(n - 1) and self.has_candidates(n)

    def _log_likelihoods(self, n: int) -> Array:
        likelihoods = self._scored(n).likelihoods
        return np.zeros(len(likelihoods)) if self.corrector.without == "likelihood" else ln(likelihoods)

    def _log_priors(self, n: int) -> Array:
        """Whatever the word before."""
        priors = self._scored(n).priors * self._scored(n).within
        return np.zeros(len(priors)) if self.corrector.without == "prior" else ln(priors)

    def _own_scores(self, n: int) -> Array:
        return self._log_likelihoods(n) + self._log_priors(n)

    def phrase(self, n: int) -> range:
        """The words that the bigram prior ties to this one, which are corrected together."""
        first, end = n, n + 1
        while self.follows(first):
            first -= 1
        while self.follows(end):
            end += 1
        return range(first, end)

    def trellis(self, phrase: range) -> tuple[list[Array], list[Array]] | None:
        """The arguments of `viterbi`, unless they are larger than the phrase's share of MOST_PAIRS."""
        neighbours = list(pairwise(map(self._scored, phrase)))
        pairs = sum(len(v.words) * len(w.words) for v, w in neighbours)
        if pairs > MOST_PAIRS * len(phrase) / len(self.tokens):
            return None
        transitions = [self._log_priors(phrase[0])[None]]
        if bigrams := self.corrector.bigrams:
            transitions += [
                ln(bigrams.chances(v.lasts, w.firsts, w.priors) * w.within) for v, w in neighbours
            ]
        return transitions, [self._log_likelihoods(n) for n in phrase]

    def _step(self, n: int) -> Step:
        """The word's column of the trellis, in the sparse form of `lattice`."""
        if not (self.corrector.bigrams and self.follows(n)):
            return Step(np.zeros(1), self._own_scores(n))
        if n not in self._steps:
            if len(self._steps) > LONGEST_PHRASE:
                self._steps.clear()
            before, here = self._scored(n - 1), self._scored(n)
            self._steps[n] = self.corrector.bigrams.step(
                before.lasts, here.firsts, here.priors, ln(here.within) + self._log_likelihoods(n)
            )
        return self._steps[n]

    def best(self, n: int) -> int | None:
        """The place of the candidate that wins, if there is any."""
        if n not in self._best and self.has_candidates(n):
            phrase = self.phrase(n)
            if trellis := self.trellis(phrase):
                path = viterbi(*trellis)
            else:
                (path,) = best_ways(lambda column: self._step(phrase[column]), len(phrase), 1)
                self._steps.clear()  # Many lines are kept.
            self._best.update(zip(phrase, path, strict=True))
        return self._best.get(n)

    def best_word(self, n: int) -> str | None:
        return None if (best := self.best(n)) is None else self._scored(n).words[best]

    def neighbours(self, n: int) -> tuple[str | None, str | None]:
        """The corrected words on either side, where the prior looks at them."""
        before = self.best_word(n - 1) if self.follows(n) else None
        after = self.best_word(n + 1) if self.follows(n + 1) else None
        return before and before.split()[-1], after and after.split()[0]

    def word_ranking(self, n: int, rival: str = "") -> WordRanking:
        """With its neighbours at their corrections. The rival is scored even if it is no candidate."""
        corrector, typed, cue = self.corrector, self.tokens[n].word, self.cues[n]
        scored, barred = corrector.scored_on_stage(typed, cue), None
        if rival and rival not in scored.words:
            scored, barred = corrector.with_outsider(scored, rival, typed, cue), len(scored.words)
        words, log_priors = scored.words, ln(self._priors_in_context(n, scored))
        candidates = [
            corrector.candidate(word, id, typed) for word, id in zip(words, scored.ids.tolist(), strict=True)
        ]
        ranking = Ranking(words, log_priors, ln(scored.likelihoods), corrector.without, barred=barred)
        return WordRanking(candidates, scored, ranking, words.index(rival) if rival else None)

    def _priors_in_context(self, n: int, scored: Scored) -> Array:
        bigrams, (before, after), priors = self.corrector.bigrams, self.neighbours(n), scored.priors
        if bigrams and before:
            priors = bigrams.chances([before], scored.firsts, priors)[0]
        if bigrams and after:
            its_prior = self._scored(n + 1).priors[[self._best[n + 1]]]
            priors = priors * bigrams.chances(scored.lasts, [after], its_prior)[:, 0]
        in_context: Array = priors * scored.within
        return in_context

    def spelled(self, n: int, word: str) -> str:
        """With the capitals that were typed."""
        typed = self.typed(n)
        if word == self.tokens[n].word:
            return typed
        word = " ".join(each.capitalize() if each in _PRONOUN_I else each for each in word.split())
        word = word.replace("'", "’") if "'" in word and "’" in self.text else word
        if typed.isupper() and len(typed) > 1:
            return word.upper()
        return word[0].upper() + word[1:] if typed[0].isupper() else word

    def corrected(self, words: dict[int, str]) -> str:
        pieces, done = [], 0
        for n, word in words.items():
            pieces += [self.text[done : self.tokens[n].start], self.spelled(n, word)]
            done = self.tokens[n].end
        return "".join([*pieces, self.text[done:]])

    def ranking(self, top: int) -> Ranking:
        """The best whole lines, and one more to tell a tie. The total is over every combination."""
        places = [n for n in range(len(self.tokens)) if self.has_candidates(n)]
        if self.tokens and not places:
            return Ranking([], np.zeros(0), np.zeros(0))

        def scores(column: int) -> Step:
            return self._step(places[column])

        found = best_ways(scores, len(places), top + 1)
        words: list[dict[int, str]] = [{} for _ in found]
        priors, likelihoods, before = np.zeros(len(found)), np.zeros(len(found)), np.zeros(len(found), int)
        for n, taken in zip(places, np.array(found, int).T, strict=True):
            step, channel, candidates = self._step(n), self._log_likelihoods(n)[taken], self._scored(n).words
            if len(step.leaving) == 1:  # The word before makes no difference.
                before = np.zeros_like(before)
            for row in set(before.tolist()):
                priors += np.where(before == row, step.row(row)[taken] - channel, 0)
            likelihoods += channel
            for way, c in zip(words, taken.tolist(), strict=True):
                if candidates[c] != self.tokens[n].word:
                    way[n] = candidates[c]
            before = taken.copy()
        return Ranking(
            list(map(self.corrected, words)), priors, likelihoods, log_total=log_total(scores, len(places))
        )


line_of = cached_on_first(256)(Line)


def input_lines(text: str) -> list[str]:
    if len(text) > 50 * MAX_INPUT_WORDS or any(
        next(islice(parts, MAX_INPUT_WORDS, None), None) for parts in (text.split(), tokens(text))
    ):
        raise InputError(
            f"the limit is {MAX_INPUT_WORDS:,} words, in {50 * MAX_INPUT_WORDS:,} characters", where="input"
        )
    return filled_lines(text)
