"""The table of paths, the trellis and the machine's entries, for CSV and LaTeX."""

from collections.abc import Iterator, Sequence

from core.explain.formula import Quantity
from core.explain.notation import figure, word
from core.export.exhibits import Cell, Math, Table
from core.topics.automaton.explain.gaussian import GaussianNumbers
from core.topics.automaton.explain.numbers import AutomatonNumbers
from core.topics.automaton.explain.slots import Slot

COLUMNS = {"alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ"}
TITLES = {"alpha": "forward", "beta": "backward", "gamma": "each state's chance", "delta": "Viterbi"}
OF_PATHS = {"path": r"P(\text{path})", "path_share": r"P(\text{path}\,|\,W)"}


def tables(numbers: AutomatonNumbers, shown: Sequence[Quantity]) -> Iterator[Table]:
    yield from _paths(numbers, shown)
    yield from _trellis(numbers, shown)
    kinds = {quantity.address.quantity for quantity in shown}
    if isinstance(numbers, GaussianNumbers) and "mean" in kinds:
        states = enumerate(numbers.plan.states)
        bells: list[list[Cell]] = [[name, numbers.mean(j), numbers.variance(j)] for j, name in states]
        yield Table("Means and variances", ["State", Math("μ"), Math("σ^2")], bells, len(bells))
    if (e := numbers.counting) and {"chance", "count"} <= kinds and not numbers.position.substep:
        slots, known = numbers.slots(), set(e.slots())
        rows: Iterator[list[Cell]] = (
            [
                Math(slot.markup(numbers.plan)),
                e.count(*slot) if slot in known else None,
                numbers.chance(*slot),
            ]
            for slot in slots
        )
        headings = ["Entry", f"Expected count at {e.position.title}", "Probability"]
        yield Table("Counts and probabilities", headings, rows, len(slots))


def _paths(numbers: AutomatonNumbers, shown: Sequence[Quantity]) -> Iterator[Table]:
    """As on the stage: a row for each path, and a column for its part of each count."""
    rows: dict[tuple[int, ...], dict[str, Quantity]] = {}
    totals: dict[str, Quantity] = {}

    def heading(ids: tuple[int, ...]) -> str:
        return Slot(*ids[:4]).markup(numbers.plan)

    for quantity in shown:
        _, name, ids, _ = quantity.address
        if name in OF_PATHS:
            rows.setdefault(ids, {})[OF_PATHS[name]] = quantity
        elif name == "part":
            rows.setdefault(ids[5:], {})[heading(ids)] = quantity
        elif name in ("path_total", "stretch_count"):
            totals[heading(ids)] = quantity
    if not rows:
        return
    used = dict.fromkeys(column for cells in rows.values() for column in cells)
    columns = sorted(used | dict.fromkeys(totals), key=lambda column: column not in OF_PATHS.values())
    lines: list[list[Cell]] = []
    for (_, first, *states), cells in rows.items():
        lines.append([" ".join(numbers.plan.visited(first, states)), *map(cells.get, columns)])
    if totals:
        lines.append(["Total", *map(totals.get, columns)])
    row, first, *states = next(iter(rows))
    stretch = "" if numbers.is_whole(row) else f", over symbols {first + 1:,} to {first + len(states) - 1:,}"
    in_all = numbers.paths_in_all(row, first)
    some = f" ({len(rows)} of {figure(in_all, 0)})" if len(rows) < in_all else ""
    headings: list[Cell] = ["Path", *map(Math, columns)]
    yield Table(f"Paths through string {row}{stretch}{some}", headings, lines, len(lines), as_on_stage=True)


def _trellis(numbers: AutomatonNumbers, shown: Sequence[Quantity]) -> Iterator[Table]:
    """A row for each symbol. Outside a walk, it goes on to the string's end."""
    cells = [quantity for quantity in shown if quantity.address.quantity in COLUMNS]
    if not cells:
        return
    source, row = numbers.at(cells[0].address.position), cells[0].address.ids[0]
    reached = {(cell.address.quantity, cell.address.ids[1]) for cell in cells}
    names = tuple(name for name in COLUMNS if any(name == kind for kind, _ in reached))
    states, walking = range(source.model.k), bool(numbers.position.substep)
    symbols = source.trellis(row).symbols
    times = sorted({t for _, t in reached}) if walking else range(source.plan.first_column, len(symbols) + 1)

    def line(t: int) -> list[Cell]:
        values = (
            getattr(source, name)(row, t, j) if not walking or (name, t) in reached else None
            for name in names
            for j in states
        )
        return [t, source.model.symbol(symbols[t - 1]) if t else "", *values]

    headings = [Math(f"{COLUMNS[name]}_t({word(state)})") for name in names for state in source.plan.states]
    title = f"String {row}: {', '.join(TITLES[name] for name in names)}"
    yield Table(
        title, [Math("t"), "Symbol", *headings], map(line, times), len(times), 2, names, as_on_stage=walking
    )
