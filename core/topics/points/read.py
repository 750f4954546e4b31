"""Points as rows: from a table, from an edit, and back to text."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np
from msgspec import structs

from core.base.errors import InputError
from core.base.layout import GUESSED, Layout, Reading
from core.base.notice import Notice, counted, listed
from core.base.rows import Array, Rows, Source, numbered, text_array
from core.em.reading import SMALL_BYTES
from core.em.scene import Edit, Row, Scene
from core.files.table.cells import as_csv
from core.topics.points.image import image_of, read_image
from core.topics.points.scene import MAX_COORDINATE, PointsScene, on_columns
from core.topics.points.table import read_points_of
from core.topics.points.table_editing import spelled, with_points
from core.topics.points.units import Units
from resources import FOLDER


def read_points(text: str, scene: PointsScene) -> Rows:
    """The source `columns` has what edits must not change: the standard units, and the true labels."""
    if scene.image or scene.example_image:
        return _rows_of_image(text, scene)
    table = read_points_of(text, scene.layout_of("data"))
    notices = []
    if table.skipped:
        lines = f"{'lines' if len(table.skipped) > 1 else 'line'} {listed(table.skipped)}"
        notices.append(
            Notice("skipped", f"Left out {counted(len(table.skipped), 'row')} with a missing cell: {lines}.")
        )
    opened = Units.of(table.values)._asdict()
    if table.truth:
        opened |= {"labels": text_array(table.truth.names), "codes": table.truth.codes}
    return Rows(
        table.values,
        table.rows,
        table.lines,
        table.row_count,
        table.names,
        table.numeric,
        tuple(notices),
        table.width,
        table.indices,
        text if len(text) <= SMALL_BYTES else "",
        sources={"columns": Source(opened)},
        reading=table.reading,
    )


def _rows_of_image(text: str, scene: PointsScene) -> Rows:
    """Empty rows, which the image's own source then replaces."""
    if text.strip():
        raise InputError("this scene's points are an image's pixels, so it takes no table")
    path = FOLDER / "examples" / f"{scene.example_image}.png"
    sources = {} if scene.image else {"example_image": read_image(path)}
    reading = Reading("the colour of each pixel")
    return structs.replace(numbered(np.empty((0, 3))), sources=sources, reading=reading)


def no_text(*_: object) -> Source:
    raise InputError("this takes the name of one image")


def fitted(scene: PointsScene, rows: Rows) -> Scene:
    """The scene without a start that was for another number of columns."""
    d = rows.values.shape[1]
    if np.shape(scene.start.get("means", [[0] * d]))[-1] == d:
        return scene
    return structs.replace(scene, start={}, k=len(scene.start["means"]), pair=None)


def layout_read(rows: Rows) -> Layout:
    """The layout with which `rows.text` was read."""
    return rows.reading.layout if rows.reading else GUESSED


def read_added(added: str | Sequence[Row], rows: Rows) -> Array:
    """Lists of numbers, or lines of text: laid out like the table if they are as wide, else bare points."""
    if image_of(rows):
        raise InputError("an image's pixels cannot be added or changed")
    points, d = [row for row in added if not isinstance(row, str)], rows.values.shape[1]
    if isinstance(added, str) or not points:
        return _read_typed(added if isinstance(added, str) else "\n".join(map(str, added)), rows)
    if len(points) < len(added) or any(len(row) != d for row in points):
        raise _not_a_point(d, "[{}]")
    values = np.array(points, float)
    if not (np.abs(values) <= MAX_COORDINATE).all():
        raise InputError(f"coordinates must be finite, and no larger than {MAX_COORDINATE:g}")
    return values


def _not_a_point(d: int, form: str) -> InputError:
    if d > 2:
        return InputError(f"a point is {d} numbers, one for each column in use")
    size, example = ("one number", "1.5") if d == 1 else ("two numbers", "1.5, 3")
    return InputError(f"a point is {size}, such as {form.format(example)}")


def _read_typed(text: str, rows: Rows) -> Array:
    layout, d = Layout(guess=True), rows.values.shape[1]
    if not text.strip():
        return np.empty((0, d))
    table = read_points_of(text, layout)
    if not table.row_count or table.width < d:
        raise _not_a_point(d, '"{}"')
    if table.width not in (d, rows.width):
        raise InputError(
            f"a row needs {counted(d, 'cell')}, or as many as the table's rows, not {table.width}"
        )
    columns = rows.columns if table.width == rows.width else range(1, d + 1)
    table = read_points_of(text, on_columns(layout, columns))
    if table.skipped:
        raise InputError("a cell is missing", line=table.skipped[0])
    return table.values


def write_points(rows: Rows) -> str:
    return as_csv([rows.names, *([*map(spelled, point)] for point in rows.values.tolist())])


def rewrite(rows: Rows, edits: Sequence[Edit]) -> str:
    """`rows` are as they stand after these edits."""
    if not (rows.text.strip() and rows.width):
        return write_points(rows)
    if not edits:
        return rows.text
    points = dict(zip(rows.ids.tolist(), rows.values.tolist(), strict=True))
    typed = _typed_lines(rows, edits)
    return with_points(rows.text, layout_read(rows), points, typed) or write_points(rows)


def _typed_lines(rows: Rows, edits: Sequence[Edit]) -> dict[int, str]:
    """The rows that edits gave with all the table's columns, by number."""
    sizes = [len(read_added(edit.add, rows)) if edit.add else 0 for edit in edits]
    given: dict[int, str] = {}
    for edit, first in zip(edits, accumulate(sizes, initial=rows.last_id - sum(sizes) + 1), strict=False):
        lines = [*enumerate(edit.add if isinstance(edit.add, list) else (), start=first)]
        lines += [(int(row), line) for row, line in (edit.replace or {}).items()]
        given |= {row: line for row, line in lines if isinstance(line, str)}
    return {row: line for row, line in given.items() if _is_full(line, rows)}


def _is_full(line: str, rows: Rows) -> bool:
    return rows.width > len(rows.names) and read_points_of(line, Layout(guess=True)).width == rows.width
