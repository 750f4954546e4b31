"""Changing one training document. The scene then has all the documents as its own text."""

from itertools import takewhile

from msgspec import structs

from core.base.errors import InputError
from core.em.corpora import corpus_texts
from core.em.reading import SMALL_BYTES
from core.em.run import Run
from core.files.text import read_text
from core.topics.sentiment.corpus import Corpus, one_line
from core.topics.sentiment.model import Sentiment
from core.topics.sentiment.scene import SentimentScene
from core.topics.sentiment.sources import REVIEWS

MOST_EDITED = SMALL_BYTES // 10  # tokens


def is_editable(training: Corpus) -> bool:
    return len(training.tokens) <= MOST_EDITED


def with_document(run: Run, number: int, label: str | None, text: str | None = None) -> SentimentScene:
    """`number` counts from 0, and one past the last adds a document. With no label, it is removed."""
    training = run.model_as(Sentiment).training
    if not is_editable(training):
        raise InputError(f"over {MOST_EDITED:,} words are too many to edit here: edit their file")
    pairs = [(training.classes[c], body) for c, body in zip(training.labels, training.texts, strict=True)]
    pairs[number : number + 1] = [(label, pairs[number][1] if text is None else text)] if label else []
    scene = run.scene_as(SentimentScene)
    credit = takewhile(lambda line: line.startswith("# "), typed_training(scene).split("\n"))
    lines = [*credit, *(f"{name}\t{one_line(body)}" for name, body in pairs), ""]
    return structs.replace(scene, training="\n".join(lines), training_file=None, corpus=None, held_out=None)


def typed_training(scene: SentimentScene) -> str:
    """The built-in reviews as one would type them, unless the scene has its own."""
    if scene.has("training"):
        return scene.training or ""
    return (corpus_texts(scene)["training"]() if scene.corpus else read_text(REVIEWS)).replace("\t", ": ")
