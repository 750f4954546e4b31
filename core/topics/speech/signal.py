"""From samples to words: where the pauses are, and each word's frames of mel-frequency cepstra (MFCC)."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from core.errors import InputError
from core.formats.sound import RATE
from core.rows import Array

WINDOW, HOP, FFT = 200, 80, 256  # in samples: a frame of 25 ms every 10 ms
BANDS, CEPSTRA = 24, 13
FEATURES = 3 * CEPSTRA  # the cepstra, their slopes in time, and the slopes of those
PAUSE, CLICK, MARGIN, SHORTEST = 18, 5, 2, 12  # in frames
# In decibels. The first two are from full scale, and the others are differences.
SILENT, FAINT, ABOVE_NOISE, BELOW_LOUDEST, BELOW_WORD, RUSTLE, DEPTH = -75, -50, 6, 60, 35, 20, 50

HERTZ = np.fft.rfftfreq(FFT, 1 / RATE)
_EDGES = 700 * (np.geomspace(1 + 60 / 700, 1 + 3_800 / 700, BANDS + 2) - 1)  # evenly spaced in mels
_FILTERS = np.array([np.interp(HERTZ, _EDGES[b : b + 3], [0, 1, 0]) for b in range(BANDS)])
_COSINES = np.cos(np.pi / BANDS * np.outer(np.arange(CEPSTRA), np.arange(BANDS) + 0.5))
_EMPHASIS = np.abs(1 - 0.97 * np.exp(-2j * np.pi * HERTZ / RATE)) ** 2  # The voice is weak at the top.

Span = tuple[int, int]  # a word's first frame, and the one after its last


def decibels(power: Array) -> Array:
    return np.asarray(10 * np.log10(power + 1e-14))


def spectra(samples: Array) -> Array:
    """The power at each of HERTZ, (frames, frequencies). Frame t is centred on sample (t + 1/2) HOP."""
    spare = (WINDOW - HOP) // 2
    padded = np.pad(samples, (spare, max(WINDOW, SHORTEST * HOP + spare - len(samples))))
    frames = sliding_window_view(padded, WINDOW)[::HOP][: max(SHORTEST, len(samples) // HOP)]
    power: Array = np.abs(np.fft.rfft(frames * np.hamming(WINDOW), FFT)) ** 2
    return power / (0.2 * WINDOW * FFT)  # A frame's powers now add up to its mean square.


def loudness(power: Array) -> Array:
    """Of each frame, without the hum and rumble below 90 Hz."""
    return decibels(power[:, HERTZ > 90].sum(axis=1))


def threshold(levels: Array) -> float:
    """The loudness that parts speech from the pauses."""
    noise, loudest = float(np.percentile(levels, 5)), float(levels.max())
    return min(max(noise + ABOVE_NOISE, loudest - BELOW_LOUDEST), loudest - 2 * ABOVE_NOISE)


def find_words(power: Array) -> list[Span]:
    """A word is a stretch of sound between pauses. Shorter gaps lie inside words, as before the t of stop."""
    levels = loudness(power)
    steady = levels.max() - np.percentile(levels, 5) < 2 * ABOVE_NOISE
    if levels.max() < (FAINT if steady else SILENT):
        raise InputError("there is only silence in this recording")
    loud = np.flatnonzero(levels > threshold(levels))
    stretches = [
        each for each in np.split(loud, np.flatnonzero(np.diff(loud) > PAUSE) + 1) if len(each) > CLICK
    ]
    if not stretches:
        raise InputError("there is only silence in this recording, and a click too short to be a word")
    loudest = max(levels[stretch].max() for stretch in stretches)

    def is_word(stretch: Array) -> bool:
        """A breath is faint, and a rustle is brief and much quieter than the words."""
        level = levels[stretch].max()
        brief = np.count_nonzero(levels[stretch] > level - 2 * ABOVE_NOISE) < SHORTEST
        return bool(level > min(FAINT, loudest - BELOW_WORD) and not (brief and level < loudest - RUSTLE))

    return [_trimmed(levels, stretch) for stretch in stretches if is_word(stretch)]


def _trimmed(levels: Array, stretch: Array) -> Span:
    """By the word's own loudness, so that it is cut alike alone and among louder words."""
    kept = stretch[levels[stretch] > levels[stretch].max() - BELOW_WORD]
    margin = max(MARGIN, (SHORTEST - kept[-1] + kept[0]) // 2)
    first = max(0, min(kept[0] - margin, len(levels) - SHORTEST))
    return int(first), int(min(len(levels), max(kept[-1] + 1 + margin, first + SHORTEST)))


def emphasised(power: Array) -> Array:
    return np.asarray(power * _EMPHASIS)


def features(power: Array) -> Array:
    """One word's frames, (frames, FEATURES). They do not depend on how loudly it was recorded."""
    bands = emphasised(power) @ _FILTERS.T
    cepstra = decibels(bands / bands.max() + 10 ** (-DEPTH / 10)) @ _COSINES.T
    return np.hstack([cepstra, _slopes(cepstra), _slopes(_slopes(cepstra))])


def _slopes(values: Array) -> Array:
    padded = np.pad(values, ((2, 2), (0, 0)), "edge")
    return np.asarray((padded[3:-1] - padded[1:-3] + 2 * (padded[4:] - padded[:-4])) / 10)


def envelopes(frames: Array) -> Array:
    """Back from features to the smooth spectra that they describe: decibels at each of HERTZ."""
    bands = frames[:, :CEPSTRA] @ np.linalg.pinv(_COSINES.T)
    return np.array([np.interp(HERTZ, _EDGES[1:-1], each) for each in bands])
