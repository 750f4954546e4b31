"""From scenes to their worksheets and keys, as PDF files."""

from collections.abc import Callable, Iterable
from contextlib import closing
from functools import partial
from pathlib import Path

from msgspec import structs

from core.base.notice import counted, listed
from core.em.position import Position
from core.em.run import Run
from core.explain.formula import Quantity
from core.explain.numbers import numbers_at
from core.lessons.document import Document, Origin
from core.registry import TOPICS
from core.slides.formulas import without_tex
from core.worksheets.choosing import refuse_slide
from core.worksheets.homework import Copy, Homework
from core.worksheets.posing import E1, M1
from core.worksheets.saving import KEY_CREATOR, key_path, save_both
from core.worksheets.variants import Problem, Pulse, begun, pose_for
from gui.export.progress import Progress
from gui.export.studio import Studio
from gui.qt.export.booklet import Booklet
from gui.worksheets.class_folder import ANSWERS, KEYS, SHEETS, class_folder, file_stems
from gui.worksheets.layout import pages_of
from gui.worksheets.paper import Paper

STAGES = 8


def problem_of(name: str, document: Document, pulse: Pulse) -> Problem:
    refuse_slide(document.scene.topic)
    return problem_on(name, begun(TOPICS[document.scene.topic], document.scene, pulse), pulse)


def problem_on(name: str, run: Run, pulse: Pulse) -> Problem:
    return Problem(name, run, pose_for(run.topic, partial(leading_numbers, pulse=pulse)))


def write_homework(homework: Homework, out: Path, progress: Progress, named: Callable[[Path], str]) -> str:
    """Nothing appears on the disk until all is whole. Gives what to tell the user, with paths as `named`."""
    done = 0

    def pulse() -> None:
        progress(done, homework.count if homework.count > 1 else 0)

    def copies() -> Iterable[Copy]:
        nonlocal done
        for copy in homework.copies(pulse):
            yield copy
            done += 1

    if not homework.students:
        save_both(out, *_pdfs(homework, copies(), pulse))
        return f"Wrote {named(out)}, and its key {named(key_path(out))}.{_unvaried(homework, pulse)}"
    alike: dict[int, list[str]] = {}
    with class_folder(out) as folder:
        for stem, copy in zip(file_stems(homework.students), copies(), strict=True):
            folder.add(copy, stem, *_pdfs(homework, [copy], pulse))
            alike.setdefault(hash(copy.answers), []).append(homework.students[done].name)
    said = f"Wrote {counted(done, 'worksheet')} in {named(out / SHEETS)}, to hand out."
    said += f" {KEYS} and {ANSWERS} are beside that folder."
    if sharing := [name for names in alike.values() if names[1:] for name in names]:
        said += (
            f" {len(sharing)} students have the same numbers as another: {listed(dict.fromkeys(sharing))}."
        )
    if len(set(homework.students)) < len(homework.students):
        said += " Numbers follow from the name, so give namesakes an id column."
    return said + _unvaried(homework, pulse)


def _unvaried(homework: Homework, pulse: Pulse) -> str:
    if not (homework.students or homework.variants):
        return ""
    same = [f"“{without_tex(problem.title)}”" for problem, _ in homework.choices if not problem.varies(pulse)]
    return f" Nothing can vary in {listed(same)}." if same else ""


def _pdfs(homework: Homework, copies: Iterable[Copy], pulse: Pulse) -> tuple[bytes, bytes]:
    """The worksheet and the key, in which each copy begins a page."""
    paper, title = Paper(homework.paper), without_tex(homework.title)
    sheet = Booklet(title, "emstep worksheet", paper)
    key = Booklet(f"{title}: key", KEY_CREATOR, paper)
    with sheet.open(), key.open():
        for copy in copies:
            sheet.add(pages_of(homework, copy, False, pulse), pulse)
            key.add(pages_of(homework, copy, True, pulse), pulse)
    return sheet.content, key.content


def leading_numbers(run: Run, pulse: Pulse) -> list[Quantity]:
    """What the why-card explains unasked: in the first iteration, or at the first stages of an answer."""
    scene = structs.replace(run.scene, step="start")
    with closing(Studio(Document(scene, Origin("")), pulse)) as studio:
        session, found = studio.session, []
        for position in [Position(0, name) for name in session.track.stages][:STAGES] or [E1, M1]:
            studio.go(position)
            found.append(studio.panel.view.leading(numbers_at(session.run, session.position)))
    return [quantity for quantity in found if quantity is not None]
