"""The town's table: honesties or matrices above, a question a row, and the totals below."""

from functools import partial

import numpy as np

from core.explain.formula import Quantity
from core.explain.notation import printed
from core.topics.liars.explain.numbers import LiarNumbers
from gui.picture.controls import button, button_width
from gui.picture.fonts import shortened
from gui.picture.picture import Action, Picture
from gui.picture.rect import Rect
from gui.topics.liars.columns import GAP, LOCK, PIN, Columns
from gui.topics.liars.edits import Edits
from gui.topics.liars.gauges import (
    draw_gauge,
    draw_name,
    draw_prior,
    draw_rater_lock,
    draw_scale,
    draw_switch,
    name_line,
    overruled_label,
)
from gui.topics.liars.matrix import HEADINGS, Matrices, least_cell_width
from gui.topics.liars.question import QuestionRow
from gui.topics.liars.selection import Selection
from gui.views.overview import Overview
from gui.views.pager import Page
from gui.views.progress import draw_progress

LEAST_ROW, MOST_ROW, LEAST_HEAD, MOST_HEAD, TOTALS, TOOLS = 1.72, 2.5, 6.2, 9, 1.8, 2.0
LEAST_PLOT, PLOT_GAP = 13, 1.2
MOST_IN_FULL = 3  # answers, for a matrix over its column to have its numbers
MATRIX_ROW, MATRIX_GAP = 1.5, 0.6


