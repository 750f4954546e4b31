"""The choices above the board: the model, k, a new start, the units, the plane, and what the mouse adds."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from core.em import editing
from core.em.position import Position
from core.em.run import Run
from core.em.scene import Scene
from core.topics.points.explain.base import PointsNumbers
from core.topics.points.scene import MAX_COMPONENTS
from core.topics.points.switching import with_model, with_other_units
from gui.picture.controls import button, button_width, choices, choices_width, dropdown, icon_button
from gui.picture.fonts import shortened
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.session.session import Session
from gui.topics.points.selection import INSPECT, Selection

MODELS = {"kmeans": "k-means", "gaussian": "Gaussians", "lines": "Lines"}
COVARIANCES = {"full": "Full", "diagonal": "Diagonal", "spherical": "Spherical", "tied": "Tied"}
DISTANCES = {"perpendicular": "Perpendicular", "vertical": "Vertical"}
VARIANTS = {"gaussian": ("covariance", COVARIANCES), "lines": ("distance", DISTANCES)}  # key and options
TOOLS = {"point": "+ Point", "cloud": "Cloud", "line": "Line"}
PRINCIPAL = "principal"
# As few of these are made as will save a second row. The drawer has the variant too.
FOLDS = ("variant menu", "tools menu", "model menu", "no variant")
ROW, GAP = 2.15, 0.45


class Item(NamedTuple):
    """One control of the toolbar."""

    width: float
    draw: Callable[[float, float], object]  # takes its left end and its middle


def models(numbers: PointsNumbers) -> dict[str, str]:
    return {name: label for name, label in MODELS.items() if name != "lines" or numbers.model.d == 2}


def switch(session: Session, key: str, value: str) -> None:
    """Switches to another model, or another variant of it."""
    if value != getattr(session.scene, key):
        session.change(lambda run, position: with_model(run, position, **{key: value}), rewind=True)


def standardise(session: Session) -> None:
    session.change(with_other_units, rewind=True)


def draw_toolbar(
    picture: Picture, area: Rect, numbers: PointsNumbers, session: Session, selection: Selection | None = None
) -> Rect:
    """With a selection, it ends with the board's tools. Gives the area that is left below."""
    if not picture.furniture or picture.look.presenting:
        return area
    u, form = picture.unit, partial(_items, picture, numbers, session, selection)
    rows = (form(FOLDS[:count]) for count in range(len(FOLDS) + 1))
    fitting = (row for row in rows if sum(item.width + GAP * u for item in row) - GAP * u < area.width)
    items = next(fitting, None) or form(FOLDS[:1])
    x, y = area.x, area.y + ROW * u / 2
    for item in items:
        if x + item.width > area.right:
            x, y = area.x, y + ROW * u
        item.draw(area.right - item.width if selection and item is items[-1] else x, y)
        x += item.width + GAP * u
    return area.cut(top=y + (ROW / 2 + 0.25) * u - area.y)


def draw_over_title(
    picture: Picture, row: Rect, numbers: PointsNumbers, session: Session, selection: Selection | None
) -> None:
    """While presenting there is one row, so what does not fit is left out, from before the tools."""
    gap = GAP * picture.unit
    rows = [_items(picture, numbers, session, selection, FOLDS[:count]) for count in range(len(FOLDS))]
    rows += [[*rows[-1][:count], rows[-1][-1]] for count in range(len(rows[-1]) - 2, -1, -1)]
    x = row.x
    for item in next((items for items in rows if sum(i.width + gap for i in items) <= row.width), []):
        item.draw(x, row.centre[1])
        x += item.width + gap


