"""The name and the label of each stage of an answer."""

from collections.abc import Mapping

from core.base.caching import cached_on_first
from core.em.run import Run
from core.topics.speech.inputs import MAX_LINES, input_lines, lexicon_of
from core.topics.speech.lexicon import Lexicon
from core.topics.speech.recognition import audio_of
from core.topics.speech.recordings import Recordings

HEARD = {"": "Heard"}
COLUMNS = {"prior": "Prior", "likelihood": "Likelihood", "product": "Product"}


def by_phone(run: Run, _: bool) -> Mapping[str, str]:
    return _for_phones(lexicon_of(run), input_lines(run)[:MAX_LINES], ranking=False)


def ranking_phones(run: Run, _: bool) -> Mapping[str, str]:
    return _for_phones(lexicon_of(run), input_lines(run)[:MAX_LINES], ranking=True)


def by_word(run: Run, _: bool) -> Mapping[str, str]:
    return _for_recordings(audio, ranking=False) if (audio := audio_of(run)) else HEARD


def ranking_words(run: Run, _: bool) -> Mapping[str, str]:
    return _for_recordings(audio, ranking=True) if (audio := audio_of(run)) else HEARD


@cached_on_first(8)
def _for_phones(lexicon: Lexicon, lines: tuple[str, ...], ranking: bool) -> dict[str, str]:
    names = dict(HEARD)
    for n, line in enumerate(lines, start=1):
        if not ranking:
            count = len(lexicon.phones_in(line))
            names |= {f"input/{n}/phone/{t}": f"Phone {t}" for t in range(1, count + 1)}
        names |= {f"input/{n}/{name}": label for name, label in COLUMNS.items() if ranking or name != "prior"}
    return names


@cached_on_first(8)
def _for_recordings(audio: Recordings, ranking: bool) -> dict[str, str]:
    """A name counts the words within their recording. A label counts on, so that no two are alike."""
    names = dict(HEARD)
    for r in range(len(audio.names)):
        if not ranking:
            names[f"input/{r + 1}/pauses"] = f"Recording {r + 1}" if len(audio.names) > 1 else "Pauses"
        for m, u in enumerate(audio.utterances(r), start=1):
            word, which = f"input/{r + 1}/word/{m}", f" {u + 1}" if len(audio.spans) > 1 else ""
            if ranking:
                names |= {f"{word}/{name}": label + which for name, label in COLUMNS.items()}
            else:
                names[word] = f"Word {u + 1}"
    return names
