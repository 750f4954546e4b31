"""An import that the user may look at and correct, and what is to be done with it then."""

from collections.abc import Callable
from dataclasses import dataclass

from core.em.scene import Scene
from core.lessons.importing import Import


@dataclass
class Preview:
    """An import and its destination. `data` is replaced at each correction."""

    data: Import
    base: Scene | None = None  # the scene on the stage, if it is to go into that
    change: Callable[[Import], object] | None = None  # which puts it there; else it is a new document
    may_move: bool = True  # to another tab, or another key
    warning: str = ""  # of what another reading would cost
    first_column: int = 0  # on show
