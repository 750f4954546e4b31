"""A scene is the whole state of one tab: the same scene gives the same numbers."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self
from unicodedata import category

from msgspec import Meta, Struct, structs

from core.base.errors import InputError
from core.base.layout import GUESSED, Layout
from core.base.notice import quoted

MAX_ITERATIONS = 10_000
MAX_RESTARTS = 1_000
PATH_KEYS = ("recordings", "audio", "image")  # They name a file or a folder that is not text.
TRUTH_KEYS = ("truth", "true_machine")  # They say what lay behind the data, so they hold for no other.
PINS = ("A", "B", "C", "D")
LECTURE, TEXTBOOK = NOTATIONS = ("lecture", "textbook")
NOTATION_KEYS = ("notation", "names")
MAX_NAMES, NAME_LETTERS = 100, 24
# No number depends on these.
DISPLAY_KEYS = (
    *("title", "question", "notes", "erratum", "credit", "tool", "card"),
    *("step", "until", "substeps", "view", "plot", "drafts", "pins"),
)

Row = str | list[float]
Iterations = Annotated[int, Meta(ge=0, le=MAX_ITERATIONS)]


def is_path_key(key: str) -> bool:
    return key.endswith("_file") or key in (*PATH_KEYS, "source")


@cache
def _path_keys(keys: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(filter(is_path_key, keys))


def added_text(added: str | Sequence[Row], noun: str, example: str) -> str:
    """An edit's rows as lines, in a topic whose rows are text."""
    if not all(isinstance(row, str) for row in added):
        raise InputError(f'a {noun} is text, such as "{example}"')
    return added if isinstance(added, str) else "\n".join(map(str, added))


class Moment(NamedTuple):
    """When an edit takes hold: after so many iterations, at once or with the next E-step."""

    after: int
    at_e_step: bool = False


