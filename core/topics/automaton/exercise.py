"""A worksheet on a machine: one iteration of Baum-Welch, by listing the paths or by the trellis."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import product

import numpy as np

from core.base.errors import InputError
from core.base.rows import Array
from core.em.parameters import Params
from core.em.run import Run
from core.explain.formula import TERMS_KEPT, Quantity
from core.explain.notation import brief, word
from core.topics.automaton.distributions import as_rows, from_rows
from core.topics.automaton.editing import layouts_but_data
from core.topics.automaton.explain import markup
from core.topics.automaton.explain.numbers import AutomatonNumbers
from core.topics.automaton.explain.slots import ARCS, EMISSIONS, FINAL, INITIAL, TRANSITIONS, Slot
from core.topics.automaton.hmm.trellis import Trellis as StringTrellis
from core.topics.automaton.notices import tie_notices
from core.topics.automaton.sampling import sample
from core.topics.automaton.scene import Sampling
from core.topics.automaton.stretches import Stretch, best_states, path_counts, scenes_states, stretches
from core.topics.automaton.strings import joined
from core.worksheets.cutting import SEARCHED, best_cut, made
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
    E1,
    M1,
    Random,
    at,
    grid,
    matrix,
    need_few,
    need_interest,
    need_rows,
    rerun,
    round_shares,
)
from core.worksheets.understanding import explain, likelihood_rises, share

STATES, TRELLIS_STATES, PATH_SYMBOLS, WHOLE, LONGEST, SLOTS, LONG = 6, 3, 12, 5, 7, 16, 30
ARCS_DRAWN = 9
TIME = Math("t")
BY_PATHS = Subject("one iteration of EM, path by path", ("", "diagram", "wide", "paths", "tables"))
BY_TRELLIS = Subject(
    "one iteration of EM, by the trellis", ("", "diagram", "wide", "trellis", "states", "posterior", "tables")
)
VITERBI = Subject("Viterbi's trellis", ("viterbi",))


def pose(run: Run, random: Random | None) -> Exercise:
    e = at(run, E1, AutomatonNumbers)
    need_rows(e)
    model, plan = e.model, e.plan
    if plan.gaussian:
        raise InputError("there is no worksheet for states that write numbers: it needs a machine of symbols")
    need_few(model.k, STATES, "states")
    lengths, whole = model.strings.lengths, len(model.strings.symbols)
    row = int(e.rows.ids[np.minimum(lengths[:SEARCHED], 3).argmax()])  # The first that is not too short.
    subject, length = SUBJECTS.get(e.scene.view, _quicker)(e, e.trellis(row))
    params = _drawn(e, random) if random else e.params

    def on(text: str) -> AutomatonNumbers:
        as_lines = {"symbols": plan.unit, "layout": layouts_but_data(run.scene)}
        return at(
            rerun(run, data=text, **as_lines, **model.parameters.as_start(params)), E1, AutomatonNumbers
        )

    if random and not (e.hmm and whole >= LONG):
        small = on(sample(plan, params, Sampling(strings=1, length=length, seed=int(random.integers(2**31)))))
        need_interest(small.trellis(1).length == length)
        _best_stretch(e, subject, row, [Stretch(0, small.trellis(1), True)])
        return _exercise(small, subject)
    if length == whole:
        first, symbols = 0, model.strings.symbols
    else:  # A best path may need longer to change state, and a machine that stops cannot do so anywhere.
        others = range(length + 1, LONGEST + 1) if subject is VITERBI else range(WHOLE + 1, 0, -1)
        tries = ([length], others if subject is VITERBI or plan.stops else [])
        found = made(lambda ns: _best_stretch(e, subject, row, stretches(e, params, ns, random)), tries)
        first, symbols = (stretch := next(found)).first, stretch.trellis.symbols
    kept, small = len(symbols), on(joined([plan.alphabet[w] for w in symbols], plan.unit))
    which = f"symbols {first + 1} to {first + kept}" if first else f"the first {kept}"
    cut = f"Cut down for hand work: {which} of the scene's {whole:,}{'' if first else ' symbols'}."
    return replace(_exercise(small, subject), cut=cut if kept < whole else "")


def _best_stretch(e: AutomatonNumbers, subject: Subject, row: int, cuts: Iterable[Stretch]) -> Stretch:
    """Viterbi's path changes state, if the scene's does. For EM, the symbols vary and the path is hidden."""
    if subject is VITERBI:
        paths = scenes_states(e)
        states, changes = np.concatenate(paths), any(np.ptp(path) for path in paths)

        def for_viterbi(cut: Stretch) -> list[float]:
            own = best_states(cut.trellis)
            same = np.mean(own == states[cut.first : cut.first + len(own)])
            return [bool(np.ptp(own)) >= changes, cut.is_telling, float(same)]

        lost = f"in no {LONGEST} symbols does the best path change state, as it does in the whole string"
        return best_cut(cuts, for_viterbi, f"{lost}: type a short one in which it does")
    whole, varies = e.trellis(row), bool(np.ptp(e.model.strings.symbols[:SEARCHED]))
    is_hidden = max(path_counts(whole, min(whole.length, PATH_SYMBOLS))) > 1

    def for_em(cut: Stretch) -> list[float]:
        """Best of all, each state of an HMM is the likeliest somewhere."""
        trellis, length = cut.trellis, cut.trellis.length
        paths = path_counts(trellis, length)[-1]
        fits = subject is not BY_PATHS or paths <= TERMS_KEPT
        keeps = fits and (paths > 1) >= is_hidden and bool(np.ptp(trellis.symbols)) >= (varies and length > 1)
        least_used = trellis.gammas(range(1, length + 1)).max(axis=0).min() if e.hmm else 1
        return [keeps, cut.is_telling, 2 * least_used]

    lost = "no stretch that is short enough for hand work leaves this machine a choice of paths"
    return best_cut(cuts, for_em, f"{lost}: type a string of at most {WHOLE} symbols")


def _few_paths(trellis: StringTrellis) -> int:
    """How many write the string; 0 if they are too many to list."""
    paths = path_counts(trellis, trellis.length)[-1] if trellis.length <= PATH_SYMBOLS else 0
    return int(paths) if paths <= TERMS_KEPT else 0


def _by_paths(e: AutomatonNumbers, trellis: StringTrellis) -> tuple[Subject, int]:
    """With the longest beginning of the string that few paths write."""
    counts = path_counts(trellis, min(trellis.length, PATH_SYMBOLS))
    longest = max((t for t, paths in enumerate(counts, start=1) if 0 < paths <= TERMS_KEPT), default=0)
    if longest < min(2, trellis.length):
        raise InputError("this machine has too many paths to list by hand: choose the trellis view")
    return BY_PATHS, longest


def _by_trellis(e: AutomatonNumbers, trellis: StringTrellis) -> tuple[Subject, int]:
    need_few(k := e.model.k, TRELLIS_STATES, "states in a trellis")
    length = trellis.length
    return BY_TRELLIS, length if length <= WHOLE and k < 3 else min(length, 3 if e.hmm or k > 2 else 4)


def _by_viterbi(e: AutomatonNumbers, trellis: StringTrellis) -> tuple[Subject, int]:
    need_few(e.model.k, TRELLIS_STATES, "states in a trellis")
    return VITERBI, trellis.length if trellis.length <= LONGEST else WHOLE


def _quicker(e: AutomatonNumbers, trellis: StringTrellis) -> tuple[Subject, int]:
    paths = _few_paths(trellis)
    return (BY_PATHS, trellis.length) if paths == 1 or (paths and not e.hmm) else _by_trellis(e, trellis)


# A view's own method. Each gives the subject, and how many of the symbols it can take.
SUBJECTS = {"paths": _by_paths, "trellis": _by_trellis, "states": _by_trellis, "viterbi": _by_viterbi}


def _drawn(e: AutomatonNumbers, random: Random) -> Params:
    """The same arcs and zeros, and in an HMM the same order of size. A row with a fixed entry stays."""
    shapes = e.plan.shapes
    tables, masks = (
        as_rows({name: e.params[name].copy() for name in shapes}),
        as_rows(e.model.parameters.is_fixed),
    )
    for name, rows in tables.items():
        for row, fixed in zip(rows, masks[name], strict=True):
            if not (count := int(np.count_nonzero(row))) or fixed.any():
                continue
            if (
                e.hmm
                and count > 2
                and len(set(np.sort(row)[-count:-1].round(12))) == 1
                and name == "emissions"
            ):
                row[:] = _loaded_anew(row, random)
            else:
                shares = round_shares(count, random)
                row[np.argsort(row)[-count:]] = np.sort(shares) if e.hmm else shares
    return e.params | from_rows(tables, shapes)


def _loaded_anew(die: Array, random: Random) -> Array:
    """A fair die stays fair, and a loaded one favours the same face, by another amount."""
    count = int(np.count_nonzero(die))
    if np.allclose(die[die > 0], die.max()) or count > 50:
        return die
    others = int(random.integers(max(1, 30 // count), max(2, 90 // count))) / 100
    return np.where(die == die.max(), round(1 - (count - 1) * others, 2), np.where(die > 0, others, 0))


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


def _grid(e: AutomatonNumbers, number: Callable[[int, int, int], Quantity], first: int) -> Trellis:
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


def _exercise(e: AutomatonNumbers, subject: Subject) -> Exercise:
    plan, slots = e.plan, e.slots()
    symbols, some = e.trellis(1).symbols.tolist(), len(slots) > SLOTS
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
    times = range(int(e.hmm), trellis.length + 1)
    deltas = _with_pointers(e, _grid(e, e.delta, times[0]), times[0])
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
            " ".join(map(e.name, states[e.hmm :])),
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
    names, times = [word(name) for name in e.plan.states], range(int(hmm), length + 1)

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
            _grid(e, e.alpha, times[0]),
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
            _grid(e, e.beta, 1)._replace(is_backward=True),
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
