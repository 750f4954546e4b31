"""A file or a pasted text on its way into a scene: how it is read, and what that gives."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Self

from msgspec import structs

from core.base.errors import InputError, within
from core.base.layout import GUESSED, Doubt, DoubtError, Layout, Reading
from core.base.notice import counted
from core.base.rows import Rows
from core.em.reading import SMALL_BYTES, is_small_file, read_text_as, suits, text_keys
from core.em.scene import Scene
from core.em.topic import Topic
from core.files.file_text import beginning
from core.files.table.guess import guess_table
from core.files.table.table import IGNORED, Table
from core.files.text import FileText, open_text
from core.lessons.document import Document, Origin

JOINING_KEYS = ("test", "subjectivity", "tagged")  # They mean nothing without the rest of a scene.


@dataclass(frozen=True)
class Import:
    """A file or text, and how it is to be read into a key of a scene.

    Each correction gives a new `Import`. A long text is judged by its beginning.
    """

    topic: Topic
    base: Scene  # the scene that it goes into
    key: str
    origin: Path | str  # a file, or the text itself
    layout: Layout = GUESSED  # as far as the user has settled it
    known: FileText | None = None  # the beginning of the file under this layout, if that has been read

    @classmethod
    def of(cls, topic: Topic, scene: Scene, key: str) -> Self:
        """What a scene already has under this key."""
        origin = Path(scene.files[key]) if key in scene.files else getattr(scene, key) or ""
        return cls(topic, scene, key, origin, scene.layout_of(key))

    @property
    def name(self) -> str:
        return self.origin.name if isinstance(self.origin, Path) else self.base.title or "The text"

    @cached_property
    def is_whole(self) -> bool:
        """Whether it is short enough to be read at once."""
        return (
            is_small_file(self.origin) if isinstance(self.origin, Path) else len(self.origin) <= SMALL_BYTES
        )

    @cached_property
    def opened(self) -> FileText:
        if isinstance(self.origin, str):
            return FileText(beginning(self.origin, SMALL_BYTES), self.layout)
        judge = partial(suits, self.topic.data, self.base, self.key)
        return self.known or open_text(
            self.origin, self.layout, judge, None if self.is_whole else SMALL_BYTES
        )

    @cached_property
    def _strictly(self) -> Reading | InputError:
        return self._read(guess=False)

    @cached_property
    def _by_likelier(self) -> Reading | InputError:
        return self._read(guess=True) if isinstance(self._strictly, DoubtError) else self._strictly

    @cached_property
    def outcome(self) -> Reading | InputError:
        """What was understood, or why it cannot be read. Of two plausible readings, it is the likelier."""
        if isinstance(self._by_likelier, Reading) or self.is_whole or not self.table or self.table.fault:
            return self._by_likelier
        return self.table.reading("A long table")  # Its beginning may end within a cell, or have one class.

    @property
    def doubt(self) -> Doubt | None:
        if self._opened_or_empty.doubt or self.key not in self.topic.data.tables:
            return self._opened_or_empty.doubt
        return self._strictly.doubt if isinstance(self._strictly, DoubtError) else None

    @property
    def is_usable(self) -> bool:
        """Whether it reads, or would once its doubt is settled."""
        return self.doubt is not None or isinstance(self.outcome, Reading)

    @property
    def can_open(self) -> bool:
        """The beginning of a long text that is no table proves nothing: it may end within a tree."""
        is_unchecked = not (self.is_whole or self.key in self.topic.data.tables)
        return isinstance(self.outcome, Reading) or (is_unchecked and bool(self.sample))

    @cached_property
    def _opened_or_empty(self) -> FileText:
        """Under a wrong encoding there is no text, and the user must still be able to choose another."""
        try:
            return self.opened
        except InputError:
            return FileText("", self.layout)

    @property
    def sample(self) -> str:
        return self._opened_or_empty.text

    @property
    def parts(self) -> tuple[str, ...]:
        return self._opened_or_empty.parts

    @property
    def layout_taken(self) -> Layout:
        return self.outcome.layout if isinstance(self.outcome, Reading) else self._opened_or_empty.layout

    def _read(self, guess: bool) -> Reading | InputError:
        try:
            opened = self.opened._replace(layout=structs.replace(self.opened.layout, guess=guess))
            read = read_text_as(self.topic.data, self.base, self.key, opened)
        except InputError as error:
            return error
        if isinstance(read, Rows) and not len(read):
            return InputError(f"there are no {self.topic.data.row_noun}s in it")
        reading = read.reading if read is not None else None
        return reading or Reading(
            "; ".join([counted(opened.text.strip().count("\n") + 1, "line"), *opened.remarks]), opened.layout
        )

    @cached_property
    def table(self) -> Table | None:
        """The text in cells, even if the topic cannot use them. None for a key that holds no table."""
        kind, layout = self.topic.data.tables.get(self.key), self._opened_or_empty.layout
        if isinstance(read := self._by_likelier, Reading) and read.layout.separator:
            layout = structs.replace(layout, separator=read.layout.separator, quote=read.layout.quote)
        try:
            return guess_table(self.opened.text, kind, layout) if kind else None
        except InputError:
            return None

    # Correcting it

    def with_layout(self, **changes: Any) -> Self:
        """A correction is kept until something that it depends on changes."""
        layout = self.layout
        if changes.keys() & {"sheet", "files"}:
            layout = Layout(encoding=layout.encoding)
        elif "separator" in changes:
            layout = structs.replace(layout, quote='"', header=None, first_row=None, roles={}, decimal=None)
        elif changes.keys() & {"header", "encoding"}:
            layout = structs.replace(layout, first_row=None, roles={})
        return replace(self, layout=structs.replace(layout, **changes), known=None)

    def with_role(self, place: int, role: str) -> Self:
        """Give a column a role. If only one column can have it, the one that had it takes the old role."""
        table = self.table
        assert table is not None
        chosen, old = table.columns[place], table.role_of(table.columns[place])
        roles = {column: table.role_of(column) for column in table.columns}
        if role != IGNORED and not table.shape.role(role).takes_many:
            roles = {column: old if own == role else own for column, own in roles.items()}
        roles[chosen] = role
        named = {
            each.name: [table.name_of(column) for column, own in roles.items() if own == each.name]
            for each in table.shape.roles
        }
        return self.with_layout(roles=named)

    def under(self, key: str) -> Self:
        """The same text, as something else of its topic."""
        base = self.topic.scene_type(topic=self.topic.name, title=self.base.title)
        return replace(self, base=base, key=key, layout=self.layout.of_file, known=None)

    @property
    def other_keys(self) -> list[str]:
        return [key for key in text_keys(self.base) if key not in (*JOINING_KEYS, "foreign", "english")]

    # What it gives

    def scene(self) -> Scene:
        """A small file's text goes into the scene, so that moving the file loses nothing."""
        with within(self.name if isinstance(self.origin, Path) else "Pasted text"):
            is_table = self.key in self.topic.data.tables
            outcome = self.outcome if is_table else Reading("", self.opened.layout)
            if isinstance(outcome, InputError):
                raise InputError(outcome.cause, where=outcome.where, line=outcome.line)
        if isinstance(self.origin, Path) and (not self.is_whole or self.origin == self._file_of_base):
            keys: dict[str, Any] = {self.key: None, f"{self.key}_file": str(self.origin)}
        else:
            text = self.opened.text if isinstance(self.origin, Path) else self.origin
            is_new = text is not getattr(self.base, self.key) or self.base.imported
            keys = {self.key: text, f"{self.key}_file": None, "imported": is_new}
            if isinstance(self.origin, Path) and hasattr(self.base, "source"):
                keys["source"] = str(self.origin)
        return structs.replace(self.base, **keys, **outcome.settled).with_layout(
            self.key, structs.replace(outcome.layout, guess=False)
        )

    @property
    def _file_of_base(self) -> Path | None:
        return Path(path) if (path := self.base.files.get(self.key)) else None

    def document(self) -> Document:
        scene = self.scene()
        return Document(scene, Origin(self.name, scene if isinstance(self.origin, Path) else None))
