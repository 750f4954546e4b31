"""The Code view: the function behind the present step, with one line lit, and its small values."""

import builtins
import keyword
import re
from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import Any

import numpy as np

from core.base.notice import counted, listed
from core.explain.listing import Listing
from core.explain.notation import SIGNIFICANT, figure
from core.explain.numbers import Numbers
from gui.picture.fonts import elided, shortened
from gui.picture.marks import Style
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.picture.theme import Colour, Theme

WIDTH, LEAST_STAGE = 30, 40  # in units
MARGIN, LINE, INDENT = 0.7, 1.3, 0.3  # in units; the last for each blank
ROOMY_LINES = 12  # A function this short has its lines further apart.
MOST_VALUES, MOST_ROWS = 30, 6  # of an array that is written out

_TOKEN = re.compile(r"#.*|\"[^\"]*\"|\.?\w+(?:\.\d+)?|\s+|.")
_BUILT_IN = frozenset(dir(builtins))


def draw_code(code: Picture, stage: Picture | None, listing: Listing, numbers: Numbers) -> None:
    """The values go under the source; or on the `stage`, where that is too narrow for its picture."""
    margin = MARGIN * code.unit
    code.box(code.rect, Style(code.theme.card))
    rest = _draw_source(code, code.rect.grown(-margin, -margin / 2), listing)
    if numbers.position.is_m_step and (fixed := numbers.run.model(numbers.position.moment).parameters.fixed):
        remark = elided(f"Fixed, so not taken from the M-step: {listed(fixed)}", code.font(), rest.width)
        code.text(rest.x, rest.y + margin / 2, remark, code.theme.notice)
        rest = rest.cut(top=3 * margin)
    values = listing.values()
    if stage:
        _draw_values(stage, stage.rect.grown(-1.6 * margin, -margin / 2), values, listing.makes)
    elif values:
        code.rule(rest.x, rest.y - margin / 3, rest.width, 1)
        _draw_values(code, rest, values, listing.makes)


def _draw_source(picture: Picture, area: Rect, listing: Listing) -> Rect:
    """Gives the room that is left under it."""
    u, lines, lit = picture.unit, listing.lines, listing.lit
    pitch = min((1.55 if len(lines) <= ROOMY_LINES else LINE) * u, area.height / len(lines))
    in_docstring = False
    for number, line in enumerate(lines):
        y = area.y + (number + 0.5) * pitch
        if number in lit:
            picture.box(
                Rect(area.x - 0.3 * u, y - pitch / 2, area.width + 0.6 * u, pitch).rounded(),
                Style(picture.theme.lit),
            )
        quotes, text = line.count('"""'), line.lstrip()
        x = area.x + (len(line) - len(text)) * INDENT * u
        if in_docstring or quotes:
            picture.text(x, y, text, picture.theme.muted)
        else:
            for run, colour, bold in _runs(text, picture.theme, listing.makes if number in lit else ""):
                x += picture.text(x, y, run, colour, bold=bold) + 0.08 * u
        in_docstring ^= quotes == 1
    return area.cut(top=len(lines) * pitch + 0.9 * u)


def _runs(line: str, theme: Theme, made: str) -> Iterator[tuple[str, Colour, bool]]:
    """Stretches of one colour and weight. The components' colours are left to the components."""
    tokens, run, style = _TOKEN.findall(line), "", (theme.ink, False)
    for token in tokens:
        if token.startswith("#"):
            own = theme.muted, False
        elif keyword.iskeyword(token):
            own = theme.alert, True
        elif token in _BUILT_IN or token[0].isdigit() or token[0] == '"':
            own = theme.notice, False
        else:
            own = style if token.isspace() else (theme.ink, token == made or run == "def ")
        if own != style and run:
            yield run, *style
            run = ""
        run, style = run + token, own
    yield run, *style


def _draw_values(picture: Picture, area: Rect, values: Mapping[str, Any], made: str) -> None:
    """The variable that is lit, then the small ones, then the sizes of the rest, as far as there is room."""
    u, theme = picture.unit, picture.theme
    tables = {name: table for name, value in values.items() if name != "_" and (table := _table(value))}
    names = sorted(tables, key=lambda name: (name != made, _is_only_a_size(tables[name], values[name])))
    left = area.x + max((picture.measure(name, bold=True) for name in names), default=0) + 0.8 * u
    room, y, left_out = int(area.height / (LINE * u)), area.y + LINE * u / 2, 0
    for name in names:
        table = _fitted(picture, tables[name], values[name], area.right - left)
        spare = 1 if left_out or name != names[-1] else 0  # a line to say what is left out
        if len(table) + spare > room:
            left_out += 1
            continue
        picture.text(area.x, y, name, theme.ink if name == made else theme.muted, bold=name == made)
        widths = _widths(picture, table)
        for row in table:
            x = left
            for cell, width in zip(row, widths, strict=False):
                picture.text(x, y, cell)
                x += width
            y += LINE * u
        room -= len(table)
    if left_out and room > 0:
        picture.text(area.x, y, f"and {left_out} more, for which there is no room", theme.muted)


def _table(value: Any) -> list[list[str]]:
    """A value's cells, or its size if it is large. Empty for what is no data."""
    if isinstance(value, dict):
        small = len(value) <= MOST_ROWS and all(np.isscalar(each) for each in value.values())
        return (
            [[_key(key), _cell(each)] for key, each in value.items()] if value and small else [[_size(value)]]
        )
    if isinstance(value, list | tuple) and not all(map(np.isscalar, value)):  # A trellis, a column a row.
        is_small = 0 < len(value) <= MOST_ROWS and all(isinstance(each, np.ndarray) for each in value)
        rows = [each.ravel() for each in value] if is_small else []
    elif np.isscalar(value) or isinstance(value, np.ndarray | list | tuple):
        array = np.atleast_2d(np.asarray(value))
        is_small = 0 < array.size <= MOST_VALUES
        rows = list(array.reshape(-1, array.shape[-1])) if is_small else []
    else:
        return []
    if not rows or len(rows) > MOST_ROWS or sum(map(len, rows)) > MOST_VALUES:
        return [[_size(value)]]
    return [[_cell(each) for each in row.tolist()] for row in rows]


def _is_only_a_size(table: list[list[str]], value: Any) -> bool:
    return isinstance(value, np.ndarray | list | tuple | dict) and table == [[_size(value)]]


def _key(key: object) -> str:
    return ", ".join(map(str, key)) if isinstance(key, tuple) else str(key)


def _cell(value: object) -> str:
    if isinstance(value, bool | str) or not isinstance(value, int | float | np.number):
        return str(value)
    if np.isnan(value):
        return "nan"
    number = float(value)
    return figure(number, 0 if number.is_integer() else SIGNIFICANT if abs(number) < 1 else 2)


def _size(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return f"{' × '.join(f'{side:,}' for side in value.shape)} values"
    return counted(len(value), "item")


def _widths(picture: Picture, table: list[list[str]]) -> list[float]:
    return [
        max(map(picture.measure, column)) + 0.7 * picture.unit for column in zip_longest(*table, fillvalue="")
    ]


def _fitted(picture: Picture, table: list[list[str]], value: Any, width: float) -> list[list[str]]:
    if sum(_widths(picture, table)) <= width + 0.7 * picture.unit:
        return table
    return [[shortened(str(value), picture.font(), width) if np.isscalar(value) else _size(value)]]
