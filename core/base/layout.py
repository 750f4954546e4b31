"""How a file is to be read, and what was understood of it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from core.base.errors import InputError

ColumnName = str | int  # a heading, or a number from 1
Line = Annotated[int, Meta(ge=0, le=100_000)]


class Layout(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """How a file or a text is to be read. Whatever it leaves out is guessed."""

    encoding: str | None = None
    sheet: str | None = None  # of a workbook
    files: str | None = None  # of a folder or a zip, as a pattern
    separator: str | None = None
    quote: Literal['"', "'"] = '"'
    decimal: Literal["point", "comma", ".", ","] | None = None
    header: Line | None = None  # 0 if there is none
    first_row: Line | None = None  # where the data begins; by default, just below the header
    roles: dict[str, ColumnName | list[ColumnName]] = {}
    comments: Literal["unfitting", "all"] = "unfitting"  # which of the lines that begin with # are comments
    guess: bool = False  # whether a doubt is settled by the likelier reading

    @property
    def of_file(self) -> "Layout":
        """Only the fields that get the text out of a file. They hold for any topic and key."""
        return Layout(encoding=self.encoding, sheet=self.sheet, files=self.files)


GUESSED = Layout()


class Reading(Struct, frozen=True, omit_defaults=True):
    """What was understood of one text, and the layout that reads it so again."""

    summary: str  # such as "272 rows; eruptions across, waiting up; id left out"
    layout: Layout = GUESSED
    unused: tuple[str, ...] = ()  # the columns that were left out
    settled: dict[str, str] = {}  # keys of the scene as they were taken, whether given or guessed


class Doubt(Struct, frozen=True):
    """Two readings that are both plausible."""

    question: str
    key: str  # of the layout, which settles it
    answers: tuple[str, ...]  # values for that key, the likeliest first


class DoubtError(InputError):
    """Raised in place of a guess. The window asks; the command line names the key."""

    def __init__(self, doubt: Doubt, line: int | None = None) -> None:
        super().__init__(doubt.question, line=line)
        self.doubt = doubt
