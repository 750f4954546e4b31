"""What can be done to a town: each method is one edit."""

from collections.abc import Callable
from functools import partial

from msgspec import structs

from core.em.editing import with_fixed_toggled
from core.em.scene import Scene
from core.files.numerals import read_number
from core.topics.liars import editing
from core.topics.liars.model import Liars
from core.topics.liars.simulation import Simulation
from gui.frame.simulator import Simulator
from gui.session.session import Session
from gui.views.pager import Scroll

FIRST_TOWN = Simulation(honesty=[0.95, 0.85, 0.75, 0.55, 0.1], questions=24, seed=0)


class Edits:
    """The changes that a click or a field makes to the scene."""

    def __init__(self, session: Session, questions: Scroll) -> None:
        self.session, self._questions = session, questions
        self.simulator = Simulator(session, FIRST_TOWN)
        self.gliding = False  # whether the edit being made is to glide

    def _do(self, edit: Callable[..., Scene], *details: object, gesture: object = None) -> None:
        self.session.change(lambda run, position: edit(run, position, *details), gesture)

    def answer(self, row: int, i: int, answer: str, *_: object) -> None:
        self._do(editing.with_answer, row, i, answer)

    def know(self, question: str, answer: str) -> None:
        self._do(editing.with_known, question, answer)

    def remove(self, row: int, *_: object) -> None:
        self.session.edit(remove=[row])

    def add_question(self, place: int) -> None:
        self._do(editing.with_question)
        self._questions.to(place)

    def set(self, name: str, place: int, value: float, gesture: object = None) -> None:
        self._do(editing.with_probability, name, place, value, gesture=gesture)

    def type(self, name: str, place: int, text: str, gesture: object = None) -> None:
        self.set(name, place, read_number(text), gesture)

    def set_confusion(self, i: int, a: int, b: int, value: float, gesture: object = None) -> None:
        self._do(editing.with_confusion, i, a, b, value, gesture=gesture)

    def type_confusion(self, i: int, a: int, b: int, text: str) -> None:
        self.set_confusion(i, a, b, read_number(text))

    def switch_model(self, name: str) -> None:
        if name != self.session.run.model_as(Liars, self.session.position).raters.name:
            self.session.change(partial(editing.with_model, name=name), rewind=True)

    def toggle_fixed(self, name: str, places: list[int]) -> None:
        self._do(with_fixed_toggled, name, places)

    def mirror(self) -> None:
        self.gliding = True
        try:
            self._do(editing.mirrored)
        finally:
            self.gliding = False

    def simulate(self, further: int = 0) -> None:
        """`further` is added to the seed."""
        town = structs.replace(self.simulator.settings, seed=self.simulator.settings.seed + further)
        title = f"Simulated town, seed {town.seed}"
        self.simulator.show(lambda run, _: editing.simulated(run.scene, town), title)
        self._questions.to(0)
