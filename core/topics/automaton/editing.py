"""Drawing and typing a machine. Other probabilities or arcs are an edit; other states begin a new run."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from msgspec import structs

from core.base.errors import InputError
from core.base.layout import GUESSED, Layout
from core.em import editing
from core.em.position import Position
from core.em.probabilities import with_chance
from core.em.reading import read_rows
from core.em.run import START, Run
from core.em.scene import Edit, Scene
from core.files.normal_form import plain
from core.topics.automaton.blueprint import machine_text, state_names, states_apart
from core.topics.automaton.data import written
from core.topics.automaton.machine import (
    AXES,
    MOMENTS,
    STATE,
    SYMBOL,
    Key,
    Machine,
    checked,
    distribution_of,
    is_hmm,
    names_in,
    read_machine,
    state_name,
    symbols_for,
    write_machine,
)
from core.topics.automaton.model import Automaton
from core.topics.automaton.parameters import fixed_entry, fixed_key
from core.topics.automaton.sampling import sample
from core.topics.automaton.scene import AutomatonScene, Sampling
from core.topics.automaton.strings import UNITS, Symbols, Unit, split, symbols_of
from core.topics.automaton.tables import as_tables, overlaid
from core.topics.automaton.truth import with_name

TYPED_DIGITS = 4
STOP = 0.1  # the chance that each state is given when stops are switched on


def machine_at(run: Run, position: Position) -> Machine:
    return run.model_as(Automaton, position).plan.machine(run.state(position).params)


def begins_anew(run: Run, machine: Machine) -> bool:
    plan = run.model_as(Automaton).plan
    named = {key[0] for key in machine.chances}
    partial = plan.hmm and not {"initial", *(MOMENTS if plan.gaussian else ["emissions"])} <= named
    return machine.states != plan.states or plan.stops != ("final" in named) or partial


def with_machine(run: Run, position: Position, machine: Machine, text: str | None = None) -> Scene:
    """`text` is the machine as it was typed, to be kept as it is."""
    model = run.model_as(Automaton, position)
    if position.moment != START and not begins_anew(run, machine):
        old, new = (as_tables(each, list(model.plan.shapes)) for each in (machine_at(run, position), machine))
        changed = {name: table for name, table in new.items() if table != old[name]}
        return editing.edited(run, position, set=changed) if changed else run.scene
    beginnings = {key[:size] for key in machine.chances for size in range(1, len(key) + 1)}
    fixed = [entry for entry in model.parameters.fixed if fixed_key(entry) in beginnings]
    placed = run.scene_as(AutomatonScene).places
    places = {state: place for state, place in placed.items() if state in machine.states}
    keys = {"machine": write_machine(machine) if text is None else text, "machine_file": None, "k": None}
    scene = editing.restarted(run, position, **keys, stops=False, fixed=fixed, places=places, restarts=1)
    return scene if begins_anew(run, machine) else structs.replace(scene, iterations=run.scene.iterations)


def text_at(run: Run, position: Position) -> str:
    """The scene's own text while that is still the machine, else the present one to a few digits."""
    scene, plan = run.scene_as(AutomatonScene), run.model_as(Automaton, position).plan
    whole = plan.shapes.keys() <= plan.given_parameters and not scene.start and scene.restarts <= 1
    edited = any(edit.set for edit in run.edits if edit.moment <= position.moment)
    text = machine_text(scene, run.rows)
    if whole and position.stop < 2 and not edited and not _has_long_numbers(text):
        return text
    return write_machine(machine_at(run, position), TYPED_DIGITS)


def _has_long_numbers(text: str) -> bool:
    return "#" not in text and any(len(line.rpartition(" ")[2]) > 15 for line in text.split("\n"))


def typed_kind(run: Run, text: str) -> dict[str, Any]:
    """The keys that must change for this text to be the scene's machine."""
    plan = run.model_as(Automaton).plan
    hmm = is_hmm(text, plan.hmm)
    machine = read_machine(text, hmm)
    symbols, keys = symbols_for(machine), dict[str, Any]()
    if hmm != plan.hmm:
        keys |= {"model": "hmm" if hmm else "arcs", "true_machine": None}
    if symbols == "numbers" and not plan.gaussian:
        keys |= {"symbols": "numbers", "true_machine": None}
    elif plan.gaussian and names_in(machine.chances, SYMBOL):
        keys |= {"symbols": "list", "true_machine": None}
    elif symbols == "words" and UNITS[symbols_of(run.rows)] != "words":
        keys |= {"symbols": "words"}
    return keys


