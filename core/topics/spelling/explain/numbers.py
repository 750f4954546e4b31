"""Every number of Spelling: the prior, the channel, a word's context, EM and the score."""

from functools import cached_property
from itertools import islice
from math import log

import numpy as np

from core.algorithms.mixture import ln
from core.base.notice import counted
from core.base.rows import Array
from core.decoding.ranking import Ranking
from core.explain.formula import (
    ONE,
    TERMS_KEPT,
    Constant,
    Expression,
    Quantity,
    Why,
    call,
    evaluate,
    long_sum,
    with_rest,
)
from core.explain.notation import SIGNIFICANT, word
from core.explain.numbers import NoSuchNumberError, quantity
from core.explain.rankings import RankingNumbers
from core.files.normal_form import dictionary_form
from core.topics.spelling.algorithm import e_step
from core.topics.spelling.bigrams import DISCOUNT, Bigrams, KneserNey, Mixture
from core.topics.spelling.channel import Channel
from core.topics.spelling.corrector import INVENTED_SPELLING, STRAY_BLANK, Corrector
from core.topics.spelling.decode import corrector_at
from core.topics.spelling.edits import MATRICES, Cell, cells_of, distance
from core.topics.spelling.explain.wording import (
    CUES,
    cell_markup,
    described,
    occurrence_described,
    pair_described,
    spelled,
)
from core.topics.spelling.guesses import Guess, guesses_for, words_behind
from core.topics.spelling.lexicon import UNKNOWN, Candidate
from core.topics.spelling.line import Line, WordRanking, input_lines, line_of
from core.topics.spelling.model import Spelling
from core.topics.spelling.scene import SpellingScene
from core.topics.spelling.training import ALL, TrainingPairs
from core.topics.spelling.unlisted import NO_CUE, letter_pairs
from core.topics.spelling.words import Token, tokens

Question = tuple[int, int]

FACTORS = 6  # that a card has room for

BEFORE, WITHIN, AFTER = -1, 0, 1  # where a pair lies: WITHIN is a candidate of two words

SUMMED = 12  # typos; a sum over more shows its first terms, not its largest


