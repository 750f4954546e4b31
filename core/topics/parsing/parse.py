"""All that is known of one sentence under one grammar."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import chain, pairwise
from math import fsum

import numpy as np

from core.base.errors import InputError
from core.base.notice import listed
from core.base.rows import Array
from core.base.tree import Tree
from core.topics.parsing.grammar import Grammar
from core.topics.parsing.pcfg import passes
from core.topics.parsing.pcfg.chart import Chart, Derivation
from core.topics.parsing.pcfg.weights import Weights
from core.topics.parsing.pieces import in_pieces
from core.topics.parsing.sentences import Sentence

MAX_ENTRIES = 60_000_000  # spans x symbols
MAX_JOINS = 40_000_000_000  # splits x rules
COMPILER_SECONDS = 1.0  # to load the compiled loops
QUICK_SECONDS = 0.1  # a slower parse is left to a worker
DERIVATIONS_A_TREE = 5  # so many are searched for each tree that is wanted, where trees repeat

# A chart is sent from the worker to the window if it is within either of these.
SENT_WORDS = 45
SENT_ENTRIES = 2_000_000


@dataclass(frozen=True, eq=False)
class Parse:
    """A sentence's best derivations, its probability, and its chart if that was kept."""

    sentence: Sentence
    derivations: list[Derivation]  # the best few, best first, each of another tree
    log_probabilities: Array
    log_total: float  # over all the derivations
    count: float  # of all the derivations
    pieces: list[tuple[int, int, str]]  # if there is no parse: start, end and symbol
    chart: Chart | None
    label: Callable[[str], str | None] = str  # what a tree calls a symbol
    omits_repeats: bool = False  # worse derivations of the listed trees were passed over

    @property
    def is_in_pieces(self) -> bool:
        """Whether its one derivation is only a row of phrases, for want of a whole parse."""
        return bool(self.derivations) and not self.count

    def digest(self, grammar: Grammar) -> dict[str, Array]:
        pieces = [(i, j, grammar.symbols.index(name) if name else -1) for i, j, name in self.pieces]
        arrays = {
            "derivations": np.fromiter(chain.from_iterable(self.derivations), np.int32),
            "bounds": np.cumsum([0, *map(len, self.derivations)]),
            "logs": self.log_probabilities,
            "totals": np.array([self.log_total, self.count, self.omits_repeats]),
            "pieces": np.array(pieces, np.int32).reshape(-1, 3),
        }
        chart = self.chart
        if chart and (len(chart.words) <= SENT_WORDS or chart.table.cells.size <= SENT_ENTRIES):
            arrays |= {"chart": chart.table.cells, "at": chart.table.at, "rules": chart.weights.chances}
        return arrays

    @staticmethod
    def from_digest(grammar: Grammar, sentence: Sentence, digest: Mapping[str, Array]) -> "Parse":
        numbers, chart = digest["derivations"].tolist(), None
        if "chart" in digest:
            weights = Weights(grammar.binarised, digest["rules"])
            chart = _chart(grammar, weights, sentence, passes.Table(digest["chart"], digest["at"]))
        derivations = [tuple(numbers[a:b]) for a, b in pairwise(digest["bounds"].tolist())]
        pieces = [(i, j, grammar.symbols[s] if s >= 0 else "") for i, j, s in digest["pieces"].tolist()]
        logs, (log_total, count, repeats) = digest["logs"], digest["totals"].tolist()
        return Parse(
            sentence, derivations, logs, log_total, count, pieces, chart, grammar.label, bool(repeats)
        )


def _chart(grammar: Grammar, weights: Weights, sentence: Sentence, table: passes.Table) -> Chart:
    return Chart(weights, grammar.symbols, grammar.labels, sentence.words, table)


def viterbi_chart(grammar: Grammar, weights: Weights, sentence: Sentence, compiled: bool) -> Chart:
    return _chart(grammar, weights, sentence, passes.viterbi(weights, sentence.words, compiled))


