"""A worksheet's pages on the screen, as they will be printed."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from gui.picture.theme import LIGHT
from gui.qt.export.booklet import paint_page
from gui.worksheets.paper import Page, Paper

GAP = 10
BACKGROUND = QColor(128, 128, 128, 70)  # It shows on either theme.


class PagesPreview(QAbstractScrollArea):
    """One page under another. Only those in sight are painted."""

    def __init__(self) -> None:
        super().__init__()
        self.pages, self._paper, self._placeholder = list[Page](), Paper("a4"), ""
        self.setAccessibleName("Preview")
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(40)

    def show_pages(self, pages: list[Page], paper: Paper, placeholder: str = "") -> None:
        self.pages, self._paper, self._placeholder = pages, paper, placeholder
        self._measure()
        self.viewport().update()

    @property
    def _scale(self) -> float:
        return max(1, self.viewport().width() - 2 * GAP) / self._paper.width

    def _measure(self) -> None:
        height = round(len(self.pages) * (self._scale * self._paper.height + GAP)) + GAP
        self.verticalScrollBar().setMaximum(max(0, height - self.viewport().height()))
        self.verticalScrollBar().setPageStep(self.viewport().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._measure()

    def paintEvent(self, event: QPaintEvent) -> None:
        whole, height = self.viewport().rect(), self._scale * self._paper.height
        with QPainter(self.viewport()) as painter:
            painter.fillRect(whole, BACKGROUND)
            centred = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(whole.adjusted(40, 0, -40, 0), centred, self._placeholder)
            for number, page in enumerate(self.pages):
                top = GAP + number * (height + GAP) - self.verticalScrollBar().value()
                if -height < top < whole.height():
                    painter.resetTransform()
                    painter.translate(GAP, top)
                    painter.scale(self._scale, self._scale)
                    painter.fillRect(QRectF(0, 0, self._paper.width, self._paper.height), QColor(LIGHT.paper))
                    paint_page(painter, page, self._paper)
