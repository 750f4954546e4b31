"""The mouse and fingers, passed on to the surface that they are over."""

from collections.abc import Callable
from functools import partial

from gui.frame.menus import Item
from gui.host.services import host
from gui.picture.picture import Cursor, Point
from gui.picture.rect import Rect
from gui.picture.surface import Surface
from gui.picture.theme import FINGER
from gui.picture.wheel import NOTCH
from gui.web.bridge import Bridge
from gui.web.popups import Menu
from gui.web.reach import Reach, Spot


class Pointer:
    """Passes on the taps, drags and pinches that `page/pointer.js` has told apart."""

    def __init__(self, bridge: Bridge, menu: Menu, reach: Callable[[], Reach]) -> None:
        self._bridge, self._menu, self._reach = bridge, menu, reach
        self._meant: list[Spot] = []  # by the finger that is down
        self._landed: Point = (0, 0)  # in the page
        self._slip: Point = (0, 0)  # from the finger to what it aimed at, kept while it drags
        self._swiped: Point | None = None  # where a finger is that has nothing to drag

    def act(
        self, surface: Surface, pane: Rect, event: str, point: Point, finger: bool, by: list[float]
    ) -> None:
        """`point` is in the surface, which lies at `pane` in the page."""
        if event in ("press", "double", "right"):
            host.is_touched, self._meant, self._slip, self._swiped = finger, [], (0, 0), None
            if finger:
                self._aim((pane.x + point[0], pane.y + point[1]), point)
        if event != "release":  # A tap beside a dot adds another, but a drag or a long press means the dot.
            host.slack = FINGER / 3 if finger and event in ("move", "right") else 0
        if event == "wheel":
            surface.turn_wheel(point, round(by[0]), round(by[1]))
        elif event == "pinch":
            surface.pinch(point, by[0])
        elif self._meant and (finger or event == "cancel"):
            self._pass_on(self._meant[0].surface, event, (point[0] + self._slip[0], point[1] + self._slip[1]))
        else:
            self._pass_on(surface, event, point, finger)

    def _aim(self, in_page: Point, in_pane: Point) -> None:
        self._landed, self._meant = in_page, self._reach().meant(in_page)
        if self._meant:
            x, y = _within(self._meant[0], in_page)
            self._slip = x - in_pane[0], y - in_pane[1]

    def _pass_on(self, surface: Surface, event: str, point: Point, finger: bool = True) -> None:
        aimed = self._meant[0].target if self._meant else None
        match event:
            case "press":
                surface.press(point, aimed)
                self._swiped = point if finger and not (aimed and aimed.drag) else None
            case "double":
                surface.double_click(point, aimed)
            case "right":
                surface.right_click(point)
            case "move" if self._swiped:
                self._swipe(surface, self._swiped, point)
            case "move":
                target = surface.move(point)
                cursor = target.cursor if target else Cursor.ARROW
                tip = target.name if target and target.tip else ""
                self._bridge.update("cursor", pane=surface.name, cursor=cursor.value, tip=tip)
            case "release":
                self._swiped = None
                if not (surface.is_clicking and self._ask_which(surface, point)):
                    surface.release(point)
            case "cancel":
                self._swiped = None
                surface.abandon_drag()
            case "leave":
                surface.leave()

    def _ask_which(self, surface: Surface, point: Point) -> bool:
        """A tap that several controls answer to lists them. Says whether it has."""
        taps = [spot for spot in self._meant if spot.target.action or spot.target.click]
        named = {spot.target.name: spot for spot in reversed(taps)}
        if len(named) < 2:
            return False
        items = [Item(name, partial(_tap, spot, self._landed)) for name, spot in reversed(named.items())]
        surface.abandon_drag()
        self._menu.open(surface.name, Rect.around(*point, FINGER / 2), items)
        return True

    def _swipe(self, surface: Surface, last: Point, point: Point) -> None:
        """It scrolls, as a wheel would. It does not zoom: a pinch does that."""
        self._swiped, notch = point, NOTCH / (3 * surface.picture.unit)
        surface.abandon_drag()
        if any(target.scroll or target.pan for target in surface.under(last)):
            surface.turn_wheel(last, round(notch * (point[0] - last[0])), round(notch * (point[1] - last[1])))


def _within(spot: Spot, in_page: Point) -> Point:
    """The target's nearest point, in its surface."""
    x, y = spot.nearest(in_page)
    return x - spot.rect.x + spot.target.rect.x, y - spot.rect.y + spot.target.rect.y


def _tap(spot: Spot, in_page: Point) -> None:
    spot.surface.press(point := _within(spot, in_page), spot.target)
    spot.surface.release(point)
