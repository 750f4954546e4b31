"""The import preview: the first rows of a file as they are read, under the choices that read them so."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from core.base.errors import InputError
from core.files.table.cells import SEPARATORS, Row
from core.files.table.separator import separator_name
from core.files.table.table import IGNORED, Table
from core.files.text import ENCODINGS
from core.lessons.importing import Import
from core.lessons.opening import import_for
from core.registry import TOPICS
from gui.frame.headline import MARGIN, Message, draw_message
from gui.frame.messages import error_message, sentence
from gui.picture.controls import HEIGHT, button, button_face, button_width, dropdown
from gui.picture.fonts import elided
from gui.picture.marks import Style
from gui.picture.picture import Action, Picture, Target
from gui.picture.rect import Rect
from gui.picture.theme import translucent
from gui.session.preview import Preview
from gui.views.pager import Page

PITCH, WIDEST_COLUMN, LONGEST_OPTION = 1.45, 22, 36  # in units, and characters
TITLES_SHOWN, LINES_OFFERED = 3, 12

Correct = Callable[[Import], object]


@dataclass(frozen=True)
class PreviewActions:
    """What the preview's controls do."""

    correct: Correct
    page: Callable[[int], object]
    accept: Action
    cancel: Action


class Setting(NamedTuple):
    """One menu over the rows. `key` is that of the layout, for a doubt to point at."""

    label: str
    key: str
    options: Mapping[str, str]
    chosen: str
    choose: Callable[[str], Import]


def draw_preview(picture: Picture, preview: Preview, actions: PreviewActions) -> None:
    data, u = preview.data, picture.unit
    area = picture.rect.cut(left=MARGIN * u, right=MARGIN * u, top=0.6 * u, bottom=0.8 * u)
    picture.target(Target(picture.rect, "Preview"))
    left = _draw_buttons(picture, area.right, area.y + 1.2 * u, data, actions)
    name = elided(data.name, picture.font(1.4, True), left - area.x - u)
    picture.text(area.x, area.y + 1.2 * u, name, size=1.4, bold=True)
    y = _draw_settings(picture, area.cut(top=3.8 * u), preview, actions.correct)
    draw_message(picture, area.x, area.right, y + 2.2 * u, _verdict(preview), most_lines=2)
    rows = Rect(area.x, y + 4.6 * u, area.width, area.bottom - y - 4.6 * u)
    if (table := _table_shown(data)) is None:
        _draw_lines(picture, rows, data)
    else:
        _draw_table(picture, rows, table, preview, actions)


def _table_shown(data: Import) -> Table | None:
    """None for what was read as plain lines, such as HHT or running text."""
    is_plain = not isinstance(data.outcome, InputError) and data.outcome.layout.separator is None
    return None if is_plain else data.table


def _verdict(preview: Preview) -> Message:
    data = preview.data
    if not isinstance(data.outcome, InputError):
        summary = sentence(data.outcome.summary)
    elif data.can_open:
        summary = "A long text, which is checked as it opens."
    else:
        return error_message(data.outcome)
    if data.doubt:
        return Message(f"{sentence(data.doubt.question)} Taken: {summary}", "notice")
    return (
        Message(f"{preview.warning} {summary}", "notice") if preview.warning else Message(summary, "success")
    )


def _draw_buttons(picture: Picture, right: float, y: float, data: Import, actions: PreviewActions) -> float:
    """Gives their left edge."""
    u, theme, can_open = picture.unit, picture.theme, data.can_open
    width = button_width(picture, "Open") + u
    rect = Rect.aligned(right, y, width, HEIGHT * u, align=1).rounded()
    button_face(picture, rect, "Open", "", Style(theme.ink if can_open else theme.rule), theme.paper)
    if can_open:
        picture.target(Target(rect, "Open", actions.accept))
    return button(picture, rect.x - 0.5 * u, y, "Cancel", actions.cancel, align=1).x


# The choices


def _settings(preview: Preview) -> Iterator[Setting]:
    data = preview.data
    if preview.may_move:
        tabs = {name: name.title() for name, topic in TOPICS.items() if _takes_text(name)}
        yield Setting("Tab", "", tabs, data.topic.name, partial(_on_tab, data))
        if len(keys := dict.fromkeys([*data.other_keys, data.key])) > 1:
            yield Setting("As", "", {key: key.capitalize() for key in keys}, data.key, data.under)
    if isinstance(data.origin, Path):
        yield from _file_settings(data)
    if table := data.table:
        yield from _table_settings(data, table)


def _takes_text(topic: str) -> bool:
    return "data" not in TOPICS[topic].scene_type.unused_keys or bool(TOPICS[topic].data.sources)


