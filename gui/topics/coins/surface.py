"""The view Surface: the likelihood of every pair of coins, with EM's path across it."""

from functools import lru_cache

import numpy as np

from core.base.rows import Array
from core.em import editing
from core.em.position import Position
from core.em.progress import trail
from core.em.run import Run
from core.topics.coins.explain.mixture import CoinNumbers
from core.topics.coins.landscape import is_drawable, surface
from core.topics.coins.model import Coins
from gui.picture.controls import handle
from gui.picture.figure import named_part
from gui.picture.marks import Image, Pixels, Style
from gui.picture.picture import Action, Cursor, Picture, Point, Target
from gui.picture.rect import Rect
from gui.picture.theme import Theme, mix
from gui.session.session import Session
from gui.views.axes import Axes, plot_title
from gui.views.contours import contours
from gui.views.ghost import furthest, ghost_line, ghost_name
from gui.views.trail import draw_trail

GRID = (np.arange(72) + 0.5) / 72
TITLES = [
    "Likelihood of every pair of coins, the rest as it is now: click to start there",
    "Likelihood: click to start there",
    "Likelihood: click to start",
    "Likelihood",
]
PLAIN_TITLES = [
    "Likelihood of every pair of coins: darker is likelier. EM began at the square",
    "Likelihood: darker is likelier",
    "Likelihood",
]


class Surface:
    """Draws the surface, and keeps its latest images: a step that moves only p₁ and p₂ needs no new one."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._shaded = lru_cache(3)(_shaded)

    @named_part("surface")
    def draw(self, picture: Picture, area: Rect, numbers: CoinNumbers, enlarge: Action | None = None) -> None:
        theme, u, heads = picture.theme, picture.unit, numbers.params["heads"]
        if area.width > 1.7 * area.height and not enlarge:
            area = area.grown((1.7 * area.height - area.width) / 2, 0)
        area = plot_title(picture, area, TITLES if picture.invites_clicks else PLAIN_TITLES, enlarge)
        if not can_plot(picture, area, numbers):
            return
        axes = Axes.within(picture, area, (0, 1), (0, 1))
        rect, density = axes.rect, picture.look.density
        size = round(rect.width * density), round(rect.height * density)
        pixels = self._shaded(numbers.model, tuple(numbers.params["weights"]), tuple(heads[2:]), size, theme)
        picture.add(Image(rect, pixels), "surface")
        name_room = picture.math(
            rect.right, rect.bottom + 0.6 * u, numbers.bias_symbol(0), picture.tint(0), 1
        )
        axes.draw(picture, grid=False, name_room=name_room)
        picture.math(rect.x + 0.35 * u, rect.y + 0.6 * u, numbers.bias_symbol(1), picture.tint(1))
        _draw_ghosts(picture, axes, numbers)
        draw_trail(picture, _path(axes, numbers.run, numbers.position), theme.ink, "heads")
        handle(picture, *axes.at(*heads[:2]), 0.32 * u, theme.ink, "here")

        def start_at(point: Point, gesture: object = None) -> None:
            chosen = np.round(np.clip(axes.to_data(point), 0.01, 0.99), 2).tolist()
            start = editing.start_of(numbers.run)["start"]
            self.session.restart(gesture, start=start | {"heads": chosen + start["heads"][2:]})

        picture.target(
            Target(
                rect,
                TITLES[1],
                click=start_at,
                drag=lambda drag: start_at(drag.now, drag.gesture),
                cursor=Cursor.CROSS,
                edits=True,
            )
        )


def can_plot(picture: Picture, area: Rect, numbers: CoinNumbers) -> bool:
    """Whether the likelihood can be plotted here. If that would take too long, the picture says so."""
    drawable = is_drawable(numbers.model)
    if len(numbers.rows) and not drawable:
        picture.text(area.x, area.y + picture.unit, "Too many kinds of trial to draw", picture.theme.muted)
    return drawable and area.height > 3 * picture.unit


def _shaded(
    model: Coins, weights: tuple[float, ...], others: tuple[float, ...], size: tuple[int, int], theme: Theme
) -> Pixels:
    """`others` are the chances of heads from the third coin on."""
    params = {"weights": np.array(weights), "heads": np.array([0, 0, *others], float)}
    return contours(surface(model, params, GRID), *size, theme)


def _path(axes: Axes, run: Run, position: Position) -> list[Array]:
    """The way that p₁ and p₂ have come, on the screen: a piece from each edit to the next."""
    return [axes.to_screen(piece[:, :2]) for piece in trail(run, position, "heads")]


def _draw_ghosts(picture: Picture, axes: Axes, numbers: CoinNumbers) -> None:
    for ghost in picture.ghosts:
        other = furthest(ghost, numbers)
        if other.model.k > 1:
            path = np.concatenate(_path(axes, other.run, other.position))
            ghost_line(picture, path, ("heads", ghost.name))
            x, y = path[-1].tolist()
            picture.disc(x, y, 0.2 * picture.unit, Style(picture.theme.muted), ("ghost", ghost.name))
            ghost_name(picture, axes.rect, x, y, ghost.name)


def draw_optimum(picture: Picture, area: Rect, ending: CoinNumbers, runs: list[Run]) -> None:
    """For Many starts: the coins at which these runs end, and under them the way from each start."""
    theme, u = picture.theme, picture.unit
    x, y = area.x, area.y + 0.7 * u
    for j in np.argsort(-ending.params["heads"], kind="stable").tolist():
        if x + picture.equation_width(ending.bias(j), 1) > area.right:
            x, y = area.x, y + 1.7 * u
        if y + 0.7 * u < area.bottom:
            x = picture.equation(x, y, ending.bias(j), 1).rect.right + 0.7 * u
    plot = area.cut(top=y + 1.1 * u - area.y)
    if plot.height < 4 * u:
        return
    axes = Axes.within(picture, plot, (0, 1), (0, 1))
    across, up = map(ending.bias_symbol, (0, 1))
    axes.draw(picture, name_room=picture.math(axes.rect.right, axes.rect.bottom + 0.6 * u, across, align=1))
    picture.math(axes.rect.x + 0.35 * u, axes.rect.y + 0.6 * u, up)
    for run in runs:
        path = np.concatenate(_path(axes, run, Position(run.last_stop)))
        colour = theme.ink if picture.pointed == run.scene.seed else mix(theme.muted, theme.paper, 0.4)
        draw_trail(picture, [path], colour, run.scene.seed)
        picture.disc(path[-1, 0], path[-1, 1], 0.25 * u, Style(theme.ink))
