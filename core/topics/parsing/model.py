"""A PCFG: the parses of a sentence, and inside-outside EM on its rule probabilities."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from core.algorithms.cky import m_step
from core.algorithms.mixture import NEGLIGIBLE, ln
from core.base.caching import cached_on_first
from core.base.errors import InputError, within
from core.base.notice import Notice, listed
from core.base.rows import Array, Rows
from core.em.model import Expectation, Fault, Learner, Sums
from core.em.parameters import Params
from core.em.probabilities import weighted_logs
from core.topics.parsing.grammar_text import SLACK
from core.topics.parsing.parameters import RuleParameters
from core.topics.parsing.parse import (
    QUICK_SECONDS,
    Parse,
    check_size,
    parse,
    parse_seconds,
    shortened,
    uncompiled_seconds,
    viterbi_chart,
    why_no_parse,
    worth_compiling,
)
from core.topics.parsing.pcfg import passes
from core.topics.parsing.pcfg.weights import Weights
from core.topics.parsing.read import DATA
from core.topics.parsing.scene import MAX_WORDS, ParsingScene
from core.topics.parsing.scoring import Score, score
from core.topics.parsing.sentences import Sentence
from core.topics.parsing.sources import grammar_of, rule_array, rule_source, tree_texts_of

LEAST = np.finfo(float).smallest_normal  # A dying probability could stick for ever below this.
TREEBANK_SECONDS = 0.2  # for which the window may stall


class Parsing(Learner):
    """A grammar, whose one parameter is its rules' probabilities, and the sentences that it learns from."""

    seeded = False
    start_follows_rows = False

    def __init__(self, scene: ParsingScene, rows: Rows, fixed: Sequence[str]) -> None:
        source = rule_source(scene, rows.sources)
        self.scene, self.grammar = scene, grammar_of(source, scene.plain)
        key = "treebank" if self.grammar.from_treebank else "grammar"
        self._place = scene.files.get(key, key)  # to blame for what is the grammar's fault
        with within(self._place):
            self._check_grammar()
        self.k = len(self.grammar.rules)
        self._as_excerpt = rule_array(source, "excerpt", scene.plain)
        self.written = self._as_excerpt if self.is_excerpt else rule_array(source, "chances", scene.plain)
        self.counted = rule_array(source, "counts", scene.plain)  # in the treebank, if there is one
        self._weights = lru_cache(4)(lambda chances: Weights(self.grammar.binarised, np.frombuffer(chances)))
        super().__init__(rows, RuleParameters(self.grammar, self.written, fixed))

    def _check_grammar(self) -> None:
        _ = self.grammar.binarised  # It has limits of its own.
        if self.learns and self.grammar.empty_rules:
            left = self.grammar.empty_rules[0].left[:40]
            raise InputError(
                f"EM cannot learn a grammar with an empty rule ({left} → ε), since inside-outside counts "
                f"only rules that cover words. Write each rule that uses {left} both with it and without"
            )

    @property
    def learns(self) -> bool:
        return self.scene.has("data") or any(edit.add for edit in self.scene.edit)

    @property
    def is_excerpt(self) -> bool:
        """EM would share out what the missing rules have, so it takes no excerpt."""
        return self.scene.excerpt and not self.learns and len(self._as_excerpt) > 0

    def has_siblings(self, r: int) -> bool:
        """A rule with none has probability 1. In an excerpt, they may have been left out."""
        return self.is_excerpt or len(self.grammar.of(self.grammar.rules[r].left)) > 1

    @property
    def could_be_excerpt(self) -> bool:
        """Whether it is worth offering to use the rules as they stand."""
        if self.scene.excerpt or self.learns or not len(self._as_excerpt):
            return False
        return bool((self.by_symbol(self._as_excerpt) <= 1 + SLACK).all())

    @property
    def is_fixed(self) -> Array:
        """For each rule."""
        return self.parameters.is_fixed["rules"]

    def default_start(self, random: np.random.Generator) -> Params:
        return {"rules": self.written}

    def validate(self, params: Params) -> tuple[Params, list[Notice]]:
        totals = self.by_symbol(params["rules"])
        off, partial = np.abs(totals - 1), self.is_excerpt & (totals < 1 - 1e-9)
        mended = ~partial & (off > 1e-12) & (totals > 0) & (self.scene.rescale | (off <= SLACK + 1e-12))
        notices = []
        if names := self._listed_sums(totals, mended & (off > 1e-9)):
            notices.append(Notice("normalised", f"Rescaled to sum to 1: the rules for {names}."))
        if partial.any():
            message = "An excerpt, used as it stands: P(s) counts only the parses that these rules allow."
            notices.append(Notice("excerpt", message))
        return {"rules": params["rules"] / np.where(mended, totals, 1)}, notices

    def _listed_sums(self, totals: Array, chosen: Array) -> str:
        sums = {self.grammar.rules[r].left: totals[r] for r in np.flatnonzero(chosen).tolist()}
        return listed(f"{left[:40]} (sum {total:.10g})" for left, total in sums.items())

    def expect(self, params: Params) -> Expectation:
        if fault := self._sum_fault(params):
            return Expectation(-np.inf, {}, fault)
        counts, log_likelihood = np.zeros(self.k), 0.0
        for sentence, times in Counter(self.sentences).items():
            own, log = passes.expected_counts(self.weights(params), sentence.words, self.compiled)
            if log == -np.inf:
                return Expectation(-np.inf, {}, self._impossible(params, sentence))
            counts += times * own
            log_likelihood += times * log
        return Expectation(log_likelihood, {"rules": counts})

    def maximize(self, sums: Sums, old: Params) -> Params:
        learned = m_step(*self.m_step_arguments(sums, old))
        return {"rules": np.where(self.is_fixed, old["rules"], np.where(learned < LEAST, 0, learned))}

    def expected_log_joint(self, sums: Sums, params: Params) -> float:
        return float(weighted_logs(sums["rules"], params["rules"]).sum())

    def m_step_arguments(self, sums: Sums, old: Params) -> tuple[Array, Array, Array, Array]:
        """A symbol's free rules divide what its fixed ones leave, in proportion to their counts."""
        free, before = ~self.is_fixed, old["rules"]
        room = np.where(self.by_symbol(~free) > 0, self.by_symbol(before * free), 1)
        return sums["rules"] * free, self.grammar.lefts, room, before

    def change(self, old: Params, new: Params) -> float:
        return float(np.abs(new["rules"] - old["rules"]).max(initial=0))

    def by_symbol(self, values: Array) -> Array:
        """For each rule, the sum over all the rules with its left side."""
        return np.bincount(self.grammar.lefts, values)[self.grammar.lefts]

    def notices(self, params: Params, sums: Sums) -> list[Notice]:
        if not self.learns:
            return []
        if not len(self.rows):
            return [Notice("no-data", "There are no sentences to learn from yet.")]
        idle = self.grammar.lefts[(self.by_symbol(sums["rules"]) <= NEGLIGIBLE) & ~self.is_fixed]
        names = listed(self.grammar.symbols[s][:40] for s in np.unique(idle))
        message = f"No parse of the data uses {names}, so those rules keep their probabilities."
        return [Notice("unused", message)] if names else []

    @cached_on_first(16)
    def sentence(self, text: str) -> Sentence:
        sentence = self.grammar.vocabulary.read(text, self.scene.tokenised)
        with within(self._place):
            check_size(self.grammar, sentence)
        return sentence.as_typed() if sentence.added and self._is_plainly_unparsable(sentence) else sentence

    def _is_plainly_unparsable(self, sentence: Sentence) -> bool:
        """A small treebank may have no rule for a phrase with a stop. A large one is too slow to ask."""
        if parse_seconds(self.grammar, sentence) > QUICK_SECONDS:
            return False
        chart = viterbi_chart(self.grammar, self.weights({"rules": self.written}), sentence, compiled=False)
        return not chart.subtree(0, len(sentence.words), self.grammar.start)

    @cached_property
    def sentences(self) -> list[Sentence]:
        sentences = []
        for row, text in enumerate(self.rows.values.tolist()):
            try:
                sentences.append(self.sentence(text))
            except InputError as error:
                if error.where:  # It is the grammar that is too large.
                    raise
                raise self._fault("long", error.cause, row).error() from None
        return sentences

    def weights(self, params: Params) -> Weights:
        return self._weights(params["rules"].tobytes())

    def parses(self, params: Params, sentence: Sentence, top: int, compiled: bool | None = None) -> Parse:
        compiled = self.compiled if compiled is None else compiled
        return parse(self.grammar, self.weights(params), sentence, top, compiled, self._piece_priors)

    @cached_property
    def _piece_priors(self) -> Array | None:
        """ln of each category's share of the treebank's nodes. EM and exact grammars take no pieces."""
        grammar = self.grammar
        if not grammar.is_marked or self.learns:
            return None
        uses = np.bincount(grammar.lefts, self.counted) * [label is not None for label in grammar.labels]
        return ln(uses / uses.sum())

    def parse_seconds(self, text: str) -> float:
        return parse_seconds(self.grammar, self.sentence(text))

    def is_quick(self, text: str) -> bool:
        """Whether the window may parse it, and spare the wait for a worker."""
        if self.grammar.from_treebank:
            return uncompiled_seconds(self.grammar, self.sentence(text)) <= TREEBANK_SECONDS
        return self.parse_seconds(text) <= QUICK_SECONDS

    def expected_counts(self, params: Params, sentence: Sentence) -> Array:
        return passes.expected_counts(self.weights(params), sentence.words, self.compiled)[0]

    def score(self, params: Params, most_words: int, may_compile: bool) -> Score:
        """On the held-out trees."""
        texts = tree_texts_of(self.rows.sources, "test")
        with within(self._place):
            priors = self._piece_priors if self.scene.corpus else None
            return score(self.grammar, self.weights(params), texts, most_words, may_compile, priors)

    def warm_up(self) -> None:
        _ = self.grammar.vocabulary, self.grammar.lefts

    def digest(self, params: Params) -> dict[str, Array]:
        if self.scene.prepare == "test":
            return self.score(params, self.scene.test_words, self.compiled).digest()
        if self.scene.prepare == "input":
            sentence = self.sentence(self.scene.input or "")
            compiled = self.compiled and worth_compiling(self.grammar, [sentence])
            return self.parses(params, sentence, self.scene.top, compiled).digest(self.grammar)
        return {}

    def _sum_fault(self, params: Params) -> Fault | None:
        totals = self.by_symbol(params["rules"])
        faulty = np.flatnonzero((totals - 1 if self.is_excerpt else np.abs(totals - 1)) > 1e-9)
        if not len(faulty):
            return None
        r = int(faulty[0])
        cause = f"the rules for {self.grammar.rules[r].left[:40]} sum to {totals[r]:.6g}"
        if self.is_excerpt:
            cause += ", and even an excerpt's cannot sum to more than 1"
        elif self.learns and totals[r] < 1:
            cause += ", and must sum to 1: EM needs a whole grammar, not an excerpt"
        else:
            cause += ", and must sum to 1"
        advice = ["To divide each by the sum, add rescale=true"] if totals[r] else []
        if self.could_be_excerpt:
            advice.append("To use an excerpt of a grammar as it stands, add excerpt=true")
        as_written = totals[r] == self.by_symbol(self.written)[r]
        return Fault("sum", cause, self._place if as_written else "", advice=". ".join(advice))

    def _impossible(self, params: Params, sentence: Sentence) -> Fault:
        row = self.sentences.index(sentence)
        why = why_no_parse(self.parses(params, sentence, 1), self.grammar.start)
        cause = f"{shortened(self.rows.values[row])!r} has no parse: {why}"
        return self._fault("impossible", cause if self.k else "there is no grammar to learn: give one", row)

    def _fault(self, kind: str, cause: str, row: int) -> Fault:
        line = int(self.rows.lines[row])
        return Fault(
            kind, cause, self.rows.source if line else f"sentence {self.rows.ids[row]}", line or None
        )


def iteration_cost(scene: ParsingScene, rows: Rows) -> float:
    """In microseconds: the three passes of an E-step over each different sentence."""
    if scene.prepare:
        return np.inf
    added = [DATA.read_added(e.add or list((e.replace or {}).values()), rows).tolist() for e in scene.edit]
    lengths = [
        min(len(line.split(maxsplit=MAX_WORDS)), MAX_WORDS)
        for line in set(rows.values.tolist()).union(*added)
    ]
    grammar = grammar_of(rule_source(scene, rows.sources), scene.plain)
    return 3e6 * sum(passes.pass_seconds(grammar.binarised, length) for length in lengths)
