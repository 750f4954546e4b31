"""What is wrong with a machine, or worth a notice, in words."""

from collections.abc import Callable
from itertools import combinations

import numpy as np

from core.algorithms.mixture import NEGLIGIBLE
from core.base.notice import Notice, listed
from core.base.rows import Array, Rows
from core.decoding.ranking import TIE
from core.em.model import Fault, Sums
from core.em.parameters import Params
from core.topics.automaton.blueprint import Blueprint, drawn
from core.topics.automaton.cells import is_decimal
from core.topics.automaton.distributions import as_rows
from core.topics.automaton.hmm.chain import DeadEnd, Strings
from core.topics.automaton.hmm.trellis import Trellis
from core.topics.automaton.machine import AXES, STATE, Key

ALIKE = 1e-7
TIES_SOUGHT = 400  # in so many symbols of a string


def short(name: str) -> str:
    return name if len(name) <= 24 else f"{name[:22]}.."


def _one_of(plan: Blueprint, states: Array) -> str:
    return listed(short(plan.states[j]) for j in states).replace(" and ", " or ")


def described(key: Key) -> str:
    """An entry as a noun."""
    names = [short(name) for name in key[1:]]
    return {
        "arcs": "the arc {} –{}→ {}",
        "initial": "starting in {}",
        "transitions": "the transition from {} to {}",
        "emissions": "{} writing {}",
        "final": "stopping in {}",
        "means": "the mean of {}",
        "variances": "the variance of {}",
    }[key[0]].format(*names)


def row_name(plan: Blueprint, name: str, row: int) -> str:
    if name == "initial":
        return "the initial probabilities"
    what = "transitions and stop" if name == "transitions" and plan.stops else name
    return f"the {what} of state {short(plan.states[row])}"


def unbalanced(params: Params) -> list[tuple[str, int, float]]:
    """The name, row and sum of each distribution that does not sum to 1. A state may have no way out."""
    return [
        (name, row, total)
        for name, rows in as_rows(params).items()
        for row, total in enumerate(rows.sum(axis=1).tolist())
        if abs(total - 1) > 1e-9 and (total or name in ("initial", "emissions"))
    ]


def sum_fault(plan: Blueprint, params: Params) -> Fault | None:
    for name, row, total in unbalanced(params):
        cause = f"{row_name(plan, name, row)} sum to {total:.6g}, and must sum to 1"
        return Fault("sum", cause, advice="To divide each by the sum, add rescale=true" if total else "")
    return None


def dead_end_fault(
    plan: Blueprint,
    params: Params,
    rows: Rows,
    strings: Strings,
    dead_end: DeadEnd,
    symbol_of: Callable[[int], str],
) -> Fault:
    s, column, reached = dead_end
    string, line = strings.string(s), int(rows.lines[s])
    states = _one_of(plan, np.flatnonzero(reached))
    cause = f"the machine cannot write string {rows.ids[s]}: "
    if column > len(string):
        symbol = short(symbol_of(string[-1]))
        cause += f"after {symbol!r} at position {len(string)} it is in {states}, where it cannot stop"
    elif plan.gaussian:
        cause += f"at position {column}, it is in {states}, and there is no way on from there"
    else:
        symbol = plan.alphabet[string[column - 1]]
        written = params["emissions"].sum(axis=0) if plan.hmm else params["arcs"].sum(axis=(0, 2))
        cause += f"at position {column}, "
        if not written[string[column - 1]]:
            known = [plan.alphabet[w] for w in np.flatnonzero(written)]
            cause += f"it has no way to write {short(symbol)!r}{_likely_slip(plan, symbol, known)}"
        elif plan.hmm and column == 1:
            cause += f"no state that it can start in writes {short(symbol)!r}"
        else:
            cause += f"it is in {states}, and no way on from there writes {short(symbol)!r}"
    return Fault("impossible", cause, rows.source if line else "", line or None)


def _likely_slip(plan: Blueprint, symbol: str, known: list[str]) -> str:
    if other := next((name for name in known if name.casefold() == symbol.casefold()), None):
        return f" (it has {short(other)!r}: letter case counts)"
    if is_decimal(symbol):
        return " (numbers need an HMM with means and variances)"
    if plan.unit != "words" and any(len(name) > 1 and name.isascii() for name in known):
        return ' (if its symbols are words, set symbols = "words")'
    if plan.unit == "words" and len(symbol) > 1 and set(symbol) <= set(known):
        return ' (if its symbols are letters, set symbols = "letters")'
    return ' (if the symbols are listed, set symbols = "list")' if set(symbol) & set(",;|") else ""


def rescaled_notices(plan: Blueprint, name: str, totals: Array, mended: Array) -> list[Notice]:
    rows = np.flatnonzero(mended & (np.abs(totals - 1) > 1e-9))
    if not len(rows):
        return []
    what = row_name(plan, name, int(rows[0]))
    others = f" So do those of {listed(plan.states[row] for row in rows[1:])}." if len(rows) > 1 else ""
    return [Notice("normalised", f"T{what[1:]} summed to {totals[rows[0]]:.9g}; now they sum to 1.{others}")]


