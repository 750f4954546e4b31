"""What the stage does to a lexicon. Each function gives a new scene."""

from typing import Any

from msgspec import structs

from core.base.errors import InputError
from core.em import editing
from core.em.position import Position
from core.em.run import START, Run
from core.em.scene import Scene
from core.topics.senses.model import Senses
from core.topics.senses.words import Word, as_lines, validate_words


def with_word(run: Run, position: Position, row: int, new: Word | None) -> Scene:
    """With this row changed, or removed. Values that were set for senses which it loses go with them."""
    model = run.model_as(Senses, position)
    old = model.lexicon.words[model.rows.index(row)]
    if new == old:
        return run.scene
    if new is None:
        if f"senses.{old.language}.{old.name}" in model.parameters.fixed:
            raise InputError(f"the scene fixes {old.name}, so it cannot be removed")
        scene = editing.edited(run, position, remove=[row])
    else:
        validate_words([new], [0])
        if new.uses < 0:
            raise InputError("a count cannot be negative")
        scene = editing.edited(run, position, replace={str(row): as_lines([new])[0]})
        if set(new.senses) == set(old.senses):
            return scene
    edits = [
        structs.replace(edit, set=_with(edit.set, old, None))
        if edit.set and edit.moment == position.moment
        else edit
        for edit in scene.edit
    ]
    start = _with(scene.start, old, None) if position.moment == START else scene.start
    return structs.replace(scene, start=start, edit=edits)


def with_chance(run: Run, position: Position, row: int, sense: str, value: float) -> Scene:
    """The word's other senses are rescaled to make room."""
    model = run.model_as(Senses, position)
    if not 0 <= value <= 1:
        raise InputError("a probability must be from 0 to 1")
    n = model.rows.index(row)
    word, p = model.lexicon.words[n], run.state(position).params["senses"][model.lexicon.links_of(n)].tolist()
    others = {name: chance for name, chance in zip(word.senses, p, strict=True) if name != sense}
    total = sum(others.values())
    chances = {name: (1 - value) * chance / total for name, chance in others.items() if total}
    chances[sense] = value
    # A `set` takes the place of the one just before it, so it repeats what that said.
    last = [edit.set or {} for edit in run.edits_at.get(position.moment, [])[-1:]]
    given = editing.start_of(run)["start"] if position.moment == START else last[0] if last else {}
    return editing.edited(run, position, set=_with(given, word, chances))


def _with(given: dict[str, Any], word: Word, chances: dict[str, float] | None) -> dict[str, Any]:
    table = given.get("senses", {})
    words = {name: each for name, each in table.get(word.language, {}).items() if name != word.name}
    table = table | {word.language: words | ({word.name: chances} if chances else {})}
    table = {language: each for language, each in table.items() if each}
    return {"senses": table} if table else {}
