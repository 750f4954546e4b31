"""One copy of a worksheet, or its key, as pages."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from core.base.notice import counted
from core.explain.formula import TERMS_KEPT, Constant, Quantity
from core.explain.notation import Working, working
from core.slides.formulas import without_tex
from core.worksheets.exercise import Chart, Diagram, Part, Plot, Reasons, Table, Trees, Trellis, Values
from core.worksheets.homework import Copy, Homework, Question, Task
from core.worksheets.solving import MOST_BLANKS, Solved, worked_out
from gui.frame.why_card import wrap_sides
from gui.picture.fonts import elided, wrapped
from gui.picture.marks import Style
from gui.picture.picture import Picture
from gui.picture.prose import draw_prose
from gui.picture.rect import Rect
from gui.picture.theme import LIGHT
from gui.picture.typeset import Formula
from gui.worksheets.cells import ANSWER, INDENT, LINE, MATH, ROOM, Cells
from gui.worksheets.figures import draw_diagram, draw_plot, tree_strips
from gui.worksheets.grids import chart_strip, trellis_strip
from gui.worksheets.paper import UNIT, WIDTH, Group, Page, Paper, ended, strip

ASK = "Work in order, and keep at least three significant digits."
ROUNDING = "Rounding may change a student's last digit."
LEADING, FIGURE = 1.45 * UNIT, 13 * UNIT
RULED_LINES, RULING = 3, 2.1 * UNIT
WORKING = 1.05  # the size of the key's formulas
RESULT = 1_000  # a tint that no component has


def pages_of(homework: Homework, copy: Copy, is_key: bool, pulse: Callable[[], object]) -> list[Page]:
    """A student's own sheet leaves out the seed, from which the key could be made."""
    seed = f"seed {homework.seed}" if copy.label or (copy.student and is_key) else ""
    footer = ["Key" if is_key else "", copy.label, *(copy.student or ()), seed, without_tex(homework.title)]

    def groups() -> Iterator[Group]:
        head = [
            _heading(homework.title, copy, is_key),
            _paragraph(ROUNDING if is_key else ASK, 0, LIGHT.muted),
        ]
        for task in copy.tasks:
            if copy.tasks[1:] or task.title != homework.title:
                head.append(_subheading(task))
            for group in _task(task, is_key, homework.has_formulas or is_key):
                pulse()
                yield [*head, *group]
                head = []

    return Paper(homework.paper).paginated(groups(), " · ".join(filter(None, footer)))


def _task(task: Task, is_key: bool, has_formulas: bool) -> Iterator[Group]:
    cells = Cells(task.solved, is_key)
    head = [_paragraph(task.remarks, 0, LIGHT.muted)] if task.remarks else []
    for section in task.solved.sheet.given:
        yield [*head, _space(0.3), _paragraph(section.text, 0), *_parts(cells, section.parts), _space(0.2)]
        head = []
    for question in task.questions:
        section = question.section
        formulas = task.solved.formulas(section) if has_formulas and question.number else []
        head = [_space(0.5), _question(question), *_formulas(formulas)]
        if not question.number:
            yield [*head, *_parts(Cells(task.solved, filled=True), section.parts)]
        elif is_key:
            yield from _worked(cells, question, head)
        else:
            yield [*head, *_parts(cells, section.parts), _space(0.4)]


def _worked(cells: Cells, question: Question, head: list[Picture]) -> Iterator[Group]:
    """The working ends in the same values that a list of blanks would show, so those are left out."""
    section = question.section
    reasons = [part for part in section.parts if isinstance(part, Reasons)]
    parts = [
        p for p in section.parts if not (isinstance(p, Values) and all(map(cells.is_blank, p.quantities)))
    ]
    head += _parts(cells, [part for part in parts if not isinstance(part, Reasons)])
    for kind in cells.solved.kinds(section):
        lines = _workings(cells.solved, kind, section.text)
        yield [*head, *lines[:2]]
        yield from ([line] for line in lines[2:])
        head = [_space(0.3)]
    yield [*head, *_parts(cells, reasons)]


def _space(units: float) -> Picture:
    return ended(strip(), units * UNIT)


