"""Every number of the pronunciation automata. `n` is a line of input, `c` a candidate, `e` an entry."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from core.algorithms.mixture import ln
from core.decoding.ranking import Ranking
from core.explain.formula import ONE, Constant, Expression, Quantity, Why, call, log_sum, long_sum
from core.explain.notation import SIGNIFICANT, word
from core.explain.numbers import quantity
from core.explain.rankings import RankingNumbers
from core.explain.textbook import SPEECH
from core.topics.speech import inputs
from core.topics.speech.lexicon import Heard, Lexicon, Move, Phones, Walk
from core.topics.speech.pronunciations import SKIP, arc_label
from core.topics.speech.scene import SpeechScene
from core.topics.speech.stages import COLUMNS

PHONES_SHOWN = 8  # in a formula


def _sounds(phones: Phones) -> str:
    """The phones between slashes, as linguists write them: a lone t is then no variable."""
    shown = phones if len(phones) <= PHONES_SHOWN else (*phones[: PHONES_SHOWN - 1], "..")
    first, *rest = f"/{' '.join(shown) or SKIP}/".split()
    return word(first) + "".join(word(f" {phone}") for phone in rest)


class PhoneNumbers(RankingNumbers):
    """What a lexicon makes of each line of phones."""

    textbook = SPEECH
    scene: SpeechScene

    @cached_property
    def lexicon(self) -> Lexicon:
        return inputs.lexicon_of(self.run)

    @property
    def lines(self) -> tuple[str, ...]:
        return inputs.input_lines(self.run) or ("",)

    @property
    def line(self) -> int:
        """The line of the input that is on show."""
        return self.position.stage.line

    @property
    def phase(self) -> str:
        """`phone`, or a column of the ranking; empty before the first."""
        return self.position.stage.phase

    @property
    def is_walked(self) -> bool:
        """Whether the steps are past the last phone."""
        return self.phase in COLUMNS

    @property
    def spoken(self) -> int:
        """How many of the phones the steps have come to."""
        return len(self.phones(self.line)) if self.is_walked else self.position.stage.place

    def walked(self, e: int) -> Quantity:
        """This pronunciation's product of arcs at this step."""
        if not self.is_walked:
            return self.so_far(self.line, e, self.spoken)
        if len(self.lexicon.entries(self.lexicon.word_of[e])) > 1:
            return self.said(self.line, e)
        return self.likelihood(self.line, self.candidate(self.line, e))

    def phones(self, n: int) -> Phones:
        return self.lexicon.phones_in(self.lines[n])

    def heard(self, n: int) -> Heard:
        return inputs.hear(self.run, self.lines[n])

    def walk(self, n: int, e: int) -> Walk:
        return self.heard(n).walks[e]

    def candidate(self, n: int, e: int) -> int:
        return self.heard(n).words.index(self.lexicon.word_of[e])

    def ranking(self, *question: int) -> Ranking:
        return self.heard(*question).ranking

    def seen(self, *question: int) -> str:
        return _sounds(self.phones(*question))

    def tint(self, *ids: int) -> int:
        return ids[-1]

    def _counted(self, symbol: str, value: float, why: Callable[[], Why]) -> Quantity:
        return self.number(symbol, value, why, decimals=2 if value % 1 else 0)

    @quantity
    def all_takes(self) -> Quantity:
        """Until its first take, a scene of takes has these numbers and an empty lexicon."""
        sentence = "Nothing is recorded yet. Each word gets an HMM, which learns from that word's takes."
        return self.datum("N", sum(map(len, (self.scene.takes or {}).values())), sentence)

    @quantity
    def count(self, e: int) -> Quantity:
        name, entries = self.lexicon.name(e), self.lexicon.entries(self.lexicon.word_of[e])
        which, how = (f"_{{{entries.index(e) + 1}}}", " in this way") if len(entries) > 1 else ("", "")
        why = Why(f"How often {name[:40]} is said{how}.", source="data")
        return self._counted(f"#({word(name)}{which})", self.lexicon.counts[e], lambda: why)

    @quantity
    def word_count(self, w: int) -> Quantity:
        entries = self.lexicon.entries(w)
        if len(entries) == 1:
            return self.count(entries[0])

        def why() -> Why:
            tree = long_sum(self.lexicon.counts[entries], lambda i: self.count(entries[i]))
            return Why("Add up its pronunciations.", tree)

        return self._counted(f"#({word(self.lexicon.words[w])})", self.lexicon.word_counts[w], why)

    @quantity
    def total(self) -> Quantity:
        def why() -> Why:
            return Why("All the words in the corpus.", long_sum(self.lexicon.word_counts, self.word_count))

        return self._counted("N", self.lexicon.total, why)

    @quantity
    def prior(self, *ids: int) -> Quantity:
        n, c = ids

        def why() -> Why:
            tree = self.word_count(self.heard(n).words[c]) / self.total()
            return Why("The language model: this word's share of the corpus.", tree)

        return self.factor(ids, f"P({self.named(n, c)})", float(self.ranking(n).log_priors[c]), why)

    @quantity
    def share(self, e: int) -> Quantity:
        whole, own = self.word_count(int(self.lexicon.word_of[e])), self.count(e)

        def why() -> Why:
            if not whole.value:
                return Why("The word is never said, so its pronunciations share alike.", source="data")
            return Why("This pronunciation's share of the word.", own / whole)

        return self.number(f"P{own.symbol[1:]}", self.lexicon.share(e), why)

    @quantity
    def arc(self, e: int, state: int, arc: int) -> Quantity:
        fork = self.lexicon.forks(e)[state]
        how = (
            "the only way on" if len(fork) == 1 else f"how often it goes on with {arc_label(fork[arc])[:30]}"
        )
        why = Why(
            f"From state {state + 1} of {self.lexicon.name(e)[:40]}: {how}.",
            ONE if len(fork) == 1 else None,
            source="data",
        )
        decimals = 0 if len(fork) == 1 else SIGNIFICANT
        symbol = f"P({_sounds(fork[arc].phones)})"
        return self.number(symbol, fork[arc].chance, lambda: why, decimals=decimals)

    def _through(self, n: int, e: int, move: Move) -> Expression:
        """The arcs up to and with this one, as far back as there is only one path."""
        arcs = [self.arc(e, move.state, move.arc)]
        while len(earlier := self.walk(n, e).into(move.state, move.first)) == 1:
            move = earlier[0]
            arcs.insert(0, self.arc(e, move.state, move.arc))
        return call("*", *([self.reach(n, e, move.state, move.first)] if earlier else []), *arcs)

    def _paths(self, n: int, e: int, symbol: str, moves: list[Move], sentence: str) -> Quantity:
        """The sum over the paths that end with these moves."""
        logs = np.array([self.walk(n, e).log_through(move) for move in moves])
        log = float(np.logaddexp.reduce(logs, initial=-np.inf))

        def why() -> Why:
            if not moves:
                return Why(self._dead_end(n, e), Constant(0))
            several = " Several paths fit, so add them up." if len(moves) > 1 else ""
            return Why(sentence + several, log_sum(logs, lambda i: self._through(n, e, moves[i])))

        return self.from_log(symbol, log, why, component=self.candidate(n, e))

    def _dead_end(self, n: int, e: int) -> str:
        walk, name = self.walk(n, e), self.lexicon.name(e)[:40]
        if walk.furthest == len(walk.phones):
            return f"The phones end before {name} does."
        return f"No arc of {name} can say phone {walk.furthest + 1}, {walk.phones[walk.furthest][:20]}."

    @quantity
    def reach(self, n: int, e: int, state: int, t: int) -> Quantity:
        sentence = f"Being in state {state + 1} after the first {t} of the phones."
        return self._paths(n, e, f"α_{{{t}}}({state + 1})", self.walk(n, e).into(state, t), sentence)

    @quantity
    def so_far(self, n: int, e: int, t: int) -> Quantity:
        symbol = rf"P({_sounds(self.phones(n)[:t])}⋯\,|\,{word(self.lexicon.name(e))})"
        return self._paths(n, e, symbol, self.walk(n, e).saying(t), "Multiply the arcs walked so far.")

    @quantity
    def said(self, n: int, e: int) -> Quantity:
        """The likelihood of the phones under this one pronunciation."""
        walk, symbol = self.walk(n, e), rf"P({self.seen(n)}\,|\,{self.count(e).symbol[2:-1]})"
        moves = walk.into(len(walk.forks), len(walk.phones))
        return self._paths(n, e, symbol, moves, "The product of the arcs, from the first state to the last.")

    @quantity
    def likelihood(self, *ids: int) -> Quantity:
        n, c = ids

        def why() -> Why:
            entries = self.lexicon.entries(self.heard(n).words[c])
            if len(entries) == 1:
                return self.said(n, entries[0]).why()
            terms = np.array([self.lexicon.share(e) for e in entries])
            logs = ln(terms) + [self.walk(n, e).log_likelihood for e in entries]
            tree = log_sum(logs, lambda i: self.share(entries[i]) * self.said(n, entries[i]))
            return Why("Add up the word's pronunciations that fit, each by its share.", tree)

        symbol = rf"P({self.seen(n)}\,|\,{self.named(n, c)})"
        return self.factor(ids, symbol, float(self.ranking(n).log_likelihoods[c]), why)
