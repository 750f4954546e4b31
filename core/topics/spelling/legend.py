"""What the indices in a notebook on Spelling stand for."""

from core.notebooks.calls import Call, Legend
from core.topics.spelling.edits import MEANINGS
from core.topics.spelling.explain.numbers import SpellingNumbers


def legend(numbers: SpellingNumbers, call: Call) -> Legend:
    if "ways" in call.arguments:
        return {"Kinds of edit": MEANINGS}
    if numbers.question and call.arguments.keys() & {"log_prior", "p_unlisted"}:
        return {"Candidates": numbers.ranking(*numbers.question).outputs}
    return {}
