"""A machine's probabilities as a lesson writes, edits, fixes and reports them: by state and symbol."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from core.base.errors import InputError, unknown, within
from core.base.rows import Array
from core.em.parameters import Parameters, Params
from core.topics.automaton.blueprint import Blueprint
from core.topics.automaton.distributions import reestimated
from core.topics.automaton.machine import AXES, MOMENTS, Key, write_machine
from core.topics.automaton.tables import as_tables, overlaid


def fixed_key(entry: str) -> Key:
    """An entry of `fixed` as the beginning of a key: "arcs.q a" is ("arcs", "q", "a")."""
    name, _, names = entry.partition(".")
    return name, *names.split()


def fixed_entry(key: Key) -> str:
    return f"{key[0]}.{' '.join(key[1:])}" if key[1:] else key[0]


class MachineParameters(Parameters):
    """The arcs, or an HMM's initial, transition, emission and final probabilities."""

    def __init__(self, plan: Blueprint, fixed: Sequence[str]) -> None:
        super().__init__(plan.shapes, fixed)
        self.plan = plan

    @cached_property
    def given(self) -> Params:
        return self.plan.params(self.plan.given)

    def start(self, given: Mapping[str, Any], drawn: Callable[[], Params]) -> Params:
        known = self.plan.given_parameters
        if self.shapes.keys() <= known:
            return self.given
        params = drawn() | {name: self.given[name] for name in known}
        if self.plan.stops and "final" in known and "transitions" not in known:
            moves = params["transitions"]
            params["transitions"] = moves * (np.maximum(0, 1 - params["final"]) / moves.sum(axis=1))[:, None]
        elif self.plan.stops and "transitions" in known and "final" not in known:
            params["final"] = np.maximum(0, 1 - params["transitions"].sum(axis=1))
        return params

    def applied(self, params: Params, given: Mapping[str, Any]) -> Params:
        return self.plan.params(overlaid(self.plan.machine(params), given, self.plan.hmm))

    def keeping_fixed(self, new: Params, old: Params) -> Params:
        """The free entries divide what the fixed ones leave, in their new proportions."""
        if not self.fixed:
            return new
        moments = {name: self.unless_fixed(name, new[name], old) for name in MOMENTS if name in new}
        return new | reestimated(new, old, self.is_fixed) | moments

    def report(self, params: Params) -> dict[str, Any]:
        tables = as_tables(self.plan.machine(params), list(self.shapes))
        if "arcs" in tables:
            tables["arcs"] = {key: chance for key, chance in tables["arcs"].items() if " " in key}
        return tables

    def as_start(self, params: Params) -> dict[str, Any]:
        text = write_machine(self.plan.machine(params))
        return {"machine": text, "machine_file": None, "start": {}, "k": None, "stops": self.plan.stops}

    def as_drawn_start(self, params: Params) -> dict[str, Any]:
        return self.as_start(params) if self.plan.given.states or self.fixed else {}

    @cached_property
    def is_fixed(self) -> dict[str, Array]:
        """Entry by entry: `fixed` has "arcs", "arcs.q" or "arcs.q a r"."""
        masks = {name: np.zeros(shape, bool) for name, shape in self.shapes.items()}
        for entry in self.fixed:
            name, *names = fixed_key(entry)
            if name not in masks:
                raise unknown("parameter", name, masks, where="fixed")
            with within("fixed"):
                if len(names) > len(AXES[name]):
                    raise InputError(f"{entry[:60]!r} has too many names")
                masks[name][self.plan.index((name, *names))] = True
        return masks
