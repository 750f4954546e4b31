"""The lecture's two improvements, each with its measured effect."""

from functools import partial

from core.explain.formula import Quantity
from core.export.exhibits import Cell, Table, table
from core.topics.sentiment import stages
from core.topics.sentiment.decode import stand_in_notices
from core.topics.sentiment.explain import code
from core.topics.sentiment.explain.numbers import SentimentNumbers
from core.topics.sentiment.filters import filter_of
from core.topics.sentiment.scene import IMPROVEMENT_CHOICES
from core.topics.sentiment.sources import tagger_of
from gui.frame.view import View
from gui.picture.controls import button, button_face, button_width
from gui.picture.figure import exhibit
from gui.picture.marks import Style
from gui.picture.picture import Action, Picture, Target
from gui.picture.rect import Rect
from gui.session.task import Task
from gui.topics.sentiment.edits import Edits
from gui.topics.sentiment.labels import cut, draw_effect, filter_label
from gui.topics.sentiment.lists import draw_heading
from gui.topics.sentiment.scoring import want_scores
from gui.topics.sentiment.toolbar import TOOLBAR, draw_menus, draw_method
from gui.views.enlarging import enlarged

NAME, PERCENT, EFFECT, TURNED, VERDICT, PARTS = 15, 4.6, 4.4, 3.4, 9.5, 2.6  # widths and a height, in units
TURNED_MEANING = "Won and lost are documents that only this row, or only the first, gets right."
USUAL_PARTS = ("ADJ", "ADV", "VERB", "NOUN", "PROPN", "PRON", "PART", "INTJ", "AUX", "DET", "ADP")


def improvements_view(edits: Edits, task: Task, open_test: Action) -> View[SentimentNumbers]:
    return View(
        "Improvements",
        partial(_draw, edits=edits, open_test=open_test),
        leading=_leading,
        hint=TURNED_MEANING,
        headline="Does leaving words out help?",
        notices=lambda numbers: stand_in_notices(numbers.scene, both=True),
        stages=stages.only("Improvements"),
        listing=code.score_listing,
        prepare=lambda numbers: want_scores(task, numbers, _rows(numbers)),
    )


def _rows(numbers: SentimentNumbers) -> range:
    """Their switches: neither improvement, each alone, and both."""
    return range(numbers.scene.unimproved, numbers.scene.unimproved + IMPROVEMENT_CHOICES)


def _leading(numbers: SentimentNumbers) -> Quantity | None:
    s, base = numbers.scene.switches, numbers.scene.unimproved
    if not (numbers.is_scored(base) and numbers.is_scored(s)):
        return None
    return numbers.accuracy(s) if s == base else numbers.effect(s, base)


def _draw(picture: Picture, area: Rect, numbers: SentimentNumbers, edits: Edits, open_test: Action) -> None:
    u = picture.unit
    spared = draw_method(picture, area, numbers, edits, open_test) + 0.4
    draw_menus(picture, area, numbers.scene, edits, spared, with_switches=False)
    exhibit(picture, lambda: _table(numbers))
    area = area.cut(top=TOOLBAR * u, bottom=PARTS * u)
    with enlarged(picture, area, 54, 14):
        y = _draw_rows(picture, area, numbers, edits) + 1.5 * u
    if picture.furniture:
        _draw_parts(picture, area, y, numbers, edits)
    else:
        picture.text(area.x, y, cut(picture, TURNED_MEANING, area.width), picture.theme.muted)


def _draw_rows(picture: Picture, area: Rect, numbers: SentimentNumbers, edits: Edits) -> float:
    """Gives where they end."""
    theme, u = picture.theme, picture.unit
    y = area.y + 0.75 * u
    right = area.right - VERDICT * u if area.width > 50 * u else area.right
    edges = [right - (2 * TURNED + EFFECT) * u, right - 2 * TURNED * u, right - TURNED * u, right]
    for x, heading in zip(edges, ("Right", "Effect", "Won", "Lost"), strict=True):
        picture.text(x, y, heading, theme.muted, align=1)
    picture.text(area.x, y, "Train and score on", theme.muted)
    body = draw_heading(picture, area)
    pitch = min(4.6 * u, body.height / IMPROVEMENT_CHOICES)
    for n, s in enumerate(_rows(numbers)):
        _draw_row(picture, Rect(body.x, body.y + n * pitch, body.width, pitch), edges, numbers, edits, s)
    return body.y + IMPROVEMENT_CHOICES * pitch


