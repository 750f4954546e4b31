"""A worksheet on parsing: rank a sentence's parses, fill its chart, or do one step of inside-outside."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations, permutations
from math import exp, prod

import numpy as np

from core.algorithms.noisy_channel import TIE
from core.base.errors import InputError
from core.base.notice import counted
from core.base.rows import Array
from core.em.run import Run
from core.explain.formula import TERMS_KEPT, Quantity
from core.explain.notation import brief
from core.export.markup import as_plain
from core.topics.parsing import wording
from core.topics.parsing.explain.numbers import ParsingNumbers, chart_of
from core.topics.parsing.parse import Parse, why_no_parse
from core.topics.parsing.pcfg.chart import Chart
from core.worksheets.cutting import best_cut, made
from core.worksheets.exercise import Answer, Cell, Exercise, Math, Section, Subject, Table, Trees, Values
from core.worksheets.exercise import Chart as ChartGrid
from core.worksheets.posing import E1, M1, Random, at, need_interest, need_rows, rerun, round_shares
from core.worksheets.understanding import explain, factor, likelihood_rises, share

WORDS, RULES, LEARNED, CELLS, PARSES, SENTENCES, SEARCHED = 12, 24, 12, 30, 4, 4, 40
MOST_CELLS = 48  # of a chart that cannot be cut further
SLOWEST = 1.0  # seconds for one parse, by the model's own estimate
PRODUCT = r"P(t)=\prod_{r\,\text{in}\,t} P(r)"
PARSE_RANKING = Subject("the parses of one sentence", ("", "parses", "compare"))
CKY = Subject("the CKY chart", ("chart",))
INSIDE_OUTSIDE = Subject("one iteration of inside-outside", ("sentences", "grammar"))


class HandNumbers(ParsingNumbers):
    """To work by hand, a student must tell a category's contexts apart, so symbols keep their marks."""

    def called(self, symbol: str) -> str:
        return symbol

    def rule_markup(self, *rules: int) -> str:
        rule = self.model.grammar.rules[rules[0]]
        return wording.rule_markup(rule.left, rule.shown_right)

    def chart(self, i: int) -> Chart:
        chart, symbols = super().chart(i), self.model.grammar.symbols
        return Chart(chart.weights, symbols, symbols, chart.words, chart.table)


def _by_hand(run: Run) -> HandNumbers:
    return HandNumbers(at(run, E1, ParsingNumbers).run, E1)


def pose(run: Run, random: Random | None) -> Exercise:
    n = _by_hand(run)
    if not n.model.grammar.rules:
        raise InputError(
            "a tree alone has nothing to compute: for a worksheet, give a grammar and a sentence"
        )
    keys = {"why_not": "", "without": "nothing", "top": PARSES, "prepare": ""}
    by_view = dict.fromkeys(PARSE_RANKING.views, _deciding) | dict.fromkeys(CKY.views, _chart)
    make = by_view.get(run.scene.view, _learning if n.model.learns else _deciding)
    if make is _learning:
        need_rows(n)
        lines = _few_sentences(n)
        keys["data"] = "\n".join(lines)
        note = f"Cut down for hand work: {len(lines)} of the scene's {len(n.rows):,} sentences."
        cut = note if len(lines) < len(n.rows) else ""
    else:
        lines = [_short_sentence(n)]
        keys["input"] = lines[0]
        if n.model.learns:  # The rest of the data would only take time.
            keys["data"] = lines[0]
        cut = f"This is one of the scene's {len(n.lines):,} sentences." if len(n.lines) > 1 else ""
    chances = _drawn(n, lines, random) if random else n.params["rules"]
    e = _by_hand(rerun(run, **keys, **n.model.parameters.as_start({"rules": chances})))
    need_interest(not random or _is_tied(n, lines[0]) or not _is_tied(e, lines[0]))
    exercise = make(e)
    return replace(exercise, cut=f"{cut} {exercise.cut}".strip())


