"""What the frame asks of a topic: its views, and whatever it has for the drawer."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Generic

from core.base.notice import Notice
from core.em.track import Steps
from core.files.numerals import read_number
from gui.frame import gap_view
from gui.frame.fields import Field
from gui.frame.headline import MARGIN
from gui.frame.scene_fields import parameter_fields
from gui.frame.title import Toolbar
from gui.frame.view import N, View
from gui.picture.picture import Action, Picture
from gui.picture.rect import Rect
from gui.session.session import Session
from gui.session.side_runs import SideRuns
from gui.session.task import Task


def stage_area(picture: Picture) -> Rect:
    u = picture.unit
    return picture.rect.cut(left=MARGIN * u, right=MARGIN * u, top=0.15 * u)


class Panel(ABC, Generic[N]):
    """Draws the numbers of a step, and reports edits to the session. The mathematics is the core's."""

    data_height = 9.5  # of the drawer's data, in units
    input_views: tuple[str, ...] = ()  # From a view with no box for the input, T goes to the first on offer.

    def __init__(self, session: Session, side_runs: SideRuns, redraw: Callable[[], None]) -> None:
        self.session, self.side_runs, self.task = session, side_runs, Task(redraw)
        self.redraw = redraw  # for a change of the panel's own, such as scrolling
        self.has_tool = bool(session.scene.tool)  # While presenting, only then does a click edit.
        self.reset()
        session.steps_of_view = self._steps

    @abstractmethod
    def views(self) -> dict[str, View[N]]:
        """Those of the present scene, by the name that it saves; the first is the default.

        The track is made from them, so they may depend on the scene and its model, but not on the step.
        """

    def reset(self) -> None:
        """Forget what was being looked at: another scene has been opened."""

    def fields(self, numbers: N) -> list[Field]:
        """The topic's own settings, for the drawer."""
        return []

    def later_fields(self, numbers: N) -> list[Field]:
        """Those that follow, whose number may change as the first are typed in."""
        return parameter_fields(self.session, numbers)

    def remedy(self, notice: Notice, numbers: N) -> tuple[str, Action] | None:
        """The way out of a notice, as a button."""
        return None

    def other_remedy(self, notice: Notice, numbers: N) -> tuple[str, Action] | None:
        """A second way out, where only the user knows which is meant."""
        return None

    def toolbar(self, numbers: N) -> Toolbar | None:
        """What draws a row of nothing but controls. While presenting, that comes over the title."""
        return None

    def edits_glide(self) -> bool:
        """Whether the change just made is to glide, as a step does."""
        return False

    def offered_views(self) -> dict[str, View[N]]:
        """The topic's own, and the frame's view of the bound if the model has one."""
        views = self.views()
        if not gap_view.offers_gap(self.session):
            return views
        return views | {gap_view.NAME: gap_view.gap_view(self.session, views)}

    @property
    def view_name(self) -> str:
        return self._name_in(self.offered_views())

    @property
    def view(self) -> View[N]:
        session, views = self.session, self.offered_views()
        view = views[self._name_in(views)]
        if session.scene.plot not in views or view.shows_gap:
            return view
        goes_through_em = not (view.stages and view.stages(session.run, session.scene.substeps))
        return gap_view.with_gap_beside(session, view) if goes_through_em else view

    def _name_in(self, views: dict[str, View[N]]) -> str:
        return self.session.scene.view if self.session.scene.view in views else next(iter(views))

    def _steps(self) -> Steps:
        view = self.view
        return Steps(view.stages, view.substeps)

    @property
    def busy(self) -> bool:
        return self.task.busy or self.side_runs.job is not None

    def prepare(self, numbers: N) -> None:
        if prepare := self.view.prepare:
            prepare(numbers)
        else:
            self.side_runs.set_aside()
            self.task.set_aside()

    def draw(self, picture: Picture, numbers: N) -> None:
        self.view.draw(picture, stage_area(picture), numbers)

    def title(self, numbers: N) -> str:
        if title := self.view.title:
            return title(numbers)
        return self.session.track.stages.get(numbers.position.substep) or numbers.title

    def show(self, view: str) -> Action:
        return lambda: self.session.display(view=view)

    def set_parameter(self, name: str, text: str) -> None:
        """Give a parameter the number that was typed, from this step on."""
        self.session.edit(set={name: read_number(text)})

    def set_row(self, row: int, text: str) -> None:
        """Replace a row of the data that is one number, from this step on."""
        self.session.edit(replace={str(row): [read_number(text)]})
