"""The formats that a tab can be exported in."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtGui import QImage

from core.base.errors import InputError
from core.em.scene import Scene
from core.export import latex
from core.export.figure_options import MOST_PIXELS, FigureOptions
from core.files.atomic import write_atomically
from core.notebooks.saving import save_notebooks
from gui.export.notebook import notebook_cells
from gui.export.page import DPI, Page
from gui.export.plate import plate
from gui.export.progress import Progress
from gui.export.sheets import alone
from gui.export.subject import Subject
from gui.export.svg import svg
from gui.export.tables import numbers_text, step_tables
from gui.qt.export import painted

TEXT_PIXELS = 40  # the smallest text's size in a PNG, and in what a vector figure keeps as an image
EVERY_OPTION = tuple(field.name for field in fields(FigureOptions))
PRINT_DPI = 300  # of a PNG whose size is given as lengths


def page(subject: Subject, progress: Progress) -> Page:
    return plate(subject, TEXT_PIXELS / subject.look.unit, progress).page


def image(subject: Subject, drawn: Page, progress: Progress) -> QImage:
    if (size := subject.options.size) and size.unit:
        density = drawn.scale * (1 if size.unit == "px" else PRINT_DPI / DPI)
    else:
        density = min(TEXT_PIXELS / subject.look.unit, MOST_PIXELS / max(drawn.width, drawn.height))
    return painted.image_of(drawn, density, progress)


def _pdf(subject: Subject, progress: Progress) -> bytes:
    return painted.pdf([alone(page(subject, progress))], subject.title(subject.numbers), progress)


def _svg(subject: Subject, progress: Progress) -> bytes:
    return svg(page(subject, progress), subject.title(subject.numbers), progress)


def _png(subject: Subject, progress: Progress) -> bytes:
    return painted.png(image(subject, page(subject, progress), progress))


def _csv(subject: Subject, progress: Progress) -> bytes:
    """Without the byte order mark, Excel would not read it as UTF-8."""
    return numbers_text(subject, progress).encode("utf-8-sig", "replace")


def _tex(subject: Subject, progress: Progress) -> bytes:
    return latex.document(step_tables(subject), progress).encode()


def _gif(subject: Subject, progress: Progress) -> bytes:
    from gui.qt.export.gif import gif  # Only this format needs Pillow.

    return gif(subject, progress)


def _exercise(subject: Subject, progress: Progress) -> str:
    return "\n\n".join(cell.text for cell in notebook_cells(subject, progress))


class Format(NamedTuple):
    """A kind of file, as the dialog names it, and how to make one."""

    label: str
    make: Callable[[Subject, Progress], Any]
    about: str = "Tick several steps to lay them out as panels (a), (b), (c)."
    options: tuple[str, ...] = EVERY_OPTION  # those that it heeds
    save: Callable[[Path, Any], None] = write_atomically  # takes what was made
    preview: Callable[[Subject, Progress], str] | None = None  # in place of the figure
    has_key: bool = False  # which is saved beside it

    def heeded(self, options: FigureOptions) -> FigureOptions:
        return FigureOptions(**{name: getattr(options, name) for name in self.options})


FORMATS = {
    ".pdf": Format("Figure as PDF", _pdf),
    ".svg": Format("Figure as SVG", _svg),
    ".png": Format("Figure as PNG", _png),
    ".gif": Format("Run as animated GIF", _gif, "Every step in turn, under its name.", ("only", "without")),
    ".csv": Format("Numbers as CSV", _csv, "This step's tables, and every iteration of the run.", ()),
    ".tex": Format("Tables and formulas as LaTeX", _tex, "This step's trees, tables and formulas.", ()),
    ".ipynb": Format(
        "Notebook exercise and its key",
        notebook_cells,
        "The Code view's functions, for students to write in Jupyter. The key goes beside it.",
        (),
        save_notebooks,
        _exercise,
        has_key=True,
    ),
}


def format_of(path: Path, scene: Scene) -> Format:
    """Or InputError, if this is no name for an export of the scene."""
    for source in scene.paths.values():
        with suppress(OSError):
            if path.samefile(source):
                raise InputError(
                    "this is the scene's own data: give the export another name", where=str(path)
                )
    if path.suffix.lower() not in FORMATS:
        *others, last = FORMATS
        raise InputError(f"the name must end in {', '.join(others)} or {last}", where=str(path))
    return FORMATS[path.suffix.lower()]
