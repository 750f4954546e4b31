"""The numbers in a tagger's two tables, and the guess at a new word's tag."""

from collections.abc import Callable
from functools import cached_property
from math import inf, log

import numpy as np

from core.decoding.tagger import Trained
from core.decoding.tagger.guesser import Clue
from core.decoding.tagger.viterbi import Tags
from core.explain.formula import Quantity, Why, call
from core.explain.notation import SIGNIFICANT, word
from core.explain.numbers import NoSuchNumberError, Numbers, quantity
from core.explain.textbook import TAGGER
from core.topics.tagging.decode import line_on_show, sentence_at
from core.topics.tagging.explain.formulas import GIVEN
from core.topics.tagging.model import Tagging
from core.topics.tagging.parameters import EditedTagger
from core.topics.tagging.scene import TaggingScene
from core.topics.tagging.sentence import Sentence

BY_HAND = Why("It was set by hand.", source="edit")
TYPED = Why("The scene's table gives it.", source="start")


class TableNumbers(Numbers):
    """Transitions and emissions, with their counts. Lines count from 0, and a line's columns from 1."""

    textbook = TAGGER
    scene: TaggingScene
    model: Tagging

    @cached_property
    def tagger(self) -> EditedTagger:
        return self.model.tagger

    @property
    def trained(self) -> Trained:
        if self.model.trained is None:
            raise NoSuchNumberError("these tables were not counted")
        return self.model.trained

    @cached_property
    def line(self) -> int:
        return line_on_show(self.run)

    @cached_property
    def sentence(self) -> Sentence:
        return self.sentence_at(self.line)

    def sentence_at(self, line: int) -> Sentence:
        return sentence_at(self.run, line)

    def tag_name(self, tag: int, edge: str = "start") -> str:
        return edge if tag == self.tagger.edge else self.tagger.tags[tag]

    def tag_tint(self, tag: int) -> int | None:
        return None if tag == self.tagger.edge else tag

    def context(self, tags: Tags) -> list[str]:
        """The names of these tags. Two starts are written as one."""
        return [self.tag_name(tag) for tag in (tags[-1:] if tags[-1:] == (self.tagger.edge,) else tags)]

    def state_name(self, tags: Tags) -> str:
        return " ".join(self.context(tags))

    def _state_symbol(self, tags: Tags) -> str:
        return ",".join(map(word, self.context(tags)))

    def _tag_symbol(self, tag: int) -> str:
        return word(self.tag_name(tag, "end"))

    def _entry(self, symbol: str, value: float, why: Callable[[], Why], tag: int) -> Quantity:
        ln = log(value) if value else -inf
        return self.number(symbol, value, why, component=self.tag_tint(tag), decimals=SIGNIFICANT, log=ln)

    # Transitions. A run of tags is those before, and then the next.

    @quantity
    def transition(self, *run: int) -> Quantity:
        """A run that is shorter than the model's own is one that it falls back on."""
        own = len(run) == self.tagger.order
        value = (self.tagger.transitions if own else self.trained.estimates[len(run) - 1])[run]

        def why() -> Why:
            if run in self.tagger.runs:
                return BY_HAND
            if self.model.trained:
                return self._counted(run)
            if run[-1] == self.tagger.edge and not self.model.stops:
                return Why("The tables have no `final`, so a sentence may end anywhere.", source="start")
            return TYPED

        return self._entry(self._transition_symbol(run), value, why, run[-1])

    def _transition_symbol(self, run: Tags) -> str:
        before, tag = ",".join(word(self.tag_name(tag)) for tag in run[:-1]), self._tag_symbol(run[-1])
        if self.notation.is_textbook and len(run) == self.tagger.order:
            return f"π_{{{tag}}}" if run[-2] == self.tagger.edge else f"a_{{{before},{tag}}}"
        return f"P({tag}{GIVEN}{before})" if before else f"P({tag})"

    def _counted(self, run: Tags) -> Why:
        count, total = self.run_count(*run), self.context_count(*run[:-1])
        if len(run) == 1:
            return Why(
                "Its share of all the tags in the training text, with the sentences' ends.", count / total
            )
        before = self.state_name(run[:-1])[:40]
        if not self.trained.smoothing:
            if not total.value:
                return Why(f"{before} never occurs, and smoothing is off.", source="data")
            return Why(
                f"Of the tags that follow {before} in the training text, this one's share.", count / total
            )
        weight, coarser = self.backoff_weight(*run[:-1]), self.transition(*run[1:])
        sentence = f"What follows {before} in training, mixed with an estimate that looks back less far."
        return Why(sentence, (count + weight * coarser) / (total + weight))

    @quantity
    def run_count(self, *run: int) -> Quantity:
        symbol = ",".join([*(word(self.tag_name(tag)) for tag in run[:-1]), self._tag_symbol(run[-1])])
        count = self.trained.tag_counts[len(run) - 1][run]
        return self.datum(f"#({symbol})", count, "How often the training text has this.")

    @quantity
    def context_count(self, *before: int) -> Quantity:
        total = self.trained.tag_counts[len(before)][before].sum()
        symbol = f"#({self._state_symbol(before)})" if before else "N"
        sentence = "How often the training text has this." if before else "All its words and sentence ends."
        return self.datum(symbol, total, sentence)

    @quantity
    def variety(self, *before: int) -> Quantity:
        kinds = max(1, int(np.count_nonzero(self.trained.tag_counts[len(before)][before])))
        return self.datum("V", kinds, "How many different tags follow here; 1 if none does.")

    @quantity
    def smoothing(self) -> Quantity:
        why = Why("The scene's smoothing.", source="setting")
        return self.number("s", self.trained.smoothing, lambda: why, decimals=SIGNIFICANT)

    @quantity
    def backoff_weight(self, *before: int) -> Quantity:
        smoothing, variety = self.smoothing(), self.variety(*before)
        why = Why("The more kinds of tag have followed, the likelier is a new one.", smoothing * variety)
        value = smoothing.value * variety.value
        return self.number("λ", value, lambda: why, decimals=0 if value % 1 == 0 else 2)

    # Emissions. A row is a word of the tables.

    def _emission_symbol(self, text: str, tag: int) -> str:
        written, state = word(text), self._tag_symbol(tag)
        return self.notation.either(f"P({written}{GIVEN}{state})", f"b_{{{state}}}({written})")

    @quantity
    def emission(self, row: int, tag: int) -> Quantity:
        text = self.tagger.words[row]

        def why() -> Why:
            if tag in self.tagger.pairs.get(text, ()):
                return BY_HAND
            if not self.model.trained:
                return TYPED
            sentence = (
                f"Of the words that training tags {self.tag_name(tag)[:20]}, the share of “{text[:30]}”."
            )
            return Why(sentence, self.word_count(row, tag) / self.run_count(tag))

        value = self.tagger.emissions[row, tag]
        return self._entry(self._emission_symbol(text, tag), value, why, tag)

    @quantity
    def word_count(self, row: int, tag: int) -> Quantity:
        symbol = f"#({word(self.tagger.words[row])},{self._tag_symbol(tag)})"
        count = self.trained.word_counts[row, tag]
        return self.datum(symbol, count, "How often training gives this word this tag.")

    @quantity
    def emitted(self, line: int, t: int, tag: int) -> Quantity:
        """P(word | tag) for a word of the sentence, which may be new, or have two spellings."""
        sentence = self.sentence_at(line)
        text = sentence.words[t - 1]
        rows = self.tagger.spellings(text, first=t == 1)
        is_guessed = self.tagger.is_guessed(text, t == 1)
        has_share = is_guessed and self.tagger.guessed(text, t == 1)[tag] > 0
        if len(rows) == 1 and not has_share:
            return self.emission(rows[0], tag)
        value = self.tagger.emitting(text, first=t == 1)[tag]

        def why() -> Why:
            if tag in self.tagger.pairs.get(text, ()):
                return BY_HAND
            if has_share:
                return self._with_guess(line, t, rows, tag)
            if rows:
                both = call("sum", *(self.emission(row, tag) for row in rows))
                return Why("A first word's capital tells nothing, so both spellings count.", both)
            if not is_guessed:
                return Why("The tables lack this word, and nothing smooths them.", source="setting")
            least = self.trained.guesser.least_share
            return Why(
                f"A tag with under {least:.1%} of the best guess's share is dropped.", source="setting"
            )

        symbol = self._emission_symbol(" or ".join(self.tagger.words[row] for row in rows) or text, tag)
        return self._entry(symbol, value, why, tag)

    def _with_guess(self, line: int, t: int, rows: list[int], tag: int) -> Why:
        once = self.guess(line, t, len(self.clues(line, t)) - 1, tag) / self.run_count(tag)
        if not rows:
            return Why("Take the new word as seen once, and share that once among the tags.", once)
        told = "So small a text misses many tags. Take the word as seen once more, with its tag guessed."
        return Why(told, call("sum", *(self.emission(row, tag) for row in rows), once))

    # The guess at a new word's tag. Ids are its line and column, and a clue from 0.

    def clues(self, line: int, t: int) -> list[Clue]:
        return self.sentence_at(line).clues(t)

    @quantity
    def clue_count(self, line: int, t: int, n: int, tag: int) -> Quantity:
        clue, symbol = self.clues(line, t)[n], f"#_{{{n + 1}}}({self._tag_symbol(tag)})"
        sentence = f"Of {clue.words}, those with this tag."
        return self.datum(symbol, clue.counts[tag], sentence)

    @quantity
    def clue_total(self, line: int, t: int, n: int) -> Quantity:
        clue = self.clues(line, t)[n]
        sentence = f"Count {clue.words}. A word counts again for each further tag."
        return self.datum(f"#_{{{n + 1}}}", clue.counts.sum(), sentence)

    @quantity
    def clue_weight(self, line: int, t: int, n: int) -> Quantity:
        clue = self.clues(line, t)[n]
        sentence = (
            f"The weight of the guess before: {clue.smoothing:g} for each of these words' different tags."
        )
        weight, why = clue.smoothing * np.count_nonzero(clue.counts), Why(sentence, source="data")
        return self.number("λ", weight, lambda: why, decimals=1 if weight % 1 else 0)

    @quantity
    def guess(self, line: int, t: int, n: int, tag: int) -> Quantity:
        """P(tag | a new word's clues, up to the n-th)."""
        clue = self.clues(line, t)[n]

        def why() -> Why:
            count, total = self.clue_count(line, t, n, tag), self.clue_total(line, t, n)
            if not n:
                return Why("A new word is most like the rare ones. This tag's share of them.", count / total)
            weight, wider = self.clue_weight(line, t, n), self.guess(line, t, n - 1, tag)
            sentence = f"Count {clue.words}, and mix in the guess before."
            return Why(sentence, (count + weight * wider) / (total + weight))

        return self.number(f"g_{{{n + 1}}}({self._tag_symbol(tag)})", clue.shares[tag], why, component=tag)