def _on_tab(data: Import, topic: str) -> Import:
    title = data.origin.stem if isinstance(data.origin, Path) else data.base.title
    return import_for(TOPICS[topic], data.origin, data.sample, title, data.layout.of_file)


def _file_settings(data: Import) -> Iterator[Setting]:
    layout, parts = data.layout_taken, data.parts
    for key, chosen in (("sheet", layout.sheet), ("files", layout.files)):
        if chosen and parts:
            options = {part: part for part in (*parts, chosen)}
            yield Setting(key.title(), key, options, chosen, partial(_with, data, key))
    if layout.sheet is None:
        taken = layout.encoding or "utf-8"
        options = {**ENCODINGS, taken: ENCODINGS.get(taken, taken)}
        yield Setting("Encoding", "encoding", options, taken, partial(_with, data, "encoding"))


def _table_settings(data: Import, table: Table) -> Iterator[Setting]:
    layout, is_plain = table.layout, _table_shown(data) is None
    if data.layout_taken.sheet is None:
        taken = "" if is_plain else separator_name(table.dialect.separator)
        options = {name: name.title() or "None" for name in (*SEPARATORS, taken)}
        yield Setting(
            "Separator", "separator", options, taken, lambda name: _with(data, "separator", name or None)
        )
    if is_plain:
        return
    top = [*table.titles, *filter(None, [table.header]), *table.head[:LINES_OFFERED]]
    lines = {str(line): f"Line {line}" for line in sorted(line for line, _ in top)}
    header = str(layout.header)
    yield Setting("Header", "header", {"0": "None", **lines}, header, lambda n: _with(data, "header", int(n)))
    if table.head:
        below = {line: label for line, label in lines.items() if int(line) > int(header)}
        below[str(table.first_line)] = f"Line {table.first_line}"
        yield Setting(
            "First row", "", below, str(table.first_line), lambda n: _with(data, "first_row", int(n))
        )
    if any(role.holds_values for role in table.shape.roles) and data.layout_taken.sheet is None:
        mark = "comma" if data.layout_taken.decimal in ("comma", ",") else "point"
        marks = {"point": "Point", "comma": "Comma"}
        yield Setting("Decimal mark", "decimal", marks, mark, partial(_with, data, "decimal"))


def _with(data: Import, key: str, value: object) -> Import:
    return data.with_layout(**{key: value})


def _draw_settings(picture: Picture, area: Rect, preview: Preview, correct: Correct) -> float:
    """They flow from line to line. Gives the last line's y."""
    u, x, y, doubt = picture.unit, area.x, area.y, preview.data.doubt
    for label, key, options, chosen, choose in _settings(preview):
        short = {value: _short(text) for value, text in options.items()}
        lead = picture.measure(label) + 0.4 * u
        if x > area.x and x + lead + button_width(picture, short[chosen], "down") > area.right:
            x, y = area.x, y + 2.2 * u
        picture.text(x, y, label, picture.theme.muted)
        rect = dropdown(picture, x + lead, y, short, chosen, partial(_then, choose, correct))
        picture.targets[-1].name = f"{label}: {options[chosen]}"
        if doubt and doubt.key == key:
            _ring(picture, rect)
        x = rect.right + 1.2 * u
    return y


def _then(choose: Callable[[str], Import], correct: Correct, value: str) -> None:
    correct(choose(value))


def _short(text: str) -> str:
    return text if len(text) <= LONGEST_OPTION else f"…{text[1 - LONGEST_OPTION :]}"


def _ring(picture: Picture, rect: Rect) -> None:
    """Around the choice that is in doubt."""
    picture.box(rect, Style(stroke=picture.theme.notice, width=0.16 * picture.unit), 0.4 * picture.unit)


# The rows


def _draw_lines(picture: Picture, area: Rect, data: Import) -> None:
    u, room = picture.unit, int(area.height / (PITCH * picture.unit))
    picture.box(area, Style(picture.theme.card), 0.4 * u)
    for n, line in enumerate(data.sample.split("\n", room)[:room]):
        y = area.y + (n + 0.7) * PITCH * u
        if y + 0.6 * u < area.bottom:
            _draw_line_number(picture, area.x + 2.4 * u, y, n + 1, data)
            picture.text(area.x + 3.2 * u, y, elided(line, picture.font(), area.width - 3.8 * u))


def _draw_line_number(picture: Picture, right: float, y: float, line: int, data: Import) -> None:
    is_at_fault = isinstance(data.outcome, InputError) and data.outcome.line == line
    colour = picture.theme.alert if is_at_fault else picture.theme.muted
    picture.text(right, y, str(line), colour, bold=is_at_fault, align=1)


