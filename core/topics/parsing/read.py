"""Reading sentences as rows, and telling a grammar from trees and sentences by its look."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from core.base.errors import InputError
from core.base.rows import Array, Rows, text_array
from core.em.scene import Row, added_text
from core.em.topic import DataFormat, Opening, sure_if
from core.files.text import is_mostly_digits, plain_lines
from core.files.trees.lists import NESTED_LIST
from core.topics.parsing.grammar_text import SLACK
from core.topics.parsing.notation.lines import rule_lines
from core.topics.parsing.notation.names import ROOTS
from core.topics.parsing.notation.table import is_table, read_table
from core.topics.parsing.notation.tokens import ARROW
from core.topics.parsing.sentences import numbered_sentences
from core.topics.parsing.sources import SOURCES

SAMPLE = 5_000  # characters by which text is judged
TABLE_SAMPLE = 30_000  # A table of rules has no arrows to go by, and may begin with pages of comments.
USUAL_SYMBOLS = frozenset([*ROOTS, "S", "S1", "NP", "VP"])
_TREE = re.compile(
    r"""^[ \t]*(?:\(\d+\)\s*)?([(\[])\s*(?:\1\s*)?["']?[^\W\d][^\s()\[\],]*\s*\1""", re.MULTILINE
)
_LISTED_TREE = re.compile(rf"^(?:\w+ ?= ?)?[ \t(\[]{{0,80}}{NESTED_LIST}", re.MULTILINE)


def _read_sentences(text: str, _: object = None) -> Rows:
    lines = numbered_sentences(text)
    ids = np.arange(1, len(lines) + 1, dtype=np.int32)
    return Rows(text_array(lines.values()), ids, np.array(list(lines), np.int32), len(ids))


def _read_added(added: str | Sequence[Row], _: Rows) -> Array:
    return _read_sentences(added_text(added, "sentence", "the dog ran")).values


def _is_trees(sample: str) -> bool:
    """A class with its words, as in ["pos", ["good", "film"]], has no capital."""
    listed = _LISTED_TREE.search(sample)
    return bool(_TREE.search(sample) or (listed and listed[1].lstrip("u").strip("\"'")[:1].isupper()))


def _is_rule_table(text: str) -> bool:
    """Counts of words, labelled text and a machine's arcs also have a number at one end of each line."""
    sample = text if len(text) <= TABLE_SAMPLE else text[:TABLE_SAMPLE].rpartition("\n")[0]
    try:
        lines, _ = rule_lines(plain_lines(sample))
        if not is_table(lines):
            return False
        written, _ = read_table(lines)
    except InputError:
        return False
    rules = [(choice.left, [token.text for token in choice.tokens]) for choice in written.choices]
    totals = defaultdict[str, float](float)
    for (left, _), weight in zip(rules, written.weights, strict=True):
        totals[left] += weight or 0
    phrases = [(left, right) for left, right in rules if len(right) > 1 and totals.keys() & {*right}]
    if all(len(right) == 2 and right[0] not in totals for _, right in rules):  # from, symbol and to
        return False
    if 2 * sum(left.islower() for left, _ in rules) > len(rules):
        return False
    is_usual = any(left in USUAL_SYMBOLS for left, _ in phrases)
    are_probabilities = len(totals) < len(rules) and all(abs(sum_ - 1) <= SLACK for sum_ in totals.values())
    return is_usual or (bool(phrases) and are_probabilities)


def _key_for(text: str) -> str | None:
    """Of text that this topic knows by its look."""
    if _is_rule_table(text):
        return "grammar"
    filled = filter(str.strip, text[:SAMPLE].split("\n"))
    lines = [line for line in filled if line.lstrip()[0] not in "#%|"][:50]
    rules = [sides for line in lines if len(sides := ARROW.split(line)) == 2]
    if 2 * len(rules) <= len(lines):
        return "tree" if _is_trees(text[:SAMPLE]) else None
    # Misspellings and a machine's arcs have arrows too, but no symbol that is rewritten in its turn.
    lefts = {word for left, _ in rules for word in left.split()[-1:]}
    phrases = [right.replace("|", " ").split() for left, right in rules if len(left.split()) <= 2]
    nested = any(len(parts) > 1 and "," not in "".join(parts[:1]) and lefts & {*parts} for parts in phrases)
    quoted = any(re.search(r"\[[\d.]|\||\s(['\"]).+\1", right) for _, right in rules)
    return "grammar" if nested or quoted or lefts & USUAL_SYMBOLS else None


def _opened(text: str) -> dict[str, Any]:
    key = _key_for(text)
    if key == "tree" or (
        not key and text.lstrip().startswith(("(", "[", "Tree(")) and text.rstrip().endswith((")", "]"))
    ):
        return {"tree": text, "view": "tree"}
    sample = text[:SAMPLE]
    if key or ARROW.search(sample):
        return {"grammar": text, "view": "grammar"}
    # A table of numbers is another topic's.
    return {} if is_mostly_digits(sample) else {"input": text}


DATA = DataFormat(
    row_noun="sentence",
    read=_read_sentences,
    read_added=_read_added,
    write=lambda rows: "".join(f"{line}\n" for line in rows.values),
    sources=SOURCES,
)
OPENING = Opening(
    suffixes=(".mrg", ".pcfg", ".cfg", ".gr"),
    text_keys=_opened,
    claim=sure_if(lambda text: _key_for(text) is not None),
    borrowed_keys=("grammar", "input"),
)
