"""The model's score on a test list, worked out a word at a time, and its mistakes."""

from functools import partial

from core.explain.formula import Quantity
from core.export.exhibits import table
from core.topics.spelling import stages
from core.topics.spelling.decode import Trial, trials
from core.topics.spelling.explain import code, notices
from core.topics.spelling.explain.numbers import SpellingNumbers
from gui.frame.view import View
from gui.picture.controls import button
from gui.picture.figure import exhibit
from gui.picture.fonts import shortened
from gui.picture.marks import Style
from gui.picture.picture import Action, Picture, Target
from gui.picture.rect import Rect
from gui.session.task import Task
from gui.topics.spelling.edits import Edits
from gui.topics.spelling.selection import Selection
from gui.topics.spelling.toolbar import draw_edit_limit
from gui.views.verdict import draw_verdict

ROW = 1.65
HEADINGS = ("Typed", "Meant", "The model's answer")


def score_view(selection: Selection, edits: Edits, task: Task, open_test: Action) -> View[SpellingNumbers]:
    """The task's results are the trials so far."""
    return View(
        "Score",
        partial(_draw, selection=selection, edits=edits, task=task, open_test=open_test),
        leading=partial(_accuracy, task=task),
        hint="Each typo is corrected alone, and its pair is left out of the training list.",
        headline=_headline,
        notices=notices.score_notices,
        stages=stages.score_stages,
        listing=code.score_listing,
        prepare=partial(_score, task=task),
    )


def _score(numbers: SpellingNumbers, task: Task) -> None:
    if test := numbers.rows.sources.get("test"):
        task.want((numbers.corrector, test), partial(trials, numbers.corrector, test))
    else:
        task.clear()


def _accuracy(numbers: SpellingNumbers, task: Task) -> Quantity | None:
    if not (task.results and numbers.rows.sources.get("test")):
        return None
    return numbers.accuracy(sum(trial.is_right for trial in task.results), len(task.results))


def _headline(numbers: SpellingNumbers) -> str:
    learned = f", after {numbers.position.moment.after} iterations" if numbers.model.learns else ""
    return f"How often is the best candidate the word meant{learned}?"


def _draw(
    picture: Picture,
    area: Rect,
    numbers: SpellingNumbers,
    selection: Selection,
    edits: Edits,
    task: Task,
    open_test: Action,
) -> None:
    theme, u, test = picture.theme, picture.unit, numbers.rows.sources.get("test")
    if test is None or not (total := len(test.arrays["wrong"])):
        draw_verdict(
            picture, area, "", "A test is a list of wrong->right. Its typos are left out of the training."
        )
        button(picture, area.centre[0], area.centre[1] + 3.2 * u, "Open a test list", open_test, align=0.5)
        return
    y, tried, mistakes = area.y + 1.3 * u, len(task.results), [t for t in task.results if not t.is_right]
    right = draw_edit_limit(picture, area.right, y, numbers.scene, edits.session)
    x = area.x
    if tried:
        x = picture.number(x, y, numbers.accuracy(tried - len(mistakes), tried), size=2, bold=True).rect.right
        x += picture.text(x, y + 0.25 * u, f" % right: {tried - len(mistakes):,} of {tried:,}", size=1.2) + u
    if tried < total:
        button(picture, right - 0.6 * u, y, "Stop" if task.busy else "Go on", task.pause_or_resume, align=1)
        picture.box(Rect(area.x, area.y + 2.7 * u, area.width * tried / total, 0.2 * u), Style(theme.notice))
    _draw_mistakes(picture, area.cut(top=3.1 * u), mistakes, selection, edits)


def _texts(trial: Trial) -> tuple[str, str, str]:
    answer = "left as typed" if trial.answer == trial.wrong else trial.answer or "no candidate"
    return trial.wrong, ", ".join(trial.rights), answer


def _draw_mistakes(
    picture: Picture, area: Rect, mistakes: list[Trial], selection: Selection, edits: Edits
) -> None:
    theme, u, column = picture.theme, picture.unit, min(area.width / 3, 19 * picture.unit)
    exhibit(picture, lambda: table("Mistakes", HEADINGS, list(map(_texts, mistakes))))
    for n, heading in enumerate(HEADINGS):
        picture.text(area.x + n * column, area.y + 0.75 * u, heading, theme.muted)
    picture.rule(area.x, area.y + 1.6 * u, area.width, 0.07 * u, theme.ink)
    pitch = picture.look.roomy(ROW)
    room = max(1, int((area.height - 3.8 * u) / pitch))
    page = selection.mistakes.page(room, len(mistakes))
    page.take_wheel(picture, area, "Mistakes")
    for place, trial in enumerate(mistakes[page.shown.start : page.shown.stop]):
        line = Rect(area.x, area.y + 1.8 * u + place * pitch, area.width, pitch)
        for n, text in enumerate(_texts(trial)):
            colour = theme.alert if n == 2 and not trial.answer else theme.ink
            picture.text(
                line.x + n * column,
                line.centre[1],
                shortened(text, picture.font(bold=not n), column - 0.5 * u),
                colour,
                bold=not n,
            )
        picture.target(
            Target(
                line,
                f"Why not {trial.rights[0]}, for {trial.wrong}?",
                partial(edits.show_ranking, trial.wrong, trial.rights[0]),
                tip=True,
            )
        )
    y = area.y + 2.8 * u + len(page.shown) * pitch
    x = page.draw(picture, area.x, y, "mistakes", upright=True)
    if mistakes:
        picture.hint(x, y, "Click a mistake to see where the word meant loses.")
    else:
        picture.text(x, y, "No mistakes.", theme.muted)
