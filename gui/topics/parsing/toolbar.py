"""The row above a sentence's view: its box, Why not, and the reason if there is nothing to show."""

from functools import partial

from core.topics.parsing.candidates import Candidates
from core.topics.parsing.explain.numbers import ParsingNumbers
from gui.picture.controls import button, text_box
from gui.picture.picture import Picture, Target
from gui.picture.rect import Rect
from gui.topics.parsing.edits import Edits
from gui.topics.parsing.selection import Selection
from gui.views.tag_offer import draw_tag_offer
from gui.views.verdict import draw_verdict

TOOLBAR = 2.5  # units
TEXT_SIZE = 1.15


def draw_toolbar(picture: Picture, area: Rect, numbers: ParsingNumbers, edits: Edits) -> Candidates | None:
    """Gives the sentence's parses, or says under it why it cannot."""
    _draw_sentence(picture, area, numbers, edits)
    return _candidates_or_reason(picture, area, numbers, edits)


def draw_why_not_toolbar(
    picture: Picture, area: Rect, numbers: ParsingNumbers, selection: Selection, edits: Edits
) -> Candidates | None:
    """The same, with the box for a student's tree."""
    u, text, name = picture.unit, numbers.scene.why_not, "Why not this tree? Its brackets"
    if not (picture.furniture or text):
        return draw_toolbar(picture, area, numbers, edits)
    y, width = area.y + 1.1 * u, min(0.24 * area.width, 24 * u)
    _draw_sentence(picture, area.cut(right=width + 5.5 * u), numbers, edits)
    box = text_box(picture, area.right, y, width, name, text, edits.ask_why_not, align=1)
    wide = Rect(area.x, box.y, area.width, box.height).grown(0, 0.1 * u)
    opened = Target(
        wide, name, live=edits.ask_why_not, text=text or _brackets(numbers, selection), amends=True
    )
    picture.targets[-1].action = partial(picture.requests.ask, opened)
    with picture.fading(not text):
        picture.text(box.x - 0.5 * u, y, "Why not", align=1)
    return _candidates_or_reason(picture, area, numbers, edits)


def draw_obstacle(picture: Picture, area: Rect, numbers: ParsingNumbers, edits: Edits, reason: str) -> None:
    draw_verdict(picture, area, "", reason)
    (x, y), model, fault = area.centre, numbers.model, numbers.state.expectation.fault
    y += 3.4 * picture.unit
    if not model.grammar.rules and numbers.scene.has("tree"):
        button(picture, x, y, "Read a grammar off these trees", edits.read_grammar_off_trees, align=0.5)
    elif fault and model.could_be_excerpt:
        button(picture, x, y, "Use as an excerpt", edits.use_as_excerpt, align=0.5)


def under_tag_offer(picture: Picture, area: Rect, numbers: ParsingNumbers, edits: Edits) -> Rect:
    """For the first word that a typed grammar lacks. Gives the area that is left."""
    grammar, sentence = numbers.model.grammar, numbers.known_candidates(numbers.line).parse.sentence
    if not sentence.unknown or grammar.from_treebank or numbers.model.learns:
        return area
    word = sentence.unknown[0]
    written = word.lower() if word == sentence.typed[0] and word[1:].islower() else word
    return draw_tag_offer(picture, area, word, grammar.tags, partial(edits.give_tag, written))


def _draw_sentence(picture: Picture, area: Rect, numbers: ParsingNumbers, edits: Edits) -> None:
    bar, y = edits.input, area.y + 1.1 * picture.unit
    if numbers.lines and not numbers.run.input_text.strip():  # The first training sentence stands in.
        text_box(
            picture, area.x, y, area.width, bar.name, numbers.lines[0], bar.set, size=TEXT_SIZE, is_input=True
        )
    else:
        bar.draw(picture, area.x, y, area.width, numbers.line, size=TEXT_SIZE)


def _candidates_or_reason(
    picture: Picture, area: Rect, numbers: ParsingNumbers, edits: Edits
) -> Candidates | None:
    if (candidates := numbers.candidates(numbers.line)) is None:
        reason = numbers.obstacle(numbers.line) or "Parsing it, in the background."
        draw_obstacle(picture, area.cut(top=TOOLBAR * picture.unit), numbers, edits, reason)
    return candidates


def _brackets(numbers: ParsingNumbers, selection: Selection) -> str:
    """Of the parse on show, so that Why not opens on a tree to change."""
    candidates = numbers.candidates(numbers.line)
    if not (candidates and candidates.derivations):
        return ""
    if (c := selection.parse(candidates)) is None:
        is_early = numbers.position.stage.phase == "candidates"
        c = 0 if is_early else next(iter(candidates.ranking.winners), 0)
    return candidates.tree(c).bracketed("[]")[0]
