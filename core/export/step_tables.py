"""The tables of a step, for any topic.

They come from what the stage drew, from the engine that the topic builds on, and from the model's report.
A topic may add its own: `tables(numbers, shown)` in core/topics/NAME/export.py.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.decoding.ranking import RankedScene
from core.em.scene import Moment
from core.explain.formula import Address, Quantity
from core.explain.mixtures import BLOCK, ComponentNumbers
from core.explain.numbers import Numbers
from core.explain.rankings import RankingNumbers
from core.export.exhibits import Cell, Exhibit, Math, Table, table
from core.export.markup import as_plain

RANKED = ("prior", "likelihood", "product", "posterior")


@dataclass(frozen=True)
class StepTables:
    """A step, as CSV and LaTeX take it."""

    title: str
    sentence: str
    numbers: Numbers
    shown: Sequence[Quantity]  # on the stage
    leading: Quantity | None
    exhibits: Sequence[Exhibit]
    part: str = ""  # what the stage shows only some of, in words

    def tables(self) -> list[Table]:
        """The topic's own come first. One that covers a quantity takes the place of later ones that do."""
        numbers, topics_own = self.numbers, self.numbers.run.topic.part("export", "tables")
        own = [quantity for quantity in self.shown if not quantity.address.run]
        tables: list[Table] = list(topics_own(numbers, own)) if topics_own else []
        covered = {name for each in tables for name in each.covers}
        drawn = (exhibit for exhibit in self.exhibits if isinstance(exhibit, Table))
        others = [*_rankings(numbers, own), *_responsibilities(numbers), *drawn]
        tables += [each for each in others if not covered & set(each.covers)]
        return [self._with_part(each) if each.as_on_stage else each for each in tables]

    def loose_tables(self, written: set[Address], covered: set[str]) -> Iterator[Table]:
        """Tables of the numbers on the stage that are neither written already nor of a covered kind."""
        unwritten = (quantity for quantity in self.shown if quantity.address not in written)
        loose = (q for q in unwritten if q.address.run or q.address.quantity not in covered)
        yield from map(self._with_part, _side_by_side(loose))

    def _with_part(self, partial: Table) -> Table:
        return partial._replace(title=f"{partial.title} (shown: {self.part})") if self.part else partial


def named(quantity: str) -> str:
    return quantity.replace("_", " ").capitalize()


def _rankings(numbers: Numbers, shown: Sequence[Quantity]) -> Iterator[Table]:
    """Each ranking on the stage, with the columns that the steps have brought in so far."""
    if not isinstance(numbers, RankingNumbers):
        return
    addresses, scene = [q.address for q in shown if q.address.quantity in RANKED], numbers.run.scene
    for question in dict.fromkeys(address.ids[:-1] for address in addresses):
        own = [address for address in addresses if address.ids[:-1] == question]
        names = tuple(name for name in RANKED if any(address.quantity == name for address in own))
        ranking = numbers.ranking(*question)
        best = list(ranking.ranked)[: scene.top if isinstance(scene, RankedScene) else None]
        order = list(dict.fromkeys([*best, *(address.ids[-1] for address in own)]))
        rows = [
            [ranking.outputs[c], *(getattr(numbers, name)(*question, c) for name in names)] for c in order
        ]
        headings = [named(numbers.likelihood_name if name == "likelihood" else name) for name in names]
        total = len({*ranking.ranked, *order})
        some = f" ({len(order)} of {total:,})" if len(order) < total else ""
        yield Table(
            f"Candidates for {as_plain(numbers.seen(*question))}{some}",
            ["Candidate", *headings],
            rows,
            len(rows),
            covers=names,
        )


