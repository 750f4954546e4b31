"""A worksheet from several scenes: the questions that are chosen, their marks, and each student's copy."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from typing import NamedTuple

from core.base.errors import InputError
from core.worksheets.exercise import Section
from core.worksheets.remarks import remarks
from core.worksheets.solving import Solved
from core.worksheets.students import Student
from core.worksheets.variants import ATTEMPTS, Problem, Pulse, check


class Choice(NamedTuple):
    """A scene's questions that are to be asked."""

    problem: Problem
    marks: Mapping[int, int]  # by the question's place in the exercise; 0 prints none


class Question(NamedTuple):
    """A question as it stands on the page, with its number and marks."""

    section: Section
    number: int  # 0 if it is not asked, but printed with its answers for the sake of a later one
    marks: int


class Task(NamedTuple):
    """One scene's part of a copy."""

    title: str
    remarks: str
    solved: Solved
    questions: list[Question]


class Copy(NamedTuple):
    """The worksheet with one set of numbers."""

    tasks: list[Task]
    label: str = ""  # of a numbered variant
    student: Student | None = None

    @property
    def marks(self) -> int:
        return sum(question.marks for task in self.tasks for question in task.questions)

    @property
    def answers(self) -> tuple[tuple[str, ...], ...]:
        return tuple(task.solved.answers for task in self.tasks)


@dataclass(frozen=True)
class Homework:
    """All that the lecturer has chosen. With no variants and no students, it has the scenes' own numbers."""

    title: str
    choices: Sequence[Choice]
    variants: int | None = None
    students: Sequence[Student] = ()
    seed: int = 0
    has_formulas: bool = True
    paper: str = "a4"

    @property
    def count(self) -> int:
        return len(self.students) or self.variants or 1

    def copies(self, pulse: Pulse = lambda: None) -> Iterator[Copy]:
        check(self.variants, self.seed)
        if not (self.students or self.variants):
            yield Copy(self._tasks([choice.problem.own for choice in self.choices]))
            return
        varying = [choice.problem for choice in self.choices if choice.problem.varies(pulse)]
        if not varying:
            left_out = "students" if self.students else "variants"
            raise InputError(f"this scene gives no different variants: leave the {left_out} out")
        for student in self.students:
            whose = int.from_bytes(sha256("\n".join(filter(None, student)).encode()).digest())
            yield Copy(self._tasks(self._drawn(whose, varying, set(), pulse)), student=student)
        taken = set[tuple[object, ...]]()
        last_varying = [choice.problem for choice in self.choices].index(varying[-1])
        for number in range(self.variants or 0):
            copy = Copy(self._tasks(self._drawn(number, varying, taken, pulse)), f"Variant {number + 1}")
            if (answers := copy.answers[: last_varying + 1]) in taken:
                advice = f"ask for {number}, or give it more to vary"
                raise InputError(f"this scene gives {number} different variants: {advice}")
            taken.add(answers)
            yield copy

    def _drawn(
        self, whose: int, varying: list[Problem], taken: set[tuple[object, ...]], pulse: Pulse
    ) -> list[Solved]:
        """One copy's exercises. None comes twice, and together their answers are not among the `taken`."""
        drawn: list[Solved] = []

        def is_new(variant: Solved) -> bool:
            earlier = [solved.answers for solved in drawn]
            return variant.answers not in earlier and (*earlier, variant.answers) not in taken

        for problem, _ in self.choices:
            # Scenes of one topic would otherwise draw alike.
            before = sum(each.problem.run.topic is problem.run.topic for each in self.choices[: len(drawn)])
            seeds = [self.seed, whose, ATTEMPTS + before] if before else [self.seed, whose]
            draw = partial(problem.variant, seeds, pulse)
            variant = (draw(is_new) or draw()) if problem in varying else None
            drawn.append(variant or problem.own)
        return drawn

    def _tasks(self, exercises: list[Solved]) -> list[Task]:
        tasks, number = [], 0
        for (problem, marks), solved in zip(self.choices, exercises, strict=True):
            questions, needed = [], solved.needed_by(marks)
            for place, section in solved.questions.items():
                if place in marks:
                    questions.append(Question(section, number := number + 1, marks[place]))
                elif place in needed:
                    questions.append(Question(section, 0, 0))
            said = remarks(problem.run, solved.sheet, is_variant=solved is not problem.own)
            tasks.append(Task(problem.title, said, solved, questions))
        return tasks
