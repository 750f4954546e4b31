"""What the stage does to a scene of translation."""

from typing import Any

from msgspec import structs

from core.base.errors import InputError
from core.em import editing
from core.em.position import Position
from core.em.run import START, Run
from core.em.scene import Scene
from core.topics.translation.model import Translation
from core.topics.translation.read import read_pairs


def with_entry(run: Run, position: Position, foreign: str, english: str, value: float) -> Scene:
    """The word's other entries are rescaled to make room."""
    if not 0 <= value <= 1:
        raise InputError("a probability must be from 0 to 1")
    model = run.model_as(Translation, position)
    e = model.pairs.english.ids[english]
    others = model.parameters.by_word(run.state(position).params, e)
    others.pop(foreign, None)
    if not (total := sum(others.values())) and value < 1:
        raise InputError("the rest of this row is 0, so raise one of those instead")
    row = {f: p / total * (1 - value) for f, p in others.items()} | {foreign: value}
    # A `set` replaces the one before it at this step, so it must carry that one's rows too.
    table = dict(editing.start_of(run)["start"].get("table", {})) if position.moment == START else {}
    for edit in run.edits_at.get(position.moment, [])[-1:]:
        table |= (edit.set or {}).get("table", {})
    return editing.edited(run, position, set={"table": table | {model.pairs.name(e): row}})


def with_model(run: Run, position: Position, number: int) -> Scene:
    """From this step on. Model 2 takes over Model 1's table."""
    if position.moment != START:
        return editing.edited(run, position, set={"model": number})
    start = {name: value for name, value in run.scene.start.items() if name == "table"}
    return anew(run, position, model=number, start=start)


def with_pair(run: Run, position: Position, row: int | None, text: str) -> Scene:
    """A new pair if there is no row. No text removes the row."""
    pairs = read_pairs(text, tokenised=True)  # The edit keeps it as typed.
    if row is None:
        return editing.edited(run, position, add=pairs) if pairs else run.scene
    if not pairs:
        return editing.edited(run, position, remove=[row])
    return editing.edited(run, position, replace={str(row): pairs[0]})


def anew(run: Run, position: Position, **keys: Any) -> Scene:
    """A new run on the pairs as they are at this position."""
    edits = editing.restarted(run, position, start={}).edit
    return structs.replace(run.scene, **({"edit": edits, "start": {}, "fixed": []} | keys))
