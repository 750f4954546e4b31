"""Sound files as one channel at one rate, and the labels of a folder of them."""

import base64
import io
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from math import gcd
from pathlib import Path, PurePath

import numpy as np

from core.base.errors import InputError
from core.base.needs import SOUNDFILE, require
from core.base.rows import Array
from core.files.archives import ZipEntry, identify
from core.files.entries import DiskEntry, Entry
from core.files.kinds import OTHER_SOUND, SOUND, kind_by_name

RATE = 8_000  # the telephone's: every usual recording has at least this
SUFFIXES = tuple(SOUND.suffixes.split())
LOWEST_RATE, HIGHEST_RATE, MAX_CHANNELS = 4_000, 192_000, 8
MAX_SECONDS, MAX_FILES, MAX_ENTRIES = 60, 5_000, 20_000


def read_sound(source: Path | Entry) -> Array:
    """Samples at RATE, with full scale at 1."""
    entry = DiskEntry.at(source) if isinstance(source, Path) else source
    if (samples := _decoded(entry.read())) is None:
        raise _not_sound(entry)
    return samples


def as_text(samples: Array) -> str:
    """FLAC in Base64, as a scene holds it."""
    require(SOUNDFILE, "keeping a recording")
    import soundfile  # type: ignore[import-untyped]  # A launch does not need its library.

    soundfile.write(content := io.BytesIO(), samples, RATE, "PCM_16", format="FLAC")
    return base64.b64encode(content.getvalue()).decode()


def from_text(text: str) -> Array:
    with suppress(ValueError):
        if (samples := _decoded(base64.b64decode(text))) is not None:
            return samples
    raise InputError("this recording is damaged: it must be a sound file in Base64")


class _Content(io.BytesIO):
    """A damaged header makes libsndfile seek before the start, where an error would only be printed."""

    def seek(self, offset: int, whence: int = 0, /) -> int:
        return super().seek(offset if whence else max(0, offset), whence)


def _decoded(content: bytes) -> Array | None:
    require(SOUNDFILE, "reading sound")
    import soundfile

    try:
        with soundfile.SoundFile(_Content(content)) as file:
            rate = file.samplerate
            if not LOWEST_RATE <= rate <= HIGHEST_RATE or file.channels > MAX_CHANNELS:
                limits = f"{LOWEST_RATE:,} to {HIGHEST_RATE:,} Hz, and {MAX_CHANNELS} channels"
                raise InputError(
                    f"it has {rate:,} Hz and {file.channels} channel(s); the limits are {limits}"
                )
            if file.frames > MAX_SECONDS * rate:
                raise InputError(f"it lasts {file.frames / rate:,.0f} s, and the limit is {MAX_SECONDS} s")
            channels = file.read(dtype="float32", always_2d=True)
    except soundfile.SoundFileError:
        return None
    if not len(channels):
        raise InputError("the recording is empty")
    if not np.isfinite(channels).all():
        raise InputError("the recording is damaged: some samples are not numbers")
    channels /= max(1, np.abs(channels).max())  # Some programs save floats on the scale of integers.
    return resampled(mono(channels), rate)


def _not_sound(file: Entry) -> InputError:
    if (kind := identify(file)) is OTHER_SOUND:
        return InputError(f"this is {kind.what}: {kind.advice}")
    if kind and kind is not SOUND:
        return InputError(f"this is not sound, but {kind.what}")
    return InputError("this is not sound, or it is damaged: save it as WAV or FLAC")


def mono(channels: Array) -> Array:
    mixed = channels.mean(axis=1, dtype=float)
    spreads = np.array([channel.std(dtype=float) for channel in channels.T])  # At once, it copies them all.
    cancels = mixed.std() < 0.1 * spreads.max()  # One channel is wired the other way round.
    samples: Array = channels[:, spreads.argmax()].astype(float) if cancels else mixed
    return samples - float(samples.mean())


def normalised(samples: Array) -> Array:
    """Scaled to be loud enough to hear. The models do not depend on the volume."""
    return np.asarray(0.7 * samples / (np.abs(samples).max() or 1))


def resampled(samples: Array, rate: int, to: int = RATE) -> Array:
    """Cuts or pads the spectrum, so that nothing above half the new rate folds back."""
    if rate == to:
        return samples
    block = rate // gcd(rate, to)
    size = block << (len(samples) // block).bit_length()
    spectrum = np.fft.rfft(samples, size)
    result: Array = np.fft.irfft(spectrum, size * to // rate) * to / rate
    return result[: -(-len(samples) * to // rate)]


def is_sound_name(name: str) -> bool:
    """True also of a format that cannot be decoded, so that such a file is not passed over in silence."""
    return kind_by_name(name) in (SOUND, OTHER_SOUND)


def visible(folder: Entry) -> list[Entry]:
    """Its entries, without such folders as Speech Commands' _background_noise_."""
    return [entry for entry in folder.entries() if not entry.name.startswith("_")]


def unwrapped(folder: Entry) -> Entry:
    """A zip is mostly made of a folder, and so holds nothing else."""
    inside = visible(folder) if isinstance(folder, ZipEntry) and not folder.path else []
    return inside[0] if len(inside) == 1 and inside[0].is_folder else folder


def entries(folder: Entry) -> Iterator[tuple[Entry, Entry]]:
    """The entries of a folder and of its subfolders, each paired with the folder that it is in."""
    for entry in visible(folder):
        yield folder, entry
        if entry.is_folder:
            yield from ((entry, inner) for inner in visible(entry))


def labelled_files(folder: Entry) -> dict[Entry, str]:
    """Each sound file with its word: its subfolder's name, or its own up to the first `_`."""
    found = list(islice(entries(folder), MAX_ENTRIES + 1))
    parents = {file: parent for parent, file in found if is_sound_name(file.name) and not file.is_folder}
    if len(parents) > MAX_FILES or len(found) > MAX_ENTRIES:
        raise InputError(f"the folder has too many files: the limit is {MAX_FILES:,} recordings")
    if not parents:
        raise InputError("there are no sound files, such as .wav, in this folder or its subfolders")
    filled = set(parents.values())
    empty = [each for parent, each in found if parent is folder and each.is_folder and each not in filled]
    if empty and folder not in filled:
        raise InputError(f"the subfolder {plain_name(empty[0].name)!r} has no recordings of its word")
    return {
        file: plain_name(label_of(PurePath(file.name)) if parent is folder else parent.name)
        for file, parent in parents.items()
    }


def label_of(path: PurePath) -> str:
    return path.stem.partition("_")[0]


def plain_name(name: str) -> str:
    """A name that is the same on every system, whatever bytes it has."""
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())
