"""The estimated numbers: an upright gauge for each honesty, a slider for a prior, and the model."""

from functools import partial

from core.topics.liars.explain.numbers import LiarNumbers
from gui.picture.controls import choices, choices_width, handle, slider
from gui.picture.fonts import elided_in_the_middle
from gui.picture.marks import Style
from gui.picture.picture import Cursor, Picture, Target
from gui.picture.rect import Rect
from gui.picture.theme import Colour
from gui.topics.liars.edits import Edits
from gui.views.ghost import ghost_knobs, ghost_line
from gui.views.lock import draw_lock

ABOVE, BELOW = 0.75, 2.1  # the room above and below a gauge
MODELS = {"honesty": "Honesty", "confusion": "Matrices"}


def honesty_colour(picture: Picture, honesty: float, k: int) -> Colour:
    """Red if it is worse than answering at random. The components' colours belong to the answers."""
    return picture.theme.ink if honesty >= 1 / k else picture.theme.alert


def overruled_label(e: LiarNumbers) -> str:
    """The words that follow the number."""
    return "vote overruled" if len(e.disputed) == 1 else "votes overruled"


def draw_switch(picture: Picture, x: float, y: float, numbers: LiarNumbers, edits: Edits) -> float:
    """Draws the choice between the two models. Gives its right edge."""
    choices(picture, x, y, MODELS, numbers.model.raters.name, edits.switch_model)
    return x + choices_width(picture, MODELS)


def name_line(picture: Picture, head: Rect) -> Rect:
    return head.cut(top=head.height - 1.5 * picture.unit)


def draw_name(picture: Picture, room: Rect, name: str, align: float = 0.5) -> float:
    """Draws an inhabitant's name. Gives its right edge."""
    label, width = name, room.width - 0.3 * picture.unit
    if picture.measure(name[:60], bold=True) > width:  # Raters' names tend to differ at the end.
        label = elided_in_the_middle(name, picture.font(bold=True), width)
    picture.target(Target(room, f"Inhabitant {name}", tip=label != name))
    x = room.x + align * room.width
    return x + (1 - align) * picture.text(x, room.centre[1], label, bold=True, align=align)


def draw_scale(picture: Picture, head: Rect, left: float, k: int) -> None:
    """`head` spans the gauges; their labels begin at `left`."""
    theme, u = picture.theme, picture.unit
    span = head.cut(top=ABOVE * u, bottom=BELOW * u)
    picture.text(left, span.y + 0.1 * u, "honest", theme.muted)
    picture.math(left, span.centre[1] - 0.1 * u, "θ")
    picture.text(left, span.bottom - 0.1 * u, "liar", theme.muted)
    y = span.bottom - span.height / k
    picture.line([(span.x, y), (span.right, y)], Style(stroke=theme.rule, width=0.08 * u, dashed=True))


def draw_gauge(
    picture: Picture, cell: Rect, i: int, numbers: LiarNumbers, edits: Edits, revealed: bool
) -> None:
    theme, u, x = picture.theme, picture.unit, cell.centre[0] - 1.25 * picture.unit
    name, honesty, k = numbers.survey.inhabitants[i], numbers.honesty(i), numbers.model.k
    span, what = cell.cut(top=ABOVE * u, bottom=BELOW * u), f"Honesty of {name}"
    draw_name(picture, name_line(picture, cell), name)

    def height(value: float) -> float:
        return span.bottom - value * span.height

    def move(value: float, gesture: object = None) -> None:
        edits.set("honesty", i, round(min(1, max(0, value)), 2), gesture)

    picture.box(Rect(x - 0.16 * u, span.y, 0.32 * u, span.height), Style(theme.rule))
    for ghost, twin in picture.twins(honesty):
        ghost_line(
            picture, [(x - 0.9 * u, height(twin.value)), (x + 0.7 * u, height(twin.value))], (ghost, i)
        )
    if revealed and numbers.checked(i).value:
        y = height(numbers.true_honesty(i).value)
        corners = [(x - 0.5 * u, y), (x - u, y - 0.33 * u), (x - u, y + 0.33 * u)]
        picture.line(corners, Style(theme.notice))
    with picture.telling(honesty):
        y, chance, colour = height(honesty.value), height(1 / k), honesty_colour(picture, honesty.value, k)
        picture.box(
            Rect(x - 0.16 * u, min(y, chance), 0.32 * u, abs(y - chance)), Style(colour), key=("gauge", i)
        )
        handle(picture, x, y, 0.45 * u, colour, ("knob", i))
    target = picture.number(x + 0.8 * u, span.y + 0.1 * u, honesty, colour, bold=True)
    target.accept(partial(edits.type, "honesty", i))
    picture.target(
        Target(
            Rect(x - 0.6 * u, span.y - 0.5 * u, 1.2 * u, span.height + u),
            f"{what}, {honesty.value:.2f}",
            click=lambda point: move((span.bottom - point[1]) / span.height),
            edits=True,
            drag=lambda drag: move((span.bottom - drag.now[1]) / span.height, drag.gesture),
            nudge=lambda right, up: move(honesty.value + 0.01 * (right + up)),
            typed=partial(edits.type, "honesty", i),
            text=f"{honesty.value:.6g}",
            cursor=Cursor.UP_AND_DOWN,
        )
    )
    draw_rater_lock(picture, x + 1.8 * u, span.bottom - 0.2 * u, numbers, i, edits)


def draw_prior(
    picture: Picture, line: Rect, a: int, numbers: LiarNumbers, edits: Edits, indent: float = 0
) -> None:
    """The slider begins after the number, but no sooner than `indent`."""
    u, y, prior = picture.unit, line.centre[1], numbers.prior(a)
    what = f"Prior of {numbers.survey.answers[a]}"
    if picture.equation_width(prior) + 2 * u > line.width:
        return
    value = picture.equation(line.x, y, prior)
    value.accept(partial(edits.type, "prior", a))
    left = max(value.rect.right + 0.3 * u, line.x + indent)
    track = Rect(left, y - 0.8 * u, line.right - 1.7 * u - left, 1.6 * u)
    if track.width > 2.5 * u:
        ghost_knobs(picture, track, prior)
        with picture.telling(prior):
            change, typed = partial(edits.set, "prior", a), partial(edits.type, "prior", a)
            slider(picture, track, what, prior.value, picture.tint(a), change, typed)
    places = [0, 1] if numbers.model.k == 2 else [a]
    is_fixed = bool(numbers.model.parameters.is_fixed["prior"][places].all())
    draw_lock(picture, line.right - 0.8 * u, y, what, is_fixed, partial(edits.toggle_fixed, "prior", places))


def draw_rater_lock(picture: Picture, x: float, y: float, numbers: LiarNumbers, i: int, edits: Edits) -> None:
    """The lock on an inhabitant's honesty or matrix."""
    model, name = numbers.model, numbers.model.raters.parameter
    what = f"{'Matrix' if model.has_matrices else 'Honesty'} of {numbers.survey.inhabitants[i]}"
    is_fixed = bool(model.parameters.is_fixed[name][i])
    draw_lock(picture, x, y, what, is_fixed, partial(edits.toggle_fixed, name, [i]))