def typing_begins_anew(run: Run, text: str) -> bool:
    hmm = run.model_as(Automaton).plan.hmm
    return bool(typed_kind(run, text)) or begins_anew(run, read_machine(text, hmm))


def typed(run: Run, position: Position, text: str) -> Scene:
    """The text chooses the model. Where a distribution is as it was shown, it stays exact."""
    if kind := typed_kind(run, text):
        return random_machine(run, position, **kind, machine=text, k=None, stops=False, restarts=1)
    machine = read_machine(text, run.model_as(Automaton, position).plan.hmm)
    old = machine_at(run, position).chances
    if text_at(run, position) == machine_text(run.scene_as(AutomatonScene), run.rows):
        return with_machine(run, position, machine, text)
    shown = {key: float(f"{chance:.{TYPED_DIGITS}g}") for key, chance in old.items()}
    touched = {distribution_of(key) for key, _ in shown.items() ^ machine.chances.items()}
    chances = {key: p if distribution_of(key) in touched else old[key] for key, p in machine.chances.items()}
    return with_machine(
        run, position, replace(machine, chances=chances), text if chances == machine.chances else None
    )


def is_fixed(fixed: Sequence[str], key: Key) -> bool:
    return any(key[: len(beginning)] == beginning for beginning in map(fixed_key, fixed))


def with_fixed_toggled(run: Run, position: Position, key: Key) -> Scene:
    """Freeing one entry of a fixed table fixes each of the others by name."""
    fixed = run.model_as(Automaton, position).parameters.fixed
    if not is_fixed(fixed, key):
        return editing.edited(run, position, fixed=[*fixed, fixed_entry(key)])
    covering = [entry for entry in fixed if is_fixed([entry], key)]
    others = [k for k in machine_at(run, position).chances if k != key and is_fixed(covering, k)]
    return editing.edited(
        run, position, fixed=[*(e for e in fixed if e not in covering), *map(fixed_entry, others)]
    )


def _siblings(machine: Machine, key: Key) -> list[Key]:
    return [other for other in machine.chances if distribution_of(other) == distribution_of(key)]


def with_entry(machine: Machine, fixed: list[str], key: Key, value: float | None = None) -> Machine:
    """Set or add an entry, and rescale its siblings. A new one gets an even share of what is not fixed."""
    if key[0] in MOMENTS and value is not None:
        return replace(machine, chances=machine.chances | {key: checked(key[0], value)})
    keys = [*dict.fromkeys([*_siblings(machine, key), key])]
    chances = np.array([machine.chances.get(each, 0) for each in keys])
    mask = np.array([each != key and is_fixed(fixed, each) for each in keys])
    if value is None:
        value = (
            1 / len(keys) if mask.sum() == len(keys) - 1 else max(0, 1 - chances[mask].sum()) / (~mask).sum()
        )
    changed = with_chance(chances, mask, keys.index(key), float(value)).tolist()
    return replace(machine, chances=machine.chances | dict(zip(keys, changed, strict=True)))


def rescaled(machine: Machine, around: list[Key] | None = None, fixed: Sequence[str] = ()) -> Machine:
    """Every distribution, or those that these entries were in, made to sum to 1. Zeros become equal.

    Fixed entries stay as they are, if they leave any room and any other entry.
    """
    wanted = set(map(distribution_of, machine.chances if around is None else around))
    groups: dict[Key, dict[Key, float]] = {group: {} for group in wanted if group[0] not in MOMENTS}
    for key, chance in machine.chances.items():
        groups.get(distribution_of(key), {})[key] = chance
    chances = dict(machine.chances)
    for group in (group for group in groups.values() if abs(sum(group.values()) - 1) > 1e-12):
        free = {key: chance for key, chance in group.items() if not is_fixed(fixed, key)}
        room = 1 - sum(chance for key, chance in group.items() if key not in free)
        free, room = (free, room) if free and room >= 0 else (group, 1)
        total = sum(free.values())
        chances |= {key: room * (chance / total if total else 1 / len(free)) for key, chance in free.items()}
    return replace(machine, chances=chances)


