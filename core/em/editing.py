"""What a change in the window does to a scene. Each function gives a new scene and alters nothing."""

from collections import defaultdict, deque
from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any

import numpy as np
from msgspec import structs

from core.base.errors import InputError
from core.base.layout import Layout
from core.base.rows import Rows
from core.em.position import Position
from core.em.run import START, Run, drawn_start
from core.em.scene import TRUTH_KEYS, Edit, Scene, joined
from core.files.text import filled_lines


def start_of(run: Run) -> dict[str, Any]:
    """The keys that write down the run's start, as it is on show."""
    return run.model(START).parameters.as_start(run.state(Position()).params) | {"restarts": 1}


def edited(run: Run, position: Position, **operation: Any) -> Scene:
    """One more edit, made at this position. Those made at later positions are dropped."""
    scene, moment = run.scene, position.moment
    edits = run.edits_until(moment)
    new = Edit(after=moment.after, at_e_step=moment.at_e_step, **operation)
    if moment.after == scene.iterations:
        scene = structs.replace(scene, iterations=None)  # An edit at the last step needs steps after it.
        if scene.restarts > 1:  # Run for longer, another start might win.
            scene = structs.replace(
                scene, **run.model(START).parameters.as_start(run.iterations[0].learned), restarts=1
            )
    if moment == START and (len(run.rows) or not new.changes_rows):
        # A default start is drawn from the data: write it down, so that this edit does not move it.
        scene = structs.replace(scene, **start_of(run))
        fixed = run.model(moment).parameters.fixed if new.fixed is None else new.fixed
        scene = structs.replace(scene, start=scene.start | (new.set or {}), fixed=fixed)
        edits = [edit for edit in edits if edit.changes_rows]
        if not new.changes_rows:
            return structs.replace(scene, edit=edits)
    return structs.replace(scene, edit=_appended(edits, new))


def _appended(edits: list[Edit], new: Edit) -> list[Edit]:
    """Like edits in a row merge, so that a hundred clicks are one list of points."""
    if edits and (last := edits[-1]).moment == new.moment:
        if isinstance(last.add, list) and isinstance(new.add, list) and _alike([*last.add, *new.add]):
            return [*edits[:-1], structs.replace(last, add=last.add + new.add)]
        if last.replace and new.replace and _alike([*last.replace.values(), *new.replace.values()]):
            return [*edits[:-1], structs.replace(last, replace=last.replace | new.replace)]
        if last.set and new.set:
            return [*edits[:-1], structs.replace(last, set=last.set | new.set)]
    return [*edits, new]


def _alike(rows: list[Any]) -> bool:
    return len(set(map(type, rows))) == 1


def restarted(run: Run, position: Position, **changes: Any) -> Scene:
    """A new run on the data as it is at this position, from a default start unless one is given."""
    model, edits = run.model(position.moment), _at_start(run.edits_until(position.moment))
    reshaped = any(key not in ("start", "seed", "restarts") for key in changes)
    defaults: dict[str, Any] = {
        "start": {},
        "k": model.k,
        "fixed": [] if reshaped else model.parameters.fixed,
        "edit": edits,
    }
    if "start" in changes:
        defaults["restarts"] = 1
    elif not reshaped:  # What is fixed is known, so a new guess leaves it alone.
        drawn = drawn_start(model, changes.get("seed", run.scene.seed))
        defaults |= model.parameters.as_drawn_start(
            model.parameters.keeping_fixed(drawn, run.state(position).params)
        )
    if reshaped:
        defaults |= {"iterations": None, "erratum": ""}
    used = {key: value for key, value in defaults.items() if key not in run.scene.unused_keys}
    return structs.replace(run.scene, **(used | changes))


def _at_start(edits: list[Edit]) -> list[Edit]:
    """Those that change the rows, moved to the start."""
    moved = []
    for adds_numbers, alike in groupby(edits, attrgetter("adds_numbers")):
        if adds_numbers:
            moved.append(joined(alike))
        else:
            moved += [structs.replace(edit, after=0, at_e_step=False) for edit in alike if edit.changes_rows]
    return moved


