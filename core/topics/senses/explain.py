"""Every number of the Senses tab, in the lecture's notation. A link is known by its row and its sense."""

from dataclasses import replace
from functools import cached_property
from typing import Self

import numpy as np

from core.base.notice import Notice, listed
from core.base.rows import Array
from core.em.position import Position
from core.explain.formula import Constant, Expression, Quantity, Why, long_sum
from core.explain.notation import SIGNIFICANT, WORD_LETTERS, word
from core.explain.numbers import NoSuchNumberError, Numbers, quantity
from core.topics.senses.focus import Focus
from core.topics.senses.lexicon import FIRST, SECOND, Lexicon, is_numbered, lexicon_of
from core.topics.senses.model import Senses
from core.topics.senses.scene import SensesScene
from core.topics.senses.scoring import METHODS, Gold, best

BAR = r"\,|\,"
LABEL_LETTERS = 24
RULES = (  # of the METHODS
    "EM gives each word its likeliest sense.",
    "Each token draws one of its word's senses by lot.",
    "Each word gets the sense that a walk along the links visits most, restarting by the counts.",
    "Each word gets its commonest tagged sense: this has seen the answers, so none can beat it.",
)


def sense_id(sense: str) -> int:
    """A sense's name as a number, which no edit changes."""
    return int.from_bytes(b"\1" + sense.encode())


