import gzip
import shutil
from pathlib import Path

import pytest

from core.base.errors import InputError
from core.lessons import opening
from core.lessons.lesson import check_scene
from core.lessons.opening import file_import, pasted_import
from core.lessons.unpacking import is_lesson_file
from core.registry import TOPICS
from tests.core.runs import rows_of


@pytest.mark.parametrize(
    ("text", "current", "topic"),
    [
        ("HHT\nTTH", "points", "coins"),
        ("1.5\t2\n3\t4", "coins", "points"),
        ("1 0\n0 1", "coins", "coins"),
        ("1 0\n0 1", "points", "points"),
    ],
)
def test_text_goes_to_the_present_tab_if_that_can_read_it(text, current, topic):
    assert pasted_import(text, current, TOPICS).document().scene.topic == topic


@pytest.mark.parametrize("current", ["coins", "points"])
@pytest.mark.parametrize("text", ["HH\nTT\nHT\nHx\nTT", "x,y\n1,2\n3,4\n5,oops\n6,7"])
def test_the_error_is_that_of_the_topic_that_it_is_for(text, current):
    with pytest.raises(InputError, match="Pasted text, line 4"):
        pasted_import(text, current, TOPICS).document()


def test_a_small_file_is_kept_inside_the_scene_and_a_large_one_by_name(tmp_path):
    (path := tmp_path / "table.CSV").write_text("1,0\n0,1\n")
    scene = file_import(path, "coins", TOPICS).document().scene
    assert (scene.topic, scene.data, scene.data_file) == ("coins", "1,0\n0,1\n", None)
    path.write_text("1,2\n" * opening.SMALL_BYTES)
    scene = file_import(path, "coins", TOPICS).document().scene
    assert (scene.topic, scene.data, scene.data_file) == ("points", None, str(path))


def test_lessons_are_told_from_data():
    names = ["a.toml", "a.TOML.gz", "a.csv", "toml"]
    assert [is_lesson_file(Path(name)) for name in names] == [True, True, False, False]
    assert opening.is_lesson_text("format = 1\n [[ scene ]]\n")
    assert not opening.is_lesson_text("scene,take\n1,2\n")


@pytest.mark.parametrize(
    ("text", "current", "keys"),
    [
        ("q a r 0.5\nq b q 0.5", "points", {"data": None, "model": "arcs", "symbols": "letters"}),
        ("initial N 1\nemission N dog 1", "coins", {"data": None, "model": "hmm", "symbols": "words"}),
        ("the quick brown fox jumps " * 4, "coins", {"machine": None, "model": "hmm", "symbols": "text"}),
        ("the 2 dogs\nthe old cat", "automaton", {"machine": None}),
        ("HHT\nTTH", "automaton", {"data": "HHT\nTTH"}),
    ],
)
def test_machines_and_strings_open_as_an_automaton(text, current, keys):
    scene = pasted_import(text, current, TOPICS).document().scene
    assert (scene.topic, {key: getattr(scene, key) for key in keys}) == ("automaton", keys)


ERRORS = "abandonned->abandoned\nquizes->quizzes\njewllery->jewellery\nmispeled->misspelled, misapplied\n" * 6
PROSE = "the quick brown fox jumps over the lazy dog "


@pytest.mark.parametrize(
    ("text", "current", "topic", "key"),
    [
        *((ERRORS, current, "spelling", "errors") for current in ("coins", "points", "spelling", "bayes")),
        ("cat 5\nbat 3", "coins", "spelling", "words"),
        ("my friend 5\nmy cat 3", "spelling", "spelling", "bigrams"),
        ("aple", "spelling", "spelling", "input"),
        (PROSE * 50, "spelling", "spelling", "words"),
        (PROSE * 50, "bayes", "automaton", "data"),
        ("x,y\n1.5,2\n3,4", "spelling", "points", "data"),
    ],
    ids=lambda text: text[:12],
)
def test_lists_and_text_for_spelling(text, current, topic, key):
    scene = pasted_import(text, current, TOPICS).document().scene
    assert (scene.topic, getattr(scene, key)) == (topic, text)


