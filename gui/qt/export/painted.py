"""A page as PNG and as PDF."""

from collections.abc import Iterable
from itertools import chain
from math import ceil
from weakref import WeakKeyDictionary

from pyqtgraph import functions as pg
from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter

from gui.export.lesson_pages import LessonPages
from gui.export.page import DPI, Page
from gui.export.progress import Progress, unwatched
from gui.export.sheets import Sheet, sheets
from gui.picture.marks import Box, Image, Pixels
from gui.picture.theme import BLACK
from gui.qt.painter import paint_mark, qcolour, set_clip

PHOTO_PIXELS = 1_000_000

_IMAGES = WeakKeyDictionary[Pixels, QImage]()


def _is_photo(image: Image) -> bool:
    """Large and opaque. In a PDF it is a JPEG, or one slide could take 20 MB."""
    values = image.pixels.values
    return values.size > PHOTO_PIXELS and bool(values.min() >= BLACK)


def _qimage(pixels: Pixels) -> QImage:
    """The same one each time, so that a PDF holds it once for all its pages."""
    if pixels not in _IMAGES:
        _IMAGES[pixels] = pg.ndarray_to_qimage(pixels.values, QImage.Format.Format_ARGB32)
    return _IMAGES[pixels]


def _paint(painter: QPainter, page: Page, progress: Progress) -> None:
    """On the screen, plain boxes keep to whole pixels. Enlarged, that would leave gaps."""
    painter.fillRect(QRectF(-1, -1, page.width + 3, page.height + 3), qcolour(page.paper))
    painter.setRenderHints(QPainter.RenderHint.Antialiasing)
    present = None
    for done, (mark, clip) in enumerate(page.marks):
        if not done % 500:
            progress(done, len(page.marks))
        if clip != present:
            set_clip(painter, present := clip)
        if isinstance(mark, Box) and not mark.radius and not mark.style.stroke:
            painter.fillRect(QRectF(*mark.rect), qcolour(mark.style.fill))
        elif isinstance(mark, Image):
            painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering, not _is_photo(mark))
            painter.drawImage(QRectF(*mark.rect), _qimage(mark.pixels))
        else:
            paint_mark(painter, mark)


def image_of(page: Page, density: float, progress: Progress) -> QImage:
    width, height = (ceil(side * density - 1e-6) for side in (page.width, page.height))
    image = QImage(width, height, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painter.scale(density, density)
        _paint(painter, page, progress)
    image.setDotsPerMeterX(round(density / page.scale * DPI / 0.0254))
    image.setDotsPerMeterY(image.dotsPerMeterX())
    return image


def png(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]  # The stubs ask for bytes, which Qt refuses.
    return bytes(buffer.data().data())


def page_png(page: Page) -> bytes:
    return png(image_of(page, 1, unwatched))


def pdf_writer(buffer: QBuffer, title: str, creator: str, size: QPageSize, dpi: int) -> QPdfWriter:
    """Its pages have no margins. It does not keep the buffer alive."""
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator(creator)
    writer.setResolution(dpi)
    writer.setPageSize(size)
    writer.setPageMargins(QMarginsF())
    return writer


def pdf(sheets: Iterable[Sheet], title: str, progress: Progress) -> bytes:
    """They are all as large as the first. Fonts are embedded."""
    rest, buffer = iter(sheets), QBuffer()
    first = next(rest)
    size = QSizeF(first.width, first.height) * 72 / DPI
    page_size = QPageSize(size, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
    writer = pdf_writer(buffer, title, "emstep", page_size, DPI)
    with QPainter(writer) as painter:
        for sheet in chain([first], rest):
            if sheet is not first:
                writer.newPage()
            for page, place in sheet.pages:
                painter.save()
                painter.translate(place.x, place.y)
                painter.scale(place.width / page.width, place.height / page.height)
                _paint(painter, page, progress)
                painter.restore()
    return bytes(buffer.data().data())


def lesson_pdf(pages: LessonPages) -> bytes:
    return pdf(sheets(pages, pages.printing), pages.lesson.title, unwatched)
