"""The runs that a tab keeps beside its own: the one before the last change, and those that are pinned."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from operator import attrgetter

from core.base.errors import InputError
from core.em.scene import PINS, Scene
from core.explain.ghost import Ghost, same_run
from core.registry import SLIDE
from gui.host.services import host
from gui.session.pins import PinRestorer
from gui.session.session import Session

OLD = "Old"


class Ghosts:
    """A tab's other runs, kept in step with its session's changes and its scene's pins."""

    def __init__(self, session: Session, redraw: Callable[[], None]) -> None:
        self.session, self._redraw = session, redraw
        self.all: list[Ghost] = []
        self.comparing = False
        self._run, self._seen = session.run, self._here
        self._lost_pins: set[str] = set()
        self.restorer = PinRestorer(session, self._restored, self._lost)

    @property
    def _here(self) -> tuple[int, int]:
        position = self.session.position
        return position.stop, self.session.track.index(position)

    def clear(self) -> None:
        self.restorer.cancel()
        self._lost_pins.clear()
        self.all, self.comparing = [], False
        self._run, self._seen = self.session.run, self._here

    def note_step(self) -> None:
        self._seen = max(self._seen, self._here)

    def note_change(self) -> None:
        """A change that cuts off steps that the class has seen leaves their run as a ghost."""
        old, new, seen = self._run, self.session.run, self._seen
        self._run, self._seen = new, self._here
        self.follow_pins()
        if same_run(old.scene, new.scene):  # Only the view has changed, and with it perhaps the track.
            self._seen = max((seen[0], 0), self._here)
            return
        asks_the_same = getattr(old.scene, "input", None) == getattr(new.scene, "input", None)
        same_sources = (
            old.scene.files == new.scene.files and old.rows.sources.keys() == new.rows.sources.keys()
        )
        undone = any(ghost.name == OLD and same_run(ghost.run.scene, new.scene) for ghost in self.all)
        pinned = any(same_run(ghost.run.scene, old.scene) for ghost in self.all)
        fresh = seen > self._here and asks_the_same and not undone and not pinned and same_sources
        if fresh or undone or not asks_the_same:
            self.all = [ghost for ghost in self.all if ghost.name != OLD]
        self.all = [replace(g, seen=max(g.seen, seen[0])) if g.run is old else g for g in self.all]
        if fresh:
            self.all.append(Ghost(OLD, old, seen[0]))
        self.comparing &= bool(self.all)
        pins = {ghost.name: ghost.as_pin() for ghost in self.all if ghost.run is old and ghost.name != OLD}
        self.session.set_pins(self.session.scene.pins | pins)

    def follow_pins(self) -> None:
        """The scene says what is pinned, so that pins are saved, and come back with it."""
        pins = self.session.scene.pins
        self.all = [
            ghost
            for ghost in self.all
            if ghost.name == OLD or (ghost.name in pins and same_run(ghost.run.scene, pins[ghost.name]))
        ]
        for name, scene in pins.items():
            if name not in (*self.restorer.jobs, *self._lost_pins, *(ghost.name for ghost in self.all)):
                self.restorer.restore(name, scene)

    def _restored(self, ghost: Ghost) -> None:
        if ghost.name in self.session.scene.pins:
            self.all = sorted([*self.all, ghost], key=attrgetter("name"))
            self._redraw()

    def _lost(self, name: str, error: InputError) -> None:
        """It stays in the scene: its file may only be away for now."""
        self._lost_pins.add(name)
        lost = InputError(str(error), where=f"The pinned run {name}")
        # The scene's arrival would wipe the message, so it waits a turn.
        host.clock.call_later(0, partial(self.session.refused.emit, lost))

    def _pins_without(self, names: list[str]) -> dict[str, Scene]:
        return {name: scene for name, scene in self.session.scene.pins.items() if name not in names}

    def pin(self, ghost: Ghost | None = None) -> None:
        """The present run, or the ghost of the last change."""
        if self.session.scene.topic == SLIDE:
            raise InputError("a slide has no run to pin")
        kept = ghost or Ghost("", self.session.run, self._seen[0])
        for each in self.all:
            if each.name in PINS and same_run(each.run.scene, kept.run.scene):
                raise InputError(f"this run is pinned already, as {each.name}: now change something")
        free = [name for name in PINS if name not in self.session.scene.pins] or sorted(self._lost_pins)
        if not free:
            raise InputError(f"{len(PINS)} runs are pinned: remove one first")
        name = free[0]
        self._lost_pins.discard(name)
        others = [each for each in self.all if each is not ghost]
        self.all = sorted([*others, replace(kept, name=name)], key=attrgetter("name"))
        self.session.set_pins(self.session.scene.pins | {name: kept.as_pin()})
        self._redraw()

    def remove(self, *ghosts: Ghost) -> None:
        self.all = [each for each in self.all if each not in ghosts]
        self.comparing &= bool(self.all)
        self.session.set_pins(self._pins_without([ghost.name for ghost in ghosts]))
        self._redraw()

    def toggle_comparing(self) -> None:
        if not (self.others or self.comparing):
            raise InputError("there is no other run: pin one with P, and then change something")
        self.comparing = not self.comparing
        self._redraw()

    @property
    def others(self) -> list[Ghost]:
        """Those that differ from the present run."""
        return [ghost for ghost in self.all if not same_run(ghost.run.scene, self.session.run.scene)]
