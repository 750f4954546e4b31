import pytest

from core.base.errors import InputError
from core.cli.report import report
from core.topics.parsing.sentences import Vocabulary
from tests.core.topics.parsing.scenes import GUNMAN, TREEBANK, parsed, parsing, said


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
        ("GCAAU gc", "a|c|g|u", "g|c|a|a|u|g|c"),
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


def test_only_a_grammar_of_letters_spells_a_word_out():
    assert Vocabulary(["a", "I", "dog"], False).read("aa", False).unknown == ("aa",)
    assert Vocabulary(["a", "u"], False).read("aut", False).unknown == ("aut",)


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


def best(text, **keys):
    return report(parsing(input=text, **keys))["results"][0]["candidates"][0]["output"]


@pytest.mark.parametrize("plain", [False, True])
def test_a_sentence_has_the_same_tree_without_the_stop_that_a_treebank_expects(plain):
    keys = {"treebank": TREEBANK, "plain": plain}
    assert best("A cat barked", **keys) == best("A cat barked.", **keys)
    assert "Added a final “.”" in said(parsing(input="A cat barked", **keys))
    assert best("(a bone)", **keys).startswith("(FRAG")


def test_a_typed_grammar_gets_a_stop_only_if_it_needs_one():
    rules = "NP -> 'dogs'\nVP -> 'bark'\nEND -> '.' | '!'"
    assert best("Dogs bark", grammar=f"S -> NP VP END\n{rules}").endswith("(END .))")
    assert best("Dogs bark", grammar=f"S -> NP VP END | NP VP\n{rules}").endswith("(VP bark))")


def test_curly_quotes_are_the_straight_ones_of_a_grammar():
    assert Vocabulary(['"', "go"], False).read("“go”", False).words == ('"', "go", '"')


def test_initials_keep_their_vowel_signs_and_a_comma_parts_unseen_words():
    assert Vocabulary([",", "<rare>"], True).read("बी.ए. कुत्ता,बिल्ली", False).typed == (
        "बी.ए.",
        "कुत्ता",
        ",",
        "बिल्ली",
    )
