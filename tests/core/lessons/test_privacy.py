"""What a saved lesson, and a copy for students, must not hold."""

import json
import tomllib
from pathlib import Path

import pytest
from msgspec import structs
from PIL import ExifTags, Image

from core.base.errors import InputError
from core.cli.report import report
from core.em import editing
from core.em.position import Position
from core.lessons import copying
from core.lessons.backup import decode_backup
from core.lessons.copying import Included, copy_of, named_files
from core.lessons.document import Document
from core.lessons.lesson import check_scene, parse_lesson, read_lesson
from core.lessons.open_lesson import EMPTY, OpenLesson
from core.lessons.opening import file_import
from core.lessons.privacy import only_columns_in_use
from core.lessons.saving import save_lesson
from core.registry import TOPICS, run_of
from core.slides.images import copies_to_hand_out
from tests.core.runs import rows_of, save_document

MARKS = """Name,Email,Quiz,Exam,Age,Remark
Asha,asha@example.org,7,61,19,secret one
Ben,ben@example.org,,48,22,secret two
Chen,chen@example.org,9,88,23,secret three
Dev,dev@example.org,4,35,21,secret four
"""
TABLES = {
    "points": MARKS,
    "coins": "t1,t2,t3,remark\nH,T,H,secret one\nT,T,H,secret two\nH,H,H,secret three\n",
    "liars": "question,A,B,C,D,E,comment\n"
    + "".join(f"q{n},yes,no,yes,no,no,secret {n}\n" for n in range(6)),
    "translation": "French,English,Note\nLa maison.,The house.,secret one\nL'eau,The water,secret two\n",
    "senses": "language,word,count,senses,by\nen,bank,3,shore money,secret\nit,riva,2,shore,secret\n",
    "sentiment": "email,label,text\nsecret@a.org,pos,A fine film\nsecret@b.org,neg,A dull film\n"
    "secret@c.org,pos,So very fine\n",
}


def objective(scene):
    return run_of(scene).finish().iterations[-1].last.expectation.objective


def numbers(scene):
    reported = report(run_of(scene).finish())
    return reported["iterations"], reported.get("score")


def opened(folder, text, topic="points"):
    (path := folder / "class.csv").write_text(text)
    return file_import(path, topic, TOPICS).document()


@pytest.mark.parametrize("topic", TABLES)
def test_a_lesson_holds_only_the_columns_in_use_and_gives_the_same_numbers(tmp_path, topic):
    document = opened(tmp_path, TABLES[topic], topic)
    assert document.scene.topic == topic
    save_document(document, path := tmp_path / "a.toml")
    assert "secret" not in path.read_text()
    assert numbers(read_lesson(path).scene(1, TOPICS)) == numbers(document.scene)
    assert not document.unsaved


def test_a_table_of_misspellings_is_saved_without_who_made_them():
    text = "pupil,wrong,right\nsecret,cta,cat\nsecret,bta,bat\n"
    scene = check_scene(
        {"topic": "spelling", "words": "cat 5\nbat 3", "errors": text, "imported": True}, Path(), TOPICS
    )
    assert only_columns_in_use(scene, TOPICS[scene.topic].data).errors == "wrong,right\ncta,cat\nbta,bat\n"
    assert numbers(only_columns_in_use(scene, TOPICS[scene.topic].data)) == numbers(scene)


def test_the_lesson_editor_saves_no_more(tmp_path):
    lesson, scene = OpenLesson(EMPTY, tmp_path, TOPICS), opened(tmp_path, MARKS).scene
    lesson.insert(0, scene)
    lesson.insert(1, structs.replace(scene, data="1,2\n"))
    lesson.put(1, scene, lesson.slots[1].origin)
    (folder := tmp_path / "week 1").mkdir()
    save_lesson(lesson, folder / "a.toml")
    for table in read_lesson(folder / "a.toml").tables:
        assert (table["source"], table["data"].split("\n")[:2]) == ("../class.csv", ["Quiz,Exam", "7,61"])