def _draw_row(
    picture: Picture, row: Rect, edges: list[float], numbers: SentimentNumbers, edits: Edits, s: int
) -> None:
    theme, u, y, on = picture.theme, picture.unit, row.centre[1], s == numbers.scene.switches
    picture.rule(row.x, row.bottom - 1, row.width, 1, theme.card)
    if picture.furniture:
        ring = Style(theme.paper, theme.ink if on else theme.muted, 0.1 * u)
        picture.disc(row.x + 0.6 * u, y, 0.5 * u, ring)
        if on:
            picture.disc(row.x + 0.6 * u, y, 0.28 * u, Style(theme.ink), "chosen")
    base = numbers.scene.unimproved
    label = filter_label(picture, numbers.scene, s - base)
    names = min(NAME * u, edges[0] - PERCENT * u - row.x)
    indent = 1.7 * u if picture.furniture else 0
    picture.text(row.x + indent, y, cut(picture, label, names - indent, bold=on), bold=on)
    picture.target(
        Target(row._replace(width=names), f"{label}, chosen" if on else label, partial(edits.switch, s))
    )
    if not numbers.can_score(s):
        button(picture, edges[0], y, "Measure", partial(edits.session.configure, measure=True), align=1)
        return
    if not (numbers.is_scored(s) and numbers.is_scored(base)):
        picture.text(edges[0], y, "Scoring…", theme.muted, align=1)
        return
    accuracy, plain = numbers.accuracy(s), numbers.accuracy(base).value
    track = Rect(row.x + names + 0.3 * u, y - 0.5 * u, edges[0] - (PERCENT + 0.8) * u - row.x - names, u)
    if track.width > 3 * u:
        picture.box(track, Style(theme.card))
        picture.box(
            track._replace(width=track.width * accuracy.value / 100),
            Style(theme.ink if on else theme.muted),
            key=("right", s),
        )
        picture.rule(track.x + track.width * plain / 100, row.y, 0.1 * u, row.height + 1, theme.notice)
    sign = picture.text(edges[0], y, "%", theme.muted, align=1)
    picture.number(edges[0] - sign - 0.3 * u, y, accuracy, size=1.2, bold=True, align=1)
    if s == base:
        return
    effect = numbers.effect(s, base)
    colour = draw_effect(picture, edges[1], y, effect, (picture.tint(2), theme.alert))
    for lost in (0, 1):
        picture.number(edges[2 + lost], y, numbers.turned(s, base, lost), theme.muted, align=1)
    if edges[-1] < row.right and numbers.is_beyond_chance(s, base):
        picture.text(row.right, y, "it helps" if effect.value > 0 else "it hurts", colour, align=1)
    elif edges[-1] < row.right:
        picture.text(row.right, y, "could be chance", theme.muted, align=1)


def _draw_parts(picture: Picture, area: Rect, y: float, numbers: SentimentNumbers, edits: Edits) -> None:
    """Draws a toggle for as many parts of speech as fit. The drawer takes any."""
    theme, u, chosen, tags = picture.theme, picture.unit, numbers.scene.parts, tagger_of(numbers.rows).tags
    x = area.x + picture.text(area.x, y, "Parts of speech", theme.muted) + 0.7 * u
    for tag in dict.fromkeys([*(tag for tag in USUAL_PARTS if tag in tags), *chosen, *tags]):
        rect, on = Rect(x, y - 0.85 * u, button_width(picture, tag), 1.7 * u), tag in chosen
        if rect.right > area.right:
            return
        with picture.fading(False):
            button_face(
                picture,
                rect,
                tag,
                "",
                Style(theme.ink if on else theme.card),
                theme.paper if on else theme.muted,
            )
        parts = [part for part in chosen if part != tag] if on else [*chosen, tag]
        picture.target(
            Target(rect, f"{'Drop' if on else 'Keep'} {tag}", partial(edits.session.configure, parts=parts))
        )
        x = rect.right + 0.2 * u


def _table(numbers: SentimentNumbers) -> Table:
    base = numbers.scene.unimproved
    rows: list[list[Cell]] = [
        [
            filter_of(numbers.scene, s).name,
            numbers.accuracy(s),
            numbers.effect(s, base),
            *(numbers.turned(s, base, lost) for lost in (0, 1)),
        ]
        for s in _rows(numbers)
        if numbers.can_score(s)
    ]
    return table(
        f"The improvements, {numbers.experiment.method}",
        ["Trained on", "Right", "Effect", "Won", "Lost"],
        rows,
    )
