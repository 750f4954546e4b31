"""Stepping through a run: its stops, and their sub-steps where these are opened."""

from dataclasses import dataclass

from core.em import Run
from core.position import Position


@dataclass(frozen=True)
class Track:
    run: Run
    opened: bool

    def substeps(self, stop: int) -> tuple[str, ...]:
        position = Position(stop)
        fresh = position.is_e_step and (stop == 1 or self.run.edited(position.moment.after))
        return self.run.model(position.moment).substeps if self.opened and fresh else ()

    def nearest(self, position: Position) -> Position:
        """The position itself if the run has it, else the last one before it."""
        if position.stop > self.run.last_stop:
            return Position(self.run.last_stop)
        return position if position.substep in self.substeps(position.stop) else Position(position.stop)

    def after(self, position: Position) -> Position | None:
        names = ("", *self.substeps(position.stop))
        if position.substep != names[-1]:
            return Position(position.stop, names[names.index(position.substep) + 1])
        return Position(position.stop + 1) if position.stop < self.run.last_stop else None

    def before(self, position: Position) -> Position | None:
        if position.substep:
            names = ("", *self.substeps(position.stop))
            return Position(position.stop, names[names.index(position.substep) - 1])
        if not position.stop:
            return None
        return Position(position.stop - 1, ("", *self.substeps(position.stop - 1))[-1])
