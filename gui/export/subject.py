"""What is exported: a tab's view of its run, from the window or from a studio."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from core.base.errors import InputError
from core.em.position import Position
from core.em.track import Track
from core.explain.numbers import Numbers, numbers_at
from core.export.figure_options import FigureOptions
from gui.export.page import add_caption, remove_halos
from gui.export.sizing import grown
from gui.frame.panel import Panel
from gui.frame.tab import Tab
from gui.host.services import host
from gui.picture.figure import Figure
from gui.picture.theme import LIGHT, Look, Theme


def wait_while(busy: Callable[[], object], pulse: Callable[[], object]) -> None:
    """Jobs and timers go on meanwhile. Keys and clicks are left to `pulse`, which may raise."""
    while busy():
        pulse()
        host.clock.run_due()


@dataclass(frozen=True)
class Subject:
    """A tab's stage, to be drawn into figures of at least this size."""

    tab: Tab
    wait: Callable[[Callable[[], bool]], None]  # for as long as its argument holds
    look: Look
    width: float
    height: float
    options: FigureOptions = FigureOptions()  # noqa: RUF009  It is frozen.
    last_panel: Numbers | None = None

    @property
    def panel(self) -> Panel[Any]:
        return self.tab.panel

    @property
    def numbers(self) -> Numbers:
        return self.numbers_at(self.panel.session.position)

    def numbers_at(self, position: Position) -> Numbers:
        return numbers_at(self.panel.session.run, position)

    def reached(self, position: Position) -> Numbers:
        """Once the run has come so far; or InputError, if it has no such step."""
        session = self.panel.session
        if not session.job.has(position.stop):
            session.job.start()
            self.wait(lambda: session.busy_job is not None and not session.job.has(position.stop))
        if session.track.nearest(position) != position:
            raise InputError(_no_such_step(session.track, position), where="step")
        return self.numbers_at(position)

    def title(self, numbers: Numbers) -> str:
        return f"{self.panel.session.document.name}: {self.panel.title(numbers)}"

    def finish_run(self) -> None:
        """Compute the run to its end, and stay at this step."""
        session = self.panel.session
        if not session.run.stopped:
            session.job.start()
            self.wait(lambda: session.busy_job is not None)

    def figure(self, numbers: Numbers, density: float = 1, blanks: bool = True) -> Figure:
        """Larger than the stage, if that makes it whole; else with a caption on the part that it shows."""
        draw = partial(self.drawn, numbers, density, blanks)
        return _finished(grown(draw(self.width, self.height), draw))

    def figures(
        self, steps: Sequence[Numbers], density: float, begin: Callable[[int], object]
    ) -> list[Figure]:
        """All of one size, so that they hold still as frames. `begin` is told of each step in turn."""
        figures, size = list[Figure](), (self.width, self.height)
        for done, numbers in enumerate(steps):
            begin(done)
            draw = partial(self.drawn, numbers, density, True)
            figures.append(grown(draw(*size), draw))
            size = figures[-1].rect[2:]
        for n, numbers in enumerate(steps):
            begin(len(steps))
            if figures[n].rect[2:] != size:
                figures[n] = self.drawn(numbers, density, True, *size)
        return list(map(_finished, figures))

    def drawn(self, numbers: Numbers, density: float, blanks: bool, width: float, height: float) -> Figure:
        """At just this size, once the side runs that it needs are done."""
        while True:
            self.panel.prepare(numbers)
            figure = Figure(Look(self.look.theme, self.look.unit, density), width, height)
            figure.last_panel = self.last_panel
            self.tab.composer.draw_stage(figure, numbers, veiled=blanks)
            if not self.panel.busy:
                figure.keep(self.options.keeps)
                return figure
            self.wait(lambda: self.panel.busy)


def _no_such_step(track: Track, wanted: Position) -> str:
    if wanted.stop > track.run.last_stop:
        return f"there is no {wanted}: the run ends at {Position(track.run.last_stop)}"
    names = [str(Position(wanted.stop, name)) for name in track.within(wanted)]
    return f"there is no {wanted}: this view has {', '.join(names[:8])}{' and more' if names[8:] else ''}"


def steps_of(track: Track, position: Position) -> list[Position]:
    """All that the step keys go through, as far as the run is computed."""
    stops = [position.stop] if track.stages else range(track.run.last_stop + 1)
    return [Position(stop, name) for stop in stops for name in track.within(Position(stop))]


def _finished(figure: Figure) -> Figure:
    remove_halos(figure)
    add_caption(figure)
    return figure


def live_subject(tab: Tab, pulse: Callable[[], object], theme: Theme = LIGHT) -> Subject:
    """As it is on the screen: the same view, folds and zoom, and no smaller."""
    wait = partial(wait_while, pulse=pulse)
    wait(lambda: tab.session.waiting and not tab.session.typing)
    return Subject(tab, wait, Look(theme, tab.look.unit), *tab.stage.picture.rect[2:])
