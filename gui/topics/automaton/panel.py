"""The Automaton tab: its views, its part of the drawer, and the ways out of its notices."""

from collections.abc import Callable
from functools import partial
from typing import Any

from core.base.notice import Notice
from core.em.position import Position
from core.em.track import Substeps
from core.explain.formula import Address, Quantity
from core.explain.listing import Listing
from core.topics.automaton import NumbersByData, editing
from core.topics.automaton.code import counting_listing, trellis_listing, viterbi_listing
from core.topics.automaton.explain.numbers import TRUE_MACHINE, AutomatonNumbers
from core.topics.automaton.model import Automaton
from core.topics.automaton.notices import tie_notices, zero_entries
from core.topics.automaton.walk import COUNTING, FORWARD_BACKWARD, VITERBI, Phases, substeps
from gui.frame.fields import Field
from gui.frame.panel import Panel
from gui.frame.view import View
from gui.picture.picture import Action, Picture
from gui.picture.rect import Rect
from gui.topics.automaton import headlines, leading, settings
from gui.topics.automaton.compare import draw_comparison
from gui.topics.automaton.diagram import draw_diagram
from gui.topics.automaton.editor import Editor
from gui.topics.automaton.edits import Edits
from gui.topics.automaton.focus import Focus, Selection
from gui.topics.automaton.paths import draw_paths
from gui.topics.automaton.posterior import draw_posterior, truth_notices
from gui.topics.automaton.states import draw_states
from gui.topics.automaton.tables import Tables
from gui.topics.automaton.trellis import draw_forward_backward, draw_viterbi
from gui.views.progress import draw_progress

HINT = "Click any number to ask why. Edit has the machine and the strings."
DRAWING_HINT = "Drag a state to move it, or its + to draw an arc. Double-click a probability to change it."
ZOOM_HINT = "Click anywhere along the string to ask why, and scroll to zoom."
REVIVED = 0.1  # the probability that is offered for an entry at 0

Draw = Callable[[Picture, Rect, Focus], object]


