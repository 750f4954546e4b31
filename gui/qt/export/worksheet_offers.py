"""The window's scenes, as offers for a worksheet."""

from functools import partial

from core.base.errors import InputError
from core.em.run import Run
from core.worksheets.variants import Problem, Pulse
from gui.export.subject import wait_while
from gui.qt.export.worksheet import problem_on
from gui.qt.export.worksheet_questions import Offer
from gui.session.jobs import Job
from gui.session.session import Session
from gui.workspace.workspace import Workspace


def offers_of(workspace: Workspace) -> tuple[list[Offer], int]:
    """The lesson's scenes, after the stage's if that is not one of them; and the place of the stage's."""
    session, lesson = workspace.tabs.front.session, workspace.lessons.lesson
    if session.pending:
        raise InputError("the last change is still being computed: wait for it, or cancel it")
    offers = [
        Offer(f"{n + 1}. {slot.name}", slot.text("topic"), partial(_from_lesson, workspace, n))
        for n, slot in enumerate(lesson.slots)
    ]
    staged = Offer(session.document.name, session.scene.topic, partial(_from_stage, session))
    if (place := lesson.index(session.origin)) is None:
        return [staged, *offers], 0
    offers[place] = staged._replace(name=offers[place].name)
    return offers, place


def _from_stage(session: Session, pulse: Pulse) -> Problem:
    run = Run(session.topic, session.scene, session.run.rows)  # The run's own scene may have an old view.
    run.adopt(session.run)
    return problem_on(session.document.name, run, pulse)


def _from_lesson(workspace: Workspace, index: int, pulse: Pulse) -> Problem:
    """Reading its data, or trying its restarts, may take a worker."""
    job, errors = Job(workspace.walk.entered(index).scene, None, at_once=False), list[InputError]()
    job.failed.connect(errors.append)
    job.start()
    try:
        wait_while(lambda: not (errors or job.has(0)), pulse)
    finally:
        job.cancel()
    if not (job.run and job.has(0)):  # A fault in a later step is nothing to a worksheet.
        raise errors[0]
    return problem_on(workspace.lessons.lesson.slots[index].name, job.run, pulse)
