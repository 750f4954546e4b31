"""The timeline's rail: EM's stops and edits, or an answer's stages, and where we are."""

from collections.abc import Callable, Iterable
from itertools import takewhile

from core.em.position import Position
from core.em.run import Run
from core.em.track import Track
from gui.picture.marks import Style
from gui.picture.picture import Picture, Target
from gui.picture.rect import Rect

RAIL, LABELS = 0.33, 0.72  # how far down the timeline they lie
KNOB = 0.48  # its radius, in units
LABELLED = (*range(7), 8, 10, 14, 20, 30, 40, 60, 100, 200, 400, 1000)


Jump = Callable[[Position], None]


class Rail:
    """The line that the stops lie on, numbered from 0 to `last`.

    If they cannot all be `pitch` apart, the first get more room: they do nearly all of a long run's work.
    """

    def __init__(self, picture: Picture, left: float, right: float, last: int, pitch: float = 0) -> None:
        """The two margins and the pitch are in units."""
        u, self.y, self.last = picture.unit, RAIL * picture.rect.height, max(last, 1)
        self.rect = Rect(
            left * u, self.y - 0.12 * u, max(1, picture.rect.width - (left + right) * u), 0.24 * u
        )
        self.crowding = max(0.0, self.last * pitch * u / self.rect.width - 1)

    def place(self, stop: float) -> float:
        return self.rect.x + self.rect.width * stop * (1 + self.crowding) / (self.last + self.crowding * stop)

    def stop_at(self, x: float) -> int:
        part = min(1, max(0, (x - self.rect.x) / self.rect.width))
        return round(part * self.last / (1 + self.crowding * (1 - part)))


def draw_scrubber(picture: Picture, track: Track, position: Position, jump: Jump) -> None:
    (_draw_stages if track.stages else _draw_run)(picture, track, position, jump)


def _draw_stages(picture: Picture, track: Track, position: Position, jump: Jump) -> None:
    names = track.within(position)
    current, last = names.index(position.substep), len(names) - 1
    if not last:
        return
    rail = Rail(picture, 2.4, 3, last)
    _draw_rail(picture, rail, last, current)
    picture.disc(rail.place(current), rail.y, KNOB * picture.unit, Style(picture.theme.ink))
    stops = current, 0, last, *range(0, len(names), 1 + len(names) // 40)
    _draw_labels(picture, rail, stops, current, lambda n: track.stages[names[n]], padding=0.25)

    def go(n: int) -> None:
        jump(Position(position.stop, names[min(n, last)]))

    _add_target(picture, rail, track.stages[position.substep], current, go)


def _draw_run(picture: Picture, track: Track, position: Position, jump: Jump) -> None:
    run, last, inner = track.run, track.run.last_stop, track.within(position)
    rail = Rail(picture, 1.7, 2.2, last, pitch=3.4)
    here = position.stop + inner.index(position.substep) / len(inner)
    for stop in _draw_rail(picture, rail, last, here):
        _draw_substeps(picture, rail, stop, len(track.substeps(stop)), here)
    _draw_edits(picture, rail, run)
    picture.disc(rail.place(here), rail.y, KNOB * picture.unit, Style(picture.theme.ink))
    others = (stop for stop in LABELLED if stop < last) if rail.crowding else range(last)
    _draw_labels(picture, rail, (position.stop, 0, last, *others), position.stop, run.label, padding=0.2)
    _add_target(picture, rail, run.title(position), position.stop, lambda stop: jump(Position(stop)))


def _draw_rail(picture: Picture, rail: Rail, last: int, here: float) -> list[int]:
    """In ink as far as `here`. Gives the stops that have room for a dot."""
    theme, u = picture.theme, picture.unit
    picture.box(rail.rect, Style(theme.rule))
    picture.box(rail.rect._replace(width=rail.place(here) - rail.rect.x), Style(theme.ink))
    dotted = [
        0,
        *takewhile(lambda stop: rail.place(stop) - rail.place(stop - 1) >= 0.7 * u, range(1, last + 1)),
    ]
    for stop in dotted:
        picture.disc(rail.place(stop), rail.y, 0.24 * u, Style(theme.ink if stop <= here else theme.rule))
    return dotted


def _draw_substeps(picture: Picture, rail: Rail, stop: int, count: int, here: float) -> None:
    theme, u = picture.theme, picture.unit
    if rail.place(stop + 1) - rail.place(stop) >= 0.45 * u * (count + 1):
        for at in (stop + n / (count + 1) for n in range(1, count + 1)):
            ring = Style(theme.paper, theme.ink if at <= here else theme.muted, 0.09 * u)
            picture.disc(rail.place(at), rail.y, 0.2 * u, ring)


def _draw_edits(picture: Picture, rail: Rail, run: Run) -> None:
    u, last, taken = picture.unit, run.last_stop, 0.0
    tip = max(0.45 * u, rail.rect.y - 0.43 * u)
    for stop in takewhile(lambda stop: stop <= last, (Position.at(moment).stop for moment in run.edits_at)):
        if stop and (x := rail.place(stop)) - taken > 0.15 * u:  # Closer marks would merge.
            corners, taken = [(x - 0.3 * u, tip - 0.45 * u), (x + 0.3 * u, tip - 0.45 * u), (x, tip)], x
            picture.line(corners, Style(picture.theme.notice))


def _draw_labels(
    picture: Picture,
    rail: Rail,
    stops: Iterable[int],
    current: int,
    label_of: Callable[[int], str],
    padding: float,
) -> None:
    """Those of the stops that fit, the most wanted first."""
    taken, width = list[tuple[float, float]](), picture.rect.width
    for stop in stops:
        label = label_of(stop)
        half = picture.measure(label, bold=True) / 2 + padding * picture.unit
        x = min(max(rail.place(stop), half), width - half)
        if 2 * half <= width and all(abs(x - other) >= half + its_half for other, its_half in taken):
            taken.append((x, half))
            colour = picture.theme.ink if stop == current else picture.theme.muted
            picture.text(x, LABELS * picture.rect.height, label, colour, bold=stop == current, align=0.5)


def _add_target(picture: Picture, rail: Rail, title: str, current: int, go: Callable[[int], None]) -> None:
    picture.target(
        Target(
            picture.rect,
            f"Scrubber, at {title}",
            click=lambda point: go(rail.stop_at(point[0])),
            drag=lambda drag: go(rail.stop_at(drag.now[0])),
            nudge=lambda right, up: go(max(0, current + 10 * (right + up))),
        )
    )
