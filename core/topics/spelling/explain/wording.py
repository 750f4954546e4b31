"""Edits and letters, as the explanations put them in words."""

from core.explain.notation import word
from core.topics.spelling.edits import BEGINNING, Cell
from core.topics.spelling.unlisted import ACRONYM, FOREIGN_LETTER, OPENING_CAPITAL, OTHER_CAPITAL

CUES = {
    OPENING_CAPITAL: "A capital that opens a sentence",
    OTHER_CAPITAL: "A capital inside a sentence",
    FOREIGN_LETTER: "A letter that no listed word has",
    ACRONYM: "A short run of capitals",
}


def spelled(letters: tuple[int, ...]) -> str:
    """From the code points in a number's ids."""
    return "".join(map(chr, letters))


def cell_markup(cell: Cell) -> str:
    return f"({word(cell.x)},{word(cell.y)})"


def described(cell: Cell) -> str:
    if cell.x == BEGINNING:
        return f"{cell.y} is {'added' if cell.typed != BEGINNING else 'lost'} at the beginning of a word"
    return f"{cell.meant} is typed as {cell.typed}"


def slip_described(cell: Cell) -> str:
    """In a few words."""
    if cell.x == BEGINNING:
        return f"{cell.y} {'added' if cell.typed != BEGINNING else 'lost'} in front"
    return f"{cell.meant} typed as {cell.typed}"


def pair_described(x: str, y: str) -> str:
    if x == BEGINNING:
        return f"a word begins with {y}"
    return f"{x} ends a word" if y == BEGINNING else f"{y} follows {x}"


def occurrence_described(letters: str) -> str:
    if letters[0] != BEGINNING:
        return f"{letters} occurs"
    return f"a word begins with {letters[1:]}" if letters[1:] else "a word begins"
