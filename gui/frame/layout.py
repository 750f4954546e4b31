"""Where the parts of a tab lie. The headline and the why-card are as tall as they need to be."""

from dataclasses import dataclass

from gui.frame import code, drawer, timeline
from gui.host.services import host
from gui.picture.theme import Look


@dataclass(frozen=True)
class Layout:
    """The places of a tab's parts, in pixels from its top left corner."""

    look: Look
    width: int
    height: int
    has_timeline: bool
    editing: bool
    shows_code: bool

    @property
    def timeline_top(self) -> int:
        """While presenting, the lesson's dashes are there, and the timeline comes over them."""
        has_foot = self.has_timeline or self.look.presenting or not host.is_desktop  # A page has buttons.
        return self.height - timeline.timeline_height(self.look) if has_foot else self.height

    @property
    def code_width(self) -> int:
        return round(code.WIDTH * self.look.unit) if self.shows_code else 0

    @property
    def drawer_width(self) -> int:
        """0 on a phone that is held upright, where the drawer lies over the foot of the page."""
        u = self.look.unit
        if not self.look.is_small:
            return round(drawer.WIDTH * u)
        room = self.width - drawer.LEAST_STAGE * u
        return round(min(room, drawer.PHONE_WIDTH * u)) if room >= drawer.WIDTH * u - 1 else 0

    @property
    def stage_right(self) -> int:
        return self.width - (self.drawer_width if self.editing else self.code_width)

    @property
    def code_covers_stage(self) -> bool:
        """As when presenting on a 4:3 screen, where the text may not shrink to make room."""
        return self.shows_code and self.stage_right < code.LEAST_STAGE * self.look.unit - 1
