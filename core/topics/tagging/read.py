"""Reading the training and the test text, and telling what a dropped or pasted text is for."""

import re
from pathlib import Path
from typing import Any

import numpy as np

from core.base.caching import cached_on_first
from core.base.errors import InputError, within
from core.base.layout import Layout
from core.base.rows import Rows, Source
from core.decoding.tagger import BUILT_IN
from core.em.corpora import corpus_texts
from core.em.reading import is_small_file
from core.em.topic import Claim, Reader
from core.files.file_text import beginning
from core.files.tagged import Corpus, is_tagged, may_be_tagged, read_tagged, tagged_source
from core.files.text import is_mostly_digits, open_text
from core.topics.tagging.scene import TaggingScene

HELD_OUT = 10  # one sentence in so many
HANDY_LENGTH = 6  # of a sentence whose trellis fits the stage
HELD_OUT_PART = re.compile(r"(?<![a-z])(dev|test)$", re.IGNORECASE)
TREEBANK_SUFFIXES = (".conllu", ".conllup")
SUFFIXES = (*TREEBANK_SUFFIXES, ".conll", ".pos")
TAGGER_KEYS = ("training", "training_file", "corpus", "column", "rename", "order", "smoothing", "cells")
SHOWN_KEYS = ("title", "input", "input_file", "line", "tokenised")


SOURCES = {
    "training": Reader(tagged_source, lambda scene: None if scene.tables else BUILT_IN),
    "test": Reader(tagged_source),
}


def corpora(scene: TaggingScene, rows: Rows) -> tuple[Corpus | None, Corpus | None]:
    """The training and the test corpus, as the scene's settings divide them and name their tags."""
    for old, new in scene.rename.items():
        if new.split() != [new]:
            raise InputError(f"the new name of {old[:30]!r} must be one word", where="rename")
    found: list[Corpus | None] = []
    for key in SOURCES:
        source = rows.sources.get(key)
        column = "upos" if key in corpus_texts(scene) else scene.column  # A named corpus has one set of tags.
        with within(scene.files.get(key, key)):
            found.append(_named(source, column, tuple(scene.rename.items())) if source else None)
    training, test = found
    if scene.tagger == "tables":
        if not scene.tables:
            raise InputError("there are no tables: give them as start", where="tagger")
        return None, test
    if test or not (training and scene.held_out):
        return training, test
    if len(training.lengths) < HELD_OUT:
        cause = f"it takes {HELD_OUT} sentences to hold one out, and the training has {len(training.lengths)}"
        raise InputError(cause, where="held_out")
    tenth = np.arange(1, len(training.lengths) + 1) % HELD_OUT == 0
    return training.only(~tenth), training.only(tenth)


@cached_on_first(2)
def _named(source: Source, column: str, names: tuple[tuple[str, str], ...]) -> Corpus:
    corpus = Corpus(**source.arrays)
    return (corpus.with_own_tags() if column == "xpos" else corpus).renamed(dict(names))


def claim(text: str) -> Claim:
    return Claim.SURE if is_tagged(text) else Claim.PLAUSIBLE if may_be_tagged(text) else Claim.NONE


def opened(text: str) -> dict[str, Any]:
    """Tagged text is for training, and opens on one of its first sentences. Other text is to be tagged."""
    sample = beginning(text)
    if not may_be_tagged(sample):
        return {} if is_mostly_digits(sample) else {"input": text}
    sentences = _first_sentences(sample)
    handiest = min(sentences[:-1] or sentences, key=lambda words: abs(len(words) - HANDY_LENGTH), default=[])
    return {"training": text} | ({"input": " ".join(handiest)} if handiest else {})


def _first_sentences(sample: str) -> list[list[str]]:
    """The sentences before any fault. Reading the whole text will say what is wrong."""
    for _ in range(2):
        try:
            return read_tagged(sample, Layout(guess=True))[0].sentences()
        except InputError as error:
            sample = "\n".join(sample.split("\n")[: (error.line or 1) - 1])
    return []


def opened_path(path: Path, staged: TaggingScene | None) -> dict[str, Any]:
    """A corpus's x-dev or x-test scores the tagger of its x-train. No other topic gets a .conllu."""
    suffixes = set(map(str.lower, path.suffixes))
    is_test = staged is not None and bool(suffixes.intersection(SUFFIXES)) and _is_test_of(staged, path)
    if not (is_test or suffixes.intersection(TREEBANK_SUFFIXES)):
        return {}
    with within(path.name):
        text = open_text(path).text if is_small_file(path) else None
    if staged and is_test:
        keys = {key: getattr(staged, key) for key in (*TAGGER_KEYS, *SHOWN_KEYS)}
        keys |= {"test": text} if text else {"test_file": str(path)}
        return keys | {"layout": _with_test_like_training(staged), "view": "score"}
    return {} if text is None or is_tagged(text) else {"training_file": str(path)}


def _with_test_like_training(scene: TaggingScene) -> dict[str, Layout]:
    """The test's tags must come from the same column."""
    return scene.with_layout("test", Layout(roles=scene.layout_of("training").roles)).layout


def _is_test_of(scene: TaggingScene, path: Path) -> bool:
    """Text that was copied into the scene has left its file's name as the title."""
    training = (
        Path(scene.training_file).name if scene.training_file else scene.title if scene.training else ""
    )
    sibling, held_out = HELD_OUT_PART.subn("train", path.name.partition(".")[0])
    return bool(held_out) and sibling == training.partition(".")[0]