class SpellingNumbers(RankingNumbers):
    """The numbers of a corrector and its input at one step."""

    model: Spelling
    scene: SpellingScene
    likelihood_name = "channel"
    headlines = (
        "Begin flat: every edit is equally likely",
        "Share each typo among the words that it may stand for",
        "Count each edit by its shares",
    )

    # Each typed word's ranking, and the scene's settings as numbers.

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

    # A listed word's frequency, and an unlisted word's chance by its letters.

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
        return self.from_log(symbol, total, why)

    # Each edit's count and probability, and the misspellings behind them.

    def channel(self, pairs: int = ALL) -> Channel:
        """As it is after so many pairs of the list."""
        return (
            self.corrector.channel
            if pairs == ALL
            else self.model.channel(self.params, self.scene.rates.error_rate, pairs)
        )

    @quantity
    def cell_chance(self, *ids: int) -> Quantity:
        cell, pairs = Cell.at(*ids), ids[3]
        channel = self.channel(pairs)
        value = channel.chance(*cell)

        def why() -> Why:
            if not channel.denominator(cell):
                return Why(
                    f"No word that was meant has {channel.context(cell)}, and nothing is smoothed.",
                    source="data",
                )
            count = self.cell_count(*ids)
            unseen = "" if count.value else ", never seen"
            tree = self.error_rate() * (
                (count + self.smoothing() if self.scene.smoothing else count) / self.denominator(cell, pairs)
            )
            return Why(
                f"The chance that {described(cell)}{unseen}. r: error rate, k: smoothing, A: letters.",
                call("min", ONE, tree) if value == 1 else tree,
            )

        symbol = rf"P_{{\text{{{MATRICES[cell.kind]}}}}}{cell_markup(cell)}"
        return self.number(
            symbol, value, why, component=cell.kind, decimals=SIGNIFICANT, log=float(ln(np.array(value)))
        )

    @quantity
    def alphabet_size(self) -> Quantity:
        size = len(self.model.alphabet) - 1
        return self.datum("A", size, f"The alphabet has {counted(size, 'letter')}.")

    def denominator(self, cell: Cell, pairs: int = ALL) -> Expression:
        seen = self.occurrences(pairs, *map(ord, self.channel().context(cell)))
        return seen + self.smoothing() * self.alphabet_size() if self.scene.smoothing else seen

    @quantity
    def occurrences(self, pairs: int, *letters: int) -> Quantity:
        text, where, decimals = spelled(letters), "the words that were meant", 0
        if pairs == ALL and text in map(dictionary_form, self.scene.occurrences):
            where = "the text behind the matrices, as the scene gives it"
        elif self.model.learns:
            where, decimals = f"{counted(len(self.rows), 'word')} drawn from the prior, on average", 2
        value = self.channel(pairs).occurrences(text)
        sentence = f"How often {occurrence_described(text)} in {where}."
        return self.datum(rf"\text{{count}}({word(text)})", value, sentence, decimals)

    @quantity
    def cell_count(self, *ids: int) -> Quantity:
        cell, pairs, model = Cell.at(*ids), ids[3], self.model
        name, known = MATRICES[cell.kind], cell.is_in(model.alphabet)
        place = tuple(map(model.alphabet.index, (cell.x, cell.y))) if known else ()
        at = self.owner(name, place) if known else self

        def why() -> Why:
            edited = cell.x + cell.y in {key.lower() for key in self.scene.cells.get(name, {})}
            if not at.position.stop and pairs == ALL and (edited or name in self.scene.start):
                return Why("The scene gives it this count.", source="edit" if edited else "start")
            if model.training is not None:
                return self._count_of_pairs(model.training, cell, pairs)
            if not at.position.stop or not known:
                sentence = "EM starts flat: each edit has a count in proportion to where it can be made."
                return Why(sentence, source="start")
            return at.unless_given(name, place, lambda: at._learned_count(cell))()

        value, symbol = self.channel(pairs).count(cell), rf"\text{{{name}}}{cell_markup(cell)}"
        decimals = 2 if model.learns else _decimals_of_shares(value)
        return at.number(symbol, value, why, component=cell.kind, decimals=decimals)

    def _count_of_pairs(self, training: TrainingPairs, cell: Cell, pairs: int) -> Why:
        numbers, shares = training.behind(cell, pairs)
        if not len(numbers):
            return Why(f"There is no misspelling in which {described(cell)}.", source="data")
        halves = " One with two readings gives ½." if (shares < 1).any() else ""
        tree = long_sum(shares, lambda n: self.pair_share(*cell.ids, int(numbers[n])))
        return Why(f"Count the misspellings in which {described(cell)}.{halves}", tree)

    @quantity
    def pair_share(self, *ids: int) -> Quantity:
        """What one misspelling gives a cell: ids are the cell and the pair."""
        cell, training = Cell.at(*ids), self.model.training
        if training is None:
            raise NoSuchNumberError("bare typos have no pairs")
        share, pair = training.behind(cell, ids[3] + 1)[1][-1], training.pair(ids[3])
        shared = "" if share == 1 else " The edit can be read in several ways, which share its one count."
        return self.datum(
            f"#({word(pair.wrong)})" if share == 1 else rf"\text{{share}}({word(pair.wrong)})",
            share,
            f"Line {pair.line:,}: {pair.wrong} for {pair.right}.{shared}",
            decimals_for(share),
        )

    # A candidate's likelihood: by edits of letters, by a blank, or by ear.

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

    # A candidate's prior as its left context times its right, and the smoothing behind each.

    def _left_factors(self, *ids: int) -> list[Quantity]:
        i, n, c = ids
        factors = [self.bigram(*ids, BEFORE) if self.line(i).follows(n) else self.own_prior(i, n, c)]
        if len(self.parts(*ids)) > 1:
            factors.append(
                self.bigram(*ids, WITHIN) if self.corrector.bigrams else self.own_prior(i, n, c, 1)
            )
        return factors

    def context(self, *ids: int) -> list[Quantity]:
        """The factors of its prior: from the left, and from the right if it has a neighbour there."""
        right = [self.bigram(*ids, AFTER)] if self.line(ids[0]).follows(ids[1] + 1) else []
        return [self.opening(*ids), *right]

    @quantity
    def opening(self, *ids: int) -> Quantity:
        """A candidate's prior after the word before, whatever follows."""
        factors, (before, _) = self._left_factors(*ids), self.line(ids[0]).neighbours(ids[1])
        if len(factors) == 1:
            return factors[0]
        symbol = rf"P({self.named(*ids)}\,|\,{word(before)})" if before else f"P({self.named(*ids)})"
        why = Why("It is two words, so it has a factor for each.", call("*", *factors))
        return self.factor(ids, symbol, float(ln(np.array([f.value for f in factors])).sum()), lambda: why)

    @quantity
    def prior(self, *ids: int) -> Quantity:
        i, n, c = ids
        has_neighbours = any(self.line(i).neighbours(n))

        def why() -> Why:
            if not has_neighbours or not self.own_prior(*ids).value:
                return self.opening(*ids).why()
            sentence = "How well the word fits between its neighbours, as they are corrected."
            return Why(sentence, call("*", *self.context(*ids)))

        symbol = rf"\text{{context}}({self.named(*ids)})" if has_neighbours else f"P({self.named(*ids)})"
        return self.factor(ids, symbol, float(self.ranking(i, n).log_priors[c]), why)

    def prior_factors(self, *ids: int) -> list[Quantity]:
        return self.context(*ids) if any(self.line(ids[0]).neighbours(ids[1])) else [self.prior(*ids)]

    def pair(self, i: int, n: int, c: int, side: int) -> tuple[Bigrams, str, str, Quantity]:
        """The counts, the two words on that side of a candidate, and the second one's own prior."""
        bigrams, best = self.corrector.bigrams, self.line(i).best(n + side)
        if bigrams is None or best is None:
            raise NoSuchNumberError("the prior looks at no neighbour there")
        if side == WITHIN:
            return bigrams, self.parts(i, n, c)[0], self.parts(i, n, c)[1], self.own_prior(i, n, c, 1)
        first, second = sorted([(i, n, c), (i, n + side, best)])
        return bigrams, self.parts(*first)[-1], self.parts(*second)[0], self.own_prior(*second)

    @quantity
    def bigram(self, *ids: int) -> Quantity:
        """Ids are a candidate's, and the side on which its neighbour stands."""
        bigrams, a, b, own = self.pair(*ids)

        def why() -> Why:
            total, pair = self.neighbour_count(*map(ord, a)), self.neighbour_count(*map(ord, f"{a} {b}"))
            if not own.value:
                return Why(f"{b[:30]} has no prior of its own, so no neighbour can give it one.", own)
            if isinstance(bigrams, Mixture):
                if not total.value:
                    return Why(f"Nothing is known of what follows {a}, so its own frequency must do.", own)
                if bigrams.weight == 1:
                    return Why(f"How often {b} follows {a}.", pair / total)
                tree = Constant(bigrams.weight) * (pair / total) + Constant(1 - bigrams.weight) * own
                return Why(f"How often {b} follows {a}, mixed with its own frequency.", tree)
            unseen = self.spared(*map(ord, a)) * self.novel(*ids)
            if not pair.value:
                return Why(f"No count has {b} after {a}. λ: what {a} spares for such words.", unseen)
            tree = (pair - self.discount()) / self.word_occurrences(*map(ord, a)) + unseen
            return Why(f"How often {b} follows {a}, less the discount D, plus a share of the rest.", tree)

        value = bigrams.chances([a], [b], np.array([own.value]))[0, 0]
        return self.factor(ids, rf"P({word(b)}\,|\,{word(a)})", float(ln(value)), why)

    @quantity
    def neighbour_count(self, *letters: int) -> Quantity:
        """Ids spell two words with a blank between, or one word with any follower."""
        bigrams, (a, _, b) = self.corrector.bigrams, spelled(letters).partition(" ")
        if bigrams is None:
            raise NoSuchNumberError("the prior has no bigrams")
        value = bigrams.count(a, b) if b else bigrams.totals([a])[0]
        symbol = rf"\text{{count}}({word(a)}\,{word(b) if b else '∗'})"
        return self.datum(symbol, value, f"How often {a} is followed by {b or 'anything'}.")

    # Kneser-Ney

    @property
    def _smoothed(self) -> KneserNey:
        if not isinstance(self.corrector.bigrams, KneserNey):
            raise NoSuchNumberError("the prior is not smoothed by Kneser-Ney")
        return self.corrector.bigrams

    def _count(self, symbol: str, value: float, sentence: str) -> Quantity:
        return self.datum(symbol, value, sentence, 0 if value > 1e4 or float(value).is_integer() else 2)

    @quantity
    def discount(self) -> Quantity:
        sentence = f"The discount, which every pair gives up: {DISCOUNT} of the smallest count of a pair."
        return self._count("D", self._smoothed.discount, sentence)

    @quantity
    def word_occurrences(self, *letters: int) -> Quantity:
        name, bigrams = spelled(letters), self._smoothed
        sentence = f"How often {name} occurs, on the pairs' scale: in the counted pairs, and outside them."
        return self._count(f"n({word(name)})", bigrams.occurrences[bigrams.numbered([name])[0]], sentence)

    @quantity
    def usual_occurrences(self, *letters: int) -> Quantity:
        name, bigrams = spelled(letters), self._smoothed
        sentence = f"How often {name} occurs, on the pairs' scale, before any sentences are added."
        return self._count(f"m({word(name)})", bigrams.usual[bigrams.numbered([name])[0]], sentence)

    @quantity
    def spare(self, side: int, *letters: int) -> Quantity:
        name, bigrams = spelled(letters), self._smoothed
        pair, spare = rf"{word(name)}\,∗", bigrams.spare_before
        if side == AFTER:
            pair, spare = rf"∗\,{word(name)}", bigrams.spare_after
        place = "ends" if side == AFTER else "begins"
        sentence = f"D for each counted pair that {name} {place}, and its occurrences in no such pair."
        return self._count(rf"\text{{spare}}({pair})", spare[bigrams.numbered([name])[0]], sentence)

    def _spare_share(self, side: int, name: str) -> Expression | None:
        occurrences = (self.usual_occurrences if side == AFTER else self.word_occurrences)(*map(ord, name))
        return self.spare(side, *map(ord, name)) / occurrences if occurrences.value else None

    @quantity
    def spared(self, *letters: int) -> Quantity:
        name = spelled(letters)

        def why() -> Why:
            if (share := self._spare_share(BEFORE, name)) is None:
                return Why(f"Nothing is known of what follows {name}, so it spares all.", source="data")
            return Why(f"The share of {name} that its counted pairs leave for other followers.", share)

        return self.number(f"λ({word(name)})", self._smoothed.spared([name])[0], why, decimals=SIGNIFICANT)

    @quantity
    def mean_novelty(self) -> Quantity:
        sentence = "The sum of P(w) spare / m over all words, so that the chances add up to 1."
        return self.datum("Z", self._smoothed.mean_novelty, sentence, SIGNIFICANT)

    @quantity
    def novel(self, *ids: int) -> Quantity:
        """Ids are those of `bigram`."""
        _, _, name, own = self.pair(*ids)

        def why() -> Why:
            tree, share = own / self.mean_novelty(), self._spare_share(AFTER, name)
            sentence = f"How readily {name} takes a new neighbour: a word tied to a few others seldom does."
            return Why(sentence, tree if share is None else tree * share)

        value = self._smoothed.fallback([name], np.array([own.value]))[0]
        return self.factor(ids, rf"P_{{\text{{novel}}}}({word(name)})", float(ln(value)), why)

    # Each guess's share of its typo, the counts that the shares give, and the likelihood.

    def typo(self, row: int) -> str:
        typo: str = self.rows.values[self.rows.index(row)]
        return typo

    def guesses(self, row: int) -> list[Guess]:
        return guesses_for(self.typo(row), self.model.lexicon, self.model.alphabet)

    @quantity
    def rate(self, *ids: int) -> Quantity:
        cell, channel = Cell.at(*ids), self.channel()

        def why() -> Why:
            return Why(
                f"How often {described(cell)}, where it can be.",
                self.cell_count(*ids, ALL) / self.denominator(cell),
            )

        value = channel.count(cell) / (channel.denominator(cell) or 1)
        return self.number(f"θ{cell_markup(cell)}", value, why, component=cell.kind, decimals=SIGNIFICANT)

    def guess_columns(self, row: int) -> tuple[Array, Array, Array, Array]:
        """The arguments of `e_step`, for this typo alone."""
        channel, guesses = self.channel(), self.guesses(row)
        return (
            np.zeros(len(guesses), int),
            self.model.lexicon.priors[[guess.id for guess in guesses]],
            np.array([channel.count(guess.cell) for guess in guesses]),
            np.array([channel.denominator(guess.cell) for guess in guesses]),
        )

    @quantity
    def typo_evidence(self, row: int) -> Quantity:
        (joints, *_), guesses = e_step(*self.guess_columns(row)), self.guesses(row)

        def why() -> Why:
            tree = long_sum(
                joints, lambda n: self.word_prior(guesses[n].id) * self.rate(*guesses[n].cell.ids)
            )
            return Why(
                "Add up every word that is one edit away, times the rate of that edit.",
                tree,
                r"\sum_w P(w)\,θ",
            )

        return self.number(
            f"P({word(self.typo(row))})", joints.sum(), why, decimals=SIGNIFICANT, log=float(ln(joints.sum()))
        )

    def guess_shares(self, row: int) -> list[float]:
        _, _, shares, _ = e_step(*self.guess_columns(row))
        return [float(share) for share in shares]

    @quantity
    def guess_share(self, row: int, n: int, *, value: float | None = None) -> Quantity:
        guess = self.guesses(row)[n]

        def why() -> Why:
            tree = self.word_prior(guess.id) * self.rate(*guess.cell.ids) / self.typo_evidence(row)
            return Why(f"How likely is it that {guess.word} was meant, and {described(guess.cell)}?", tree)

        symbol = rf"P({word(guess.word)}\,|\,{word(self.typo(row))})"
        return self.number(
            symbol, self.guess_shares(row)[n] if value is None else value, why, component=guess.cell.kind
        )

    def typos_behind(self, cell: Cell) -> list[tuple[int, str]]:
        """Each typo that this edit makes from a word, with that word, once for each place."""
        typos = zip(self.rows.ids.tolist(), self.rows.values.tolist(), strict=True)
        return [(row, meant) for row, typo in typos for meant in words_behind(typo, cell, self.model.lexicon)]

    def _shares_in(self, cell: Cell, rows: list[int]) -> list[Quantity]:
        return [
            self.guess_share(row, n)
            for row in dict.fromkeys(rows)
            for n, guess in enumerate(self.guesses(row))
            if guess.cell == cell
        ]

    def _learned_count(self, cell: Cell) -> Why:
        e = self.previous
        rows, total = [row for row, _ in e.typos_behind(cell)], self.channel().count(cell)
        shares = e._shares_in(cell, rows if len(rows) <= SUMMED else rows[:TERMS_KEPT])
        if len(rows) <= SUMMED:
            tree = long_sum(np.array([share.value for share in shares]), shares.__getitem__)
        else:
            tree = with_rest(shares, len(rows), total)
        return Why(
            f"Add up the shares of the guesses in which {described(cell)}.", tree, r"\sum_t P(w\,|\,t)"
        )

    @quantity
    def excess(self) -> Quantity:
        why = Why("After an edit, the counts come to this much more than one for each typo.", source="edit")
        return self.number(r"\text{excess}", float(self.state.expectation.sums["excess"]), lambda: why)

    @quantity
    def objective(self) -> Quantity:
        value, sums = self.state.expectation.objective, self.state.expectation.sums

        def why() -> Why:
            if not sums.get("usable"):
                return Why("There is no typo to be scored on.", source="data")
            usable = (row for row in self.rows.ids.tolist() if self.guesses(row))
            terms = [call("ln", self.typo_evidence(row)) for row in islice(usable, TERMS_KEPT)]
            tree = with_rest(terms, int(sums["usable"]), value + float(sums["excess"]))
            formula = r"\sum_t \text{ln}\,P(t)"
            if sums["excess"]:
                tree, formula = tree - self.excess(), formula + r"-\text{excess}"
            return Why(
                "Add up the logarithm of each typo's probability. EM never lowers this.", tree, formula
            )

        return self.number(r"\text{ln}\,L", value, why)

    # The score on a test.

    @quantity
    def tally(self, which: int, count: int) -> Quantity:
        symbol, sentence = (
            ("right", "The best candidate was the word meant this often."),
            ("tried", "So many words were tried."),
        )[which]
        return self.datum(rf"\text{{{symbol}}}", count, sentence)

    @quantity
    def accuracy(self, right: int, tried: int) -> Quantity:
        def why() -> Why:
            return Why(
                "The share of the words that are corrected to what was meant.",
                Constant(100) * (self.tally(0, right) / self.tally(1, tried)),
            )

        return self.number(r"\text{accuracy}", 100 * right / tried, why, decimals=1, unit="%")


def at_most_one(tree: Expression) -> Expression:
    return call("min", ONE, tree) if evaluate(tree) > 1 else tree


def decimals_for(value: float) -> int:
    return 0 if float(value).is_integer() else SIGNIFICANT if value < 1 else 2


def _decimals_of_shares(count: float) -> int:
    """A misspelling gives a whole count, a half, or now and then less."""
    if count.is_integer():
        return 0
    return 1 if (2 * count).is_integer() or count > 20 else 2