def _short_sentence(n: ParsingNumbers) -> str:
    lines = n.lines[:SEARCHED]
    if short := [line for line in lines if _is_short(n, line)]:

        def merits(parsed: tuple[str, Parse]) -> list[float]:
            """It is ambiguous, unless no sentence of the scene is."""
            return [parsed[1].count > 1 or len(short) == len(lines), parsed[1].count > 1]

        lost = f"no sentence of at most {WORDS} words has two parses to choose from: type one as the input"
        return best_cut(made(lambda line: (line, _parse(n, line, PARSES)), short), merits, lost)[0]
    needed = f"a sentence of at most {WORDS} words"
    if any(len(line.split()) <= WORDS for line in lines):
        needed = "a shorter sentence with so large a grammar"
    raise InputError(f"a worksheet needs {needed}: type one as the input")


def _is_short(n: ParsingNumbers, line: str) -> bool:
    return len(line.split()) <= WORDS and n.model.parse_seconds(line) <= SLOWEST


def _parse(n: ParsingNumbers, line: str, top: int) -> Parse:
    if (parse := n.parsed(line, top)) is None:
        parse = n.model.parses(n.params, n.model.sentence(line), top, compiled=False)
        n.remember(line, top, parse)
    if not parse.count:
        why = "it is in pieces" if parse.is_in_pieces else why_no_parse(parse, n.model.grammar.start)
        raise InputError(f"{line[:60]!r} has no parse, so there is nothing to compute: {why}")
    return parse


def _is_tied(n: ParsingNumbers, line: str) -> bool:
    logs = _parse(n, line, PARSES).log_probabilities
    return len(logs) > 1 and bool(logs[0] - logs[1] < TIE)


def _few_sentences(n: ParsingNumbers) -> list[str]:
    """One of them is ambiguous, or nothing would be hidden; unless they are all that the scene has."""
    lines, counts = n.rows.values[:SEARCHED].tolist(), dict[int, float]()
    for place, line in enumerate(lines):
        if len(counts) >= SENTENCES and max(counts.values()) > 1:
            break
        parse = n.parsed(line, TERMS_KEPT) if _is_short(n, line) else None
        if parse and 0 < parse.count == len(parse.derivations):
            counts[place] = parse.count

    def around(first: int) -> list[int]:
        kept = [first]
        for place in counts:
            if (
                place != first
                and len(kept) < SENTENCES
                and sum(counts[p] for p in [*kept, place]) <= TERMS_KEPT
            ):
                kept.append(place)
        return sorted(kept)

    def merits(kept: list[int]) -> list[float]:
        return [max(counts[place] for place in kept) > 1 or len(kept) == len(n.rows)]

    lost = (
        f"a worksheet needs a small grammar, and a sentence of at most {WORDS} words with 2 to {TERMS_KEPT} "
        "parses: put one first in the data"
    )
    return [lines[place] for place in best_cut(map(around, counts), merits, lost)]


def _shown(n: ParsingNumbers, used: Iterable[int]) -> list[int]:
    """The whole grammar, if it is small."""
    return list(range(n.model.k)) if n.model.k <= RULES else sorted(set(used))


def _drawn(n: ParsingNumbers, lines: list[str], random: Random) -> Array:
    grammar, chances = n.model.grammar, n.params["rules"].copy()
    shown = _shown(n, (r for line in lines for rules in _listed(_parse(n, line, PARSES)) for r in rules))
    for left in dict.fromkeys(grammar.rules[r].left for r in shown):
        siblings = list(grammar.of(left))
        own = [r for r in siblings if r in shown and chances[r]]
        if not n.model.is_fixed[siblings].any():
            chances[siblings] = 0
            chances[own] = round_shares(len(own), random)
    return chances


def _listed(parse: Parse) -> list[tuple[int, ...]]:
    return parse.derivations[: PARSES if parse.count == len(parse.derivations) <= PARSES else 2]


def _grammar(n: ParsingNumbers, used: Iterable[int]) -> Section:
    rules = _shown(n, used)
    text = "The grammar." if len(rules) == n.model.k else f"The rules that you need, of {n.model.k:,}."
    return Section(text, Values([n.chance(r) for r in rules]))


