"""What each view says about the sentence on show."""

from core.base.notice import Notice
from core.topics.parsing.decode import parse_notices
from core.topics.parsing.explain.numbers import ParsingNumbers


def sentence_notices(numbers: ParsingNumbers) -> list[Notice]:
    candidates = numbers.candidates(numbers.line)
    return parse_notices(candidates.parse, numbers.model.grammar) if candidates else []


def winner_notices(numbers: ParsingNumbers) -> list[Notice]:
    candidates = numbers.candidates(numbers.line)
    return [*sentence_notices(numbers), *candidates.ranking.tie_notices()] if candidates else []


def grammar_notices(numbers: ParsingNumbers) -> list[Notice]:
    """Only the list of rules shows a treebank's marks."""
    grammar = numbers.model.grammar
    marks = "DT^NP is a DT under an NP" if numbers.scene.is_loosened else "NP^S is an NP under an S"
    legend = Notice("marks", f"{marks}, and @S is the rest of a long rule for S.")
    return [*winner_notices(numbers), *([legend] if grammar.is_marked else [])]


def comparison_notices(numbers: ParsingNumbers) -> list[Notice]:
    return [*_objections(numbers), *winner_notices(numbers)]


def ranking_notices(numbers: ParsingNumbers) -> list[Notice]:
    """A tie is not given away before the posteriors are on show."""
    if numbers.position.stage.phase == "product":
        return comparison_notices(numbers)
    return [*_objections(numbers), *sentence_notices(numbers)]


def _objections(numbers: ParsingNumbers) -> list[Notice]:
    candidates = numbers.candidates(numbers.line)
    if candidates and candidates.objection:
        return [Notice("objection", f"Why not? {candidates.objection.reason}")]
    return []