def _differences(before: list[Any], after: list[Any]) -> tuple[list[int], list[int]]:
    """The places of the rows that only `before` has, and of those that only `after` has."""
    # The ends are matched first, so that among equal rows the one that changes is the one typed over.
    most = min(len(before), len(after))
    head = next((n for n in range(most) if before[n] != after[n]), most)
    tail = next((n for n in range(most - head) if before[-1 - n] != after[-1 - n]), most - head)
    places: defaultdict[str, deque[int]] = defaultdict(deque)
    for n in range(head, len(before) - tail):
        places[repr(before[n])].append(n)
    new = []
    for n in range(head, len(after) - tail):
        if same := places[repr(after[n])]:
            same.popleft()
        else:
            new.append(n)
    return sorted(n for left in places.values() for n in left), new


def _retyped(run: Run, position: Position, typed: Rows) -> Scene:
    """The edits that turn the present rows into the typed ones; rows that are the same keep their numbers."""
    old = run.model(position.moment).rows
    before, after = old.values.tolist(), typed.values.tolist()
    gone, new = _differences(before, after)
    rows = [after[n] for n in new]
    if in_full := _lines_changed(run, position, typed):
        gone, rows = in_full
    ids = old.ids[gone].tolist()
    parts = {
        "remove": ids[len(rows) :],
        "replace": dict(zip(map(str, ids), rows, strict=False)),
        "add": rows[len(ids) :],
    }
    operations = [{name: part} for name, part in parts.items() if part]
    if not operations:
        return run.scene
    scene = edited(run, position, **operations[0])
    more = [Edit(after=position.moment.after, at_e_step=position.is_e_step, **op) for op in operations[1:]]
    scene = structs.replace(scene, edit=[*scene.edit, *more])
    return _without_truth(scene) if min(len(gone), len(rows)) > 1 else scene


def _lines_changed(run: Run, position: Position, typed: Rows) -> tuple[list[int], list[str]] | None:
    """In a table with more columns than are in use: the places of the lines that went, and the new lines."""
    old = run.model(position.moment).rows
    if run.scene.data_file:  # A line of it would bring its other cells into the lesson.
        return None
    if not (typed.text and old.text and typed.width == old.width > len(old.columns)):
        return None
    try:
        before, after = _lines_of(_read_typed(run, data_text(run, position))[1]), _lines_of(typed)
        gone, new = _differences(before, after)
        lines = [after[n] for n in new]
        reads_alone = run.topic.data.read_added(lines, old).tolist() == typed.values[new].tolist()
    except InputError:  # A line may be ambiguous without its table.
        return None
    return (gone, lines) if reads_alone and len(before) == len(old) else None


def _lines_of(rows: Rows) -> list[str]:
    lines = rows.text.split("\n")
    return [lines[number - 1] for number in rows.lines.tolist()]


def _without_truth(scene: Scene) -> Scene:
    blank = type(scene)(topic=scene.topic)
    return structs.replace(scene, **{key: getattr(blank, key) for key in TRUTH_KEYS if hasattr(scene, key)})


def typed(run: Run, position: Position, text: str) -> Scene:
    """The data as typed in the drawer. At the start it is the scene's data; later it is edits."""
    scene, rows = _read_typed(run, text)
    if position.moment != START:
        return _retyped(run, position, rows)
    if _hides_columns(run) and _is_same_table(run.rows, rows):
        if rows.names not in ((), run.rows.names) or set(rows.choices) - set(run.rows.choices):
            raise InputError(
                "some columns are not shown and would be lost; undo the changes to the rows first"
            )
        return _retyped(run, position, rows)
    gone, new = _differences(run.rows.values.tolist(), rows.values.tolist())
    if gone != new or len(gone) > 1:  # It is more than one row mended in its place.
        scene = _without_truth(scene)
    start_would_move = len(run.rows) and run.learner().start_follows_rows
    if start_would_move or any(edit.set for edit in run.edits_at.get(START, [])):
        scene = structs.replace(scene, **start_of(run))
    return run.topic.data.fitted(scene, rows)


