"""The Parsing tab's part of the drawer: the sentences, the grammar or treebank, and trees."""

from dataclasses import replace
from functools import partial

from core.decoding.ranking import MAX_TOP
from core.topics.parsing import editing
from core.topics.parsing.explain.numbers import ParsingNumbers
from gui.frame.attach import text_field
from gui.frame.fields import Choice, Command, Field, Heading, Lines, whole_entry
from gui.topics.parsing.edits import Edits

TYPED_RULES = 2_000
SPLITTING = {"people": "As people write", "blanks": "At blanks only"}
LEARNING = {"no": "As given", "yes": "Learned by EM"}
EXTENT = {"whole": "Whole", "excerpt": "An excerpt"}
COUNTING = {"marked": "Marked rules", "plain": "Plain rules"}
OPENERS = {
    "grammar": "Open a grammar",
    "treebank": "Open a treebank",
    "test": "Open held-out trees",
    "tree": "Open trees to look at",
}


def settings(numbers: ParsingNumbers, edits: Edits) -> list[Field]:
    scene, session, lines = numbers.scene, edits.session, numbers.lines
    return [
        Heading("Grammar at this step"),
        _grammar_field(numbers, edits),
        Choice(
            "It is",
            EXTENT,
            "excerpt" if scene.excerpt else "whole",
            lambda extent: session.configure(excerpt=extent == "excerpt"),
        ),
        Heading("Sentences to parse"),
        _sized(text_field("Input", scene, "input", edits.input.set), 2, 5),
        Choice(
            "Split words",
            SPLITTING,
            "blanks" if scene.tokenised else "people",
            lambda how: session.configure(tokenised=how == "blanks"),
        ),
        Choice(
            "Rules",
            LEARNING,
            "yes" if numbers.model.learns else "no",
            lambda answer: edits.set_learning(answer == "yes", lines),
        ),
        Choice(
            "Treebank",
            COUNTING,
            "plain" if scene.plain else "marked",
            lambda how: edits.set_plain(how == "plain"),
        ),
        whole_entry("Parses", "top", scene.top, (1, MAX_TOP), session.configure),
        Heading("Trees to look at"),
        text_field("Trees", scene, "tree", edits.type_trees, "[S [NP he] [VP ran]]"),
        *(Command(f"{title}…", partial(edits.open, key, title)) for key, title in OPENERS.items()),
    ]


def _grammar_field(numbers: ParsingNumbers, edits: Edits) -> Lines:
    grammar = numbers.model.grammar
    if grammar.from_treebank or len(grammar.rules) > TYPED_RULES:
        hint = f"{len(grammar.rules):,} rules. Type here to replace them."
        return Lines("Grammar", "", edits.type_grammar, hint, lines=2)
    text = editing.text_at(numbers.run, numbers.position)
    return _sized(Lines("Grammar", text, edits.type_grammar, "S → NP VP 1.0"), 5, 13)


def _sized(field: Lines, least: int, most: int) -> Lines:
    """With a line to spare."""
    return replace(field, lines=max(least, min(most, len(field.text.splitlines()) + 1)))
