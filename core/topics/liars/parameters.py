"""Honesties or matrices, priors and known answers, by name as a lesson writes them and as arrays."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from core.base.errors import InputError, unknown, within
from core.base.rows import Array, Rows
from core.em.mixture import new_weights
from core.em.parameters import Parameters, Params
from core.topics.liars.algorithm import BLANK
from core.topics.liars.raters import Raters, answer_place, by_name, read_distribution
from core.topics.liars.scene import PARAMETER_OF


class LiarsParameters(Parameters):
    """The raters' values and the prior. `known` pairs rows with answers, and is here for an edit to set."""

    def __init__(self, rows: Rows, raters: Raters, known: Any, fixed: Sequence[str]) -> None:
        """`known` is as the scene gives it."""
        self.rows, self.raters, self.survey, self._known = rows, raters, raters.survey, known
        self.names = {raters.parameter: self.survey.inhabitants, "prior": self.survey.answers}
        super().__init__({raters.parameter: raters.shape, "prior": (raters.k,)}, fixed)

    def beginning(self, make: Callable[[Array], Params]) -> Params:
        """A start with the scene's known answers, which `make` takes. A fixed prior is an even one."""
        params = {"known": self.read_known(self._known)}
        params |= make(self.known(params))
        if self.is_fixed["prior"].any():
            params["prior"] = np.full(self.raters.k, 1 / self.raters.k)
        return params

    def known(self, params: Params) -> Array:
        """Each question's known answer, or BLANK."""
        by_row = np.full(self.rows.last_id + 1, BLANK)
        by_row[params["known"][:, 0]] = params["known"][:, 1]
        return by_row[self.rows.ids]

    def read_known(self, table: Any) -> Array:
        removable = len(self.rows) < self.rows.last_id  # Then a strange name may be a removed question's.
        with within("known"):
            if not isinstance(table, dict):
                raise InputError('give an answer by question, as in { q1 = "left" }')
            if not removable and (strange := table.keys() - set(self.survey.questions if table else ())):
                raise unknown("question", min(strange), self.survey.questions[:12])
            codes = {name: self.place("prior", str(answer)) for name, answer in table.items()}
        named = zip(self.rows.ids.tolist(), self.survey.questions, strict=True) if codes else ()
        return np.array([(row, codes[name]) for row, name in named if name in codes], int).reshape(-1, 2)

    def known_by_name(self, params: Params) -> dict[str, str]:
        known = self.known(params)
        return {
            self.survey.questions[q]: self.survey.answers[known[q]] for q in np.flatnonzero(known != BLANK)
        }

    def place(self, name: str, key: str) -> int:
        keys = self.names[name]
        if name == "prior":
            return answer_place(keys, key)
        if key not in keys:
            raise unknown("inhabitant", key, keys[:30])
        return keys.index(key)

    def key(self, name: str, place: int) -> str:
        return self.names[name][place]

    def start(self, given: Mapping[str, Any], drawn: Callable[[], Params]) -> Params:
        """The other model's parameter is passed over, and the run says so."""
        others = {*PARAMETER_OF.values()} - {self.raters.parameter}
        usual = self.beginning(lambda known: self.raters.first_start(known, drawn))
        return self.applied(usual, {name: table for name, table in given.items() if name not in others})

    def applied(self, params: Params, given: Mapping[str, Any]) -> Params:
        """Inhabitants who are not named stay. Answers that are not named share what is left of the prior."""
        params = dict(params)
        for name, table in given.items():
            if name == "known":
                params[name] = self.read_known(table)
                continue
            if name not in self.names:
                raise unknown("parameter", name, self.names)
            with within(name):
                if name == "prior":
                    params[name] = read_distribution(table, params[name], self.survey.answers)
                else:
                    params[name] = self._read_raters(table, params[name])
        return params

    def _read_raters(self, table: Any, old: Array) -> Array:
        values = old.copy()
        for key, given in by_name(table, "an entry", "inhabitant").items():
            i = self.place(self.raters.parameter, key)
            with within(key):
                values[i] = self.raters.read(given, old[i])
        return values

    def keeping_fixed(self, new: Params, old: Params) -> Params:
        name, prior = self.raters.parameter, new_weights(new["prior"], old["prior"], self.is_fixed["prior"])
        return old | {name: self.unless_fixed(name, new[name], old), "prior": prior}

    def report(self, params: Params) -> dict[str, Any]:
        name, survey = self.raters.parameter, self.survey
        return {
            name: dict(zip(survey.inhabitants, map(self.raters.written, params[name]), strict=True)),
            "prior": dict(zip(survey.answers, params["prior"].tolist(), strict=True)),
        }

    def as_start(self, params: Params) -> dict[str, Any]:
        return {"start": self.report(params), "known": self.known_by_name(params)}

    def as_drawn_start(self, params: Params) -> dict[str, Any]:
        """It names the model, which the start that it replaces may have implied."""
        start = {}
        for name, table in self.report(params).items():
            if places := np.flatnonzero(self.is_fixed[name]).tolist():
                keys = table if name == "prior" else [self.names[name][i] for i in places]
                start[name] = {key: table[key] for key in keys}
        return {"model": self.raters.name, "start": start, "known": self.known_by_name(params)}
