"""Strings as people save them, where the scene does not say what its symbols are."""

import math

import pytest
from msgspec import structs

from core.base.errors import InputError
from core.base.layout import DoubtError, Layout
from core.em import editing as em_editing
from core.em.position import Position
from core.em.run import Run
from core.em.topic import Claim
from core.lessons.opening import file_import, pasted_import
from core.lessons.privacy import only_columns_in_use
from core.registry import TOPICS
from core.topics.automaton import editing, strings
from core.topics.automaton.blueprint import blueprint_of
from core.topics.automaton.data import read_strings
from core.topics.automaton.editing import random_machine
from core.topics.automaton.scene import Sampling
from tests.core.runs import automaton, objectives, reported, rows_of, run_of

TOPIC = TOPICS["automaton"]
DNA = "acgtaacgttacgatcgatcgatgca"
NUMBERS = [
    "0 7 7 12\n12 0 7",
    "0,7,7,12\n12,0,7,\n,,,\n",
    "0; 7; 7; 12\n12; 0; 7",
    "0\t7\t7\t12\n12\t0\t7\t",
    "0,\t7,\t7,\t12\n12,\t0,\t7",
    '"0","7","7","12"\n"12","0","7",""',
    "0 7 7 12,,\n12 0 7,,",
    ",0,7,7,12\n,12,0,7",
    "0.0,7.0,7.0,12.0\n12.0,0.0,7.0",
    "0,0;7,0;7,0;12,0\n12,0;0,0;7,0",
    "# saved by numpy\n0.00e+00 7.00e+00 7.00e+00 1.20e+01\n1.20e+01 0.00e+00 7.00e+00",
    "[[0, 7, 7, 12], [12, 0, 7]]",
    "[\n [\n  0,\n  7,\n  7,\n  12\n ],\n [12, 0, 7]\n]",
    "X = np.array([[ 0.  7.  7. 12.]\n [12.  0.  7.]], dtype=int)",
    "a <- c(0, 7, 7, 12)\nb <- c(12, 0, 7)",
    "My data, 2024\n\n0 7 7 12\n12 0 7",
    "```csv\n0,7,7,12\n12,0,7\n```",
    "0 7e0 ７ 12\n12 0 7",
    "T= 7\n0 7 7 12\n12 0 7",
    "id,t1,t2,t3,t4\nAnn,0,7,7,12\nBo,12,0,7,",
    ",0,1,2,3\n0,0,7,7,12\n1,12,0,7,",
]
WORDS = [
    "sun,rain,sun\nrain,rain",
    "sun, rain, sun\nrain, rain",
    "sun\train\tsun\nrain\train",
    "['sun', 'rain', 'sun']\n['rain', 'rain']",
    "['sun' 'rain' 'sun']\n['rain' 'rain']",
    "obs = ('sun', 'rain', 'sun')\nmore = ('rain', 'rain')",
    "Weather in May,,\nsun,rain,sun\nrain,rain,",
    "Weather 2024\nsun;rain;sun\nrain;rain",
]
COLUMNS = [
    "2\n3\n3\n1\n2",
    "2\n\n3\n\n3\n\n1\n\n2\n",
    "Ice creams\n2\n3\n3\n1\n2",
    "The diary,\n2.0,\n3.0,\n3.0,\n1.0,\n2.0,",
    "day,ice creams\n1,2\n2,3\n\n3,3\n4,1\n5,2",
    "Tag;Eis\n01.06.2002;2\n02.06.2002;3\n03.06.2002;3\n04.06.2002;1\n05.06.2002;2",
    "day eaten\nMon 2\nTue 3\nWed 3\nThu 1\nFri 2",
    '"","x"\n"1",2\n"2",3\n"3",3\n"4",1\n"5",2',
    "1,2\n2,3\n3,3\n4,1\n5,2",
    "np.array([[2], [3], [3], [1], [2]])",
    '"Hidden","Visible"\n"B",2\n"A",3\n"B",3\n"A",1\n"A",2',
    'day,obs,notes\n1,2,\n2,3,"It was hot,\nso we swam."\n3,3,\n4,1,\n5,2,',
]
LONG = [
    "sequence,obs\na,1\na,2\nb,12\nb,1\na,2",
    "user_id;t;event\n7;1;1\n7;2;2\n7;3;2\n9;1;12\n9;2;1",
    "Subject,Answer\nAnn,1\n,2\n,2\nBo,12\nBo,1",
    "t,obs\n1,1\n2,2\n3,2\n\n1,12\n2,1",
    'id,sequence\n1,"1,2,2"\n2,"12,1"',
    'id,seq\n1,"[1, 2, 2]"\n2,"[12, 1]"',
    "id,sequence\n1,1 2 2\n2,12 1",
]
FASTA = [">one, of two\nACG\nTAC\n\n>two\nGGTA\n", ";old comment\n>one\nACGtac\n>empty\n>two\nGG TA"]
SEQUENCES = [
    "id,sequence\n1,ACGTAC\n2,GGTA",
    "user,sequence\nAnn,ACGTAC\nAnn,GGTA",
    "sequence\nACGTAC\nGGTA",
    "# reads\nACGTAC\nGGTA",
    '"ACGTAC"\n"GGTA"',
    "ACGTAC,,\nGGTA,,",
]
READINGS = [
    *((text, "list", ["0 7 7 12", "12 0 7"]) for text in NUMBERS),
    *((text, "list", ["sun rain sun", "rain rain"]) for text in WORDS),
    *((text, "list", ["2 3 3 1 2"]) for text in COLUMNS),
    *((text, "list", ["1 2 2", "12 1"]) for text in LONG),
    *((text, "fasta", ["ACGTAC", "GGTA"]) for text in FASTA),
    *((text, "letters", ["ACGTAC", "GGTA"]) for text in SEQUENCES),
    ('["coat", "no coat"]', "list", ["coat no_coat"]),
    ('"coat" "no coat"', "list", ["coat no_coat"]),
    ("-1 +1 −1", "list", ["-1 +1 -1"]),
    ("0\n7\n7\n12", "list", ["0 7 7 12"]),
    ("H\nT\nT\n\nT\nH", "list", ["H T T", "T H"]),
    ("weather\n" + "sun\nlight rain\n" * 5, "list", [" ".join(["sun light_rain"] * 5)]),
    ("Day,Sky\nMon,sunny\nTue,rainy\nWed,sunny", "list", ["sunny rainy sunny"]),
    ("day,night\nnight,night", "list", ["day night", "night night"]),
    ("date,mm,sky\n2020-01-01,0.5,fog\n2020-01-02,0.0,sun\n2020-01-03,2.5,fog", "list", ["fog sun fog"]),
    (f"+,S1,\t\t{DNA}\n-,S2,\t{DNA[::-1]}", "letters", [DNA, DNA[::-1]]),
]


