"""The page's window on a touch screen, without a browser, and a measure of what a finger can hit."""

from functools import cache
from itertools import product
from types import SimpleNamespace

from gui.export.subject import wait_while
from gui.picture.marks import Text
from gui.picture.theme import FINGER
from gui.web.bridge import Bridge
from gui.web.reach import spots_of
from gui.web.window import Window
from gui.workspace.workspace import Workspace
from tests.gui.plain_host import PlainSettings, PlainStore

PHONE, TABLET = (844, 390), (1024, 768)
CHROME = "Tabs", "Steps", "Timeline"


class TouchScreen:
    """The host must be one that is touched, and no desktop."""

    def __init__(self, size):
        self.workspace = Workspace(PlainSettings(), PlainStore())
        self.window = Window(Bridge(), self.workspace, SimpleNamespace(on_show=lambda _: None), *size, 1)
        self.workspace.start()
        self.settle()

    def settle(self):
        def is_busy():
            tab = self.window.tab
            return tab.session.pending or tab.session.waiting or tab.frame.unfinished

        wait_while(lambda: self.workspace.walk.busy or is_busy(), lambda: None)
        self.window.show()
        self.window.bridge.take()

    def spot(self, name):
        return next(spot for spot in spots_of(self.window.touchable) if spot.target.name.startswith(name))

    def touch(self, x, y, *events):
        """As the page does, it tells the pane that the finger has landed on."""
        surface, pane = [each for each in self.window.touchable.items() if each[1].contains(x, y)][-1]
        for event in events or ("press", "release"):
            self.window._point(surface.name, event, x - pane.x, y - pane.y, True, [])
        self.settle()

    def smallest_text(self):
        marks = (mark for surface in self.window.touchable for mark, _ in surface.picture.marks.values())
        return min(mark.font.pixels for mark in marks if isinstance(mark, Text))

    def grades(self):
        """Each control, with the largest square that it has to itself, or else one that it shares."""
        reach = self.window.reach()
        reach.area = cache(reach.area)
        least = self.window.look.finger
        for spot in spots_of(self.window.touchable):
            if spot.is_control:
                own = next((side for side in (FINGER, 24) if _answers(reach, spot, side, alone=True)), 0)
                yield spot, own, own >= least or _answers(reach, spot, least, alone=False)


def _answers(reach, spot, side, alone):
    """Whether some square of its area does, at the corners, the edges and the middle."""
    area, offsets = reach.area(spot), (0.6, side / 2, side - 0.6)

    def starts(low, length, middle):
        shares = (0, 1, *(n / 8 for n in range(1, 8) if length > 2 * side))
        return [
            min(max(middle - side / 2, low), low + length - side),
            *(low + n * (length - side) for n in shares),
        ]

    def answers(point):
        meant = reach.meant(point)
        return meant == [spot] if alone else spot in meant

    corners = product(
        starts(area.x, area.width, spot.rect.centre[0]), starts(area.y, area.height, spot.rect.centre[1])
    )
    return min(area[2:]) > side - 0.01 and any(
        all(answers((x + right, y + down)) for right, down in product(offsets, offsets)) for x, y in corners
    )
