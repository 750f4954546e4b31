"""English words without their inflections, after the first and last steps of Porter's stemmer."""

import re
from collections.abc import Sequence

_CONSONANT = "[b-df-hj-np-tv-z]"
_SHORT = f"{_CONSONANT}{{0,3}}[aeiouy][b-df-hj-np-tvz]"  # It keeps its e: hate is not hat.
_RULES = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in (
        ("'s$", ""),
        ("n't$", "nt"),
        ("ie[sd]$(?<=.{5})", "i"),
        ("s$(?<=.{4})(?<![sui]s)", ""),
        ("bly$(?<=..[ai]bly)", "ble"),
        ("ly$(?<=.{5})", ""),
        (f"^({_SHORT})(?:e|ed|ing)$", r"\1E"),  # The capital is safe from the next rule.
        ("e$(?<=.{4})|ed$(?<=.{5})(?<!eed)|ing$(?<=.{6})", ""),
        (rf"({_CONSONANT})\1$(?<=.{{4}})", r"\1"),
        ("y$(?<=.{3})", "i"),
    )
]


def stems(words: Sequence[str]) -> list[str]:
    """The words must be in lower case. A stem is only a key: that of happy and happily is happi."""
    text = "\n".join(words)
    for pattern, replacement in _RULES:
        text = pattern.sub(replacement, text)
    return text.lower().split("\n") if words else []
