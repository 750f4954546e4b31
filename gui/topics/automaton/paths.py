"""The lecture's table: a row for each path, and a column for each arc."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from core.explain.formula import Quantity
from core.explain.notation import figure, printed
from core.topics.automaton.hmm.paths import States
from gui.picture.excerpt import Excerpt
from gui.picture.figure import named_part
from gui.picture.fonts import shortened
from gui.picture.marks import Style
from gui.picture.picture import Picture, Target
from gui.picture.rect import Rect
from gui.topics.automaton.focus import Focus
from gui.topics.automaton.tape import draw_column_pager, draw_entry_pager, draw_string_picker
from gui.views.pager import STEP

HEADER, ROW, MOST_ROW, GAP = 2.2, 1.5, 2.4, 0.65
LONGEST_NAME = 4

Path = tuple[int, States]  # its first column, and its states from there


def chosen_path(picture: Picture, focus: Focus) -> Path | None:
    """The one under the mouse, or else the one that the why-card is about."""
    pointed, selected = picture.pointed, picture.selected
    if isinstance(pointed, tuple) and pointed[0] == "path":
        ids = pointed[1:]
    elif selected and selected.quantity in ("path", "path_share", "part"):
        ids = selected.ids[5:] if selected.quantity == "part" else selected.ids
    else:
        return None
    source = focus.e or focus.numbers
    if not source.has_paths or ids[0] != focus.row or ids[2:] not in source.paths(focus.row, ids[1]):
        return None
    return ids[1], ids[2:]


def _pitch(picture: Picture, focus: Focus) -> float:
    widest = max(picture.measure(name, bold=True) for name in focus.plan.states)
    return min(LONGEST_NAME * picture.unit, widest) + 0.3 * picture.unit


class PathTable:
    """The likeliest paths through one stretch of a string, and what each adds to the counts."""

    def __init__(self, picture: Picture, focus: Focus, with_chances: bool) -> None:
        self.picture, self.focus, self.with_chances, u = picture, focus, with_chances, picture.unit
        self.source, self.row = focus.e or focus.numbers, focus.row
        column = focus.selection.column.first if focus.current is None else max(0, focus.current - 1)
        self.first, self.last = self.source.stretch(self.row, column)
        self.paths = self.source.paths(self.row, self.first)
        self.lecture = self.source.has_lecture_table(self.row)
        self.slots = focus.slots_along(self.first, self.paths)
        self.columns = range(max(self.first, focus.plan.first_column), self.last + 1)
        self.pitch = _pitch(picture, focus)
        self.cell = picture.measure("0.00000") + GAP * u

    @staticmethod
    def width_for(picture: Picture, focus: Focus, slots: int, states: int) -> float:
        u, cell = picture.unit, picture.measure("0.00000") + GAP * picture.unit
        return max(_pitch(picture, focus) * states, 5 * u) + cell * (1 + slots) + 0.4 * u

    def draw(self, area: Rect) -> float:
        """Gives the bottom of what was drawn."""
        picture, focus, source, u = self.picture, self.focus, self.source, self.picture.unit
        feet = 1 + self.lecture + self.with_chances
        room = max(2, int((area.height - (HEADER + 0.3) * u) / (ROW * u)) - feet)
        complete = len(self.paths) <= room and source.paths_in_all(self.row, self.first) == len(self.paths)
        self.lecture &= complete
        listed = sorted(self.paths, reverse=True) if complete else self.paths[: room - 1]
        pitch = min(
            picture.look.roomy(MOST_ROW),
            max(ROW * u, (area.height - (HEADER + 0.3) * u) / (len(listed) + (not complete) + feet)),
        )
        weights, cell = self._column_widths()
        self.pitch = min(self.pitch, (area.width - weights - cell - 0.3 * u) / len(self.columns))
        if self.with_chances:  # There may be room to spread out.
            spare = area.width - self.width_for(picture, focus, len(self.slots), len(self.columns))
            self.pitch += max(0, min(1.9 * u, spare / 2 / len(self.columns)))
        edges = self._draw_header(area, weights, cell)
        y = area.y + HEADER * u + pitch / 2
        for states in listed:
            self._draw_path(
                Rect(area.x - 0.2 * u, y - pitch / 2, area.width + 0.4 * u, pitch), area.x, states, edges
            )
            y += pitch
        if not complete:
            self._draw_rest(area.x, y, len(listed), edges)
            y += pitch
        picture.rule(area.x, y - pitch / 2 + 0.1 * u, area.width, 0.07 * u, picture.theme.ink)
        y += 0.3 * u
        if self.lecture:
            totals = [
                source.evidence(self.row),
                *(source.path_total(*slot, self.row) for slot in self._shown),
            ]
            self._draw_line(area.x, y, "Total", totals if focus.e else None, edges)
            y += pitch
        self._draw_counts(area.x, y, edges)
        if self.with_chances:
            y += pitch
            picture.text(area.x, y, "New probability" if focus.numbers.position.is_m_step else "Probability")
            for slot, x in zip(self._shown, edges[1:], strict=True):
                chance = replace(focus.numbers.chance(*slot), decimals=3)
                picture.number(x, y, chance, bold=focus.numbers.position.is_m_step, align=1)
        return y + pitch / 2

    def _column_widths(self) -> tuple[float, float]:
        """Of the paths' weights, and of an entry with its heading. The paths get what one of each leaves."""
        picture, gap = self.picture, GAP * self.picture.unit
        shares = [self.source.path_share(self.row, self.first, *states) for states in self.paths]
        weights = [] if self.lecture else [picture.measure(printed(share)) + gap for share in shares]
        headings = [picture.formula(slot.markup(self.focus.plan)).width + gap for slot in self.slots[:60]]
        least = self.cell if self.lecture else self.cell - picture.unit
        return max([self.cell, *weights]), max([least, *headings])

    def _draw_header(self, area: Rect, weights: float, cell: float) -> list[float]:
        """Gives the right edge of each column of numbers."""
        picture, focus, u, y = self.picture, self.focus, self.picture.unit, area.y + 1.25 * self.picture.unit
        left = area.x + max(self.pitch * len(self.columns), 5 * u) + weights + 0.3 * u
        fit = max(1, int((area.right - left + 1) / cell))
        self._page = focus.selection.slot.page(fit, len(self.slots))
        self._shown = [self.slots[n] for n in self._page.shown]
        cell = min(3.2 * cell, (area.right - left) / max(1, len(self._shown)))
        edges = [left + n * cell for n in range(len(self._shown) + 1)]
        spelled = self.with_chances and self.pitch >= 0.9 * u and focus.plan.unit != "words"
        for n, t in enumerate(self.columns if spelled else ()):
            if t > self.first or focus.plan.hmm:
                x = area.x + (n + 0.5 if focus.plan.hmm else n) * self.pitch
                picture.text(x, y, shortened(focus.written(t), picture.font(), self.pitch), align=0.5)
        if not spelled:
            picture.text(area.x, y, "Path", picture.theme.muted)
        picture.text(left, y, "P(path)" if self.lecture else "Share", picture.theme.muted, align=1)
        for slot, x in zip(self._shown, edges[1:], strict=True):
            picture.math(x, y, slot.markup(focus.plan), picture.tint(slot.state), align=1)
        return edges

    def _draw_path(self, line: Rect, x: float, states: States, edges: list[float]) -> None:
        picture, focus, source, y = self.picture, self.focus, self.source, line.centre[1]
        ids = self.row, self.first, *states
        weight = (source.path if self.lecture else source.path_share)(*ids)
        if chosen_path(picture, focus) == (self.first, states):
            picture.box(line, Style(picture.theme.card, picture.theme.muted), 0.3 * picture.unit)
        names = [focus.plan.states[j] for j in states[-len(self.columns) :]]
        picture.target(
            Target(
                line,
                f"Path {' '.join(names)}",
                partial(picture.requests.explain, weight),
                pointer=("path", *ids),
            )
        )
        labels = self._state_labels()
        for n, j in enumerate(states[-len(self.columns) :]):
            if labels:
                picture.text(x + (n + 0.5) * self.pitch, y, labels[j], picture.tint(j), bold=True, align=0.5)
            else:
                picture.box(
                    Rect(x + n * self.pitch, y - 0.45 * picture.unit, self.pitch - 1, 0.9 * picture.unit),
                    Style(picture.tint(j)),
                )
        parts = [source.part(*slot, int(not self.lecture), *ids) for slot in self._shown]
        self._draw_line(x, y, "", [weight, *parts] if focus.e else None, edges)

    def _state_labels(self) -> Sequence[str]:
        """Their names, or else their initials. If neither fits and tells them apart, the colours must do."""
        names = self.focus.plan.states
        for labels in (names, [name[0] for name in names]):
            fit = all(self.picture.measure(label, bold=True) <= self.pitch for label in labels)
            if fit and len(set(labels)) == len(names):
                return labels
        return ()

    def _draw_rest(self, x: float, y: float, listed: int, edges: list[float]) -> None:
        source, ids = self.source, (self.row, self.first, listed)
        others = source.paths_in_all(self.row, self.first) - listed
        if others < 1e6:
            label = f"{others:,.0f} more"
            self.picture.note_excerpt(Excerpt("paths", listed, listed + round(others)))
        else:
            label = f"{figure(others, 0)} more"
        numbers = [source.rest_share(*ids), *(source.rest_part(*slot, *ids) for slot in self._shown)]
        self._draw_line(x, y, label, numbers if self.focus.e else None, edges)

    def _draw_line(
        self, x: float, y: float, label: str, numbers: list[Quantity] | None, edges: list[float]
    ) -> None:
        picture, theme = self.picture, self.picture.theme
        picture.text(x, y, label)
        for n, edge in enumerate(edges):
            if numbers is None:
                picture.text(edge, y, "?", theme.muted, align=1)
            else:
                picture.number(edge, y, numbers[n], theme.ink if numbers[n].value else theme.muted, align=1)

    def _draw_counts(self, x: float, y: float, edges: list[float]) -> None:
        picture, focus, source, u = self.picture, self.focus, self.source, self.picture.unit
        alone = len(source.rows) == 1 and source.lists_all(self.row)
        part = "string" if source.is_whole(self.row) else "stretch"
        whole = "Count" if alone else f"Count in this {part}"
        room = edges[0] - x - (0 if self._page.is_whole else 2 * STEP * u)
        text = source.rows.values[focus.string]
        labels = [f"÷ P({text}) = count", "÷ total = count"] if self.lecture else [whole]
        labels = ["Count so far"] if focus.walk else labels
        picture.text(
            x, y, next((t for t in labels if picture.measure(t, bold=True) <= room), "Count"), bold=True
        )
        draw_entry_pager(picture, edges[0] - 2 * STEP * u + 0.6 * u, y, focus, self._page)
        for slot, edge in zip(self._shown, edges[1:], strict=True):
            if focus.e is None:
                picture.text(edge, y, "?", picture.theme.muted, align=1)
            else:
                count = (focus.count(slot) if alone or focus.walk else None) or source.stretch_count(
                    *slot, self.row, self.first
                )
                picture.number(edge, y, count, bold=True, align=1)


