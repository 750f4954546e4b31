"""A hidden Markov tagger, trained by counting."""

from functools import cache

from core.decoding.tagger.tagger import Tagger, Trained
from core.files.tagged import read_tagged
from core.files.text import read_text
from resources import FOLDER

__all__ = ["BUILT_IN", "Tagger", "Trained", "built_in_tagger"]

BUILT_IN = FOLDER / "corpora" / "tagged-english.txt"


@cache
def built_in_tagger() -> Tagger:
    """A trigram tagger with universal tags, from a small model-labelled corpus."""
    return Trained(read_tagged(read_text(BUILT_IN))[0])
