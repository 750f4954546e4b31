"""What the headline's second line says: an error, progress, the run's notices, or the scene's notes."""

from dataclasses import replace
from functools import partial
from time import perf_counter
from typing import Any

from core.base.errors import InputError
from core.base.notice import Notice, counted, draft_notice
from core.em.position import Position
from core.em.scene import MAX_ITERATIONS
from core.explain.numbers import Numbers
from gui.frame.headline import Message
from gui.frame.panel import Panel
from gui.frame.prose import capitalised
from gui.picture.picture import Action
from gui.session.jobs import Job
from gui.session.session import Session

SLOW_SECONDS = 0.3  # Work that takes longer shows its progress.
# Notices about how the scene was set up, which a class need not see.
LECTURERS_KINDS = {
    *("erratum", "limit", "normalised", "excerpt"),
    *("assumed", "default", "skipped", "uneven", "stop"),
}


def is_slow(job: Job | None) -> bool:
    return job is not None and job.began is not None and perf_counter() - job.began > SLOW_SECONDS


def sentence(text: str) -> str:
    return capitalised(text if text.endswith("?") else f"{text}.")


def error_message(error: InputError) -> Message:
    text = str(error).rstrip(".")
    return Message(f"{text if error.where else capitalised(text)}.", "error")


def progress_text(job: Job) -> str:
    run = job.run
    if run is None:
        return "Reading the data…"
    if len(run.rows) and not run.iterations and run.scene.restarts > 1:
        return f"Trying start {min(run.starts_tried + 1, run.scene.restarts)} of {run.scene.restarts}…"
    if not len(run.rows) or not run.iterations:
        return "Working it out…"
    is_edited = any(edit.changes_rows for edit in run.edits)
    size = "" if is_edited else f" on {counted(len(run.rows), run.topic.data.row_noun)}"
    return f"Computing iteration {len(run.iterations)}{size}…"


def step_messages(panel: Panel[Any], numbers: Numbers, with_notes: bool) -> list[Message]:
    """Most pressing first."""
    scene = panel.session.scene
    return [
        *_drafts(panel.session),
        *_run_messages(panel, numbers, as_notes(scene.question, scene.notes if with_notes else "")),
    ]


def for_class(panel: Panel[Any], numbers: Numbers) -> list[Message]:
    """The notices about what has happened on the stage: a collapse, a tie."""
    session = panel.session
    saved = session.origin.saved
    is_asking = saved and saved.question and numbers.position == Position.parse(saved.step)
    if is_asking and not session.document.unsaved:  # They could answer the question.
        return _faults(panel, numbers)
    notices = [notice for notice in _notices(panel, numbers) if notice not in numbers.run.remarks]
    shown = [_message(panel, numbers, notice) for notice in notices if notice.kind not in LECTURERS_KINDS]
    return [*_faults(panel, numbers), *shown]


def for_lecturer(panel: Panel[Any], numbers: Numbers, with_notes: bool = True) -> list[Message]:
    """The scene's notes, all its notices with the errata first, and the view's hint."""
    notices = sorted(_notices(panel, numbers), key=lambda notice: notice.kind != "erratum")
    return [
        *as_notes(panel.session.scene.notes if with_notes else ""),
        *(_message(panel, numbers, notice) for notice in notices),
        *_drafts(panel.session),
        *([Message(panel.view.hint)] if panel.view.hint else []),
    ]


def as_notes(*texts: str) -> list[Message]:
    return [Message(text, has_maths=True) for text in texts if text]


def _drafts(session: Session) -> list[Message]:
    return [
        Message(draft_notice(box).message, "notice", ("Discard it", partial(session.discard_draft, box)))
        for box in session.scene.drafts
    ]


def _notices(panel: Panel[Any], numbers: Numbers) -> list[Notice]:
    run = numbers.run
    at_end = run.stopped is not None and numbers.position.stop == run.last_stop
    return [
        *panel.view.notices(numbers),
        *numbers.state_notices(),
        *(run.ending if at_end else []),
        *run.remarks,
    ]


def _message(panel: Panel[Any], numbers: Numbers, notice: Notice) -> Message:
    remedy = _remedy(panel, notice, numbers)
    return Message(notice.message, "notice", remedy, panel.other_remedy(notice, numbers))


def _faults(panel: Panel[Any], numbers: Numbers) -> list[Message]:
    if not (fault := numbers.state.expectation.fault):
        return []
    text = error_message(InputError(fault.cause)).text
    return [replace(_message(panel, numbers, Notice(fault.kind, fault.cause)), text=text, tone="error")]


def _run_messages(panel: Panel[Any], numbers: Numbers, note: list[Message]) -> list[Message]:
    session, position, notices = panel.session, numbers.position, _notices(panel, numbers)
    messages, hint = [_message(panel, numbers, notice) for notice in notices], [Message(panel.view.hint)]
    errata = [message for message, notice in zip(messages, notices, strict=True) if notice.kind == "erratum"]
    others = [message for message in messages if message not in errata]
    if faults := _faults(panel, numbers):
        return [*faults, *others]
    if position == Position() and not session.document.unsaved:  # The notes ask what the rest answers.
        return [*note, *messages] or hint
    # Where the class first compares a number with the slide's.
    if position.stop in (1, 2) or position.stage.phase == "likelihood":
        return [*errata, *others, *note] or hint
    if position.substep == next(reversed(list(session.track.stages)), None):
        return [*others, *errata, *note] or hint
    return [*others, *(note or ([] if others else hint)), *errata]


def step_sentence(panel: Panel[Any], numbers: Numbers) -> str:
    text, run = panel.view.sentence(numbers), numbers.run
    converged = (
        run.stopped == "converged"
        and numbers.position.stop == run.last_stop
        and len(numbers.rows)
        and not numbers.position.substep
    )
    return "Converged: this step moved nothing" if converged and text == numbers.headline() else text


def _remedy(panel: Panel[Any], notice: Notice, numbers: Numbers) -> tuple[str, Action] | None:
    if notice.kind == "limit":
        more = min(numbers.position.iteration + numbers.run.learner().cap, MAX_ITERATIONS)
        return "Run on", lambda: panel.session.configure(iterations=more)
    return panel.remedy(notice, numbers)
