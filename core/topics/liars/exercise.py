"""A worksheet on liars: one iteration of EM, on a few questions and inhabitants."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from core.base.rows import Array
from core.em.parameters import Params
from core.em.run import Run
from core.explain.formula import Quantity
from core.explain.notation import word
from core.files.table.cells import as_csv
from core.topics.liars.algorithm import BLANK
from core.topics.liars.explain.numbers import LiarNumbers
from core.worksheets.cutting import DRAWS, SEARCHED, best_cut, causes_used, kept_rows, made
from core.worksheets.exercise import Cell, Exercise, Math, Part, Section, Subject, Table, Values
from core.worksheets.posing import E1, M1, Random, at, need_few, need_interest, need_rows, rerun, round_shares
from core.worksheets.understanding import likelihood_rises

QUESTIONS = 4
ANSWERS = {"honesty": 4, "confusion": 3}
INHABITANTS = {"honesty": 5, "confusion": 3}  # An odd number can have a majority.
SUBJECT = Subject("one iteration of EM on what was said", ("", "town", "wide", "matrices", "summary"))


def pose(run: Run, random: Random | None) -> Exercise:
    e = at(run, E1, LiarNumbers)
    need_rows(e)
    name, parameter = e.model.raters.name, e.model.raters.parameter
    need_few(e.model.k, ANSWERS[name], "answers")
    survey, draws = e.survey, random or np.random.default_rng(0)
    who = _spread_of_inhabitants(e, INHABITANTS[name])
    voices = (survey.table[:, who] != BLANK).sum(axis=1)
    pool = np.flatnonzero(voices >= min(voices.max(), 2 if len(voices) > QUESTIONS else 1))[:SEARCHED]

    def drawn(attempt: int) -> LiarNumbers:
        rows = draws.permutation(pool) if random or attempt else pool
        kept = kept_rows(e.inference.posteriors[:, rows], survey.table[np.ix_(rows, who)], QUESTIONS)
        asked = np.sort(rows[kept])
        said = survey.table[np.ix_(asked, who)]
        if random and len(pool) <= QUESTIONS:  # With more, a variant has others of them.
            said = np.where(said == BLANK, BLANK, random.integers(e.model.k, size=said.shape))
            need_interest(len(np.unique(said, axis=0)) >= min(3, len(said)))
        return _on(e, asked, who, said, random)

    def merits(small: LiarNumbers) -> list[float]:
        """Somebody is contradicted, if anybody is in the scene. Best of all, each answer wins a question."""
        table, used = small.survey.table, causes_used(small.inference.posteriors)
        return [_is_disputed(table) >= is_disputed, (table != BLANK).any(axis=0).mean(), used >= wanted]

    is_disputed, wanted = _is_disputed(survey.table), causes_used(e.inference.posteriors[:, pool])
    lost = "those who say most never contradict each other, so nobody is caught lying: give a smaller table"
    small = best_cut(made(drawn, range(DRAWS)), merits, lost)
    n, m = survey.table.shape
    sizes = {"questions": (len(small.survey.table), n), "inhabitants": (len(who), m)}
    less = [f"{kept} of {total:,} {noun}" for noun, (kept, total) in sizes.items() if kept < total]
    cuts = [f"Cut down for hand work: {', and '.join(less)}."] if less else []
    if not random and not np.allclose(small.params[parameter], e.params[parameter][who]):
        cuts.append("The start is rounded to hundredths.")
    return replace(_exercise(small.run), cut=" ".join(cuts), subject=SUBJECT)


def _is_disputed(table: Array) -> bool:
    return bool(((table != BLANK) & (table != table.max(axis=1, keepdims=True))).any())


def _on(e: LiarNumbers, asked: Array, who: Array, said: Array, random: Random | None) -> LiarNumbers:
    """The scene with only these questions and inhabitants."""
    survey, parameters, parameter = e.survey, e.model.parameters, e.model.raters.parameter
    is_fixed = parameters.is_fixed[parameter][who]
    start = parameters.report(_start(e, who, random))
    names, questions = [survey.inhabitants[i] for i in who], [survey.questions[q] for q in asked]
    words = np.array([*survey.answers, ""])[said].tolist()
    small = rerun(
        e.run,
        model=e.model.raters.name,
        data=as_csv([["question", *names], *([q, *row] for q, row in zip(questions, words, strict=True))]),
        answers=tuple(survey.answers),
        start=start | {parameter: {name: start[parameter][name] for name in names}},
        known={q: answer for q, answer in parameters.known_by_name(e.params).items() if q in questions},
        fixed=[
            *(entry for entry in parameters.fixed if entry.startswith("prior")),
            *(f"{parameter}.{name}" for name, fixed in zip(names, is_fixed, strict=True) if fixed),
        ],
    )
    return at(small, E1, LiarNumbers)


def _spread_of_inhabitants(e: LiarNumbers, count: int) -> Array:
    """Picks among those who say most, evenly from the least to the most often right."""
    talkers = np.argsort(-e.survey.asked, kind="stable")[: 2 * count]
    agreeing = e.survey.table[:, talkers] == e.inference.posteriors.argmax(axis=0)[:, None]
    ranked = talkers[np.argsort(agreeing.sum(axis=0) / e.survey.asked[talkers].clip(1), kind="stable")]
    return np.unique(ranked[np.linspace(0, len(ranked) - 1, count).round().astype(int)])


def _start(e: LiarNumbers, who: Array, random: Random | None) -> Params:
    """The scene's start, rounded for hand work; a variant has new values for these inhabitants."""
    is_fixed, k = e.model.parameters.is_fixed, e.model.k
    if not e.model.has_matrices:
        honesty = e.params["honesty"].copy()
        if random:
            drawn = random.choice([2, 3, 4, 6, 7, 8, 9], len(who)) / 10
            honesty[who] = np.where(is_fixed["honesty"][who], honesty[who], drawn)
        return e.params | {"honesty": honesty}
    confusions = e.params["confusions"].copy()
    for i in who[~is_fixed["confusions"][who]]:
        confusions[i] = [round_shares(k, random) if random else _hundredths(row) for row in confusions[i]]
    prior = e.params["prior"] if is_fixed["prior"].any() else _hundredths(e.params["prior"])
    return e.params | {"confusions": confusions, "prior": prior}


