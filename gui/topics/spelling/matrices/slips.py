"""The commonest slips, each with a bar for its count and pairs from the list."""

from core.explain.formula import Quantity
from core.explain.notation import printed
from core.topics.spelling.explain.wording import slip_described
from gui.picture.excerpt import Excerpt
from gui.picture.marks import Style
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.topics.spelling.matrices.cells import Cells
from gui.views.enlarging import enlarged
from gui.views.verdict import draw_verdict

BRIEF = 3.1  # the height of a slip under its matrix
HEAD, ROW = 1.7, 1.9
FEWEST, MOST = 10, 20  # slips; the text grows while the fewest still fit
BAR_SHARE = 0.2  # of the stage's width


def pairs_text(picture: Picture, width: float, pairs: list[tuple[str, str]]) -> str:
    """As many as fit on a line; failing that, one typo alone."""
    written = [f"{wrong} → {right}" for wrong, right in pairs]
    texts = [",  ".join(written[:count]) for count in range(len(pairs), 1, -1)]
    texts += [*written, *(wrong for wrong, _ in pairs)]
    return next((text for text in texts if picture.measure(text) <= width), "")


def draw_brief_slips(picture: Picture, area: Rect, cells: Cells, kind: int, most: int) -> None:
    """Of one kind, on two lines each. The four kinds' bars have one scale."""
    u, theme = picture.unit, picture.theme
    largest = float(cells.channel.tally.counts.max()) or 1
    for n, cell in enumerate(cells.commonest([kind], most) if most else ()):
        y, count = area.y + (0.75 + n * BRIEF) * u, cells.count(cell)
        bar = Rect(area.x, y + 1.95 * u, area.width, 0.2 * u)  # under both lines, so that it parts the slips
        picture.box(bar, Style(theme.card))
        bar = bar._replace(width=area.width * count.value / largest)
        picture.box(bar, Style(picture.fill(kind)), key=("slip", kind, n))
        room = _draw_count(picture, area.right, y, cells, count).x - area.x - 0.3 * u
        names = (slip_described(cell), str(cell))
        name = next((name for name in names if picture.measure(name, bold=True) <= room), "")
        picture.text(area.x, y, name, picture.tint(kind), bold=True)
        picture.text(area.x, y + 1.25 * u, pairs_text(picture, area.width, cells.examples(cell)), theme.muted)


def draw_slips(picture: Picture, area: Rect, cells: Cells) -> None:
    """Of all four kinds, in one ranking."""
    with enlarged(picture, area, 56, HEAD + FEWEST * ROW):
        _draw_commonest(picture, area, cells)


def _draw_commonest(picture: Picture, area: Rect, cells: Cells) -> None:
    u, theme = picture.unit, picture.theme
    room = max(1, min(MOST, int((area.height / u - HEAD) / ROW)))
    if not (slips := cells.commonest(cells.kinds, room)):
        draw_verdict(picture, area, "", "No slip has been counted yet.")
        return
    total = int((cells.channel.tally.counts > 0).sum())
    picture.note_excerpt(Excerpt("slips", len(slips), total, picked=True))
    counts, pitch = [cells.count(cell) for cell in slips], (area.height - HEAD * u) / room
    names = area.x + max(picture.measure(str(cell), bold=True) for cell in slips) + u
    bars = names + max(picture.measure(slip_described(cell)) for cell in slips) + 1.6 * u
    bars += max(picture.measure(printed(count), bold=True) for count in counts)
    pairs, largest = bars + BAR_SHARE * area.width + u, max(count.value for count in counts) or 1
    source = "Guessed from the typos" if cells.numbers.model.learns else "From the list: typed → meant"
    for x, heading in ((area.x, f"{len(slips)} of {total:,} slips"), (bars, "Count"), (pairs, source)):
        picture.text(x, area.y + 0.75 * u, heading, theme.muted)
    picture.rule(area.x, area.y + (HEAD - 0.1) * u, area.width, 1)
    for n, (cell, count) in enumerate(zip(slips, counts, strict=True)):
        y = area.y + HEAD * u + (n + 0.5) * pitch
        picture.text(area.x, y, str(cell), picture.tint(cell.kind), bold=True)
        picture.text(names, y, slip_described(cell))
        _draw_count(picture, bars - 0.5 * u, y, cells, count)
        bar = Rect(bars, y - 0.5 * u, BAR_SHARE * area.width * count.value / largest, u)
        picture.box(bar, Style(picture.fill(cell.kind)), 0.15 * u, ("slip", n))
        text = pairs_text(picture, area.right - pairs, cells.examples(cell))
        picture.text(pairs, y, text)


def _draw_count(picture: Picture, right: float, y: float, cells: Cells, count: Quantity) -> Rect:
    target = picture.number(right, y, count, picture.theme.ink, bold=True, align=1)
    explain = target.action
    cells.equip(target, count)
    if cells.ranks or not cells.as_counts:  # Selecting its cell would explain another number.
        target.action = explain
    return target.rect
