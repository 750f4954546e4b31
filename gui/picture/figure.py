"""A picture that is drawn to be exported, and what a view can tell one."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from core.explain.formula import Quantity
from core.explain.numbers import Numbers
from core.export.exhibits import Exhibit
from gui.picture.excerpt import Excerpt
from gui.picture.marks import Mark
from gui.picture.picture import Picture
from gui.picture.theme import Look

P = ParamSpec("P")
T = TypeVar("T")
REST = "rest"  # the part that has whatever is in no other


class Figure(Picture):
    """A picture without controls, which remembers the parts, trees, machines and tables drawn into it."""

    def __init__(self, look: Look, width: float, height: float) -> None:
        super().__init__(look, width, height)
        self.furniture = False
        self.exhibits: list[Callable[[], Exhibit]] = []
        self.last_panel: Numbers | None = None  # if it is one of several
        self.inside: tuple[str, ...] = ()  # the parts that are being drawn, the outermost first
        self._parts: dict[object, tuple[str, ...]] = {}  # by a mark's key, or by the excerpt

    @property
    def quantities(self) -> list[Quantity]:
        """Each number on show, once."""
        return list({t.quantity.address: t.quantity for t in self.targets if t.quantity}.values())

    @property
    def parts(self) -> list[str]:
        """Their names, also of those that have been left out."""
        return list(dict.fromkeys(name for names in self._parts.values() for name in names))

    def add(self, mark: Mark, key: Hashable = None) -> None:
        super().add(mark, key)
        self._parts[mark if key is None else (type(mark), key)] = self.inside or (REST,)

    def note_excerpt(self, excerpt: Excerpt) -> None:
        super().note_excerpt(excerpt)
        if self.inside and excerpt in self.excerpts:
            self._parts[excerpt] = self.inside

    def keep(self, keeps: Callable[[tuple[str, ...]], bool]) -> None:
        """`keeps` takes the parts that something lies in."""
        self.marks = {key: each for key, each in self.marks.items() if keeps(self._parts.get(key, (REST,)))}
        self.excerpts = [
            each for each in self.excerpts if each not in self._parts or keeps(self._parts[each])
        ]


def exhibit(picture: Picture, make: Callable[[], Exhibit]) -> None:
    """For a view to say what it draws, so that CSV and LaTeX can have it too."""
    if isinstance(picture, Figure):
        picture.exhibits.append(make)


def last_panel(picture: Picture) -> Numbers | None:
    """A plot whose axes grow with the run takes them from this step, so that all panels have the same."""
    return picture.last_panel if isinstance(picture, Figure) else None


@contextmanager
def in_part(picture: Picture, name: str) -> Iterator[None]:
    """What is drawn here can be left out of a figure, or exported alone. Parts may lie inside others."""
    if not isinstance(picture, Figure):
        yield
        return
    outer, picture.inside = picture.inside, (*picture.inside, name)
    yield
    picture.inside = outer


def named_part(name: str) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """`in_part` for a whole function that takes the picture, or a method of an object that has it."""

    def decorate(draw: Callable[P, T]) -> Callable[P, T]:
        @wraps(draw)
        def drawn(*arguments: P.args, **keys: P.kwargs) -> T:
            owner: Any = arguments[0]
            picture = next((each for each in arguments if isinstance(each, Picture)), None) or owner.picture
            with in_part(picture, name):
                return draw(*arguments, **keys)

        return drawn

    return decorate
