"""Publishing from the window: what goes in and where, and then what came of it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec import structs
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QLabel,
    QLineEdit,
    QListWidget,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from core.base.errors import InputError
from core.base.notice import counted, listed
from core.files.paths import file_stem, user_path
from core.files.published import PUBLISHED
from core.lessons.copying import Included, named_files
from core.lessons.open_lesson import OpenLesson
from core.publishing import fates
from core.publishing.fetching import NpmError, can_have_runtime, fetch
from core.publishing.folder import check_folder
from core.publishing.preview import Preview
from gui.export.progress import Progress
from gui.frame.headline import Message
from gui.publishing.publisher import CDN_NOTE, FETCHING, Publisher, Report
from gui.qt.dialogs import Dialog, FolderDialog, paragraph, row_of
from gui.qt.export.painted import page_png
from gui.qt.export.progress import run_with_progress
from gui.qt.teaching.copy_dialog import CopyDialog
from gui.workspace.workspace import Workspace

LAST_SITE, LAST_LESSON = "site", "site_lesson"  # the settings that keep a folder, and whose it is
MOST_NAMED = 4  # scenes that are left out


def ask_publish(window: QWidget, workspace: Workspace) -> None:
    workspace.lessons.catch_up()
    workspace.tabs.front.timeline.pause()
    name, lesson, settings = workspace.saving.lesson_name(), workspace.lessons.lesson, workspace.settings
    near = lesson.path.parent if lesson.path else Path(settings.folder or Path.home())
    folder = near / file_stem(name or "lesson", "site")
    identity = str(lesson.path or name)  # empty if it has neither a file nor a title
    if identity and settings.get(LAST_LESSON) == identity:
        folder = Path(settings.get(LAST_SITE))

    def publish(included: Included, folder: Path, with_runtime: bool) -> None:
        def fetched(progress: Progress) -> bool:
            fetch(with_runtime, lambda: progress(0, 0))
            return True

        def published(progress: Progress) -> Report:
            return Publisher(lesson, included, with_runtime, page_png, progress).publish(folder)

        say = workspace.tabs.front.say
        try:
            is_ready = run_with_progress(window, FETCHING, fetched)
        except NpmError as error:
            again = partial(workspace.tabs.attempt, partial(publish, included, folder, False))
            say(Message(f"Nothing was published: {error}", "error", ("Use the CDN", again)))
            return
        if not (is_ready and (report := run_with_progress(window, "Publishing…", published))):
            say(Message("Cancelled. Nothing was published."))
            return
        settings.set(LAST_SITE, str(folder))
        settings.set(LAST_LESSON, identity)
        say(Message(f"Published {folder.name}."))
        PublishedDialog(window, folder, report, workspace.tabs.attempt).show()

    dialog = PublishDialog(window, lesson, folder)
    dialog.accepted.connect(
        lambda: workspace.tabs.attempt(partial(publish, dialog.included, dialog.folder, dialog.with_runtime))
    )
    dialog.open()


class PublishDialog(CopyDialog):
    """The choices of the students' copy, and a folder."""

    title, action = "Publish the lesson", "Publish"

    def __init__(self, parent: QWidget, lesson: OpenLesson, folder: Path) -> None:
        self._lesson, self._suggested, self.with_runtime = lesson, folder, can_have_runtime()
        files = named_files(lesson)
        self._photographs = fates.photographs(lesson)
        super().__init__(parent, len(lesson.slots), files)
        self.place, self.problem = QLineEdit(str(folder)), paragraph()
        self.place.setAccessibleName("Folder")
        self.place.textChanged.connect(self.problem.hide)
        caption, choose = QLabel("&Folder"), QPushButton("Choose…", autoDefault=False)
        caption.setBuddy(self.place)
        choose.clicked.connect(self._choose)
        self.column.insertLayout(self.column.count() - 1, row_of(caption, self.place, choose))
        self.column.insertWidget(self.column.count() - 1, self.problem)
        self.problem.setStyleSheet("font-weight: bold")
        self.problem.hide()

    @property
    def folder(self) -> Path:
        return self._suggested.parent / user_path(self.place.text().strip())

    def accept(self) -> None:
        try:
            check_folder(self.folder)
        except InputError as error:
            self.problem.setText(f"{error.cause[0].upper()}{error.cause[1:]}.")
            self.problem.show()
            self.adjustSize()
        else:
            super().accept()

    def _choose(self) -> None:
        """Inside a folder of other things, the site gets one of its own."""
        if chosen := FolderDialog(self, "A folder for the site").ask():
            try:
                check_folder(chosen)
            except InputError:
                chosen /= self._suggested.name
            self.place.setText(str(chosen))

    def _summary(self) -> str:
        included, lesson, out = self.included, self._lesson, []
        corpora: set[str] = set()
        for index, slot in enumerate(lesson.slots):
            scene = lesson.document(index).scene
            scene = scene if included.pins else structs.replace(scene, pins={})
            if fate := fates.recorded(scene) or fates.withheld(scene, {*included.files, *self._photographs}):
                out.append(fate.sentence(index + 1, slot.name))
            else:
                corpora.update(fates.corpora_of(scene))
        if len(out) > MOST_NAMED + 1:
            out[MOST_NAMED:] = [f"So are {len(out) - MOST_NAMED} more."]
        if names := sorted(path.name for path in self._photographs):
            out.append(f"The site's pictures will show {listed(names)}.")
        data = ", with the data of the ticked files" if included.files else ""
        about = f"The site has {counted(len(lesson.slots), 'scene')}{data}. Visitors can read it all."
        about += "".join(
            f" It holds the corpus {name} ({PUBLISHED[name].terms})." for name in sorted(corpora)
        )
        return "\n\n".join(filter(None, [about, "\n".join(out), "" if self.with_runtime else CDN_NOTE]))


class PublishedDialog(Dialog):
    """The report on a site, which names the scenes that are not live. It serves the preview until closed."""

    def __init__(
        self, parent: QWidget, folder: Path, report: Report, attempt: Callable[[Callable[[], object]], None]
    ) -> None:
        super().__init__(parent, "Published")
        self._folder = folder
        self.preview: Preview | None = None
        self.remarks = QListWidget(self)
        self.remarks.setAccessibleName("Remarks")
        self.remarks.setWordWrap(True)
        self.remarks.setSpacing(4)
        self.remarks.addItems(report.remarks)
        self.remarks.setVisible(bool(report.remarks))
        self.advice = paragraph("Copy the whole folder to your course site, and give students its address.")
        self.advice.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        self.preview_button = buttons.addButton("&Preview", QDialogButtonBox.ButtonRole.ActionRole)
        self.preview_button.clicked.connect(lambda: attempt(self._serve))
        show = buttons.addButton("Show the &Folder", QDialogButtonBox.ButtonRole.ActionRole)
        show.clicked.connect(lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(folder)))
        column = QVBoxLayout(self)
        column.setSpacing(10)
        summary = paragraph(f"Published {folder.name}: {report.summary}")
        for widget in (summary, self.remarks, self.advice, buttons):
            column.addWidget(widget)
        self.preview_button.setDefault(True)
        self.setMinimumWidth(round(0.6 * parent.width()))

    def _serve(self) -> None:
        self.preview = self.preview or Preview(self._folder)
        self.advice.setText(f"Serving {self.preview.address} on this computer only, until you close this.")
        QDesktopServices.openUrl(QUrl(self.preview.address))

    def done(self, result: int) -> None:
        if self.preview:
            self.preview.close()
        super().done(result)
