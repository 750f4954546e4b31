"""The components on the board: ellipses, cells or lines, with their trails and handles."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial

import numpy as np

from core.base.rows import Array
from core.em.progress import trail
from core.em.run import START
from core.topics.points.explain.base import PointsNumbers
from core.topics.points.geometry import cell_edges, square_root
from core.topics.points.model.gaussian import Gaussians
from core.topics.points.model.lines import Lines
from gui.picture.controls import handle
from gui.picture.figure import named_part
from gui.picture.marks import Box, Outline, Style, as_points
from gui.picture.picture import Action, Cursor, Drag, Picture, Point, Target
from gui.picture.rect import Rect
from gui.picture.theme import translucent
from gui.topics.points.viewport import BoardAxes
from gui.views.ghost import ghost_line, ghost_name
from gui.views.trail import draw_trail

DEVIATIONS = 2  # how far out an ellipse or a band is drawn
SHADES = (1, 0.75, 0.5, 0.25)  # parts of that, within each of which a Gaussian is shaded once more
RING = 0.42
REACH = 6_000  # pixels: past any edge of the board
TURN = np.linspace(0, 2 * np.pi, 61)
CIRCLE = np.column_stack([np.cos(TURN), np.sin(TURN)])

Grip = tuple[int, ...]  # which point of `means` or `lines`
Move = Callable[[str, Grip, Point, object], None]


def _ellipse(values: Array) -> list[Array]:
    """`values` are the centre, and the two rows of the matrix that stretches a circle."""
    return [values[0] + CIRCLE @ values[1:]]


def _cells(values: Array) -> Array:
    """`values` are the axes' scales, the board's corners and the means. Nearness is in the data's units."""
    scale = np.abs(values[0])
    stretch = scale / scale.min()
    places = values[1:] / stretch
    edges: Array = cell_edges(places[2:], places[0], places[1]) * stretch
    return edges


def _span(a: complex, b: complex, middle: complex) -> tuple[complex, complex]:
    """The place on the line through a and b that is nearest the board's middle, and a step off the board."""
    along = (b - a) / abs(b - a) if a != b else 1
    return a + along * ((middle - a) / along).real, 1.1 * abs(middle) * along


def _endless(values: Array) -> list[Array]:
    """`values` are two points on a line, and the middle of the board."""
    centre, step = _span(*values.view(complex).ravel().tolist())
    return [as_points(centre - step, centre + step)]


def _band(values: Array) -> list[Array]:
    """`values` are those of `_endless`, and then the step from the line to the band's edge."""
    a, b, middle, edge = values.view(complex).ravel().tolist()
    centre, step = _span(a, b, middle)
    across = 1j * step / abs(step)
    half = across * min(abs((edge / across).real), REACH)
    return [as_points(centre - step + half, centre + step + half, centre + step - half, centre - step - half)]


def _outlines(axes: BoardAxes, numbers: PointsNumbers) -> Iterator[tuple[int | None, Array, Outline]]:
    """Each shape's component, if it has one, its values, and the function that outlines them."""
    params = numbers.params
    if isinstance(numbers.model, Lines):
        for j, line in enumerate(params["lines"]):
            yield j, np.vstack([axes.to_screen(line), axes.rect.centre]), _endless
        return
    centres = axes.place(params["means"])
    for j, stretch in enumerate(ellipse_stretches(axes, numbers)):
        yield j, np.vstack([centres[j], stretch]), _ellipse
    if not isinstance(numbers.model, Gaussians) and numbers.model.d == 2:  # A cell of more has no shadow.
        board = axes.rect
        yield None, np.vstack([axes.scale, board[:2], (board.right, board.bottom), centres]), _cells


def ellipse_stretches(axes: BoardAxes, numbers: PointsNumbers) -> list[Array]:
    """For each Gaussian, the matrix that turns the unit circle into its ellipse on the screen."""
    marginals = axes.projection.marginal(
        numbers.params.get("covariances", np.empty((0, *[numbers.model.d] * 2)))
    )
    return [DEVIATIONS * square_root(marginal * np.outer(axes.scale, axes.scale)) for marginal in marginals]


@named_part("shapes")
def draw_shapes(
    picture: Picture, axes: BoardAxes, numbers: PointsNumbers, board: Hashable = "", weight: float = 1
) -> None:
    """`board` tells several in one picture apart. `weight` thins the lines of a small one."""
    theme, u, model = picture.theme, weight * picture.unit, numbers.model
    shades = SHADES if weight == 1 and numbers.k <= 6 else SHADES[::2]
    for j, values, outline in _outlines(axes, numbers):
        if j is None:
            picture.line(values, Style(stroke=theme.muted, width=0.08 * u), ("cells", board), outline)
            continue
        if isinstance(model, Lines):
            normal = model.normals(numbers.params["lines"])[j]
            edge = DEVIATIONS * numbers.params["sigmas"][j] * normal / (normal @ normal) * axes.scale
            band = Style(translucent(theme.fills[j], 0.11))
            picture.line(np.vstack([values, edge]), band, ("band", j, board), _band)
        else:
            for part in shades:
                shade = Style(translucent(theme.fills[j], 0.055))
                picture.line(values * [[1], [part], [part]], shade, ("shade", j, part, board), outline)
        picture.line(
            values, Style(stroke=theme.inks[j], width=0.12 * u), (outline.__name__, j, board), outline
        )