class Town:
    """One drawing of the table. `revealed` is whether it shows the truth."""

    def __init__(
        self, picture: Picture, numbers: LiarNumbers, selection: Selection, edits: Edits, revealed: bool
    ) -> None:
        self.picture, self.numbers, self.selection, self.edits = picture, numbers, selection, edits
        self.revealed, self.least_head, pitch = revealed, LEAST_HEAD, 0.0
        k, u = numbers.model.k, picture.unit
        if numbers.model.has_matrices and k <= MOST_IN_FULL:
            self.least_head = max(LEAST_HEAD, HEADINGS + (k + 1) * MATRIX_ROW)
            pitch = k * least_cell_width(picture, numbers.survey.answers) + MATRIX_GAP * u
        elif numbers.model.has_matrices:
            pitch = 5 * u
        self.columns = Columns(picture, numbers.survey, revealed, pitch)

    def draw(self, area: Rect, toggle_truth: Action | None, enlarge_plot: Action) -> None:
        """Plots the likelihood beside the table, if there is room."""
        u = self.picture.unit
        spare = area.width - self.columns.width - PLOT_GAP * u
        if plotted := spare >= LEAST_PLOT * u:
            width = min(spare, max(LEAST_PLOT * u, 0.24 * area.width))
            draw_progress(self.picture, area.cut(left=area.width - width), self.numbers, enlarge_plot)
            area = area.cut(right=width + PLOT_GAP * u)
        self.draw_table(area, toggle_truth, with_objective=not plotted)

    def draw_table(self, area: Rect, toggle_truth: Action | None, with_objective: bool) -> None:
        picture, numbers, columns, u = self.picture, self.numbers, self.columns, self.picture.unit
        columns.fit(area.width)
        n = len(numbers.rows)
        spare = area.height / u - TOTALS - TOOLS - self.least_head - n * LEAST_ROW
        head = area._replace(height=min(MOST_HEAD, self.least_head + max(0, spare / 2)) * u)
        body = area.cut(top=head.height, bottom=(TOTALS + TOOLS) * u)
        visible = min(n, max(1, int(body.height / (LEAST_ROW * u) + 1e-6)))
        pitch = min(MOST_ROW * u, max(LEAST_ROW * u, body.height / max(1, visible)))
        questions = self.selection.questions.page(visible, n)
        everyone = numbers.survey.concerned(questions.shown)
        inhabitants = self.selection.inhabitants.page(columns.count, len(everyone))
        people = [everyone[place] for place in inhabitants.shown]
        questions.take_wheel(picture, body, "Questions", pace=1)
        totals = Rect(area.x, body.y + visible * pitch, columns.width, TOTALS * u)
        picture.rule(
            columns.voted(head).x - GAP * u / 2, area.y + 0.3 * u, 1, totals.bottom - area.y - 0.4 * u
        )
        self._draw_head(head, people)
        inferred = numbers.in_e_step(np.array(questions.shown, int))
        for place, q in enumerate(questions.shown):
            line = Rect(area.x, body.y + place * pitch, area.width, pitch)
            QuestionRow(picture, numbers, self.edits, q, bool(inferred[place])).draw(line, columns, people)
        self._draw_totals(totals, people)
        tools = Rect(area.x, totals.bottom, area.width, TOOLS * u)
        if with_objective and area.width > 44 * u:
            width = picture.equation_width(numbers.objective())
            picture.equation(tools.right - width - 0.3 * u, tools.centre[1], numbers.objective())
            tools = tools.cut(right=width + u)
        self._draw_tools(tools, questions, inhabitants, toggle_truth)

    def _draw_head(self, head: Rect, people: list[int]) -> None:
        picture, numbers, columns, u = self.picture, self.numbers, self.columns, self.picture.unit
        muted, answers, y = picture.theme.muted, numbers.survey.answers, head.bottom - 0.75 * u
        picture.text(head.x, y, "Seen", muted)
        if numbers.model.has_matrices:
            self._draw_matrices(head, people)
        else:
            draw_scale(picture, columns.seen(head), head.x, len(answers))
            for place, i in enumerate(people):
                draw_gauge(picture, columns.cell(head, place), i, numbers, self.edits, self.revealed)
        vote, bar = columns.voted(head), columns.hidden(head)
        draw_switch(
            picture, vote.x + 0.3 * u, head.y + (2.55 if len(answers) == 2 else 1) * u, numbers, self.edits
        )
        picture.text(vote.centre[0], y, "Vote", muted, align=0.5)
        if self.revealed:
            picture.text(columns.true(head).centre[0], y, "Truth", muted, align=0.5)
        title = (
            "Hidden: the answer" if picture.measure("Hidden: the answer") <= bar.width + PIN * u else "Hidden"
        )
        named = picture.measure("  ".join(answers), bold=True) <= bar.width or len(answers) == 2
        picture.text(bar.x, y - 1.45 * u if named else y, title, muted)
        room = bar.width / 2 - 0.2 * u
        names = [shortened(answer, picture.font(bold=True), room) for answer in answers] if named else []
        space = (bar.width - sum(picture.measure(name, bold=True) for name in names)) / (len(answers) - 1)
        x = bar.x
        for a, name in enumerate(names):
            x += picture.text(x, y, name, picture.tint(a), bold=True) + space
        if len(answers) == 2:
            line = Rect(vote.x + 0.3 * u, head.y, bar.right + (PIN - 0.35) * u - vote.x, 1.2 * u)
            draw_prior(picture, line, 0, numbers, self.edits)

    def _draw_matrices(self, head: Rect, people: list[int]) -> None:
        picture, numbers, u, k = self.picture, self.numbers, self.picture.unit, self.numbers.model.k
        matrices = Matrices(picture, numbers, self.edits, range(k), range(k))
        above = head.cut(bottom=name_line(picture, head).height)
        if k <= MOST_IN_FULL:
            matrices.draw_legend(above._replace(width=self.columns.name))
        else:
            picture.text(head.x, above.bottom - 0.6 * u, "Honesty", picture.theme.muted)
        for place, i in enumerate(people):
            line, cell = self.columns.cell(name_line(picture, head), place), self.columns.cell(above, place)
            x = draw_name(picture, line.cut(right=LOCK * u), numbers.survey.inhabitants[i])
            draw_rater_lock(picture, x + 0.9 * u, line.centre[1], numbers, i, self.edits)
            if k <= MOST_IN_FULL:
                matrices.draw(cell.grown(-MATRIX_GAP * u / 2, 0), i)
            else:
                self._draw_thumbnail(cell, i)

    def _draw_thumbnail(self, cell: Rect, i: int) -> None:
        """A matrix too large for its numbers, over its chance of a true answer."""
        picture, u, x = self.picture, self.picture.unit, cell.centre[0]
        half = min(cell.width - MATRIX_GAP * u, cell.height - 1.4 * u) / 2
        overview = Overview(picture, Rect.around(x, cell.y + half, half), self.numbers.matrix(i))
        overview.draw(picture.theme.ink, ("thumbnail", i))
        picture.number(x, cell.bottom - 0.6 * u, self.numbers.honesty(i), bold=True, align=0.5)

    def _draw_totals(self, line: Rect, people: list[int]) -> None:
        picture, numbers, columns, u = self.picture, self.numbers, self.columns, self.picture.unit
        e, theme, y = numbers.e_step, picture.theme, line.centre[1] + 0.1 * picture.unit
        if not len(numbers.rows) or not (e or self.revealed):
            return
        picture.rule(line.x, line.y + 0.05 * u, line.width, 0.07 * u, theme.ink)
        picture.text(
            line.x,
            y,
            "Counted" if self.revealed else "Truths",
            theme.notice if self.revealed else theme.muted,
        )
        stale = any(edit.changes_rows for edit in numbers.edits_since_e_step)
        for place, i in enumerate(people):
            x = columns.cell(line, place).centre[0]
            if self.revealed and numbers.checked(i).value:
                picture.number(x, y, numbers.true_honesty(i), theme.notice, align=0.5)
            elif e and not self.revealed:
                picture.number(x, y, e.truths(i), theme.muted if stale else theme.ink, align=0.5)
        if self.revealed:
            self._draw_tally(columns.voted(line).grown(GAP * u / 2, 0), numbers.right_by_vote(), " correct")
        if e and self.revealed:
            self._draw_tally(columns.hidden(line), e.right(), " correct")
        elif e:
            room = columns.voted(line)._replace(width=line.right - columns.voted(line).x)
            self._draw_tally(room, e.overruled(), f" {overruled_label(e)}")

    def _draw_tally(self, room: Rect, count: Quantity, words: str) -> None:
        picture, y = self.picture, room.centre[1] + 0.1 * self.picture.unit
        number = picture.measure("0.00" if picture.hides(count) else printed(count), bold=True)
        if number + picture.measure(words) > room.width:
            words = ""
        x = room.centre[0] - (number + picture.measure(words)) / 2
        picture.number(x + number, y, count, bold=True, align=1)
        picture.text(x + number + 0.05 * picture.unit, y, words, picture.theme.muted)

    def _draw_tools(
        self, line: Rect, questions: Page, inhabitants: Page, toggle_truth: Action | None
    ) -> None:
        picture, numbers, edits, u = self.picture, self.numbers, self.edits, self.picture.unit
        x, y, e = line.x, line.centre[1], numbers.e_step
        for page, noun in ((questions, "questions"), (inhabitants, "inhabitants")):
            if not page.is_whole:
                x = page.draw(picture, x, y, noun, upright=page is questions)
                extent = picture.aside(f"{len(page.shown)} of {page.total:,}")
                x += picture.text(x, y, extent, picture.theme.muted) + 0.7 * u
        disputed = e.disputed if e and not questions.is_whole else np.zeros(0, int)
        later = [*disputed[disputed >= questions.shown.stop][:1].tolist(), *disputed[:1].tolist()]
        tools: dict[str, Action | None] = {
            "Hide" if self.revealed else "Reveal": toggle_truth,
            "Mirror": edits.mirror if numbers.model.mirror(numbers.params) and len(numbers.rows) else None,
            "New town": partial(edits.simulate, 1),
            "Next overruled": partial(self.selection.questions.to, later[0]) if later else None,
            "Add question": partial(edits.add_question, questions.total)
            if numbers.survey.inhabitants
            else None,
        }
        for label, action in tools.items():
            if action and x + button_width(picture, label) <= line.right:
                x = button(picture, x, y, label, action).right + 0.4 * u
