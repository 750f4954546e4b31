"""One state's posterior along a whole string: under what was seen, over the Viterbi path and the truth."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

import numpy as np

from core.base.notice import Notice
from core.base.rows import Array
from core.explain.formula import Quantity
from core.topics.automaton.explain.gaussian import GaussianNumbers
from core.topics.automaton.explain.numbers import AutomatonNumbers
from core.topics.automaton.truth import true_path
from gui.picture.controls import button, button_width, dropdown
from gui.picture.fonts import shortened
from gui.picture.marks import Style
from gui.picture.picture import Action, Cursor, Picture, Point, Target
from gui.picture.rect import Rect
from gui.picture.theme import translucent
from gui.topics.automaton import die
from gui.topics.automaton.bells import Bells
from gui.topics.automaton.editor import Equip
from gui.topics.automaton.edits import Edits
from gui.topics.automaton.focus import Focus
from gui.topics.automaton.seen import ROOMY_ROW, ROW, Lane, draw_series, draw_symbols, symbol_rows
from gui.topics.automaton.tape import draw_column_pager, draw_string_picker
from gui.views.axes import ticks

BAR, PATH, GAP, TICKS = 2.3, 1.45, 0.45, 1.6
MOST_FACES = 8  # of a die that has room beside the curve on any screen
MOST_SWINGS = 150  # from 0 to 1 or back. With more, the curve hides its own shading, which is slow to paint.
FEWEST = 10  # columns, zoomed all the way in
MOST, MOST_CELLS = 2_000, 400_000  # columns, and columns x states x states, to work out in one step


def _widest(focus: Focus) -> int:
    return min(focus.length, MOST, MOST_CELLS // focus.numbers.model.k**2)


def _window(focus: Focus) -> range:
    return focus.columns(min(focus.selection.span or MOST, _widest(focus)))


def plotted(focus: Focus) -> int:
    """By default the last state: the first is usually the ordinary one."""
    return min(focus.selection.plotted, focus.numbers.model.k - 1)


def _truth(focus: Focus) -> Sequence[str]:
    return true_path(focus.numbers.scene.true_states or "", focus.row, focus.length)


def truth_notices(focus: Focus) -> list[Notice]:
    if len(truth := _truth(focus)) in (0, focus.length):
        return []
    sizes = f"there are {len(truth):,} of them, and {focus.length:,} symbols"
    return [Notice("ignored", f"The true states of string {focus.row} are not shown: {sizes}.")]


def shows_parameters(focus: Focus) -> bool:
    return focus.plan.gaussian or (focus.plan.hmm and 1 < len(focus.plan.alphabet) <= MOST_FACES)


def posterior_source(focus: Focus) -> AutomatonNumbers | None:
    """The E-step draws the curve. It moves at an M-step only where nothing else would."""
    numbers = focus.numbers
    if not numbers.position.stop and numbers.scene.iterations != 0:
        return None
    return (focus.e if shows_parameters(focus) else None) or numbers


def marked(focus: Focus, source: AutomatonNumbers) -> Quantity:
    """Where the user last asked, while that is on show; else where the plotted state is likeliest."""
    columns, j = _window(focus), plotted(focus)
    if focus.selection.marked in columns:
        return source.gamma(focus.row, focus.selection.marked, j)
    shares = source.trellis(focus.row).gammas(columns)[:, j]
    return source.gamma(focus.row, columns[int(shares.argmax())], j)


def draw_posterior(picture: Picture, area: Rect, focus: Focus, edits: Edits, equip: Equip) -> None:
    numbers, u, columns, states = focus.numbers, picture.unit, _window(focus), focus.plan.states
    source, truth = posterior_source(focus), _truth(focus)
    asked = _asked(picture, focus, source) if source else None
    best = np.array([*map(source.trellis(focus.row).best, columns)] if source else [-1] * len(columns))
    paths = {"Viterbi": [states[j] for j in best.tolist() if j >= 0]}
    if len(truth) == focus.length:
        paths["True"] = list(truth[columns.start - 1 : columns.stop - 1])
    margin = picture.measure("Viterbi") + 0.7 * u
    _draw_bar(picture, area, focus, asked)
    area = area.cut(top=BAR * u)
    if isinstance(numbers, GaussianNumbers):
        legend = area._replace(height=0.25 * area.height)
        area = area.cut(top=Bells(picture, numbers, equip).draw_moments(legend))
    below = len(paths) * (PATH + GAP)
    rows = 1 if focus.plan.gaussian else symbol_rows(focus, 0.55 * (area.height / u - TICKS - below))
    has_die = focus.plan.hmm and rows > 1 and area.width >= 3 * die.WIDTH * u
    beside = 0.13 * area.width if focus.plan.gaussian else (die.WIDTH + GAP) * u if has_die else 0
    whole = Lane(area.cut(left=margin, right=beside + 1, bottom=TICKS * u), columns)
    plots = whole.rect.cut(bottom=below * u)
    _let_explore(picture, whole, focus, asked)
    if isinstance(numbers, GaussianNumbers):
        seen = plots._replace(height=0.66 * plots.height)
        values = numbers.model.values[focus.symbols[columns.start - 1 : columns.stop - 1]]
        side = seen._replace(x=seen.right + 0.6 * u, width=beside - 0.6 * u)
        draw_series(picture, Lane(seen, columns), side, numbers, values, best, edits)
    else:
        height = min(rows * ROOMY_ROW * u, 0.45 * plots.height)
        seen = plots._replace(height=max(height, rows * ROW * u, 1.6 * u))
        draw_symbols(picture, Lane(seen, columns), focus, rows, margin)
    if has_die:
        die.draw_die(picture, area.cut(left=area.width - die.WIDTH * u), seen, focus, plotted(focus), equip)
    curve = Lane(plots.cut(top=seen.height + 0.7 * u), columns)
    _draw_frame(picture, curve, focus, paths.get("True", ()))
    if source and asked:
        _draw_curve(picture, curve, source, asked)
    else:
        picture.text(*curve.rect.centre, "?", picture.theme.muted, size=1.6, align=0.5)
    for n, (label, path) in enumerate(paths.items()):
        strip = plots._replace(y=plots.bottom + (GAP + n * (PATH + GAP)) * u, height=PATH * u)
        _draw_path(
            picture, Lane(strip, columns), label, path, list(dict.fromkeys([*states, *sorted(set(truth))]))
        )
    _draw_ticks(picture, whole)


def _asked(picture: Picture, focus: Focus, source: AutomatonNumbers) -> Quantity:
    """The posterior that the why-card is about, if it is on show."""
    chosen, j = picture.selected, plotted(focus)
    if (
        chosen
        and chosen.quantity == "gamma"
        and chosen.ids[0] == focus.row
        and chosen.ids[1] in _window(focus)
    ):
        return source.gamma(focus.row, chosen.ids[1], j)
    return marked(focus, source)


def _zoom(focus: Focus, explain: Action | None, place: float, factor: float) -> None:
    """The column at this share of the width stays where it is."""
    columns = _window(focus)
    span = round(len(columns) / factor)
    span = min(max(FEWEST, span), _widest(focus))
    focus.selection.span = span if span < _widest(focus) else None
    focus.selection.column.to(round(columns.start - 1 + place * (len(columns) - span)))
    if explain:
        explain()


def _zooming(picture: Picture, focus: Focus, asked: Quantity | None) -> Callable[[float, float], None]:
    """A posterior that was clicked stays on the why-card, which scrolling would clear."""
    if asked and asked.address == picture.selected and asked.address.ids[1] == focus.selection.marked:
        return partial(_zoom, focus, partial(picture.requests.explain, asked))
    return partial(_zoom, focus, None)


def _let_explore(picture: Picture, lane: Lane, focus: Focus, asked: Quantity | None) -> None:
    requests, rect, source = picture.requests, lane.rect, posterior_source(focus)
    at = asked.address.ids[1] if asked else lane.columns.start
    zoom_at = _zooming(picture, focus, asked)

    def explain(t: int) -> None:
        focus.selection.marked = min(max(t, lane.columns.start), lane.columns[-1])
        if source:
            requests.explain(source.gamma(focus.row, focus.selection.marked, plotted(focus)))

    def zoom(point: Point, factor: float) -> None:
        zoom_at((point[0] - rect.x) / rect.width, factor)

    picture.target(
        Target(
            rect,
            "Along the string: which state?",
            click=lambda point: explain(lane.column_at(point[0])),
            zoom=zoom,
            nudge=lambda right, _: explain(at + right),
            cursor=Cursor.CROSS,
        )
    )


def _draw_bar(picture: Picture, area: Rect, focus: Focus, asked: Quantity | None) -> None:
    u, y, columns, selection = picture.unit, area.y + 0.9 * picture.unit, _window(focus), focus.selection
    x = draw_string_picker(picture, area.x, y, focus) if len(focus.numbers.rows) > 1 else area.x
    x += picture.text(x, y, "Posterior of", picture.theme.muted) + 0.4 * u
    names = {str(j): shortened(name, picture.font(), 6 * u) for j, name in enumerate(focus.plan.states)}
    if not picture.furniture:
        picture.text(x, y, names[str(plotted(focus))], picture.tint(plotted(focus)), bold=True)
    with picture.fading(False):  # It ends the label.
        x = dropdown(picture, x, y, names, str(plotted(focus)), lambda j: selection.plot(int(j))).right
    right, place = area.right, 0.5
    if asked:
        x = picture.equation(x + 0.8 * u, y, asked).rect.right
        place = (asked.address.ids[1] - columns.start + 0.5) / len(columns)
    for label, factor in (("Zoom out", 0.5), ("Zoom in", 2)) if focus.length > FEWEST else ():
        button(picture, right, y, label, partial(_zooming(picture, focus, asked), place, factor), align=1)
        right -= button_width(picture, label) + 0.4 * u
    draw_column_pager(picture, right, y, focus, columns, label_from=x + u)


def _draw_frame(picture: Picture, lane: Lane, focus: Focus, truth: Sequence[str]) -> None:
    """As in Durbin's figure, the stretches that really were in that state are shaded."""
    theme, u, rect, j = picture.theme, picture.unit, lane.rect, plotted(focus)
    if truth:
        is_true = np.array(truth) == focus.plan.states[j]
        picture.add(
            lane.band(is_true, rect.centre[1], rect.height / 2, Style(translucent(theme.muted, 0.16)))
        )
    for share, label in ((0, "0"), (0.5, "0.5"), (1, "1")):
        y = rect.bottom - share * rect.height
        picture.rule(rect.x, y, rect.width, 1)
        if share != 0.5 or rect.height > 4 * u:
            picture.text(rect.x - 0.5 * u, y + (share - 0.5) * 0.6 * u, label, theme.muted, align=1)