def _rows_shown(table: Table, room: int) -> list[Row]:
    top = sorted([*table.titles[-TITLES_SHOWN:], *filter(None, [table.header])])
    return [*top, *table.head][:room]


def _draw_table(
    picture: Picture, area: Rect, table: Table, preview: Preview, actions: PreviewActions
) -> None:
    u, theme, data = picture.unit, picture.theme, preview.data
    rows = _rows_shown(table, int(area.height / (PITCH * u) - 3.2))
    left, top = area.x + 3.2 * u, area.y + 2.4 * u
    columns = [column for column in table.columns if not column.is_blank or table.role_of(column) != IGNORED]
    first = min(preview.first_column, max(0, len(columns) - 1))
    places = [column.place for column in columns[first:]]
    widths = _widths(picture, table, rows, places, area.right - left)
    for n, (line, cells) in enumerate(rows):
        y = top + (n + 0.5) * PITCH * u
        _draw_line_number(picture, left - 0.8 * u, y, line, data)
        if (line, cells) in table.titles:
            title = elided(f"{' '.join(cells)}  (left out)", picture.font(), area.right - left - u)
            picture.text(left + 0.4 * u, y, title, theme.muted)
    x = left
    for place, width in zip(places, widths, strict=False):
        _draw_column(picture, Rect(x, top, width, len(rows) * PITCH * u), table, place, rows)
        _draw_role(picture, x, area.y + u, table, place, data, actions.correct)
        x += width + 0.3 * u
    page = Page(range(first, first + len(widths)), len(columns), actions.page)
    page.take_wheel(picture, area.cut(top=2.4 * u), "Columns", pace=1)
    if not page.is_whole:
        end = page.draw(picture, left, area.bottom - 0.7 * u, "columns")
        picture.text(end + 0.3 * u, area.bottom - 0.7 * u, f"Columns {page.label}", theme.muted)


def _widths(
    picture: Picture, table: Table, rows: Sequence[Row], places: list[int], room: float
) -> list[float]:
    """Of as many columns as fit. Room that is left over goes to those that were cut short."""
    u, widths, wanted = picture.unit, list[float](), list[float]()
    least = max(button_width(picture, label, "down") for label in _role_labels(table).values())
    for place in places:
        cells = (_cell(table, row, place)[:200] for row in rows if row not in table.titles)
        whole = max([least, *(picture.measure(cell, bold=True) + 0.8 * u for cell in cells)]) + 0.3 * u
        if widths and sum(widths) + min(whole, WIDEST_COLUMN * u) > room:
            break
        widths.append(min(whole, WIDEST_COLUMN * u))
        wanted.append(whole)
    for n, whole in enumerate(wanted):
        widths[n] = min(whole, widths[n] + max(0, room - sum(widths)))
    return [width - 0.3 * u for width in widths]


def _cell(table: Table, row: Row, place: int) -> str:
    if row == table.header:  # R gives its first column no cell there.
        return table.columns[place].heading
    cells = row[1][place:] if place == table.rest == len(table.columns) - 1 else row[1][place : place + 1]
    return table.dialect.separator.join(cells).strip(f" {table.dialect.separator}")


def _draw_column(picture: Picture, area: Rect, table: Table, place: int, rows: Sequence[Row]) -> None:
    u, role = picture.unit, table.role_of(table.columns[place])
    number = next((n for n, each in enumerate(table.shape.roles) if each.name == role), None)
    for n, row in enumerate(rows):
        if row in table.titles:
            continue
        top, bottom = (round(area.y + edge * PITCH * u) for edge in (n, n + 1))
        is_header = row == table.header
        if number is not None:
            tint = translucent(picture.fill(number), 0.3 if is_header else 0.12)
            picture.box(Rect(round(area.x), top, round(area.width), bottom - top), Style(tint))
        text = elided(_cell(table, row, place), picture.font(1, is_header), area.width - 0.7 * u)
        colour = picture.theme.muted if number is None else picture.theme.ink
        picture.text(area.x + 0.4 * u, (top + bottom) / 2, text, colour, bold=is_header)


def _role_labels(table: Table) -> dict[str, str]:
    return {**{role.name: role.label for role in table.shape.roles}, IGNORED: "Ignored"}


def _draw_role(
    picture: Picture, x: float, y: float, table: Table, place: int, data: Import, correct: Correct
) -> None:
    column, labels = table.columns[place], _role_labels(table)
    role = table.role_of(column)
    rect = dropdown(picture, x, y, labels, role, partial(_then, partial(data.with_role, place), correct))
    picture.targets[-1].name = f"{column.name}: {labels[role]}"
    doubt = data.doubt
    if doubt and doubt.key.startswith("roles.") and str(table.name_of(column)) in doubt.answers:
        _ring(picture, rect)
