import pytest

from core.base.errors import InputError
from core.topics.speech.pronunciations import PhoneArc, automaton, looks_like_lexicon, read_lexicon

CMUDICT = ";;; A comment\nREAD  R EH1 D\nREAD(1)  R IY1 D\nred R EH1 D # a colour\n"


def test_cmudict_loses_its_stress_and_its_variants_share_a_count():
    arrays = read_lexicon(CMUDICT).arrays
    assert (arrays["words"].tolist(), arrays["count"].tolist()) == (["READ", "red"], [0.5, 0.5, 1])
    assert arrays["phones"].tolist() == ["r eh d", "r iy d", "r eh d"]
    assert read_lexicon(",COMMA /K AA1 M AH0/").arrays["phones"].tolist() == ["k aa m ah"]
    assert (looks_like_lexicon(CMUDICT), looks_like_lexicon("the 5\ncat 3")) == (True, False)


def test_choices_without_a_probability_share_the_rest_and_rounding_is_mended_aloud():
    assert automaton("(a b 0,5|-|c)") == (
        (PhoneArc(("a", "b"), 0.5), PhoneArc((), 0.25), PhoneArc(("c",), 0.25)),
    )
    assert [notice.kind for notice in read_lexicon("w (a 0.33 | b 0.33 | c 0.33)").notices] == ["normalised"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("w 1 (a 0.5 | b 0.7)", "sum to 1.2"),
        ("w 1 (a | b", "out of place"),
        ("w 1", "needs phones"),
        ("w -1 a", "count must be"),
        ("w 1 a 0.5", "0.5 is no phone"),
        ("w,1,a b", "not commas"),
    ],
)
def test_a_bad_line_is_named(line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read_lexicon(f"good 1 g\n\n{line}")
    assert caught.value.line == 3


NUMBERED = "A 1 AH0\nA. 1 EY1\nA 2 EY1\n#SHARP-SIGN 1 SH AA1 R P\n# so\nSHH 1 SH\nZED 1 Z EH1 D\n"


@pytest.mark.parametrize("blank", [" ", "\t"])
def test_nltks_cmudict_numbers_its_variants(blank):
    text = NUMBERED.replace(" ", blank)
    source = read_lexicon(text)
    assert source.arrays["words"].tolist() == ["A", "A.", "#SHARP-SIGN", "SHH", "ZED"]
    assert source.arrays["count"].tolist() == [0.5, 1, 0.5, 1, 1, 1]
    assert source.reading.summary.startswith(
        "5 words, 6 pronunciations; the number after a word is its variant"
    )
    assert looks_like_lexicon(text)


@pytest.mark.parametrize(
    ("text", "counts", "notices"),
    [
        ("read 1 r eh d\nread 2 r iy d", [1, 2], 0),
        ("TWO 30 T UW1\nTOO 1 T UW1", [30, 1], 0),
        ("TWO 2 T UW1\nTOO 1 T UW1", [2, 1], 1),
        ("READ 3 r eh d\nREAD 2 R IY1 D\nRED 1 R EH1 D", [3, 0.5, 1], 0),  # One line was edited on the stage.
    ],
)
def test_other_numbers_are_counts(text, counts, notices):
    source = read_lexicon(text)
    assert (source.arrays["count"].tolist(), len(source.notices)) == (counts, notices)