def _hides_columns(run: Run) -> bool:
    """After a click the drawer shows only the columns in use. Typing there must not replace the rest."""
    if run.topic.data.rewrite or run.model(START).rows is run.rows:
        return False
    return bool(run.rows.reading and run.rows.reading.unused)


def _is_same_table(old: Rows, typed: Rows) -> bool:
    """Unless most of its header is new."""
    return 2 * len(set(typed.names) - set(old.names)) <= len(typed.names)


def _read_typed(run: Run, text: str) -> tuple[Scene, Rows]:
    """The chosen columns hold for as long as the table has them."""
    scene = structs.replace(
        run.scene.holding(run.topic.data.key, text), edit=[], fixed=run.model(START).parameters.fixed
    )
    scene, blank = without_stale_layouts(scene, run.scene), type(scene)(topic=scene.topic)
    optional = [key for key in run.topic.data.reading_keys if getattr(blank, key) is None]
    bare = structs.replace(scene, **dict.fromkeys(optional))
    try:
        rows = run.topic.data.read(text, scene)
    except InputError as error:
        if error.line or not optional:
            raise
        return bare, run.topic.data.read(text, bare)
    # Rows written out for the drawer are in the chosen order already: columns [2, 1] would swap them back.
    swapped = rows.names != run.rows.names and rows.names[::-1] == run.rows.names
    return (bare, run.topic.data.read(text, bare)) if swapped else (scene, rows)


def without_stale_layouts(scene: Scene, before: Scene) -> Scene:
    """A layout that came with its text goes with it, unless the table's top is as it was."""

    def holds(key: str, layout: Layout) -> bool:
        if layout is not before.layout.get(key):
            return True
        old, new = getattr(before, key, None), getattr(scene, key, None)
        if not (old and new):
            return (old, before.files.get(key)) == (new, scene.files.get(key))
        top = max(layout.header or 0, layout.first_row or 0, 1)
        return bool(old is new or old.split("\n", top)[:top] == new.split("\n", top)[:top])

    layouts = {key: layout for key, layout in scene.layout.items() if holds(key, layout)}
    return scene if layouts == scene.layout else structs.replace(scene, layout=layouts)


def is_typed_afresh(scene: Scene, before: Scene) -> bool:
    """Whether its data is its only table, and has no line of the old."""
    if before.data is None or scene.data is None or getattr(scene, "test", None):
        return False
    return not set(filled_lines(scene.data)) & set(filled_lines(before.data))


def has_new_row_edit(scene: Scene, before: Scene) -> bool:
    return bool(scene.edit) and scene.edit[-1].changes_rows and scene.edit[-1] not in before.edit


def data_text(run: Run, position: Position) -> str:
    """The scene's own text while that is still the data, else the present rows."""
    rows = run.model(position.moment).rows
    text: str | None = getattr(run.scene, run.topic.data.key)
    if rows is run.rows and text is not None:
        return text
    if run.topic.data.rewrite:
        return run.topic.data.rewrite(rows, run.edits_until(position.moment))
    return run.topic.data.write(rows)


def with_fixed_toggled(
    run: Run, position: Position, parameter: str, components: Sequence[int] | None = None
) -> Scene:
    """By default, for the whole parameter."""
    parameters = run.model(position.moment).parameters
    masks = {name: mask.copy() for name, mask in parameters.is_fixed.items()}
    places = ... if components is None else list(components)
    masks[parameter][places] = not masks[parameter][places].all()
    fixed: list[str] = []
    for name, mask in masks.items():
        entries = (f"{name}.{parameters.key(name, j)}" for j in np.flatnonzero(mask).tolist())
        fixed += [name] if mask.all() else entries
    return edited(run, position, fixed=fixed)
