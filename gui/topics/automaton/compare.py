"""The true machine beside the learned one. States that stand for each other have one colour and one place."""

from collections.abc import Sequence
from functools import partial

from core.topics.automaton.explain.numbers import AutomatonNumbers
from core.topics.automaton.sampling import matching
from gui.picture.controls import button
from gui.picture.figure import exhibit
from gui.picture.picture import Action, Picture
from gui.picture.rect import Rect
from gui.topics.automaton.arcs import Detail, clearest, diagram_of
from gui.topics.automaton.focus import Focus
from gui.topics.automaton.tables import Tables
from gui.views.machine_exhibit import machine_of

TITLE, GAP = 2.1, 1.6
DETAILS = (Detail(True, "never", size=1.2), Detail(True, "never"))


def draw_comparison(
    picture: Picture, area: Rect, focus: Focus, truth: AutomatonNumbers | None, new_start: Action
) -> None:
    u, learned = picture.unit, focus.numbers
    left = area._replace(width=(area.width - GAP * u) / 2)
    right = left._replace(x=area.right - left.width)
    picture.rule(area.centre[0], area.y + 0.3 * u, 1, area.height - 0.6 * u)
    _draw_title(picture, left, "True machine", truth)
    _draw_title(picture, right, "Learned" if learned.position.stop > 1 else "Guess", learned)
    x = right.x + picture.measure("Learned", 1.1, True) + 0.8 * u
    if right.right - x > 17 * u:
        x = button(picture, x, area.y + 0.9 * u, "New start", new_start).right + 0.4 * u
        if right.right - x > 12.5 * u:
            picture.hint(x, area.y + 0.9 * u, f"seed {learned.run.scene.seed}")
    if truth is None:
        return
    left, right = (side.cut(top=TITLE * u, bottom=1.4 * u) for side in (left, right))
    remark = "Above the truth: it fits this sample's luck too."
    if (
        truth.has_paths
        and learned.state.expectation.objective > truth.state.expectation.objective + 0.01
        and picture.measure(remark) <= right.width
    ):
        picture.text(right.right, right.bottom + 0.7 * u, remark, picture.theme.muted, align=1)
    true = Focus(truth, focus.selection)
    # Matched by where the run ends, so that the states do not swap places on the way.
    order = matching(true.plan, truth.params, focus.plan, learned.run.iterations[-1].last.params)
    detail = clearest(picture, right, focus, DETAILS)
    if detail and clearest(picture, left, true, [detail]):
        _draw_diagrams(picture, (left, right), (true, focus), detail, order)
    else:
        Tables(picture, true, None, counts=False, tints=order).draw(left)
        Tables(picture, focus, None, counts=False, order=order).draw(right)


def _draw_diagrams(
    picture: Picture,
    areas: tuple[Rect, Rect],
    focuses: tuple[Focus, Focus],
    detail: Detail,
    order: Sequence[int] | None,
) -> None:
    learned = diagram_of(picture, areas[1], focuses[1], detail)
    true = diagram_of(picture, areas[0], focuses[0], detail, tints=order)
    if order:
        true.follow(learned, order)
    for key, diagram in (("true", true), ("", learned)):
        exhibit(picture, partial(machine_of, diagram, "The true machine" if key else "The learned machine"))
        diagram.draw_arcs({})
        diagram.draw_captions(counting=False)
        diagram.draw_states(key=key)


def _draw_title(picture: Picture, area: Rect, title: str, numbers: AutomatonNumbers | None) -> None:
    y = area.y + 0.9 * picture.unit
    x = area.x + picture.text(area.x, y, title, size=1.1, bold=True) + picture.unit
    if (
        numbers
        and numbers.has_paths
        and x + picture.equation_width(objective := numbers.objective()) <= area.right
    ):
        picture.equation(area.right - picture.equation_width(objective), y, objective)
    elif numbers and numbers.state.expectation.fault:
        picture.text(area.right, y, "cannot write the data", picture.theme.alert, align=1)
