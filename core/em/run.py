"""The one EM loop: half-steps, edits, stopping and history."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Generator, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import TypeVar

import numpy as np
from msgspec import Struct, structs

from core.base.errors import InputError, within
from core.base.notice import Notice, listed
from core.base.rows import Rows
from core.em.model import Fault, Learner, Model, State
from core.em.parameters import Params
from core.em.position import Position
from core.em.scene import DISPLAY_KEYS, NOTATION_KEYS, Edit, Moment, Scene, joined
from core.em.topic import Topic

TOLERANCE = 1e-7
START = Moment(0)
MODELS_KEPT = 4
IDLE = ("unused", "empty")  # kinds of notice: the data gives the M-step nothing to refit something from

M = TypeVar("M", bound=Model)
S = TypeVar("S", bound=Scene)


class Iteration(Struct, frozen=True, eq=False):
    """One M-step, or the start, with the edits made there."""

    learned: Params  # what the M-step (or the start) gave, before any edit
    learned_objective: float
    settled: bool  # that M-step moved nothing
    at_m: State  # with the edits made at the M-step
    at_e: State | None = None  # with those made at the next E-step too, if there are any

    @property
    def last(self) -> State:
        return self.at_e or self.at_m

    def mapped(self, change: Callable[[State], State]) -> "Iteration":
        return structs.replace(self, at_m=change(self.at_m), at_e=self.at_e and change(self.at_e))


class Run:
    """A scene's history, computed one iteration at a time."""

    def __init__(self, topic: Topic, scene: Scene, rows: Rows, compiling: bool = False) -> None:
        """`compiling` lets a large run wait for a compiler, which the window's own process must never do."""
        scene.validate()
        self.topic, self.scene, self.rows = topic, scene, rows
        self.cost = self.topic.cost(scene, rows) + sum(len(edit.add) for edit in scene.edit if edit.add)
        self._compiled = compiling and not self.is_small
        when = attrgetter(*Moment._fields)  # There may be thousands, and `Edit.moment` is slower.
        self.edits = sorted(scene.edit, key=when)
        self.edits_at = {Moment(*moment): list(edits) for moment, edits in groupby(self.edits, when)}
        self._moments = [moment for moment, edits in self.edits_at.items() for _ in edits]
        self.iterations: list[Iteration] = []
        self.starts_tried = 0
        self._models: dict[int, Model] = {}

    @property
    def is_small(self) -> bool:
        return self.cost <= self.topic.small_cost

    @property
    def input_text(self) -> str:
        """What there is to decide about, in the scene or in its `input_file`."""
        return self.rows.attached.get("input") or getattr(self.scene, "input", None) or ""

    def steps(self) -> Iterator[None]:
        """Run to the end, pausing after each pass over the data."""
        if not self.iterations:
            start = yield from self._best_start()
            self.iterations.append(self._begin(start))
            yield
        while not self.stopped:
            self.iterations.append(self._iterate())
            yield

    def finish(self) -> "Run":
        for _ in self.steps():
            pass
        return self

    @property
    def stopped(self) -> str | None:
        """`converged`, `limit` or `fault`; None while there is more to compute."""
        if not self.iterations:
            return None
        if self.fault:
            return "fault"
        if not self.model(START).learns:
            return "converged"
        done = len(self.iterations) - 1
        converged = self.iterations[-1].settled and not self.edited(done)
        if self.scene.iterations is not None:
            over = done >= self.scene.iterations
        else:
            last_edit = self.edits[-1].after if self.edits else 0
            over = done >= last_edit + self.learner().cap or (converged and done > last_edit)
        return None if not over else "converged" if converged else "limit"

    @property
    def fault(self) -> Fault | None:
        return self.iterations[-1].last.expectation.fault

    @property
    def remarks(self) -> list[Notice]:
        """Notices that hold at every step."""
        scene, rows = self.scene, self.rows
        remarks = [*rows.notices, *(notice for source in rows.sources.values() for notice in source.notices)]
        if scene.restarts > 1:
            remarks.append(
                Notice("restarts", f"This is the best of {scene.restarts} starts from seed {scene.seed}.")
            )
        if scene.erratum:
            remarks.append(Notice("erratum", f"Erratum: {scene.erratum}"))
        return remarks

    @property
    def ending(self) -> list[Notice]:
        """Notices about how the run stopped."""
        done = len(self.iterations) - 1
        if self.stopped == "limit" and self.scene.iterations is None:
            return [Notice("limit", f"Stopped at the cap of {done:,} iterations: it has not converged.")]
        if self.stopped and self.edits and self.edits[-1].after > done:
            return [Notice("ignored", f"The run ends at iteration {done}, before its last edit.")]
        return []

    def edited(self, after: int) -> bool:
        return Moment(after) in self.edits_at or Moment(after, True) in self.edits_at

    def edits_until(self, moment: Moment) -> list[Edit]:
        return self.edits[: bisect_right(self._moments, moment)]

    @property
    def last_stop(self) -> int:
        """The last stop computed so far; an E-step is known as soon as its parameters are."""
        faulty_e_step = self.stopped == "fault" and self.iterations[-1].at_e is not None
        return 2 * len(self.iterations) - (2 if self.stopped and not faulty_e_step else 1)

    def title(self, position: Position) -> str:
        if not position.stop:
            return "Start"
        return f"{self.learner().step_names[position.is_m_step]} {position.iteration}"

    def label(self, stop: int) -> str:
        """On the timeline and on axes."""
        return f"{self.title(Position(stop))[0]}{Position(stop).iteration}" if stop else "start"

    def state(self, position: Position) -> State:
        iteration = self.iterations[position.moment.after]
        if position.is_m_step:
            return _looking_ahead(iteration.at_m, self.iterations[position.moment.after - 1].last)
        return iteration.last if position.is_e_step else iteration.at_m

    def model(self, moment: Moment) -> Model:
        """The model on the data as it stands at this moment."""
        return self._model_after(bisect_right(self._moments, moment))

    def model_as(self, kind: type[M], position: Position = Position()) -> M:
        """The same at a position, for a topic that knows its own kind of model."""
        model = self.model(position.moment)
        assert isinstance(model, kind)
        return model

    def scene_as(self, kind: type[S]) -> S:
        assert isinstance(self.scene, kind)
        return self.scene

    def learner(self, moment: Moment = START) -> Learner:
        """The model, in a run that has steps."""
        if not isinstance(model := self.model(moment), Learner):
            raise TypeError(f"{self.topic.name} has nothing to learn")
        return model

    def has_parts_of(self, other: "Run") -> bool:
        """The same rows and components, so that an edit of one means the same in the other."""
        return self is other or (
            self.rows is other.rows
            and self.model(START).parameters.shapes == other.model(START).parameters.shapes
        )

    def adopt(self, other: "Run") -> None:
        """Take over the iterations that another run has already computed for this scene."""
        if self.iterations or other.rows.values is not self.rows.values or self._basis() != other._basis():
            return
        has_new_input = other.rows is not self.rows  # Models and digests may hold the old one.
        same = next(
            (n for n, pair in enumerate(zip(self.edits, other.edits, strict=False)) if pair[0] != pair[1]),
            min(len(self.edits), len(other.edits)),
        )
        differing = [edits[same].after for edits in (self.edits, other.edits) if len(edits) > same]
        self._models = {n: model for n, model in other._models.items() if n <= same and not has_new_input}
        for iteration in other.iterations[: min(differing, default=None)]:
            if self.stopped:
                break
            self.iterations.append(iteration.mapped(_undigested) if has_new_input else iteration)
        if self.iterations:
            self.starts_tried = other.starts_tried

    def _basis(self) -> dict[str, object]:
        ignored = {*DISPLAY_KEYS, *NOTATION_KEYS, *self.scene.display_keys, "edit", "imported"}
        if self.scene.restarts <= 1:
            ignored.add("iterations")
        keys = {key: value for key, value in structs.asdict(self.scene).items() if key not in ignored}
        return keys | {"shape": self.topic.shape(self.scene, self.rows)}

    def _iterate(self) -> Iteration:
        done = len(self.iterations) - 1
        model, old = self.learner(Moment(done, True)), self.iterations[-1].last
        new = model.maximize(old.expectation.sums, old.params)
        learned = _state(model, new)
        at_m = self._apply(Moment(done + 1), new) or learned
        at_e = self._apply(Moment(done + 1, True), at_m.params)
        return Iteration(
            new, learned.expectation.objective, model.change(old.params, new) <= TOLERANCE, at_m, at_e
        )

    def _begin(self, start: Params) -> Iteration:
        model = self.model(START)
        with within("start"):
            start, notices = model.validate(start)
        if ignored := [name for name in self.scene.start if name not in start]:
            notices.append(Notice("ignored", f"This model has no use for the start's {listed(ignored)}."))
        at_m = self._apply(START, start, notices) or _state(model, start, notices)
        at_e = self._apply(Moment(0, True), at_m.params)
        return Iteration(start, at_m.expectation.objective, False, at_m, at_e)

    def _apply(self, moment: Moment, params: Params, notices: Sequence[Notice] = ()) -> State | None:
        """The state after the edits made at this moment, if any were."""
        if moment not in self.edits_at:
            return None
        if moment != START:  # The start is made for the rows as they are edited there.
            earlier = self._model_after(bisect_left(self._moments, moment))
            params = self.model(moment).parameters.carried(params, earlier.parameters)
        model = self.model(moment)
        with within(_name(moment)):
            for edit in self.edits_at[moment]:
                params = model.parameters.applied(params, edit.set) if edit.set else params
            params, mended = model.validate(params)
            return _state(model, params, [*notices, *mended])

    def _best_start(self) -> Generator[None, None, Params]:
        """The scene's own start; with `restarts`, whichever of it and further seeded ones ends best."""
        model = self.model(START)
        with within("start"):
            own = model.parameters.start(self.scene.start, lambda: drawn_start(model, self.scene.seed))
        if self.scene.restarts <= 1 or not isinstance(model, Learner):
            return own
        with within("start"):
            if model.expect(model.validate(own)[0]).fault:  # It is to be mended, not passed over.
                return own
        best, best_score = own, (False, -np.inf)
        for attempt in range(self.scene.restarts):
            start = own
            if attempt:
                start = model.parameters.keeping_fixed(drawn_start(model, self.scene.seed, attempt), own)
            with within("start"):
                valid = model.validate(start)[0]
            score = yield from _score(model, valid, self.scene.iterations)
            self.starts_tried = attempt + 1
            # A start must win by more than rounding, or the same optimum would be renumbered by chance.
            if (score[0], score[1] - 1e-9 * abs(score[1])) > best_score:
                best, best_score = start, score
        return best

    def _model_after(self, count: int) -> Model:
        """The model once the first `count` edits are made, replayed from the nearest one at hand."""
        if count not in self._models:
            known = max((n for n in self._models if n < count), default=None)
            model = None if known is None else self._models[known]
            before = (model.rows, model.parameters.fixed) if model else (self.rows, self.scene.fixed)
            rows, fixed = self._replayed(*before, self.edits[known:count])
            if model is None or rows is not model.rows or fixed is not model.parameters.fixed:
                model = self.topic.model(self.scene, rows, fixed)
                model.compiled = self._compiled
                self._check_fixed(model, self.edits[:count])
            self._models = dict([*self._models.items(), (count, model)][-MODELS_KEPT:])
        return self._models[count]

    def _replayed(self, rows: Rows, fixed: Sequence[str], edits: list[Edit]) -> tuple[Rows, Sequence[str]]:
        kinds = groupby(edits, lambda edit: (edit.after, edit.at_e_step, edit.add is not None))
        for (after, at_e_step, adds), alike in kinds:
            with within(_name(Moment(after, at_e_step))):
                if adds:
                    rows = self._add_rows(rows, list(alike))
                    continue
                for edit in alike:
                    rows, fixed = self._edit_rows(rows, edit), fixed if edit.fixed is None else edit.fixed
        return rows, fixed

    def _check_fixed(self, model: Model, edits: Sequence[Edit]) -> None:
        """Refuse a bad `fixed` now, not at the next M-step, and name the edit that gave it."""
        sources = [_name(edit.moment) for edit in edits if edit.fixed is not None]
        with within(sources[-1] if sources else ""):
            _ = model.parameters.is_fixed

    def _add_rows(self, rows: Rows, edits: list[Edit]) -> Rows:
        """All at once, since each addition copies the rows."""
        added, last_id = [], rows.last_id
        for edit in [joined(edits)] if all(edit.adds_numbers for edit in edits) else edits:
            assert edit.add is not None
            added.append(self.topic.data.read_added(edit.add, structs.replace(rows, last_id=last_id)))
            last_id += len(added[-1])
        return rows.adding(np.concatenate(added))

    def _edit_rows(self, rows: Rows, edit: Edit) -> Rows:
        if edit.remove is not None:
            return rows.removing(edit.rows_changed)
        if edit.replace is not None:
            values = self.topic.data.read_added(list(edit.replace.values()), rows)
            if not len(values) == len(edit.replace) == len(edit.rows_changed):
                raise InputError("`replace` takes row numbers, each with one row")
            return rows.replacing(edit.rows_changed, values)
        return rows


