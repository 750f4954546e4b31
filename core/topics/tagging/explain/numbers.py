"""Every number of Tagging: the two tables, the trellis, and whole sequences of tags."""

from collections.abc import Callable
from functools import cached_property, partial
from math import ceil, inf, log
from typing import get_args

import numpy as np

from core.decoding.ranking import Ranking, Without
from core.decoding.tagger import Trained
from core.decoding.tagger.guesser import Clue
from core.decoding.tagger.viterbi import Tags
from core.explain.formula import Expression, Quantity, Why, call, log_sum
from core.explain.notation import SIGNIFICANT, word
from core.explain.numbers import NoSuchNumberError, quantity
from core.explain.rankings import RankingNumbers
from core.explain.textbook import TAGGER
from core.topics.tagging.decode import line_on_show, sentence_at
from core.topics.tagging.explain import formulas
from core.topics.tagging.explain.formulas import GIVEN
from core.topics.tagging.explain.score import ScoreNumbers
from core.topics.tagging.model import Tagging
from core.topics.tagging.parameters import EditedTagger
from core.topics.tagging.scene import TaggingScene
from core.topics.tagging.sentence import Candidates, Sentence, candidates_of

BY_HAND = Why("It was set by hand.", source="edit")
TYPED = Why("The scene's table gives it.", source="start")

WAYS_SHOWN = 4
WITHOUT: tuple[Without, ...] = get_args(Without)  # An id says which factor is off.

FACTORS_SHOWN = 6
TRANSITIONS, EMISSIONS = range(2)  # the kinds of a path's factors


