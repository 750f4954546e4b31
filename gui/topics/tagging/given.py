"""The entries of the two tables that the class needs to work out a hidden cell of the trellis."""

from core.explain.formula import Quantity, leaves
from core.explain.notation import brief
from core.topics.tagging.explain.numbers import TaggingNumbers
from gui.picture.marks import Style
from gui.picture.picture import Picture
from gui.picture.rect import Rect

SPACE = 1.0


def _labels(numbers: TaggingNumbers, entry: Quantity, t: int) -> tuple[str, str]:
    """The entry's label in full, and in short."""
    *before, tag = entry.address.ids
    name = numbers.tag_name(tag, "end")
    either = numbers.notation.either
    if entry.address.quantity != "transition":
        written = numbers.sentence.words[t - 1]
        return either(f"P({written} | {name})", f"b({name}, {written})"), either(f"P(word | {name})", "b")
    tags = ", ".join(numbers.context(tuple(before)))
    textbook = f"π({name})" if before[-1] == numbers.tagger.edge else f"a({tags}, {name})"
    return either(f"P({name} | {tags})", textbook), f"from {numbers.state_name(tuple(before))}"


def draw_given(picture: Picture, area: Rect, numbers: TaggingNumbers, cell: Quantity) -> bool:
    """Gives whether there are any, and room for them."""
    u, t = picture.unit, cell.address.ids[1]
    entries = [leaf for leaf in leaves(cell.why().tree) if leaf.address.quantity != "delta"]
    values = list(map(brief, entries))
    for labels in zip(*(_labels(numbers, entry, t) for entry in entries), strict=True):
        widths = [max(map(picture.measure, pair)) + SPACE * u for pair in zip(labels, values, strict=True)]
        if sum(widths) <= area.width:
            break
    else:
        return False
    picture.box(area, Style(picture.theme.card), 0.4 * u)
    spare = min(2 * u, (area.width - sum(widths)) / len(widths))
    x, y = area.centre[0] - (sum(widths) + spare * len(widths)) / 2, area.centre[1]
    for entry, label, value, width in zip(entries, labels, values, widths, strict=True):
        middle, x = x + (width + spare) / 2, x + width + spare
        picture.text(middle, y - 0.75 * u, label, picture.theme.muted, align=0.5)
        # As text, since a number that is new to the stage would be hidden too.
        picture.text(middle, y + 0.75 * u, value, picture.tint(entry.component), align=0.5)
    return True
