"""How a scene writes its symbols, and what it calls its components."""

import re
import unicodedata
from dataclasses import dataclass

from core.explain.notation import word
from core.explain.textbook import UNCHANGED, SymbolRules

LABEL_LETTERS = 6
VIRAMA = 9  # the combining class of the signs that join two consonants


@dataclass(frozen=True)
class Notation:
    """A scene's `notation` and `names`. Components are counted from 0, and shown from 1."""

    is_textbook: bool = False
    textbook: SymbolRules = UNCHANGED
    names: tuple[str, ...] = ()

    def spell(self, markup: str) -> str:
        """Markup in the lectures' symbols, respelled if the scene asks for the textbooks'."""
        return self.textbook(markup) if self.is_textbook else markup

    def either(self, lecture: str, textbook: str) -> str:
        """One of two wordings, for prose and for symbols that the rules cannot respell."""
        return textbook if self.is_textbook else lecture

    def _given(self, j: int) -> str:
        return self.names[j].strip() if j < len(self.names) else ""

    def name(self, j: int) -> str:
        return self._given(j) or str(j + 1)

    def label(self, j: int, letters: int = LABEL_LETTERS) -> str:
        """The name, cut for a small place. If two names would be cut alike, their numbers tell them apart."""
        if not (cut := _cut(self._given(j), letters)):
            return str(j + 1)
        return cut if sum(_cut(name.strip(), letters) == cut for name in self.names) == 1 else str(j + 1)

    def subscript(self, j: int) -> str:
        return word(self.label(j)) if self._given(j) else str(j + 1)

    def comma(self, j: int) -> str:
        """What a name needs between it and another subscript."""
        name = self._given(j)
        return "," if name and not re.fullmatch("[A-Z]", name) else ""

    def pair(self, row: int | str, j: int) -> str:
        """A double subscript, with a comma where it could be misread."""
        is_long = isinstance(row, int) and (row > 9 or j > 8)
        return f"{row}{',' if is_long else self.comma(j)}{self.subscript(j)}"

    def general(self, symbol: str) -> str:
        """A symbol of the first component, with j in its place."""
        return symbol.replace(self.subscript(0), "j", 1)

    def with_names(self, message: str, noun: str) -> str:
        """A model knows no names, so its notices speak of "coins 1 and 2"."""

        def named(numbers: re.Match[str]) -> str:
            return re.sub(r"\d+", lambda number: self.name(int(number[0]) - 1), numbers[0])

        return re.sub(rf"(?i)\b{noun}s? \d+((, | and )\d+)*", named, message)


def _cut(name: str, most: int) -> str:
    """Cut between letters as a reader counts them: a vowel sign or a conjunct is not parted."""
    starts = [
        n
        for n, sign in enumerate(name)
        if not n
        or not (
            unicodedata.category(sign) in ("Mn", "Mc", "Cf") or unicodedata.combining(name[n - 1]) == VIRAMA
        )
    ]
    if len(starts) <= most:
        return name
    return name[: starts[1]] if most == 1 else f"{name[: starts[most - 1]].rstrip()}."