class AutomatonPanel(Panel[AutomatonNumbers]):
    """A machine that can be drawn and edited, and Baum-Welch on it from several sides."""

    data_height = 5.2

    def reset(self) -> None:
        self.selection, self.edits = Selection(self.redraw), Edits(self.session)
        self.editor = Editor(self.edits, self.redraw)

    def views(self) -> dict[str, View[AutomatonNumbers]]:
        view, if_paths = self._view, self._if_paths
        is_series = self.session.run.model_as(Automaton).plan.gaussian
        views = {
            "diagram": view("Diagram", self._draw_diagram, leading.entry, COUNTING, hint=DRAWING_HINT),
            "paths": view("Paths", if_paths(draw_paths), leading.transition, COUNTING),
            "trellis": view(
                "Trellis",
                if_paths(draw_forward_backward),
                leading.transition_by_trellis,
                FORWARD_BACKWARD,
                listing=trellis_listing,
            ),
            "viterbi": view(
                "Viterbi",
                if_paths(draw_viterbi),
                leading.best_path,
                VITERBI,
                headline=headlines.viterbi,
                notices=self._ties(VITERBI),
                listing=viterbi_listing,
            ),
            "states": view(
                "States",
                if_paths(draw_states),
                leading.posterior,
                headline=headlines.states,
                notices=self._ties(),
                listing=trellis_listing,
            ),
            "posterior": view(
                "Series" if is_series else "Posterior",
                if_paths(self._draw_posterior),
                leading.along,
                headline=headlines.posterior,
                hint=ZOOM_HINT,
                notices=lambda numbers: truth_notices(self._focus((), numbers)),
                listing=trellis_listing,
            ),
            "tables": view("Tables", self._draw_tables, leading.entry, COUNTING),
            "wide": view("Diagram alone", self._draw_alone, leading.entry, COUNTING, hint=DRAWING_HINT),
            "likelihood": view("Likelihood", if_paths(_draw_likelihood), leading.objective),
        }
        if self.edits.scene.true_machine:
            views["compare"] = view(
                "Compare",
                self._draw_comparison,
                leading.objective,
                headline=headlines.comparison,
                prepare=self._run_true_machine,
            )
        return {"posterior": views["posterior"]} | views if is_series else views

    def _view(
        self,
        label: str,
        draw: Draw,
        lead: Callable[[Focus], Quantity | None],
        phases: Phases = (),
        *,
        headline: Callable[[Focus], str] = headlines.baum_welch,
        hint: str = HINT,
        listing: Callable[[AutomatonNumbers, Address | None], Listing] = counting_listing,
        **others: Any,
    ) -> View[AutomatonNumbers]:
        """From functions that take the focus of a view with these sub-steps."""
        focus = partial(self._focus, phases)
        return View(
            label,
            lambda picture, area, numbers: draw(picture, area, focus(numbers)),
            leading=lambda numbers: lead(focus(numbers)) if numbers.has_paths else None,
            headline=lambda numbers: headline(focus(numbers)),
            substeps=Substeps("By symbol", lambda model: substeps(model.strings, phases), repeat=True),
            hint=hint,
            listing=listing,
            **others,
        )

    def _focus(self, phases: Phases, numbers: AutomatonNumbers) -> Focus:
        return Focus(numbers, self.selection, phases if self.session.scene.substeps else ())

    def _if_paths(self, draw: Draw) -> Draw:
        """With no paths to weigh, the diagram shows what is wrong."""
        return lambda picture, area, focus: (draw if focus.numbers.has_paths else self._draw_diagram)(
            picture, area, focus
        )

    def _ties(self, phases: Phases = ()) -> Callable[[AutomatonNumbers], list[Notice]]:
        def notices(numbers: AutomatonNumbers) -> list[Notice]:
            row = self._focus(phases, numbers).row
            return tie_notices(numbers.plan, numbers.trellis(row)) if numbers.has_paths else []

        return notices

    def _draw_diagram(self, picture: Picture, area: Rect, focus: Focus) -> None:
        draw_diagram(picture, area, focus, self.editor, self.show("likelihood"))

    def _draw_alone(self, picture: Picture, area: Rect, focus: Focus) -> None:
        draw_diagram(picture, area, focus, self.editor, None)

    def _draw_posterior(self, picture: Picture, area: Rect, focus: Focus) -> None:
        draw_posterior(picture, area, focus, self.edits, self.editor.equip_entries(picture))

    def _draw_tables(self, picture: Picture, area: Rect, focus: Focus) -> None:
        Tables(picture, focus, self.editor.equip_entries(picture)).draw(area)

    def _run_true_machine(self, numbers: AutomatonNumbers) -> None:
        scene = editing.true_scene(self.edits.scene, numbers.run, numbers.position)
        self.side_runs.want([scene], numbers.run.rows)

    def _draw_comparison(self, picture: Picture, area: Rect, focus: Focus) -> None:
        runs = self.side_runs.runs
        truth = NumbersByData(runs[0], Position(), TRUE_MACHINE) if runs else None
        draw_comparison(picture, area, focus, truth, self.edits.new_start)

    def fields(self, numbers: AutomatonNumbers) -> list[Field]:
        return settings.machine_fields(numbers, self.edits)

    def later_fields(self, numbers: AutomatonNumbers) -> list[Field]:
        plan = numbers.plan
        return [
            *settings.model_fields(plan, self.edits),
            *settings.sampler_fields(plan, self.edits),
            *settings.truth_fields(self.edits),
        ]

    def remedy(self, notice: Notice, numbers: AutomatonNumbers) -> tuple[str, Action] | None:
        edits = self.edits
        if notice.kind == "zero":
            key = zero_entries(numbers.plan, numbers.params)[0]
            return f"Give it {REVIVED}", partial(edits.set_entry, key, REVIVED)
        if notice.kind == "symbols":
            return "Read it so", partial(edits.set_symbols, None)
        remedies: dict[str, tuple[str, Action]] = {
            "sum": ("Rescale", edits.rescale),
            "impossible": ("Random machine", edits.random_machine),
            "collapsed": ("New start", edits.new_start),
            "identical": ("New start", edits.new_start),
            "no-data": ("Write some", partial(edits.sample, learn_back=False)),
        }
        return remedies.get(notice.kind)


def _draw_likelihood(picture: Picture, area: Rect, focus: Focus) -> None:
    draw_progress(picture, area, focus.numbers)


PANEL = AutomatonPanel
