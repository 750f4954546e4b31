"""The number that each view's why-card explains until another is clicked. There must be paths to weigh."""

from collections.abc import Callable

from core.explain.formula import Quantity
from core.topics.automaton.explain.gaussian import GaussianNumbers
from core.topics.automaton.explain.slots import Slot
from core.topics.automaton.walk import Walk
from gui.topics.automaton.focus import Focus
from gui.topics.automaton.posterior import marked, plotted, posterior_source, shows_parameters


def entry(focus: Focus) -> Quantity | None:
    numbers = focus.numbers
    if isinstance(numbers, GaussianNumbers) and numbers.position.stop and not focus.walk:
        return (numbers.occupancy if numbers.position.is_e_step else numbers.mean)(numbers.leading_state)
    return _of_slot(focus, numbers.leading_slot, numbers.count)


def along(focus: Focus) -> Quantity | None:
    """A posterior, where one has just been found; else a parameter that stands beside the curve."""
    numbers, j, source = focus.numbers, plotted(focus), posterior_source(focus)
    if source is not numbers and isinstance(numbers, GaussianNumbers):
        return entry(focus) if source else numbers.mean(j)
    if source is not numbers and shows_parameters(focus):
        return numbers.chance(*Slot.at("emissions", [j, int(numbers.params["emissions"][j].argmax())]))
    return marked(focus, source) if source else None


def transition(focus: Focus) -> Quantity | None:
    """The table of a long string has the counts of one stretch, not those of the whole."""
    numbers, row = focus.numbers, focus.row
    if not focus.e or (numbers.position.is_e_step and not focus.walk and not numbers.is_whole(row)):
        first = numbers.stretch(row, focus.selection.column.first)[0]
        if slots := focus.slots_along(first, numbers.paths(row, first)):
            return numbers.stretch_count(*slots[0], row, first) if focus.e else numbers.chance(*slots[0])
    return _of_slot(focus, numbers.leading_transition, numbers.count)


def transition_by_trellis(focus: Focus) -> Quantity | None:
    return _of_slot(focus, focus.numbers.leading_transition, focus.numbers.count_by_trellis)


def best_path(focus: Focus) -> Quantity | None:
    numbers, row = focus.numbers, focus.row
    if not focus.walk:
        return numbers.viterbi(row)
    t = focus.walk.column
    return numbers.delta(row, t, numbers.trellis(row).best(t)) if t else None


def posterior(focus: Focus) -> Quantity:
    numbers, row, t = focus.numbers, focus.row, min(focus.selection.column.first + 1, focus.length)
    return numbers.gamma(row, t, int(numbers.trellis(row).gamma(t).argmax()))


def objective(focus: Focus) -> Quantity:
    return focus.numbers.objective()


def _of_slot(focus: Focus, slot: Slot | None, count: Callable[..., Quantity]) -> Quantity | None:
    if slot is None:
        return objective(focus)
    if focus.walk:
        return _of_column(focus, focus.walk) if focus.walk.column else None
    return count(*slot) if focus.numbers.position.is_e_step else focus.numbers.chance(*slot)


def _of_column(focus: Focus, walk: Walk) -> Quantity:
    numbers, row, t = focus.numbers, focus.row, walk.column
    trellis = numbers.trellis(row)
    if walk.phase == "column":
        return numbers.alpha(row, t, int(trellis.alpha(t).argmax()))
    if walk.phase == "back":
        return numbers.beta(row, t, int(trellis.beta(t).argmax()))
    i, j = divmod(int(trellis.xi(t).argmax()), numbers.model.k)
    return numbers.gamma(row, t, j) if t == 1 and numbers.hmm else numbers.xi(row, t, i, j)
