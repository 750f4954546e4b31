"""Exporting the whole lesson from the window: what is asked first."""

from PySide6.QtWidgets import (
    QCheckBox,
    QFormLayout,
    QPushButton,
    QWidget,
)

from core.base.notice import counted
from core.export.printing import PAPERS, PER_SHEET, SCREENS, PrintedLesson, Printing
from gui.qt.dialogs import Dialog, add_choice, paragraph


class LessonDialog(Dialog):
    """Asks whether the PDF is a spare copy or a handout, and how its pages lie."""

    def __init__(self, window: QWidget, lesson: PrintedLesson) -> None:
        super().__init__(window, "Export the lesson as PDF")
        form = QFormLayout(self)
        form.setSpacing(12)
        about = f"{lesson.title or 'The lesson'}\n{counted(len(lesson.scenes), 'scene')}"
        form.addRow(paragraph(about))
        kinds = {"Spare copy: every stop": False, "Handout: each scene's last stop": True}
        self.handout = add_choice(form, "&Pages", kinds)
        self.shape = add_choice(form, "S&creen", {name: name for name in SCREENS})
        counts = {"One, which fills the page": 1} | {f"{n} to a sheet": n for n in PER_SHEET}
        self.per_sheet = add_choice(form, "&Layout", counts)
        self.paper = add_choice(form, "P&aper", {name.title(): name for name in PAPERS})
        self.paper.setEnabled(False)
        self.per_sheet.currentIndexChanged.connect(lambda index: self.paper.setEnabled(index > 0))
        self.notes = QCheckBox("With the lecturer's &notes and errata")
        form.addRow(self.notes)
        form.addRow(self.button_box(QPushButton("Save…")))

    @property
    def printing(self) -> Printing:
        boxes = self.handout, self.per_sheet, self.shape, self.paper
        handout, per_sheet, screen, paper = (box.currentData() for box in boxes)
        return Printing(handout, per_sheet, screen, paper, self.notes.isChecked())
