"""From samples to frames: their spectra, their loudness, and their mel-frequency cepstra (MFCC)."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from core.base.rows import Array
from core.topics.speech.sound import RATE

WINDOW, HOP, FFT = 200, 80, 256  # in samples: a frame of 25 ms every 10 ms
BANDS, CEPSTRA = 24, 13
FEATURES = 3 * CEPSTRA  # the cepstra, their slopes in time, and the slopes of those
SHORTEST = 12  # frames in a word: a shorter one is widened
DEPTH = 50  # decibels below a word's loudest band: all that is fainter counts alike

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
    padded = np.pad(samples, (spare, max(WINDOW, SHORTEST * HOP + spare - len(samples))), "edge")
    frames = sliding_window_view(padded, WINDOW)[::HOP][: max(SHORTEST, len(samples) // HOP)]
    centred = frames - frames.mean(axis=1, keepdims=True)
    power: Array = np.abs(np.fft.rfft(centred * np.hamming(WINDOW), FFT)) ** 2
    return power / (0.2 * WINDOW * FFT)  # A frame's powers now add up to its mean square.


def loudness(power: Array) -> Array:
    """The decibels of each frame, without the hum and rumble below 90 Hz."""
    return decibels(power[:, HERTZ > 90].sum(axis=1))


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