@pytest.mark.parametrize(("text", "symbols", "expected"), READINGS)
def test_the_data_shows_its_symbols_and_reads_the_same_once_that_is_saved(text, symbols, expected):
    rows = read_strings(text)
    assert (rows.reading.settled, rows.values.tolist()) == ({"symbols": symbols}, expected)
    assert read_strings(text, symbols, rows.reading.layout).values.tolist() == expected
    for named in (symbols, None):
        assert read_strings(TOPIC.data.write(rows), named).values.tolist() == expected
    scene = TOPIC.scene_type(topic="automaton", data=text, imported=True)
    assert rows_of(only_columns_in_use(scene, TOPIC.data)).values.tolist() == expected


@pytest.mark.parametrize(
    ("text", "key", "answer", "expected"),
    [
        ("day,sky,eaten\n1,hot,2\n2,cold,1\n3,hot,3", "roles.symbol", "eaten", ["2 1 3"]),
        ("day sky eaten\n1 hot 2\n2 cold 1\n3 hot 3", "roles.symbol", "eaten", ["2 1 3"]),
        ("sun,no\nsun,no\nfog,yes\nfog,no\nsun,no", "roles.symbol", 2, ["no no yes no no"]),
        ("1,2\n1,2\n2,1", "roles.symbol", [], ["1 2", "1 2", "2 1"]),
        ("sunny\nrainy\nsunny\nsunny", "roles.symbol", 1, ["sunny rainy sunny sunny"]),
        ("1264\n3356\n6612", "roles.symbol", [], ["1264", "3356", "6612"]),
        ("bird,obs\nx,a\nx,b\ny,b\ny,a", "roles.sequence", "bird", ["a b", "b a"]),
        ("bird,obs\nx,a\nx,b\ny,b\ny,a", "roles.sequence", [], ["a b b a"]),
        ("0,1,2\n2,1,0\n0,0,1", "header", 0, ["0 1 2", "2 1 0", "0 0 1"]),
        ("fog\nsun\nrain\nsun\nsun\nrain", "header", 1, ["sun rain sun sun rain"]),
    ],
)
def test_a_doubt_names_the_key_that_settles_it(text, key, answer, expected):
    with pytest.raises(DoubtError) as raised:
        read_strings(text)
    assert raised.value.doubt.key == key
    assert str(answer) in raised.value.doubt.answers
    layout = Layout(header=answer) if key == "header" else Layout(roles={key.removeprefix("roles."): answer})
    assert read_strings(text, None, layout).values.tolist() == expected