def test_edits_name_the_same_rows_once_the_other_columns_are_gone(tmp_path):
    document = opened(tmp_path, MARKS)
    scene = editing.edited(run_of(document.scene).finish(), Position(), remove=[3])
    save_document(Document(scene, document.origin), path := tmp_path / "a.toml")
    saved = read_lesson(path).scene(1, TOPICS)
    assert run_of(saved).model(Position().moment).rows.values.tolist() == [[7, 61], [4, 35]]


def test_a_pinned_run_holds_no_other_columns_either(tmp_path):
    document = opened(tmp_path, MARKS)
    pin = structs.replace(document.scene, columns=("Exam", "Age"), title="")
    save_document(
        Document(structs.replace(document.scene, pins={"A": pin}), document.origin),
        path := tmp_path / "a.toml",
    )
    assert "secret" not in path.read_text()
    assert objective(read_lesson(path).scene(1, TOPICS).pins["A"]) == objective(pin)


def test_columns_headed_by_years_keep_their_names(tmp_path):
    document = opened(tmp_path, "country,2019,2020\nA,1.5,2\nB,3,4\nC,5,7\n")
    save_document(document, path := tmp_path / "a.toml")
    rows = rows_of(read_lesson(path).scene(1, TOPICS))
    assert (rows.names, rows.values.tolist()) == (("2019", "2020"), [[1.5, 2], [3, 4], [5, 7]])


@pytest.mark.parametrize("names", ["# of visits,age", "age,2020", "2019,Total", "-,?"])
def test_a_table_is_read_back_whatever_its_headings(names):
    text = f"who,{names},one,two\nA,1.5,2,0,0\nB,3,4,0,1\nC,5,7,1,0\n"
    scene = check_scene(
        {"topic": "points", "data": text, "columns": [2, 3], "imported": True}, Path(), TOPICS
    )
    assert rows_of(
        only_columns_in_use(scene, TOPICS[scene.topic].data),
    ).values.tolist() == [[1.5, 2], [3, 4], [5, 7]]


def test_tagged_counts_are_saved_without_who_made_them():
    keys = {"data": TABLES["senses"], "test": "word,sense,count,by\nbank,shore,4,secret\n", "imported": True}
    scene = check_scene({"topic": "senses", **keys}, Path(), TOPICS)
    assert "secret" not in only_columns_in_use(scene, TOPICS[scene.topic].data).test
    assert numbers(only_columns_in_use(scene, TOPICS[scene.topic].data)) == numbers(scene)


def test_added_rows_follow_the_table_as_it_is_saved():
    edit = [{"after": 0, "add": "l,l,l"}, {"after": 1, "add": "r,l,r"}]
    scene = check_scene(
        {"topic": "liars", "data": "A,B,C\nl,r,l\nr,r,l", "edit": edit, "imported": True}, Path(), TOPICS
    )
    assert numbers(only_columns_in_use(scene, TOPICS[scene.topic].data)) == numbers(scene)


def test_a_table_in_an_old_backup_is_cut_too():
    document = {"scene": {"topic": "points", "data": MARKS}, "name": "class.csv", "path": None, "number": 1}
    backup = {"format": 1, "work": [document | {"table": {}, "on_stage": True}]}
    (opened,) = decode_backup(json.dumps(backup).encode(), TOPICS).on_stage
    assert "secret" not in only_columns_in_use(opened.scene, TOPICS[opened.scene.topic].data).data


def test_columns_that_a_lesson_already_holds_stay(tmp_path):
    (path := tmp_path / "a.toml").write_text(
        f'format = 1\n[[scene]]\ntopic = "points"\ndata = """{MARKS}"""\n'
    )
    document = OpenLesson.read(path, TOPICS).document(0)
    run = run_of(document.scene).finish()
    save_document(Document(editing.typed(run, Position(), MARKS.replace("61", "62")), document.origin), path)
    assert read_lesson(path).scene(1, TOPICS).data == MARKS.replace("61", "62")


