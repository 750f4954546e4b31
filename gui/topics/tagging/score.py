"""The score on held-out text: accuracies, the confusion matrix, and the mistakes to browse."""

from functools import partial

from core.topics.tagging.explain.code import viterbi_listing
from core.topics.tagging.explain.notices import score_notices
from core.topics.tagging.explain.numbers import TaggingNumbers
from core.topics.tagging.model import Tagging
from core.topics.tagging.scoring import ALL, COMMONEST, NO_TAG, SEEN, UNSEEN, Mistake, Score
from core.topics.tagging.stages import single_stage
from gui.frame.view import View
from gui.picture.controls import button, icon_button
from gui.picture.fonts import shortened
from gui.picture.picture import Picture, Target
from gui.picture.rect import Rect
from gui.session.session import Session
from gui.topics.tagging.edits import Edits
from gui.topics.tagging.selection import Selection
from gui.topics.tagging.toolbar import draw_orders
from gui.views.confusion import Confusion, confusion_map
from gui.views.pager import STEP
from gui.views.verdict import draw_verdict

PARTS = {SEEN: "Seen words", UNSEEN: "New words", COMMONEST: "Commonest tag"}
HEADER, TITLE, ROW, LIST = 3.1, 1.7, 2.75, 17


def view(selection: Selection, edits: Edits) -> View[TaggingNumbers]:
    if edits.session.run.model_as(Tagging).test:
        hint = "Click a cell for its words, and a mistake for its ranking."
    else:
        hint = "For real work, get a Universal Dependencies treebank, such as English EWT."
    return View(
        "Score",
        partial(_draw, selection, edits),
        leading=lambda numbers: numbers.accuracy(ALL) if numbers.score else None,
        hint=hint,
        headline="How often is it right on text that it has not seen?",
        notices=score_notices,
        stages=single_stage("Score"),
        listing=viterbi_listing,
    )


def _draw(selection: Selection, edits: Edits, picture: Picture, area: Rect, numbers: TaggingNumbers) -> None:
    u, score = picture.unit, numbers.score
    if score is None:
        _draw_no_test(picture, area, numbers, edits)
        return
    _draw_accuracies(picture, area, numbers, edits.session, score)
    area = area.cut(top=HEADER * u)
    cell, (truths, answers) = selection.cell, score.counts.shape
    if cell and not (cell[0] < truths and cell[1] < answers):
        cell = None

    def choose(truth: int, answer: int) -> None:
        selection.choose_cell(None if cell == (truth, answer) else (truth, answer))

    own = {name: n for n, name in enumerate(numbers.tagger.tags)}
    confusion = Confusion(
        score.names,
        score.counts if score.untagged else score.counts[:, :-1],
        numbers.tally,
        choose,
        cell,
        "tag",
        [NO_TAG] if score.untagged else [],
        [own.get(name) for name in score.names],
    )
    matrix = confusion_map(picture, confusion)
    width = min(max(matrix.width, 20 * u), area.width - (LIST + 1.2) * u)
    matrix.draw(area._replace(width=width), selection.matrix_scrolls["score"])
    _draw_mistakes(picture, area.cut(left=width + 1.2 * u), score, cell, selection, edits, own)


def _draw_no_test(picture: Picture, area: Rect, numbers: TaggingNumbers, edits: Edits) -> None:
    draw_verdict(picture, area, "", "A score needs tagged text that the tagger has not learned from.")
    x, y = area.centre[0], area.centre[1] + 3.2 * picture.unit
    button(picture, x, y, "Open a test text", edits.open_test, align=0.5)
    if numbers.model.trained:
        hold_out = partial(edits.session.configure, held_out=True)
        button(picture, x, y + 2.3 * picture.unit, "Hold out every tenth sentence", hold_out, align=0.5)