def _heading(title: str, copy: Copy, is_key: bool) -> Picture:
    picture = strip()
    kind = "WORKED KEY" if is_key else "WORKSHEET"
    picture.text(0, 0.5 * UNIT, kind, LIGHT.alert if is_key else LIGHT.muted, size=0.85, bold=True)
    if copy.marks:
        picture.text(
            WIDTH, 0.5 * UNIT, counted(copy.marks, "mark"), LIGHT.muted, size=0.85, bold=True, align=1
        )
    room = WIDTH - picture.text(WIDTH, 2.3 * UNIT, copy.label, size=1.3, bold=True, align=1) - UNIT
    size = 1.9 if picture.measure(without_tex(title), 1.9, True) <= room else 1.3
    draw_prose(picture, 0, 2.2 * UNIT, title, room, size=size, bold=True)
    picture.rule(0, 3.7 * UNIT, WIDTH, 2, LIGHT.ink)
    if is_key and not copy.student:
        return ended(picture, 4.3 * UNIT)
    student = " · ".join(filter(None, copy.student or ()))
    fields = [("Name", student, 0, 0.66 * WIDTH), ("Mark" if is_key else "Date", "", 0.69 * WIDTH, WIDTH)]
    for name, filled, left, right in fields:
        x = left + picture.text(left, 5.6 * UNIT, name) + 0.5 * UNIT
        picture.text(x, 5.4 * UNIT, elided(filled, picture.font(1.15, True), right - x), size=1.15, bold=True)
        picture.line([(x, 6.3 * UNIT), (right, 6.3 * UNIT)], LINE)
    return ended(picture, 7 * UNIT)


def _subheading(task: Task) -> Picture:
    picture, marks = strip(), sum(question.marks for question in task.questions)
    worth = picture.text(WIDTH, 1.9 * UNIT, counted(marks, "mark") if marks else "", LIGHT.muted, align=1)
    draw_prose(picture, 0, 1.8 * UNIT, task.title, WIDTH - worth - UNIT, size=1.3, bold=True)
    picture.line([(0, 2.8 * UNIT), (WIDTH, 2.8 * UNIT)], LINE)
    return ended(picture, 3.2 * UNIT)


def _question(question: Question) -> Picture:
    if not question.number:
        return _paragraph(f"Done for you: {question.section.text}", INDENT, LIGHT.muted)
    picture = _paragraph(question.section.text, INDENT, right=WIDTH - (2.6 * UNIT if question.marks else 0))
    picture.disc(0.75 * UNIT, LEADING / 2, 0.75 * UNIT, Style(LIGHT.ink))
    number = str(question.number)
    size = (1, 0.9, 0.7)[min(len(number), 3) - 1]
    picture.text(0.75 * UNIT, LEADING / 2, number, LIGHT.paper, size=size, bold=True, align=0.5)
    picture.text(WIDTH, LEADING / 2, f"[{question.marks}]" if question.marks else "", bold=True, align=1)
    return picture


def _paragraph(text: str, x: float, colour: int = LIGHT.ink, right: float = WIDTH) -> Picture:
    picture = strip()
    lines = wrapped(text, picture.font(), right - x, 12)
    for number, line in enumerate(lines):
        picture.text(x, (number + 0.5) * LEADING, line, colour)
    return ended(picture, len(lines) * LEADING + 0.4 * UNIT)


def _ruled() -> Picture:
    picture = strip()
    for line in range(1, RULED_LINES + 1):
        picture.line([(INDENT, line * RULING), (WIDTH, line * RULING)], LINE)
    return ended(picture, RULED_LINES * RULING + 0.5 * UNIT)


def _formulas(markups: Sequence[str]) -> list[Picture]:
    """On a card, as many to a line as fit."""
    if not markups:
        return []
    picture, rows, pad = strip(), list[Formula](), 0.7 * UNIT
    for formula in (picture.formula(markup, MATH) for markup in markups):
        if not rows or rows[-1].width + 2.2 * UNIT + formula.width > ROOM - 2 * pad:
            rows.append(Formula(above=0.8 * UNIT, below=0.3 * UNIT))
        rows[-1].place(formula, rows[-1].width and rows[-1].width + 2.2 * UNIT)
    width = max(ROOM, *(row.width + 2 * pad for row in rows))
    height, y = sum(row.above + row.below + 0.45 * UNIT for row in rows) + 0.45 * UNIT, 0.0
    picture.box(Rect(INDENT, 0, width, height), Style(LIGHT.card), 0.35 * UNIT)
    for row in rows:
        y += 0.45 * UNIT + row.above
        picture.place(row, INDENT + pad, y, LIGHT.ink)
        y += row.below
    return [ended(picture, height + 0.55 * UNIT, INDENT + width)]


