import csv
import re

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from core.cli.command import named_document
from core.lessons.lesson import read_lesson
from core.registry import TOPICS
from core.worksheets.choosing import chosen
from core.worksheets.exercise import Answer, Reasons, Table
from core.worksheets.homework import Homework
from core.worksheets.students import Student
from core.worksheets.variants import begun
from gui.export.progress import unwatched
from gui.picture.marks import Text
from gui.qt.dialogs import FolderDialog
from gui.qt.export.progress import Cancelled
from gui.qt.export.worksheet import problem_on, write_homework
from gui.qt.export.worksheet_dialog import WorksheetDialog
from gui.qt.export.worksheet_offers import offers_of
from gui.worksheets.cells import Cells
from gui.worksheets.layout import _parts, pages_of
from gui.worksheets.paper import Paper
from main import main


def pages(path):
    return len(re.findall(rb"/Type /Page\b", path.read_bytes()))


def run_of(topic, number=1, *overrides):
    return begun(TOPICS[topic], named_document(topic, overrides, number).scene)


def homework_on(run, title="Title", **keys):
    return Homework(title, chosen([problem_on(title, run, bool)], None, None), **keys)


def drawn(run, is_key, title="Title", **keys):
    homework = homework_on(run, title, **keys)
    return [
        placed for page in pages_of(homework, next(homework.copies()), is_key, bool) for placed in page[:-1]
    ]


def texts(strips):
    return [mark.text for _, strip in strips for mark, _ in strip.marks.values() if isinstance(mark, Text)]


def test_the_command_starts_each_variant_on_a_new_page_and_can_be_repeated(qapp, tmp_path):
    out = tmp_path / "a.pdf"
    for count in (2, 3):
        assert main(["worksheet", "coins", str(out), "--scene", "4", "--variants", str(count)]) == 0
        assert pages(out) % count == pages(tmp_path / "a-key.pdf") % count == 0 < pages(out)


def test_a_bad_name_is_refused(qapp, tmp_path, capsys):
    assert main(["worksheet", "coins", str(tmp_path / "a.svg")]) == 2
    assert "must end in .pdf" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("topic", "number", "answer", "in_figure"),
    [("automaton", 1, "0.575", "1.00"), ("parsing", 1, "0.0045", "gunman"), ("points", 3, "°", "x")],
)
def test_only_the_key_has_the_answers(qapp, topic, number, answer, in_figure):
    run = run_of(topic, number)
    sheet, key = drawn(run, is_key=False), drawn(run, is_key=True)
    assert texts(key).count(answer) > texts(sheet).count(answer)
    assert answer == "°" or answer not in texts(sheet)
    assert {"Name", in_figure} <= set(texts(sheet))
    assert all(y + strip.rect.height <= Paper("a4").room + 1 for y, strip in sheet)


def test_users_text_stays_text(qapp):
    names = ["<b>", "& %", r"\input", "=1+1", "कमल}"]
    table = "{" + ", ".join(f"'{name}' = 0.2" for name in names) + "}"
    run = run_of("bayes", 2, f"priors={table}", f"likelihoods={table}")
    assert {*names, "<i>{"} <= set(texts(drawn(run, is_key=True, title="<i>{")))


@pytest.mark.parametrize("keys", [{"variants": 5}, {"students": [*map(Student, "ABCDE")]}])
def test_cancelling_writes_nothing(qapp, tmp_path, keys):
    def cancel(done, total):
        if (done, total) == (1, 5):
            raise Cancelled

    (mine := tmp_path / "a.pdf").write_bytes(b"mine")
    with pytest.raises(Cancelled):
        write_homework(
            homework_on(run_of("bayes"), **keys),
            mine if "variants" in keys else tmp_path / "new",
            cancel,
            str,
        )
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"mine"]


def test_a_topic_without_an_exercise_asks_its_panel(qapp, tmp_path, monkeypatch):
    monkeypatch.setattr("core.em.topic.find_spec", lambda _: None)
    write_homework(homework_on(run_of("bayes", 1)), tmp_path / "a.pdf", unwatched, str)
    assert pages(tmp_path / "a.pdf") == 1


def test_the_menu_takes_variants_and_a_seed(lecturer, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, **__: (str(tmp_path / "class"), ""))
    lecturer.open_example("coins", "One coin")
    lecturer.window.commands["Worksheet…"].trigger()
    dialog = lecturer.window.findChild(WorksheetDialog)
    QTest.keyClicks(dialog.variants, "2")
    dialog.seed.selectAll()
    QTest.keyClicks(dialog.seed, "7")
    assert dialog.seed.value() == 7
    QTest.keyClick(dialog.seed, Qt.Key.Key_Return)
    assert lecturer.tab.state.flash.text == "Wrote class.pdf, and its key class-key.pdf."
    assert pages(tmp_path / "class.pdf") == 2


LESSON = """format = 2
title = "Week 3"
scene = [
    { topic = "slide", title = "Welcome", text = "Hello" },
    { topic = "coins", title = "Coins", k = 2, data = "HHT\\nTTH\\nHHH" },
    { topic = "coins", title = "Again", k = 2, data = "HHT\\nTTH\\nHHH", step = "M2" },
    { topic = "points", title = "Empty" },
    { topic = "coins", title = "Just one", k = 1, data = "HHT" },
]
"""


@pytest.fixture
def files(tmp_path):
    (tmp_path / "week.toml").write_text(LESSON)
    (tmp_path / "names.csv").write_text("name\nAnn Lee\nann lee\n=SUM(A1)\n", encoding="utf-8")
    return str(tmp_path / "week.toml"), str(tmp_path / "names.csv")


