"""What a topic is made of. Each part has defaults, so a topic names only what is its own."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from core.base.errors import InputError
from core.base.layout import Layout
from core.base.needs import Needs
from core.base.rows import Array, Rows, Source, no_rows
from core.em.model import Model
from core.em.scene import Edit, PlainScene, Row, Scene
from core.files.table.table import TableKind


class Reader(NamedTuple):
    """How a further text key is read. The result is kept from scene to scene while the text is the same."""

    read: Callable[[str, Layout], Source]
    default: Callable[[Any], Path | None] = lambda _: None  # takes the scene
    read_path: Callable[[Path, Layout], Source] | None = None  # in place of `read`, for what is not one text
    takes_path: Callable[[Path], bool] = lambda _: True  # whether `read_path` is the one for it
    read_default: Callable[[str], Source] | None = None  # in place of `read`, for the default's text


def _no_added_rows(added: str | Sequence[Row], rows: Rows) -> Array:
    raise InputError("an edit cannot add or replace rows here")


@dataclass(frozen=True)
class DataFormat:
    """How a scene's text becomes rows, and rows become text. By default there are none."""

    row_noun: str = "row"
    read: Callable[[str, Any], Rows] = lambda *_: no_rows()  # takes the text and the scene
    read_added: Callable[[str | Sequence[Row], Rows], Array] = _no_added_rows  # and the rows that they join
    write: Callable[[Rows], str] = lambda _: ""  # text that `read` gives the same values from
    key: str = "data"  # the text key that gives the rows
    reading_keys: tuple[str, ...] = ()  # other keys on which `read` depends
    sources: Mapping[str, Reader] = field(default_factory=dict)  # further text keys, such as a word list
    # The scene without what names rows or columns that newly typed data lacks.
    fitted: Callable[[Any, Rows], Scene] = lambda scene, _: scene
    # The data's own text with the edits made in it, where `write` would leave out its other columns.
    rewrite: Callable[[Rows, Sequence[Edit]], str] | None = None
    tables: Mapping[str, TableKind] = field(default_factory=dict)  # by the text keys that may hold one


class Claim(IntEnum):
    """How surely a text is a topic's."""

    NONE = 0
    LAST_RESORT = 1  # It comes after the tab on show, whatever that makes of the text.
    AT_HOME = 2  # It holds on its own tab only.
    KEPT_AT_HOME = 3  # The same; but there a fault in it is told of, and no other tab is tried.
    PLAUSIBLE = 4  # On another tab too, where it gives way to a sure claim.
    SURE = 5


def sure_if(recognises: Callable[[str], bool]) -> Callable[[str], Claim]:
    return lambda text: Claim.SURE if recognises(text) else Claim.NONE


@dataclass(frozen=True)
class Opening:
    """Which dropped files and pasted text are a topic's, and what keys they become."""

    suffixes: tuple[str, ...] = ()  # of the files that are probably its own
    claim: Callable[[str], Claim] = lambda _: Claim.NONE  # By default, it takes only what comes to its tab.
    text_keys: Callable[[str], dict[str, Any]] = lambda text: {"data": text}  # empty if it takes no text
    # The same for a folder or a file that is not text, given its tab's scene.
    path_keys: Callable[[Path, Any], dict[str, Any]] = lambda *_: {}
    borrowed_keys: tuple[str, ...] = ("data",)  # from the first example, by a command that gives none of them
    empty: Mapping[str, Any] | None = None  # the keys of a scene to show while the first example is read


@dataclass(frozen=True)
class Topic:
    """A topic's scenes, model and numbers. `package` is the `__name__` of its folder."""

    package: str
    model: Callable[[Any, Rows, Sequence[str]], Model]  # takes the scene, its present data, and what is fixed
    numbers: Callable[[Any], type[Any]]  # takes the scene, and gives a subclass of explain's `Numbers`
    scene_type: type[Scene] = PlainScene
    data: DataFormat = DataFormat()
    opening: Opening = Opening()
    # The time of one iteration without a compiler, in rows of a mixture.
    cost: Callable[[Any, Rows], float] = lambda _, rows: len(rows)
    small_cost: float = 10_000  # up to here, a run is over before a process or a compiler could help
    # What the parameters' shapes depend on, where edits can change that.
    shape: Callable[[Any, Rows], Hashable] = lambda *_: None
    needs: Callable[[Any], Needs] = lambda _: Needs()  # takes the scene

    @property
    def name(self) -> str:
        return self.package.rpartition(".")[2]

    def part(self, module: str, name: str) -> Any:
        """A function from one of its optional modules, which is imported only now. None if it has none."""
        path = f"{self.package}.{module}"
        return getattr(import_module(path), name) if find_spec(path) else None


Topics = Mapping[str, Topic]