@pytest.mark.parametrize(
    ("name", "content", "current", "key"),
    [
        ("a.txt", lambda: ERRORS.encode() * 700, "coins", "errors"),
        ("a.txt", lambda: (ERRORS * 700).encode("utf-16"), "spelling", "errors"),
        ("a.txt.gz", lambda: gzip.compress(ERRORS.encode() * 700), "spelling", "errors"),
        ("a.csv", lambda: b"word,count\r\n" + b"cat,5\r\n" * 50_000, "spelling", "words"),
        ("a.txt", lambda: b"Title\n" + PROSE.encode() * 8000, "spelling", "words"),
    ],
)
def test_a_large_file_is_known_by_its_beginning(name, content, current, key, tmp_path):
    (path := tmp_path / name).write_bytes(content())
    scene = file_import(path, current, TOPICS).document().scene
    assert (scene.topic, scene.files, getattr(scene, key)) == ("spelling", {key: str(path)}, None)


def test_a_large_file_that_no_topic_knows_is_refused_by_a_tab_without_data(tmp_path):
    (path := tmp_path / "a.txt").write_bytes(b"?!@$%^&*(){}<>~+\n" * 20_000)
    with pytest.raises(InputError, match="go to the tab"):
        file_import(path, "bayes", TOPICS).document()


def test_an_empty_file_is_called_empty_and_a_table_of_two_languages_is_parallel_text(tmp_path):
    path = tmp_path / "pairs.csv"
    path.write_text(" \n")
    with pytest.raises(InputError, match="nothing in it"):
        file_import(path, "tagging", TOPICS).document()
    path.write_text("French,English\nla maison,the house\nune fleur,a flower\n")
    assert file_import(path, "coins", TOPICS).document().scene.topic == "translation"


def test_pairs_whose_left_sides_repeat_stay_in_translation():
    text = "Go.\tVa vite là-bas\nGo.\tEn route mon ami\nRun.\tCours plus vite\nRun.\tPrenez vos jambes\n"
    assert [pasted_import(text, tab, TOPICS).document().scene.topic for tab in ("translation", "coins")] == [
        "translation",
        "sentiment",
    ]


def test_a_table_of_raters_opens_on_their_tab_whatever_else_it_has(tmp_path):
    rows = "".join(f"S{n},s{n}@example.org,pass,fail,pass,remark {n}\n" for n in range(8))
    (path := tmp_path / "a.csv").write_text(f"Student,Email,TA1,TA2,TA3,Remarks\n{rows}")
    scene = file_import(path, "liars", TOPICS).document().scene
    assert (scene.topic, rows_of(scene).names) == (
        "liars",
        ("question", "TA1", "TA2", "TA3"),
    )


def test_the_header_of_a_named_file_names_its_languages(tmp_path):
    (path := tmp_path / "a.csv").write_text("English,French\nthe house,la maison\n")
    scene = check_scene({"topic": "translation", "data_file": str(path)}, tmp_path, TOPICS)
    assert scene.language_names(rows_of(scene)) == ("English", "French")


def test_a_lesson_packed_with_its_images_is_not_taken_for_data(tmp_path):
    (folder := tmp_path / "work").mkdir()
    (folder / "week.toml").write_text('[[scene]]\ntopic = "coins"\ndata = "HHT"\n')
    (folder / "hairpin.png").write_bytes(b"\x89PNG\r\n\x1a\n")
    packed = Path(shutil.make_archive(tmp_path / "work", "zip", folder))
    for path, place in (packed, "work-2"), (folder, "work"):
        assert opening.opened_path(path, "automaton", {}, TOPICS) == tmp_path / place / "week.toml"
    packed.write_bytes(packed.read_bytes().replace(b"week.toml", b"weak.toml", 1))
    with pytest.raises(InputError, match="damaged"):
        opening.opened_path(packed, "automaton", {}, TOPICS)
    assert not (tmp_path / "work-3").exists()
    (folder / "genes.fa").write_text(">one\nACGT\n")
    assert rows_of(opening.opened_path(folder, "coins", {}, TOPICS).document().scene).names == tuple("ACGT")