def without(machine: Machine, fixed: list[str], keys: list[Key]) -> Machine:
    """What they had goes to their free siblings."""
    for key in keys:
        if len(siblings := _siblings(machine, key)) > 1:
            machine = with_entry(machine, fixed, key, 0)
        elif key[0] in ("initial", "emissions") and siblings:
            raise InputError("this is the only choice here: add another first")
        machine = replace(machine, chances={k: p for k, p in machine.chances.items() if k != key})
    return machine


def symbol_named(text: str, unit: Unit) -> str:
    symbols = split(plain(text), unit)
    if len(symbols) != 1:
        raise InputError(f"a symbol is one {'word' if unit == 'words' else 'letter'}")
    return symbols[0]


def with_state(machine: Machine, hmm: bool) -> Machine:
    """One more, with the next free name. In an HMM it writes every symbol alike, or has the next bell up."""
    alphabet = names_in(machine.chances, SYMBOL) if hmm else []
    name = next(name for name in state_names(hmm, alphabet) if name not in machine.states)
    writing: dict[Key, float] = {("emissions", name, symbol): 1 / len(alphabet) for symbol in alphabet}
    if symbols_for(machine) == "numbers":
        mean, variance = (max(machine.chances[moment, s] for s in machine.states) for moment in MOMENTS)
        writing = {("means", name): mean + variance**0.5, ("variances", name): variance}
    return Machine((*machine.states, name), machine.chances | writing)


def without_state(machine: Machine, name: str) -> Machine:
    if len(machine.states) == 1:
        raise InputError("a machine needs one state at least")
    gone = [key for key in machine.chances if name in names_in([key], STATE)]
    states = tuple(state for state in machine.states if state != name)
    kept = {key: machine.chances[key] for key in machine.chances if name not in names_in([key], STATE)}
    if any(key[0] == "initial" for key in gone) and not any(key[0] == "initial" for key in kept):
        kept["initial", states[0]] = 1
    return rescaled(Machine(states, kept), gone)


def starting_in(machine: Machine, name: str, hmm: bool) -> Machine:
    if hmm:
        kept = {key: chance for key, chance in machine.chances.items() if key[0] != "initial"}
        return replace(machine, chances={("initial", name): 1.0} | kept)
    return replace(machine, states=tuple(dict.fromkeys([name, *machine.states])))


def with_stops(machine: Machine, stops: bool) -> Machine:
    finals = [("final", state) for state in machine.states]
    if not stops:
        kept = {key: chance for key, chance in machine.chances.items() if key[0] != "final"}
        return rescaled(replace(machine, chances=kept), list(finals))
    for key in finals:
        machine = with_entry(machine, [], key, STOP if _siblings(machine, key) else 1)
    return machine


def renamed(run: Run, old: str, text: str) -> Scene:
    """At every step: the numbers stay as they are."""
    scene, model, new = run.scene_as(AutomatonScene), run.model_as(Automaton), state_name(text)
    if new != old and new in model.plan.states:
        raise InputError(f"there is a state {new!r} already")

    def state(name: str) -> str:
        return new if name == old else name

    def key(parts: Key) -> Key:
        axes = zip(parts[1:], AXES[parts[0]], strict=False)
        return parts[0], *(state(name) if axis == STATE else name for name, axis in axes)

    def whole(machine: Machine) -> Machine:
        return Machine(tuple(map(state, machine.states)), {key(k): p for k, p in machine.chances.items()})

    def fixed(entries: list[str]) -> list[str]:
        return [fixed_entry(key(fixed_key(entry))) for entry in entries]

    def tables(given: dict[str, Any]) -> dict[str, Any]:
        parts = {name: overlaid(Machine(), {name: table}, model.plan.hmm) for name, table in given.items()}
        owners = {name: {plain(entry).split()[0] for entry in table} for name, table in given.items()}
        parts = {
            name: replace(part, states=tuple(s for s in part.states if s in owners[name]))
            for name, part in parts.items()
        }
        return {name: as_tables(whole(part), [name])[name] for name, part in parts.items()}

    def edit(each: Edit) -> Edit:
        return structs.replace(
            each, set=each.set and tables(each.set), fixed=each.fixed and fixed(each.fixed)
        )

    start = run.iterations[0].learned
    keys = model.parameters.as_start(start) | {
        "machine": write_machine(whole(model.plan.machine(start))),
        "restarts": 1,
    }
    if scene.true_states and not scene.true_machine:
        keys["true_states"] = with_name(scene.true_states, old, new, model.strings.lengths.tolist())
    places = {state(name): place for name, place in scene.places.items()}
    return structs.replace(
        scene, **keys, fixed=fixed(scene.fixed), edit=list(map(edit, scene.edit)), places=places
    )