@pytest.mark.parametrize(
    "text",
    [
        "233232322313",
        "331\n122\n313",
        "0110\n1\n10",
        "011 100 101",
        "abb aaa\nabab\nbbab",
        "ab\nab\nba\nab\nba\nba",
        "cat\ndog\nhen",
        "abb\naaa\naaa\nbbb\nbbb",
        "the word is\nthe old cat",
        "a b a\nb b",
        "the 2 dogs\nthe old cat",
        "#ab#\n#b#",
        "[ab][ba]\n[[a]]",
        "(())\n()",
        "><>\n<<>",
        "Well, yes; or no,\nsaid he.",
        "Yes, no, maybe.",
        "one fish,\ntwo fish,\nred fish,",
        "Chapter 1\nIt was late, and the lamp, which was old, went out.\nWe slept, at last.",
        "The sea was calm, and grey\nThe keeper woke, at dawn\nHe lit the lamp, again",
    ],
)
def test_letters_and_prose_stay_letters(text):
    rows = read_strings(text)
    assert (strings.symbols_of(rows), rows.values.tolist()) == ("letters", text.split("\n"))
    assert rows.reading.layout.separator is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("-0,52 1,14", "decimals with commas"),
        ("0,5\n-1,25\n2\n2,75", "decimals with commas"),
        (",7,7\n1,2,3\n3,2,1", "line 1: a symbol is missing"),
        ("1,2,,3", "line 1: a symbol is missing"),
        ("day,obs\n1,2\n2,\n3,1", "line 3: a symbol is missing"),
        ("[1 2 3 ... 3 2 1]", "a symbol is missing"),
        ("0 7 x 12", "'x' stands among numbers"),
        ("obs\n1\n2\n2\nTotal", "'Total' stands among numbers"),
        ("id,sequence\n1,ab\n2,\n3,b", "line 3: this row has no string"),
        (">one\nACGT\n61 ACGT", "line 3: '6' is no letter"),
        ("['a', ',', 'b']", "has a separator"),
    ],
)
def test_what_is_unclear_is_refused_by_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_strings(text)


@pytest.mark.parametrize(
    ("text", "symbols", "names", "notices"),
    [
        ("0 7 12", "letters", "0 1 2 7", ["symbols"]),
        ("t,obs\n1,2\n2,2", "letters", ", 1 2 b o s t", ["symbols"]),
        ("3 1 3", "letters", "1 3", []),
        ("0 7 12", "words", "0 12 7", []),
        ("a, b", "words", "a, b", ["symbols"]),
        ("-0.52 1.0", "words", "-0.52 1.0", []),
        ("-0.52 1.0", "list", "-0.52 1", ["literal"]),
        ("the old cat\nthe cat", "list", "cat old the", []),
        ("obs\nNaN\n1\n2", "list", "1 2 NaN", ["literal"]),
        ("1,NA,2", "list", "1 2 NA", ["literal"]),
    ],
)
def test_the_scenes_own_symbols_win(text, symbols, names, notices):
    rows = read_strings(text, symbols)
    assert (rows.names, [notice.kind for notice in rows.notices]) == (tuple(names.split()), notices)


@pytest.mark.parametrize(
    ("text", "summary"),
    [
        ("0 7 7 12\n12 0 7 7", "2 strings, 8 symbols; 3 different whole numbers"),
        ("abba", "1 string, 4 symbols; 2 different letters"),
        (FASTA[0], "2 strings, 10 symbols; 4 different letters, from FASTA; 2 names left out"),
        (COLUMNS[5], "1 string, 5 symbols; 3 different whole numbers; Eis as symbol; Tag left out"),
    ],
)
def test_the_summary(text, summary):
    assert read_strings(text).reading.summary == summary


@pytest.mark.parametrize(
    "text",
    [
        "sun,rain,fog\n",
        "sun,rain,sun\nrain,rain,sun",
        COLUMNS[4],
        "day,sky,n\n1,hot,2\n2,cold,1\n3,hot,2",
        *LONG[:2],
    ],
)
def test_lists_and_tables_of_symbols_stay_on_this_tab(text, tmp_path):
    (path := tmp_path / "a.csv").write_text(text)
    for opened in (file_import(path, "automaton", TOPICS), pasted_import(text, "automaton", TOPICS)):
        assert (opened.topic.name, opened.key) == ("automaton", "data")