def _hundredths(chances: Array) -> Array:
    """Rounds a distribution so that it still sums to 1, and no chance becomes 0."""
    rounded = np.where(chances > 0, np.round(100 * chances).clip(1), 0)
    rounded[rounded.argmax()] += 100 - rounded.sum()
    return rounded / 100


class _RatersPart(NamedTuple):
    """What the exercise says of one model of the inhabitants."""

    noun: str
    story: str
    start: list[Part]
    product: str  # the formula of P(what was said | a)
    m_step: list[Section]
    sizes: list[Quantity]  # that the M-step divides by


def _honesties(e: LiarNumbers, m: LiarNumbers) -> _RatersPart:
    k, people = e.model.k, range(len(e.survey.inhabitants))
    wrong = "the other answer" if k == 2 else "one of the other answers at random"
    lie = "1-θ_i" if k == 2 else rf"\frac{{1-θ_i}}{{{k - 1}}}"
    m_step = Section(
        "M-step. Count each inhabitant's expected true answers, and estimate their honesty anew.",
        Values([*map(e.truths, people), *map(m.honesty, people)]),
        formulas=[r"T_i=\sum_q E(z_{q,\text{said}})", r"θ_i=\frac{T_i}{n_i}"],
    )
    return _RatersPart(
        "honesty",
        f"Inhabitant i tells the truth with chance θ, or else gives {wrong}.",
        [Values([*map(e.honesty, people), *map(e.prior, range(k))])],
        rf"\prod_{{\text{{said}}\,a}}θ_i\,\prod_{{\text{{others}}}}\left({lie}\right)",
        [m_step],
        [*map(e.asked, people)],
    )


