"""The automata's arcs, or the HMMs' states, for CSV and LaTeX."""

from collections.abc import Iterator, Sequence

from core.explain.formula import Quantity
from core.export.exhibits import PARAMETERS, Cell, Math, Table, table
from core.topics.speech.explain.phones import PhoneNumbers
from core.topics.speech.explain.signals import SignalNumbers
from core.topics.speech.pronunciations import arc_label


def tables(numbers: PhoneNumbers | SignalNumbers, shown: Sequence[Quantity]) -> Iterator[Table]:
    if isinstance(numbers, SignalNumbers):
        yield _states(numbers)
    elif entries := dict.fromkeys(q.address.ids[0] for q in shown if q.address.quantity == "arc"):
        rows: list[list[Cell]] = [
            [numbers.lexicon.name(e), str(state + 1), arc_label(arc), numbers.arc(e, state, n)]
            for e in entries
            for state, fork in enumerate(numbers.lexicon.forks(e))
            for n, arc in enumerate(fork)
        ]
        yield table("The arcs", ["Word", "From state", "Says", "Probability"], rows, 3)._replace(
            covers=("arc",), as_on_stage=True
        )


def _states(numbers: SignalNumbers) -> Table:
    """The table leaves out the Gaussians, which no page has room for."""
    model, e_step = numbers.model, numbers.e_step
    rows: list[list[Cell]] = [
        [word, str(j + 1), numbers.stay(w, j), *([e_step.occupancy(w, j)] if e_step else [])]
        for w, word in enumerate(model.words)
        for j in range(model.states)
    ]
    headings: list[Cell] = ["Word", "State", Math("a_j")]
    title = "Each state's chance of staying"
    if e_step:
        headings, title = [*headings, Math("n_j")], f"{title}, and its frames"
    return table(title, headings, rows, 2)._replace(covers=("stay", "occupancy", PARAMETERS))
