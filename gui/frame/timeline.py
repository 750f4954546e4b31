"""First, back, play, forward, to the end, the scrubber and the speed."""

from collections.abc import Callable

from core.em.position import Position
from gui.frame.headline import MARGIN
from gui.frame.menus import Item, choices
from gui.frame.scrubber import draw_scrubber
from gui.host.signals import Signal
from gui.host.timers import Timer
from gui.picture.controls import button_width
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.picture.surface import Surface
from gui.picture.theme import FINGER, Look
from gui.session.session import Session

HEIGHT, SLIM_HEIGHT = 3.5, 2.4  # in units. While presenting, it fits in the margin under the why-card.
SPEEDS = (0.5, 1, 2, 4, 10)  # steps a second
GLIDE_SECONDS = 0.4


def timeline_height(look: Look) -> int:
    if look.is_small:
        return FINGER
    return round(look.roomy(SLIM_HEIGHT if look.presenting else HEIGHT))


class Timeline:
    """Stepping and playing a session. The host shows its buttons."""

    def __init__(self, session: Session, stage: Surface, step_on: Callable[[], object]) -> None:
        """`step_on` may have something to reveal before it steps."""
        self.session, self._stage, self._step_on = session, stage, step_on
        self.changed = Signal[[]]()  # whether it plays, or how fast
        self.scrubber, self.speed = Surface("Timeline"), 1.0
        self._clock = Timer()

    @property
    def buttons(self) -> dict[str, tuple[str, Callable[[], None]]]:
        """The name and the action of each, by its icon."""
        return {
            "first": ("To the start", self.first),
            "back": ("Step back", self.back),
            "play": ("Play or pause", self.toggle_play),
            "next": ("Step forward", self.forward),
            "last": ("To the end", self.last),
        }

    @property
    def playing(self) -> bool:
        return self._clock.is_active

    @property
    def has_steps(self) -> bool:
        return len(self.session.track.stages) != 1

    @property
    def substeps_label(self) -> str:
        """Of the button that opens sub-steps. Empty if there are none."""
        session = self.session
        substeps = session.track.steps.substeps
        return (
            substeps.label if substeps and substeps.names(session.run.model(session.position.moment)) else ""
        )

    def glide_seconds(self, pace: float) -> float:
        return min(pace * GLIDE_SECONDS, 0.9 / self.speed) if self.playing else pace * GLIDE_SECONDS

    def forward(self) -> None:
        self.pause()
        self._step_on()

    def back(self) -> None:
        self.pause()
        self.session.back()

    def jump(self, position: Position) -> None:
        self.pause()
        self.session.go(position)

    def first(self) -> None:
        self.jump(self.session.track.first(self.session.position))

    def last(self) -> None:
        self.jump(self.session.track.last(self.session.position))

    def toggle_play(self) -> None:
        self.session.stay()
        if self.playing:
            self.pause()
            return
        self._stage.display.close_fields(keep=True)
        self._schedule_beat()
        self.changed.emit()
        if self.session.at_end:
            self.session.go(self.session.track.first(self.session.position))
        else:
            self.beat()

    def pause(self) -> None:
        if self.playing:
            self._clock.stop()
            self.changed.emit()

    def beat(self) -> None:
        """Time stands still while something is dragged or typed, or a step is being computed."""
        self._schedule_beat()
        if not (self._stage.dragging or self._stage.typing or self.session.waiting):
            self.session.forward()
            if self.session.at_end:
                self.pause()

    def _schedule_beat(self) -> None:
        self._clock.start(1 / self.speed, self.beat)

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        if self.playing:
            self._schedule_beat()
        self.changed.emit()

    def speed_menu(self) -> list[Item]:
        options = {f"{speed:g}": f"{speed:g}×" for speed in SPEEDS}
        return choices(options, f"{self.speed:g}", lambda speed: self.set_speed(float(speed)))

    def places(self, look: Look, width: int) -> dict[str, Rect]:
        """Of the buttons, by icon; of `speed`, `substeps` if there are any, and `scrubber`."""
        u, height = look.unit, timeline_height(look)
        left, right, tall = round(MARGIN * u), width - round(MARGIN * u), round(min(2.2 * u, 0.8 * height))
        top, places = (height - tall) // 2, {}
        wide, pitch = round(2.3 * u), round(2.55 * u)
        if look.is_small or look.finger:
            top, tall, wide = (height - FINGER) // 2, FINGER, min(max(wide, FINGER), width // 12)
            pitch = wide + 2
        for icon in self.buttons:
            places[icon] = Rect(left, top, wide, tall)
            left += pitch
        widths = {"speed": round(5 * u)}
        if label := self.substeps_label:
            widths["substeps"] = round(button_width(Picture(look, 0, 0), label) + 0.5 * u)
        for name, wide in widths.items():
            places[name] = Rect(right - wide, top, wide, tall)
            right -= wide + round(0.3 * u)
        return places | {"scrubber": Rect(left, 1, right - left, height - 1)}

    def draw(self, look: Look, width: int, position: Position) -> Picture:
        picture, track = Picture(look, *self.places(look, width)["scrubber"][2:]), self.session.track
        if self.has_steps:
            draw_scrubber(picture, track, position, self.jump)
        return picture