def _name(moment: Moment) -> str:
    return f"edit at {Position.at(moment)}"


def _state(model: Model, params: Params, notices: Sequence[Notice] = ()) -> State:
    expectation = model.expect(params)
    own = [] if expectation.fault else model.notices(params, expectation.sums)
    return State(params, expectation, (*own, *notices))


def _undigested(state: State) -> State:
    return structs.replace(state, digest={})


def _looking_ahead(state: State, used: State) -> State:
    """An M-step shows the posteriors that it `used`, but its notices come from those of the next E-step.

    What is idle only there, as after an edit, was refitted here all the same.
    """
    news = [notice for notice in state.notices if notice.kind in IDLE and notice not in used.notices]
    if not news:
        return state
    later = {n: Notice(n.kind, f"Next iteration: {n.message[0].lower()}{n.message[1:]}") for n in news}
    return structs.replace(state, notices=tuple(later.get(notice, notice) for notice in state.notices))


def drawn_start(model: Model, seed: int, attempt: int = 0) -> Params:
    return model.default_start(np.random.default_rng([seed, attempt])) if isinstance(model, Learner) else {}


def _score(
    model: Learner, params: Params, iterations: int | None
) -> Generator[None, None, tuple[bool, float]]:
    """How well a start ends. A collapsed fit has a likelihood without bound, so any other beats it."""
    for _ in range(model.cap if iterations is None else iterations):
        expectation = model.expect(params)
        yield
        if expectation.fault:
            break
        old, params = params, model.maximize(expectation.sums, params)
        if model.change(old, params) <= TOLERANCE:
            break
    end = _state(model, params)
    sound = all(notice.kind != "collapsed" for notice in end.notices)
    return sound, model.objective_sign * end.expectation.objective