def random_machine(run: Run, position: Position, **changes: Any) -> Scene:
    """A new run from a machine with every arc, drawn with the seed."""
    plan = run.model_as(Automaton, position).plan
    keys: dict[str, Any] = {"machine": None, "machine_file": None, "places": {}, "stops": plan.stops}
    are_numbers = (changes.get("symbols") or symbols_of(run.rows)) == "numbers"
    if are_numbers:
        keys["model"] = "hmm"
    if (keys | changes).get("model", plan.model) != plan.model or are_numbers != plan.gaussian:
        keys |= {"true_machine": None, "stops": False}
    if (rows := run.model_as(Automaton, position).rows) is not run.rows and not run.scene.data_file:
        symbols = changes.get("symbols") or symbols_of(rows)
        data = written(rows, symbols)  # It is not to write symbols that are gone.
        keys |= {"data": data, "symbols": symbols, "edit": [], "layout": layouts_but_data(run.scene)}
    keys |= changes
    if "A" in rows.names and keys.get("model", plan.model) == "hmm" and "machine" not in changes:
        keys |= {"machine": states_apart(rows.names, keys.get("k") or len(plan.states)), "k": None}
    return editing.restarted(run, position, **keys)


def layouts_but_data(scene: Scene) -> dict[str, Layout]:
    """For data that is written anew, and so is no table."""
    return scene.with_layout("data", GUESSED).layout


def with_symbols(run: Run, position: Position, symbols: Symbols | None) -> Scene:
    """The machine stays if it has every symbol of the data as that is now cut up."""
    scene, model = run.scene_as(AutomatonScene), run.model_as(Automaton, position)
    anew = random_machine(run, position, symbols=symbols)
    needed = read_rows(run.topic.data, anew).names
    if (
        symbols != "numbers"
        and not model.plan.gaussian
        and {*needed} <= {*names_in(model.plan.given.chances, SYMBOL)}
    ):
        machine = {"machine": scene.machine, "machine_file": scene.machine_file, "places": scene.places}
        return random_machine(run, position, symbols=symbols, **machine, start=scene.start)
    return anew


def sampled(run: Run, position: Position, sampling: Sampling, learn_back: bool) -> Scene:
    """The present machine writes new data. To be learned back, it becomes the true one."""
    model, machine = run.model_as(Automaton, position), machine_at(run, position)
    if (fault := run.state(position).expectation.fault) and fault.kind == "sum":
        raise fault.error()
    plan = replace(model.plan, unit="words") if symbols_for(machine) == "words" else model.plan
    data = sample(plan, run.state(position).params, sampling)
    scene = random_machine(run, position) if learn_back else with_machine(run, Position(), machine)
    keys: dict[str, Any] = {"symbols": plan.symbols, "layout": layouts_but_data(scene), "true_states": None}
    if learn_back:
        keys["true_machine"] = write_machine(machine)
    return structs.replace(scene, data=data, data_file=None, edit=[], sampling=sampling, erratum="", **keys)


def true_scene(scene: AutomatonScene, run: Run, position: Position) -> Scene:
    """The true machine on the data as it is here, with no iterations."""
    edits = editing.restarted(run, position, k=None).edit
    return AutomatonScene(
        topic=scene.topic,
        model="hmm" if run.model_as(Automaton, position).plan.hmm else "arcs",
        symbols=symbols_of(run.rows),
        machine=scene.true_machine,
        notation=scene.notation,
        edit=edits,
        iterations=0,
    )