def _deciding(n: ParsingNumbers) -> Exercise:
    parse, grammar = _parse(n, n.lines[0], n.top), n.model.grammar
    if parse.omits_repeats and len(parse.derivations) == 1:
        raise InputError(f"the derivations of {n.lines[0][:60]!r} all write one tree: type another sentence")
    candidates = n.known_candidates(0)
    listed = sorted(map(candidates.derivations.index, _listed(parse)))
    names = {c: f"t_{number}" for number, c in enumerate(listed, start=1)}
    trees = Trees([(Math(names[c]), candidates.tree(c)) for c in listed])
    whole, used = len(listed) == parse.count, [r for c in listed for r in candidates.derivations[c]]
    has = counted(len(listed), "parse") if whole else "many parses. These are the two likeliest"
    story = Section(f"The sentence s, “{n.lines[0]}”, has {has}.", trees)
    rules = _grammar(n, used)
    if grammar.from_treebank:  # Its rules are not quite the trees' nodes, so each tree's are counted out.
        times = {
            r: [str(candidates.derivations[c].count(r) or "") for c in listed] for r in sorted(set(used))
        }
        rows: list[list[Cell]] = [[Math(n.rule_markup(r)), n.chance(r), *uses] for r, uses in times.items()]
        head: list[str | Math] = [
            "rule r",
            Math("P(r)"),
            *(Math(rf"\text{{uses in}}\,{name}") for name in names.values()),
        ]
        marks = "" if grammar.plain else " A label's part after ^ is its context."
        rules = Section(f"The rules that are used.{marks}", Table(head, rows))
    priors = [replace(n.prior(0, c), symbol=f"P({names[c]})") for c in listed]
    posteriors = [replace(n.posterior(0, c), symbol=rf"P({names[c]}\,|\,s)") for c in listed]
    winner = " and ".join(names[c].replace("_", "") for c in listed if c in candidates.ranking.winners)
    questions = [
        Section("Multiply the probabilities of each tree's rules.", Values(priors), formulas=[PRODUCT]),
        Section(
            "How likely is the sentence?",
            Values([n.evidence(0)] if whole else []),
            formulas=[r"P(s)=\sum_t P(t)"],
        ),
        Section(
            "How likely is each parse, given the sentence?",
            Values(posteriors if whole else []),
            formulas=[r"P(t\,|\,s)=\frac{P(t)}{P(s)}"],
        ),
    ]
    if len(listed) == 1:
        why = explain(
            "Why is this parse certain, given the sentence, whatever its own probability?",
            f"P(t) = {brief(priors[0])} is the chance of this tree among those of all sentences. Given the "
            "words, only their own trees compete, and there is just one, so P(s) = P(t).",
        )
        return Exercise([story, rules], questions, subject=PARSE_RANKING, understanding=why)
    questions.append(Section("Decide.", Table([], [["The likeliest parse", Answer(winner)]])))
    best = {
        names[c].replace("_", ""): candidates.derivations[c]
        for c in sorted(listed, key=lambda c: -n.prior(0, c).value)[:2]
    }
    return Exercise([story, rules], questions, subject=PARSE_RANKING, understanding=_deciding_rules(n, best))


def _deciding_rules(n: ParsingNumbers, best_two: dict[str, tuple[int, ...]]) -> Section:
    first, second = map(Counter, best_two.values())
    own = [[n.chance(r) for r in rules.elements()] for rules in (first - second, second - first)]
    lists = [", ".join(f"{as_plain(q.symbol)} = {brief(q)}" for q in rules) for rules in own]
    said = [f"Only {name} has {rules}." for name, rules in zip(best_two, lists, strict=True) if rules]
    ratio = prod(q.value for q in own[0]) / prod(q.value for q in own[1])
    return explain(
        "Which rules decide between the two likeliest parses, and why do the others not matter?",
        f"{' '.join(said)} The rules that they share cancel, which leaves a ratio of {factor(ratio)}."
        if any(own)
        else "None. They use the same rules equally often, so they tie whatever the probabilities are.",
    )


