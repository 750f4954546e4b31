import pytest

from core.errors import InputError
from core.report import report
from core.topics.parsing.sentences import Vocabulary
from tests.core.topics.parsing.scenes import GUNMAN, parsed, parsing, said


@pytest.mark.parametrize(
    ("text", "known", "words"),
    [
        ("The dog ran.", "the|dog|ran", "the|dog|ran"),
        ("“Dog, RAN?!”", "dog|ran", "dog|ran"),
        ("Dog, ran.", "dog|ran|,|.", "dog|,|ran|."),
        ("dog ran .", "dog|ran", "dog|ran"),
        ("Bill bill BILL", "Bill|bill", "Bill|bill|bill"),
        ("At six o’clock.", "at|six|o'clock|o|clock", "at|six|o'clock"),
        ("Mr. Li's dog isn't.", "Mr.|Li|'s|dog|is|n't", "Mr.|Li|'s|dog|is|n't"),
        ("In New York.", "in|New York|new", "in|New York"),
        ("cafe\u0301", "café", "café"),
        ("राम सोया।", "राम|सोया", "राम|सोया"),
        ("(a+b)*a", "a|b|+|*|(|)", "(|a|+|b|)|*|a"),
        ("((((a))))", "a|(|)", "(|(|(|(|a|)|)|)|)"),
        ("dog\u200b \ufeffran\u200e.", "dog|ran", "dog|ran"),
        ("dogs,cats", "dogs|cats", "dogs|cats"),
        ("the well-known dog", "the|well-known|dog|well|known", "the|well-known|dog"),
        ('He said "go".', "he|said|go|``|''|.", "he|said|``|go|''|."),
    ],
)
def test_a_sentence_is_read_as_people_type_it(text, known, words):
    sentence = Vocabulary(known.split("|"), False).read(text, False)
    assert (sentence.words, sentence.unknown) == (tuple(words.split("|")), ())


def test_a_dash_parts_words_that_a_treebank_has_not_seen():
    assert Vocabulary(["--", "<rare>"], True).read("well—no", False).words == ("<rare>", "--", "<rare>")


def test_a_tokenised_sentence_is_only_split_at_spaces():
    assert Vocabulary(["dog", "ran"], False).read("dog ran. !", True).unknown == ("ran.", "!")


def test_unknown_words_are_named_once_each_as_typed():
    assert "no rule for 'Cat' and 'ate'." in said(parsing(grammar=GUNMAN, input="The Cat ate the Cat."))


def test_without_a_parse_the_largest_pieces_are_shown():
    run = parsing(grammar=GUNMAN, input="Sprayed the building the gunman.")
    assert "[VP Sprayed the building] and [NP the gunman]" in said(run)
    assert report(run)["results"][0]["candidates"] == []


def test_a_full_stop_alone_is_no_sentence():
    assert "there are no words in it" in said(parsing(grammar=GUNMAN, input="."))


def test_200_words_are_parsed_and_201_refused():
    grammar, parse = parsed("a " * 199 + "b.", grammar="S -> a S | b")
    assert len(grammar.tree(parse.derivations[0], parse.sentence)[0].leaves) == 200
    for text in ("a " * 201, "a " * 100_000, ". " * 100_000):
        with pytest.raises(InputError, match="the limit is 200 words"):
            grammar.vocabulary.read(text, False)
