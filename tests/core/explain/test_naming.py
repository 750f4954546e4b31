"""The respelling rules, components' names, and how a lesson keeps its notation."""

from pathlib import Path

import pytest

from core.base.errors import InputError
from core.cli.command import run_command
from core.explain import textbook
from core.explain.naming import Notation
from core.explain.notation import word
from core.lessons.backup import decode_backup, encode_backup, kept_lesson
from core.lessons.copying import Included, copy_of
from core.lessons.lesson import (
    check_scene,
    parse_lesson,
    read_lesson,
    scene_from_json,
    scene_json,
    scene_table,
)
from core.lessons.open_lesson import OpenLesson
from core.lessons.saving import save_lesson
from core.lessons.writing import save_scene
from core.registry import TOPICS

Q, W = word("q"), word("W")
SCENE = '\n[[scene]]\ntopic = "coins"\ndata = "HHT"\n'
LESSON = f'format = 2\nnotation = "textbook"\n{SCENE}{SCENE}notation = "lecture"\n'


@pytest.mark.parametrize(
    ("spell", "lecture", "wanted"),
    [
        (textbook.COINS, r"E(z_{i1})=w_j\,{p_1}^2", r"γ_{i1}=π_j\,{θ_1}^2"),
        (textbook.GAUSSIANS, f"f_{{{Q}}}(x_{{12}})", rf"𝒩(x_{{12}}\,|\,μ_{{{Q}}},Σ_{{{Q}}})"),
        (textbook.HMM, r"P(i\arrow{}j)\,P(w_{t+1}\,|\,j)", r"a_{ij}\,b_{j}(o_{t+1})"),
        (textbook.HMM, rf"P(\text{{start}}\arrow{{}}{W})\,P(S\,|\,W)", rf"π_{{{W}}}\,P(S\,|\,O)"),
        (textbook.HMM, rf"\text{{max}}\,P({Q}\arrow{{w}}j)", rf"\text{{max}}\,a_{{{Q},j}}(o)"),
        (textbook.TAGGER, r"P(t\,|\,u,v)\,P(w_{3}\,|\,t)", r"a_{uvt}\,b_{t}(w_{3})"),
        (textbook.SPEECH, r"a_{2}\,b_{2}(x_{7})", r"a_{2,2}\,b_{2}(o_{7})"),
    ],
)
def test_a_rule_respells_once(spell, lecture, wanted):
    assert spell(lecture) == wanted == spell(wanted)


def test_a_name_is_cut_between_letters_and_never_into_another():
    notation = Notation(names=("versicolor", "Cluster one", "Cluster two", "", "क्षिति"))
    assert [notation.label(j) for j in range(6)] == ["versi.", "2", "3", "4", "क्षिति", "6"]
    assert notation.label(4, 1) == "क्षि"


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"names": ["A", "A"]}, "two components"),
        ({"names": ["A" * 25]}, "24 characters"),
        ({"names": ["A\nB"]}, "one line"),
        ({"names": ["A"], "topic": "bayes"}, "can be named"),
        ({"notation": "texbook"}, "textbook"),
    ],
)
def test_what_is_refused(keys, cause):
    with pytest.raises(InputError, match=cause):
        check_scene({"topic": "coins"} | keys, Path(), TOPICS)


def test_a_lessons_own_notation_is_checked():
    with pytest.raises(InputError, match="textbook"):
        parse_lesson(LESSON.replace("textbook", "texbook"), Path())


def notations(lesson):
    return [lesson.scene(n + 1, TOPICS).notation for n in range(len(lesson.tables))]


def test_each_scene_keeps_its_notation_wherever_it_goes(tmp_path):
    (path := tmp_path / "a.toml").write_text(LESSON)
    lesson = OpenLesson.read(path, TOPICS)
    first = lesson.document(0).scene
    assert scene_from_json(scene_json(first), TOPICS).notation == "textbook"

    [(recovered, _)] = decode_backup(encode_backup([], [], [kept_lesson(lesson, [], True)]), TOPICS).lessons
    save_lesson(recovered, path)
    assert path.read_text() == LESSON
    copy = copy_of(lesson, lesson.contents, Included(), tmp_path).content.decode()
    assert notations(parse_lesson(copy, tmp_path)) == ["textbook", "lecture"]

    save_scene(alone := tmp_path / "b.toml", scene_table(first))
    assert notations(read_lesson(alone)) == ["textbook"]
    assert save_scene(path, scene_table(first) | {"seed": 2}, (0, lesson.tables[0])) == 0
    save_scene(path, {"topic": "coins"})
    assert notations(read_lesson(path)) == ["textbook", "lecture", "lecture"]


def test_json_does_not_change():
    named = run_command("coins", ["notation=textbook", "names=A,B"], None, True)
    assert named == run_command("coins", [], None, True)
