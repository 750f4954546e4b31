"""A worksheet's pages, painted and as a PDF."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QBuffer, QSizeF
from PySide6.QtGui import QPageSize, QPainter

from gui.qt.export.painted import pdf_writer
from gui.qt.painter import paint_marks
from gui.worksheets.paper import DPI, TOP, Page, Paper


def paint_page(painter: QPainter, page: Page, paper: Paper) -> None:
    for y, picture in page:
        painter.save()
        painter.translate(paper.left, TOP + y)
        painter.scale(paper.scale_of(picture), paper.scale_of(picture))
        paint_marks(painter, picture.marks.values())
        painter.restore()


class Booklet:
    """A PDF that is written in memory, a few pages at a time."""

    def __init__(self, title: str, creator: str, paper: Paper) -> None:
        self._buffer, self._paper = QBuffer(), paper
        size = QPageSize(QSizeF(paper.width, paper.height) / DPI, QPageSize.Unit.Inch)
        self._writer = pdf_writer(self._buffer, title, creator, size, DPI)
        self._painter, self._begun = QPainter(), False

    @contextmanager
    def open(self) -> Iterator[None]:
        self._painter.begin(self._writer)
        try:
            yield
        finally:
            self._painter.end()

    def add(self, pages: Iterable[Page], pulse: Callable[[], object]) -> None:
        for page in pages:
            pulse()
            if self._begun:
                self._writer.newPage()
            self._begun = True
            paint_page(self._painter, page, self._paper)

    @property
    def content(self) -> bytes:
        """Once it is closed."""
        return bytes(self._buffer.data().data())
