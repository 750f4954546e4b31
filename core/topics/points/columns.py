"""Which columns of a table are the points: choosing others, and changing their order."""

from collections import defaultdict, deque
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from msgspec import structs

from core.base.caching import cached_on_first
from core.base.errors import InputError, within
from core.base.layout import Layout
from core.base.rows import Rows, Source
from core.em.position import Position
from core.em.run import START, Run
from core.em.scene import Edit, Row, Scene
from core.files.table.guess import guess_table
from core.files.text import open_text
from core.lessons.privacy import edits_as_read
from core.topics.points.read import layout_read, read_added, rewrite
from core.topics.points.scene import MAX_COLUMNS, OtherPoints, PointsScene, on_columns
from core.topics.points.table import POINTS, Points, read_points_of
from core.topics.points.table_editing import with_points, without_bare_points

MOST_LABELS = 30  # in a column that is offered as the truth
MAX_SOURCE_BYTES = 5_000_000  # A source is read while the window waits.
COLUMN_AXES = {"means": (1,), "covariances": (1, 2), "lines": (2,)}  # of each parameter, those over columns

Place = tuple[str | None, str | None, str | None]  # of a text in its file: encoding, sheet and files


def choices(scene: PointsScene, rows: Rows) -> list[str]:
    """The table's numeric columns; and its source's, while that file is there."""
    try:
        status = Path(scene.source or "").stat()
        is_usable = scene.source and status.st_size <= MAX_SOURCE_BYTES
        more = (
            _numeric_columns(scene.source, status.st_mtime_ns, rows.names, _place(scene)) if is_usable else ()
        )
    except (OSError, ValueError):
        more = ()
    return list(dict.fromkeys([*more, *rows.choices, *rows.names]))


def truth_name(rows: Rows) -> str:
    """The name of the column of true labels; empty if there is none."""
    name = layout_read(rows).roles.get("truth")
    return f"column {name}" if isinstance(name, int) else str(name or "")


def label_choices(rows: Rows) -> list[str]:
    """The columns that could be the truth: a few values, which repeat. Of a large table, any unused."""
    if not rows.reading or not (rows.reading.unused or truth_name(rows)):
        return []
    unused = _label_columns(rows.sources["columns"], rows) if rows.text else rows.reading.unused
    return [*filter(None, [truth_name(rows), *unused])]


@cached_on_first(1)
def _label_columns(_: Source, rows: Rows) -> list[str]:
    table = guess_table(rows.text, POINTS, layout_read(rows))
    few = [column for column in table.unused if len(column.values) <= min(MOST_LABELS, len(column.cells) / 2)]
    return [c.name for c in few if c.values and not (c.is_numeric and any("." in key for key in c.values))]


def _place(scene: PointsScene) -> Place:
    layout = scene.layout_of("data")
    return layout.encoding, layout.sheet, layout.files


def _read_source(source: Path, names: tuple[str, ...], place: Place) -> tuple[str, Points]:
    """The scene's layout may be that of a table cut from it, so the rest is guessed."""
    encoding, sheet, files = place
    opened = open_text(source, Layout(encoding=encoding, sheet=sheet, files=files, guess=True))
    return opened.text, read_points_of(opened.text, on_columns(opened.layout, names))


@lru_cache(8)
def _numeric_columns(source: str, _modified: int, names: tuple[str, ...], place: Place) -> tuple[str, ...]:
    try:
        return _read_source(Path(source), names, place)[1].numeric
    except InputError:  # It is no longer the table that these points came from.
        return ()


def with_column(run: Run, position: Position, axis: int, name: str) -> Scene:
    """Puts the named column on that axis. If it is in use already, the two change places."""
    names = list(run.model(position.moment).rows.names)
    if name in names and axis < len(names):
        names[names.index(name)] = names[axis]
    return with_columns(run, position, [*names[:axis], name, *names[axis + 1 :]])


