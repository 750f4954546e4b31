"""What can be done to a machine from the stage and the drawer, as changes to the session."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import structs

from core.em.position import Position
from core.em.run import Run
from core.em.scene import Scene
from core.topics.automaton import editing
from core.topics.automaton.machine import Key, Machine
from core.topics.automaton.model import Automaton
from core.topics.automaton.scene import AutomatonScene, Sampling
from gui.picture.picture import Point
from gui.session.session import Session

Alteration = Callable[[Machine, list[str]], Machine]  # takes the machine and what is fixed


class Edits:
    """The changes that can be made to a machine. Each is one step of undo."""

    def __init__(self, session: Session) -> None:
        self.session = session

    @property
    def scene(self) -> AutomatonScene:
        return self.session.run.scene_as(AutomatonScene)

    @property
    def hmm(self) -> bool:
        return self.model.plan.hmm

    @property
    def machine(self) -> Machine:
        return editing.machine_at(self.session.run, self.session.position)

    @property
    def model(self) -> Automaton:
        return self.session.run.model_as(Automaton, self.session.position)

    def alter(
        self, alteration: Alteration, places: dict[str, Point] | None = None, gesture: object = None
    ) -> None:
        def altered(run: Run, position: Position) -> Machine:
            return alteration(editing.machine_at(run, position), run.model(position.moment).parameters.fixed)

        def change(run: Run, position: Position) -> Scene:
            scene = editing.with_machine(run, position, altered(run, position))
            return scene if places is None else structs.replace(scene, places=places)

        run = self.session.run
        self.session.change(
            change, gesture, rewind=editing.begins_anew(run, altered(run, self.session.position))
        )

    def set_entry(self, key: Key, value: float | None = None, gesture: object = None) -> None:
        self.alter(lambda machine, fixed: editing.with_entry(machine, fixed, key, value), gesture=gesture)

    def delete_entry(self, key: Key) -> None:
        self.alter(lambda machine, fixed: editing.without(machine, fixed, [key]))

    def toggle_fixed(self, key: Key) -> None:
        self.session.change(partial(editing.with_fixed_toggled, key=key))

    def add_state(
        self, places: dict[str, Point] | None = None, place: Point | None = None, way_in: Key = ()
    ) -> None:
        """`way_in` is an arc to it, but for its name."""
        name = editing.with_state(self.machine, self.hmm).states[-1]

        def alteration(machine: Machine, fixed: list[str]) -> Machine:
            larger = editing.with_state(machine, self.hmm)
            return editing.with_entry(larger, fixed, (*way_in, name)) if way_in else larger

        self.alter(alteration, {**(places or {}), name: place} if place else {})

    def delete_state(self, name: str) -> None:
        self.alter(lambda machine, _: editing.without_state(machine, name))

    def start_in(self, name: str) -> None:
        self.alter(lambda machine, _: editing.starting_in(machine, name, self.hmm))

    def rename(self, name: str, text: str) -> None:
        self.session.change(lambda run, _: editing.renamed(run, name, text))

    def rescale(self) -> None:
        self.alter(lambda machine, fixed: editing.rescaled(machine, fixed=fixed))

    def new_start(self) -> None:
        self.session.restart(seed=self.scene.seed + 1)

    def random_machine(self, gesture: object = None, **changes: Any) -> None:
        self.session.change(partial(editing.random_machine, **changes), gesture, rewind=True)

    @property
    def sampling(self) -> Sampling:
        return self.scene.sampling or Sampling()

    def sample(self, learn_back: bool) -> None:
        def change(run: Run, position: Position) -> Scene:
            scene = editing.sampled(run, position, self.sampling, learn_back)
            if self.session.document.has_own_title:
                return scene
            return structs.replace(scene, title="Sampled strings")

        self.session.change(change, rewind=True)
        if learn_back:
            self.session.display(view="compare")

    def type_machine(self, text: str, gesture: object) -> None:
        rewind = partial(editing.typing_begins_anew, text=text)
        self.session.change(partial(editing.typed, text=text), gesture, rewind=rewind)

    def set_symbols(self, symbols: Any) -> None:
        self.session.change(partial(editing.with_symbols, symbols=symbols), rewind=True)

    def set_stops(self, stops: bool) -> None:
        self.alter(lambda machine, _: editing.with_stops(machine, stops))