@named_part("plot")
def draw_path_plot(picture: Picture, area: Rect, table: PathTable) -> None:
    """The listed paths as lines through the states, under the table's own columns."""
    focus, theme, u = table.focus, picture.theme, picture.unit
    k, count = len(focus.plan.states), len(table.columns)
    likeliest = (table.first, table.paths[0]) if focus.e else None  # Before an E-step, it is the question.
    chosen = chosen_path(picture, focus) or likeliest

    def points(states: States) -> list[tuple[float, float]]:
        return [
            (area.x + (n + 0.5) * table.pitch, area.y + (j + 0.5) * area.height / k)
            for n, j in enumerate(states[-count:])
        ]

    for states in table.paths:
        picture.line(points(states), Style(stroke=theme.rule if chosen else theme.muted, width=0.08 * u))
    if chosen:
        picture.line(points(chosen[1]), Style(stroke=theme.ink, width=0.14 * u), "chosen path")
    nodes = {node: j for path in table.paths for node, j in zip(points(path), path[-count:], strict=False)}
    for (x, y), j in nodes.items():
        picture.disc(x, y, 0.27 * u, Style(picture.tint(j)))
    left = area.x + count * table.pitch + 0.6 * u
    for j, name in enumerate(focus.plan.states if area.height >= 1.25 * k * u else ()):
        picture.text(
            left,
            area.y + (j + 0.5) * area.height / k,
            shortened(name, picture.font(bold=True), 5 * u),
            picture.tint(j),
            bold=True,
        )


@named_part("paths")
def draw_paths(picture: Picture, area: Rect, focus: Focus) -> None:
    u, y, table = picture.unit, area.y + 0.85 * picture.unit, PathTable(picture, focus, with_chances=True)
    x = draw_string_picker(picture, area.x, y, focus)
    if focus.e:
        picture.equation(x + 0.6 * u, y, table.source.evidence(focus.row))
    columns = range(table.first + 1, table.last + 1)
    draw_column_pager(picture, area.right, y, focus, columns, label_from=area.x)
    plot = min(5, 1.4 * len(focus.plan.states) + 0.4) * u
    bottom = table.draw(area.cut(top=1.8 * u, bottom=plot))
    draw_path_plot(
        picture,
        Rect(area.x, bottom + 0.2 * u, area.width, min(area.bottom - bottom - 0.3 * u, 1.6 * plot)),
        table,
    )
