"""One rule of a grammar."""

from collections.abc import Sequence
from typing import NamedTuple

EMPTY = "ε"  # in place of a right side with no parts


class Rule(NamedTuple):
    """A production. `is_word` marks the terminals of its right side."""

    left: str
    right: tuple[str, ...]
    is_word: tuple[bool, ...]

    @property
    def shown_right(self) -> tuple[str, ...]:
        return self.right or (EMPTY,)

    @property
    def shown(self) -> str:
        return f"{self.left} → {' '.join(self.shown_right)}"

    def __str__(self) -> str:
        return f"{self.left} -> {' '.join(self.shown_right)}"


def used_symbols(rules: Sequence[Rule]) -> dict[str, None]:
    """Those on right sides, in order."""
    return {n: None for r in rules for n, is_word in zip(r.right, r.is_word, strict=True) if not is_word}
