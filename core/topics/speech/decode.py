"""What `emstep run` prints: a ranking for each line of phones, or for each recording."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from core.base.errors import InputError
from core.base.notice import Notice
from core.decoding.ranking import Answers, Ranking
from core.em.position import Position
from core.em.run import Run
from core.topics.speech import recognition
from core.topics.speech.inputs import (
    MAX_LINES,
    hear,
    input_lines,
    lexicon_of,
    spelled_notices,
    unanswered,
)
from core.topics.speech.recordings import Recordings
from core.topics.speech.scene import SpeechScene
from core.topics.speech.signal import HOP
from core.topics.speech.sound import RATE

MOST_TIES = 10


def answers(run: Run) -> Answers:
    return _for_recordings(run) if run.scene_as(SpeechScene).listens else _for_phones(run)


def _for_phones(run: Run) -> Answers:
    if len(lines := input_lines(run)) > MAX_LINES:
        raise InputError(f"the limit is {MAX_LINES:,} lines", where="input")
    rankings = [hear(run, line).ranking for line in lines]
    results = [
        each.result(line, run.scene_as(SpeechScene).top) for line, each in zip(lines, rankings, strict=True)
    ]
    failed = [result["input"] for result in results if not result["candidates"]]
    answered = [result["input"] for result in results if result["candidates"]]
    spelled = [notice for line in answered for notice in spelled_notices(lexicon_of(run), line)][:MOST_TIES]
    return Answers(results, [*unanswered(run, failed), *spelled, *_ties(rankings)])


def _for_recordings(run: Run) -> Answers:
    audio, end, notices = recognition.audio_of(run), Position(run.last_stop), recognition.audio_notices(run)
    if audio is None:
        return Answers(notices=notices)
    rankings = [recognition.ranking_of(run, end, audio, u) for u in range(len(audio.spans))]
    results = [_result(audio, r, rankings, run.scene_as(SpeechScene).top) for r in range(len(audio.names))]
    notices += _ties(rankings)
    score = recognition.score(run, end, audio)
    if len(results) == 1 or not (total := len(score.recordings)):
        return Answers(results, notices)
    summary = {"right": score.right, "total": total, "accuracy": score.right / total}
    return Answers(results, notices + recognition.score_notices(run, audio), summary)


def _result(audio: Recordings, r: int, rankings: Sequence[Ranking], top: int) -> dict[str, Any]:
    own = [rankings[u] for u in audio.utterances(r)]
    seconds = (audio.spans[audio.utterances(r)] * HOP / RATE).tolist()
    words = [
        {"start": start, "end": end, "output": ranking.outputs[ranking.winners[0]]}
        for (start, end), ranking in zip(seconds, own, strict=True)
    ]
    result = _in_a_row(own, top).result(audio.names[r].rpartition("/")[2], top)
    return result | {"label": audio.labels[r], "words": words}


def _in_a_row(rankings: Sequence[Ranking], top: int) -> Ranking:
    """The best few sequences. Words are independent, so each grows from one of the best before it."""
    joined = rankings[0]
    for ranking in rankings[1:]:
        heads, tails = list(joined.ranked)[:top], list(ranking.ranked)
        pairs = [(a, b) for rank, a in enumerate(heads, start=1) for b in tails[: top // rank]]
        firsts, seconds = np.array(pairs).T
        joined = Ranking(
            [f"{joined.outputs[a]} {ranking.outputs[b]}" for a, b in pairs],
            joined.log_priors[firsts] + ranking.log_priors[seconds],
            joined.log_likelihoods[firsts] + ranking.log_likelihoods[seconds],
            ranking.without,
            joined.log_evidence + ranking.log_evidence,
        )
    return joined


def _ties(rankings: Iterable[Ranking]) -> list[Notice]:
    return [notice for ranking in rankings for notice in ranking.tie_notices()][:MOST_TIES]
