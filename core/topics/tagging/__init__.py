"""Tagging: which tags are behind a sentence? A hidden Markov model ranks them, and Viterbi finds the best."""

from contextlib import suppress
from typing import Any

from core.errors import InputError
from core.formats.tagged import is_conllu, is_tagged, read_tagged
from core.rows import no_rows
from core.topics import Topic
from core.topics.tagging.asking import answers, stages
from core.topics.tagging.model import Tagging, cost
from core.topics.tagging.numbers import TaggingNumbers
from core.topics.tagging.scene import TaggingScene
from core.topics.tagging.sources import SOURCES

SAMPLE = 10_000  # characters by which text is judged


def _opened(text: str) -> dict[str, Any]:
    """Tagged text is for training, and opens on one of its first sentences. Other text is to be tagged."""
    sample = text[:SAMPLE]
    if not (is_tagged(sample) or is_conllu(sample)):
        return {} if sum(map(str.isdigit, sample)) > sum(map(str.isalpha, sample)) else {"input": text}
    keys = {"training": text}
    with suppress(InputError):  # Reading the whole of it will say what is wrong.
        corpus, _ = read_tagged(sample if sample == text else sample.rpartition("\n")[0])
        sentences = corpus.sentences()
        keys["input"] = " ".join(min(sentences[:-1] or sentences, key=lambda s: abs(len(s) - 6), default=[]))
    return keys


TOPIC = Topic(
    scene_type=TaggingScene,
    row_noun="sentence",
    read=lambda *_: no_rows(),
    read_added=lambda _, rows: rows.values,
    write=lambda _: "",
    model=lambda scene, rows, _: Tagging(scene, rows),
    numbers=lambda _: TaggingNumbers,
    display_keys=("input", "input_file", "line", "tokenised", "top", "without", "why_not", "whole", "seed"),
    suffixes=(".conllu",),
    cost=cost,
    opened=_opened,
    recognises=is_tagged,
    borrowed_keys=("training", "start", "input"),
    unused_keys=("data", "data_file", "k", "fixed", "restarts", "iterations", "edit"),
    sources=SOURCES,
    stages=stages,
    answers=answers,
)
