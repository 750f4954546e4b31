"""What a released emstep saved must open in every later one, at the same step with the same numbers."""

import json
from pathlib import Path

import pytest

from core.cli.command import run_command
from core.em.position import Position
from core.lessons.backup import decode_backup
from core.lessons.lesson import read_lesson
from core.registry import TOPICS, run_of

RELEASED = Path(__file__).with_name("released")
# As that release showed them. Scenes 2 to 4 have seeded starts, so these also hold the way those are drawn.
SHOWN = [("E4", -22.277585479531), ("E2", -71.458408937251), ("E2", 29.1329125), ("E2", -47.191427062926)]


def shown(scene):
    state = run_of(scene).finish().state(Position.parse(scene.step))
    return scene.step, pytest.approx(state.expectation.objective, abs=1e-9)


def test_a_lesson_of_format_1():
    lesson = read_lesson(RELEASED / "format-1.toml")
    assert [shown(lesson.scene(number, TOPICS)) for number in range(1, len(lesson.tables) + 1)] == SHOWN


def test_unsaved_work_of_format_1():
    (document,), set_aside, _ = decode_backup((RELEASED / "recovery-1.json").read_bytes(), TOPICS)
    assert (shown(document.scene), set_aside) == (SHOWN[0], [])


@pytest.mark.parametrize("name", ["topics-1", "format-2"])
def test_the_command_line_gives_the_numbers_that_the_saving_window_had(name):
    for number, then in enumerate(json.loads((RELEASED / f"{name}-shown.json").read_bytes()), start=1):
        result = json.loads(run_command(str(RELEASED / f"{name}.toml"), [], number, as_json=True))
        now = next((each["candidates"][0] for each in result["results"]), {}) | result["iterations"][-1]
        del then["step"], then["view"]
        assert {key: now[key] for key in then} == pytest.approx(then), f"scene {number}"
