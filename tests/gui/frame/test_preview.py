"""Opening a file says what was understood, and a preview corrects it."""

from contextlib import suppress
from random import Random

import pytest

from core.base.errors import InputError
from core.base.layout import Layout
from core.lessons.document import save
from core.lessons.lesson import read_lesson
from core.lessons.opening import file_import
from core.registry import TOPICS
from gui.frame.preview import PreviewActions, draw_preview
from gui.host.services import host
from gui.picture.picture import Picture
from gui.picture.theme import Look
from gui.session.preview import Preview
from tests.core.mutations import mutated
from tests.core.runs import rows_of
from tests.core.samples import SAMPLES
from tests.core.test_fuzz import INPUTS
from tests.gui.lecturer import texts

GEYSER = "id,eruptions,waiting,guide\n1,3.6,79,Ann\n2,1.8,54,Bo\n3,3.3,74,Cy\n"
REVIEWS = (
    "Review;Liked;Checked\nLoved it a lot;1;y\nCold and very slow;0;y\nGreat fries here;1;n\nNot for me;0;n\n"
)


class Previewer:
    """Works the preview by real clicks."""

    def __init__(self, lecturer, folder):
        self.lecturer, self.folder, self.surface = lecturer, folder, lecturer.workspace.screen.overlay

    @property
    def is_open(self):
        return self.lecturer.workspace.screen.overlay_page is not None

    @property
    def text(self):
        return " ".join(texts(self.surface.picture))

    def drop(self, content, name="data.csv"):
        (path := self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        self.lecturer.drop(path)
        self.lecturer.settle()

    def show(self):
        self.lecturer.click("Preview", self.lecturer.tab.headline)

    def choose(self, menu, option):
        self.lecturer.click(f"{menu}:", self.surface)
        self.lecturer.choose(option)

    def accept(self):
        self.lecturer.click("Open", self.surface)
        self.lecturer.settle()


@pytest.fixture
def preview(lecturer, tmp_path):
    return Previewer(lecturer, tmp_path)


def test_a_clean_file_costs_no_click_and_says_what_was_read(lecturer, preview):
    preview.drop(GEYSER)
    assert "3 rows; eruptions across, waiting up; id and guide left out." in lecturer.headline
    assert (preview.is_open, lecturer.rows.values[0].tolist()) == (False, [3.6, 79])


def test_a_role_that_is_taken_changes_places_and_the_result_shows_at_once(lecturer, preview):
    preview.drop(GEYSER)
    preview.show()
    preview.choose("waiting", "Across")
    assert "waiting across, eruptions up" in preview.text
    preview.choose("guide", "Up")
    assert '"Ann" in column "guide" is not a number' in preview.text
    assert not any(target.name == "Open" for target in preview.surface.picture.targets)
    preview.choose("id", "Up")
    preview.accept()
    assert (preview.is_open, lecturer.rows.values[0].tolist()) == (False, [79, 1])


def test_a_doubt_opens_the_preview_and_the_answer_is_saved(lecturer, preview, tmp_path):
    preview.drop(REVIEWS)
    assert 'The label could be "Liked" or "Checked"' in preview.text
    assert lecturer.workspace.tabs.topic == "coins"
    preview.choose("Checked", "Label")
    preview.accept()
    save(lecturer.session.document, tmp_path / "a.toml", TOPICS["sentiment"])
    arrays = rows_of(read_lesson(tmp_path / "a.toml").scene(1, TOPICS)).sources["training"].arrays
    assert arrays["classes"].tolist() == ["y", "n"]
    assert "Liked" not in (tmp_path / "a.toml").read_text()


def test_escape_opens_nothing(lecturer, preview):
    before = lecturer.session.scene
    preview.drop(REVIEWS)
    lecturer.press("Esc")
    assert (preview.is_open, lecturer.session.scene) == (False, before)


def test_the_encoding_is_named_and_can_be_changed(lecturer, preview):
    preview.drop("длина дома,ширина дома\n1,5\n4,2\n".encode("cp1251"))
    assert "Windows-1251" in lecturer.headline
    preview.show()
    preview.choose("Encoding", "UTF-8")
    assert "is not UTF-8" in preview.text
    preview.choose("Encoding", "KOI8-R (Cyrillic)")
    preview.accept()
    assert lecturer.rows.names[0] == "длина дома".encode("cp1251").decode("koi8-r")


def test_the_header_and_the_tab_can_be_changed(lecturer, preview):
    preview.drop("3,10\n9,10\n4,10\n")
    assert lecturer.workspace.tabs.topic == "points"
    preview.show()
    preview.choose("Header", "Line 1")
    assert "2 rows; 3 across, 10 up" in preview.text
    preview.choose("Tab", "Coins")
    preview.accept()
    assert [trial.count("H") for trial in lecturer.rows.values] == [3, 9, 4]


def test_a_refused_file_can_be_mended_in_the_preview(lecturer, preview):
    lecturer.workspace.tabs.choose("points")
    preview.drop("a:b\n1:5\n4:2\n", "data.dat")
    assert "none is numeric" in lecturer.headline
    preview.show()
    preview.choose("Separator", "Colon")
    preview.accept()
    assert lecturer.rows.values.tolist() == [[1, 5], [4, 2]]


def test_the_drawer_leads_back_to_the_preview_and_undo_takes_a_correction_back(lecturer, preview):
    preview.drop(GEYSER)
    lecturer.press("Ctrl+E")
    lecturer.push(lecturer.field("Preview the data…"))
    preview.choose("First row", "Line 3")
    preview.accept()
    assert len(lecturer.rows) == 2
    lecturer.press("Ctrl+Z")
    assert len(lecturer.rows) == 3


def test_a_layout_lasts_while_its_table_is_typed_in_and_goes_with_it(lecturer, preview):
    preview.drop("Title\n" + GEYSER)
    lecturer.press("Ctrl+E")
    lecturer.type(lecturer.drawer.data, "Title\n" + GEYSER + "4,2.2,62,Di\n")
    assert (len(lecturer.rows), lecturer.session.scene.layout_of("data").header) == (4, 2)
    lecturer.type(lecturer.drawer.data, "1 2\n3 5\n")
    assert (lecturer.rows.values.tolist(), lecturer.session.scene.layout) == ([[1, 2], [3, 5]], {})


def test_a_file_from_the_drawer_is_asked_about_too(lecturer, preview, tmp_path, monkeypatch):
    (path := tmp_path / "held-out.csv").write_text(REVIEWS)
    monkeypatch.setattr(host.dialogs, "ask_file", lambda *_: path)
    lecturer.open_scene("sentiment", training="1: loved it\n0: cold and slow")
    lecturer.tab.panel.settings.open("test")
    assert not any(target.name.startswith("Tab:") for target in preview.surface.picture.targets)
    preview.accept()
    roles = {"label": "Liked", "text": "Review"}
    assert lecturer.session.scene.layout == {"test": Layout(separator="semicolon", header=1, roles=roles)}
    assert "4 documents in 2 classes" in lecturer.headline


def test_a_large_file_says_what_was_read_when_it_has_come(lecturer, preview):
    preview.drop("id;a;b\n" + "".join(f"{n};{n % 7},5;{n % 11}\n" for n in range(30_000)))
    lecturer.qtbot.waitUntil(lambda: "30,000 rows; a across, b up; id left out." in lecturer.headline)
    assert lecturer.session.scene.layout_of("data").decimal == "comma"


def test_the_open_dialog_lists_every_suffix(lecturer, monkeypatch):
    asked = []
    monkeypatch.setattr(host.dialogs, "ask_file", lambda _, kinds, folder: asked.append(kinds))
    lecturer.press("Ctrl+O")
    for suffix in ("toml", "csv", "xlsx", "ods", "zip", "arff", "opus", "conllu", "mrg"):
        assert f"*.{suffix}" in asked[0]


def corrected_at_random(data, dice):
    """One choice from one of its menus, and the preview drawn after it."""
    chosen, picture = [data], Picture(Look(), 1024, 768)
    picture.requests.drop_menu = lambda _, options, __, choose: choose(dice.choice(list(options)))
    draw_preview(picture, Preview(data), PreviewActions(chosen.append, print, print, print))
    dice.choice([target for target in picture.targets if ": " in target.name]).action()
    return chosen[-1]


def test_any_corrections_give_a_message_or_a_scene_that_reads_and_is_saved_the_same(lecturer, tmp_path):
    opened = 0
    for n in range(INPUTS or 40):
        dice = Random(n)
        text = dice.choice(list(SAMPLES.values())).text
        (path := tmp_path / "data.txt").write_text(mutated(text, dice) if n % 2 else text, errors="replace")
        with suppress(InputError):
            data = file_import(path, dice.choice(list(TOPICS)), TOPICS)
            for _ in range(4):
                data = corrected_at_random(data, dice)
            if data.key in data.topic.data.tables and data.can_open and data.topic.name != "spelling":
                scene = data.scene()
                before = rows_of(scene).values.tolist()
                try:
                    save(data.document(), tmp_path / f"{n}.toml", data.topic)
                    after = rows_of(read_lesson(tmp_path / f"{n}.toml").scene(1, TOPICS)).values.tolist()
                except InputError as error:
                    after = error
                assert after == before, (n, scene)
                opened += 1
    assert opened > 2


def test_keys_work_the_preview_and_not_the_scene_behind_it(lecturer, preview):
    preview.drop(GEYSER)
    preview.show()
    for key in ("Ctrl+Z", "Down", "PgDown"):
        lecturer.press(key)
    assert (preview.is_open, len(lecturer.rows), lecturer.session.position.stop) == (True, 3, 0)
    lecturer.press("Return")
    assert not preview.is_open
    lecturer.press("PgDown")
    assert lecturer.session.position.stop == 1


def test_the_encoding_can_be_changed_later_and_the_cost_is_named(lecturer, preview):
    preview.drop("длина дома,ширина дома\n1,5\n4,2\n".encode("cp1251"))
    lecturer.session.edit(add=[[2, 2]])
    lecturer.window.commands["How the Data Was Read…"].trigger()
    assert "Another reading ends your edits" in preview.text
    preview.accept()
    assert len(lecturer.rows) == 3
    lecturer.window.commands["How the Data Was Read…"].trigger()
    preview.choose("Encoding", "KOI8-R (Cyrillic)")
    preview.accept()
    assert (lecturer.rows.names[0], len(lecturer.rows)) == ("длина дома".encode("cp1251").decode("koi8-r"), 2)


def test_a_long_text_is_not_blamed_for_the_tree_in_which_its_sample_ends(lecturer, preview):
    preview.drop(("(S\n" + "  (NP (N fish))\n" * 40 + "  (VP (V swim)))\n") * 1001, "trees.mrg")
    lecturer.window.commands["How the Data Was Read…"].trigger()
    assert preview.is_open
    assert "A long text, which is checked as it opens." in preview.text


def test_what_was_read_does_not_hide_a_fault(lecturer, preview):
    preview.drop("S -> NP VP 0.3\nNP -> fish 0.2\nVP -> swim 0.4\n", "grammar.txt")
    assert "Use as an excerpt" in lecturer.headline
