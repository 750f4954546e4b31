"""An earlier run, kept to compare with the present one."""

from dataclasses import dataclass, field, replace

import numpy as np
from msgspec import structs

from core.base.errors import InputError
from core.em.position import Position
from core.em.run import START, Run
from core.em.scene import DISPLAY_KEYS, NOTATION_KEYS, Scene
from core.explain.formula import Quantity
from core.explain.notation import figure
from core.explain.numbers import Numbers, numbers_at
from core.explain.rankings import RankingNumbers

STEPS_KEPT = 4
UNCOMPARED_KEYS = (*DISPLAY_KEYS, *NOTATION_KEYS, "imported")
OF_A_CANDIDATE = ("prior", "likelihood", "product", "posterior", "odds")

SPELLED = {"kmeans": "k-means", "gaussian": "Gaussians", "hmm": "HMM", "bernoulli": "Bernoulli"}


@dataclass(frozen=True, eq=False)
class Ghost:
    """Another run, whose numbers are shown beside the present one's."""

    name: str
    run: Run
    seen: int  # the furthest stop that the class has seen of it
    lead: int = 0  # so many stops further on than the present run
    _numbers: dict[tuple[Position, str], Numbers] = field(default_factory=dict)

    def beside(self, own: Numbers) -> "Ghost":
        """A run that has converged is compared with the furthest step that was seen of this one."""
        self._take_notation(own.scene)
        stop = own.position.stop
        has_ended = own.run.stopped == "converged" and stop == own.run.last_stop
        return replace(self, lead=max(0, self.seen - stop) // 2 * 2 if has_ended else 0)

    def _take_notation(self, scene: Scene) -> None:
        """A twin must have the same symbol, and this run may date from before the scene's notation."""
        keys = {key: getattr(scene, key) for key in NOTATION_KEYS}
        if any(getattr(self.run.scene, key) != value for key, value in keys.items()):
            self.run.scene = structs.replace(self.run.scene, **keys)

    def at(self, position: Position) -> Numbers:
        """Its numbers at this step; or, if it has ended before that, at its last step of the same kind."""
        run = self.run
        if position.stop + self.lead <= self.seen:
            position = position._replace(stop=position.stop + self.lead)
        steps = run.steps()
        while run.is_small and not run.stopped and run.last_stop < position.stop:
            next(steps)
        over = max(0, position.stop - run.last_stop)
        position = position._replace(stop=max(0, position.stop - over - over % 2))
        if (position, self.name) not in self._numbers:
            for old in list(self._numbers)[:-STEPS_KEPT]:
                del self._numbers[old]
            self._numbers[position, self.name] = numbers_at(run, position, self.name)
        return self._numbers[position, self.name]

    def twin(self, quantity: Quantity, own: Numbers) -> Quantity | None:
        """The same number in this run, if it has one. A candidate is known by its name."""
        address, theirs = quantity.address, self.at(quantity.address.position)
        ids = address.ids
        if address.run or address.quantity in own.untwinned:
            return None
        if theirs.state.expectation.fault or type(theirs) is not type(own):
            return None
        asked = ("input", *own.run.scene.live_keys)
        if any(getattr(own.run.scene, key, None) != getattr(self.run.scene, key, None) for key in asked):
            return None
        try:
            if (
                address.quantity in OF_A_CANDIDATE
                and isinstance(theirs, RankingNumbers)
                and isinstance(own, RankingNumbers)
            ):
                ids = (*ids[:-1], list(theirs.ranking(*ids[:-1]).outputs).index(own.name(*ids)))
            with np.errstate(invalid="raise"):
                found = theirs.find(address._replace(position=theirs.position, ids=ids))
        except (LookupError, ValueError, ArithmeticError, InputError):
            return None  # It lacks that row, state or rule, or the number is 0/0 there.
        return found if found.symbol == quantity.symbol else None

    def as_pin(self) -> Scene:
        blank = Scene(topic="", step=str(Position(self.seen)))
        return structs.replace(self.run.scene, **{key: getattr(blank, key) for key in DISPLAY_KEYS})

    def shares_objective(self, run: Run) -> bool:
        return self.run.model(START).objective_scale == run.model(START).objective_scale


def same_run(a: Scene, b: Scene) -> bool:
    return structs.replace(a, **{key: getattr(b, key) for key in (*UNCOMPARED_KEYS, *b.live_keys)}) == b


def difference(theirs: Run, ours: Run) -> str:
    """In a few words, what that run has where this one has something else."""
    a, b = theirs.scene, ours.scene
    if same_run(a, b):
        return "this run"
    keys = [k for k in a.__struct_fields__ if k not in UNCOMPARED_KEYS and getattr(a, k) != getattr(b, k)]
    if "model" in keys and isinstance(model := getattr(a, "model", None), str):
        return SPELLED.get(model, model)
    if "columns" in keys and theirs.rows.names != ours.rows.names:
        return "other columns"
    if "k" not in ours.scene.unused_keys and (k := theirs.model(START).k) != ours.model(START).k:
        return f"k = {k}"
    for key in keys:
        value, name = getattr(a, key), key.replace("_", " ")
        if isinstance(value, bool):
            return f"{name} {'on' if value else 'off'}"
        if isinstance(value, int | float) and key not in ("k", "iterations", "restarts"):
            if key != "seed" or not a.start:
                return f"{name} {figure(value, 0) if isinstance(value, int) else f'{value:g}'}"
        elif isinstance(value, str) and value.isalpha() and len(value) < 15 and key != ours.topic.data.key:
            return f"without {value}" if key == "without" else SPELLED.get(value, value)
    if "edit" in keys and "start" not in keys:
        longer = max(a.edit, b.edit, key=len)
        edit = next((e for e in longer if e not in a.edit or e not in b.edit), longer[-1])
        return f"{'edited' if edit in a.edit else 'no edit'} at {Position.at(edit.moment)}"
    names = {"start": "start", "fixed": "locks", "edit": "edits"}
    first = keys[0].removesuffix("_file").replace("_", " ")
    return f"other {next((names[key] for key in keys if key in names), first)}"
