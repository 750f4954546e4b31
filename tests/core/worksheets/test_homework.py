"""Several scenes on one worksheet, and the questions of understanding."""

import numpy as np
import pytest

from core.base.errors import InputError
from core.worksheets.choosing import chosen, refuse_repeat
from core.worksheets.homework import Homework
from core.worksheets.students import Student
from gui.worksheets.marking import answer_rows
from tests.core.worksheets.test_exercises import changed, example, problem, sheets

COINS = "Five trials of ten tosses"


def copies(scenes, questions=None, marks=None, **keys):
    return list(Homework("", chosen([*map(problem, scenes)], questions, marks), **keys).copies())


def reasons(solved):
    return list(solved.sheet.understanding.cells())[-1].text


def test_a_variant_follows_from_the_name_and_the_seed():
    def answers(*names, seed=0):
        made = copies([example("coins", COINS)], students=[*map(Student, names)], seed=seed)
        return {copy.student.name: copy.answers for copy in made}

    three = answers("Ann", "ann", "Bob")
    assert len(set(three.values())) == 3
    assert answers("Bob", "Ann").items() < three.items()
    assert answers("Ann", seed=1)["Ann"] != three["Ann"]


def test_scenes_that_vary_alike_give_a_student_two_exercises():
    scenes = [example("automaton", f"Two optima: {which} start") for which in ("first", "second")]
    (copy,) = copies(scenes, students=[Student("Ann")])
    assert copy.answers[0] != copy.answers[1]
    asked = [question for task in copy.tasks for question in task.questions]
    assert [question.number for question in asked] == list(range(1, len(asked) + 1))
    assert sum("why can it never fall" in question.section.text for question in asked) == 1


def test_a_scene_that_cannot_vary_keeps_its_numbers_beside_one_that_can():
    scenes = [example("coins", COINS), changed("parsing", 1, "grammar=S -> a 1", "input=a")]
    first, second = (copy.answers for copy in copies(scenes, variants=2))
    assert first[0] != second[0]
    assert first[1] == second[1]


def test_the_same_scene_at_another_step_is_a_repeat():
    with pytest.raises(InputError, match="same exercise"):
        refuse_repeat(problem(changed("coins", 4, "step=M3")), [problem(changed("coins", 4))])


def test_what_a_chosen_question_rests_on_is_done_for_the_student():
    (copy,) = copies([example("coins", COINS)], "3", "7", students=[Student("Ann")])
    done, asked = copy.tasks[0].questions
    assert (done.number, asked.number, copy.marks) == (0, 1, 7)
    assert done.section.text.startswith("Credit each coin")
    assert [row[3:5] for row in answer_rows(copy, "a.pdf")] == [[1, 7], [1, None]]


@pytest.mark.parametrize(
    ("questions", "marks", "cause"),
    [
        ("9", None, "numbered 1 to 4"),
        ("a", None, "such as"),
        ("1-2", "1,2,3", "2 questions"),
        (None, "-1", "0 to"),
    ],
)
def test_a_bad_choice_is_refused(questions, marks, cause):
    with pytest.raises(InputError, match=cause):
        copies([example("coins", COINS)], questions, marks)


def test_the_answer_in_words_has_the_variants_own_numbers():
    for solved in sheets(example("coins", COINS), 2):
        trials = [row[1] for row in solved.sheet.given[0].parts[0].rows]
        starts = [q.value for q in solved.sheet.given[1].quantities()[2:]]
        ends = [q.value for q in solved.sheet.questions[3].quantities()]
        before, after = (
            sum(np.log(sum(p ** t.count("H") * (1 - p) ** t.count("T") / 2 for p in coins)) for t in trials)
            for coins in (starts, ends)
        )
        assert reasons(solved).startswith(f"It rose from {before:.3f} to {after:.3f}.".replace("-", "−"))


def test_the_deciding_factor_is_named():
    keys = ["priors={a=0.8, b=0.2}", "likelihoods={a=0.1, b=0.9}"]
    said = reasons(sheets(changed("bayes", 2, *keys))[0])
    assert "prior favours “a” by a factor of 4.00" in said
    assert "the likelihood counts for more, and “b” is 2.25 times" in said


def test_namesakes_with_ids_get_their_own_numbers_in_any_order():
    students, scenes = [Student("Ann Lee", "1"), Student("Ann Lee", "2")], [example("coins", COINS)]
    first, second = (copy.answers for copy in copies(scenes, students=students))
    assert first != second
    assert [copy.answers for copy in copies(scenes, students=students[::-1])] == [second, first]
