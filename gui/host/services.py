"""What the shared code asks of a platform. A host installs its own, once, before anything is drawn.

Painting and input are not here: they are a `Display`, which the host gives to each `Surface`.
"""

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar

from core.base.rows import Array

PLAIN, BOLD, ITALIC, MONO, MATH = "plain", "bold", "italic", "mono", "math"

Cancel = Callable[[], object]
T = TypeVar("T")


class Font(NamedTuple):
    """A size, and one of the faces."""

    pixels: int
    face: str = PLAIN


class TextService(Protocol):
    """Measuring text."""

    def advance(self, text: str, font: Font) -> float: ...

    def ink(self, text: str, font: Font) -> tuple[float, float, float, float]:
        """Left, top, right and bottom of what is drawn, from the start of the baseline."""

    def elided(self, text: str, font: Font, width: float, in_the_middle: bool = False) -> str:
        """Cut to fit, with an ellipsis."""

    def outline(self, text: str, font: Font, x: float, y: float) -> str:
        """Its shapes as the `d` of an SVG path. Empty, if the host cannot get at them."""


class Worker(Protocol):
    """A running `core.runtime.worker`."""

    @property
    def has_ended(self) -> bool: ...

    def send(self, request: memoryview) -> None: ...

    def receive(self) -> bytes:
        """What has come since the last call."""

    def kill(self) -> None: ...


class Clock(Protocol):
    """Timers and jobs."""

    def call_later(self, seconds: float, callback: Callable[[], object]) -> Cancel: ...

    def run_due(self) -> None:
        """Let timers and jobs go on for a moment, but not keys and clicks."""

    def in_background(self, work: Callable[[], T], then: Callable[[Future[T]], None]) -> Future[T]:
        """Do a moment's work on large data. `then` is called later, and not in the background."""

    def start_worker(self, heard: Callable[[], object]) -> Worker:
        """`heard` is called when it has sent something, or ended."""


class Dialogs(Protocol):
    """Asking for a file. Each gives None if the user cancels."""

    def ask_file(self, title: str, kinds: str = "", folder: str = "") -> Path | None:
        """`kinds` is such as "Sound (*.wav *.flac);;All files (*)"."""

    def with_file(self, then: Callable[[Path], object], title: str, kinds: str, folder: str = "") -> None:
        """The same for shared code that runs in a browser too, where the answer comes later."""

    def ask_folder(self, title: str) -> Path | None: ...

    def ask_where(self, title: str, suggested: Path, kinds: str, confirms: bool = True) -> Path | None:
        """Ask where to save. Unless it `confirms`, it does not warn of a file that exists."""


class Microphone(Protocol):
    """An open microphone."""

    rate: int

    def read(self) -> Array:
        """What has come since the last call, (samples, channels), with full scale at 1."""

    def close(self) -> None: ...


class Sound(Protocol):
    """Recording and playing. Each raises an InputError that says why it cannot."""

    def listen(self) -> Microphone: ...

    def play(self, samples_at: Callable[[int], Array]) -> None:
        """Play in place of what was playing, without waiting. `samples_at` takes the device's rate."""


class Host:
    """The services of the platform that the program runs on."""

    text: TextService
    clock: Clock
    dialogs: Dialogs
    sound: Sound
    slack = 0.0  # pixels by which the present gesture may miss a dot: a finger is no mouse
    is_touched = False  # whether a finger is the pointer, so that hints speak of tapping
    served_images: Mapping[Path, tuple[str, float]] = {}  # A page has the address and aspect of each.
    is_desktop = True  # A web page has no second process, microphone or folders, and fetches no corpus.


host = Host()