class Edit(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One operation, made in mid-run."""

    after: Iterations
    at_e_step: bool = False
    add: str | list[Row] | None = None
    remove: int | list[int] | None = None
    replace: dict[str, Row] | None = None
    set: dict[str, Any] | None = None
    fixed: list[str] | None = None

    def __post_init__(self) -> None:
        if (self.add, self.remove, self.replace, self.set, self.fixed).count(None) != 4:
            raise ValueError("an edit needs exactly one of add, remove, replace, set and fixed")

    @property
    def moment(self) -> Moment:
        return Moment(self.after, self.at_e_step)

    @property
    def changes_rows(self) -> bool:
        return self.set is None and self.fixed is None

    @property
    def rows_changed(self) -> list[int]:
        """The numbers of those that it removes or replaces."""
        removed = [self.remove] if isinstance(self.remove, int) else self.remove or []
        return [*removed, *(int(row) for row in self.replace or () if row.isdecimal() and len(row) < 10)]

    @property
    def adds_numbers(self) -> bool:
        """Such additions can be joined. Each text must be read alone, for its own layout."""
        return isinstance(self.add, list) and bool(self.add) and not isinstance(self.add[0], str)


def joined(additions: Iterable[Edit]) -> Edit:
    """One edit, at the start, in place of many that add numbers."""
    return Edit(after=0, add=[row for edit in additions for row in edit.add or ()])


class Draft(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Text that was typed and refused. It is kept, and changes no number, until it is mended or discarded."""

    text: str
    error: str = ""
    line: Annotated[int, Meta(ge=0, le=10**9)] | None = None
    imported: bool = False  # as for a scene


class Scene(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The keys that the topics share. Each topic's own are in its subclass."""

    topic: str
    title: str = ""
    question: str = ""  # for the class, under the title
    notes: str = ""
    erratum: str = ""
    credit: str = ""  # for the class, beside the title: whose data it is, or that it is invented
    step: str = "start"
    until: str = ""  # the step where it hands over to the lesson's next scene; if empty, its last
    overview: Literal["", "em", "channel"] = ""  # a page of what the topics share, which a lesson shows first
    tool: Literal["", "add"] = ""  # has clicks ready to change the data, which they do not while presenting
    card: bool = True  # whether the why-card explains a number before one is clicked
    substeps: bool = False
    view: str = ""
    plot: Literal["", "gap"] = ""  # what the frame draws beside the view
    seed: Annotated[int, Meta(ge=0)] = 0
    data: str | None = None
    data_file: str | None = None
    layout: dict[str, Layout] = {}  # by the key of the text or file, without its `_file`
    k: int | None = None
    names: tuple[str, ...] = ()  # of components; the rest go by number
    notation: Literal["lecture", "textbook"] = "lecture"
    start: dict[str, Any] = {}
    fixed: list[str] = []
    restarts: Annotated[int, Meta(ge=0, le=MAX_RESTARTS)] = 1
    iterations: Iterations | None = None
    edit: list[Edit] = []
    drafts: dict[str, Draft] = {}  # by the name of the box
    pins: dict[str, Any] = {}  # the scenes of the pinned runs, each at the furthest step that was seen
    imported: bool = False  # whether it has text from a file or the clipboard, which is in no lesson yet

    display_keys: ClassVar[tuple[str, ...]] = ()  # a topic's own keys on which the run does not depend
    live_keys: ClassVar[tuple[str, ...]] = ()  # of those, input from a device: the run is the same with other
    unused_keys: ClassVar[tuple[str, ...]] = ()  # shared keys that mean nothing to a topic, and are refused
    training_keys: ClassVar[tuple[str, ...]] = ()  # the text keys whose place a `corpus` takes
    takes_names: ClassVar[bool] = False  # whether its components would otherwise be only numbers

    def check_names(self) -> None:
        if self.names and not self.takes_names:
            raise InputError("only the components of coins, points and pixels can be named", where="names")
        if len(self.names) > MAX_NAMES:
            raise InputError(f"the limit is {MAX_NAMES} names", where="names")
        for name in filter(None, self.names):
            if len(name) > NAME_LETTERS or any(
                category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in name
            ):
                raise InputError(f"a name is one line of {NAME_LETTERS} characters at most", where="names")
            if self.names.count(name) > 1:
                raise InputError(f"two components are called {quoted(name)}", where="names")

    @property
    def paths(self) -> dict[str, str]:
        """Each file or folder that it names, by the key as a lesson spells it."""
        keys = _path_keys(self.__struct_fields__)
        return {key: path for key in keys if (path := getattr(self, key)) is not None}

    @property
    def files(self) -> dict[str, str]:
        """Those that are read, by the key without its `_file`."""
        return {key.removesuffix("_file"): path for key, path in self.paths.items() if key != "source"}

    def validate(self) -> None:
        """Refuses keys that do not go together. A reader cannot: it is passed over while the data stays."""

    def layout_of(self, key: str) -> Layout:
        return self.layout.get(key, GUESSED)

    def with_layout(self, key: str, layout: Layout) -> Self:
        layouts = {name: each for name, each in (self.layout | {key: layout}).items() if each != GUESSED}
        return structs.replace(self, layout=layouts)

    def without_private(self, saved: Mapping[str, Any]) -> Self:
        """Without what is written only when the user saves it, unless the table `saved` has it already."""
        pins = {name: pin.without_private(saved) for name, pin in self.pins.items()}
        return structs.replace(self, pins=pins)

    def holding(self, key: str, text: str) -> Self:
        """With this text under the key. If it takes the place of a file, it may be that file's text."""
        keys: dict[str, Any] = {key: text, f"{key}_file": None}
        if key in self.files:
            keys["imported"] = True
            if "source" in self.__struct_fields__:
                keys["source"] = self.files[key]
        return structs.replace(self, **keys)


class PlainScene(Scene, frozen=True, kw_only=True, omit_defaults=True):
    """The scene of a topic that has no keys of its own, and no components to count."""

    unused_keys = ("k",)
