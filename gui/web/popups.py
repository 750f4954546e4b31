"""The one field and the one menu that can be open over the pictures."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from gui.frame.menus import SEPARATOR, Item
from gui.picture.display import ValueRequest
from gui.picture.rect import Rect
from gui.picture.surface import Surface
from gui.web.bridge import Bridge

_numbers = count(1)  # A message from the page may be about a field or a menu that has closed meanwhile.


@dataclass
class _Open:
    """A field, and what has been typed in it."""

    number: int
    surface: Surface
    request: ValueRequest
    rect: Rect
    unapplied: str | None = None


class ValueField:
    """The field over a number or an input. A live one applies every key; a refused value stays open."""

    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge
        self._open: _Open | None = None
        bridge.on("field", self._hear)

    @property
    def surface(self) -> Surface | None:
        return self._open.surface if self._open else None

    def open(self, surface: Surface, request: ValueRequest) -> None:
        self.close(keep=True)
        self._open = _Open(next(_numbers), surface, request, request.rect)

    def close(self, keep: bool, live_too: bool = True) -> None:
        if (field := self._open) and (live_too or not field.request.is_live):
            self._open = None
            if keep and field.unapplied is not None:
                field.request.apply(field.unapplied)

    def _hear(self, number: int, event: str, text: str) -> None:
        if not (field := self._open) or field.number != number:
            return
        request = field.request
        if event == "input":
            field.unapplied = None if request.is_live and request.apply(text) else text
        elif event == "blur":
            self.close(keep=True)
        elif (request.amends or not request.is_live) and (field.unapplied is None or request.apply(text)):
            self._open = None if self._open is field else self._open
        elif not request.amends:
            self._bridge.send("select")

    def show(self) -> None:
        if not (field := self._open):
            self._bridge.update("field", number=0)
            return
        request = field.request
        if box := next(filter(request.is_over, field.surface.picture.targets), None):
            field.rect = box.rect  # What is typed may move the box that it is typed in.
        words = {
            "name": request.name,
            "text": request.text,
            "live": request.is_live,
            "amends": request.amends,
        }
        self._bridge.update("field", number=field.number, pane=field.surface.name, rect=field.rect, **words)


class Menu:
    """The menu that is open. A submenu takes its place, which suits a finger as well as a mouse."""

    def __init__(self, bridge: Bridge) -> None:
        self._bridge, self._number = bridge, 0
        self._items: Sequence[Item] = ()
        self._place = "", Rect(0, 0, 0, 0)
        bridge.on("menu", self._choose)

    @property
    def is_open(self) -> bool:
        return bool(self._items)

    def open(self, pane: str, under: Rect, items: Sequence[Item]) -> None:
        self._number, self._items, self._place = next(_numbers), items, (pane, under)
        self._bridge.send("menu", number=self._number, pane=pane, under=under, items=list(map(_line, items)))

    def close(self) -> None:
        if self.is_open:
            self.open(*self._place, ())

    def _choose(self, number: int, index: int | None) -> None:
        if number != self._number:
            return
        item = SEPARATOR if index is None else self._items[index]
        self.open(*self._place, item.items)
        if item.do:
            item.do()


def _line(item: Item) -> dict[str, object] | None:
    if item is SEPARATOR:
        return None
    state = {"chosen": item.is_chosen, "current": item.is_current, "opens": bool(item.items)}
    return {"label": " ".join(item.label.split()), "enabled": bool(item.do or item.items), **state}
