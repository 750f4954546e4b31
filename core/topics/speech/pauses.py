"""Where the words of a recording are, by its loudness alone. Levels are in decibels, one for each frame."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from core.base.errors import InputError
from core.base.rows import Array
from core.topics.speech.signal import SHORTEST, Span

# In frames.
PAUSE = 18  # A shorter gap lies inside a word, as before the t of stop.
CLICK = 5  # the longest sound that is never a word
MARGIN = 2  # kept on either side of a word

# In decibels from full scale.
DEAD = -90  # No microphone is so quiet: it was off.
SILENT = -75
FAINT = -50

# Differences, in decibels.
ABOVE_NOISE = 6  # where speech begins
ABOVE_SWELL = 4  # the same, where the noise is as uneven as a rumble
CONTRAST = 12  # A word rises at least so far.
PEAK = 15  # Vowels are this near the loudest frame.
RUSTLE = 20  # A brief sound so far below the words is none of them.
WORD_RANGE = 35  # from a word's loudest frame to its faintest
RECORDING_RANGE = 60  # from the loudest frame to the faintest speech


def _runs(frames: Array) -> list[Array]:
    """These frames, parted wherever a pause lies between them."""
    return np.split(frames, np.flatnonzero(np.diff(frames) > PAUSE) + 1)


def _from_first_to_last(levels: Array, above: float) -> Array:
    frames = np.flatnonzero(levels > above)
    return levels[frames[0] : frames[-1] + 1] if len(frames) else levels


def _in_the_room(levels: Array) -> Array:
    """The frames to measure the noise in. A recorder often begins mute, or fades in."""
    peak = levels.max() - PEAK
    has_pauses = len(_runs(np.flatnonzero(levels > peak))) > 1
    return _from_first_to_last(levels, peak if has_pauses else DEAD)


def _above_the_noise(levels: Array) -> float:
    """A rumble is uneven, so speech must also rise above all of the quietest pause."""
    noise = np.percentile(levels, 5)
    swell = sliding_window_view(levels, min(PAUSE, len(levels))).max(axis=1).min() - noise
    is_pause = swell + ABOVE_SWELL <= CONTRAST
    return float(noise + (max(ABOVE_NOISE, swell + ABOVE_SWELL) if is_pause else ABOVE_NOISE))


def threshold(levels: Array) -> float:
    """The loudness that parts speech from the pauses."""
    level, loudest = _above_the_noise(_in_the_room(levels)), levels.max()
    return float(np.clip(level, loudest - RECORDING_RANGE, loudest - CONTRAST))


def find_words(levels: Array) -> list[Span]:
    """A word is a stretch of sound between pauses."""
    steady = levels.max() - np.percentile(_from_first_to_last(levels, DEAD), 5) < CONTRAST
    if levels.max() < (FAINT if steady else SILENT):
        raise InputError("there is only silence in this recording")
    stretches = [run for run in _runs(np.flatnonzero(levels > threshold(levels))) if len(run) > CLICK]
    if not stretches:
        raise InputError("there is only silence in this recording, and a click too short to be a word")
    loudest = max(levels[stretch].max() for stretch in stretches)
    return [_trimmed(levels, stretch) for stretch in stretches if _is_word(levels[stretch], loudest)]


def _is_word(levels: Array, loudest: float) -> bool:
    """A breath is faint, and a rustle is brief and much quieter than the words."""
    level = levels.max()
    breath = level <= min(FAINT, loudest - WORD_RANGE)
    rustle = level < loudest - RUSTLE and np.count_nonzero(levels > level - CONTRAST) < SHORTEST
    return not (breath or rustle)


def _trimmed(levels: Array, stretch: Array) -> Span:
    """Trims a word by its own loudness, so that it is cut alike alone and among louder words."""
    kept = stretch[levels[stretch] > levels[stretch].max() - WORD_RANGE]
    margin = max(MARGIN, (SHORTEST - kept[-1] + kept[0]) // 2)
    first = max(0, min(kept[0] - margin, len(levels) - SHORTEST))
    return int(first), int(min(len(levels), max(kept[-1] + 1 + margin, first + SHORTEST)))