class TaggingNumbers(ScoreNumbers, RankingNumbers):
    """The numbers of a tagger and its input at one step."""

    textbook = TAGGER
    scene: TaggingScene
    model: Tagging
    untwinned = ("stretch",)

    # Transitions and emissions, with their counts. Lines count from 0, and a line's columns from 1.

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

    # The cells of the trellis. Ids are the line, the column, and a state or a tag of that column.

    def _transition_factor(self, run: Tags) -> list[Expression]:
        """A transition as a factor; none if the sentence may end anywhere."""
        free = run[-1] == self.tagger.edge and not self.model.stops and run not in self.tagger.runs
        return [] if free else [self.transition(*run)]

    def _emission_factor(self, line: int, t: int, tag: int) -> list[Expression]:
        return [] if tag == self.tagger.edge else [self.emitted(line, t, tag)]

    def _cell(self, letter: str, line: int, t: int, s: int) -> tuple[str, int]:
        """A cell's symbol, and its own tag."""
        state = self.sentence_at(line).trellis().state(t, s)
        names = word("end") if state == (self.tagger.edge,) else self._state_symbol(state)
        return f"{letter}_{{{t}}}({names})", state[-1]

    def _rule(self, operator: str, letter: str, line: int, t: int) -> str:
        """The general form of a step into this column."""
        n = len(self.sentence_at(line).words)
        if t > n:
            return formulas.end_rule(operator, letter, self.tagger.order, n, self.model.stops)
        return formulas.word_rule(operator, letter, self.tagger.order, t)

    @quantity
    def delta(self, line: int, t: int, s: int) -> Quantity:
        trellis = self.sentence_at(line).trellis()
        symbol, tag = self._cell("δ", line, t, s)

        def way(source: int) -> Expression:
            before = [self.delta(line, t - 1, source)] if t > 1 else []
            return call("*", *before, *self._transition_factor(trellis.run(t, source, s)))

        def why() -> Why:
            sources, steps = trellis.sources(t, s)
            best = np.argsort(-(trellis.delta[t - 1][sources] + steps), kind="stable")[:WAYS_SHOWN]
            ways = [way(source) for source in sources[np.sort(best)].tolist()]
            best_way = call("max", *ways) if len(ways) > 1 else ways[0]
            tree = call("*", best_way, *self._emission_factor(line, t, tag))
            formula = self._rule(r"\text{max}", "δ", line, t) if len(sources) > 1 else ""
            return Why(self._ways_in(line, t, s), tree, formula)

        return self.from_log(symbol, trellis.delta[t][s], why, component=self.tag_tint(tag))

    def _ways_in(self, line: int, t: int, s: int) -> str:
        trellis = self.sentence_at(line).trellis()
        if t == 1:
            return "The chance that a sentence begins with this tag, and that it gives the word."
        if trellis.delta[t][s] == -np.inf:
            return "Every way in has probability zero."
        source = self.state_name(trellis.state(t - 1, int(trellis.back[t][s])))[:40]
        if (ways := len(trellis.sources(t, s)[0])) == 1:
            return f"The only way in is from {source}."
        some = f" These are the best {WAYS_SHOWN}." if ways > WAYS_SHOWN else ""
        return f"Of {ways} ways in, the best is from {source}: point back to it.{some}"

    @quantity
    def best_path(self, line: int) -> Quantity:
        trellis = self.sentence_at(line).trellis()
        sentence = "The probability of these tags with these words. No other tags have a greater one."
        why, ln = Why(sentence, self.delta(line, trellis.n + 1, 0)), trellis.delta[-1][0]
        return self.from_log("P(t^∗,w)", ln, lambda: why)

    def _forward_sum(self, line: int, t: int, s: int, off: int) -> Why:
        without = WITHOUT[off]
        trellis = self.sentence_at(line).trellis(without)
        sources, _ = trellis.sources(t, s)

        def way(n: int) -> Expression:
            source = int(sources[n])
            before = [self.alpha(line, t - 1, source, off)] if t > 1 else []
            transition = [] if without == "prior" else self._transition_factor(trellis.run(t, source, s))
            return call("*", *before, *transition)

        emission = [] if without == "likelihood" else self._emission_factor(line, t, trellis.state(t, s)[-1])
        if t == 1 and without == "prior":
            return Why("The prior is switched off, so only the word counts.", emission[0])
        ways = trellis.alpha[t - 1][sources]
        if without != "prior":
            ways = ways + np.array([trellis.transitions[trellis.run(t, r, s)] for r in sources.tolist()])
        return Why(
            "As Viterbi does, but add up the ways in where it takes the best.",
            call("*", log_sum(ways, way), *emission),
            self._rule(r"\sum", "α", line, t) if t > 1 and without == "nothing" else "",
        )

    @quantity
    def alpha(self, line: int, t: int, s: int, off: int = 0) -> Quantity:
        symbol, tag = self._cell("α", line, t, s)
        ln = self.sentence_at(line).trellis(WITHOUT[off]).alpha[t][s]
        why = partial(self._forward_sum, line, t, s, off)
        return self.from_log(symbol, ln, why, component=self.tag_tint(tag))

    @quantity
    def beta(self, line: int, t: int, s: int) -> Quantity:
        trellis = self.sentence_at(line).trellis()
        symbol, tag = self._cell("β", line, t, s)

        def why() -> Why:
            if t == trellis.n:
                return Why("Only the end is left.", self.transition(*trellis.run(t + 1, s, 0)))
            targets, steps = trellis.targets(t, s)

            def way(n: int) -> Expression:
                run = trellis.run(t + 1, s, target := int(targets[n]))
                return (
                    self.transition(*run)
                    * self.emitted(line, t + 1, run[-1])
                    * self.beta(line, t + 1, target)
                )

            return Why(
                "The chance of the rest of the sentence from here, over all the ways on.",
                log_sum(steps + trellis.beta[t + 1][targets], way),
                formulas.backward_rule(self.tagger.order, t),
            )

        return self.from_log(symbol, trellis.beta[t][s], why, component=self.tag_tint(tag))

    @quantity
    def total(self, line: int, off: int = 0) -> Quantity:
        trellis = self.sentence_at(line).trellis(WITHOUT[off])

        def why() -> Why:
            summed = self._forward_sum(line, trellis.n + 1, 0, off)
            return Why("All the paths together, summed column by column.", summed.tree, summed.formula)

        return self.from_log("Z" if off else "P(w)", trellis.log_evidence, why)

    @quantity
    def tag_posterior(self, line: int, t: int, choice: int) -> Quantity:
        trellis = self.sentence_at(line).trellis()
        tag, size = int(trellis.choices[t][choice]), len(trellis.choices[t])

        def why() -> Why:
            def paths(n: int) -> Expression:
                return self.alpha(line, t, n * size + choice) * self.beta(line, t, n * size + choice)

            return Why(
                f"The share of the paths that give “{self.sentence_at(line).words[t - 1][:30]}” this tag.",
                log_sum(trellis.through(t)[:, choice], paths) / self.total(line),
                formulas.posterior_rule(self.tagger.order, t),
            )

        symbol, ln = f"P(t_{{{t}}}={self._tag_symbol(tag)}{GIVEN}w)", trellis.log_posteriors(t)[choice]
        return self.from_log(symbol, ln, why, component=self.tag_tint(tag))

    @quantity
    def greedy_score(self, line: int, t: int, choice: int) -> Quantity:
        trellis = self.sentence_at(line).trellis()
        column, tag = trellis.greedy[t], int(trellis.choices[t][choice])

        def why() -> Why:
            tree = call("*", self.transition(*column.before, tag), *self._emission_factor(line, t, tag))
            return Why("Greedy weighs only this word, after the tags that it has already chosen.", tree)

        symbol = f"s_{{{t}}}({self._tag_symbol(tag)})"
        return self.from_log(symbol, column.scores[choice], why, component=self.tag_tint(tag))

    @quantity
    def greedy_path(self, line: int, t: int) -> Quantity:
        """The greedy path's probability up to this column."""
        trellis = self.sentence_at(line).trellis()

        def why() -> Why:
            before = [self.greedy_path(line, t - 1)] if t > 1 else []
            score = self.greedy_score(line, t, trellis.greedy[t].choice)
            return Why("The greedy path so far, times its latest choice.", call("*", *before, score))

        return self.from_log(f"G_{{{t}}}", trellis.greedy[t].so_far, why)

    @quantity
    def shortfall(self, line: int) -> Quantity:
        """Viterbi's path over the greedy one, which must be possible."""
        trellis = self.sentence_at(line).trellis()
        end = trellis.n + 1
        ratio = self.delta(line, end, 0) / self.greedy_path(line, end)
        why = Why("How many times likelier Viterbi's path is than the greedy one.", ratio)
        ln = float(trellis.delta[end][0]) - trellis.greedy[end].so_far
        return self.from_log(r"\text{odds}", ln, lambda: why, decimals=2)

    # The ranking. Ids are the line and a candidate's place.

    def candidates(self, line: int) -> Candidates:
        scene = self.scene
        return candidates_of(self.sentence_at(line), scene.top, scene.without, scene.why_not)

    def ranking(self, *question: int) -> Ranking:
        return self.candidates(*question).ranking

    def seen(self, *question: int) -> str:
        return "w"

    def label(self, *ids: int) -> str:
        return self.candidates(ids[0]).letters[ids[1]]

    def named(self, *ids: int) -> str:
        return word(self.label(*ids))

    @quantity
    def evidence(self, *question: int) -> Quantity:
        return self.total(question[0], WITHOUT.index(self.scene.without))

    def _stretch(self, line: int, c: int, kind: int, first: int, last: int) -> tuple[Expression, str]:
        """The product of these columns' factors, in stretches if they are many; and its general form."""
        trellis, path = self.sentence_at(line).trellis(), self.candidates(line).paths[c]
        size = ceil((last - first + 1) / FACTORS_SHOWN)
        size = 1 if size == 1 else max(size, FACTORS_SHOWN)
        runs, factors = trellis.runs(path), list[Expression]()
        for t in range(first, last + 1, size):
            if (end := min(last, t + size - 1)) > t:
                factors.append(self.stretch(line, c, kind, t, end))
            elif kind == EMISSIONS:
                factors.append(self.emitted(line, t, path[t - 1]))
            else:
                factors.append(self.transition(*runs[t - 1]))
        term = formulas.EMISSION_TERM if kind == EMISSIONS else formulas.transition_term(self.tagger.order)
        return call("*", *factors), rf"\prod_{{i={first}..{last}}} {term}"

    @quantity
    def stretch(self, line: int, c: int, kind: int, first: int, last: int) -> Quantity:
        factors = self.sentence_at(line).trellis().factors(self.candidates(line).paths[c])[kind]
        name, letter = ("emissions", "E") if kind == EMISSIONS else ("transitions", "T")

        def why() -> Why:
            return Why(f"The {name} of places {first} to {last}.", *self._stretch(line, c, kind, first, last))

        symbol = f"{letter}_{{{first}..{last}}}"
        return self.from_log(symbol, factors[first - 1 : last].sum(), why)

    def _zero(self, line: int, c: int, kind: int) -> Why | None:
        """The explanation of a product that has a factor of zero."""
        trellis, path = self.sentence_at(line).trellis(), self.candidates(line).paths[c]
        n = int(trellis.factors(path)[kind].argmin())
        if kind == EMISSIONS:
            factor = self.emitted(line, n + 1, path[n])
            cause = f"{self.tag_name(path[n])} never gives “{self.sentence_at(line).words[n][:30]}”"
        else:
            run = trellis.runs(path)[n]
            factor = self.transition(*run)
            cause = f"{self.tag_name(run[-1], 'The end')} never follows {self.state_name(run[:-1])}"
        return None if factor.value else Why(f"{cause}, and one zero makes the whole product zero.", factor)

    @quantity
    def prior(self, *ids: int) -> Quantity:
        line, c = ids

        def why() -> Why:
            ends = self.model.stops or any(run[-1] == self.tagger.edge for run in self.tagger.runs)
            n = len(self.sentence_at(line).words)
            tree, formula = self._stretch(line, c, TRANSITIONS, 1, n + 1 if ends else n)
            sentence = f"Each tag's chance after what came before{', and then the end' if ends else ''}."
            return self._zero(line, c, TRANSITIONS) or Why(sentence, tree, formula)

        return self.factor(ids, f"P({self.named(*ids)})", self.ranking(line).log_priors[c], why)

    @quantity
    def likelihood(self, *ids: int) -> Quantity:
        line, c = ids

        def why() -> Why:
            tree, formula = self._stretch(line, c, EMISSIONS, 1, len(self.sentence_at(line).words))
            return self._zero(line, c, EMISSIONS) or Why("Each word's chance, given its tag.", tree, formula)

        symbol = f"P(w{GIVEN}{self.named(*ids)})"
        return self.factor(ids, symbol, self.ranking(line).log_likelihoods[c], why)
