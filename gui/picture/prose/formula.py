"""Lays a formula out, by TeX's rules for spaces, scripts and fractions. Lengths are in ems."""

from dataclasses import replace
from itertools import accumulate

from core.slides import maths
from core.slides.maths import Delimiter, Grid, Group, Kind, Node, Operator, Scripts, Space, Symbol, kind_of
from core.slides.symbols import COLOURS
from gui.picture.marks import Box, Style
from gui.picture.prose import shapes
from gui.picture.prose.piece import Pen, Piece, bar, glyphs
from gui.picture.rect import Rect
from gui.picture.theme import translucent
from gui.picture.typeset import AXIS

BESIDE_TEXT = 1.12  # The maths font's letters are smaller than the text's, by so much.
THIN, MEDIUM, THICK = 3 / 18, 4 / 18, 5 / 18
ACCENTS = {"dot": "˙", "ddot": "¨", "check": "ˇ", "breve": "˘", "acute": "´", "grave": "`"}
ALIGNS = {"l": 0, "c": 0.5, "r": 1}


def inline_formula(formula: Group, pen: Pen) -> Piece:
    """To stand among text of this pen."""
    return _laid(formula, pen.scaled(BESIDE_TEXT))


def displayed_formula(formula: Group, pen: Pen) -> Piece:
    """Each row of a derivation comes a step after the one above."""
    pen = replace(pen.scaled(BESIDE_TEXT), mode="display")
    derivation = maths.derivation_in(formula)
    return _grid(derivation, pen, in_steps=True) if derivation else _laid(formula, pen)


def _laid(node: Node, pen: Pen) -> Piece:
    match node:
        case Symbol(text):
            return glyphs(text, pen)
        case maths.Words(text, face):
            return glyphs(text, pen.scaled(1 / BESIDE_TEXT), face)
        case Space(width):
            return Piece(width * pen.size)
        case Delimiter(text, _, height):
            return _delimiter(text, height * pen.size, pen)
        case Group():
            return _group(node, pen)
        case Operator():
            return _operator(node, pen)
        case Scripts():
            return _scripts(node, pen)
        case maths.Fraction():
            return _fraction(node, pen)
        case maths.Decorated(body, decoration):
            return _decorated(_laid(body, pen), decoration, pen)
        case maths.Arrow():
            return _arrow(node, pen)
        case Grid():
            return _grid(node, pen)


def _kinds(items: tuple[Node, ...]) -> list[Kind | None]:
    """None for a space. A sign with nothing to join is ordinary, as in -1."""
    kinds = [None if isinstance(item, Space) else kind_of(item) for item in items]
    atoms = [n for n, kind in enumerate(kinds) if kind]
    for place, n in enumerate(atoms):
        before = kinds[atoms[place - 1]] if place else "open"
        after = kinds[atoms[place + 1]] if place + 1 < len(atoms) else "ord"
        if kinds[n] == "bin" and (
            before not in ("ord", "close", "inner") or after in ("rel", "close", "punct")
        ):
            kinds[n] = "ord"
    return kinds


def _gap(left: Kind, right: Kind, is_script: bool) -> float:
    if "rel" in (left, right):
        is_tight = left in (right, "open") or right in ("close", "punct")
        return 0 if is_tight else 0.06 if is_script else THICK
    if "bin" in (left, right):
        return 0 if is_script else MEDIUM
    if left == "punct" or ("inner" in (left, right) and left != "open" and right not in ("close", "punct")):
        return 0.06 if is_script else THIN
    return THIN if (left == "op" and right in ("ord", "op")) or (right == "op" and left != "open") else 0


def _group(group: Group, pen: Pen) -> Piece:
    if group.colour:
        pen = replace(pen, colour=pen.theme.tint(COLOURS.get(group.colour)))
    if group.mode:
        pen = pen.script if group.mode == "script" else replace(pen, mode=group.mode)
    pieces = [_laid(item, pen) for item in group.items]
    axis = AXIS * pen.size
    reach = max((max(piece.above - axis, piece.below + axis) for piece in pieces), default=0)
    row, last = Piece(), None
    for item, piece, kind in zip(group.items, pieces, _kinds(group.items), strict=True):
        if isinstance(item, Delimiter) and not item.height:
            piece = _delimiter(item.text, 2 * reach + 0.06 * pen.size, pen)
        row.append(piece, _gap(last, kind, pen.mode == "script") * pen.size if last and kind else 0)
        last, row.lean = kind or last, piece.lean
    row.width = max(0, row.width)
    return row


