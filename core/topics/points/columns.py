"""Which two columns of a table are the points: choosing others, swapping them, and saving only them."""

from collections import defaultdict, deque
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from msgspec import structs

from core.em import START, Run
from core.errors import InputError, within
from core.formats.table import read_columns
from core.formats.table_editing import with_points
from core.formats.text import read_text
from core.position import Position
from core.privacy import edits_as_read
from core.rows import Rows
from core.scene import Edit, Scene
from core.topics.points import data
from core.topics.points.plane import PointsScene

MAX_SOURCE_BYTES = 5_000_000  # A source is read while the window waits.
SWAPPED_AXES = {"means": (1,), "covariances": (1, 2), "lines": (2,)}  # those of each parameter that are x, y


def choices(scene: PointsScene, rows: Rows) -> list[str]:
    """The table's numeric columns; and its source's, while that file is there."""
    try:
        status = Path(scene.source or "").stat()
        is_usable = scene.source and status.st_size <= MAX_SOURCE_BYTES
        more = _numeric_columns(scene.source, status.st_mtime_ns, rows.names) if is_usable else ()
    except (OSError, ValueError):
        more = ()
    return list(dict.fromkeys([*more, *rows.choices, *rows.names]))


@lru_cache(8)
def _numeric_columns(source: str, _modified: int, names: tuple[str, ...]) -> tuple[str, ...]:
    try:
        return read_columns(read_text(Path(source)), names).numeric
    except InputError:  # It is no longer the table that these points came from.
        return ()


def with_column(run: Run, position: Position, axis: int, name: str) -> Scene:
    """A new run. Points that were clicked in become rows of the table, and come back with their columns."""
    scene, rows = run.scene, run.model(position.moment).rows
    assert isinstance(scene, PointsScene)
    if name == rows.names[1 - axis]:
        return _swapped(scene, run.rows)
    columns = (name, rows.names[1]) if axis == 0 else (rows.names[0], name)
    scene = structs.replace(scene, columns=columns, start={}, fixed=[], edit=[], k=run.model(START).k)
    if name not in rows.choices and scene.source:
        return structs.replace(scene, data=_source_with(Path(scene.source), rows), imported=True)
    if rows is run.rows:
        return scene
    if not rows.text:  # The table is too large to be written out.
        removed = np.setdiff1d(run.rows.ids, rows.ids).tolist()
        return structs.replace(scene, edit=[Edit(after=0, remove=removed)] if removed else [])
    return scene.holding("data", data.rewrite(rows))


def _source_with(source: Path, rows: Rows) -> str:
    """The source's table with exactly these points. Each keeps the other cells of its row there."""
    with within(source.name):
        table = read_columns(text := read_text(source), rows.names)
        unmatched: defaultdict[tuple[float, ...], deque[int]] = defaultdict(deque)
        for row, point in zip(table.rows.tolist(), table.values.tolist(), strict=True):
            unmatched[tuple(point)].append(row)
        points = {}
        for new_row, point in enumerate(rows.values.tolist(), start=table.row_count + 1):
            same = unmatched[tuple(point)]
            points[same.popleft() if same else new_row] = point
        is_related = any(row <= table.row_count for row in points)
        if not is_related or (changed := with_points(text, rows.names, points)) is None:
            raise InputError("it no longer has these points: open it afresh to use its other columns")
    return changed


def _swapped(scene: PointsScene, rows: Rows) -> PointsScene:
    """The same run, mirrored."""

    def parameters(given: dict[str, Any]) -> dict[str, Any]:
        is_regression = scene.distance == "vertical"  # y on x is another model than x on y.
        kept = {name: value for name, value in given.items() if not (is_regression and name == "lines")}
        return {name: np.flip(value, SWAPPED_AXES.get(name, ())).tolist() for name, value in kept.items()}

    def edit(each: Edit) -> Edit:
        if each.add is not None:
            return structs.replace(each, add=[point[::-1] for point in each.add])
        if each.replace is not None:
            return structs.replace(each, replace={row: point[::-1] for row, point in each.replace.items()})
        return each if each.set is None else structs.replace(each, set=parameters(each.set))

    columns = (rows.names[1], rows.names[0]) if len(rows) else scene.columns
    return structs.replace(
        scene, columns=columns, start=parameters(scene.start), edit=[*map(edit, edits_as_read(scene, rows))]
    )


def in_use(scene: PointsScene) -> PointsScene:
    """A row with a missing cell keeps its place, since edits name rows by number."""
    rows = data.read(scene.data or "", scene)
    if rows.width <= 2:
        return scene
    values = np.full((rows.last_id, 2), np.nan)
    values[rows.ids - 1] = rows.values
    cut, edits = structs.replace(rows, values=values), edits_as_read(scene, rows)
    # A heading such as 2019 or # passes for a point or a comment, unless a first column shows what it is.
    for text in (data.write(cut), data.write(cut, numbered=True)):
        with suppress(InputError):
            if np.array_equal(read_columns(text, rows.names).values, rows.values):
                return structs.replace(scene, data=text, columns=rows.names, edit=edits)
    text = data.write(structs.replace(cut, names=("x", "y")))
    return structs.replace(scene, data=text, columns=None, edit=edits)