def _parts(cells: Cells, parts: Sequence[Part]) -> list[Picture]:
    """A table, a plot or a diagram stands beside the table before it, if there is room."""
    strips, right = list[Picture](), float(WIDTH)
    for part in parts:
        taken, right = right, WIDTH  # Only a table leaves the rest of its strip free.
        if isinstance(part, Trees):
            strips += tree_strips(part)
        elif isinstance(part, Trellis):
            strips.append(trellis_strip(cells, part))
        elif isinstance(part, Chart):
            strips.append(chart_strip(cells, part))
        elif isinstance(part, Reasons):
            strips.append(_paragraph(part.answer.text, INDENT, ANSWER) if cells.filled else _ruled())
        elif isinstance(part, Plot | Diagram):
            beside = taken < 0.45 * WIDTH
            picture, x = (strips.pop(), taken + 3 * UNIT) if beside else (strip(), INDENT)
            if isinstance(part, Plot):
                draw_plot(picture, area := Rect(x, 0, 24 * UNIT, FIGURE), part)
            else:
                height = FIGURE * (0.8 if len(part.states) <= 2 else 1.3)
                draw_diagram(picture, area := Rect(x, 0, min(WIDTH - x, 36 * UNIT), height), part)
            strips.append(ended(picture, max(picture.rect.height, area.height)))
        elif isinstance(part, Table) and part.rows:
            widths = cells.column_widths(picture := strip(), part)
            beside = taken + 2 * UNIT + sum(widths) <= WIDTH and bool(part.head)
            picture, x = (strips.pop(), taken + 2 * UNIT) if beside else (picture, INDENT)
            right, bottom = cells.table(picture, part, widths, x)
            strips.append(ended(picture, max(picture.rect.height, bottom + 0.5 * UNIT), right))
        elif isinstance(part, Values) and part.quantities:
            width, bottom = cells.values(picture := strip(), part)
            strips.append(ended(picture, bottom + 0.5 * UNIT, width))
    return strips


def _workings(solved: Solved, blanks: list[Quantity], said: str) -> list[Picture]:
    """The why-card's line for each blank, in as many columns as fit, under its sentence for the first."""
    lines = [_working(solved, blank) for blank in blanks]
    widest = max(row.width for rows in lines for row in rows)
    across = max(1, min(3, int((ROOM + UNIT) // (widest + UNIT))))
    sentence = solved.blanks[blanks[0].address].sentence
    if any(solved.blanks[blank.address].sentence != sentence for blank in blanks) and sentence not in said:
        sentence = f"The first of these: {sentence}"
    strips = [] if sentence in said else [_paragraph(sentence, INDENT, LIGHT.muted)]
    for first in range(0, len(lines), across):
        picture, abreast = strip(), lines[first : first + across]
        top = bottom = max(0.85 * UNIT, *(rows[0].above for rows in abreast))
        for column, rows in enumerate(abreast):
            y = top - rows[0].above
            for row in rows:
                y += row.above
                _place_working(picture, row, INDENT + column * (ROOM + UNIT) / across, y)
                y += max(row.below, 0.25 * UNIT) + 0.55 * UNIT
            bottom = max(bottom, y)
        strips.append(ended(picture, bottom, INDENT + max(row.width for rows in abreast for row in rows)))
    return strips


def _working(solved: Solved, blank: Quantity) -> list[Formula]:
    """The formula is above, once for all, so here the symbol is followed at once by the values."""
    why, result = solved.blanks[blank.address], rf"\tint{{{RESULT}}}{{{solved.written(blank)}}}"
    assert why.tree is not None
    for spelled in range(TERMS_KEPT, 0, -1):
        tree = worked_out(why.tree, spelled)
        sides = working(blank, replace(why, tree=tree, formula=blank.symbol), MOST_BLANKS).sides
        sides = sides[: 1 if isinstance(tree, Quantity | Constant) else 2]
        rows = wrap_sides(strip(), Working([*sides, result]), ROOM, WORKING)
        if max(row.width for row in rows) <= ROOM:
            break
    return rows


def _place_working(picture: Picture, row: Formula, x: float, baseline: float) -> None:
    plain = replace(row, glyphs=[glyphs for glyphs in row.glyphs if glyphs.tint != RESULT])
    picture.place(plain, x, baseline, LIGHT.ink)
    picture.place(Formula(glyphs=[g for g in row.glyphs if g.tint == RESULT]), x, baseline, ANSWER)