def _delimiter(sign: str, height: float, pen: Pen) -> Piece:
    if sign == ".":
        return Piece(0.1 * pen.size)
    return glyphs(sign, pen) if height < 1.18 * pen.size else shapes.delimiter(sign, height, pen)


def _operator(operator: Operator, pen: Pen) -> Piece:
    if not operator.is_large:
        return _laid(operator.body, pen)
    is_displayed = pen.mode == "display"
    if is_displayed and operator.body == Symbol("∫"):
        return shapes.integral(pen)
    sign = _laid(operator.body, pen.scaled(1.4 if is_displayed else 1))
    return Piece().place(sign, 0, (sign.above - sign.below) / 2 - AXIS * pen.size)


def _stacked(base: Piece, over: Piece | None, under: Piece | None, gap: float) -> Piece:
    width = max(piece.width for piece in (base, over, under) if piece)
    whole = Piece().place(base, (width - base.width) / 2)
    if over:
        whole.place(over, (width - over.width) / 2, -base.above - gap - over.below)
    if under:
        whole.place(under, (width - under.width) / 2, base.below + gap + under.above)
    return whole


def _scripts(node: Scripts, pen: Pen) -> Piece:
    base, em = _laid(node.base, pen), pen.size
    under, over = (_laid(script, pen.script) if script else None for script in (node.under, node.over))
    limits = node.base.limits if isinstance(node.base, Operator) else "never"
    if limits in ("always", pen.mode):
        if under:  # So that the limits of two sums share a baseline.
            under.above = max(under.above, 0.66 * pen.script.size)
        return _stacked(base, over, under, 0.14 * em)
    is_tall = base.height > 1.15 * em
    rise = max((0.42 if pen.mode == "display" else 0.38) * em, base.above - 0.38 * em if is_tall else 0)
    drop = max(0.2 * em, base.below + 0.02 * em if is_tall else 0)
    rise = max(rise, over.below + 0.14 * em) if over else rise
    drop = max(drop, under.above - 0.4 * em) if under else drop
    if over and under and (lack := 0.14 * em - (rise - over.below) - (drop - under.above)) > 0:
        rise, drop = rise + lack / 2, drop + lack / 2
    whole = Piece().place(base)
    if over:
        whole.place(over, base.width + 0.02 * em, -rise)
    if under:
        whole.place(under, base.width - base.lean + 0.01 * em, drop)
    whole.width += 0.04 * em
    return whole


def _fraction(node: maths.Fraction, pen: Pen) -> Piece:
    em, is_displayed = pen.size, pen.mode == "display"
    inner = replace(pen, mode="text") if is_displayed else pen.script
    top, bottom, gap = _laid(node.top, inner), _laid(node.bottom, inner), (0.16 if is_displayed else 0.1) * em
    width, axis, margin = max(top.width, bottom.width) + 0.2 * em, -AXIS * em, 0.1 * em
    whole = Piece(width + 2 * margin)
    whole.place(top, margin + (width - top.width) / 2, axis - gap - max(top.below, 0.2 * inner.size))
    whole.place(
        bottom, margin + (width - bottom.width) / 2, axis + gap + max(bottom.above, 0.72 * inner.size)
    )
    if node.has_bar:
        whole.place(bar(width, pen.thickness, pen.colour), margin, axis + pen.thickness / 2)
    return whole


def _decorated(body: Piece, decoration: str, pen: Pen) -> Piece:
    em = pen.size
    match decoration:
        case "sqrt":
            return shapes.radical(body, pen)
        case "boxed":
            return _boxed(body, pen)
        case "cancel":
            return Piece().place(body).place(shapes.strike(body, pen))
        case "phantom" | "vphantom":
            return Piece(body.width if decoration == "phantom" else 0, body.above, body.below)
        case "hphantom":
            return Piece(body.width)
        case "underline":
            return _stacked(body, None, bar(body.width, pen.thickness, pen.colour), 0.1 * em)
        case "underbrace":
            body.below = max(body.below, 0.2 * em)
            return _stacked(body, None, shapes.level_brace(body.width, pen, True), 0.12 * em)
        case "overbrace":
            return _stacked(body, shapes.level_brace(body.width, pen, False), None, 0.12 * em)
    accent = _accent(decoration, body.width, pen)
    is_letter = body.width < em and not decoration.startswith("over")
    x = (body.width - accent.width) / 2 + (0.05 * em if is_letter else 0)
    whole = Piece(lean=body.lean).place(body).place(accent, x, -body.above - 0.08 * em - accent.below)
    whole.width = body.width
    return whole


