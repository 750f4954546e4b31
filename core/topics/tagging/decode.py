"""From a run to its sentences, and the answers that `emstep run` prints."""

from functools import lru_cache

from core.base.errors import InputError
from core.base.notice import Notice
from core.decoding.ranking import Answers
from core.em.position import Position
from core.em.run import Run
from core.files.text import filled_lines
from core.topics.tagging.model import Tagging
from core.topics.tagging.scene import TaggingScene
from core.topics.tagging.scoring import score_of
from core.topics.tagging.sentence import Sentence, candidates_of, sentence_of

MAX_LISTED_WORDS = 3_000_000  # in all the candidates of all the lines


@lru_cache(4)
def _lines(text: str) -> list[str]:
    return filled_lines(text) or [""]


def input_lines(run: Run) -> list[str]:
    """There is always a line, which may be empty."""
    return _lines(run.input_text)


def line_on_show(run: Run) -> int:
    """The place of that line in the input, from 0."""
    return min(run.scene_as(TaggingScene).line, len(input_lines(run))) - 1


def sentence_at(run: Run, line: int) -> Sentence:
    return sentence_of(run.model_as(Tagging), input_lines(run)[line], run.scene_as(TaggingScene).tokenised)


def sentence_on_show(run: Run) -> Sentence:
    return sentence_at(run, line_on_show(run))


def answers(run: Run) -> Answers:
    scene, model, results, notices = run.scene_as(TaggingScene), run.model_as(Tagging), [], list[Notice]()
    if scene.top * (words := len(run.input_text.split())) > MAX_LISTED_WORDS:
        cause = f"{words:,} words times top = {scene.top} is over the limit of {MAX_LISTED_WORDS:,}"
        raise InputError(cause, where=scene.input_file or "input")
    for number, text in enumerate(map(str.strip, run.input_text.split("\n")), start=1):
        if not text:
            continue
        if (sentence := Sentence(model, text, scene.tokenised)).fault:
            raise InputError(sentence.fault.cause, where=scene.input_file or "input", line=number)
        ranking = candidates_of(sentence, scene.top, scene.without, "").ranking
        results.append(ranking.result(text, scene.top))
        notices += [*sentence.notices(scene.without), *ranking.tie_notices()]
        if not sentence.words:
            notices.append(Notice("impossible", f"Line {number} has no word to tag."))
    score = score_of(model, run.state(Position()))
    return Answers(results, notices, score.report() if score else None)
