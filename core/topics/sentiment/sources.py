"""The four collections that a scene may name, and the small ones that stand in for them."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from core.base.caching import cached_on_first
from core.base.errors import InputError
from core.base.layout import Layout
from core.base.rows import Rows, Source
from core.decoding.tagger import Tagger, Trained, built_in_tagger
from core.em.topic import Reader
from core.files import tagged
from core.files.archives import is_collection
from core.topics.sentiment.corpus import Corpus, indexed
from core.topics.sentiment.document_folders import holds_documents, read_folder
from core.topics.sentiment.documents import Documents, read_documents
from resources import FOLDER

REVIEWS, SUBJECTIVITY = (FOLDER / "corpora" / name for name in ("reviews.tsv", "subjectivity.tsv"))
OBJECTIVE = ("objective", "obj", "plot")
POSITIVE = ("pos", "positive", "+")
MAX_CELLS = 5_000_000  # classes by words


def _positive_first(documents: Documents) -> Documents:
    """The first class is drawn upwards, and in the same colour whichever document comes first."""
    order = np.argsort([name.lower() not in POSITIVE for name in documents.classes], kind="stable")
    labels = np.argsort(order)[documents.labels].tolist()
    return documents._replace(classes=[documents.classes[c] for c in order], labels=labels)


def _to_learn_from(documents: Documents) -> Source:
    if len(documents.classes) < 2:
        has = f"every document is {documents.classes[0]!r}" if documents.classes else "there are no documents"
        raise InputError(f"{has}: give documents of two classes or more")
    source = indexed(_positive_first(documents))
    corpus = Corpus(source)
    k, size = corpus.shape
    if k * size > MAX_CELLS:
        raise InputError(f"{k} classes by {size:,} different words is over the limit of {MAX_CELLS:,}")
    has_words = np.zeros(len(corpus), bool)
    has_words[corpus.document_of_token[corpus.word_of_token >= 0]] = True
    worded = np.bincount(corpus.labels[has_words], minlength=k)
    if not worded.all():
        raise InputError(f"the class {corpus.classes[worded.argmin()]!r} is empty: it has no words")
    return source


def _to_test_on(documents: Documents) -> Source:
    if not documents.texts:
        raise InputError("there are no documents")
    return indexed(documents)


def _of_sentences(documents: Documents) -> Source:
    notices = tuple(each for each in documents.notices if each.kind != "layout")  # Its labels vouch for that.
    source = _to_learn_from(documents._replace(notices=notices))
    if not any(name.lower() in OBJECTIVE for name in documents.classes):
        raise InputError("no sentence is labelled objective: the labels are objective and subjective")
    return source


def _has_classes(path: Path) -> bool:
    """A zip may hold a table instead."""
    return is_collection(path) and (path.is_dir() or holds_documents(path))


def _reader(index: Callable[[Documents], Source], default: Path | None = None) -> Reader:
    return Reader(
        lambda text, layout: index(read_documents(text, layout)),
        lambda _: default,
        lambda path, layout: index(read_folder(path, layout)),
        takes_path=_has_classes,
    )


def _read_tagged(text: str, layout: Layout) -> Source:
    source = tagged.tagged_source(text, layout)
    _trained(source)  # It may have too many tags.
    return source


@cached_on_first(1)
def _trained(source: Source) -> Tagger:
    return Trained(tagged.Corpus(**source.arrays))


def tagger_of(rows: Rows) -> Tagger:
    return _trained(rows.sources["tagged"]) if "tagged" in rows.sources else built_in_tagger()


SOURCES = {
    "training": _reader(_to_learn_from, REVIEWS),
    "test": _reader(_to_test_on),
    "subjectivity": _reader(_of_sentences, SUBJECTIVITY),
    "tagged": Reader(_read_tagged),
}
