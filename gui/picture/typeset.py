"""Lays out the TeX subset of core/explain/notation.py as marks, fast enough to do on a key press."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from gui.picture.fonts import MATH, PLAIN, Font, advance, ink
from gui.picture.rect import Rect
from gui.picture.theme import MUTED

SCRIPT = 0.72  # of the formula's size; scripts of scripts are no smaller
AXIS = 0.26  # the height of a fraction's bar, in ems

_TOKEN = re.compile(r"\\[a-z]+|\\,|[0-9]+(?:\.[0-9]+)?|.", re.DOTALL)
_SPACING = {"=": 0.26, "∝": 0.26, "⇒": 0.7, "<": 0.28, "≤": 0.28, "+": 0.18, "-": 0.18, "·": 0.08, "∩": 0.12}


class Glyphs(NamedTuple):
    """A run of text in one font, at its place in a formula."""

    x: float
    y: float
    text: str
    font: Font
    tint: int | None


@dataclass
class Formula:
    """A formula that is laid out. Coordinates are from the start of the baseline, and y runs down."""

    width: float = 0
    above: float = 0
    below: float = 0
    glyphs: list[Glyphs] = field(default_factory=list)
    rules: list[list[tuple[float, float]]] = field(default_factory=list)
    picks: list[tuple[int, Rect]] = field(default_factory=list)

    def place(self, part: "Formula", x: float, y: float = 0) -> None:
        self.glyphs += [Glyphs(g.x + x, g.y + y, g.text, g.font, g.tint) for g in part.glyphs]
        self.rules += [[(px + x, py + y) for px, py in rule] for rule in part.rules]
        self.picks += [(n, Rect(r.x + x, r.y + y, r.width, r.height)) for n, r in part.picks]
        self.width = max(self.width, x + part.width)
        self.above, self.below = max(self.above, part.above - y), max(self.below, part.below + y)


@lru_cache(2048)
def typeset(markup: str, pixels: int, script_pixels: int) -> Formula:
    """The result is shared: place it, and never change it."""
    return _Parser(markup, script_pixels).row(pixels, None)


@lru_cache(256)
def _italic(letter: str) -> str:
    if letter == "h":
        return "ℎ"  # Unicode had this one already, as Planck's constant.
    name = unicodedata.name(letter, "")
    if name.startswith(("LATIN", "GREEK SMALL")):
        return unicodedata.lookup("MATHEMATICAL ITALIC " + name.split(" ", 1)[1].replace("LETTER ", ""))
    return letter


def _glyphs(text: str, font: Font, tint: int | None) -> Formula:
    left, top, right, bottom = ink(text, font)
    shift = max(0, -left)
    return Formula(
        shift + max(advance(text, font), right), -top, bottom, [Glyphs(shift, 0, text, font, tint)]
    )


class _Parser:
    """Lays out the subset of TeX that `notation` writes."""

    def __init__(self, markup: str, script_pixels: int) -> None:
        self.tokens = _TOKEN.findall(markup)[::-1]
        self.script = script_pixels

    def _next_is(self, *tokens: str) -> bool:
        return bool(self.tokens) and self.tokens[-1] in tokens

    def row(self, size: int, tint: int | None) -> Formula:
        row, after_operand = Formula(), False
        while self.tokens and not self._next_is("}", r"\right"):
            token = self.tokens[-1]
            is_sign = token == "-" and not after_operand
            space = size * _SPACING.get(token, 0) if size > self.script and not is_sign else 0
            row.place(self._scripted(self._atom(size, tint), size, tint), row.width + space)
            row.width += space + (0.16 * size if token == "," and size > self.script else 0)
            after_operand = token not in _SPACING and token not in "(,"
        return row

    def _literal(self) -> str:
        self.tokens.pop()
        return "".join(iter(self.tokens.pop, "}"))

    def _atom(self, size: int, tint: int | None) -> Formula:
        token = self.tokens.pop()
        match token:
            case "{":
                group = self.row(size, tint)
                self.tokens.pop()
                return group
            case " " | r"\,":
                return Formula(0.17 * size if token != " " else 0)
            case r"\text":
                return _glyphs(self._literal(), Font(size, MATH), tint)
            case r"\note":
                return _glyphs(self._literal(), Font(self.script, PLAIN), MUTED)
            case r"\word":
                return _word(bytes.fromhex(self._literal()).decode(), size, self.script, tint)
            case r"\arrow":
                return _arrow(self._atom(self.script, tint), size, tint)
            case r"\tint":
                component = int(self._literal())
                return self._atom(size, component)
            case r"\pick":
                number, picked = int(self._literal()), self._atom(size, tint)
                picked.picks.append((number, Rect(0, -0.8 * size, picked.width, size)))
                return picked
            case r"\frac":
                return _fraction(self._atom(size, tint), self._atom(size, tint), size)
            case r"\sqrt":
                return _root(self._atom(size, tint), size)
            case r"\left":
                return self._bracketed(size, tint)
            case r"\sum" | r"\prod":
                return _glyphs("∑" if token == r"\sum" else "∏", Font(size, MATH), tint)
        return _glyphs(
            "−" if token == "-" else _italic(token) if token.isalpha() else token, Font(size, MATH), tint
        )

    def _scripted(self, base: Formula, size: int, tint: int | None) -> Formula:
        x, is_sum = base.width + 0.02 * size, bool(base.glyphs) and base.glyphs[-1].text in ("∑", "∏")
        while self._next_is("^", "_"):
            raised, script = self.tokens.pop() == "^", self._atom(self.script, tint)
            last = base.glyphs[-1] if base.glyphs else None
            follows_subscript = last and last.y > 0 and last.x + advance(last.text, last.font) > x - 3
            if raised and last and follows_subscript and _is_one_letter(base):
                # Above the subscript, as in TeX: back to where that begins.
                x = min(g.x for g in base.glyphs if g.y == last.y and g.x > base.glyphs[0].x)
            base.place(script, x, -0.46 * size if raised else (0.32 if is_sum else 0.24) * size)
        if is_sum:
            base.width += 0.1 * size
        return base

    def _bracketed(self, size: int, tint: int | None) -> Formula:
        opening, inner = self.tokens.pop(), self.row(size, tint)
        self.tokens.pop()
        closing, height = self.tokens.pop(), inner.above + inner.below
        font = Font(round(height) if height > 1.8 * size else size, MATH)
        whole, lift = Formula(), AXIS * (font.pixels - size)
        whole.place(_glyphs(opening, font, None), 0, lift)
        whole.place(inner, whole.width)
        whole.place(_glyphs(closing, font, None), whole.width, lift)
        return whole


def _is_one_letter(base: Formula) -> bool:
    """Apart from its scripts."""
    return sum(glyphs.y == 0 for glyphs in base.glyphs) == 1


def _word(text: str, size: int, least: int, tint: int | None) -> Formula:
    """A single Latin letter is italic, as a variable is. Other scripts need the face that can shape them."""
    if text.isascii():
        return _glyphs(_italic(text) if len(text) == 1 else text, Font(size, MATH), tint)
    return _glyphs(text, Font(max(round(0.8 * size), least), PLAIN), tint)


def _arrow(label: Formula, size: int, tint: int | None) -> Formula:
    whole, arrow, space = Formula(), _glyphs("→", Font(size, MATH), tint), 0.1 * size
    width = max(arrow.width, label.width)
    drop = 0.06 * size if label.glyphs else 0
    whole.place(arrow, space + width - arrow.width, drop)
    if width > arrow.width:  # A long label has a long shaft.
        whole.rules.append(
            [(space, drop - AXIS * size), (space + width - arrow.width / 2, drop - AXIS * size)]
        )
    if label.glyphs:
        whole.place(label, space + (width - label.width) / 2, -0.42 * size - label.below)
    whole.width = width + 2 * space
    return whole


def _fraction(top: Formula, bottom: Formula, size: int) -> Formula:
    whole, bar, gap, pad = Formula(), -AXIS * size, 0.14 * size, 0.14 * size
    width = max(top.width, bottom.width) + 2 * pad
    whole.place(top, (width - top.width) / 2, bar - gap - max(top.below, 0.26 * size))
    whole.place(bottom, (width - bottom.width) / 2, bar + gap + max(bottom.above, 0.8 * size))
    whole.rules.append([(pad / 2, bar), (width - pad / 2, bar)])
    whole.width = width
    return whole


def _root(inner: Formula, size: int) -> Formula:
    whole, top, foot = Formula(), -inner.above - 0.14 * size, max(inner.below, 0.1 * size)
    whole.place(inner, 0.68 * size)
    knee = foot - 0.5 * size
    sign = [(0.06 * size, knee + 0.08 * size), (0.2 * size, knee), (0.38 * size, foot), (0.6 * size, top)]
    whole.width += 0.08 * size
    whole.rules.append([*sign, (whole.width, top)])
    whole.above, whole.below = 0.05 * size - top, foot
    return whole
