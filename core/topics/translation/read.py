"""From a scene's text to its rows. A row is one pair, written `foreign ||| english`."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from core.base.errors import InputError, within
from core.base.rows import Array, Rows, Source, text_array
from core.em.scene import Row, added_text
from core.files.text import open_text
from core.topics.translation.corpus import Corpus
from core.topics.translation.parallel import Bitext, read_parallel, read_sides
from core.topics.translation.scene import TranslationScene
from core.topics.translation.table import BAR, FORM
from core.topics.translation.words import NULL_NAMES, spelled_name

SIDE_KEYS = ("foreign", "english", "foreign_file", "english_file")


def read(text: str, scene: TranslationScene) -> Rows:
    two_texts = any(getattr(scene, key) is not None for key in SIDE_KEYS)
    layout = scene.layout_of("data")
    pairs, notices, reading, languages = (
        _read_two(scene) if two_texts else read_parallel(text, scene.tokenised, layout)
    )
    corpus = Corpus.empty().adding([(pair.foreign, pair.english) for pair in pairs])
    return Rows(
        text_array(list(map(str, pairs))),
        np.arange(1, len(pairs) + 1, dtype=np.int32),
        np.array([pair.line for pair in pairs], np.int32),
        len(pairs),
        names=languages,
        notices=notices,
        reading=reading,
        sources={"data": Source(corpus.packed() | {"tokenised": np.array([scene.tokenised])})},
    )


def _read_two(scene: TranslationScene) -> Bitext:
    if scene.data is not None or scene.data_file is not None:
        raise InputError("give data, or else foreign and english, not both")
    found, names = [], []
    for key in SIDE_KEYS[:2]:
        path = scene.files.get(key)
        if not path and getattr(scene, key) is None:
            raise InputError(f"one language is given, but {key} or {key}_file is missing")
        names.append(Path(path).name if path else key)
        with within(names[-1]):
            found.append(open_text(Path(path), scene.layout_of(key)).text if path else getattr(scene, key))
    return read_sides(found[0], found[1], (names[0], names[1]), scene.tokenised)


def read_added(added: str | Sequence[Row], rows: Rows) -> Array:
    return text_array(read_pairs(added, bool(rows.sources["data"].arrays["tokenised"][0])))


def read_pairs(added: str | Sequence[Row], tokenised: bool) -> list[str]:
    pairs, notices, *_ = read_parallel(added_text(added, "pair", f"das Haus {BAR} the house"), tokenised)
    if notices:
        raise InputError(f"a pair needs both its sides: {FORM}")
    return list(map(str, pairs))


def later_pairs(scene: TranslationScene) -> tuple[str, ...]:
    """The pairs that edits bring, and one for each entry that the scene sets: they all need cells."""
    pairs: list[str] = []
    for edit in scene.edit:
        with suppress(InputError):  # The run says what is wrong when it comes to that edit.
            pairs += read_pairs(edit.add or list((edit.replace or {}).values()), scene.tokenised)
    for given in (scene.start, *(edit.set or {} for edit in scene.edit)):
        pairs += _entries(given.get("table"), scene.tokenised)
    return tuple(dict.fromkeys(pairs))


def _entries(table: Any, tokenised: bool) -> Iterator[str]:
    for english, row in table.items() if isinstance(table, dict) else ():
        for foreign in row if isinstance(row, dict) else ():
            f, e = (spelled_name(name, tokenised) for name in (foreign, english))
            yield f"{f} {BAR} {'' if e in NULL_NAMES else e}"


def link_count(rows: Rows) -> int:
    arrays = rows.sources["data"].arrays
    return int(arrays["f lengths"] @ arrays["e lengths"])


def write_pairs(rows: Rows) -> str:
    header = [f" {BAR} ".join(rows.names)] if rows.names else []
    return "".join(f"{line}\n" for line in [*header, *rows.values])
