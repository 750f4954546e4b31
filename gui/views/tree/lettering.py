"""A tree's text at one size: what each label and triangle says, and the room that it takes."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from math import ceil
from typing import NamedTuple

from core.base.tree import Tree
from gui.picture.fonts import BOLD, Font, advance, elided, ink

# Lengths are in ems.
BASELINE = 0.36  # below the middle of a line, as Picture.text has it
CLEARANCE = 0.13  # between ink and an edge; a descender may come closer
LONGEST_LABEL = 15
NOTE_GAP = 0.25
NOTE_SCALE = 0.8
CUT = ".."

# For each node, open and folded: a text as wide as the number to come, or empty.
Notes = tuple[tuple[str, str], ...]


class Band(NamedTuple):
    """How far a line of text reaches from its middle."""

    above: float
    below: float

    @property
    def height(self) -> float:
        return self.above + self.below


class CaptionRoom(NamedTuple):
    """The most room for the words under a triangle."""

    ems: float
    lines: int


class Caption(NamedTuple):
    """The words under a triangle."""

    lines: tuple[str, ...]
    half: float
    omitted: int  # words


def abridged(label: str, font: Font) -> str:
    most = LONGEST_LABEL * font.pixels
    if len(label) < 200 and advance(label, font) <= most:
        return label
    return elided(label[:200], font, most).replace("…", "") + CUT


def half_width(text: str, font: Font) -> float:
    """Of centred text, whose ink may overhang."""
    half, (left, _, right, _) = advance(text, font) / 2, ink(text, font)
    return max(half, half - left, right - half)


def band_of(texts: Iterable[str], font: Font) -> Band:
    """Measured, since some scripts stack marks far above and below the line."""
    boxes = [ink(text, font) for text in {"S", *texts}]
    above = -min(box[1] for box in boxes) + (CLEARANCE - BASELINE) * font.pixels
    descent = max(CLEARANCE * font.pixels, max(box[3] for box in boxes))
    return Band(above, descent + BASELINE * font.pixels)


class Lettering:
    """The texts, fonts and widths of a tree's nodes, at one size."""

    def __init__(self, tree: Tree, notes: Notes, pixels: int, least_pixels: int) -> None:
        self.tree, self.em = tree, pixels
        self.plain, self.bold = Font(pixels), Font(pixels, BOLD)
        self.note_font = Font(max(min(least_pixels, pixels), ceil(NOTE_SCALE * pixels)))
        self.fonts = [self.plain if is_word else self.bold for is_word in tree.is_word]
        self.texts = list(map(abridged, tree.labels, self.fonts))
        self.halves = list(map(half_width, self.texts, self.fonts))
        self.note_widths, self.folded_note_widths = (
            [advance(note, self.note_font) if note else 0 for note in each]
            for each in zip(*notes, strict=True)
        )
        words = band_of([CUT, "gl", *(self.texts[leaf] for leaf in tree.leaves)], self.plain)
        categories = {text for text, is_word in zip(self.texts, tree.is_word, strict=True) if not is_word}
        self.category_band = band_of([*categories, *chain(*notes)], self.bold)
        self.word_band = Band(*map(max, words, self.category_band))
        self.leading = max(1.22 * pixels, self.word_band.height)
        self._captions: dict[tuple[int, CaptionRoom], Caption] = {}

    def beside(self, node: int, folded: bool) -> float:
        """How far a node reaches to the right, with its note beside it."""
        note = (self.folded_note_widths if folded else self.note_widths)[node]
        return self.halves[node] + (note + NOTE_GAP * self.em if note else 0)

    def caption(self, node: int, room: CaptionRoom) -> Caption:
        if (node, room) not in self._captions:
            first, after = self.tree.spans[node]
            lines, omitted = self._set([self.texts[leaf] for leaf in self.tree.leaves[first:after]], room)
            half = max(0.8 * self.em, *(half_width(line, self.plain) for line in lines))
            self._captions[node, room] = Caption(tuple(lines), half, omitted)
        return self._captions[node, room]

    def _set(self, words: list[str], room: CaptionRoom) -> tuple[list[str], int]:
        """As narrow as the lines allow; or else the first words and the last."""
        width = room.ems * self.em
        lines = self._wrapped(words, width, room.lines + 1)
        if len(lines) <= room.lines:
            while width > self.em:
                width *= 0.9
                if len(closer := self._wrapped(words, width, room.lines + 1)) > len(lines):
                    break
                lines = closer
            return lines, 0
        if room.lines == 1:
            width = width / 2 - self.em
            lines = self._wrapped(words[:-1], width, 1)
        head = lines[: max(1, room.lines - 1)]
        rest = words[sum(line.count(" ") + 1 for line in head) :]
        tail = self._wrapped(rest[::-1], width - self.em, 1)[0].split(" ")[::-1]
        omitted = len(rest) - len(tail)
        lines = [*head, " ".join([CUT, *tail] if omitted else tail)]
        return [" ".join(lines)] if room.lines == 1 else lines, omitted

    def _wrapped(self, words: list[str], width: float, most: int) -> list[str]:
        lines, used, space = [words[0]], advance(words[0], self.plain), advance(" ", self.plain)
        for word in words[1:]:
            used += space + advance(word, self.plain)
            if used <= width:
                lines[-1] += f" {word}"
            elif len(lines) == most:
                break
            else:
                lines.append(word)
                used = advance(word, self.plain)
        return lines


lettering = lru_cache(64)(Lettering)
