"""The exercise of a topic that has none of its own: its leading numbers, and the chain that gives them."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import cache
from itertools import groupby

import numpy as np
from msgspec import structs

from core.em.model import Learner
from core.em.run import Run
from core.explain.formula import Address, Quantity, leaves
from core.explain.numbers import numbers_at
from core.worksheets.exercise import Exercise, Math, Section, Table, Values
from core.worksheets.posing import E1, Random, rerun
from core.worksheets.solving import is_abridged
from core.worksheets.understanding import why_it_rises

Leading = Callable[[Run], Sequence[Quantity]]
ROWS, BLANKS, LISTED = 4, 24, 200


def pose(run: Run, random: Random | None, leading: Leading) -> Exercise:
    rows, topic, cut = run.model(E1.moment).rows, run.topic, ""
    if len(rows) > ROWS or (random and len(rows)):
        chosen = random.integers(len(rows), size=min(ROWS, len(rows))) if random else np.arange(ROWS)
        ids = np.arange(1, len(chosen) + 1, dtype=np.int32)
        few = structs.replace(rows, values=rows.values[chosen], ids=ids, lines=ids, last_id=len(ids))
        if len(rows) > ROWS:
            cut = f"This is {ROWS} of the scene's {len(rows):,} {topic.data.row_noun}s."
        seed = int(random.integers(2**31)) if random else run.scene.seed
        run = rerun(run, seed=seed, **{topic.data.key: topic.data.write(few)})
    elif random:
        run = rerun(run, seed=int(random.integers(2**31)))
    blanks, given = _chain(leading(run))
    lines = [[line[:LISTED]] for line in topic.data.write(run.model(E1.moment).rows).splitlines()[: 2 * ROWS]]
    data = [Section("The data:", Table([], lines))] if lines else []
    meanings = [(Math(q.symbol), q, q.why().sentence) for q in given]
    rises = None
    if isinstance(run.model(E1.moment), Learner):
        first = rerun(run, edit=[edit for edit in run.scene.edit if not edit.after])
        rises = why_it_rises(numbers_at(first, E1))
    sections = [*data, Section("You are given:", Table([], meanings))]
    return Exercise(sections, _questions(blanks), cut, understanding=rises)


def _chain(goals: Sequence[Quantity]) -> tuple[list[Quantity], list[Quantity]]:
    """The blanks, nearest to the goals first, until there are enough; and the numbers that they rest on."""
    blanks, given = list[Quantity](), list[Quantity]()
    waiting, seen = deque(goals), set[Address]()
    while waiting:
        if (quantity := waiting.popleft()).address in seen:
            continue
        seen.add(quantity.address)
        tree = quantity.why().tree
        if tree is None or is_abridged(tree) or len(blanks) == BLANKS:
            given.append(quantity)
        else:
            blanks.append(quantity)
            waiting.extend(leaves(tree))
    return blanks, sorted(given, key=lambda quantity: quantity.address)


def _questions(blanks: list[Quantity]) -> list[Section]:
    asked = {blank.address: blank for blank in blanks}

    @cache
    def depth(address: Address) -> int:
        below = [leaf.address for leaf in leaves(asked[address].why().tree) if leaf.address in asked]
        return 1 + max(map(depth, below), default=0)

    def kind(blank: Quantity) -> tuple[int, int, str]:
        return depth(blank.address), blank.address.position.stop, blank.address.quantity

    questions = []
    for _, group in groupby(sorted(blanks, key=lambda blank: (kind(blank), blank.address.ids)), kind):
        first, *others = group
        step = f"{first.address.position.title}. " if first.address.position.stop else ""
        text = step + first.why().sentence + (" Do likewise for the others." if others else "")
        questions.append(Section(text, Values([first, *others])))
    return questions
