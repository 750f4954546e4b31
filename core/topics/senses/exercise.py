"""A worksheet on senses: one E-step and one M-step on a small lexicon."""

from dataclasses import replace
from itertools import product, zip_longest
from typing import NamedTuple

from core.base.errors import InputError
from core.base.notice import listed
from core.em.position import Position
from core.em.run import Run
from core.explain.notation import brief
from core.topics.senses.explain import SenseNumbers
from core.topics.senses.lexicon import FIRST, SECOND
from core.topics.senses.neighbourhood import Subgraph, around, fits, whole
from core.topics.senses.scoring import best
from core.topics.senses.table import LEXICON
from core.topics.senses.words import Word, as_lines
from core.worksheets.cutting import best_cut, made
from core.worksheets.exercise import Answer, Cell, Exercise, Section, Subject, Table, Values
from core.worksheets.posing import E1, M1, Random, at, need_interest, need_rows, rerun
from core.worksheets.understanding import explain

ROOM, ROOMS_OF_A_PART = 5, (4, 3, 2)  # words on a side, and senses
OTHER_WORDS, MOVED = 8, 0.02
SUBJECT = Subject("one iteration on the links between words and senses", ("", "links", "wide"))


class Part(NamedTuple):
    """The scene on some of its words."""

    run: Run
    words: list[Word]
    centre: int  # the word that they lie around, by its number in the scene
    kept: list[int]  # all their numbers there


def pose(run: Run, random: Random | None) -> Exercise:
    e = at(run, E1, SenseNumbers)
    need_rows(e)
    lexicon, is_whole = e.lexicon, fits(e.lexicon, ROOM)

    def on(word: int, subgraph: Subgraph) -> Part:
        if not all(subgraph.words):
            raise InputError(f"{lexicon.latin(word)} has no translation to work from: choose another word")
        senses = {lexicon.senses[sense] for sense in subgraph.senses}
        kept = [n for side in subgraph.words for n in sorted(side)]
        words = [lexicon.words[n] for n in kept]
        words = [each._replace(senses=tuple(s for s in each.senses if s in senses)) for each in words]
        if random:
            words = [each._replace(uses=5.0 * int(random.integers(1, 20))) for each in words]
        keys = e.model.parameters.as_start(e.params) if is_whole else {"start": {}, "fixed": []}
        data = "\n".join([",".join(role.name for role in LEXICON.shape.roles), *as_lines(words)])
        return Part(rerun(run, data=data, test=None, word=lexicon.key(word), **keys), words, word, kept)

    def merits(part: Part) -> list[float]:
        """The iteration moves, and the word at the centre takes the sense that it takes in the scene."""
        small = at(part.run, E1, SenseNumbers)
        moves = at(part.run, M1, SenseNumbers).objective().value > MOVED
        if random or lexicon.sides[part.centre] == SECOND:
            return [moves]
        return [moves and _likeliest(small, part.kept.index(part.centre)) == _likeliest(e, part.centre)]

    if is_whole:
        part = on(e.focus.word, whole(lexicon))
        need_interest(not random or merits(part)[0])
    else:
        ambiguous = ((lexicon.sizes > 1) * lexicon.counts * (lexicon.sides == FIRST)).argsort()[::-1]
        ways = product(dict.fromkeys([e.focus.word, *ambiguous[:OTHER_WORDS].tolist()]), ROOMS_OF_A_PART)
        parts = made(lambda way: on(way[0], around(lexicon, *way)), ways)
        part = best_cut(parts, merits, "no few words of this lexicon decide a sense: choose another word")
    cut = f"Cut down for hand work: {len(part.words)} of the scene's {len(lexicon.words):,} words"
    cut += f", around “{lexicon.latin(part.centre)}”."
    if run.scene.start or e.model.parameters.fixed:
        cut += " The start is uniform, and nothing is fixed."
    return replace(_exercise(part.run, part.words), cut="" if is_whole else cut, subject=SUBJECT)


