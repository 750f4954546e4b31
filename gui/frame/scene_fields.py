"""The drawer's fields that every EM topic has."""

from collections.abc import Sequence
from functools import partial
from itertools import chain

import numpy as np
from msgspec import structs

from core.base.errors import InputError
from core.base.notice import counted
from core.base.rows import Array
from core.em import editing
from core.em.parameters import Parameters
from core.em.position import Position
from core.em.run import Run
from core.em.scene import MAX_ITERATIONS, MAX_RESTARTS, Scene
from core.explain.naming import Notation
from core.explain.numbers import Numbers
from core.files.numerals import read_numbers, read_typed_numbers
from gui.frame.fields import Entry, Field, Heading, read_whole, show_numbers, whole_entry
from gui.session.session import Session

MAX_SEED = 10**9


def toggle_fixed(session: Session, parameter: str, components: Sequence[int] | None = None) -> None:
    session.change(lambda run, position: editing.with_fixed_toggled(run, position, parameter, components))


def _digits(parameter: Array) -> int:
    """Fewer where every component's number shares one line."""
    return 3 if parameter.ndim == 1 else 4


def _with_typed(name: str, cells: Array, typed: Array, run: Run, position: Position) -> Scene:
    """`cells` says, for each number of the parameter, which typed one it takes; -1 for none."""
    old = run.state(position).params[name]
    if len(typed) != cells.max() + 1:
        raise InputError(f"this takes {counted(cells.max() + 1, 'number')}, and has {len(typed)}")
    shown = np.reshape(read_numbers(show_numbers(old.ravel(), _digits(old))), old.shape)
    values = np.where((cells < 0) | (typed[cells] == shown), old, typed[cells])  # The untouched stay exact.
    return editing.edited(run, position, set={name: values.tolist()})


def _parameter_fields(session: Session, parameters: Parameters, name: str, values: Array) -> list[Field]:
    """One line for a number, or for a list of them; else a line for each row."""

    def entry(label: str, cells: Array, rows: Sequence[int] | None = None) -> Entry:
        def apply(text: str, gesture: object) -> None:
            typed = np.array(read_typed_numbers(text, cells.max() + 1))
            session.change(partial(_with_typed, name, cells, typed), gesture)

        shown = np.array([values[cells == cell][0] for cell in range(cells.max() + 1)])
        is_fixed = parameters.is_fixed[name] if rows is None else parameters.is_fixed[name][list(rows)]
        lock = bool(is_fixed.all()), partial(toggle_fixed, session, name, rows)
        return Entry(label, show_numbers(shown, _digits(values)), apply, lock=lock)

    if values.ndim <= 1:
        return [entry(name.capitalize(), np.arange(values.size).reshape(values.shape))]
    distinct = list(dict.fromkeys(parameters.entries[name]))
    fields: list[Field] = [Heading(f"{name.capitalize()}: {', '.join(distinct)}")]
    for j in range(len(values)):
        cells = np.full(values.shape, -1)
        cells[j].flat = [distinct.index(each) for each in parameters.entries[name]]
        fields.append(
            entry(f"{name.capitalize()} {Notation(names=session.scene.names).label(j)}", cells, [j])
        )
    return fields


def parameter_fields(session: Session, numbers: Numbers) -> list[Field]:
    parameters = numbers.model.parameters
    names = sorted(parameters.shapes, key=lambda name: numbers.params[name].ndim)
    names = [name for name in names if numbers.params[name].ndim < 2 or name in parameters.entries]
    lines = [_parameter_fields(session, parameters, name, numbers.params[name]) for name in names]
    return [Heading("Parameters at this step"), *chain.from_iterable(lines)] if names else []


def scene_fields(session: Session) -> list[Field]:
    scene = session.scene

    def set_iterations(text: str, gesture: object) -> None:
        session.configure(gesture, iterations=read_whole(text, 0, MAX_ITERATIONS) if text.strip() else None)

    def set_names(text: str, gesture: object) -> None:
        names = tuple(name.strip() for name in text.rstrip(", ").split(",")) if text.strip(", ") else ()
        structs.replace(scene, names=names).check_names()
        session.configure(gesture, names=names)

    running: list[Field] = [
        Heading("Run"),
        whole_entry("Seed", "seed", scene.seed, (0, MAX_SEED), session.restart),
        whole_entry("Restarts", "restarts", scene.restarts, (1, MAX_RESTARTS), session.restart),
        Entry(
            "Iterations",
            "" if scene.iterations is None else str(scene.iterations),
            set_iterations,
            "until settled",
        ),
    ]
    if not session.run.model(session.position.moment).learns:
        running = []
    elif not session.run.learner().seeded:
        running = [field for field in running if field.label != "Seed"]
    return [
        *(field for field in running if field.label.lower() not in scene.unused_keys),
        Heading("Scene"),
        *([Entry("Names", ", ".join(scene.names), set_names, "such as A, B")] if scene.takes_names else []),
        Entry("Title", scene.title, lambda text, gesture: session.configure(gesture, title=text)),
        Entry("Question", scene.question, lambda text, gesture: session.configure(gesture, question=text)),
        Entry("Credit", scene.credit, lambda text, gesture: session.configure(gesture, credit=text)),
        Entry("Notes", scene.notes, lambda text, gesture: session.configure(gesture, notes=text)),
    ]
