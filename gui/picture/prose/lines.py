"""Breaks text with formulas in it into lines."""

import re
from collections.abc import Iterator
from itertools import groupby

from core.slides.blocks import Inline, Span
from core.slides.maths import Group, kind_of
from gui.picture.fonts import MONO
from gui.picture.prose.formula import inline_formula
from gui.picture.prose.piece import Pen, Piece, glyphs

ASCENT, DESCENT, CLEARANCE = 0.98, 0.36, 0.1  # of a line, in ems
LONGEST_WORD = 40  # characters, after which a line may break anywhere

_WORD = re.compile(rf"\n|[ \t]+|[^ \t\n]{{1,{LONGEST_WORD}}}")

Word = list[Span | Piece]  # what no line may break within


def _piece(part: Span | Piece, pen: Pen) -> Piece:
    if isinstance(part, Piece):
        return part
    return glyphs(part.text, pen.scaled(0.92) if part.face == MONO else pen, part.face)


def _clauses(formula: Group) -> Iterator[Group]:
    """A formula that is too long for a line breaks before its relations, outside brackets."""
    start = depth = 0
    for n, item in enumerate(formula.items):
        depth += {"open": 1, "close": -1}.get(kind_of(item), 0)
        if n and not depth and kind_of(item) == "rel":
            yield Group(formula.items[start:n])
            start = n
    yield Group(formula.items[start:])


def _words(parts: Inline, pen: Pen, width: float) -> Iterator[tuple[Span | None, Word]]:
    """Each with the blank or the newline before it."""
    blank: Span | None = None
    word: Word = []
    for part in parts:
        pieces: list[Span | Piece]
        if isinstance(part, Span):
            pieces = [Span(text, part.face) for text in _WORD.findall(part.text)]
        elif (whole := inline_formula(part, pen)).width <= width:
            pieces = [whole]
        else:
            first, *others = (inline_formula(clause, pen) for clause in _clauses(part))
            pieces = [first]
            for clause in others:
                pieces += [Span(" "), clause]
        for piece in pieces:
            is_blank = isinstance(piece, Span) and not piece.text.strip(" \t\n")
            if word and (is_blank or (isinstance(word[-1], Span) and len(word[-1].text) == LONGEST_WORD)):
                yield blank, word
                blank, word = None, []
            if isinstance(piece, Span) and is_blank:
                blank = piece if piece.text == "\n" else blank or Span(" ", piece.face)
            else:
                word.append(piece)
    if word:
        yield blank, word


def broken(parts: Inline, pen: Pen, width: float) -> list[Piece]:
    lines: list[Word] = [[]]
    used = 0.0
    for blank, word in _words(parts, pen, width):
        needed = sum(_piece(part, pen).width for part in word)
        gap = _piece(blank, pen).width if blank else 0
        if lines[-1] and (used + gap + needed > width or (blank and blank.text == "\n")):
            lines.append([])
        if not lines[-1]:
            blank, used, gap = None, 0, 0
        lines[-1] += [blank, *word] if blank else word
        used += gap + needed
    return [_line(line, pen) for line in lines]


def _line(parts: Word, pen: Pen) -> Piece:
    """Words of one face are one mark, so that they are shaped, searched and read aloud together."""
    line = Piece()
    for face, run in groupby(parts, lambda part: part.face if isinstance(part, Span) else ""):
        alike = list(run)
        text = "".join(part.text for part in alike if isinstance(part, Span))
        for part in [Span(text, face)] if face else alike:
            line.append(_piece(part, pen))
    return line


def paragraph(parts: Inline, pen: Pen, width: float, align: float = 0) -> Piece:
    """Its baseline is its first line's. Lines are aligned within the longest."""
    lines, whole, em = broken(parts, pen, width), Piece(), pen.size
    longest = max(line.width for line in lines)
    for line in lines:
        line.above = max(ASCENT * em, line.above + CLEARANCE * em)
        line.below = max(DESCENT * em, line.below + CLEARANCE * em)
        whole.place(line, align * (longest - line.width), whole.below + line.above if whole.parts else 0)
    return whole