def _items(
    picture: Picture,
    numbers: PointsNumbers,
    session: Session,
    selection: Selection | None,
    folds: tuple[str, ...],
) -> list[Item]:
    scene, d = numbers.scene, numbers.model.d
    items = [_setting(picture, session, "model", models(numbers), "model menu" in folds)]
    if scene.model in VARIANTS and "no variant" not in folds:
        key, options = VARIANTS[scene.model]
        if d == 1:  # Diagonal and spherical are then the same as full.
            options = {
                "full" if scene.covariance == "tied" else scene.covariance: "Own widths",
                "tied": "Tied",
            }
        items.append(_setting(picture, session, key, options, "variant menu" in folds))
    items += [
        _stepper(picture, session, numbers.k),
        _new_start(picture, session, scene.seed),
        _units(picture, session, scene.standardise),
    ]
    if selection and d > 2:
        items.append(_plane(picture, session, numbers))
    elif selection:
        tools = {name: label for name, label in TOOLS.items() if name != "line" or d == 2}
        tools = {INSPECT: "Inspect"} | tools if picture.look.presenting else tools
        chosen = selection.tool if picture.clicks_edit else INSPECT
        items.append(_choice(picture, tools, chosen, selection.choose_tool, "tools menu" in folds))
    return items


def _setting(picture: Picture, session: Session, key: str, options: dict[str, str], compact: bool) -> Item:
    return _choice(picture, options, getattr(session.scene, key), partial(switch, session, key), compact)


def _choice(
    picture: Picture, options: dict[str, str], chosen: str, choose: Callable[[str], object], compact: bool
) -> Item:
    compact = compact and chosen in options
    width = button_width(picture, options[chosen], "down") if compact else choices_width(picture, options)
    control = dropdown if compact else choices
    return Item(width, lambda x, y: control(picture, x, y, options, chosen, choose))


def _stepper(picture: Picture, session: Session, k: int) -> Item:
    u, ink = picture.unit, picture.theme.ink
    fewer, more = (partial(session.change, partial(_with_more, n), rewind=True) for n in (-1, 1))

    def draw(x: float, y: float) -> None:
        icon_button(picture, x + 0.7 * u, y, "minus", "Lower k", fewer if k > 1 else None, ink)
        picture.text(x + 3.3 * u, y, f"k = {k}", size=1.1, bold=True, align=0.5)
        icon_button(picture, x + 5.9 * u, y, "plus", "Raise k", more if k < MAX_COMPONENTS else None, ink)

    return Item(6.6 * u, draw)


def _new_start(picture: Picture, session: Session, seed: int) -> Item:
    gap, label = 0.4 * picture.unit, f"seed {seed}"

    def draw(x: float, y: float) -> None:
        rect = button(picture, x, y, "New start", partial(session.restart, seed=seed + 1))
        picture.hint(rect.right + gap, y, label)

    return Item(button_width(picture, "New start") + picture.measure(label) + gap, draw)


def _units(picture: Picture, session: Session, is_on: bool) -> Item:
    option, chosen = {"on": "Standardise"}, "on" if is_on else ""

    def draw(x: float, y: float) -> None:
        choices(picture, x, y, option, chosen, lambda _: standardise(session))

    return Item(choices_width(picture, option), draw)


def _plane(picture: Picture, session: Session, numbers: PointsNumbers) -> Item:
    """A menu for the column across, and another for the one up; or one for the principal plane."""
    pair, names, gap = numbers.scene.pair, numbers.rows.names, 0.3 * picture.unit
    columns = {str(n): shortened(name, picture.font(), 9 * picture.unit) for n, name in enumerate(names, 1)}
    options = {PRINCIPAL: "Principal plane"} | columns
    chosen = [*map(str, pair or [PRINCIPAL])]

    def choose(axis: int, column: str) -> None:
        if column == PRINCIPAL:
            return session.configure(pair=None)
        old = pair or (1, 2)
        other = old[axis] if old[1 - axis] == int(column) else old[1 - axis]
        return session.configure(pair=(other, int(column)) if axis else (int(column), other))

    def draw(x: float, y: float) -> None:
        for axis, column in enumerate(chosen):
            x = dropdown(picture, x, y, options, column, partial(choose, axis)).right + gap

    return Item(sum(button_width(picture, options[each], "down") + gap for each in chosen) - gap, draw)


def _with_more(components: int, run: Run, position: Position) -> Scene:
    """Counted from the run as it is by then, so that clicks which wait for a large one all count."""
    k = run.model(position.moment).k + components
    return editing.restarted(run, position, k=min(max(k, 1), MAX_COMPONENTS))