def test_a_class_gets_a_pdf_each_and_nothing_is_replaced(qapp, files, tmp_path, capsys):
    out = tmp_path / "out"
    command = ["worksheet", files[0], str(out), "--all", "--students", files[1], "--paper", "letter"]
    assert main(command) == 0
    assert re.findall(r"Passed over scene (\d)", capsys.readouterr().out) == ["1", "3", "4"]
    assert sorted(path.name for path in out.iterdir()) == ["answers.csv", "keys", "students"]
    sheets = sorted(path.name for path in (out / "students").iterdir())
    assert sheets == ["ann-lee-2-worksheet.pdf", "ann-lee-worksheet.pdf", "sum-a1-worksheet.pdf"]
    assert b"612.000000 792.000000" in (out / "students" / sheets[0]).read_bytes()
    rows = list(csv.DictReader((out / "answers.csv").read_text("utf-8-sig").splitlines()))
    assert {row["name"] for row in rows} == {"Ann Lee", "ann lee", "'=SUM(A1)"}
    assert sorted({row["file"] for row in rows}) == sheets
    assert max(len(digits) for row in rows for digits in re.findall(r"[1-9]\d*", row["answer"])) == 12
    (out / "answers.csv").write_text("my marks")
    assert main(command) == 2
    assert "choose another folder" in capsys.readouterr().err
    assert (out / "answers.csv").read_text() == "my marks"


def test_namesakes_without_ids_get_a_file_each_and_are_named(qapp, tmp_path):
    homework = homework_on(run_of("coins", 4), students=[Student("Ann Lee")] * 2)
    said = write_homework(homework, tmp_path, unwatched, str)
    assert "same numbers as another: Ann Lee. Numbers follow from the name, so give namesakes an id" in said
    assert [len(list((tmp_path / name).iterdir())) for name in ("students", "keys")] == [2, 2]


def test_a_students_sheet_names_nobody_else_and_not_the_seed(qapp):
    said = " ".join(
        texts(drawn(run_of("bayes"), False, students=[Student("कमल", "17"), Student("Bob")], seed=4321))
    )
    assert "कमल · 17" in said
    assert "Bob" not in said
    assert "4321" not in said


def test_formulas_can_be_left_to_the_key(qapp):
    run = run_of("coins", 4)
    assert len(drawn(run, False, has_formulas=False)) < len(drawn(run, False))
    assert texts(drawn(run, True, has_formulas=False)) == texts(drawn(run, True))


@pytest.mark.parametrize("name", ["new", "old"])
def test_a_typed_folder_may_be_new(qapp, tmp_path, name):
    (tmp_path / "old").mkdir()
    dialog = FolderDialog(None, "", str(tmp_path))
    QTimer.singleShot(0, lambda: (QTest.keyClicks(dialog.name, f"{name}\r"), dialog.close()))
    assert dialog.ask() == tmp_path / name


def test_the_dialog_previews_the_chosen_scenes_and_writes_for_a_list(lecturer, files, tmp_path, monkeypatch):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "answers.csv").write_text("my marks")
    monkeypatch.setattr(FolderDialog, "ask", lambda _: tmp_path / "out")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_, **__: (files[1], ""))
    lecturer.drop(tmp_path / "week.toml")
    lecturer.window.commands["Worksheet…"].trigger()
    dialog = lecturer.window.findChild(WorksheetDialog)
    QTest.mouseClick(dialog.everything, Qt.MouseButton.LeftButton)
    dialog.questions.settle()
    assert sorted(dialog.questions.passed_over) == [0, 2, 3]
    dialog.questions.setCurrentItem(dialog.questions.scenes[1].child(0))
    QTest.keyClick(dialog.questions, Qt.Key.Key_Space)
    QTest.mouseClick(dialog.students, Qt.MouseButton.LeftButton)
    dialog.redraw()
    shown = " ".join(text for page in dialog.preview.pages for text in texts(page))
    assert all(words in shown for words in ("Week 3", "Ann Lee", "Just one", "Done for you: E-step"))
    QTest.mouseClick(dialog.save, Qt.MouseButton.LeftButton)
    assert "it has answers.csv already" in dialog.summary.text()
    (tmp_path / "out" / "answers.csv").rename(tmp_path / "out" / "marks.csv")
    QTest.mouseClick(dialog.save, Qt.MouseButton.LeftButton)
    assert (tmp_path / "out" / "marks.csv").read_text() == "my marks"
    assert lecturer.tab.state.flash.text.startswith("Wrote 3 worksheets")
    assert len(list((tmp_path / "out" / "keys").iterdir())) == 3


def test_a_table_stands_beside_a_table_but_never_over_what_came_between():
    cells, table = Cells(None, filled=False), Table(["a"], [["b"]])
    assert len(_parts(cells, [table, table])) == 1
    assert len(_parts(cells, [table, Reasons(Answer("c")), table])) == 3


def test_a_large_scene_of_the_lesson_tries_its_restarts_in_the_worker(lecturer, tmp_path, monkeypatch):
    trials = r"HHHT\nTTTH\n" * 10_000
    scenes = 'topic = "coins"\ndata = "HT"', f'topic = "coins"\nrestarts = 3\ndata = "{trials}"'
    (path := tmp_path / "week.toml").write_text("".join(f"[[scene]]\n{scene}\n" for scene in scenes))
    expected = begun(TOPICS["coins"], read_lesson(path).scene(2, TOPICS)).iterations[0].learned
    lecturer.drop(path)
    monkeypatch.setattr("core.em.run._score", None)  # In this process only.
    offers, _ = offers_of(lecturer.workspace)
    assert offers[1].pose(bool).run.iterations[0].learned["heads"].tolist() == expected["heads"].tolist()
