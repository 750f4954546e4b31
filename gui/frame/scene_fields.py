"""The drawer's fields that every EM topic has."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from core import editing
from core.em import Run
from core.errors import InputError
from core.numbers import Numbers
from core.position import Position
from core.rows import Array
from core.scene import MAX_ITERATIONS, MAX_RESTARTS, Scene
from gui.frame.fields import Entry, Field, Heading, read_numbers, read_whole, show_numbers
from gui.session import Session

MAX_SEED = 10**9


def toggle_fixed(session: Session, parameter: str, components: Sequence[int]) -> None:
    session.change(lambda run, position: editing.with_fixed_toggled(run, position, parameter, components))


def _with_typed(name: str, typed: Array, run: Run, position: Position) -> Scene:
    old = run.state(position).params[name]
    if typed.size != old.size:
        raise InputError(f"this takes {old.size} numbers, and has {typed.size}")
    untouched = typed == read_numbers(show_numbers(old))  # These keep their full precision.
    values = np.where(untouched, old.ravel(), typed).reshape(old.shape)
    return editing.edited(run, position, set={name: values.tolist()})


def scene_fields(session: Session, numbers: Numbers) -> list[Field]:
    scene, model = session.scene, session.run.model(session.position.moment)

    def set_parameter(name: str, text: str, gesture: object) -> None:
        session.change(partial(_with_typed, name, np.array(read_numbers(text))), gesture)

    def set_iterations(text: str, gesture: object) -> None:
        session.configure(gesture, iterations=read_whole(text, 0, MAX_ITERATIONS) if text.strip() else None)

    parameters = [
        Entry(
            name.capitalize(),
            show_numbers(numbers.params[name]),
            partial(set_parameter, name),
            lock=(bool(model.held[name].all()), partial(toggle_fixed, session, name, range(model.k))),
        )
        for name in model.shapes
    ]
    return [
        Heading("Parameters at this step"),
        *parameters,
        Heading("Run"),
        Entry(
            "Seed", str(scene.seed), lambda text, g: session.restart(g, seed=read_whole(text, 0, MAX_SEED))
        ),
        Entry(
            "Restarts",
            str(scene.restarts),
            lambda text, g: session.restart(g, restarts=read_whole(text, 1, MAX_RESTARTS)),
        ),
        Entry(
            "Iterations",
            "" if scene.iterations is None else str(scene.iterations),
            set_iterations,
            "until settled",
        ),
        Heading("Scene"),
        Entry("Title", scene.title, lambda text, gesture: session.configure(gesture, title=text)),
        Entry("Notes", scene.notes, lambda text, gesture: session.configure(gesture, notes=text)),
    ]
