"""What the window does to a speech scene."""

from collections.abc import Callable
from typing import Any

from msgspec import structs

from core.base.errors import InputError
from core.em.editing import edited
from core.em.position import Position
from core.em.reading import SMALL_BYTES, text_of
from core.em.run import Run
from core.em.scene import Scene
from core.topics.speech.inputs import lexicon_of
from core.topics.speech.pronunciations import (
    Automaton,
    Fork,
    PhoneArc,
    automaton,
    plain_phones,
    read_entry,
    written,
)
from core.topics.speech.scene import STATES, SpeechScene

# All that belongs to one lexicon, or to one set of recordings.
CLEARED: dict[str, Any] = {
    **dict.fromkeys(["lexicon", "lexicon_file", "recordings", "synthesised", "audio", "input", "input_file"]),
    **dict.fromkeys(["corpus", "takes", "heard"]),
    **{"iterations": None, "edit": [], "start": {}, "states": STATES, "without": "nothing", "why_not": ""},
}


def with_line(run: Run, _: Position, entry: int | None, text: str) -> Scene:
    """The lexicon with this entry's line retyped or removed, or with a new one. Comments stay."""
    scene, lexicon = run.scene_as(SpeechScene), lexicon_of(run)
    if len(lexicon.counts) > SMALL_BYTES // 50:
        raise InputError("this lexicon is too large to edit on the stage: edit its file")
    if text.strip():
        read_entry(text)
    lines = text_of(run.topic.data, scene, "lexicon").text.rstrip("\n").split("\n")
    place = len(lines) if entry is None else int(lexicon.lines[entry]) - 1
    comment = "".join(lines[place].partition(" #")[1:]) if entry is not None else ""
    lines[place : place + 1] = [text.strip() + comment] if text.strip() else []
    return structs.replace(scene, lexicon="\n".join(lines).lstrip("\n") + "\n", lexicon_file=None)


def line_of(run: Run, entry: int, forks: Automaton | None = None, count: float | None = None) -> str:
    lexicon = lexicon_of(run)
    count = lexicon.counts[entry] if count is None else count
    return f"{lexicon.name(entry)} {count:.15g} {written(lexicon.forks(entry) if forks is None else forks)}"


def with_count(run: Run, position: Position, entry: int, count: float) -> Scene:
    return with_line(run, position, entry, line_of(run, entry, count=count))


def with_fork(
    run: Run, position: Position, entry: int, state: int, change: Callable[[Fork], Automaton]
) -> Scene:
    """`change` gives what takes the place of the arcs out of this state."""
    forks = lexicon_of(run).forks(entry)
    changed = (*forks[:state], *change(forks[state]), *forks[state + 1 :])
    return with_line(run, position, entry, line_of(run, entry, changed))


def with_stay(run: Run, position: Position, w: int, j: int, chance: float) -> Scene:
    stay = run.state(position).params["stay"].copy()
    stay[w, j] = chance
    return edited(run, position, set={"stay": stay.tolist()})


def _sharing(fork: Fork, total: float) -> Fork:
    """The arcs, rescaled to this total in the proportions that they had."""
    old = sum(arc.chance for arc in fork)
    return tuple(PhoneArc(arc.phones, total * (arc.chance / old if old else 1 / len(fork))) for arc in fork)


def _typed(text: str) -> tuple[str, ...]:
    if not text.strip() or set(text) & set("()|#"):
        raise InputError("type one or more phones, or - for an arc that says nothing")
    return tuple(phone for phone in plain_phones(text).split() if phone != "-")


def chance_set(fork: Fork, arc: int, chance: float) -> Automaton:
    if not 0 <= chance <= 1:
        raise InputError("a probability must be from 0 to 1")
    others = _sharing((*fork[:arc], *fork[arc + 1 :]), 1 - chance)
    return ((*others[:arc], PhoneArc(fork[arc].phones, chance), *others[arc:]),)


def renamed(fork: Fork, arc: int, text: str) -> Automaton:
    return ((*fork[:arc], PhoneArc(_typed(text), fork[arc].chance), *fork[arc + 1 :]),)


def branched(fork: Fork, text: str) -> Automaton:
    share = 1 / (len(fork) + 1)
    return ((*_sharing(fork, 1 - share), PhoneArc(_typed(text), share)),)


def extended(fork: Fork, text: str) -> Automaton:
    return (fork, *automaton(plain_phones(text)))


def without_arc(fork: Fork, arc: int) -> Automaton:
    return (_sharing((*fork[:arc], *fork[arc + 1 :]), 1),) if len(fork) > 1 else ()
