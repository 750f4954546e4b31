"""Everyone's confusion matrix side by side, each with a word on what it shows."""

from math import ceil

from core.topics.liars.confusion import character
from core.topics.liars.explain.numbers import LiarNumbers
from gui.picture.fonts import shortened
from gui.picture.picture import Action, Picture
from gui.picture.rect import Rect
from gui.topics.liars.edits import Edits
from gui.topics.liars.gauges import draw_name, draw_rater_lock, draw_switch
from gui.topics.liars.matrix import HEADINGS, Matrices, least_cell_width
from gui.topics.liars.selection import Selection
from gui.views.overview import Overview
from gui.views.pager import Page
from gui.views.progress import draw_progress

TITLE, GUTTER, SPACE, TOOLS, OVERVIEW = 1.5, 1.3, 0.5, 2.0, 9
LEAST_CARD, LEAST_HEIGHT, MOST_WIDTH, MOST_HEIGHT, LONGEST_LABEL = 11, 2.55, 8, 6, 8
LEAST_PLOT, PLOT_SHARE = 17, 0.24
PAGED = {"inhabitants": "", "truths": "if", "answers": "says"}  # before each pager's numbers


class Gallery:
    """One drawing of the matrices. One that is too large is shown in part, beside an overview."""

    def __init__(self, picture: Picture, numbers: LiarNumbers, selection: Selection, edits: Edits) -> None:
        self.picture, self.numbers, self.selection, self.edits = picture, numbers, selection, edits
        u, answers = picture.unit, numbers.survey.answers
        longest = max(picture.measure(f"if {answer}") for answer in answers)
        self.margin = min(LONGEST_LABEL * u, longest) + 0.6 * u
        self.least_width = least_cell_width(picture, answers) + 0.6 * u
        self.trim = (TITLE + HEADINGS + SPACE) * u  # of a card's height, beside its cells

    def draw(self, area: Rect, enlarge_plot: Action) -> None:
        """Plots the likelihood beside the matrices, if that costs none of them its place."""
        u, plot = self.picture.unit, PLOT_SHARE * area.width
        rest = area.cut(right=plot + GUTTER * u)
        across, down = self._grid(rest.cut(left=self.margin, bottom=TOOLS * u))
        is_roomy = self.numbers.model.k * self.least_width <= rest.width - self.margin - OVERVIEW * u
        if plot >= LEAST_PLOT * u and is_roomy and across * down >= len(self.numbers.survey.inhabitants):
            draw_progress(self.picture, area.cut(left=area.width - plot), self.numbers, enlarge_plot)
            self._draw_matrices(rest, with_objective=False)
        else:
            self._draw_matrices(area, with_objective=True)

    def _draw_matrices(self, area: Rect, with_objective: bool) -> None:
        picture, u, k, selection = self.picture, self.picture.unit, self.numbers.model.k, self.selection
        body = area.cut(left=self.margin, bottom=TOOLS * u)
        rows = selection.truths.page(max(1, int((body.height - self.trim) / (LEAST_HEIGHT * u))), k)
        is_cut = not rows.is_whole or k * self.least_width > body.width
        if is_cut:
            body = body.cut(right=(OVERVIEW + GUTTER) * u)
        columns = selection.said.page(max(1, int(body.width / self.least_width)), k)
        across, down = (1, 1) if is_cut else self._grid(body)
        cards = selection.cards.page(across * down, len(self.numbers.survey.inhabitants))
        cards.take_wheel(picture, area, "Inhabitants", pace=across)
        matrices = Matrices(picture, self.numbers, self.edits, rows.shown, columns.shown, counted=True)
        width = min(MOST_WIDTH * u * len(columns.shown), (body.width + GUTTER * u) / across - GUTTER * u)
        height = min(MOST_HEIGHT * u * len(rows.shown) + self.trim, body.height / down)
        left = body.x + (body.width + GUTTER * u - across * (width + GUTTER * u)) / 2
        for place, i in enumerate(cards.shown):
            line, column = divmod(place, across)
            card = Rect(left + column * (width + GUTTER * u), body.y + line * height, width, height)
            grid = card.cut(top=TITLE * u, bottom=SPACE * u)
            if not column:
                matrices.draw_legend(grid._replace(x=left - self.margin, width=self.margin))
            self._draw_title(card._replace(height=TITLE * u), i)
            matrices.draw(grid, i)
            if is_cut:
                self._draw_overview(area.right, grid.y + HEADINGS * u, i, rows, columns)
        pages = {"inhabitants": cards, "truths": rows, "answers": columns}
        self._draw_tools(area.cut(top=area.height - TOOLS * u), pages, with_objective)

    def _grid(self, body: Rect) -> tuple[int, int]:
        """The cards across and down that give the largest cells; or as many as fit."""
        u, k, count = self.picture.unit, self.numbers.model.k, len(self.numbers.survey.inhabitants)
        room = body.width + GUTTER * u
        most_across = max(1, int(room / (max(LEAST_CARD * u, k * self.least_width) + GUTTER * u)))
        most_down = max(1, int(body.height / (k * LEAST_HEIGHT * u + self.trim)))

        def cell_size(grid: tuple[int, int]) -> float:
            width, height = room / grid[0] - GUTTER * u, body.height / grid[1] - self.trim
            return min(width / MOST_WIDTH, height / MOST_HEIGHT)

        grids = [(ceil(count / down), down) for down in range(1, min(count, most_down) + 1)]
        fitting = (grid for grid in grids if grid[0] <= most_across)
        return max(fitting, key=cell_size, default=(most_across, most_down))

    def _draw_title(self, line: Rect, i: int) -> None:
        picture, numbers, u, y = self.picture, self.numbers, self.picture.unit, line.centre[1]
        x = draw_name(picture, line._replace(width=0.4 * line.width), numbers.survey.inhabitants[i], 0)
        draw_rater_lock(picture, x + u, y, numbers, i, self.edits)
        if picture.before:  # It would give a prediction away.
            return
        trait, favourite = character(numbers.matrix(i)) if numbers.survey.asked[i] else ("not asked", None)
        colour = picture.theme.alert if trait == "lies" else picture.theme.muted
        if favourite is not None:
            trait, colour = f"{trait} {numbers.survey.answers[favourite]}", picture.tint(favourite)
        is_bold = colour != picture.theme.muted
        label = shortened(trait, picture.font(bold=is_bold), line.right - x - 1.9 * u)
        picture.text(x + 1.9 * u, y, label, colour, bold=is_bold)

    def _draw_overview(self, right: float, top: float, i: int, rows: Page, columns: Page) -> None:
        side, selection = OVERVIEW * self.picture.unit, self.selection
        overview = Overview(self.picture, Rect(right - side - 2, top, side, side), self.numbers.matrix(i))
        overview.draw(self.picture.theme.ink, ("overview", i))
        overview.frame(rows.shown, columns.shown)

        def go(row: int, column: int) -> None:
            selection.truths.to(row - len(rows.shown) // 2)
            selection.said.to(column - len(columns.shown) // 2)

        overview.on_click("The whole matrix", go)

    def _draw_tools(self, line: Rect, pages: dict[str, Page], with_objective: bool) -> None:
        picture, numbers, u, y = self.picture, self.numbers, self.picture.unit, line.centre[1]
        x, right = draw_switch(picture, line.x, y, numbers, self.edits) + u, line.right
        for noun, page in pages.items():
            if not page.is_whole:
                x = page.draw(picture, x, y, noun, upright=noun == "truths")
                label = f"{PAGED[noun]} {page.label}".lstrip()
                x += picture.text(x, y, picture.aside(label), picture.theme.muted) + 0.7 * u
        width = picture.equation_width(numbers.objective()) + 0.3 * u
        if with_objective and x + width <= right:
            picture.equation(right - width, y, numbers.objective())
            right -= width + u
        legend = "Below each chance: the expected count"
        if numbers.e_step and x + picture.measure(legend) <= right:
            picture.text((x + right) / 2, y, legend, picture.theme.muted, align=0.5)
