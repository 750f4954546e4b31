"""The score on documents that the classifier did not learn from: the confusion matrix and the mistakes."""

from functools import partial

import numpy as np

from core.base.notice import counted
from core.explain.formula import Quantity
from core.export.exhibits import Table
from core.topics.sentiment import stages
from core.topics.sentiment.decode import stand_in_notices
from core.topics.sentiment.explain import code
from core.topics.sentiment.explain.numbers import SentimentNumbers
from gui.frame.view import View
from gui.picture.figure import exhibit
from gui.picture.picture import Action, Picture, Target
from gui.picture.rect import Rect
from gui.session.task import Task
from gui.topics.sentiment.edits import Edits
from gui.topics.sentiment.labels import class_width, cut, draw_class
from gui.topics.sentiment.lists import draw_heading, draw_page
from gui.topics.sentiment.scoring import want_scores
from gui.topics.sentiment.selection import Selection
from gui.topics.sentiment.toolbar import TOOLBAR, draw_menus, draw_method
from gui.views.confusion import Confusion, confusion_map

ROW, ACCURACY, NO_ANSWER = 1.6, 3.4, "none"


def score_view(selection: Selection, edits: Edits, task: Task, open_test: Action) -> View[SentimentNumbers]:
    return View(
        "Score",
        partial(_draw, selection=selection, edits=edits, open_test=open_test),
        leading=_leading,
        hint="Click a mistake to read it, or a cell for its documents.",
        headline="How often is the best class the true one?",
        notices=lambda numbers: stand_in_notices(numbers.scene, both=False),
        stages=stages.only("Score"),
        listing=code.score_listing,
        prepare=lambda numbers: want_scores(task, numbers, [numbers.scene.switches]),
    )


def _leading(numbers: SentimentNumbers) -> Quantity | None:
    s = numbers.scene.switches
    return numbers.accuracy(s) if numbers.is_scored(s) else None


def _draw(
    picture: Picture,
    area: Rect,
    numbers: SentimentNumbers,
    selection: Selection,
    edits: Edits,
    open_test: Action,
) -> None:
    theme, u, s, names = picture.theme, picture.unit, numbers.scene.switches, numbers.classes
    draw_menus(
        picture, area, numbers.scene, edits, draw_method(picture, area, numbers, edits, open_test) + 0.4
    )
    area = area.cut(top=TOOLBAR * u)
    if not numbers.is_scored(s):
        picture.text(*area.centre, "Scoring…", theme.muted, align=0.5)
        return
    counts = numbers.score(s).confusion(len(names))
    extra = [NO_ANSWER] if counts[:, -1].any() else []
    counts = counts[:, : len(names) + len(extra)]
    if selection.cell and not all(np.less(selection.cell, counts.shape)):  # Its class is gone.
        selection.cell = None
    confusion = Confusion(
        names, counts, partial(numbers.confused, s), selection.choose_cell, selection.cell, extra=extra
    )
    matrix = confusion_map(picture, confusion, 1.25 if len(names) < 4 and area.width > 50 * u else 1)
    left = area._replace(width=min(max(matrix.width + u, 18 * u), 0.5 * area.width))
    x = picture.number(area.x, area.y + 1.4 * u, numbers.accuracy(s), size=2.2, bold=True).rect.right
    x += picture.text(x + 0.15 * u, area.y + 1.7 * u, "%", size=1.4) + u
    total = f" of {len(numbers.experiment.scored):,} right"
    if x + picture.measure(f"{numbers.right(s).value:,.0f}{total}") <= left.right + u:
        x = picture.number(x, area.y + 1.8 * u, numbers.right(s)).rect.right
        picture.text(x, area.y + 1.8 * u, total, theme.muted)
    matrix.draw(left.cut(top=ACCURACY * u), selection.matrix_scroll)
    _draw_documents(picture, area.cut(left=left.width + 1.5 * u), numbers, selection, edits)


def _draw_documents(
    picture: Picture, area: Rect, numbers: SentimentNumbers, selection: Selection, edits: Edits
) -> None:
    """The mistakes, or those of one cell."""
    theme, u = picture.theme, picture.unit
    experiment, names = numbers.experiment, [*numbers.classes, NO_ANSWER]
    score = numbers.score(numbers.scene.switches)
    answers, documents, cell = score.answers % len(names), selection.documents(numbers), selection.cell
    title = counted(len(documents), "document" if cell and cell[0] == cell[1] else "mistake")
    rows = (
        [str(d + 1), names[score.labels[d]], names[answers[d]], str(experiment.scored.texts[d])]
        for d in documents
    )
    exhibit(picture, lambda: Table(title, ["Document", "True", "Answer", "Text"], rows, len(documents)))
    width, y = max(3.7 * u, min(class_width(picture, names), area.width / 5)), area.y + 0.75 * u
    for n, heading in enumerate(("True", "Answer")):
        picture.text(area.x + (n + 0.5) * width + n * 0.4 * u, y, heading, theme.muted, align=0.5)
    indent = 2 * width + u
    picture.text(area.x + indent, y, cut(picture, title, area.width - indent, bold=True), bold=True)
    shown = draw_page(
        picture, draw_heading(picture, area), selection.scrolls["mistakes"], len(documents), ROW, "mistakes"
    )
    for n, row in shown.items():
        d = int(documents[n])
        for place, c in enumerate((int(score.labels[d]), int(answers[d]))):
            draw_class(
                picture,
                row.cut(left=place * (width + 0.4 * u)),
                width,
                names[c],
                c if c < len(names) - 1 else None,
            )
        text = str(experiment.scored.texts[d])
        picture.text(row.x + indent, row.centre[1], cut(picture, text, row.width - indent))
        picture.target(Target(row, f"Read document {d + 1}", partial(edits.browse, numbers, d)))
