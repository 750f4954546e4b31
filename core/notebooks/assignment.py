"""Which of a scene's functions a notebook sets, and on what."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from msgspec import structs

from core.base.errors import InputError
from core.em.corpora import corpus_name
from core.em.position import Position
from core.em.run import START, Run
from core.em.scene import Scene
from core.em.track import Track
from core.explain.listing import Listing
from core.explain.numbers import numbers_at
from core.files.published import PUBLISHED
from core.notebooks.calls import MOST_VALUES, NO_VALUES, Call, Legend, NoCallError, call_of
from core.notebooks.loop import Loop, find_loop
from core.notebooks.sources import Function, needs
from core.notebooks.values import size

MOST_ITERATIONS = 100  # of the loop
MOST_COST = 1_000_000  # of an E-step that is made again here, as a topic counts it
WATCHED = 3  # iterations, from which the loop is worked out


class Task(NamedTuple):
    """A function to write, and the step whose call of it is the check."""

    call: Call
    step: str
    is_cut: bool  # if another step calls it on more than a notebook holds
    legend: Legend


class _Step(NamedTuple):
    """A place in the scene, and what its Code view shows."""

    listing: Listing
    label: str
    position: Position


@dataclass
class Assignment:
    """All that goes into a notebook."""

    run: Run
    line: str  # of the input, if the tasks are about one
    tasks: list[Task] = field(default_factory=list)
    left_out: dict[str, str] = field(default_factory=dict)  # why, by the function's name
    loop: Loop | None = None


def assignment_of(
    track: Track, position: Position, view: Callable[[Any, None], Listing], pulse: Callable[[], object]
) -> Assignment:
    """Each function that the view's Code shows: in one iteration of EM, or in the stages of one answer."""
    _check_shareable(track.run.scene)
    run = Run(track.run.topic, track.run.scene, track.run.rows)  # The window's own is left where it is.
    run.adopt(track.run)
    track = replace(track, run=run)

    def reach(stop: int) -> None:
        steps = run.steps()
        while not run.iterations or (run.last_stop < stop and not run.stopped):
            pulse()
            next(steps, None)

    def listing(at: Position) -> Listing:
        pulse()
        reach(at.stop - at.is_e_step)
        return view(numbers_at(run, at), None)

    reach(position.stop)
    is_em = run.model(START).learns and not track.stages
    first = _first_e_step(run, position, listing) if is_em else position
    if is_em:
        if listing(first).arguments is None:
            if run.cost > MOST_COST:
                raise InputError(f"no notebook can be made of this scene: {NO_VALUES}")
            run.model(first.moment).expect(run.state(first).params)  # A worker's run fills no caches here.
        reach(first.stop + 1)
    steps = _of_iteration(track, first) if is_em else _of_answer(track, position)
    assignment = Assignment(run, "" if is_em else _input_line(run, steps, position))
    _add_tasks(assignment, [_Step(listing(at), label, at) for at, label in steps.items()], not is_em)
    if is_em and not assignment.left_out:
        reach(first.stop + 2 * MOST_ITERATIONS)
        assignment.loop = _loop(run, first, listing)
    return assignment


def _check_shareable(scene: Scene) -> None:
    if (name := corpus_name(scene)) in PUBLISHED and not PUBLISHED[name].may_republish:
        raise InputError(
            f"a notebook holds its data, and the corpus {name} may not be passed on"
            f" ({PUBLISHED[name].terms}): use a scene with other data"
        )
    scene = structs.replace(scene, pins={})
    if scene.without_private({}) != scene or scene.paths.keys() & {"recordings", "audio"}:
        raise InputError("a notebook holds its data, and recorded voices are private: use synthesised ones")


def _first_e_step(run: Run, position: Position, listing: Callable[[Position], Listing]) -> Position:
    """The earliest E-step on the present data and model. Near convergence, an idle M-step would pass."""
    edits = run.edits_until(position.moment)
    first, present = (Position(2 * n + 1) for n in (edits[-1].after if edits else 0, position.moment.after))
    return first if listing(first).function is listing(present).function else present


def _of_iteration(track: Track, e_step: Position) -> dict[Position, str]:
    run = track.run
    if run.last_stop <= e_step.stop and run.fault:
        raise run.fault.error()
    steps = [
        *([Position()] if e_step.stop == 1 and e_step.moment not in run.edits_at else []),
        *(Position(e_step.stop, name) for name in track.within(e_step)),
        *([Position(e_step.stop + 1)] if e_step.stop < run.last_stop else []),
    ]
    return {at: run.title(at) for at in steps}


def _of_answer(track: Track, position: Position) -> dict[Position, str]:
    steps = {Position(position.stop, name): label for name, label in track.stages.items()} or {position: ""}
    return {at: label for at, label in steps.items() if at.stage.input in (0, position.stage.line + 1)}


def _input_line(run: Run, steps: Iterable[Position], position: Position) -> str:
    """The line of the input that these stages are about, if any."""
    lines = [line for line in run.input_text.splitlines() if line.strip()]
    is_about_one = len(lines) == 1 or any(at.stage.input for at in steps)
    return "".join(lines[position.stage.line :][:1]) if is_about_one else ""


def _add_tasks(assignment: Assignment, steps: list[_Step], prefers_last: bool) -> None:
    """A function is set on its fullest call that fits, since a stage's call may stop at that stage."""
    run, by_function = assignment.run, dict[Function, list[_Step]]()
    legend = run.topic.part("legend", "legend")
    for step in sorted(steps, key=lambda step: step.listing.arguments is None):  # In the order of calling.
        by_function.setdefault(step.listing.function, []).append(step)
    for function, calls in by_function.items():
        sized = [(size(step.listing.arguments or ()), step) for step in calls[:: -1 if prefers_last else 1]]
        fitting = [entry for entry in sized if entry[0] <= MOST_VALUES] or sized
        _, (listing, label, position) = max(fitting, key=lambda entry: entry[0])
        try:
            call = call_of(listing)
            names = legend(numbers_at(run, position), call) if legend else {}
            assignment.tasks.append(Task(call, label, len(fitting) < len(sized), names))
        except NoCallError as error:
            assignment.left_out[function.__name__] = str(error)
    if not assignment.tasks or (assignment.run.model(START).learns and _lacks_data(assignment.tasks[0].call)):
        cause = next(iter(assignment.left_out.values())) if not assignment.tasks else "it has no data yet"
        raise InputError(f"no notebook can be made of this scene: {cause}")
    # One that another calls comes before it; the rest stay in the order of their steps.
    functions = [task.call.function for task in assignment.tasks]
    order = [each for function in functions for each in (*needs([function]).values(), function)]
    assignment.tasks.sort(key=lambda task: order.index(task.call.function))


def _lacks_data(call: Call) -> bool:
    return not size(next(iter(call.arguments.values())))


def _loop(run: Run, first: Position, listing: Callable[[Position], Listing]) -> Loop | None:
    """It runs to the end, or to the last iteration before the next edit."""
    done = first.moment.after
    edits = [edit.after - 1 for edit in run.edits if edit.moment > first.moment]
    count = min(run.last_stop // 2 - bool(run.fault), done + MOST_ITERATIONS, *edits) - done
    if count < 1:
        return None
    try:
        calls = [call_of(listing(Position(first.stop + n))) for n in range(2 * min(count, WATCHED) + 1)]
        last = call_of(listing(Position(first.stop + 2 * count)))
    except NoCallError:
        return None
    return find_loop(calls[::2], calls[1::2], last, count)