LESSON = """format = 2
# The answer is 7.
[[scene]]
topic = "points"
title = "Marks"
notes = "Ask the back row"
data_file = "class.csv"  # from the office
source = "../office/all.csv"
pins.A.seed = 4242
drafts.data = { text = "half typed" }

[[scene]]
topic = "automaton"
data_file = "../diary.txt"

[[scene]]
topic = "automaton"
data_file = "link.txt"

[[scene]]
topic = "automaton"
data_file = ".hidden/key.txt"
"""


@pytest.fixture
def lesson(tmp_path):
    (folder := tmp_path / "course" / ".hidden").mkdir(parents=True)
    (folder / "key.txt").write_text("hush")
    (tmp_path / "diary.txt").write_text("hush")
    (folder.parent / "link.txt").symlink_to(tmp_path / "diary.txt")
    (folder.parent / "class.csv").write_text(MARKS)
    (folder.parent / "a.toml").write_text(LESSON)
    return OpenLesson.read(folder.parent / "a.toml", TOPICS)


def test_only_files_in_plain_sight_beside_the_lesson_are_offered(lesson):
    assert [file.is_beside for file in named_files(lesson)] == [True, False, False, False]


def test_a_copy_has_nothing_private(lesson, tmp_path):
    beside = frozenset(file.path for file in named_files(lesson) if file.is_beside)
    text = copy_of(lesson, lesson.contents, Included(beside), tmp_path / "out").content.decode()
    assert [
        word
        for word in ("secret", "Asha", "hush", "back row", "#", "/", "half typed", "4242")
        if word in text
    ] == []
    first, second, *_ = tomllib.loads(text)["scene"]
    assert (first["title"], second["data_file"]) == ("Marks", "diary.txt")
    assert objective(parse_lesson(text, tmp_path).scene(1, TOPICS)) == objective(lesson.document(0).scene)


def test_a_copy_has_whatever_is_asked_for(lesson, tmp_path):
    files = frozenset(file.path for file in named_files(lesson)[:2])
    text = copy_of(
        lesson, lesson.contents, Included(files, True, True, True, True, True), tmp_path
    ).content.decode()
    wanted = ("secret", "hush", "back row", "The answer is 7", "from the office", "course/link.txt", "4242")
    assert [word for word in wanted if word not in text] == []


def test_a_copy_has_a_limit(lesson, tmp_path, monkeypatch):
    monkeypatch.setattr(copying, "MAX_DATA_INSIDE", 5)
    with pytest.raises(InputError, match=r"class\.csv: too large"):
        copy_of(lesson, lesson.contents, Included(frozenset([named_files(lesson)[0].path])), tmp_path)


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "tif"])
@pytest.mark.parametrize("folder", [".", "students"])
def test_a_photograph_goes_out_upright_and_without_what_the_camera_wrote(tmp_path, suffix, folder):
    exif = Image.Exif()
    exif[ExifTags.Base.Artist], exif[ExifTags.Base.Orientation] = "Owner of the camera", 6
    Image.new("RGB", (40, 20), "red").save(photo := tmp_path / f"a.{suffix}", exif=exif)
    original = photo.read_bytes()
    assert b"Owner" in original
    (tmp_path / folder).mkdir(exist_ok=True)
    copies = copies_to_hand_out([f"![a]({photo.name})"], tmp_path, tmp_path / folder)
    copies.write()
    copy = tmp_path / folder / copies.names[0]
    assert b"Owner" not in copy.read_bytes()
    with Image.open(copy) as image:
        assert image.size == (20, 40)
    assert photo.read_bytes() == original
    assert copies_to_hand_out([f"![a]({photo.name})"], tmp_path, tmp_path / folder).names == copies.names