def _responsibilities(numbers: Numbers) -> Iterator[Table]:
    """Every row of the data, with its responsibilities at the E-step on show."""
    if not isinstance(numbers, ComponentNumbers):
        return
    e = numbers.e_step
    rows, noun = (e or numbers).rows, numbers.run.topic.data.row_noun
    symbols = [Math(e.responsibility_symbol("i", j)) for j in range(e.k)] if e else []

    def lines() -> Iterator[list[Cell]]:
        for at in range(0, len(rows), BLOCK):
            values, ids = rows.values[at : at + BLOCK], rows.ids[at : at + BLOCK].tolist()
            data = values.reshape(len(ids), -1).tolist()
            responsibilities = e.responsibilities(values).T.tolist() if e else [[]] * len(ids)
            for row, cells, own in zip(ids, data, responsibilities, strict=True):
                yield [row, *cells, *own]

    width = int(np.prod(rows.values.shape[1:]))
    columns = rows.names if len(rows.names) == width else ["Data"] * width
    title = f"Each {noun}'s {e.responsibilities_name} at {e.position.title}" if e else "The data"
    headings: list[Cell] = [noun.capitalize(), *columns, *symbols]
    yield Table(title, headings, lines(), len(rows), covers=("responsibility", "assignment"))


def _of_run(title: str, run: str) -> str:
    return f"{title} ({run})" if run else title


def _side_by_side(shown: Iterable[Quantity]) -> Iterator[Table]:
    """For numbers that no other table has. Kinds with the same ids stand side by side."""
    kinds: dict[tuple[str, str], dict[tuple[int, ...], Quantity]] = {}
    for quantity in shown:
        address = quantity.address
        kinds.setdefault((address.run, address.quantity), {})[address.ids] = quantity
    groups: dict[tuple[str, frozenset[tuple[int, ...]]], list[str]] = {}
    few: list[list[Cell]] = []
    for (run, name), members in kinds.items():
        if len(members) > 3:
            groups.setdefault((run, frozenset(members)), []).append(name)
        else:
            few += [[_of_run(named(name), run), Math(q.symbol), q] for q in members.values()]
    for (run, _), names in groups.items():
        rows = [
            [cell for name in names for cell in (Math(kinds[run, name][ids].symbol), kinds[run, name][ids])]
            for ids in kinds[run, names[0]]
        ]
        title = _of_run(named(", ".join(names)), run)
        yield table(title, ["Symbol", "Value"] * len(names), rows, keys=0)
    if few:
        yield table("At this step", ["Quantity", "Symbol", "Value"], few, keys=2)


def _entries(value: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Cell]]:
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value, start=1):
            yield from _entries(inner, (*path, str(key)))
    else:
        yield path, value


def parameters(numbers: Numbers) -> Table:
    report = numbers.model.parameters.report(numbers.params)
    rows = [[name, " ".join(entry), value] for (name, *entry), value in _entries(report)]
    return table(
        f"The parameters at {numbers.run.title(numbers.position)}",
        ["Parameter", "Entry", "Value"],
        rows,
        keys=2,
    )


def history(numbers: Numbers, iterations: Sequence[int], most_parameters: int) -> Table | None:
    """The objective after each of these iterations, with the parameters if they are so few."""
    run = numbers.run
    if not numbers.model.learns or not len(numbers.rows):
        return None

    def entries(after: int) -> dict[tuple[str, ...], Cell]:
        return dict(
            _entries(run.model(Moment(after, True)).parameters.report(run.iterations[after].last.params))
        )

    paths = list(entries(iterations[0]) | entries(iterations[-1]))
    title = "The run"
    if len(paths) > most_parameters:
        title, paths = f"The run, without its {len(paths):,} parameters", []

    def rows() -> Iterator[list[Cell]]:
        for after in iterations:
            values, expectation = entries(after) if paths else {}, run.iterations[after].last.expectation
            objective = None if expectation.fault else float(expectation.objective)
            step = f"{run.label(2 * after)} (edited)" if run.edited(after) else run.label(2 * after)
            yield [step, objective, *map(values.get, paths)]

    objective = named(run.learner().objective_name.replace("log_", "log-"))
    return Table(title, ["Step", objective, *map(" ".join, paths)], rows(), len(iterations))
