"""The main view: the machine, the string under it, and beside it whatever there is room for."""

from collections.abc import Callable, Sequence
from functools import partial

from gui.picture.controls import button, button_width
from gui.picture.picture import Action, Picture
from gui.picture.rect import Rect
from gui.topics.automaton import tape
from gui.topics.automaton.arcs import BARE, LARGE, MERGED, WHOLE, Detail, clearest, is_drawable
from gui.topics.automaton.editor import Editor
from gui.topics.automaton.edits import Edits
from gui.topics.automaton.focus import Focus
from gui.topics.automaton.machine import draw_machine
from gui.topics.automaton.paths import PathTable
from gui.topics.automaton.tables import Tables
from gui.views.progress import draw_progress

GAP = 1.2
LEAST_DIAGRAM, PLOT = 24, 15
TABLE_SYMBOLS, TABLE_SLOTS = 12, 8  # up to which the table of paths stands beside the diagram


def draw_diagram(picture: Picture, area: Rect, focus: Focus, editor: Editor, enlarge: Action | None) -> None:
    """`enlarge` shows the likelihood's own view. With none, neither that plot nor the paths are drawn."""
    u = picture.unit
    foot, area = area.cut(top=area.height - tape.HEIGHT * u), area.cut(bottom=(tape.HEIGHT + 0.1) * u)
    tape.draw_tape(picture, foot.cut(right=_draw_buttons(picture, foot, editor.edits)), focus)

    def progress(rect: Rect) -> None:
        if enlarge and len(focus.numbers.rows) and rect.height > 1.6 * u:
            spare = max(0, rect.height - max(rect.width, 16 * u)) / 2
            draw_progress(picture, rect.cut(top=spare, bottom=spare), focus.numbers, enlarge)

    def paths(rect: Rect) -> None:
        bottom = rect.y
        if focus.numbers.has_paths:
            bottom = PathTable(picture, focus, with_chances=False).draw(
                rect._replace(height=min(rect.height, 12.6 * u))
            )
        progress(rect.cut(top=bottom - rect.y + 0.2 * u))

    def tables(with_transitions: bool, rect: Rect) -> None:
        used = Tables(picture, focus, editor.equip_entries(picture)).draw(rect, with_transitions)
        progress(rect.cut(top=used))

    table, plot = _table_width(picture, focus), max(PLOT * u, 0.25 * area.width)
    options: list[tuple[Sequence[Detail], float, Callable[[Rect], None]]] = [
        *([(WHOLE[:2], table, paths)] if table else []),
        (WHOLE[:2], plot, progress),
        (WHOLE[:2] if enlarge else LARGE + WHOLE[:2], 0, progress),
        (WHOLE[2:], plot, progress),
        (WHOLE[2:], 0, progress),
        (MERGED, 0.56 * area.width, partial(tables, False)),
        (MERGED, 0.38 * area.width, partial(tables, False)),
    ]
    for details, side, draw_side in options:
        if side and not enlarge and details is not MERGED:
            continue
        left = area.cut(right=side + GAP * u) if side else area
        roomy = not side or left.width >= LEAST_DIAGRAM * u or details is MERGED
        if roomy and (detail := clearest(picture, left, focus, details)):
            draw_machine(picture, left, focus, detail, editor)
            if side:
                draw_side(area.cut(left=area.width - side))
            return
    if is_drawable(focus, BARE):
        draw_machine(picture, area._replace(width=0.38 * area.width), focus, BARE, editor)
        area = area.cut(left=0.38 * area.width + GAP * u)
    tables(True, area)


def _table_width(picture: Picture, focus: Focus) -> float:
    """From the machine and the string alone, so that it is the same at every step. 0 if there is none."""
    if not 0 < focus.length <= TABLE_SYMBOLS or focus.numbers.slot_count > TABLE_SLOTS:
        return 0
    return PathTable.width_for(picture, focus, focus.numbers.slot_count, focus.length + 1)


def _draw_buttons(picture: Picture, foot: Rect, edits: Edits) -> float:
    """Gives the width that they take."""
    u, y, seed = picture.unit, foot.y + 1.3 * picture.unit, f"seed {edits.scene.seed}"
    x = foot.right - picture.hint(foot.right, y, seed, align=1) - 0.4 * u
    for label, action in (("New start", edits.new_start), ("+ State", edits.add_state)):
        button(picture, x, y, label, action, align=1)
        x -= button_width(picture, label) + 0.4 * u
    return foot.right - x + 0.4 * u