def zero_entries(plan: Blueprint, params: Params) -> list[Key]:
    """The first of each parameter."""
    found = {name: np.argwhere(params[drawn(name)] & (params[name] == 0)) for name in plan.distributions}
    return [plan.key(name, places[0].tolist()) for name, places in found.items() if len(places)]


def zero_notices(plan: Blueprint, params: Params) -> list[Notice]:
    return [
        Notice("zero", f"No path uses {described(key)}: its probability is 0, and EM keeps it so.")
        for key in zero_entries(plan, params)[:1]
    ]


def reachable(plan: Blueprint, params: Params) -> Array:
    linked = (params["transitions"] if plan.hmm else params["arcs"].sum(axis=1)) > 0
    reached: Array = params["initial"] > 0 if plan.hmm else np.arange(len(linked)) == 0
    while (more := (reached @ linked) & ~reached).any():
        reached = reached | more
    return reached


def idle_notices(plan: Blueprint, params: Params, sums: Sums) -> list[Notice]:
    leaving = "transitions" if plan.hmm else "arcs"
    reached, idle = reachable(plan, params), as_rows(sums)[leaving].sum(axis=1) <= NEGLIGIBLE
    ways_in = sums["initial"] + sums["transitions"].sum(axis=0) if plan.hmm else sums["arcs"].sum(axis=(0, 1))
    entered = ways_in > NEGLIGIBLE
    closed = ~as_rows(params)[leaving].any(axis=1)
    findings = (
        (~reached, "cannot be reached from the start, so EM leaves {its} probabilities as they are"),
        (reached & closed, "{has} no way out: a string that gets there must end"),
        (
            reached & ~closed & idle & entered,
            "{be} never left in this data, so {its} {leaving} keep their old values",
        ),
        (
            reached & ~closed & idle & ~entered,
            "{be} on no path that writes the data, so {its} old values stay",
        ),
    )
    notices = []
    for found, verdict in findings:
        if names := [short(plan.states[i]) for i in np.flatnonzero(found)]:
            subject, its, has, be = (
                ("States", "their", "have", "are") if names[1:] else ("State", "its", "has", "is")
            )
            verdict = verdict.format(leaving=leaving, its=its, has=has, be=be)
            notices.append(Notice("unused", f"{subject} {listed(names)} {verdict}."))
    return notices


def identical_notices(plan: Blueprint, params: Params, m_step: Callable[[], Params]) -> list[Notice]:
    """Judged by what the M-step gives too: a machine that starts uniform need not stay so."""
    writing = params["emissions"] if plan.hmm else params["arcs"].sum(axis=2)
    fingerprint = writing @ np.sin(1 + np.arange(writing.shape[1]))
    if not (np.diff(np.sort(fingerprint)) < ALIKE * writing.shape[1]).any():
        return []
    following, used = m_step(), reachable(plan, params) & writing.any(axis=1)
    for pair in map(list, combinations(np.flatnonzero(used).tolist(), 2)):
        if np.ptp(writing[pair], axis=0).max() < ALIKE and all(
            _alike(plan, p, pair) for p in (params, following)
        ):
            return [identical_notice(plan, *pair)]
    return []


def identical_notice(plan: Blueprint, i: int, j: int) -> Notice:
    a, b = short(plan.states[i]), short(plan.states[j])
    return Notice("identical", f"States {a} and {b} write the same, and EM does not part them.")


def _alike(plan: Blueprint, params: Params, pair: list[int]) -> bool:
    """The two can be swapped unnoticed; or, in an HMM, both write several symbols with the same chances."""
    if plan.hmm and np.count_nonzero(params["emissions"][pair[0]]) > 1:
        return bool(np.ptp(params["emissions"][pair], axis=0).max() < ALIKE)
    order = np.arange(len(plan.states))
    order[pair] = pair[::-1]
    for name in plan.shapes:
        swapped = params[name]
        for axis in (n for n, kind in enumerate(AXES[name]) if kind == STATE):
            swapped = swapped.take(order, axis)
        if np.abs(swapped - params[name]).max() >= ALIKE:
            return False
    return True


def tie_notices(plan: Blueprint, trellis: Trellis) -> list[Notice]:
    """The first place, if any, where another path is as likely as the Viterbi path."""
    for t in range(1, min(trellis.length, TIES_SOUGHT) + 1):
        onward = trellis.step(t + 1)[:, trellis.best(t + 1)] if t < trellis.length else trellis.logs.final
        ways = trellis.delta(t) + onward
        if len(tied := np.flatnonzero(ways >= ways.max() - TIE)) > 1:
            states = _one_of(plan, tied)
            message = f"The best paths tie: at symbol {t:,} the state can be {states}. One is drawn."
            return [Notice("tie", message)]
    return []