@pytest.mark.parametrize(
    "text",
    [
        "a b ||| x y\na c ||| x z",
        "the quick brown fox jumps\tle renard brun saute vite\n" * 6,
        "height,age\n1.5,20\n1.75,20",
        "word,count\nquick,5\nbrown,3\nfoxes,2\njumpy,2",
        "label,text\npos,what a fine film: 10/10!\nneg,dull from start to end\npos,I would see it again",
    ],
)
def test_other_topics_data_is_not_claimed(text):
    assert TOPIC.opening.claim(text) == Claim.NONE


def test_of_two_columns_of_strings_one_is_taken():
    text = f"forward,reverse\n{DNA},{DNA[::-1]}\n{DNA},{DNA[::-1]}\n{DNA[1:]},{DNA[2:]}"
    assert read_strings(text, None, Layout(guess=True)).reading.unused == ("forward",)


def test_fasta_is_known_on_any_tab():
    scene = pasted_import(FASTA[0], "coins", TOPICS).document().scene
    assert (rows_of(scene).names, scene.model) == (tuple("ACGT"), "hmm")
    run = Run(TOPICS["automaton"], scene, rows_of(scene))
    scenes = scene, random_machine(run, Position(), k=3), structs.replace(scene, machine=None)
    states = [" ".join(blueprint_of(each, run.rows).states) for each in scenes]
    assert states == ["S1 S2", "S1 S2 S3", "A B"]


def test_another_column_can_be_chosen_and_the_rest_is_not_saved():
    opened = pasted_import("name,sky,obs\nAnn,hot,2\nBo,cold,1\nCy,hot,2", "automaton", TOPICS)
    scene = only_columns_in_use(opened.with_role(1, "symbol").scene(), TOPIC.data)
    assert (scene.data, rows_of(scene).values.tolist()) == ("sky\nhot\ncold\nhot\n", ["hot cold hot"])


def test_what_is_sampled_is_not_read_as_the_table_was():
    run = run_of(pasted_import(COLUMNS[5], "automaton", TOPICS).scene()).finish()
    scene = editing.sampled(run, Position(), Sampling(strings=2, length=3), learn_back=False)
    assert [len(string.split()) for string in rows_of(scene).values.tolist()] == [3, 3]


@pytest.mark.parametrize(("text", "symbols"), [("1,2,3,4,5,6", "list"), ("1\n2\n3\n4\n5\n6", "list")])
def test_the_limits_hold_in_every_form(text, symbols, monkeypatch):
    monkeypatch.setattr(strings, "MAX_SYMBOLS", 5)
    assert len(read_strings(text[:-2], symbols)) == 1
    with pytest.raises(InputError, match="the limit is"):
        read_strings(text, symbols)


@pytest.mark.parametrize("data", ["0, 7, 7, 12", "obs\n0\n7\n7\n12"])
@pytest.mark.parametrize("added", ["12, 0.0, 7, 30", ["12 0 7 30"]])
def test_an_edit_is_cut_as_the_data_was(data, added):
    run = automaton(data, model="hmm", k=1, edit=[{"after": 0, "add": added}])
    assert reported(run)["emissions"]["A"] == pytest.approx(
        {"0": 2 / 8, "7": 3 / 8, "12": 2 / 8, "30": 1 / 8}
    )
    shown = em_editing.data_text(run, Position(2))
    assert em_editing.typed(run, Position(2), shown) == run.scene
    assert rows_of(editing.random_machine(run, Position(2))).values.tolist() == ["0 7 7 12", "12 0 7 30"]


def test_a_typed_machine_with_words_keeps_the_list():
    run = automaton("sun, rain, sun", model="hmm")
    scene = editing.typed(run, Position(), "initial A 1\ntransition A A\nemission A sun\nemission A rain")
    assert objectives(run_of(scene).finish())[0] == pytest.approx(3 * math.log(0.5))


@pytest.mark.parametrize(("data", "symbol"), [("12, 12", "12"), ("", "12"), ("111", "1")])
def test_sampled_strings_are_not_guessed_at(data, symbol):
    run = automaton(data, machine=f"q {symbol} q 1")
    scene = editing.sampled(run, Position(), Sampling(strings=4, length=1), learn_back=False)
    assert rows_of(scene).values.tolist() == [symbol] * 4


def test_choosing_other_symbols_reads_the_text_again():
    run = automaton("day,obs\n1,2\n2,12", symbols="letters")
    scene = editing.with_symbols(run, Position(), None)
    assert rows_of(scene).values.tolist() == ["2 12"]