def _accent(name: str, width: float, pen: Pen) -> Piece:
    if name in ACCENTS:
        accent = glyphs(ACCENTS[name], pen)
        accent.below = -0.55 * pen.size  # The font has it over an x already.
        return accent
    if name in ("bar", "overline"):
        return bar(
            width if name == "overline" else max(0.75 * width, 0.3 * pen.size), pen.thickness, pen.colour
        )
    if name.endswith(("hat", "tilde")):
        span = max(0.9 * width if name.startswith("wide") else 0, 0.34 * pen.size)
        return shapes.hat(span, pen, name.endswith("tilde"))
    return shapes.arrow(0.48 * pen.size if name == "vec" else width, pen, name != "overleftarrow", 0.2)


def _boxed(body: Piece, pen: Pen) -> Piece:
    """Boxes of one line are alike in height, as the nodes of a diagram should be."""
    em = pen.size
    above, below = max(body.above, 0.76 * em) + 0.3 * em, max(body.below, 0.24 * em) + 0.3 * em
    rect = Rect(0.05 * em, -above, body.width + 0.9 * em, above + below)
    colour = pen.theme.inks[0] if pen.colour == pen.theme.ink else pen.colour
    frame = Box(rect, Style(translucent(colour, 0.08), colour, max(1, 0.06 * em)), 0.22 * em)
    return Piece(rect.width + 0.1 * em, above + 0.04 * em, below + 0.04 * em, [frame]).place(body, 0.5 * em)


def _arrow(node: maths.Arrow, pen: Pen) -> Piece:
    over, under, em = _laid(node.over, pen.script), _laid(node.under, pen.script), pen.size
    if over.width:
        over.below = max(over.below, 0.16 * em)
    shaft = shapes.arrow(max(over.width, under.width, 0.7 * em) + 0.9 * em, pen, node.points_right)
    return Piece().place(_stacked(shaft, over, under, 0.03 * em), 0, -AXIS * em)


def _grid(grid: Grid, pen: Pen, in_steps: bool = False) -> Piece:
    inner = pen.script if grid.mode == "script" != pen.mode else replace(pen, mode=grid.mode)
    em, count = inner.size, max(map(len, grid.rows))
    aligns = [ALIGNS[letter] for letter in (grid.columns.replace("|", "") * count)[:count]]
    # A cell that begins with a relation is spaced as if its left side were there.
    rows = [
        [_laid(_continued(cell) if grid.is_paired and n % 2 else cell, inner) for n, cell in enumerate(row)]
        for row in grid.rows
    ]
    widths = [max(row[n].width for row in rows if n < len(row)) for n in range(count)]
    gaps = [(0 if n % 2 == 0 else 1.5 * em) if grid.is_paired else 0.9 * em for n in range(count - 1)]
    margin = 0.45 * em if "|" in grid.columns or grid.lines else 0 if grid.is_paired else 0.12 * em
    lefts = list(
        accumulate((width + gap for width, gap in zip(widths, [*gaps, margin], strict=True)), initial=margin)
    )
    leading = {"display": 0.5, "text": 0.3, "script": 0.05}[grid.mode] * em
    body, tops = Piece(lefts[-1]), [0.0]
    for number, row in enumerate(rows):
        baseline = tops[-1] + leading / 2 + max(0.72 * em, *(cell.above for cell in row))
        for cell, left, width, align in zip(row, lefts, widths, aligns, strict=False):
            body.place(cell, left + align * (width - cell.width), baseline, number if in_steps else 0)
        tops.append(baseline + max(0.24 * em, *(cell.below for cell in row)) + leading / 2)
    for number in grid.lines:
        body.place(bar(lefts[-1], pen.thickness, pen.colour), 0, tops[number] + pen.thickness / 2)
    for n in {len(grid.columns[:at].replace("|", "")) for at, sign in enumerate(grid.columns) if sign == "|"}:
        x = lefts[n] - 0.45 * em if n < count else lefts[-1] - pen.thickness
        body.place(bar(pen.thickness, tops[-1], pen.colour), x, tops[-1])
    body.above, body.below = -leading / 4, tops[-1] - leading / 4
    return Piece().place(body, 0, -tops[-1] / 2 - AXIS * pen.size)


def _continued(cell: Node) -> Group:
    return Group((Group(), *(cell.items if isinstance(cell, Group) else (cell,))))
