"""A small formant synthesiser, so that there is something to listen to without a microphone.

Nobody spoke these recordings. The formants are rough, round figures for a man's voice.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from core.base.errors import InputError
from core.base.rows import Array, Source
from core.topics.speech.lexicon import Lexicon
from core.topics.speech.pronunciations import read_lexicon
from core.topics.speech.recordings import MAX_WORDS, Take, gathered, take
from core.topics.speech.sound import RATE

MAX_TAKES, MAX_PHONES, MAX_SAID, HELD_OUT = 100, 12, 12, 4
BLOCK = 40  # samples: the mouth moves every 5 ms
TRAINING, TESTING, SPEAKING = range(3)  # Each has voices of its own.


class Sound(NamedTuple):
    """A steady part of a phone."""

    blocks: int
    formants: tuple[int, int, int]
    voice: float = 1
    noise: float = 0
    hiss: int = 3_000  # the noise's frequency


_VOWELS = {
    **{"iy": (270, 2300, 3000), "ih": (400, 2000, 2550), "eh": (530, 1850, 2500), "ae": (660, 1700, 2400)},
    **{"aa": (730, 1100, 2450), "ao": (570, 850, 2400), "uh": (440, 1000, 2250), "uw": (300, 870, 2250)},
    **{"ah": (640, 1200, 2400), "er": (490, 1350, 1700), "ax": (500, 1500, 2500)},
}
_GLIDES = {"ey": "eh iy", "ay": "aa ih", "ow": "ao uw", "aw": "aa uh", "oy": "ao ih"}
_LIQUIDS = {"l": (330, 1050, 2900), "r": (330, 1060, 1400), "w": (290, 620, 2150), "y": (260, 2100, 3000)}
_LIPS, _GUMS, _PALATE = (250, 900, 2200), (250, 1650, 2600), (250, 2000, 2500)
_HISSES = {"f v": (_LIPS, 0.05, 2000), "th dh": (_GUMS, 0.05, 3000), "s z": (_GUMS, 0.3, 3700)}
_HISSES |= {"sh zh": (_PALATE, 0.3, 2600)}
_STOPS = {"p b m": (_LIPS, 900), "t d n": (_GUMS, 3400), "k g ng": (_PALATE, 1900)}


def _sounds() -> dict[str, list[Sound]]:
    sounds = {name: [Sound(30, formants)] for name, formants in _VOWELS.items()}
    sounds |= {name: [Sound(22, _VOWELS[v]) for v in parts.split()] for name, parts in _GLIDES.items()}
    sounds |= {name: [Sound(16, formants, 0.5)] for name, formants in _LIQUIDS.items()}
    for names, (place, noise, hiss) in _HISSES.items():
        for name, voice in zip(names.split(), (0, 0.2), strict=True):
            sounds[name] = [Sound(24, place, voice, noise, hiss)]
    for names, (place, burst) in _STOPS.items():
        hard, soft, nasal = names.split()
        sounds[hard] = [Sound(12, place, 0), Sound(8, place, 0, 0.3, burst)]
        sounds[soft] = [Sound(10, place, 0.08), Sound(4, place, 0.2, 0.25, burst)]
        sounds[nasal] = [Sound(18, place, 0.3)]
    joined = {"ch": sounds["t"][:1] + sounds["sh"], "jh": sounds["d"][:1] + sounds["zh"]}
    return sounds | joined | {"hh": [Sound(14, _VOWELS["ax"], 0, 0.1, 1400)], "dx": [Sound(6, _GUMS, 0.2)]}


SOUNDS = _sounds()


def _said(phones: list[str], random: np.random.Generator) -> Array:
    """The samples of these phones in a new voice, with its own pitch, pace and length of throat."""
    pitch, pace, throat = random.uniform([95, 0.8, 0.92], [190, 1.25, 1.12])
    sounds = [sound for phone in phones for sound in SOUNDS[phone]]
    lengths = [round(sound.blocks * pace * random.uniform(0.8, 1.2)) for sound in sounds]
    targets = np.array([(*each.formants, each.voice, each.noise, each.hiss) for each in sounds], float)
    targets[:, :3] *= throat * random.uniform(0.96, 1.04, (len(sounds), 3))
    tracks = np.repeat(targets, lengths, axis=0).T
    formants = [_smoothed(track, 15) for track in tracks[:3]]
    voice, noise = (np.repeat(_smoothed(np.pad(track, 1), 3)[1:-1], BLOCK) for track in tracks[3:5])
    pitches = pitch * np.linspace(1.1, 0.85, sum(lengths))
    harmonics = np.arange(1, int(RATE / 2 / pitches[0]) + 1)[:, None]
    hertz = harmonics * pitches
    gains = sum(_resonance(hertz, f, 50 + 25 * n) / (1 + n) for n, f in enumerate(formants))
    phase = np.cumsum(np.repeat(2 * np.pi * pitches / RATE, BLOCK))
    buzz = (np.repeat(gains, BLOCK, axis=1) * np.sin((harmonics * phase).astype(np.float32))).sum(axis=0)
    hisses = [_hiss(n * BLOCK, sound.hiss * throat, random) for n, sound in zip(lengths, sounds, strict=True)]
    return np.asarray(0.1 * (voice * buzz / buzz.std() + noise * np.concatenate(hisses)))


def _smoothed(track: Array, blocks: int) -> Array:
    window = np.hanning(blocks + 2)[1:-1]
    return np.convolve(np.pad(track, blocks // 2, "edge"), window / window.sum(), "valid")


def _resonance(hertz: Array, centre: Array | float, width: float) -> Array:
    return np.asarray(1 / (1 + ((hertz - centre) / width) ** 2))


def _hiss(count: int, centre: float, random: np.random.Generator) -> Array:
    shape = _resonance(np.fft.rfftfreq(count, 1 / RATE), centre, 600)
    noise = np.fft.irfft(np.fft.rfft(random.normal(size=count)) * shape, count)
    return np.asarray(noise / noise.std())


def _recorded(lexicon: Lexicon, entries: list[int], name: str, random: np.random.Generator) -> Take:
    """Each word by some path through its automaton, with pauses around, in a slightly noisy room."""
    parts = [np.zeros(RATE // 10)]
    for entry in entries:
        arcs = [
            fork[random.choice(len(fork), p=[arc.chance for arc in fork])] for fork in lexicon.forks(entry)
        ]
        phones = [phone for arc in arcs for phone in arc.phones] or ["ax"]
        parts += [_said(phones, random), np.zeros(int(random.uniform(0.3, 0.4) * RATE))]
    samples = np.concatenate([*parts[:-1], parts[0]])
    samples += random.normal(0, 0.0008, len(samples))
    return take(name, " ".join(map(lexicon.name, entries)), samples, one_word=len(entries) == 1)


@lru_cache(8)
def vocabulary(text: str) -> Lexicon:
    lexicon = Lexicon(read_lexicon(text).arrays)
    if not 0 < lexicon.total <= MAX_TAKES or len(lexicon.counts) > MAX_WORDS // 2:
        limits = f"1 to {MAX_WORDS // 2} lines, with {MAX_TAKES} recordings in all"
        raise InputError(
            f"give {limits}: each has a word, a number of recordings and phones, as in no 5 n ow"
        )
    for entry, line in enumerate(lexicon.lines.tolist()):
        phones = [phone for fork in lexicon.forks(entry) for arc in fork for phone in arc.phones]
        if strange := [phone for phone in phones if phone not in SOUNDS]:
            raise InputError(f"{strange[0][:20]!r} cannot be synthesised: use CMUdict's phones", line=line)
        if len(phones) > MAX_PHONES or lexicon.counts[entry] % 1 or not lexicon.counts[entry]:
            raise InputError(f"give a whole count from 1, and {MAX_PHONES} phones at most", line=line)
    return lexicon


@lru_cache(8)
def synthesised(text: str, seed: int, purpose: int = TRAINING) -> Source:
    lexicon, takes = vocabulary(text), list[Take]()
    for entry, count in enumerate(lexicon.counts.astype(int).tolist()):
        for n in range(count if purpose == TRAINING else HELD_OUT):
            number = 1 + sum(each.label == lexicon.name(entry) for each in takes)
            name = f"{lexicon.name(entry)} {'new ' if purpose == TESTING else ''}{number}"
            takes.append(_recorded(lexicon, [entry], name, np.random.default_rng([seed, purpose, entry, n])))
    return gathered(takes, as_rows=purpose == TRAINING)


def sayable(text: str, line: str) -> list[int]:
    """An entry for each of the line's first words that the vocabulary has."""
    lexicon = vocabulary(text)
    words = map(lexicon.find, line.split()[:MAX_SAID])
    return [lexicon.entries(word)[0] for word in words if word is not None]


@lru_cache(8)
def spoken(text: str, seed: int, lines: tuple[str, ...]) -> Source | None:
    takes = [
        _recorded(vocabulary(text), entries, line, np.random.default_rng([seed, SPEAKING, n]))
        for n, line in enumerate(lines)
        if (entries := sayable(text, line))
    ]
    return gathered(takes) if takes else None
