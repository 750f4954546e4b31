"""Doing something that needs a published corpus, which may have to be fetched first."""

from collections.abc import Callable

from core.files.published import AbsentCorpusError, is_present
from gui.session.session import Session


def once_fetched(session: Session, corpus: str, action: Callable[[], object]) -> None:
    """At once if the corpus is here. Else the window offers to fetch it, and then goes on by itself."""
    if is_present(corpus):
        session.attempt(action)
    else:
        session.refused.emit(AbsentCorpusError(corpus, again=action))