def _chart(n: ParsingNumbers) -> Exercise:
    """With the whole grammar if that is small enough, and else with the rules of the likeliest parses."""
    line, grammar, whole = n.lines[0], n.model.grammar, _parse(n, n.lines[0], n.top)
    if n.model.k <= RULES and _is_small_chart(n, whole, CELLS):
        return _chart_exercise(n, whole, _grammar(n, ()))
    fewest = min(2, len(whole.derivations))  # With the rules of one parse, no maximum would decide anything.
    for count in range(min(PARSES, len(whole.derivations)), fewest - 1, -1):
        used = sorted({r for derivation in whole.derivations[:count] for r in derivation})
        chances = np.where(np.isin(np.arange(n.model.k), used), n.params["rules"], 0)
        parse = n.model.parses(n.params | {"rules": chances}, whole.sentence, n.top, compiled=False)
        if _is_small_chart(n, parse, CELLS if count > fewest else MOST_CELLS):
            n.remember(line, n.top, parse)
            marks = " A label's part after ^ is its context, and @ marks the rest of a long rule."
            text = "Use only these rules." + (marks if grammar.is_marked else "")
            rules = Section(text, Values([n.chance(r) for r in used]))
            parses = f"{count} likeliest parses" if count > 1 else "likeliest parse"
            cut = f"Cut down for hand work: {len(used)} of the {n.model.k:,} rules, those of the {parses}."
            exercise = _chart_exercise(_by_hand(n.run), parse, rules)
            return replace(exercise, cut=cut if len(used) < n.model.k else "")
    raise InputError(f"the chart has more than {MOST_CELLS} entries to fill by hand: type a shorter sentence")


def _entries(n: ParsingNumbers, parse: Parse) -> list[tuple[int, int, int]]:
    """Start, end and symbol, each after those that it is built from: a rule cannot raise a probability."""
    chart, length = chart_of(parse), len(parse.sentence.typed)
    found = [
        (end - start, start, -log, -s)
        for start, end in combinations(range(length + 1), 2)
        for s, name in enumerate(n.model.grammar.symbols)
        if (log := chart.best(start, end, name)) > -np.inf
    ]
    return [(start, start + width, -s) for width, start, _, s in sorted(found)]


def _is_small_chart(n: ParsingNumbers, parse: Parse, most: int) -> bool:
    """Rules in a circle have no order to be worked in."""
    return parse.chart is not None and parse.count < np.inf and len(_entries(n, parse)) <= most


def _chart_exercise(n: ParsingNumbers, parse: Parse, rules: Section) -> Exercise:
    words, entries = parse.sentence.typed, _entries(n, parse)
    symbols = n.model.grammar.symbols
    cells = [(start, end, n.called(symbols[s]), n.cell(0, start, end, s)) for start, end, s in entries]
    of_words = [r"δ_{i,i}(A)=P(A\arrow{}w_i)"]
    if any(n.model.grammar.rules[q.address.ids[0]].is_word == (False,) for q in rules.quantities()):
        of_words.append(r"δ_{i,i}(A)=\text{max}\,P(A\arrow{}B)\,δ_{i,i}(B)")
    questions = [
        Section(
            "Fill the chart: the single words first, and then ever longer spans. A rule has a factor δ for "
            "each of its symbols.",
            ChartGrid(words, cells),
            formulas=[*of_words, r"δ_{i,j}(A)=\text{max}\,P(A\arrow{}B\,\,C)\,δ_{i,k}(B)\,δ_{k+1,j}(C)"],
        ),
    ]
    story = (
        "Parse this sentence by CKY. δ is the probability of a symbol's likeliest tree over the words from "
        "i to j: take the maximum over its rules and the places to split. Symbols that the chart does not "
        "list have 0."
    )
    if n.model.grammar.empty_rules:
        story += " A part may also have no words: its δ is then that of its likeliest tree that ends in ε."
    sentence = Table([], [[Math("i"), *map(str, range(1, len(words) + 1))], [Math("w_i"), *words]])
    best = Answer(str(n.model.grammar.tree(parse.derivations[0], parse.sentence)[0]), "The tree")
    questions.append(
        Section("Follow the maxima back, and write a likeliest tree in brackets.", Table([], [[best]]))
    )
    why = explain(
        "A cell keeps only the best tree for each symbol. Why can that never lose the best parse? "
        "What would the top cell hold with a sum in place of each maximum?",
        "A tree's probability is a product, so a better subtree with the same symbol and words would make "
        f"the whole tree better. The best parse, at {share(exp(parse.log_probabilities[0]))}, is therefore "
        "made of best subtrees. With sums, the top cell would hold the sentence's probability, from "
        f"{counted(int(parse.count), 'parse')}.",
    )
    return Exercise([Section(story, sentence), rules], questions, subject=CKY, understanding=why)


