import pytest

from core.base.errors import InputError
from core.topics.coins import read
from core.topics.coins.read import read_trials


@pytest.mark.parametrize(
    "text",
    [
        "HHT\nTH",
        "h h t\r\n\r\nt\th\r\n",
        "1,1,0\n0,1,",
        "1.0,1.0,0.0\n0.0,1.0,",
        '"H";"H";"T"\n"T";"H"',
        "heads, Heads, tail\nTAILS head",
        "# two trials\nHHT  # the first\nTH",
        "\ufeffＨＨＴ\nT\xa0H",
    ],
)
def test_tosses_as_people_type_them(text):
    rows = read_trials(text)
    assert (rows.values.tolist(), rows.ids.tolist(), rows.notices) == (["HHT", "TH"], [1, 2], ())


@pytest.mark.parametrize("title", ["Monday's class", "toss", "t1,t2,t3", "heads", '"Heads"'])
def test_a_title_or_a_heading_is_no_trial(title):
    rows = read_trials(f"{title}\n1\n\n0")
    assert (rows.values.tolist(), rows.lines.tolist()) == (["H", "T"], [2, 4])
    assert rows.reading.layout.header == 1 or "1 title line left out" in rows.reading.summary


@pytest.mark.parametrize(("text", "trials"), [("heads\ntails", ["H", "T"]), ("heads\n", ["H"])])
def test_a_word_among_words_is_a_toss(text, trials):
    assert read_trials(text).values.tolist() == trials


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("HXT\nHH", 1, "'X' is not a toss"),
        ("HH\n\n1 2 0", 3, "'2' is not a toss"),
        ("NaN,0,1\n1,1,0", 1, "'N' is not a toss"),
        ("1,1,0\n1,#N/A,0", 2, "'#' is not a toss"),
        ("HH\n0.01", 2, "'.' is not a toss"),
        ("HH\nsecond class\nTT", 2, "'S' is not a toss"),
        ("\nonly prose", 2, "no tosses"),
    ],
)
def test_a_slip_is_refused_at_its_line(text, line, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        read_trials(text)
    assert refusal.value.line == line


def test_too_many_trials_are_refused(monkeypatch):
    monkeypatch.setattr(read, "MAX_TRIALS", 2)
    with pytest.raises(InputError, match="line 3: the limit is"):
        read_trials("H\nH\nH")


def test_lines_past_the_limit_are_not_looked_at(monkeypatch):
    seen = []
    monkeypatch.setattr(read, "MAX_TRIALS", 300)
    monkeypatch.setattr(read, "is_remark", seen.append)
    with pytest.raises(InputError, match="limit"):
        read_trials("HT\n" * 5_000)
    assert len(seen) == 301
