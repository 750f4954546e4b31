"""A run's lines of input, and how a lexicon hears each as phones."""

from collections.abc import Sequence
from functools import cache, lru_cache

from core.base.notice import Notice, listed
from core.em.run import Run
from core.files.spoken import everyday_pronunciations
from core.files.text import filled_lines
from core.topics.speech.lexicon import Heard, Lexicon, heard, lexicon_in
from core.topics.speech.pronunciations import read_lexicon
from core.topics.speech.scene import SpeechScene

MAX_LINES, LONGEST_PHONE = 10_000, 2


def input_lines(run: Run) -> tuple[str, ...]:
    return _lines(run.input_text)


@lru_cache(8)
def _lines(text: str) -> tuple[str, ...]:
    return tuple(" ".join(line.split()) for line in filled_lines(text))


def lexicon_of(run: Run) -> Lexicon:
    return lexicon_in(run.rows)


def hear(run: Run, line: str) -> Heard:
    lexicon, scene = lexicon_of(run), run.scene_as(SpeechScene)
    return heard(lexicon, lexicon.phones_in(line), scene.without, scene.why_not)


def spelled_notices(lexicon: Lexicon, line: str) -> list[Notice]:
    """Remarks on a line that is typed in letters. Several short pieces are taken for unknown phones."""
    if not lexicon.is_spelled(line) or not len(lexicon.words):
        return []
    first, *rest = line.split()
    if lexicon.word_in(line) is not None:
        return [Notice("skipped", f"It takes one word at a time, so this is {first[:40]!r}.")] if rest else []
    is_word = len(first) > LONGEST_PHONE or (len(first) > 1 and not rest)
    return [Notice("unlisted", f"{first[:40]!r} is not in this lexicon.")] if is_word else []


def is_everyday(line: str) -> bool:
    """Whether the built-in lexicon has a word for it."""
    lexicon = _everyday()
    return " ".join(lexicon.phones_in(line)) in lexicon.texts


@cache
def _everyday() -> Lexicon:
    return Lexicon(read_lexicon(everyday_pronunciations()).arrays)


def unanswered(run: Run, lines: Sequence[str]) -> list[Notice]:
    if not lines:
        return []
    if not len(lexicon_of(run).words):
        return [Notice("impossible", "The lexicon has no words.")]
    return [Notice("impossible", f"No word's automaton can say {listed(repr(line[:40]) for line in lines)}.")]
