"""Exporting from the window: to a file, to the clipboard, and as a worksheet."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QWidget

from core.base.errors import InputError
from core.base.notice import listed
from core.export import latex
from core.export.figure_options import FigureOptions
from core.export.printing import PrintedLesson, PrintedScene, Printing
from core.files.answer_key import key_beside
from core.files.atomic import write_atomically
from core.files.paths import file_stem, with_added_suffix
from core.slides.formulas import without_tex
from core.worksheets.homework import Homework
from core.worksheets.saving import earlier_key
from gui.export.lesson_pages import BrokenScenesError, LessonPages
from gui.export.plate import plate
from gui.export.progress import Progress
from gui.export.subject import Subject, live_subject, steps_of
from gui.export.svg import svg
from gui.export.tables import numbers_text, step_tables
from gui.frame.headline import Message
from gui.host.services import host
from gui.picture.theme import DARK, LIGHT
from gui.qt.dialogs import FolderDialog
from gui.qt.export import formats
from gui.qt.export.figure_dialog import FigureDialog, Previewed
from gui.qt.export.formats import FORMATS, Format, format_of
from gui.qt.export.lesson_dialog import LessonDialog
from gui.qt.export.painted import image_of, lesson_pdf
from gui.qt.export.progress import run_with_progress
from gui.qt.export.worksheet import write_homework
from gui.qt.export.worksheet_dialog import WorksheetDialog
from gui.qt.export.worksheet_offers import offers_of
from gui.workspace.workspace import Workspace

T = TypeVar("T")

LAST_EXPORT, WORKSHEETS = "export", "worksheets"  # the settings that keep a path, and a folder
MOST_LISTED = 400  # steps; the present one and the last are listed too
CANCELLED = Message("Cancelled. Nothing was exported.")


class Exports:
    """The commands that export the tab in front."""

    def __init__(self, window: QWidget, workspace: Workspace, dark: bool) -> None:
        self._window, self._workspace, self._theme = window, workspace, DARK if dark else LIGHT
        self._tab, self._settings = workspace.tabs.front, workspace.settings
        self._tab.timeline.pause()
        self._tab.flush()

    def ask_export(self) -> None:
        def accepted() -> None:
            self._export(dialog.format.currentData(), dialog.options)

        session = self._tab.session
        present, track = session.position, session.track
        every = steps_of(track, present)
        steps = {
            each: track.stages.get(each.substep) or f"{session.run.title(each)} {each.substep}".strip()
            for n, each in enumerate(every, start=1)
            if n <= MOST_LISTED or each in (present, every[-1])
        }
        dialog = FigureDialog(self._window, self._last_export.suffix, steps, present, self._preview)
        dialog.accepted.connect(lambda: self._workspace.tabs.attempt(accepted))
        dialog.open()

    def _preview(self, kind: Format, options: FigureOptions, pixels: int) -> Previewed | None:
        def draw(subject: Subject, progress: Progress) -> Previewed:
            if kind.preview:
                return kind.preview(subject, progress), []
            page, parts = plate(subject, 1.5, progress)
            return image_of(page, pixels / max(page.width, page.height), progress), parts

        return self._made("Drawing the preview…", draw, options)

    def _export(self, ending: str, options: FigureOptions) -> None:
        session, last = self._tab.session, self._last_export
        filters = {f"{kind.label} (*{suffix})": suffix for suffix, kind in FORMATS.items()}
        usual = next(label for label, suffix in filters.items() if suffix == ending)
        steps = "panels" if options.steps[1:] else str((*options.steps, session.position)[0])
        suggested = str(last.with_name(f"{file_stem(session.document.name, steps)}{ending}"))
        name, chosen = QFileDialog.getSaveFileName(
            self._window, "Export", suggested, ";;".join(filters), usual
        )
        if not name:
            return
        path = Path(name)
        if path.suffix.lower() not in FORMATS:
            path = with_added_suffix(path, filters.get(chosen, ending))
        kind = format_of(path, session.scene)
        if (content := self._made(f"Exporting {path.name}…", kind.make, kind.heeded(options))) is not None:
            kind.save(path, content)
            self._settings.set(LAST_EXPORT, str(path.absolute()))
            key = f", and its key {key_beside(path).name}" if kind.has_key else ""
            self._tab.say(Message(f"Exported {path.name}{key}."))

    def ask_lesson(self) -> None:
        lessons, attempt = self._workspace.lessons, self._workspace.tabs.attempt
        lessons.catch_up()
        if not (slots := lessons.lesson.slots):
            raise InputError("no lesson is open: open one, or choose Lesson > Add This Scene")
        entered = self._workspace.walk.entered
        scenes = [PrintedScene(slot.name, partial(entered, n)) for n, slot in enumerate(slots)]
        lesson = PrintedLesson(lessons.lesson.title, scenes)

        def accepted() -> None:
            printing = dialog.printing
            stem = file_stem(lessons.lesson.name, "handout" if printing.handout else "slides")
            if out := self._ask_pdf("Export the lesson", self._last_export.with_name(f"{stem}.pdf")):
                self._write_lesson(lesson, printing, out)

        dialog = LessonDialog(self._window, lesson)
        dialog.accepted.connect(lambda: attempt(accepted))
        dialog.open()

    @property
    def _last_export(self) -> Path:
        return Path(self._settings.get(LAST_EXPORT, "figure.pdf"))

    def _ask_pdf(self, title: str, suggested: Path) -> Path | None:
        chosen = host.dialogs.ask_where(title, suggested, "PDF (*.pdf)")
        if chosen and chosen.suffix.lower() != ".pdf":
            return with_added_suffix(chosen, ".pdf")
        return chosen

    def _write_lesson(self, lesson: PrintedLesson, printing: Printing, out: Path) -> None:
        def work(progress: Progress) -> LessonPages:
            pages = LessonPages(lesson, printing, progress, self._theme)
            write_atomically(out, lesson_pdf(pages))
            return pages

        try:
            pages = run_with_progress(self._window, f"Exporting {out.name}…", work)
        except BrokenScenesError as error:
            again = partial(self._write_lesson, lesson, replace(printing, skip_broken=True), out)
            way_out = "Export the rest", partial(self._workspace.tabs.attempt, again)
            self._tab.say(Message(f"Nothing was exported. In {error}.", "error", way_out))
            return
        if pages is None:
            self._tab.say(CANCELLED)
            return
        self._settings.set(LAST_EXPORT, str(out))
        missing = listed(f"scene {each.number}" for each in pages.broken)
        text = f"Exported {out.name}{missing and f', without {missing}'}."
        if pages.flawed:
            text += f" Look at {listed(dict.fromkeys(f'scene {each.number}' for each in pages.flawed))}"
            text += ", where an image or a formula could not be drawn."
        self._tab.say(Message(text, "notice" if missing or pages.flawed else "note"))

    def copy_figure(self) -> None:
        def fill(data: QMimeData, subject: Subject, progress: Progress) -> None:
            page = formats.page(subject, progress)
            data.setImageData(formats.image(subject, page, progress))
            data.setData("image/svg+xml", svg(page, subject.title(subject.numbers), progress))

        self._copy("the figure", fill)

    def copy_numbers(self) -> None:
        """With tabs, which a spreadsheet pastes as columns."""
        self._copy("the numbers", lambda data, subject, p: data.setText(numbers_text(subject, p, "\t")))

    def copy_latex(self) -> None:
        self._copy(
            "the LaTeX", lambda data, subject, p: data.setText(latex.fragment(step_tables(subject), p))
        )

    def _copy(self, what: str, fill: Callable[[QMimeData, Subject, Progress], None]) -> None:
        def make(subject: Subject, progress: Progress) -> QMimeData:
            fill(data := QMimeData(), subject, progress)
            return data

        if (data := self._made(f"Copying {what}…", make)) is not None:
            QGuiApplication.clipboard().setMimeData(data)
            self._tab.say(Message(f"Copied {what}."))

    def _made(
        self, label: str, make: Callable[[Subject, Progress], T], options: FigureOptions | None = None
    ) -> T | None:
        tab = self._tab

        def work(progress: Progress) -> T:
            subject = live_subject(tab, lambda: progress(0, 0), self._theme)
            tab.set_visible(False)  # Its own drawing would ask for its own step's side runs.
            return make(replace(subject, options=options or FigureOptions()), progress)

        try:
            made = run_with_progress(self._window, label, work)
        finally:
            tab.set_visible(True)
        if made is None:
            tab.say(CANCELLED)
        return made

    def ask_worksheet(self) -> None:
        self._workspace.lessons.catch_up()
        title = self._workspace.lessons.lesson.title
        WorksheetDialog(self._window, title, *offers_of(self._workspace), self._write_worksheet).open()

    def _write_worksheet(self, dialog: QWidget, homework: Homework) -> bool:
        suggested = Path(self._settings.get(WORKSHEETS), file_stem(without_tex(homework.title), "worksheet"))
        if homework.students:
            out = FolderDialog(dialog, "A folder for the worksheets and keys", str(suggested.parent)).ask()
        elif out := self._ask_pdf("Worksheet", Path(f"{suggested}.pdf")):
            earlier_key(out)
        if not out:
            return False
        write = partial(write_homework, homework, out, named=lambda path: str(path.relative_to(out.parent)))
        if not (said := run_with_progress(dialog, "Making the worksheet…", write)):
            return False
        self._settings.set(WORKSHEETS, str(out.parent))
        self._tab.say(Message(said))
        return True