def with_columns(run: Run, position: Position, names: Sequence[str]) -> Scene:
    """A new run. Points that were clicked in have no value in a new column, so they wait for their own."""
    scene, rows = run.scene_as(PointsScene), run.model(position.moment).rows
    columns = tuple(dict.fromkeys(names))
    if len(columns) > MAX_COLUMNS:
        raise InputError(f"{len(columns)} columns are more than the limit of {MAX_COLUMNS}")
    if sorted(columns) == sorted(rows.names):
        return _reordered(scene, run.rows, [rows.names.index(name) for name in columns])
    model = "gaussian" if scene.model == "lines" and len(columns) != 2 else scene.model
    scene = structs.replace(
        scene, columns=columns, model=model, pair=None, start={}, fixed=[], edit=[], k=run.model(START).k
    )
    if set(columns) - set(rows.choices) and scene.source:
        text, layout, clicked = _source_with(Path(scene.source), _place(scene), rows, run.rows.last_id)
        scene = structs.replace(scene, data=text, imported=True).with_layout(
            "data", on_columns(layout, columns)
        )
        scene = structs.replace(scene, truth=run.scene_as(PointsScene).truth)
    elif rows.text:
        text, clicked = rewrite(rows, run.edits_until(position.moment)), []
        if set(columns) - set(rows.names):
            text, clicked = without_bare_points(text, layout_read(rows))
        scene = scene if text == rows.text else scene.holding("data", text)
    else:  # The table is too large to be written out.
        clicked = rows.values[rows.ids > run.rows.last_id].tolist()
        removed = np.setdiff1d(run.rows.ids, rows.ids).tolist()
        scene = structs.replace(scene, edit=[Edit(after=0, remove=removed)] if removed else [])
    left = [OtherPoints(rows.names, [*map(tuple, clicked)])] if clicked else []
    return _with_own_points(scene, columns, [*scene.other_points, *left])


def _with_own_points(scene: PointsScene, columns: tuple[str, ...], waiting: list[OtherPoints]) -> PointsScene:
    own: list[Row] = [
        [value for name in columns for each, value in zip(group.columns, point, strict=False) if each == name]
        for group in waiting
        if set(group.columns) == set(columns)
        for point in group.points
    ]
    others = tuple(group for group in waiting if set(group.columns) != set(columns))
    edits = [*scene.edit, Edit(after=0, add=own)] if own else scene.edit
    return structs.replace(scene, other_points=others, edit=edits)


def _source_with(
    source: Path, place: Place, rows: Rows, last_id: int
) -> tuple[str, Layout, list[list[float]]]:
    """The source's table with these points in their rows; its layout; and the points with no row there."""
    with within(source.name):
        text, table = _read_source(source, rows.names, place)
        places = _rows_in(table, rows, last_id)
        points = dict(zip(rows.ids.tolist(), rows.values.tolist(), strict=True))
        changed = with_points(text, table.table.layout, {at: points[row] for row, at in places.items()})
        if not places or changed is None:
            raise InputError("it no longer has these points: open it afresh to use its other columns")
    return changed, table.table.layout, [point for row, point in points.items() if row not in places]


def _rows_in(table: Points, rows: Rows, last_id: int) -> dict[int, int]:
    """Each point's row in the table: one with its values, or else the one that it was corrected in."""
    free: defaultdict[tuple[float, ...], deque[int]] = defaultdict(deque)
    for place, point in zip(table.rows.tolist(), table.values.tolist(), strict=True):
        free[tuple(point)].append(place)
    own = {
        row: point
        for row, point in zip(rows.ids.tolist(), rows.values.tolist(), strict=True)
        if row <= last_id
    }
    places = {row: free[tuple(point)].popleft() for row, point in own.items() if free[tuple(point)]}
    unclaimed, shift = {place for same in free.values() for place in same}, 0
    for row in own if places else ():
        if row in places:
            shift = places[row] - row
        elif row + shift in unclaimed:
            places[row] = row + shift
            unclaimed.remove(row + shift)
    return places


def _reordered(scene: PointsScene, rows: Rows, order: list[int]) -> PointsScene:
    """The same run, with its columns in this order."""

    def reordered(values: Any, axes: tuple[int, ...] = (0,)) -> Any:
        for axis in axes:
            values = np.take(values, order, axis).tolist()
        return values

    def parameters(given: dict[str, Any]) -> dict[str, Any]:
        is_regression = scene.distance == "vertical"  # y on x is another model than x on y.
        unfit = ("lines",) if is_regression or len(order) != 2 else ()
        kept = {name: value for name, value in given.items() if name not in unfit}
        return {name: reordered(value, COLUMN_AXES.get(name, ())) for name, value in kept.items()}

    def edit(each: Edit) -> Edit:
        if each.add is not None:
            return structs.replace(each, add=[*map(reordered, each.add)])
        if each.replace is not None:
            return structs.replace(
                each, replace={row: reordered(point) for row, point in each.replace.items()}
            )
        return each if each.set is None else structs.replace(each, set=parameters(each.set))

    columns = tuple(rows.names[n] for n in order) if len(rows) else scene.columns
    return structs.replace(
        scene,
        columns=columns,
        start=parameters(scene.start),
        edit=[*map(edit, edits_as_read(scene, rows, read_added))],
    )
