"""What a lesson leaves out of the tables that were opened or pasted: they may hold names and marks."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from msgspec import structs

from core.base.rows import Array, Rows
from core.em.reading import read_text_as, text_of
from core.em.scene import Edit, Scene
from core.em.topic import DataFormat
from core.files.table.cutting import cut
from core.files.table.guess import read_table

_SECOND_CELL = re.compile(r"\w[ \t,;|\"]+\w")


def savable(scene: Scene, data: DataFormat) -> Scene:
    """The scene without drafts of imported tables, whose errors hide which columns are in use."""
    if not data.tables:
        return scene
    safe = {box: d for box, d in scene.drafts.items() if not (d.imported and _SECOND_CELL.search(d.text))}
    return structs.replace(scene, drafts=safe)


def only_columns_in_use(scene: Scene, data: DataFormat, saved: Mapping[str, Any] | None = None) -> Scene:
    """Cut imported tables to the columns in use. A typed table stays whole, as does a `saved` one."""
    for key in data.tables if scene.imported else ():
        if (text := getattr(scene, key)) and text != (saved or {}).get(key):
            scene = _with_table_cut(scene, data, key)
    pins = {name: only_columns_in_use(pin, data, saved) for name, pin in scene.pins.items()}
    return structs.replace(scene, imported=False, pins=pins)


def _with_table_cut(scene: Scene, data: DataFormat, key: str) -> Scene:
    read = read_text_as(data, scene, key, text_of(data, scene, key))
    if read is None or read.reading is None or read.reading.layout.separator is None:
        return scene  # It is no table.
    table = read_table(getattr(scene, key), data.tables[key], read.reading.layout)
    if not (table.unused or table.titles):
        return scene
    text, layout = cut(table)
    edits = edits_as_read(scene, read, data.read_added) if isinstance(read, Rows) else scene.edit
    return structs.replace(scene, edit=edits, **{key: text}).with_layout(key, layout)


def edits_as_read(scene: Scene, rows: Rows, read: Callable[[Any, Rows], Array]) -> list[Edit]:
    """A row that an edit gives as text follows the table's columns, so it is cut as the table is."""
    edits = []
    for edit in scene.edit:
        if edit.add is not None:
            added = read(edit.add, rows).tolist()
            edit = structs.replace(edit, add=added)
            rows = structs.replace(rows, last_id=rows.last_id + len(added))
        elif edit.replace is not None:
            values = read(list(edit.replace.values()), rows).tolist()
            edit = structs.replace(edit, replace=dict(zip(edit.replace, values, strict=False)))
        edits.append(edit)
    return edits