def _learning(e: ParsingNumbers) -> Exercise:
    grammar, rows, m = e.model.grammar, e.rows.ids.tolist(), e.at(M1)
    parses = {
        row: _parse(e, line, TERMS_KEPT) for row, line in zip(rows, e.rows.values.tolist(), strict=True)
    }
    trees, priors = [], list[Quantity]()
    for row, parse in parses.items():
        for c, derivation in enumerate(parse.derivations):
            name = f"t_{{{row}{'abcdef'[c] if parse.count > 1 else ''}}}"
            trees.append((Math(name), grammar.tree(derivation, parse.sentence)[0]))
            priors.append(replace(e.training_tree(row, c), symbol=f"P({name})"))
    used = [r for parse in parses.values() for derivation in parse.derivations for r in derivation]
    uses = ([*map(Counter, parse.derivations)] for parse in parses.values())
    contested = {grammar.rules[r].left for each in uses for a, b in permutations(each, 2) for r in a - b}
    rules: list[int] = []
    for left in sorted(grammar.symbols, key=lambda left: left not in contested):
        own = [r for r in grammar.of(left) if r in used]
        if len(grammar.of(left)) > 1 and len(own) <= TERMS_KEPT and len(rules + own) <= LEARNED:
            rules += own
    several = rows if len(rows) > 1 else []
    counts: list[list[Cell]] = [
        [
            Math(e.rule_markup(r)),
            *(
                replace(count, symbol=f"C_{row}({e.rule_markup(r)})")
                if (count := e.sentence_count(r, row)).value
                else "0"
                for row in several
            ),
            e.count(r),
        ]
        for r in rules
    ]
    story = "We see these sentences but not their trees. Work through one iteration of inside-outside EM."
    sentences = Table([], [[Math(f"s_{row}"), line] for row, line in zip(rows, e.rows.values, strict=True)])
    fixed = " The free rules divide what the fixed ones leave." if e.model.parameters.fixed else ""
    return Exercise(
        [Section(story, sentences), _grammar(e, used), Section("All their parses:", Trees(trees))],
        [
            Section(
                "E-step. Multiply the probabilities of each tree's rules.", Values(priors), formulas=[PRODUCT]
            ),
            Section(
                "How likely is each sentence? Add up its parses.",
                Values([e.training_evidence(row) for row in rows]),
                formulas=[r"P(s)=\sum_t P(t)"],
            ),
            Section(
                "Find each rule's expected count. n(r, t) is how often tree t uses rule r.",
                Table(["rule r", *(Math(f"C_{row}(r)") for row in several), Math("C(r)")], counts),
                formulas=[r"C_i(r)=\frac{\sum_t n(r,t)\,P(t)}{P(s_i)}", r"C(r)=\sum_i C_i(r)"],
            ),
            Section(
                f"M-step. Turn each symbol's counts into probabilities.{fixed}",
                Values([m.chance(r) for r in rules]),
                formulas=[r"P(A\arrow{}β)=\frac{C(A\arrow{}β)}{\sum_γ C(A\arrow{}γ)}"],
            ),
        ],
        subject=INSIDE_OUTSIDE,
        understanding=likelihood_rises(e),
    )
