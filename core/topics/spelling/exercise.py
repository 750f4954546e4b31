"""A worksheet on spelling: rank a few candidates for a typo, or do one step of EM on bare typos."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from core.base.notice import listed
from core.decoding.ranking import Factor
from core.em.run import Run
from core.explain.formula import Quantity, leaves
from core.explain.notation import brief, word
from core.topics.spelling.corrector import INVENTED_SPELLING, STRAY_BLANK
from core.topics.spelling.edits import MATRICES, Cell, cells_of
from core.topics.spelling.explain.numbers import SpellingNumbers
from core.topics.spelling.guesses import Guess
from core.topics.spelling.training import ALL
from core.worksheets.cutting import best_cut
from core.worksheets.exercise import Answer, Exercise, Math, Section, Subject, Table, Values
from core.worksheets.posing import E1, M1, Random, at, need_interest, need_rows, rerun, same_size
from core.worksheets.solving import beneath
from core.worksheets.understanding import Rival, deciding_factor, explain

CANDIDATES, WAYS, TYPOS, GUESSES, SEARCHED, TYPOS_SEARCHED = 4, 3, 3, 4, 40, 200
MANY_WORDS = 10_000  # With more, new counts would mean a long wait for the bigrams to be smoothed again.
IN_DOUBT = 0.1  # the share of a typo that its likeliest word should leave to the others


def pose(run: Run, random: Random | None) -> Exercise:
    n = at(run, E1, SpellingNumbers)
    if n.model.learns:
        return _learning(n, random)
    if n.scene.without != "nothing" or n.scene.why_not:
        n = at(rerun(run, without="nothing", why_not=""), E1, SpellingNumbers)
    place = _doubtful(n)
    return _deciding(_invented(n, place, random) if random else n, place)


def _doubtful(n: SpellingNumbers) -> int:
    """The place, in the first line, of a word that is corrected. With bigrams, best of all a real word."""
    tokens, bigrams = n.line(0).tokens[:SEARCHED] if n.lines else [], n.scene.by_bigram
    order = sorted(range(len(tokens)), key=lambda p: n.model.lexicon.has(tokens[p].word) != bigrams)
    places = (place for place in order if n.ranking(0, place).ranked)

    def merits(place: int) -> list[float]:
        candidates = _candidates(n, place)
        return [n.ranking(0, place).winners[0] in candidates, _is_corrected(n, place), len(candidates) > 1]

    lost = "no word of the input's first line has a best candidate of one word: type a typo, such as aple"
    return best_cut(places, merits, lost)


def _is_corrected(n: SpellingNumbers, place: int) -> bool:
    return n.name(0, place, n.ranking(0, place).winners[0]) != n.line(0).tokens[place].word


def _candidates(n: SpellingNumbers, place: int) -> list[int]:
    """The best two words, and the next that are quick to work out, in an order that gives nothing away."""
    best = [c for c in list(n.ranking(0, place).ranked)[: 3 * CANDIDATES] if len(n.parts(0, place, c)) == 1]
    others = n.corrector.other_slips(n.line(0).tokens[place].word)
    quick = [
        c for c in best[2:] if n.name(0, place, c) in others or len(n.candidate(0, place, c).ways) <= WAYS
    ]
    return sorted([*best[:2], *quick][:CANDIDATES], key=lambda c: n.name(0, place, c))


def _cells(n: SpellingNumbers, place: int, c: int) -> list[Cell]:
    return [cell for way in n.candidate(0, place, c).ways for cell in cells_of(way)]


def _word_list(words: Iterable[str], random: Random) -> dict[str, Any]:
    """Invented counts that come to a round number."""
    listed = list(dict.fromkeys(words))
    total = 100 if len(listed) <= 10 else 1000
    counts = 1 + random.multinomial(total - len(listed), random.dirichlet(np.full(len(listed), 2)))
    return {"words": "".join(f"{w} {c}\n" for w, c in zip(listed, counts, strict=True)), "counts": {}}


def _invented(n: SpellingNumbers, place: int, random: Random) -> SpellingNumbers:
    """The same typo, with round counts of the scene's own size. It is corrected if the scene's is."""
    candidates = _candidates(n, place)
    cells = {name: dict(matrix) for name, matrix in n.scene.cells.items()}
    for cell in (cell for c in candidates for cell in _cells(n, place, c)):
        count = same_size(max(1, n.cell_count(*cell.ids, ALL).value), random)
        cells.setdefault(MATRICES[cell.kind], {})[cell.x + cell.y] = min(count, _context(n, cell).value)
    own = {n.name(0, place, c): n.word_count(n.candidate(0, place, c).id).value for c in candidates}
    counts = dict(n.scene.counts)
    if not n.scene.by_bigram or len(n.model.lexicon.priors) < MANY_WORDS:
        counts |= {w: same_size(count, random) for w, count in own.items() if count}
    other = at(rerun(n.run, cells=cells, counts=counts), E1, SpellingNumbers)
    need_interest(winners := other.ranking(0, place).winners)
    need_interest(winners[0] in _candidates(other, place))
    need_interest(_is_corrected(other, place) >= _is_corrected(n, place))
    return other


def _deciding(n: SpellingNumbers, place: int) -> Exercise:
    candidates, ranking, typed = _candidates(n, place), n.ranking(0, place), n.line(0).tokens[place].word
    before, after = n.line(0).neighbours(place)
    cells = list(dict.fromkeys(cell for c in candidates for cell in _cells(n, place, c)))
    others = n.corrector.other_slips(typed)

    def edits(c: int) -> str:
        ways = (" and ".join(map(str, cells_of(way))) or "none" for way in n.candidate(0, place, c).ways)
        other = ["a blank" if " " in typed else "by ear"] if n.name(0, place, c) in others else []
        return ", or ".join([*ways, *other])

    def winner(factor: Factor) -> Answer:
        ranks = ranking.ranks(factor, candidates)
        return Answer(" or ".join(n.name(0, place, c) for c, rank in ranks.items() if rank == 1))

    words = [(n.name(0, place, c), n.word_count(n.candidate(0, place, c).id), edits(c)) for c in candidates]
    counts = [
        (
            str(cell),
            f"{cell.meant} → {cell.typed}",
            n.cell_count(*cell.ids, ALL),
            Math(_context(n, cell).symbol),
            _context(n, cell),
        )
        for cell in cells
    ]
    priors = [n.prior(0, place, c) for c in candidates]
    prior, rules, context = "P(w)", [_prior_rule(n)], ""
    if before or after:
        prior, context = r"\text{context}(w)", " in “" + " ".join(filter(None, [before, typed, after])) + "”"
        rules += _bigram_rules(before, after, n.scene.bigram_weight)
    seen = n.given(0, place)
    story = (
        f"Somebody typed “{typed}”{context}. Which word was meant? Here are some candidates, their counts in "
        "a text of N words, and the edits that would make the typo."
    )
    channel = (
        "How often each edit was made in a list of misspellings, and how often it could have been; # is the "
        "beginning of a word. r is the error rate, k the smoothing, and A the size of the alphabet."
        " A misspelling that either of two edits explains gives each half a count."
    )
    settings = [n.error_rate(), n.smoothing(), n.alphabet_size()]
    if n.corrector.slip_factor(typed) != 1:
        settings.append(n.real_word())
        channel += f" Since “{typed}” is a word, any other word's chance of giving it is multiplied by ρ."
    if " " in typed:
        channel += f" A stray blank has the chance {STRAY_BLANK} b."
    elif any(n.name(0, place, c) in others for c in candidates):
        channel += (
            " A word that sounds like the typo gains h, times the typo's share of their two counts, or times"
            f" {INVENTED_SPELLING} if the typo is no word."
        )
    verdicts: list[tuple[str, Factor]] = [
        ("By the prior alone", "prior"),
        ("By the channel alone", "likelihood"),
        ("By both", "product"),
    ]
    edit_tables = [Table(["edit", "meant → typed", "made", "out of", "possible"], counts)] if cells else []
    total = len(ranking.ranked)
    cut = (
        f"Cut down for hand work: {len(candidates)} of {total:,} candidates."
        if total > len(candidates)
        else ""
    )
    return Exercise(
        [
            Section(
                story, Table(["word w", Math(r"\text{count}(w)"), "edits"], words), Values([n.word_total()])
            ),
            *_unlisted_given(n, place, candidates),
            Section(channel, *edit_tables, Values(settings)),
        ],
        [
            Section(
                "Find each candidate's prior." + (" ∗ stands for any word." if context else ""),
                Values([*beneath(priors, "bigram"), *priors]),
                formulas=rules,
            ),
            Section(
                "How likely is each edit?",
                Values([n.cell_chance(*cell.ids, ALL) for cell in cells]),
                formulas=[r"P_{\text{edit}}=r\,\frac{\text{made}+k}{\text{possible}+k\,A}"],
            ),
            Section(
                "Find the channel's probability: multiply the edits of one way, and add up the ways. With no "
                "edit, it is 1−r. Then multiply by the prior.",
                Table(
                    ["word w", Math(rf"P({seen}\,|\,w)"), Math(f"P(w,{seen})")],
                    [
                        (n.name(0, place, c), n.likelihood(0, place, c), n.product(0, place, c))
                        for c in candidates
                    ],
                ),
                formulas=[rf"P(w,{seen})={prior}\,P({seen}\,|\,w)"],
            ),
            Section("Which of these words wins?", Table([], [(how, winner(by)) for how, by in verdicts])),
        ],
        cut,
        subject=Subject("correcting one word", ("", "ranking", "text")),
        understanding=deciding_factor(
            (Rival(n.name(0, place, c), n.prior(0, place, c), n.likelihood(0, place, c)) for c in candidates),
            "channel",
        ),
    )


def _prior_rule(n: SpellingNumbers) -> str:
    share = r"\frac{\text{count}(w)}{N}"
    return rf"P(w)=(1-u)\,{share}+u\,c\,L(w)" if n.corrector.unlisted else f"P(w)={share}"


def _unlisted_given(n: SpellingNumbers, place: int, candidates: list[int]) -> list[Section]:
    """The letter model is too long to work by hand, so its answers are printed."""
    if not n.corrector.unlisted:
        return []
    owns = [n.own_prior(0, place, c) for c in candidates]
    if n.line(0).follows(place + 1):
        owns.append(n.own_prior(0, place + 1, n.line(0).best(place + 1) or 0))
    inputs = {leaf.address: leaf for own in owns for leaf in leaves(own.why().tree)}
    given = [q for q in inputs.values() if q.address.quantity not in ("word_count", "word_total")]
    story = (
        "A word as typed may also be one that the list lacks, such as a name. u is the share of such words, "
        "and L the chance of its letters; for any other candidate L is 0. c is 1, unless a capital raises it."
    )
    return [Section(story, Values(given))]


def _bigram_rules(before: str | None, after: str | None, weight: float | None) -> list[str]:
    first = rf"P(w\,|\,{word(before)})" if before else "P(w)"
    pair = r"\frac{\text{count}(a\,b)}{\text{count}(a\,∗)}"
    kneser_ney = [
        r"P(b\,|\,a)=\frac{\text{max}(\text{count}(a\,b)-D,0)}{n(a)}+λ(a)\,P_{\text{novel}}(b)",
        r"λ(a)=\frac{\text{spare}(a\,∗)}{n(a)}",
        r"P_{\text{novel}}(b)=\frac{P(b)}{Z}\,\frac{\text{spare}(∗\,b)}{m(b)}",
    ]
    return [
        *(kneser_ney if weight is None else [rf"P(b\,|\,a)={weight:g}\,{pair}+{1 - weight:g}\,P(b)"]),
        rf"\text{{context}}(w)={first}" + (rf"\,P({word(after)}\,|\,w)" if after else ""),
    ]


def _context(n: SpellingNumbers, cell: Cell) -> Quantity:
    return n.occurrences(ALL, *map(ord, n.channel().context(cell)))


def _few_typos(n: SpellingNumbers, random: Random | None) -> dict[str, list[Guess]]:
    """One that two words may have made, and others with one of its edits, which is what EM learns from."""
    rows = {n.typo(row): row for row in n.rows.ids[:TYPOS_SEARCHED].tolist()}
    guesses = {typo: own for typo, row in rows.items() if 0 < len(own := n.guesses(row)) <= GUESSES}
    if len(guesses) == len(n.rows) <= TYPOS:
        return guesses
    few = random.permutation(list(guesses)).tolist() if random else list(guesses)
    edits = {typo: {guess.cell for guess in own} for typo, own in guesses.items()}

    def around(first: str) -> list[str]:
        return sorted(few, key=lambda typo: (typo != first, edits[first].isdisjoint(edits[typo])))[:TYPOS]

    def merits(typos: list[str]) -> list[float]:
        priors = [*{guess.word: n.word_prior(guess.id).value for guess in guesses[typos[0]]}.values()]
        is_shared = any(edits[typos[0]] & edits[typo] for typo in typos[1:])
        return [len(priors) > 1 and is_shared, (1 - max(priors) / (sum(priors) or 1)) / IN_DOUBT]

    lost = f"a worksheet needs a typo that 2 to {GUESSES} edits explain, and another with one of those"
    return {typo: guesses[typo] for typo in best_cut(map(around, few), merits, f"{lost}: put them first")}


def _commonest_edit(e: SpellingNumbers, m: SpellingNumbers) -> Section:
    typos: dict[Cell, list[str]] = {}
    for row in e.rows.ids.tolist():
        for cell in dict.fromkeys(guess.cell for guess in e.guesses(row)):
            typos.setdefault(cell, []).append(f"“{e.typo(row)}”")
    best = max(typos, key=lambda cell: m.cell_count(*cell.ids, ALL).value)
    return explain(
        "Name an edit with the largest count. How can EM learn which edits are common, without being told "
        "a single word that was meant?",
        f"{best} has {brief(m.cell_count(*best.ids, ALL))}, from {listed(typos[best])}. A real slip "
        "recurs in many typos and collects a share from each, while a chance reading does not. Its rate "
        "rises with its count, so the next E-step favours it in the typos that are in doubt.",
    )


def _learning(n: SpellingNumbers, random: Random | None) -> Exercise:
    need_rows(n)
    typos = _few_typos(n, random)
    keys = _word_list((guess.word for own in typos.values() for guess in own), random) if random else {}
    run = rerun(n.run, typos="\n".join(typos), **keys)
    e, m = at(run, E1, SpellingNumbers), at(run, M1, SpellingNumbers)
    ways = [(row, place, guess) for row in e.rows.ids.tolist() for place, guess in enumerate(e.guesses(row))]
    edits = list(dict.fromkeys(guess.cell.ids for *_, guess in ways))

    given = [
        (e.typo(row), g.word, e.word_prior(g.id), str(g.cell), e.rate(*g.cell.ids)) for row, _, g in ways
    ]
    shares = [(e.typo(row), g.word, str(g.cell), e.guess_share(row, place)) for row, place, g in ways]
    story = (
        "We see typos, but not the words that were meant. Here is every word one edit away, its prior, "
        "and the starting guess θ for the rate of that edit. Work through one iteration of EM."
    )
    exercise = Exercise(
        [Section(story, Table(["typo t", "word w", Math("P(w)"), "edit", Math("θ")], given))],
        [
            Section(
                "E-step. How likely is each typo?",
                Values([e.typo_evidence(row) for row in e.rows.ids.tolist()]),
                formulas=[r"P(t)=\sum_w P(w)\,θ"],
            ),
            Section(
                "Share each typo among the ways to make it.",
                Table(["typo t", "word w", "edit", Math(r"P(w\,|\,t)")], shares),
                formulas=[r"P(w\,|\,t)=\frac{P(w)\,θ}{P(t)}"],
            ),
            Section(
                "M-step. Find each edit's new count: add up the shares of the rows that have it.",
                Values([m.cell_count(*ids, ALL) for ids in edits]),
                formulas=[r"\text{edit}(x,y)=\sum P(w\,|\,t)"],
            ),
        ],
        understanding=_commonest_edit(e, m),
    )
    cut = f"Cut down for hand work: {len(typos)} of the scene's {len(n.rows):,} typos."
    subject = Subject("one iteration on bare typos", ("typos",))
    return replace(exercise, cut=cut if len(typos) < len(n.rows) else "", subject=subject)