def _draw_accuracies(
    picture: Picture, area: Rect, numbers: TaggingNumbers, session: Session, score: Score
) -> None:
    theme, u, y = picture.theme, picture.unit, area.y + 1.35 * picture.unit
    right = draw_orders(picture, area.right, y, numbers, session)
    x = picture.number(area.x + 0.2 * u, y, numbers.accuracy(ALL), size=2, bold=True).rect.right
    x += picture.text(x + 0.2 * u, y + 0.35 * u, "% of", theme.muted) + 0.65 * u
    x = picture.number(x, y + 0.35 * u, numbers.tested(ALL), theme.muted).rect.right + 1.6 * u
    for kind, label in PARTS.items():
        if kind in score.tallies and x + (width := picture.measure(label)) <= right:
            picture.text(x, y - 0.7 * u, label, theme.muted)
            end = picture.number(x, y + 0.65 * u, numbers.accuracy(kind), size=1.15, bold=True).rect.right
            picture.text(end, y + 0.7 * u, "%", theme.muted)
            x += width + 1.4 * u


def _draw_mistakes(
    picture: Picture,
    area: Rect,
    score: Score,
    cell: tuple[int, int] | None,
    selection: Selection,
    edits: Edits,
    tints: dict[str, int],
) -> None:
    theme, u, places = picture.theme, picture.unit, score.mistakes(cell)
    room = max(1, int((area.height - TITLE * u) / (ROW * u)))
    page, y = selection.mistakes.page(room, len(places)), area.y + 0.75 * u
    page.take_wheel(picture, area, "Mistakes", pace=1)
    what = f"{score.names[cell[0]]} as {score.answer_name(cell[1])}" if cell else "Mistakes"
    title = shortened(f"{what}: {len(places):,}", picture.font(), area.width - (2 * STEP + 1.6) * u)
    width = picture.text(area.x, y, title, theme.ink if cell else theme.muted)
    if cell:
        show_all = partial(selection.choose_cell, None)
        icon_button(picture, area.x + width + 0.9 * u, y, "close", "All the mistakes", show_all)
    page.draw(picture, area.right - (2 * STEP - 0.3) * u, y, "mistakes", upright=True)
    for n, place in enumerate(places[page.shown].tolist()):
        mistake, row = score.mistake(place), Rect(area.x, area.y + (TITLE + n * ROW) * u, area.width, ROW * u)
        picture.rule(row.x, row.y, row.width, 1)
        _draw_in_context(picture, row, mistake)
        x, y, truth = row.x, row.y + 2.02 * u, mistake.tags[mistake.place]
        for label, tag in (("is ", truth), (", tagged ", mistake.answer)):
            x += picture.text(x, y, label, theme.muted)
            name = shortened(tag, picture.font(bold=True), row.width / 2 - 3 * u)
            x += picture.text(x, y, name, picture.tint(tints.get(tag)), bold=True) + 0.08 * u
        name = f"Why not {truth}, for {mistake.words[mistake.place][:30]}?"
        picture.target(Target(row, name, partial(edits.ask_why_not, mistake.words, mistake.tags), tip=True))


def _draw_in_context(picture: Picture, row: Rect, mistake: Mistake) -> None:
    """The word, with as many of its neighbours as fit."""
    words, place, y = mistake.words, mistake.place, row.y + 0.8 * picture.unit
    word = shortened(words[place], picture.font(bold=True), row.width)
    spare, before, after = row.width - picture.measure(word, bold=True), "", ""
    for reach in range(1, len(words)):
        wider = (
            " ".join([*words[max(0, place - reach) : place], ""]),
            " ".join(["", *words[place + 1 : place + 1 + reach]]),
        )
        if picture.measure(wider[0] + after) > spare:
            break
        before = wider[0]
        if picture.measure(before + wider[1]) > spare:
            break
        after = wider[1]
    x = row.x + picture.text(row.x, y, before, picture.theme.muted)
    x += picture.text(x, y, word, bold=True) + picture.measure(" ")
    picture.text(x, y, after.lstrip(), picture.theme.muted)
