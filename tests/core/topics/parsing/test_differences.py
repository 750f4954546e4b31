"""What the ranking says of how each parse differs."""

import pytest

from core.cli.report import report
from core.em.position import Position
from core.topics.parsing.candidates import candidates_of
from core.topics.parsing.differences import differences_of
from core.topics.parsing.explain.numbers import ParsingNumbers
from core.topics.parsing.parse import Parse
from tests.core.topics.parsing.scenes import DINNER, EXCERPT, GUNMAN, SPRAYED, parsing, said

QUESTION = "Why did the professor cancel the quiz"


def differences(**keys):
    """Likeliest parse first."""
    numbers = ParsingNumbers(parsing(**keys), Position())
    candidates = numbers.candidates(0)
    return [differences_of(numbers.model.grammar, candidates, c) for c in candidates.ranking.ranked]


def test_an_attachment_is_named_with_the_words_that_it_joins():
    assert [
        [(each.summary, each.words[0]) for each in own] for own in differences(grammar=GUNMAN, input=SPRAYED)
    ] == [
        [("PP under VP", "sprayed .. with bullets")],
        [("PP under NP", "the building with bullets")],
    ]


@pytest.mark.parametrize(
    ("keys", "summaries"),
    [
        ({"grammar": EXCERPT, "excerpt": True, "input": DINNER}, ["Noun under Nominal", "NP under VP"]),
        ({"grammar": "S -> N 0.6 | V 0.4\nN -> run\nV -> run", "input": "run"}, ["S → N", "S → V"]),
        (
            {"grammar": "S -> S 0.5 | a 0.5", "input": "a", "top": 3},
            ["no S → S", "S → S", "2× S → S"],
        ),
    ],
)
def test_other_kinds_of_ambiguity(keys, summaries):
    assert [own[0].summary for own in differences(**keys)] == summaries


def test_a_flat_and_a_nested_phrase_are_told_apart_by_their_rules():
    grammar = "VP -> V NP PP 0.5 | VP PP 0.2 | V NP 0.3\nV -> book\nNP -> it\nPP -> here"
    flat, nested = differences(grammar=grammar, input="book it here")
    assert flat == [("VP → V NP PP", ["book it here", "book .. here"])]
    assert [(each.summary, each.words[0]) for each in nested] == [
        ("VP → VP PP", "book it here"),
        ("VP → V NP", "book it"),
    ]


def test_no_two_losers_are_described_alike():
    losers = differences(
        grammar="S -> S S 0.5 | a 0.1 | b 0.1 | c 0.1 | d 0.1 | e 0.1", input="a b c d e", top=14
    )[1:]
    assert len({str(own) for own in losers}) == 13


def test_an_only_parse_differs_from_nothing():
    assert differences(grammar=GUNMAN, input="the gunman sprayed bullets") == [[]]


def test_a_tree_with_several_derivations_is_listed_once_by_its_best():
    run = parsing(corpus="everyday", input=QUESTION, top=4)
    numbers = ParsingNumbers(run, Position())
    grammar, parse = numbers.model.grammar, numbers.candidates(0).parse
    every = parse.chart.derivations(0, len(parse.sentence.words), grammar.start, 12)
    trees = [str(grammar.tree(each, parse.sentence)[0]) for each in every]
    distinct = list(dict.fromkeys(trees))[:4]
    assert trees[0] == trees[1]
    assert parse.derivations == [every[trees.index(tree)] for tree in distinct]
    assert [each["output"] for each in report(run)["results"][0]["candidates"]] == distinct
    assert "listed once" in said(run)
    assert Parse.from_digest(grammar, parse.sentence, parse.digest(grammar)).omits_repeats
    assert all(differences(corpus="everyday", input=QUESTION, top=4))


def test_why_not_finds_a_listed_tree_whatever_its_marks():
    numbers = ParsingNumbers(parsing(corpus="everyday", input=QUESTION), Position())
    grammar, listed = numbers.model.grammar, numbers.candidates(0)
    for c, derivation in enumerate(listed.derivations):
        tree = str(grammar.tree(derivation, listed.parse.sentence)[0])
        assert candidates_of(grammar, numbers.params["rules"], listed.parse, tree).rival == c


@pytest.mark.parametrize(
    ("text", "stop"),
    [
        (QUESTION, "?"),
        ("is this your book", "?"),
        ("Don't you like it", "?"),
        ("Does it work", "?"),
        ("Do your homework", "."),
        ("When it rains we stay home", "."),
        ("What a day", "."),
    ],
)
def test_a_question_gets_a_question_mark(text, stop):
    numbers = ParsingNumbers(parsing(corpus="everyday", input="Go."), Position())
    assert numbers.model.grammar.vocabulary.read(text, False).added == stop
