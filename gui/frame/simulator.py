"""The drawer's fields for a simulator, whose settings are the scene's key `simulation`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from msgspec import Struct, structs

from core.base.errors import InputError
from core.em.position import Position
from core.em.run import Run
from core.em.scene import Scene
from core.files.numerals import read_typed_numbers
from gui.frame.fields import Entry, whole_entry
from gui.session.session import Change, Session

S = TypeVar("S", bound=Struct)


@dataclass(frozen=True)
class Simulator(Generic[S]):
    """Reads and changes the settings, and puts simulated data on show."""

    session: Session
    default: S  # for a scene that has no settings of its own

    def settings_of(self, scene: Scene) -> S:
        return getattr(scene, "simulation", None) or self.default

    @property
    def settings(self) -> S:
        return self.settings_of(self.session.scene)

    def configure(self, gesture: object, **changes: Any) -> None:
        self.session.configure(gesture, simulation=structs.replace(self.settings, **changes))

    def entry(self, label: str, key: str, text: str, read: Callable[[str], object]) -> Entry:
        """The field of one setting. `read` gives its value from what is typed, or refuses that."""
        return Entry(label, text, lambda typed, gesture: self.configure(gesture, **{key: read(typed)}))

    def whole(self, label: str, key: str, least: int, most: int) -> Entry:
        return whole_entry(label, key, getattr(self.settings, key), (least, most), self.configure)

    def show(self, simulated: Change, title: str) -> None:
        """Opens the new scene at its start. It takes the title, unless the user has given it one."""

        def change(run: Run, position: Position) -> Scene:
            scene = simulated(run, position)
            is_simulators = scene.title.partition(", seed ")[0] == title.partition(", seed ")[0]
            is_users = self.session.document.has_own_title and not is_simulators
            return scene if is_users else structs.replace(scene, title=title)

        self.session.change(change, rewind=True)


def read_probabilities(text: str, most: int, noun: str) -> list[float]:
    values = read_typed_numbers(text)
    if not 1 <= len(values) <= most or not all(0 <= value <= 1 for value in values):
        raise InputError(f"give 1 to {most} numbers from 0 to 1, one for each {noun}")
    return values
