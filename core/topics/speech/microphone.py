"""What a microphone has given so far: how loud it is, whether a word is over, and the word cut out."""

import numpy as np

from core.base.errors import InputError
from core.base.notice import Notice
from core.base.rows import Array
from core.topics.speech.pauses import DEAD, PEAK, find_words
from core.topics.speech.signal import HOP, Span, decibels, loudness, spectra
from core.topics.speech.sound import RATE, mono, normalised, resampled

# In seconds.
KEY_CLICK = 0.15  # The key that began the recording is heard for so long.
LONGEST = 8

# In frames.
OVER = 70  # of quiet after a word, which end the recording
ROOM = 25  # kept on either side, to measure the noise in
VOWEL = 7  # A word stays loud for so long, and a knock does not.

# In decibels.
ABOVE_NOISE, CLEAR = 9, 18  # what a word rises by at least, and what one that is easy to hear does
BACKGROUND = 20  # Talk so far below the speaker is somebody else's.

FULL_SCALE, CLIPPED = 0.985, 0.02  # A word is distorted if this share of its samples reach full scale.

MUTE = (
    "the microphone gives no sound at all: it is muted, or emstep has no permission to use it. "
    "Look under Microphone in the system's privacy settings"
)
NO_WORD = "no word was heard: speak nearer to the microphone, or turn up its input level"


def peak_level(channels: Array) -> float:
    """In decibels from full scale."""
    return float(decibels(np.abs(channels).max(initial=0) ** 2))


class Capture:
    """A recording in progress. `channels` is (samples, channels), at the device's own rate."""

    def __init__(self, channels: Array, rate: int) -> None:
        self.rate, self.seconds = rate, len(channels) / rate
        self.channels = np.nan_to_num(channels[int(KEY_CLICK * rate) : LONGEST * rate], posinf=0, neginf=0)
        self.samples = resampled(mono(self.channels), rate) if self.channels.any() else np.zeros(HOP)
        self.levels = loudness(spectra(self.samples))
        self.noise = float(np.percentile(self.levels[np.argmax(self.levels > DEAD) :], 10))
        self.words = self._words()

    def _words(self) -> list[Span]:
        try:
            found = [span for span in find_words(self.levels) if self._has_vowel(span)]
        except InputError:
            return []
        loudest = max(map(self._peak, found), default=0)
        return [span for span in found if self._peak(span) > loudest - BACKGROUND]

    def _peak(self, span: Span) -> float:
        return float(self.levels[slice(*span)].max())

    def _has_vowel(self, span: Span) -> bool:
        loud = self.levels[slice(*span)] > max(self._peak(span) - PEAK, self.noise + ABOVE_NOISE)
        return bool(np.convolve(loud, np.ones(VOWEL)).max() == VOWEL)

    @property
    def is_over(self) -> bool:
        return self.seconds >= LONGEST or bool(self.words and len(self.levels) - self.words[-1][1] >= OVER)

    def trimmed(self) -> Array:
        """The words, with a little of the room around them."""
        if not self.words:
            is_mute = self.seconds > 2 * KEY_CLICK and not self.channels.any()
            raise InputError(MUTE if is_mute else NO_WORD)
        first, end = self.words[0][0], self.words[-1][1]
        others = [span for span in find_words(self.levels) if span not in self.words]
        first = max([0, first - ROOM, *(b for _, b in others if b <= first)])
        end = min([end + ROOM, *(a for a, _ in others if a >= end)])
        return normalised(self.samples[first * HOP : end * HOP])

    def notices(self) -> list[Notice]:
        """Remarks on the volume. The recording must have words."""
        first, end = (frame * HOP * self.rate // RATE for frame in (self.words[0][0], self.words[-1][1]))
        if (np.abs(self.channels[first:end]) >= FULL_SCALE).mean(axis=0).max() > CLIPPED:
            return [Notice("clipped", "That was too loud, and is distorted. Turn the input level down.")]
        if max(map(self._peak, self.words)) < self.noise + CLEAR:
            return [Notice("faint", "That was hardly louder than the room. Speak nearer to the microphone.")]
        return []
