"""Strings written by a true machine, and which learned state stands for which true one."""

from bisect import bisect_right
from itertools import permutations

import numpy as np

from core.base.errors import InputError
from core.base.rows import Array
from core.em.parameters import Params
from core.topics.automaton.blueprint import Blueprint
from core.topics.automaton.distributions import as_rows
from core.topics.automaton.scene import Sampling
from core.topics.automaton.strings import joined

LONGEST = 100_000  # of a string that must go on until the machine stops
ALL_ORDERS = 6  # states, up to which every matching is tried


def sample(plan: Blueprint, params: Params, sampling: Sampling) -> str:
    """Each string has the given length, unless the machine comes to a dead end or decides when to stop."""
    random, k = np.random.default_rng(sampling.seed), len(plan.states)
    cumulative = {name: rows.cumsum(axis=1).tolist() for name, rows in as_rows(params).items()}

    def draw(name: str, row: int) -> int | None:
        sums = cumulative[name][row]
        return bisect_right(sums, random.random() * sums[-1]) if sums[-1] else None

    def emit(state: int) -> str:
        if not plan.gaussian:
            return plan.alphabet[draw("emissions", state) or 0]
        deviations = np.sqrt(params["variances"])
        decimals = max(0, 2 - int(np.log10(deviations.min()) - 0.5))
        return f"{random.normal(params['means'][state], deviations[state]):z.{decimals}f}"

    def string(most: int) -> list[str]:
        symbols: list[str] = []
        state = draw("initial", 0) if plan.hmm else 0
        while state is not None and state < k and len(symbols) < most:
            if plan.hmm:
                symbols.append(emit(state))
                state = draw("transitions", state)
            elif (arc := draw("arcs", state)) is not None:
                symbols.append(plan.alphabet[arc // k])
                state = arc % k
            else:
                break
        if plan.stops and state != k:
            raise InputError(
                f"the machine did not stop: it came to a dead end, or wrote {LONGEST:,} symbols in all"
            )
        return symbols

    lines, room = [], LONGEST
    for _ in range(sampling.strings):
        symbols = string(room if plan.stops else sampling.length)
        room -= len(symbols)
        lines.append(f"[{', '.join(symbols)}]" if plan.gaussian else joined(symbols, plan.unit))
    if not any(lines):
        raise InputError("the machine writes nothing: its start has no arcs")
    return "".join(f"{line}\n" for line in lines)


def matching(true: Blueprint, truth: Params, plan: Blueprint, params: Params) -> list[int] | None:
    """For each true state, the learned one that is most like it. EM cannot know the states' names."""
    k = len(plan.states)
    if len(true.states) != k or (true.hmm, true.gaussian) != (plan.hmm, plan.gaussian):
        return None
    shared = sorted(set(true.alphabet) & set(plan.alphabet))

    def emitted(each: Blueprint, tables: Params) -> Array:
        if plan.gaussian:
            bells: Array = np.column_stack([tables["means"], np.sqrt(tables["variances"])])
            return bells / float(np.sqrt(truth["variances"].mean()))
        return tables["emissions" if plan.hmm else "arcs"][:, [each.numbering["symbol"][s] for s in shared]]

    ours, theirs = emitted(plan, params), emitted(true, truth)

    def distance(order: tuple[int, ...]) -> float:
        moved: Array = ours[list(order)]
        if not plan.hmm:
            return float(np.abs(moved[:, :, order] - theirs).sum())
        transitions = params["transitions"][np.ix_(order, order)] - truth["transitions"]
        return float(np.abs(moved - theirs).sum() + np.abs(transitions).sum())

    if k <= ALL_ORDERS:
        return list(min(permutations(range(k)), key=distance))
    writing, true_writing = (np.atleast_3d(table).sum(axis=2) for table in (ours, theirs))
    order: list[int] = []
    for row in true_writing:
        order.append(min(set(range(k)) - set(order), key=lambda j: float(np.abs(writing[j] - row).sum())))
    return order
