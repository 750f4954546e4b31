import random

import pytest

from core.base.errors import InputError
from core.base.layout import GUESSED, DoubtError
from core.topics.spelling import TOPIC
from core.topics.spelling import word_lists as words
from core.topics.spelling.misspellings import read_misspellings
from core.topics.spelling.read import read_typos
from core.topics.spelling.word_lists import read_counted, read_pair_counts
from core.topics.spelling.words import tokens


@pytest.mark.parametrize(
    "text",
    [
        "the 1234\ndon't 5\n",
        "the 1000\ndon't 5\nthe 234",
        "The\t1,000\r\n\r\nDON’T\t5\r\nthe\t234\r\n",
        'word,count\n"the","1,234"\n,\ndon\'t,5,\n',
        "Table 1\nMy own list\n\nWord;Frequency\nthe;1 234\ndon't;5,0",
        "# counts\n   1234 the\n      5 don't # rare\n",
        "rank,word,count\n1,the,1234\n2,don't,5",
        "```\nword,count\nthe,1234\ndon't,5\nTotal,1239\n```",
        "the: 1,234\ndon't = 5",
        "| the | 1.234e3 |\n| don't | 5 |",
        "the\u00a01234\ndon't\u00a05\n1990 7\nnew york 3\n; 9",
    ],
)
def test_a_list_as_it_is_typed_or_saved(text):
    assert read_counted(text).words == {"the": 1234, "don't": 5}


def test_what_is_left_out_is_counted():
    summary = read_counted("My own words\ncat 5\n1990 7\nbat 1").reading.summary
    assert summary.endswith("; 1 title line and 1 row with no word left out")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cat 5\nbat five", "line 2: .five. in column 2 is not a number"),
        ("cat 5o\nbat 5", "line 1: .5o."),
        ("cat 5\nbat\nrat", "line 2: .*write"),
        ("word,count\ncat,n/a\nbat,5", "line 2: .*write"),
        ("word,count", "line 1: .*write"),
        ("cat 5\nbat 5 100", "line 2: .*write"),
        ("cat,5,3\nbat,4,2", "the count could be"),
        ("cat noun 5\nbat noun 3", "the word could be"),
        ("cat noun 5 0.5\nbat noun 3 0.3\nrat noun 2 0.2", "the count could be"),
        ("cat 5\nbat -5", "line 2: the count -5 is negative"),
        ("cat 5\nbat 1e99", "line 2: .* beyond the limit"),
        ("cat 999\nbat 1.234", "line 2: .* is ambiguous"),
    ],
)
def test_a_faulty_list_is_refused_at_its_line(text, message):
    with pytest.raises(InputError, match=message):
        read_counted(text)


def test_running_text_is_counted_with_its_neighbours():
    found = read_counted("The cat, the CAT sat in 1990\nsat (the cat)")
    assert found.words == {"the": 3, "cat": 3, "sat": 2, "in": 1}
    assert found.pairs == {("the", "cat"): 3, ("cat", "sat"): 1, ("sat", "in"): 1}
    assert read_counted("cat\nbat\ncat\n")[:2] == ({"cat": 2, "bat": 1}, {})


@pytest.mark.parametrize("text", ["my friend 12\n", "first,second,count\nMy,friend,12", "12\tmy friend"])
def test_bigrams(text):
    assert read_pair_counts(text).pairs == {("my", "friend"): 12}


@pytest.mark.parametrize("text", ["a 1\nb 1\nc 1\nd 1\n", "a b c d"])
def test_too_many_words_are_refused(text, monkeypatch):
    monkeypatch.setattr(words, "MAX_WORDS", 3)
    with pytest.raises(InputError, match="the limit is 3"):
        read_counted(text)


@pytest.mark.parametrize("unit", ["a'", "a.", "A.", "a+", "a@", " ", ",", "1,", "-", "a\u00ad", " #", "a"])
def test_a_long_line_is_read_in_one_pass(unit):
    """A pattern that began again at each character would stall here."""
    text = unit * 20_000 + "1 cat"
    assert list(tokens(text))[-1].word == "cat"
    assert read_counted(text).words["cat"] == 1
    with pytest.raises(InputError, match="line 2"):
        read_misspellings(f"a->b\nx{text}")


@pytest.mark.parametrize("key", [*TOPIC.data.sources, "typos"])
def test_any_text_is_read_or_refused_as_bad_input(key):
    pieces = [
        *"\n\n\n\n  \t\r,;|\"#'’:=.-*²٣İß\u00a0\u200b\u0301",
        "->",
        "cat",
        "Cta",
        "कि",
        "5",
        "1e9",
        "count",
    ]
    chooser, read = random.Random(key), 0
    for _ in range(250):
        text = chooser.choice(["", "", "a 1\n", "a b 1\n", "a->b\n"])
        text += "".join(chooser.choices(pieces, k=chooser.randrange(12)))
        TOPIC.opening.text_keys(text)
        try:
            read_typos(text) if key == "typos" else TOPIC.data.sources[key].read(text, GUESSED)
            read += 1
        except InputError as error:
            assert error.line or isinstance(error, DoubtError), text  # noqa: PT017
    assert read > 5
