"""Changing a cell or a word's count, and jumbling a text."""

import numpy as np
from msgspec import structs

from core.base.errors import InputError
from core.em import editing
from core.em.position import Position
from core.em.run import START, Run
from core.em.scene import Scene
from core.topics.spelling.channel import Channel
from core.topics.spelling.edits import MATRICES, Cell
from core.topics.spelling.lexicon import Lexicon
from core.topics.spelling.model import Spelling
from core.topics.spelling.scene import SpellingScene
from core.topics.spelling.words import tokens


def _checked(count: float) -> float:
    if not 0 <= count <= 1e30:
        raise InputError("a count must be from 0 to 1e30")
    return float(count)


def with_cell(run: Run, position: Position, cell: Cell, count: float) -> Scene:
    name, entry, scene = MATRICES[cell.kind], {cell.x + cell.y: _checked(count)}, run.scene_as(SpellingScene)
    if position.moment == START:
        edits = [edit for edit in run.edits if edit.moment == START]
        return structs.replace(
            scene, cells=scene.cells | {name: scene.cells.get(name, {}) | entry}, edit=edits
        )
    matrix = run.model_as(Spelling, position).parameters.report(run.state(position).params)[name]
    return editing.edited(run, position, set={name: matrix | entry})


def count_for(channel: Channel, cell: Cell, chance: float) -> float:
    """The count that gives a cell this probability."""
    count = chance * channel.denominator(cell) / (channel.error_rate or 1) - channel.smoothing
    if not 0 <= chance <= 1 or count < 0:
        raise InputError("no count gives that: a probability runs from what smoothing gives, up to 1")
    return count


def count_for_prior(lexicon: Lexicon, word: str, prior: float, unlisted: float) -> float:
    """The count that gives a word this prior, beside the share that is kept for unlisted words."""
    if prior >= 1 - unlisted:
        raise InputError(f"no count gives that: the listed words share {1 - unlisted:.3g}")
    others = lexicon.total - float(lexicon.counts[lexicon.id(word)])
    return others * prior / (1 - unlisted - prior)


def with_word(run: Run, word: str, count: float) -> Scene:
    scene = run.scene_as(SpellingScene)
    return structs.replace(scene, counts=scene.counts | {word: _checked(count)})


def jumbled(text: str, seed: int) -> str:
    """Each word keeps its first and last letter, and the others are shuffled."""
    random, letters = np.random.default_rng(seed), list(text)
    for start, end, _ in tokens(text):
        inner = [n for n in range(start + 1, end - 1) if text[n].isalpha()]
        for place, source in zip(inner, random.permutation(inner).tolist(), strict=True):
            letters[place] = text[source]
    return "".join(letters)
