"""Files as spreadsheets, pandas, R and `cat` leave them: the clean file's content, or a message."""

import pytest

from core.base.errors import InputError
from core.files import text as text_files
from core.files.text import read_text
from core.files.trees import read_trees
from core.lessons.lesson import parse_toml
from core.topics.automaton.machine import read_machine
from core.topics.coins.read import read_trials
from core.topics.liars.labels import read_labels
from core.topics.parsing.grammar_text import read_grammar
from core.topics.points.table import read_points_of
from core.topics.senses.read import read_tagged
from core.topics.spelling.misspellings import read_misspellings
from core.topics.spelling.word_lists import read_counted
from core.topics.translation.parallel import read_parallel
from tests.core.runs import spelling

LONG = "task,worker,label\nq1,1,x\nq1,Bo,y\nq2,1,y\n"


@pytest.mark.parametrize(
    "text",
    [
        ",0,1\n0,1,0\n1,1,1\n",
        "0,1,2\n1,0,\n1,1,\n",
        '"","V1","V2"\n"1",1,0\n"2",1,1\n',
        "trial,tosses\n10,HT\n11,HH\n",
        "1. HT\n2. HH",
        "1,0;0,0\n1,0;1,0",
        "1.000e+00 0.000e+00\n1.000e+00 1.000e+00",
        'name,t1,t2,remark\nAnn,1,0,"late, 1 toss lost"\nBo,1,1,\n',
        "trial;coin;heads\n1;A;HT\n2;B;HH\n",
        "TRUE,FALSE\nTRUE,TRUE",
        "```\n['H', 'T']\n[1, 1]\n```",
    ],
)
def test_tosses(text):
    assert read_trials(text).values.tolist() == ["HT", "HH"]


def test_ones_and_zeros_are_never_taken_for_numbering():
    assert read_trials("0,1\n1,0").values.tolist() == ["TH", "HT"]
    assert read_trials("10 1\n11 0").values.tolist() == ["HTH", "HHT"]


@pytest.mark.parametrize(
    "text", ["(1, 2)\n(3, 4)", "[[1, 2],\n [3, 4]]", "x,y\n\u200e1,2\n\ufeffx,y\n3,4\x1a"]
)
def test_points(text):
    assert read_points_of(text).values.tolist() == [[1, 2], [3, 4]]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (LONG + "task,worker,label\nq2,Bo,x\u200b\n", ""),
        (LONG.replace("q2,1", "q2,１") + "q2,Bo,x", 'reading "1" for "１"'),
        (LONG.replace("q2,1", "q2,1.0") + "Q2,BO,x", '"Bo" for "BO" and "q2" for "Q2"'),
        (LONG + "q2,Bo,y\nq2,Bo,x\nq2,Bo,\n", "keeping the last: line 6"),
        (",item,1,Bo\n0,q1,x,y\n1,q2,y,x\n", ""),
    ],
)
def test_labels(text, told):
    read = read_labels(text)
    assert [read.header[1:], *(cells for _, cells in read.rows)] == [
        ["1", "Bo"],
        ["q1", "x", "y"],
        ["q2", "y", "x"],
    ]
    assert told in " ".join(read.assumed) if told else not read.assumed


def test_items_that_differ_only_in_case_stay_two_where_one_rater_labels_both():
    read = read_labels("task,worker,label,gold\nPolish,a,x,\nPolish,b,x,x\npolish,a,y,y\n")
    assert [cells for _, cells in read.rows] == [["Polish", "x", "x", "x"], ["polish", "y", "", "y"]]


@pytest.mark.parametrize(
    "text",
    ["rank,word,count,pos\n1,the,50,DET\n2,cat,4,N", "| n | word |\n|---|---|\n| 50 | the |\n| 4 | cat |"],
)
def test_word_lists(text):
    assert read_counted(text).words == {"the": 50, "cat": 4}


@pytest.mark.parametrize(
    "text",
    [
        "My list,\n,\nwrong,right\nteh,the\nwrong,right\n",
        ",typo,correction,remark\n0,teh,the,checked",
        "correct;misspelling\nthe;teh",
        "1. teh->the",
    ],
)
def test_misspellings(text):
    assert [pair[1:] for pair in read_misspellings(text)[0]] == [("teh", ["the"])]


