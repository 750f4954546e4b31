"""Reading strings, and telling whether a text is a machine, or prose for one to learn from."""

import re
from typing import Any

from core.base.errors import InputError
from core.base.layout import Layout
from core.base.rows import Rows
from core.em.topic import Claim, DataFormat, Opening
from core.topics.automaton.blueprint import states_apart
from core.topics.automaton.cells import repeats
from core.topics.automaton.columns import LONGEST_WORD, SEQUENCE, SEQUENCES, STEP, SYMBOL
from core.topics.automaton.data import SAMPLE, read_added, read_strings, written
from core.topics.automaton.fasta import is_fasta
from core.topics.automaton.machine import MOMENTS, read_machine, symbols_for
from core.topics.automaton.strings import LISTED, UNITS, beginning, numbered_lines, split, symbols_of

FEW_SYMBOLS = 13  # the digits, a separator, a blank and a newline
MACHINE_CHARACTERS = 300_000  # longer text is taken for data
_DECIMAL = re.compile(r"(?<![\d.])\d++\.\d*[1-9](?![\d.])")
_PROBABILITY = re.compile(r"(\d[.,/]\d+|\.\d+(e-\d+)?|\d ?%|\b1)[ \"|,;]{0,3}(#.*)?$", re.MULTILINE)


def _machine_keys(text: str) -> dict[str, Any] | None:
    """If the text is a machine. Without a probability in it, three words a line are likelier to be words."""
    if len(text) > MACHINE_CHARACTERS or not _PROBABILITY.search(text):
        return None
    first = re.split(r"[,;\t\n]", text, maxsplit=1)[0].strip('"')
    if first[1:] and (STEP.is_named(first) or SEQUENCE.is_named(first)):
        return None  # It heads a table of data.
    for model in ("arcs", "hmm"):
        try:
            machine = read_machine(text, model == "hmm")
        except InputError:
            continue
        chances = [chance for key, chance in machine.chances.items() if key[0] not in MOMENTS]
        named = [state for state in machine.states if any(map(str.isalpha, state))]
        if chances and max(chances) <= 1 and 3 * len(named) > 2 * len(machine.states):
            return {"machine": text, "model": model, "symbols": symbols_for(machine)}
    return None


def _is_prose(text: str) -> bool:
    sample = text[:5000]
    other = sum(letter.isascii() and not letter.isalpha() and letter not in " \n" for letter in sample)
    return len(sample.split()) >= 20 and len(set(sample.lower())) >= 15 and other < 0.12 * len(sample)


def _has_sentence_pairs(text: str) -> bool:
    """Whether most lines have words on both sides of a tab, and phrases among them."""
    rows = [line.split("\t")[:2] for _, line in numbered_lines(text[:5000])]
    pairs = [row for row in rows if row[1:] and all(any(map(str.isalpha, side)) for side in row)]
    sides = [side.strip() for pair in pairs for side in pair]
    phrases = sum(" " in side or side[-1] in ".!?" for side in sides)
    return "|||" in text or (2 * len(pairs) > len(rows) and 3 * phrases > len(sides))


def _listed_or_tabled(text: str) -> Rows | None:
    """Its first strings, unless they are plain lines or are refused."""
    try:
        rows = read_strings(beginning(text, SAMPLE), layout=Layout(guess=True))
    except InputError:
        return None
    return rows if symbols_of(rows) in LISTED or (rows.reading and rows.reading.layout.separator) else None


def _claim(text: str) -> Claim:
    """Strings over a few symbols pass for tosses too, and a list of words for prose."""
    if is_fasta(text) or _machine_keys(text) is not None:
        return Claim.SURE
    if _has_sentence_pairs(text):
        return Claim.NONE
    rows = _listed_or_tabled(text)
    if rows and (_are_series if _DECIMAL.search(text) else _are_strings_of_symbols)(rows):
        return Claim.AT_HOME
    if _is_prose(text):
        return Claim.LAST_RESORT
    return Claim.AT_HOME if len(set(text)) <= FEW_SYMBOLS and "." not in text else Claim.NONE


def _are_series(rows: Rows) -> bool:
    """Long rows of numbers, or one column of them. Several measurements of each thing are points."""
    assert rows.reading is not None
    if symbols_of(rows) != "numbers":
        return False
    is_long = sum(line.count(" ") + 1 for line in rows.values.tolist()) > 2 * len(rows) ** 2
    others = [name for name in rows.reading.unused if not STEP.is_named(name)]
    return is_long and (not others or SYMBOL.is_named(str(rows.reading.layout.roles.get("symbol"))))


def _are_strings_of_symbols(rows: Rows) -> bool:
    """Not pairs of words, counts, sentences, or one column of a wide table that no heading singles out."""
    assert rows.reading is not None
    if rows.reading.unused[2:] and not SYMBOL.is_named(str(rows.reading.layout.roles.get("symbol"))):
        return False
    lines = rows.values.tolist()
    symbols = [symbol for line in lines for symbol in split(line, UNITS[symbols_of(rows)])]
    if symbols_of(rows) == "list":
        is_one_short_list = len(lines) == 1 and len(symbols) < FEW_SYMBOLS
        return is_one_short_list or (repeats(symbols) and len(symbols) > 2 * len(lines))
    are_long_words = len(symbols) > LONGEST_WORD * len(lines) and not any(" " in line for line in lines)
    return len(rows.names) <= FEW_SYMBOLS or are_long_words


def _opened(text: str) -> dict[str, Any]:
    if machine := _machine_keys(text):
        return machine
    if is_fasta(text):
        return {"data": text, "model": "hmm", "machine": states_apart("ACGT")}
    if _is_prose(text) and _listed_or_tabled(text) is None:
        return {"data": text, "model": "hmm", "symbols": "text"}
    return {"data": text}


STRINGS = DataFormat(
    row_noun="string",
    read=lambda text, scene: read_strings(text, scene.symbols, scene.layout_of("data")),
    read_added=lambda added, rows: read_added(added, rows).values,
    write=lambda rows: written(rows, symbols_of(rows)),
    tables={"data": SEQUENCES},
    reading_keys=("symbols",),
)
OPENING = Opening(
    suffixes=(".fasta", ".fa", ".fna", ".faa"),
    text_keys=_opened,
    claim=_claim,
)