def sense_name(number: int) -> str:
    return number.to_bytes((number.bit_length() + 7) // 8)[1:].decode()


def count_decimals(count: float) -> int:
    if count == round(count) or count >= 1000:
        return 0
    return 1 if count >= 1 else 2


class SenseNumbers(Numbers):
    """The links' probabilities, the evidence for them, and their score, at one step."""

    model: Senses
    scene: SensesScene

    @property
    def lexicon(self) -> Lexicon:
        return self.model.lexicon

    @cached_property
    def p(self) -> Array:
        """The newest value of each link."""
        p = self.params["senses"]
        return self.model.e_step(p) if self.position.is_e_step else p

    @property
    def updated_side(self) -> int | None:
        """The language whose probabilities this step estimates."""
        if not self.position.stop:
            return None
        return FIRST if self.position.is_e_step else SECOND

    @property
    def _evidence_side(self) -> int:
        """The other one, whose counts it uses."""
        if self.updated_side is None:
            raise NoSuchNumberError("at the start, nothing has been counted")
        return 1 - self.updated_side

    def language(self, side: int) -> str:
        name = self.lexicon.languages[side]
        return (name[:1].upper() + name[1:])[:20]

    def _short(self, side: int) -> str:
        """As the lecture has mar and hin."""
        short = [name[:3] for name in self.lexicon.languages]
        return short[side] if short[FIRST] != short[SECOND] else f"L{side + 1}"

    def headline(self) -> str:
        if self.updated_side is None:
            return (
                "Begin with a guess at each word's senses"
                if self.scene.start
                else "Begin with all senses alike"
            )
        own, other = self.language(self.updated_side), self.language(self._evidence_side)
        return f"Estimate {own} senses from {other} counts"

    @cached_property
    def focus(self) -> Focus:
        return Focus(self.lexicon, self.scene.word)

    def ids(self, link: int) -> tuple[int, int]:
        lexicon = self.lexicon
        return int(self.rows.ids[lexicon.word[link]]), sense_id(lexicon.senses[lexicon.sense[link]])

    def link(self, row: int, sense: int) -> int:
        n, name = self.rows.index(row), sense_name(sense)
        if name not in self.lexicon.words[n].senses:
            raise NoSuchNumberError(f"{self.name(row)} has no link to {name}")
        return self.lexicon.link(n, name)

    def name(self, row: int) -> str:
        return self.lexicon.latin(self.rows.index(row))

    def label(self, sense: str, letters: int = LABEL_LETTERS) -> str:
        """A sense as it is shown. No edit changes that: a ghost's twin must have the same symbol."""
        return self._unedited_lexicon.label(sense, letters) if is_numbered(sense) else sense

    @cached_property
    def _unedited_lexicon(self) -> Lexicon:
        return lexicon_of(self.run.rows)

    def _in_formula(self, sense: int) -> str:
        return word(self.label(sense_name(sense), WORD_LETTERS))

    @quantity
    def count(self, row: int) -> Quantity:
        n, name = self.rows.index(row), self.name(row)
        count = float(self.lexicon.counts[n])
        sentence = (
            f"How often {name} occurs in the {self.language(self.lexicon.sides[n])} corpus, in any sense."
        )
        return self.datum(f"#({word(name)})", count, sentence, count_decimals(count))

    @quantity
    def chance(self, row: int, sense: int) -> Quantity:
        """P(sense | word). It belongs to the step that last gave it a value."""
        link = self.link(row, sense)
        side, edited = int(self.lexicon.side[link]), self._is_edited(link)
        if self.position.stop and side != self.updated_side and not edited:
            return self.previous.chance(row, sense)

        def why() -> Why:
            if not self.position.stop:
                even = self.p[link] == self.lexicon.uniform[link]
                return Why(
                    "At the start, a word's senses are all alike." if even else "This is the starting guess.",
                    source="start",
                )
            if edited and not (side == FIRST == self.updated_side and self._learns(row)):
                return Why(
                    "An edit at this step gave it this value, or changed the word's links.", source="edit"
                )
            return self._learned_chance(row, sense)

        symbol = f"P({self._in_formula(sense)}{BAR}{word(self.name(row))})"
        return self.number(symbol, self.p[link], why, component=self.focus.colour(sense_name(sense)))

    def is_estimated(self, row: int, sense: int) -> bool:
        """Whether this step's rule gave the link its value."""
        link = self.link(row, sense)
        if self.lexicon.side[link] != self.updated_side or (
            self.position.is_m_step and self._is_edited(link)
        ):
            return False
        return self._learns(row)

    def _is_edited(self, link: int) -> bool:
        if not self.position.stop or self.position.moment not in self.run.edits_at:
            return False
        before = self.previous.p if self.position.is_e_step else self.learned["senses"]
        (row, sense), old = self.ids(link), self.previous
        if not old.rows.has(row):
            return True
        was, now = old.lexicon.words[old.rows.index(row)], self.lexicon.words[self.lexicon.word[link]]
        if not now.has_links_of(was):
            return True
        return bool(before[old.link(row, sense)] != self.params["senses"][link])

    @property
    def source(self) -> Self:
        """The numbers that this step learned from. An M-step knows nothing of the edits made after it."""
        return self.previous if self.position.is_m_step else self

    def _learns(self, row: int) -> bool:
        n = self.rows.index(row)
        return (
            not self.model.parameters.is_fixed["senses"][self.lexicon.starts[n]] and self.total(row).value > 0
        )

    def _learned_chance(self, row: int, sense: int) -> Why:
        name, source, side = self.name(row), self.source, int(self.lexicon.sides[self.rows.index(row)])
        other = self.language(1 - side)
        if source.model.parameters.is_fixed["senses"][source.link(row, sense)]:
            return Why("It is fixed, so this step leaves it as it is.", source="setting")
        if not self.total(row).value:
            sentence = f"No {other} word gives evidence for a sense of {name}, so it keeps its values."
            return Why(sentence, self.previous.chance(row, sense))
        sentence = f"How often {other} uses this sense, out of all the senses that {name} has."
        return Why(sentence, self.evidence(sense) / self._sum_of_evidence(row))

    @cached_property
    def _evidence(self) -> Array:
        return self.source.model.evidence(self.source.p, self._evidence_side)

    def has_evidence(self, sense: str) -> bool:
        return self.updated_side is not None and sense in self.source.lexicon.sense_named

    @quantity
    def evidence(self, sense: int) -> Quantity:
        """#(sense), in the language whose counts this step uses."""
        source, name, side = self.source, sense_name(sense), self._evidence_side
        lexicon, s = source.lexicon, source.lexicon.sense_named[name]

        def why() -> Why:
            links, language = lexicon.links_to(s, side), self.language(side)
            if not len(links):
                return Why(f"No {language} word has this sense.", Constant(0))

            def term(n: int) -> Expression:
                row, _ = source.ids(links[n])
                return source.chance(row, sense) * source.count(row)

            sentence = f"Each {language} word with this sense lends it a share of its count."
            return Why(sentence, long_sum((source.p * lexicon.count)[links], term))

        value, colour = float(self._evidence[s]), source.focus.colour(name)
        symbol = f"#_{{{word(self._short(side))}}}({self._in_formula(sense)})"
        return self.number(symbol, value, why, component=colour, decimals=1 if value < 1000 else 0)

    def _evidence_for(self, row: int) -> Array:
        """For each sense of this word."""
        lexicon, n = self.source.lexicon, self.source.rows.index(row)
        terms: Array = self._evidence[lexicon.sense[lexicon.links_of(n)]]
        return terms

    def _sum_of_evidence(self, row: int) -> Expression:
        senses = self.source.lexicon.words[self.source.rows.index(row)].senses
        return long_sum(self._evidence_for(row), lambda n: self.evidence(sense_id(senses[n])))

    @quantity
    def total(self, row: int) -> Quantity:
        """Z, for a word that learns at this step."""
        name = self.source.name(row)

        def why() -> Why:
            return Why(f"Add up the evidence for all the senses of {name}.", self._sum_of_evidence(row))

        return self.number(f"Z({word(name)})", self._evidence_for(row).sum(), why, decimals=1)

    @quantity
    def objective(self) -> Quantity:
        """The largest move in the latest whole iteration."""
        at = self.previous if self.position.is_e_step else self
        return at.number(
            r"\text{change}", at.state.expectation.objective, at._why_change, decimals=SIGNIFICANT
        )

    def _why_change(self) -> Why:
        if not self.position.stop:
            return Why("Nothing has moved yet.", source="start")
        e = self.previous
        old, new = e.params["senses"], self.learned["senses"]
        if not len(old):
            return Why("There are no words, so nothing moves.", source="data")
        link = int(np.abs(new - old).argmax())
        ids = e.ids(link)
        pair = [self._unedited(ids, new[link]), self._before(ids, old[link])]
        high, low = pair if new[link] >= old[link] else pair[::-1]
        sense = self.label(sense_name(ids[1]))
        sentence = f"Of all the probabilities, that of {sense} for {e.name(ids[0])} moved most."
        if abs(new[link] - old[link]) < 0.01:  # Three digits would show no difference.
            high, low = (replace(p, decimals=8) if isinstance(p, Quantity) else p for p in (high, low))
        return Why(sentence, high - low, r"\text{max}\,|\,P_{\text{new}}-P_{\text{old}}|")

    def _unedited(self, ids: tuple[int, int], value: float) -> Expression:
        """What this iteration gave a link, which an edit may since have changed or cut."""
        e = self.previous
        if e.lexicon.side[e.link(*ids)] == FIRST:
            return e.chance(*ids)
        return Constant(value) if self.position.moment in self.run.edits_at else self.chance(*ids)

    def _before(self, ids: tuple[int, int], value: float) -> Expression:
        e = self.previous
        if e.position.moment in self.run.edits_at:
            return Constant(value)
        return self.at(Position(self.position.stop - 2)).chance(*ids)

    # The score. A method is known by its place in METHODS.

    @property
    def gold(self) -> Gold:
        if self.model.gold is None:
            raise NoSuchNumberError("there are no tagged counts")
        return self.model.gold

    @property
    def is_scored(self) -> bool:
        return self.model.gold is not None and self.model.gold.total > 0

    @cached_property
    def _merits(self) -> list[Array]:
        """By method, what it ranks each word's links by."""
        return [self.p, *self.gold.baselines.values()]

    @cached_property
    def _right(self) -> list[Array]:
        return [self.gold.right(merits) for merits in self._merits]

    @cached_property
    def _best(self) -> list[Array]:
        return [best(self.lexicon, merits) for merits in self._merits]

    def picks(self, method: int, row: int) -> list[int]:
        """The links of the sense that a method gives this word, or of those that tie."""
        return [link for link in self.lexicon.links_of(self.rows.index(row)) if self._best[method][link]]

    @quantity
    def tagged(self, row: int, sense: int) -> Quantity:
        count, name = self.gold.tagged[self.link(row, sense)], self.name(row)
        symbol = f"#({self._in_formula(sense)},{word(name)})"
        sentence = f"The tokens of {name} that are tagged {self.label(sense_name(sense))}."
        return self.datum(symbol, count, sentence, count_decimals(count))

    @quantity
    def tokens(self, row: int) -> Quantity:
        count, name = self.gold.tokens[self.rows.index(row)], self.name(row)
        sentence = f"All the tagged tokens of {name}."
        return self.datum(f"N({word(name)})", count, sentence, count_decimals(count))

    @quantity
    def all_tokens(self) -> Quantity:
        sentence, total = "All the tagged tokens of ambiguous words.", self.gold.total
        return self.datum("N", total, sentence, count_decimals(total))

    @quantity
    def right(self, method: int, row: int) -> Quantity:
        name, value = self.name(row), self._right[method][self.rows.index(row)]

        def why() -> Why:
            links = self.picks(method, row)
            senses = listed(self.label(sense_name(self.ids(link)[1])) for link in links)
            tree = long_sum(self.gold.tagged[links], lambda n: self.tagged(*self.ids(links[n])))
            if len(links) == 1:
                return Why(f"{list(METHODS.values())[method]} says that {name} means {senses}.", tree)
            return Why(
                f"For {name}, {len(links)} senses tie: take their average.", tree / Constant(len(links))
            )

        symbol = rf"\text{{right}}({word(name)})"
        return self.number(symbol, value, why, decimals=count_decimals(value))

    @quantity
    def accuracy(self, method: int) -> Quantity:
        """In per cent."""

        def why() -> Why:
            words = self.gold.tokens.nonzero()[0]

            def term(n: int) -> Expression:
                return self.right(method, int(self.rows.ids[words[n]]))

            tree = Constant(100) * (long_sum(self._right[method][words], term) / self.all_tokens())
            return Why(RULES[method], tree, r"100\,\frac{\sum_u \text{right}(u)}{N}")

        value = 100 * self._right[method].sum() / self.gold.total
        return self.number(r"\text{right}", value, why, decimals=1, unit="%")


def search_notices(numbers: SenseNumbers) -> list[Notice]:
    typed = numbers.scene.word.strip()
    if typed and ":" not in typed and not numbers.focus.matches:
        return [Notice("unknown", f"No word begins with {typed[:30]!r}.")]
    return []


def score_notices(numbers: SenseNumbers) -> list[Notice]:
    return numbers.model.gold.notices if numbers.model.gold else []
