"""Making a worksheet from the window: the choices, beside a preview."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import (
    QCheckBox,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QSpinBox,
    QTabBar,
    QVBoxLayout,
    QWidget,
)

from core.base.errors import InputError
from core.base.notice import counted
from core.export.printing import PAPERS
from core.worksheets.homework import Homework
from core.worksheets.students import Student, read_students
from core.worksheets.variants import MAX_SEED, MAX_VARIANTS
from gui.export.progress import Progress
from gui.host.services import host
from gui.qt.dialogs import TICKED, UNTICKED, Dialog, add_choice, add_field, paragraph, row_of
from gui.qt.export.progress import run_with_progress
from gui.qt.export.worksheet_preview import PagesPreview
from gui.qt.export.worksheet_questions import Offer, Questions
from gui.worksheets.layout import pages_of
from gui.worksheets.paper import Page, Paper

REDRAW_MILLISECONDS = 150
LISTS = "Lists of students (*.csv *.tsv *.txt *.xlsx *.xls *.ods);;All files (*)"

Write = Callable[[QWidget, Homework], bool]  # asks where, and gives False if it is cancelled


class WorksheetDialog(Dialog):
    """A worksheet's choices, beside a preview. The `current` offer is the scene on the stage."""

    def __init__(
        self, window: QWidget, lesson_title: str, offers: Sequence[Offer], current: int, write: Write
    ) -> None:
        super().__init__(window, "Worksheet")
        self._write = write
        self._lesson_title, self._students = lesson_title, list[Student]()
        self.questions, self.preview, self.side = Questions(offers), PagesPreview(), QTabBar()
        self.everything = QPushButton("&All scenes", autoDefault=False)
        self.nothing = QPushButton("&None", autoDefault=False)
        self.title, self.save = QLineEdit(maxLength=200), QPushButton("Save…")
        self.formulas, self.marks = QCheckBox("&Formulas"), QCheckBox("&Marks")
        self.formulas.setChecked(True)
        self.marks.setChecked(True)
        self.variants, self.seed = QSpinBox(maximum=MAX_VARIANTS), QSpinBox(maximum=MAX_SEED)
        self.students = QPushButton(autoDefault=False)
        self.reading, self.summary = paragraph(), paragraph()
        self._arrange()
        self.resize(min(round(0.94 * window.width()), 1500), round(0.92 * window.height()))
        self._later = QTimer(self, singleShot=True, interval=REDRAW_MILLISECONDS)
        self._connect()
        self._take_students([], "")
        self.variants.setFocus()
        self.variants.selectAll()
        self.questions.setCurrentItem(self.questions.scenes[current])
        if not self.questions.scenes[current].isHidden():
            self.questions.scenes[current].setCheckState(0, TICKED)

    def _arrange(self) -> None:
        self.variants.setSpecialValueText("None: the scenes' own numbers")
        for name in ("Worksheet", "Key"):
            self.side.addTab(name)
        self.side.setAccessibleName("What the preview shows")
        form, left, right, whole = QFormLayout(), QVBoxLayout(), QVBoxLayout(), QHBoxLayout(self)
        add_field(form, "&Title", self.title)
        form.addRow("Print", row_of(self.formulas, self.marks))
        self.paper = add_choice(form, "&Paper", {name.title(): name for name in PAPERS})
        add_field(form, "&Variants", self.variants)
        add_field(form, "S&eed", self.seed)
        add_field(form, "&Students", self.students)
        left.addWidget(self.questions, 1)
        if len(self.questions.scenes) > 1:
            left.addLayout(row_of(self.everything, self.nothing))
        left.addLayout(form)
        left.addWidget(self.reading)
        right.addWidget(self.side)
        right.addWidget(self.preview, 1)
        right.addLayout(last := row_of(self.summary, self.button_box(self.save)))
        last.setStretch(0, 1)
        whole.setSpacing(12)
        whole.addLayout(left, 5)
        whole.addLayout(right, 7)

    def _connect(self) -> None:
        self._later.timeout.connect(self.redraw)
        self.everything.clicked.connect(lambda: self.questions.tick_all(TICKED))
        self.nothing.clicked.connect(lambda: self.questions.tick_all(UNTICKED))
        self.students.clicked.connect(self._choose_students)
        for signal in (
            *(self.questions.changed, self.title.textChanged, self.formulas.toggled, self.marks.toggled),
            *(self.variants.valueChanged, self.seed.valueChanged),
            *(self.paper.currentIndexChanged, self.side.currentChanged),
        ):
            signal.connect(self._changed)

    def _changed(self) -> None:
        self.variants.setEnabled(not self._students)
        self.seed.setEnabled(bool(self._students or self.variants.value()))
        self._later.start()

    def _choose_students(self) -> None:
        if self._students:
            self._take_students([], "")
        elif path := host.dialogs.ask_file("A list of students", LISTS):
            try:
                students, reading = read_students(path)
                self._take_students(students, f"{path.name}: {reading}.")
            except InputError as error:
                error.where = Path(error.where).name
                self._take_students([], str(error))

    def _take_students(self, students: list[Student], reading: str) -> None:
        self._students = students
        self.students.setText("Remove the list" if students else "Choose a list, for a PDF each…")
        self.reading.setText(reading)
        self.reading.setVisible(bool(reading))
        self._changed()

    @property
    def homework(self) -> Homework:
        choices = self.questions.choices(self.marks.isChecked())
        usual = choices[0].problem.title if len(choices) == 1 else self._lesson_title or "Homework"
        self.title.setPlaceholderText(usual)
        return Homework(
            self.title.text().strip() or usual,
            choices,
            None if self._students else self.variants.value() or None,
            self._students,
            self.seed.value(),
            self.formulas.isChecked(),
            self.paper.currentData(),
        )

    def redraw(self) -> None:
        """With the first variant, or the first student's."""
        if self.questions.signalsBlocked():  # It is posing, and will say when it is done.
            return
        self._later.stop()
        homework, pages = self.homework, list[Page]()

        def draw(progress: Progress) -> str:
            copy = next(homework.copies(lambda: progress(0, 0)))
            pages.extend(pages_of(homework, copy, bool(self.side.currentIndex()), lambda: progress(0, 0)))
            asked = sum(len(choice.marks) for choice in homework.choices)
            counts = {"question": asked, "mark": copy.marks, "page": len(pages)}
            said = ", ".join(counted(count, noun) for noun, count in counts.items() if count)
            return f"{said}. This is the first of {homework.count}." if homework.count > 1 else f"{said}."

        summary, placeholder = None, "Tick a scene."
        if reason := self.questions.passed_over.get(self.questions.currentIndex().row()):
            placeholder = f"This scene makes no worksheet: {reason}."
        try:
            if homework.choices:
                summary = run_with_progress(self, "Drawing the preview…", draw)
                placeholder = "The preview was cancelled."
            self.save.setEnabled(bool(homework.choices))
        except InputError as error:
            placeholder = f"No worksheet: {error}."
            self.save.setEnabled(False)
        self.summary.setText(summary or "")
        self.summary.setStyleSheet("")
        self.preview.show_pages(pages, Paper(homework.paper), "" if pages else placeholder)

    def accept(self) -> None:
        """It stays open until the files are written, so that a failure loses no choice."""
        self.questions.settle()  # Enter may come before a tick has been heard of.
        self._later.stop()
        try:
            if (homework := self.homework).choices and self._write(self, homework):
                super().accept()
        except InputError as error:
            self.summary.setText(str(error))
            self.summary.setStyleSheet("font-weight: bold")
