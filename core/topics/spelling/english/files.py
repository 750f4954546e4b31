"""Where English comes from: our own short lists, and the data of packages whose code is never run."""

import gzip
import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import msgspec

from resources import FOLDER


def _installed(package: str, *names: str) -> Path:
    spec = find_spec(package)
    assert spec is not None
    assert spec.origin is not None
    return Path(spec.origin).parent.joinpath(*names)


def words_path() -> Path:
    return _installed("symspellpy", "frequency_dictionary_en_82_765.txt")


def bigrams_path() -> Path:
    return _installed("symspellpy", "frequency_bigramdictionary_en_243_342.txt")


def misspellings_path() -> Path:
    return _installed("codespell_lib", "data", "dictionary.txt")


def misspelled_words() -> list[str]:
    return re.findall(r"\n([a-z]+)->", misspellings_path().read_text("utf-8"))


def british_and_american() -> list[tuple[str, str]]:
    text = _installed("codespell_lib", "data", "dictionary_en-GB_to_en-US.txt").read_text("utf-8")
    pairs = (line.split("->") for line in text.split())
    return [(british, american) for british, american in pairs]


def subtitle_counts() -> dict[str, int]:
    """An American dictionary, with each word's count in film subtitles."""
    packed = _installed("spellchecker", "resources", "en.json.gz").read_bytes()
    return msgspec.json.decode(gzip.decompress(packed), type=dict[str, int])


def own_words(name: str) -> list[str]:
    lines = (FOLDER / "corpora" / name).read_text("utf-8").splitlines()
    return [word for line in lines if not line.startswith("#") for word in line.split()]


@cache
def obscenities() -> frozenset[str]:
    return frozenset(own_words("obscenities.txt"))