def test_only_the_wrong_column_has_typos():
    assert spelling("the 5", typos="wrong,right\nteh,the", iterations=0).rows.values.tolist() == ["teh"]


@pytest.mark.parametrize(
    "text",
    [
        "My grammar\n```\nS -> a S 0.25\nS -> a 0.75\n```",
        "rule,probability\nS -> a S,0.25\nS -> a,0.75\n,\n",
        '"S -> a S";0,25\n"S -> a";0,75',
        "S,->,a,S,0.25\nS,->,a,,0.75",
        "Grammar with 2 productions (start state = S)\n    S -> 'a' S [0.25]\n    S -> 'a' [0.75]",
    ],
)
def test_grammars(text):
    rules, chances, _ = read_grammar(text)
    assert ([*map(str, rules)], chances) == (["S -> a S", "S -> a"], (0.25, 0.75))


@pytest.mark.parametrize(
    "text",
    [
        "My corpus\t\n\t\nGerman\tEnglish\nja , gut\tyes\n",
        "id\tde\ten\tremark\n1\tja , gut\tyes\tchecked\n",
        'German,English\n"ja , gut",yes\n,\nGerman,English\n',
        'sep=;\n"German";"English";\nja , gut;yes;\n',
    ],
)
def test_parallel_tables(text):
    pairs, _, _, languages = read_parallel(text)
    assert ([*map(str, pairs)], languages) == (["ja , gut ||| yes"], ("German", "English"))


def test_a_pair_of_languages_names_below_another_pair_is_no_header():
    assert len(read_parallel("oui ||| yes\nsource ||| target\nnon ||| no")[0]) == 3


def test_trees_have_one_spelling_of_a_word():
    assert str(read_trees("(S (A e\u0301)\u200b)")[0]) == "(S (A é))"


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (read_labels, LONG + "q2,n/a,x", 'line 5: this label has no rater, only "n/a"'),
        (read_labels, LONG + "q2,Bo,#REF!", "spreadsheet's error"),
        (lambda text: read_machine(text, False), "q,a,q,0.5\nq,b,q,#DIV/0!", "line 2: '#DIV/0!' is not"),
        (read_trials, "trial,tosses\n1,HXT\n2,TXH", "line 2: 'X' is not a toss"),
        (read_parallel, "German,English\nja, gut,yes", "line 2: the row has more cells"),
        (read_tagged, "word;sense;count\nmaan;neck;1.300", "line 2: .* is ambiguous"),
        (read_counted, '{"the": 50, "cat": 4}', "this is JSON"),
        (read_misspellings, "and: adn\nthe: teh", "could be the right one, or the wrong"),
        (read_grammar, "S NOUN VERB\nNOUN -> a\nVERB -> b", "line 1: .* has no arrow"),
        (parse_toml, "a." * 100_000 + "a = 1", "nested 12 deep"),
        (parse_toml, "a = [" + "1," * 1_000_001 + "]", "limit is 1,000,000 values"),
    ],
    ids=lambda value: str(value)[:20] if isinstance(value, str) else "",
)
def test_what_cannot_be_read_rightly_is_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_dots_and_quotes_in_a_lessons_texts_are_not_nesting():
    dots = "a." * 50
    text = f'a = """\n"{dots}\\""""\nb = \'\'\'\n{dots}\'\'\'\'\nc = "\\\\" # {dots}\nd = \'{dots}\''
    assert parse_toml(text) == {"a": f'"{dots}"', "b": f"{dots}'", "c": "\\", "d": dots}


@pytest.mark.parametrize(("content", "message"), [(b"{\\rtf1 HTH}", "RTF"), (b"\r" * 4, "limit of 3")])
def test_files_that_no_reader_should_see(content, message, tmp_path, monkeypatch):
    monkeypatch.setattr(text_files, "MAX_LINES", 3)
    (tmp_path / "data").write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_text(tmp_path / "data")