def _likeliest(e: SenseNumbers, n: int) -> list[str]:
    """A word's likeliest sense, or those that tie."""
    tops = best(e.lexicon, e.p)[e.lexicon.links_of(n)]
    return [sense for sense, top in zip(e.lexicon.words[n].senses, tops, strict=True) if top]


def _exercise(run: Run, words: list[Word]) -> Exercise:
    start, e, m = (at(run, position, SenseNumbers) for position in (Position(), E1, M1))
    lexicon = start.lexicon
    sides, header = [list[list[Cell]](), list[list[Cell]]()], list[str]()
    for n, word in enumerate(words):
        senses = ", ".join(map(start.label, word.senses))
        sides[lexicon.sides[n]].append([lexicon.latin(n), senses, start.count(n + 1)])
    for side in (FIRST, SECOND):
        header += [start.language(side), "senses", "count"]
    blank: list[Cell] = ["", "", ""]
    rows = [[*first, *second] for first, second in zip_longest(*sides, fillvalue=blank)]
    story = (
        "Each word was counted in a corpus of its own language, with no sense marked; #(u) is u's count. "
        "A word with one sense has it with probability 1. Work through one iteration."
    )
    guesses = [start.chance(*start.ids(link)) for link in _ambiguous(start, SECOND)]
    given = [Section(story, Table(header, rows))]
    if guesses:
        given.append(Section(f"The starting guess, for {start.language(SECOND)} words:", Values(guesses)))
    questions = [*_half_step(e, FIRST), *_half_step(m, SECOND), *_verdict(e)]
    return Exercise(given, questions, understanding=_why_it_works(e, FIRST) or _why_it_works(m, SECOND))


def _why_it_works(numbers: SenseNumbers, side: int) -> Section | None:
    if not (links := _ambiguous(numbers, side)):
        return None
    lexicon, other = numbers.lexicon, numbers.language(1 - side)
    n = int(lexicon.word[links[0]])
    senses = zip(lexicon.words[n].senses, lexicon.links_of(n), strict=True)
    uses = [f"{brief(numbers.evidence(numbers.ids(link)[1]))} for {numbers.label(s)}" for s, link in senses]
    return explain(
        f"No sense was marked in either corpus. How can counts in {other} tell the senses of "
        f"“{lexicon.latin(n)}” apart, and what must be true of the two corpora?",
        f"The senses do not have all the same words in {other}, so each gets a count of its own: "
        f"{listed(uses)}. “{lexicon.latin(n)}” is shared in that proportion. That is right only if both "
        "corpora are on the same subjects, so that a sense is about as common in one as in the other.",
    )


def _ambiguous(numbers: SenseNumbers, side: int) -> list[int]:
    lexicon = numbers.lexicon
    links: list[int] = ((lexicon.side == side) & (lexicon.sizes[lexicon.word] > 1)).nonzero()[0].tolist()
    return links


def _half_step(numbers: SenseNumbers, side: int) -> list[Section]:
    ids = [numbers.ids(link) for link in _ambiguous(numbers, side)]
    own, other = numbers.language(side), numbers.language(1 - side)
    step, using = ("E-step", "") if side == FIRST else ("M-step", ", with their new values")
    return [
        Section(
            f"{step}. How often does {other} use each sense? Add over its words v{using}.",
            Values([numbers.evidence(sense) for sense in dict.fromkeys(sense for _, sense in ids)]),
            formulas=[r"#(S)=\sum_v P(S\,|\,v)\,#(v)"],
        ),
        Section(
            f"Share each ambiguous {own} word u among its senses.",
            Values([numbers.chance(*each) for each in ids]),
            formulas=[r"P(S\,|\,u)=\frac{#(S)}{\sum_i #(S_i)}"],
        ),
    ]


def _verdict(e: SenseNumbers) -> list[Section]:
    lexicon, rows = e.lexicon, list[list[Cell]]()
    for n in dict.fromkeys(lexicon.word[_ambiguous(e, FIRST)].tolist()):
        rows.append([lexicon.latin(n), Answer(" or ".join(map(e.label, _likeliest(e, n))))])
    return [Section("Which sense is now the likeliest?", Table(["word", "sense"], rows))] if rows else []