def _matrices(e: LiarNumbers, m: LiarNumbers) -> _RatersPart:
    answers, people = list(enumerate(e.survey.answers)), list(enumerate(e.survey.inhabitants))

    def table(cell: Callable[[int, int, int], Quantity]) -> Table:
        return Table(
            ["inhabitant", "truth a", *(f"says {answer}" for _, answer in answers)],
            [
                [name, truth, *(cell(i, a, b) for b, _ in answers)]
                for i, name in people
                for a, truth in answers
            ],
        )

    count = Section(
        "M-step. How often is each inhabitant expected to have said b when a was true?",
        table(e.tally),
        formulas=[r"N_i(a,b)=\sum_{\text{said}\,b} E(z_{qa})"],
    )
    divide = Section(
        "Estimate each matrix anew.",
        table(m.confusion),
        formulas=[r"θ_i(b\,|\,a)=\frac{N_i(a,b)}{\sum_c N_i(a,c)}"],
    )
    return _RatersPart(
        "confusion matrix",
        "If the truth is a, inhabitant i says b with chance θ(b | a).",
        [table(e.confusion), Values([e.prior(a) for a, _ in answers])],
        r"\prod_i θ_i(x_{qi}\,|\,a)",
        [count, divide],
        [],
    )


def _exercise(run: Run) -> Exercise:
    e, m = at(run, E1, LiarNumbers), at(run, M1, LiarNumbers)
    survey, is_fixed = e.survey, e.model.parameters.is_fixed
    answers = range(e.model.k)
    rows, words = list(enumerate(survey.questions, 1)), [*survey.answers, "–"]
    headings, table = ["question", *survey.inhabitants], survey.table
    if (e.known != BLANK).any():
        headings, table = [*headings, "known to be"], np.column_stack([table, e.known])
    said: list[list[Cell]] = [
        [name, *(words[a] for a in table[q])] for q, name in enumerate(survey.questions)
    ]
    part = _matrices(e, m) if e.model.has_matrices else _honesties(e, m)
    story = (
        f"A tourist asks the way. {part.story} "
        "We see what was said, but not what is true. Work through one iteration of EM."
    )
    start = f"The starting guess at each {part.noun}, and each answer's prior."
    if is_fixed["prior"].all():
        start += " The prior is fixed."
    priors = [m.prior(a) for a in answers if not is_fixed["prior"][a]]
    sizes = [*part.sizes, e.size()] if priors else part.sizes
    joints = Table(
        ["question", *(Math(f"P(x_q,{word(answer)})") for answer in survey.answers), Math("P(x_q)")],
        [[name, *(e.joint(row, a) for a in answers), e.evidence(row)] for row, name in rows],
    )
    posteriors = Table(
        ["question", *(Math(f"E(z_{{q,{word(answer)}}})") for answer in survey.answers)],
        [[name, *(e.posterior(row, a) for a in answers)] for row, name in rows],
    )
    return Exercise(
        [
            Section(story, Table([*headings], said)),
            Section(start, *part.start),
            *([Section("The questions asked.", Values(sizes))] if sizes else []),
        ],
        [
            Section(
                "E-step. Suppose each answer a true in turn. How likely is it, with what was said?",
                joints,
                formulas=[rf"P(x_q,a)=π_a\,{part.product}", r"P(x_q)=\sum_a P(x_q,a)"],
            ),
            Section(
                "How likely is each answer to be true?",
                posteriors,
                formulas=[r"E(z_{qa})=\frac{P(x_q,a)}{P(x_q)}"],
            ),
            *part.m_step,
            Section("Estimate the prior anew.", Values(priors), formulas=[r"π_a=\frac{\sum_q E(z_{qa})}{N}"]),
        ],
        understanding=likelihood_rises(e),
    )
