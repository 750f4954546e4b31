"""The scenes and questions of a worksheet, to tick and to give marks."""

from collections.abc import Callable, Sequence
from html import escape
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QHeaderView, QSpinBox, QTreeWidget, QTreeWidgetItem

from core.base.errors import InputError
from core.slides.formulas import without_tex
from core.worksheets.choosing import MAX_MARKS, is_asked_already, refuse_repeat, refuse_slide, usual_marks
from core.worksheets.homework import Choice
from core.worksheets.solving import UNDERSTANDING
from core.worksheets.variants import Problem, Pulse
from gui.export.progress import Progress
from gui.qt.dialogs import TICKED, UNTICKED
from gui.qt.export.progress import run_with_progress


class Offer(NamedTuple):
    """A scene that may go on the worksheet. It is posed only once it is ticked."""

    name: str
    topic: str
    pose: Callable[[Pulse], Problem]


def _is_ticked(item: QTreeWidgetItem) -> bool:
    return item.checkState(0) != UNTICKED


def _write(item: QTreeWidgetItem, text: str) -> None:
    item.setText(0, text)
    item.setToolTip(0, f"<p>{escape(text)}</p>")


class Questions(QTreeWidget):
    """A row for each scene, and under it one for each question."""

    changed = Signal()

    def __init__(self, offers: Sequence[Offer]) -> None:
        super().__init__()
        self._offers = offers = [offer._replace(name=without_tex(offer.name)) for offer in offers]
        self._problems: dict[int, Problem] = {}
        # by the scene, and the question's place in it
        self._marks: dict[tuple[int, int], tuple[QTreeWidgetItem, QSpinBox]] = {}
        self.scenes = [QTreeWidgetItem(self) for _ in offers]
        self.passed_over: dict[int, str] = {}  # with the reason
        self.setAccessibleName("Scenes and questions")
        self.setHeaderLabels(["Scenes and questions", "Marks"])
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.setColumnWidth(1, QSpinBox(maximum=MAX_MARKS).sizeHint().width() + 8)
        for index, (item, offer) in enumerate(zip(self.scenes, offers, strict=True)):
            _write(item, offer.name)
            item.setCheckState(0, UNTICKED)
            try:
                refuse_slide(offer.topic)
            except InputError as error:
                self._pass_over(index, error)
                item.setHidden(True)
        self._later = QTimer(self, singleShot=True, interval=0)  # Posing must not begin inside a click.
        self._later.timeout.connect(self.settle)
        self.itemChanged.connect(lambda: self._later.start())

    def tick_all(self, state: Qt.CheckState) -> None:
        for item in self.scenes:
            if not item.isHidden():
                item.setCheckState(0, state)

    def settle(self) -> None:
        """Poses what is newly ticked. What has nothing new to ask is unticked, with the reason."""
        self.blockSignals(True)
        try:
            run_with_progress(self.window(), "Making the exercises…", self._pose_ticked)
        finally:
            for index, item in enumerate(self.scenes):
                if index not in self._problems:  # as after Cancel
                    item.setCheckState(0, UNTICKED)
            self.blockSignals(False)
            self._later.stop()
        self.changed.emit()

    def _pose_ticked(self, progress: Progress) -> None:
        earlier: list[Problem] = []
        for index, item in enumerate(self.scenes):
            if not _is_ticked(item):
                continue
            try:
                problem = self._problems.get(index) or self._offers[index].pose(
                    lambda done=index: progress(done, len(self.scenes))  # type: ignore[misc]
                )
                refuse_repeat(problem, earlier)
            except InputError as error:
                self._pass_over(index, error)
                continue
            earlier.append(problem)
            _write(item, self._offers[index].name)
            self.passed_over.pop(index, None)
            if index not in self._problems:
                self._list(index, problem, is_asked_already(problem, earlier[:-1]))

    def _pass_over(self, index: int, error: InputError) -> None:
        self.passed_over[index] = str(error)
        self.scenes[index].setCheckState(0, UNTICKED)
        _write(self.scenes[index], f"{self._offers[index].name} ({error})")

    def _list(self, index: int, problem: Problem, is_understood: bool) -> None:
        self._problems[index], scene = problem, self.scenes[index]
        for place, marks in usual_marks(problem).items():
            item, box = QTreeWidgetItem(scene), QSpinBox(maximum=MAX_MARKS, value=marks)
            _write(item, problem.own.questions[place].text)
            item.setCheckState(0, UNTICKED if is_understood and place == UNDERSTANDING else TICKED)
            box.setAccessibleName(f"Marks for: {item.text(0)}")
            box.valueChanged.connect(lambda: self.changed.emit())
            self.setItemWidget(item, 1, box)
            self._marks[index, place] = item, box
        scene.setFlags(scene.flags() | Qt.ItemFlag.ItemIsAutoTristate)
        scene.setExpanded(len(self._problems) == 1 or scene is self.currentItem())

    def choices(self, has_marks: bool) -> list[Choice]:
        marks: dict[int, dict[int, int]] = {}
        for (index, place), (item, box) in self._marks.items():
            if _is_ticked(item):
                marks.setdefault(index, {})[place] = box.value() if has_marks else 0
        return [Choice(self._problems[index], marks[index]) for index in sorted(marks)]
