"""What a worksheet on a machine gives and asks, once its scene has been cut down to one short string."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import product

import numpy as np

from core.explain.formula import Quantity
from core.explain.notation import brief, word
from core.topics.automaton.explain import markup
from core.topics.automaton.explain.numbers import AutomatonNumbers
from core.topics.automaton.explain.slots import ARCS, EMISSIONS, FINAL, INITIAL, TRANSITIONS, Slot
from core.topics.automaton.notices import tie_notices
from core.worksheets.exercise import (
    Answer,
    Diagram,
    Exercise,
    Math,
    Node,
    Section,
    Subject,
    Table,
    Trellis,
    Values,
)
from core.worksheets.posing import (
    M1,
    at,
    grid,
    matrix,
)
from core.worksheets.understanding import explain, likelihood_rises, share

MOST_ENTRIES = 16  # of more, only those that write the string's symbols are listed
ARCS_DRAWN = 9
TIME = Math("t")
BY_PATHS = Subject("one iteration of EM, path by path", ("", "diagram", "wide", "paths", "tables"))
BY_TRELLIS = Subject(
    "one iteration of EM, by the trellis", ("", "diagram", "wide", "trellis", "states", "posterior", "tables")
)
VITERBI = Subject("Viterbi's trellis", ("viterbi",))


def exercise_on(e: AutomatonNumbers, subject: Subject) -> Exercise:
    plan, slots = e.plan, e.slots()
    symbols, some = e.trellis(1).symbols.tolist(), len(slots) > MOST_ENTRIES
    slots = [slot for slot in slots if not some or slot.symbol < 0 or slot.symbol in symbols]
    if e.hmm:
        story = "A hidden Markov model picks a state to start in, writes a symbol, and moves on."
    else:
        story = f"This machine starts in {e.name(0)}, and writes a symbol on each arc that it takes."
    task = (
        "Find its likeliest path by Viterbi's algorithm"
        if subject is VITERBI
        else "Work through one iteration of EM"
    )
    story += f" We see the string {_string(e)} but not the states. {task}."
    string = Table(
        [],
        [
            [Math("t"), *map(str, range(1, len(symbols) + 1))],
            [Math("w_t"), *(plan.alphabet[w] for w in symbols)],
        ],
    )
    arcs = [
        (slot.state, slot.target, plan.alphabet[slot.symbol] if slot.kind == ARCS else "", e.chance(*slot))
        for slot in slots
        if slot.kind in (ARCS, TRANSITIONS)
    ]
    start = "The probabilities." if subject is VITERBI else "The starting guess."
    if len(slots) < len(e.slots()):
        start += f" Symbols that are not in {_string(e)} are left out."
    given = [
        Section(story, string, Diagram(plan.states, arcs))
        if len(arcs) <= ARCS_DRAWN
        else Section(story, string),
        Section(start, *_tables(e, slots, e.chance)),
    ]
    if subject is VITERBI:
        return Exercise(given, _viterbi(e), subject=subject, understanding=_best_against_all(e))
    questions = _iteration(e, slots, subject is BY_PATHS)
    return Exercise(given, questions, subject=subject, understanding=likelihood_rises(e))


def _best_against_all(e: AutomatonNumbers) -> Section:
    best, whole, w = e.viterbi(1), e.evidence(1), _string(e)
    return explain(
        f"The forward algorithm gives P({w}) = {brief(whole)}. How likely is the best path, given {w}? "
        f"Why can its probability never exceed P({w})?",
        f"It is {brief(best)} / {brief(whole)} = {share(best.value / whole.value)}. P({w}) adds up all the "
        f"paths that write {w}, and the best path is only one of them.",
    )


def _iteration(e: AutomatonNumbers, slots: list[Slot], by_paths: bool) -> list[Section]:
    m, plan = at(e.run, M1, AutomatonNumbers), e.plan
    counts = _tables(e, slots, e.count if by_paths else e.count_by_trellis)
    if by_paths:
        how = "n(S) is how often path S uses what is being counted."
        rules = [r"C=\frac{\sum_S n(S)\,P(S)}{P(W)}"]
    else:
        how = "Add up its chances over the places where it could be used."
        rules = _count_rules(e)
    m_step = "M-step. Turn each state's counts into probabilities that sum to 1."
    if e.model.parameters.fixed:
        m_step += " The free ones divide what the fixed ones leave."
    if plan.stops:
        m_step += " Stopping counts as one of its transitions."
    return [
        *(_paths(e) if by_paths else _trellis(e)),
        Section(f"Find each expected count. {how}", *counts, formulas=rules),
        Section(
            m_step,
            *_tables(e, slots, m.chance),
            formulas=[
                r"P(\text{start}\arrow{}j)=C(\text{start}\arrow{}j)",
                r"P(i\arrow{}j)=\frac{C(i\arrow{}j)}{\sum_k C(i\arrow{}k)}",
                r"P(w\,|\,j)=\frac{C(w\,|\,j)}{\sum_v C(v\,|\,j)}",
            ]
            if e.hmm
            else [r"P(i\arrow{w}j)=\frac{C(i\arrow{w}j)}{\sum_{v,k} C(i\arrow{v}k)}"],
        ),
    ]


def _viterbi(e: AutomatonNumbers) -> list[Section]:
    trellis = e.trellis(1)
    times = range(e.plan.first_column, trellis.length + 1)
    deltas = _with_pointers(e, _trellis_of(e, e.delta, times[0]), times[0])
    rules = [rf"δ_t(j)=\text{{max}}_i\,δ_{{t-1}}(i)\,{_step(e, 't')}"]
    if e.hmm:
        rules.insert(0, r"δ_1(j)=P(\text{start}\arrow{}j)\,P(w_1\,|\,j)")
    path = " ".join(e.name(trellis.best(t)) for t in times)
    if tie_notices(e.plan, trellis):
        path += " (others tie)"
    return [
        Section(
            "Fill in δ: how likely is the best path that writes the first t symbols, and ends in each state? "
            "Ink over the line that each maximum comes by.",
            deltas,
            formulas=rules,
        ),
        Section("How likely is the best path of all?", Values([e.viterbi(1)])),
        Section("Follow the maxima back.", Table([], [["The best path's states", Answer(path)]])),
    ]


def _step(e: AutomatonNumbers, t: str) -> str:
    """The chance of going from i to j, and writing symbol t."""
    return markup.step(e.plan, "i", f"w_{{{t}}}", "j")


def _string(e: AutomatonNumbers) -> str:
    return e.notation.spell("W")


def _evidence(e: AutomatonNumbers) -> Quantity:
    return replace(e.evidence(1), symbol="P(W)")


def _paths(e: AutomatonNumbers) -> list[Section]:
    paths = sorted(e.paths(1, 0), reverse=True)
    rows = [
        (
            Math(f"S_{n}"),
            " ".join(map(e.name, states[e.plan.first_column :])),
            replace(e.path(1, 0, *states), symbol=f"P(S_{n})"),
        )
        for n, states in enumerate(paths, start=1)
    ]
    steps = r"\prod_t\,P(s_{t-1}\arrow{w_t}s_t)"
    if e.hmm:
        steps = r"P(\text{start}\arrow{}s_1)\,\prod_t\,P(w_t\,|\,s_t)\,\prod_t\,P(s_t\arrow{}s_{t+1})"
    if e.plan.stops:
        steps += r"\,P(s_T\arrow{}\text{stop})"
    these = "Only these paths write" if len(paths) > 1 else "Only this path writes"
    return [
        Section(
            f"E-step. {these} {_string(e)}. Multiply the probabilities along the way.",
            Table(["path", "states", Math("P(S)")], rows),
            formulas=[f"P(S)={steps}"],
        ),
        Section("How likely is the string?", Values([_evidence(e)])),
    ]


def _trellis(e: AutomatonNumbers) -> list[Section]:
    length, states, hmm = e.trellis(1).length, range(e.model.k), e.hmm
    names, times = [word(name) for name in e.plan.states], range(e.plan.first_column, length + 1)

    have = set(e.slots())
    pairs = [pair for pair in product(states, states) if any(pair == (s.state, s.target) for s in have)]

    def xi(t: int, i: int, j: int) -> Quantity | str:
        return e.xi(1, t, i, j) if have.issuperset(e.step_slots(1, t, i, j)) else "0"

    transitions = Table(
        [TIME, *(Math(f"ξ_t({names[i]},{names[j]})") for i, j in pairs)],
        [[str(t), *(xi(t, i, j) for i, j in pairs)] for t in times[1:]],
    )
    gamma = Section(
        "How likely is each state at each symbol, given the whole string?",
        grid(TIME, times, [f"γ_t({name})" for name in names], partial(e.gamma, 1)),
        formulas=[r"γ_t(j)=\frac{α_t(j)\,β_t(j)}{P(W)}"],
    )
    return [
        Section(
            "E-step, forward. Fill in α: how likely is it to write the first t symbols, and be in each "
            "state?",
            _trellis_of(e, e.alpha, times[0]),
            formulas=[
                *([r"α_1(j)=P(\text{start}\arrow{}j)\,P(w_1\,|\,j)"] if hmm else []),
                rf"α_t(j)=\sum_i α_{{t-1}}(i)\,{_step(e, 't')}",
            ],
        ),
        Section(
            "How likely is the string?", Values([replace(_evidence(e), why=lambda: e.evidence_by_trellis(1))])
        ),
        Section(
            "Backward, from the right. Fill in β: how likely is it to write the rest of the string, from "
            "each state?",
            _trellis_of(e, e.beta, 1)._replace(is_backward=True),
            formulas=[
                *([rf"β_{length}(i)=P(i\arrow{{}}\text{{stop}})"] if e.plan.stops else []),
                rf"β_t(i)=\sum_j {_step(e, 't+1')}\,β_{{t+1}}(j)",
            ],
        ),
        *([gamma] if hmm else []),
        Section(
            "How likely is each transition, into symbol t?",
            transitions,
            formulas=[rf"ξ_t(i,j)=\frac{{α_{{t-1}}(i)\,{_step(e, 't')}\,β_t(j)}}{{P(W)}}"],
        ),
    ]


def _count_rules(e: AutomatonNumbers) -> list[str]:
    if not e.hmm:
        return [r"C(i\arrow{w}j)=\sum_{t:\,w_t=w} ξ_t(i,j)"]
    return [
        r"C(\text{start}\arrow{}j)=γ_1(j)",
        r"C(i\arrow{}j)=\sum_t ξ_t(i,j)",
        r"C(w\,|\,j)=\sum_{t:\,w_t=w} γ_t(j)",
        *([rf"C(j\arrow{{}}\text{{stop}})=γ_{e.trellis(1).length}(j)"] if e.plan.stops else []),
    ]


def _tables(e: AutomatonNumbers, slots: list[Slot], number: Callable[..., Quantity]) -> list[Table]:
    """A number for each slot: the moves from each state, and in an HMM what each writes."""
    states, alphabet = e.plan.states, e.plan.alphabet
    moves, emissions = {}, {}
    for slot in sorted(
        slots, key=lambda s: (s.kind == FINAL, s.symbol, s.state if s.kind == INITIAL else s.target)
    ):
        if slot.kind == EMISSIONS:
            emissions[states[slot.state], alphabet[slot.symbol]] = number(*slot)
        elif slot.kind == INITIAL:
            moves["(start)", states[slot.state]] = number(*slot)
        elif slot.kind == ARCS:
            moves[states[slot.state], f"{alphabet[slot.symbol]}, to {states[slot.target]}"] = number(*slot)
        else:
            moves[states[slot.state], "(stop)" if slot.kind == FINAL else states[slot.target]] = number(*slot)
    tables = [
        matrix("from \\ to" if e.hmm else "from \\ writes", moves),
        matrix("state \\ writes", emissions),
    ]
    order = ["(start)", *states]
    return [
        Table(head, sorted(rows, key=lambda row: order.index(str(row[0])))) for head, rows in tables if rows
    ]


def _trellis_of(e: AutomatonNumbers, number: Callable[[int, int, int], Quantity], first: int) -> Trellis:
    """From the column at time `first`, with a line for each step that the machine can take."""
    trellis = e.trellis(1)
    times = range(first, trellis.length + 1)

    def node(t: int, j: int) -> Node:
        sources = np.flatnonzero(np.isfinite(trellis.step(t)[:, j])).tolist() if t > first else []
        return Node(e.name(j), number(1, t, j), sources)

    heads = [(f"t = {t}", e.plan.alphabet[trellis.symbols[t - 1]] if t else "") for t in times]
    return Trellis(heads, [[node(t, j) for j in range(e.model.k)] for t in times])


def _with_pointers(e: AutomatonNumbers, deltas: Trellis, first: int) -> Trellis:
    trellis, columns = e.trellis(1), [deltas.columns[0]]
    for t, column in enumerate(deltas.columns[1:], start=first + 1):
        ways = np.array([node.value.value for node in columns[-1]])[:, None] * np.exp(trellis.step(t))
        best = [*ways.argmax(axis=0)]
        best[trellis.best(t)] = trellis.best(t - 1)  # In a tie, the path of the key.
        columns.append(
            [
                node._replace(best=int(i)) if node.value.value else node
                for node, i in zip(column, best, strict=True)
            ]
        )
    return deltas._replace(columns=columns)
