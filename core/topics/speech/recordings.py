"""Sets of recordings, each cut into words and frames."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from core.base.caching import cached_on_first
from core.base.errors import InputError
from core.base.notice import Notice, counted
from core.base.rows import Array, Source, text_array
from core.files.archives import open_entry
from core.files.entries import Entry
from core.files.kinds import OTHER_SOUND, kind_by_name
from core.topics.speech.pauses import find_words
from core.topics.speech.signal import HOP, Span, features, loudness, spectra
from core.topics.speech.sound import RATE, label_of, labelled_files, plain_name, read_sound, unwrapped

MAX_MINUTES, MAX_WORDS = 30, 50
LONGEST_WORD = 500  # frames


class Take(NamedTuple):
    """One recording, ready for the models."""

    name: str
    label: str  # the word or words that it is said to hold
    samples: Array  # only to draw, so half precision will do
    spans: list[Span]
    frames: list[Array]  # for each span


def take(name: str, label: str, samples: Array, one_word: bool) -> Take:
    power = spectra(samples)
    spans = find_words(loudness(power))
    if one_word:
        spans = [(spans[0][0], spans[-1][1])]
        if spans[0][1] - spans[0][0] > LONGEST_WORD:
            raise InputError(f"it is too long for one word: the limit is {LONGEST_WORD * HOP / RATE:g} s")
    frames = [features(power[first:end]) for first, end in spans]
    return Take(name, label, samples.astype(np.float16), spans, frames)


def gathered(takes: list[Take], notices: Iterable[Notice] = (), as_rows: bool = False) -> Source:
    """Joins takes into flat arrays, which can go between processes. `as_rows` lets edits remove them."""
    frames = [each for take in takes for each in take.frames]
    arrays = {
        "rows" if as_rows else "names": text_array(take.name for take in takes),
        "labels": text_array(take.label for take in takes),
        "samples": np.concatenate([take.samples for take in takes]),
        "sample_bounds": np.cumsum([0, *(len(take.samples) for take in takes)]),
        "word_bounds": np.cumsum([0, *(len(take.spans) for take in takes)]),
        "spans": np.array([span for take in takes for span in take.spans]),
        "frames": np.vstack(frames, dtype=np.float32),
        "moments": np.array([np.vstack(frames).mean(axis=0), np.vstack(frames).var(axis=0)]),
        "bounds": np.cumsum([0, *map(len, frames)]),
    }
    return Source(arrays, tuple(notices))


class Recordings:
    """A set of recordings. `r` counts them, and `u` counts the single words that are uttered in them all."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._arrays = arrays
        self.names: list[str] = arrays["rows" if "rows" in arrays else "names"].tolist()
        self.labels: list[str] = arrays["labels"].tolist()
        self.spans, self.frames, self.bounds = arrays["spans"], arrays["frames"], arrays["bounds"]
        self.sample_bounds = arrays["sample_bounds"]
        self.mean, self.variance = arrays["moments"]

    def samples(self, r: int) -> Array:
        return self._arrays["samples"][slice(*self.sample_bounds[r : r + 2])].astype(float)

    @cached_on_first(4)
    def loudness(self, r: int) -> Array:
        return loudness(spectra(self.samples(r)))

    def utterances(self, r: int) -> range:
        return range(*self._arrays["word_bounds"][r : r + 2].tolist())

    def span(self, u: int) -> Span:
        return int(self.spans[u, 0]), int(self.spans[u, 1])

    def utterance(self, u: int) -> Array:
        return self.frames[self.bounds[u] : self.bounds[u + 1]].astype(float)


def _read_folder(folder: Entry, training: bool) -> Source:
    """A file that cannot be used is left out, and named."""
    faults: dict[str, list[str]] = {}
    files, takes, room = labelled_files(folder), [], MAX_MINUTES * 60 * RATE
    if training and len(words := set(files.values())) > MAX_WORDS:
        advice = "name files as in yes_1.wav, or give each word a subfolder"
        raise InputError(f"the names give {len(words):,} words, and the limit is {MAX_WORDS}: {advice}")
    for file, label in files.items():
        name = plain_name(file.path.removeprefix(f"{folder.path}/"))
        try:
            samples = read_sound(file)
            takes.append(take(name, label, samples, one_word=training))
        except InputError as error:
            faults[label] = [*faults.get(label, []), f"{name}: {error.cause}"]
            continue
        if (room := room - len(samples)) < 0:
            raise InputError(f"the recordings last more than the limit of {MAX_MINUTES} minutes")
    # A video that lies beside the recordings names no word.
    strays = {file.path for file in folder.entries() if takes and kind_by_name(file.name) is OTHER_SOUND}
    words = {label for file, label in files.items() if file.path not in strays}
    lost = sorted(words - {each.label for each in takes})
    if lost and (training or not takes):
        raise InputError(f"no recording of {lost[0]!r} can be used. {faults[lost[0]][0]}")
    causes = [cause for each in faults.values() for cause in each]
    notice = Notice("skipped", f"Left out {counted(len(causes), 'file')}. {'. '.join(causes[:3])}.")
    return gathered(takes, [notice] if causes else [], as_rows=training)


def read_listed(paths: str, training: bool) -> Source:
    """A named corpus's files, a path a line. Each has one word."""
    files = map(Path, paths.splitlines())
    takes = [take(file.name, label_of(file), read_sound(file), one_word=training) for file in files]
    return gathered(takes, as_rows=training)


def read_training(path: Path) -> Source:
    with open_entry(path) as entry:
        if not entry.is_folder:
            raise InputError("there is no such folder: `recordings` names a folder of labelled sound files")
        return _read_folder(unwrapped(entry), training=True)


def read_audio(path: Path) -> Source:
    with open_entry(path) as entry:
        if entry.is_folder:
            return _read_folder(unwrapped(entry), training=False)
        samples = read_sound(entry)
    return gathered([take(plain_name(path.name), plain_name(label_of(path)), samples, one_word=False)])