def _draw_curve(picture: Picture, lane: Lane, source: AutomatonNumbers, asked: Quantity) -> None:
    theme, u, rect, (row, t, j) = picture.theme, picture.unit, lane.rect, asked.address.ids
    ys = rect.bottom - source.trellis(row).gammas(lane.columns)[:, j] * rect.height
    points: Array = np.column_stack([[rect.x, *lane.centres, rect.right], [ys[0], *ys, ys[-1]]])
    area = [(rect.x, rect.bottom), *points.tolist(), (rect.right, rect.bottom)]
    if np.abs(np.diff(ys)).sum() <= MOST_SWINGS * rect.height:
        picture.line(area, Style(translucent(picture.fill(j), 0.25)), "under the posterior")
    picture.line(points, Style(stroke=picture.fill(j), width=0.12 * u), "posterior")
    x = lane.centre(t)
    picture.line([(x, rect.y), (x, rect.bottom)], Style(0, theme.muted, 1), "asked")
    picture.disc(x, ys[t - lane.columns.start], 0.3 * u, Style(theme.lit, theme.ink, 0.1 * u), "asked")


def _draw_path(picture: Picture, lane: Lane, label: str, path: list[str], states: list[str]) -> None:
    """Runs of a state, with its name where that fits."""
    rect, u, y = lane.rect, picture.unit, lane.rect.centre[1]
    picture.text(rect.x - 0.5 * u, y, label, picture.theme.muted, align=1)
    if not path:
        picture.box(rect, Style(stroke=picture.theme.rule))
        return
    owners = np.array([states.index(name) for name in path])
    for j in np.unique(owners).tolist() if len(states) > 8 else range(len(states)):
        picture.add(lane.band(owners == j, y, rect.height / 2, Style(picture.tint(j))), (label, j))
    x = rect.x
    for name, run in groupby(path if picture.before is None else ()):
        width = len([*run]) * lane.pitch
        if picture.measure(name, bold=True) + 0.2 * u <= width:
            picture.text(x + width / 2, y, name, picture.theme.paper, bold=True, align=0.5)
        x += width


def _draw_ticks(picture: Picture, lane: Lane) -> None:
    rect, u, columns = lane.rect, picture.unit, lane.columns
    most = rect.width / (picture.measure(f"{columns[-1]:,}") + 3 * u)
    for value in ticks((columns.start, columns[-1] + 0.01), most, whole=True):
        x, label = lane.centre(round(value)), f"{round(value):,}"
        picture.rule(x, rect.bottom, 1, 0.3 * u, picture.theme.muted)
        x = min(x, rect.right - picture.measure(label) / 2)
        picture.text(x, rect.bottom + u, label, picture.theme.muted, align=0.5)
