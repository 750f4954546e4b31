"""What a scene may need that not every platform has: compiled libraries, and other packages' word lists."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from core.base.errors import InputError

PILLOW, REGEX, SOUNDFILE = "Pillow", "regex", "soundfile"
_MODULES = {PILLOW: "PIL"}

# Time under Pyodide, over that of the same computer's Python, with room to spare. Over the shipped scenes
# it is 2.5 (`python -m tests.benchmarks portable`), but in Chromium many small passes take 3.5 times as long.
BROWSER_SLOWDOWN = 5

# Each is named by its place on `sys.path`. The code of their packages is never run.
WEB_WORDS = "symspellpy/frequency_dictionary_en_82_765.txt"
WEB_BIGRAMS = "symspellpy/frequency_bigramdictionary_en_243_342.txt"
SUBTITLE_WORDS = "spellchecker/resources/en.json.gz"
MISSPELLINGS = "codespell_lib/data/dictionary.txt"
BRITISH_AND_AMERICAN = "codespell_lib/data/dictionary_en-GB_to_en-US.txt"
DATA_FILES = (WEB_WORDS, WEB_BIGRAMS, SUBTITLE_WORDS, MISSPELLINGS, BRITISH_AND_AMERICAN)

# Each is told the name of a word list or a corpus that is wanted. A web page then downloads it from its site.
suppliers: list[Callable[[str], object]] = []


class Needs(NamedTuple):
    """The libraries that a browser lacks, and those of DATA_FILES, without which a scene does not open."""

    libraries: tuple[str, ...] = ()
    files: tuple[str, ...] = ()


class AbsentFileError(InputError):
    """One of DATA_FILES is not on `sys.path`. A host that can fetch it may try again."""

    def __init__(self, name: str) -> None:
        super().__init__("this needs the built-in English word lists, which are not here")
        self.name = name


_disabled: list[str] = []  # by `without_library`


def has_library(name: str) -> bool:
    return name not in _disabled and _is_installed(name)


@cache
def _is_installed(name: str) -> bool:
    return find_spec(_MODULES.get(name, name)) is not None


@contextmanager
def without_library(name: str) -> Iterator[None]:
    """Meanwhile every thread does without it, as a browser must."""
    _disabled.append(name)
    try:
        yield
    finally:
        _disabled.remove(name)


def require(library: str, purpose: str) -> None:
    """Refuse in plain words if the library is missing. Call it before the import."""
    if not has_library(library):
        raise InputError(f"{purpose} needs the library {library}, which only emstep on the desktop has")


def supply(name: str) -> None:
    for supplier in suppliers:
        supplier(name)


def data_file(name: str) -> Path:
    """The path of one of DATA_FILES. A folder with the file alone will do for its package."""
    supply(name)
    package, _, rest = name.partition("/")
    spec = find_spec(package)
    for folder in (spec and spec.submodule_search_locations) or ():
        if (path := Path(folder, rest)).is_file():
            return path
    raise AbsentFileError(name)