def draw_centres(picture: Picture, axes: BoardAxes, numbers: PointsNumbers, board: Hashable) -> None:
    """Marks the means on a small board, which has no handles."""
    means = numbers.params.get("means", np.empty((0, 2)))
    for j, (x, y) in enumerate(axes.place(means).clip(-REACH, REACH).tolist()):
        handle(picture, x, y, 0.3 * picture.unit, picture.tint(j), ("centre", j, board))


def comparable_ghosts(picture: Picture, numbers: PointsNumbers) -> Iterator[PointsNumbers]:
    """Other runs on the same columns in the same units, at the same step."""
    own = numbers.rows.names, numbers.scene.standardise
    for other in (ghost.at(numbers.position) for ghost in picture.ghosts):
        if isinstance(other, PointsNumbers) and (other.rows.names, other.scene.standardise) == own:
            yield other


def draw_ghosts(picture: Picture, axes: BoardAxes, numbers: PointsNumbers) -> None:
    for other in comparable_ghosts(picture, numbers):
        for j, values, outline in _outlines(axes, other):
            colour = 0 if j is None else picture.tint(j)
            ghost_line(picture, values, (other.run_name, outline.__name__, j), colour, outline)
        centres = other.params["lines"].mean(axis=1) if "lines" in other.params else other.params["means"]
        for j, (x, y) in enumerate(np.clip(axes.place(centres), -REACH, REACH).tolist()):
            style = Style(stroke=picture.theme.ink, width=0.1 * picture.unit, dashed=True)
            picture.disc(x, y, 0.5 * picture.unit, style, ("ghost", other.run_name, j))


def name_ghosts(picture: Picture, axes: BoardAxes) -> None:
    for ghost in picture.ghosts:
        for j in range(ghost.run.model(START).k):
            if placed := picture.marks.get((Box, ("ghost", ghost.name, j))):
                ghost_name(
                    picture, axes.rect.grown(0, -1.5 * picture.unit), *placed.mark.bounds.centre, ghost.name
                )


def draw_trails(picture: Picture, axes: BoardAxes, numbers: PointsNumbers) -> None:
    name = numbers.model.placed_by
    pieces = [axes.place(piece) for piece in trail(numbers.run, numbers.position, name)]
    for j in range(numbers.k):
        own = [piece[:, j].mean(axis=1) if name == "lines" else piece[:, j] for piece in pieces]
        draw_trail(picture, own, picture.tint(j), j)


@named_part("handles")
def draw_handles(
    picture: Picture,
    axes: BoardAxes,
    numbers: PointsNumbers,
    chosen: int | None,
    choose: Callable[[int], None],
    move: Move,
) -> None:
    """Thin open rings, through which the points show."""
    theme, u = picture.theme, picture.unit
    name = numbers.model.placed_by
    places = np.clip(axes.place(numbers.params[name]), -REACH, REACH)
    grips = sorted(np.ndindex(places.shape[:-1]), key=lambda grip: grip[0] != chosen)
    for grip in grips[::-1]:
        j, (x, y) = grip[0], places[grip].tolist()
        casing = Style(stroke=theme.lit if j == chosen else theme.paper, width=0.28 * u)
        picture.disc(x, y, RING * u, casing, ("casing", grip))
        picture.disc(x, y, RING * u, Style(stroke=theme.inks[j], width=0.15 * u), ("handle", grip))
        if axes.rect.contains(x, y):
            label, rect = f"{numbers.noun.title()} {numbers.name(j)}", Rect.around(x, y, 0.7 * u)
            picture.target(handle_target(rect, label, partial(choose, j), partial(move, name, grip)))


def handle_target(
    rect: Rect,
    label: str,
    choose: Action,
    move: Callable[[Point, object], None],
    cursor: Cursor = Cursor.MOVE,
) -> Target:
    """`move` takes the handle's new place, and the gesture."""
    x, y = rect.centre

    def dragged(drag: Drag) -> None:
        move((x + drag.now[0] - drag.start[0], y + drag.now[1] - drag.start[1]), drag.gesture)

    def nudged(right: int, up: int) -> None:
        move((x + 8 * right, y - 8 * up), None)

    return Target(rect, label, choose, drag=dragged, nudge=nudged, cursor=cursor)
