"""A slide's images come only from the lesson's folder, and go where the lesson goes."""

import pytest
from PIL import Image

from core.base.errors import InputError
from core.lessons.backup import decode_backup, encode_backup, kept_lesson
from core.lessons.document import save
from core.lessons.open_lesson import OpenLesson
from core.lessons.saving import save_lesson
from core.registry import TOPICS
from core.slides.images import image_path

LESSON = "format = 2\n[[scene]]\ntopic = 'slide'\ntext = '''\n![](a.png)\n![](<my figures/b.png>)'''\n"


@pytest.fixture
def lesson(tmp_path):
    (tmp_path / "talk" / "my figures").mkdir(parents=True)
    for name, colour in {"a.png": "red", "talk/a.png": "green", "talk/my figures/b.png": "blue"}.items():
        Image.new("RGB", (4, 3), colour).save(tmp_path / name)
    (path := tmp_path / "talk" / "talk.toml").write_text(LESSON)
    return OpenLesson.read(path, TOPICS)


def test_what_is_refused(lesson, tmp_path):
    folder = lesson.image_folder
    (folder / "text.png").write_text("no image")
    Image.new("1", (6000, 6000)).save(folder / "huge.png")
    refused = {
        **dict.fromkeys(
            ["../a.png", "..\\a.png", str(tmp_path / "a.png"), "C:a.png"], "must be in the lesson"
        ),
        **{"https://example.org/a.png": "nothing is fetched", "c.png": "no such file", "": "no such file"},
        **{"text.png": "damaged", "huge.png": "more pixels"},
    }
    for name, cause in refused.items():
        with pytest.raises(InputError, match=cause):
            image_path(name, folder)
    with pytest.raises(InputError, match="save the lesson first"):
        image_path("a.png", None)


def test_a_link_may_not_lead_out(lesson, tmp_path):
    try:
        (lesson.image_folder / "link.png").symlink_to(tmp_path / "a.png")
    except OSError:
        pytest.skip("this account cannot make links")
    with pytest.raises(InputError, match="leads out"):
        image_path("link.png", lesson.image_folder)


@pytest.mark.parametrize("whole", [True, False])
def test_saving_elsewhere_takes_them_along_and_overwrites_none(lesson, tmp_path, whole):
    other, path = (tmp_path / "a.png").read_bytes(), tmp_path / "copy.toml"
    for _ in range(2 if whole else 1):
        save_lesson(lesson, path) if whole else save(lesson.document(0), path, TOPICS["slide"])
    assert OpenLesson.read(path, TOPICS).slide_texts[0] == "![](a-2.png)\n![](<my figures/b.png>)"
    assert (tmp_path / "a.png").read_bytes() == other
    assert (tmp_path / "a-2.png").read_bytes() == (tmp_path / "talk" / "a.png").read_bytes()
    assert (tmp_path / "my figures" / "b.png").exists()
    assert not (tmp_path / "a-3.png").exists()


def test_a_backup_keeps_their_folder(lesson):
    [(recovered, _)] = decode_backup(encode_backup([], [], [kept_lesson(lesson, [], True)]), TOPICS).lessons
    assert recovered.document(0).origin.folder == lesson.image_folder