def parse(
    grammar: Grammar,
    weights: Weights,
    sentence: Sentence,
    top: int,
    compiled: bool,
    piece_priors: Array | None = None,
) -> Parse:
    """With `piece_priors`, a sentence that has no parse comes in pieces."""
    words = sentence.words
    if not words or not grammar.rules:
        return Parse(sentence, [], np.zeros(0), -np.inf, 0.0, [], None)
    chart = viterbi_chart(grammar, weights, sentence, compiled)
    top = max(2, top)
    derivations = chart.derivations(0, len(words), grammar.start, top)
    if not derivations and piece_priors is not None and (row := in_pieces(grammar, chart, piece_priors)):
        logs = _logs(weights, [row])
        return Parse(sentence, [row], logs, float(logs[0]), 0.0, [], chart)
    if not derivations:
        return Parse(sentence, [], np.zeros(0), -np.inf, 0.0, chart.pieces(), chart, grammar.label)
    if len(derivations) < top:  # These are all that there are.
        log_total, count = float(np.logaddexp.reduce(_logs(weights, derivations))), float(len(derivations))
    else:
        numbers = grammar.binarised.numbers
        endless = any(numbers[grammar.rules[r].left] in weights.cyclic for r in derivations[0])
        count = np.inf if endless else passes.count_parses(weights, words, compiled)
        log_total = passes.log_total(weights, words, chart.table, compiled)
    repeats = grammar.is_marked and len(_best_of_each_tree(grammar, sentence, derivations)) < len(derivations)
    if repeats:
        more = chart.derivations(0, len(words), grammar.start, DERIVATIONS_A_TREE * top)
        derivations = _best_of_each_tree(grammar, sentence, more)[:top]
    logs = _logs(weights, derivations)
    return Parse(sentence, derivations, logs, log_total, count, [], chart, omits_repeats=repeats)


def _logs(weights: Weights, derivations: list[Derivation]) -> Array:
    return np.array([fsum(weights.logs[list(derivation)].tolist()) for derivation in derivations])


def _best_of_each_tree(grammar: Grammar, sentence: Sentence, ranked: list[Derivation]) -> list[Derivation]:
    """Derivations that differ only in their symbols' marks write the same tree."""
    best: dict[Tree, Derivation] = {}
    for derivation in ranked:
        best.setdefault(grammar.tree(derivation, sentence)[0], derivation)
    return list(best.values())


def check_size(grammar: Grammar, sentence: Sentence) -> None:
    binarised, most = grammar.binarised, len(sentence.words)
    while passes.entries(binarised, most) > MAX_ENTRIES or passes.joins(binarised, most) > MAX_JOINS:
        most -= 1
    if most < len(sentence.words):
        own = f"{shortened(' '.join(sentence.typed))!r} has {len(sentence.words)}"
        raise InputError(f"with a grammar so large, the limit is {most} words a sentence, and {own}")


def parse_seconds(grammar: Grammar, sentence: Sentence) -> float:
    """By the textbook's loops, for the best parses, the total and the number of parses."""
    return 3 * passes.pass_seconds(grammar.binarised, len(sentence.words))


def uncompiled_seconds(grammar: Grammar, sentence: Sentence) -> float:
    """The same, by the quickest way that needs no compiler."""
    return 3 * passes.uncompiled_seconds(grammar.binarised, len(sentence.words))


def worth_compiling(grammar: Grammar, sentences: Iterable[Sentence]) -> bool:
    return sum(uncompiled_seconds(grammar, sentence) for sentence in sentences) > COMPILER_SECONDS


def why_no_parse(parse: Parse, start: str) -> str:
    """A clause, to follow a colon."""
    typed = parse.sentence.typed
    if parse.sentence.unknown:
        words = listed(repr(word[:30]) for word in parse.sentence.unknown)
        return f"the grammar has no rule for {words}" + (
            f" (its start symbol is {start[:40]})" if start else ""
        )
    if not typed:
        return "there are no words in it"
    pieces = [
        f"[{parse.label(name) or '?'} {shortened(' '.join(typed[i:j]))}]" for i, j, name in parse.pieces
    ]
    return f"the start symbol {start[:40]} does not cover it, and the largest pieces are {listed(pieces, 8)}"


def shortened(text: str) -> str:
    return text if len(text) <= 60 else f"{text[:35]} … {text[-20:]}"
