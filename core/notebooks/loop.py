"""The loop that joins an E-step to an M-step. Which result feeds which argument is read off the run."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from core.notebooks.calls import Call, results_of
from core.notebooks.checks import difference


@dataclass(frozen=True)
class Loop:
    """EM as two calls an iteration. Its variables begin as `start`, and those in `updates` end as `end`."""

    e: Call
    m: Call
    start: dict[str, Any]
    e_results: list[str]
    m_arguments: list[str]
    m_results: list[str]
    updates: dict[str, str]  # for each parameter, the result that replaces it
    iterations: int
    end: dict[str, Any]

    def source(self) -> str:
        objectives = [name for name in self.e_results if name in ("log_likelihood", "squared_error")]
        e, m = self.e.function.__name__, self.m.function.__name__
        lines = [
            f"def run_em({', '.join(self.start)}):",
            f"    for iteration in range(1, {self.iterations + 1}):",
            f"        {', '.join(self.e_results)} = {e}({', '.join(self.e.arguments)})",
            f"        {', '.join(self.m_results)} = {m}({', '.join(self.m_arguments)})",
            f"        {', '.join(self.updates)} = {', '.join(self.updates.values())}",
            *(f'        print(f"E-step {{iteration}}: {name} =", {name})' for name in objectives),
            f"    return {', '.join(self.updates)}",
        ]
        return "\n".join(lines)

    def reproduces_the_run(self) -> bool:
        known = dict(self.start)
        for _ in range(self.iterations):
            for call, taken, given in (
                (self.e, list(self.e.arguments), self.e_results),
                (self.m, self.m_arguments, self.m_results),
            ):
                results = results_of(call.function, [known[name] for name in taken])
                known.update(zip(given, results.values(), strict=True))
            known |= {name: known[new] for name, new in self.updates.items()}
        return all(is_same(known[name], value) for name, value in self.end.items())


def find_loop(e_steps: Sequence[Call], m_steps: Sequence[Call], last: Call, iterations: int) -> Loop | None:
    """Infer the loop from its first few calls. `last` is the E-step after all the `iterations`.

    None where the model does more than hand results on, as when it reshapes or constrains them.
    """
    e, m = e_steps[0], m_steps[0]
    if last.function is not e.function:
        return None
    start, history = dict(e.arguments), _by_name([call.arguments for call in e_steps[:-1]])
    e_results = _added(history, _by_name([call.results for call in e_steps[:-1]]), "")
    m_arguments = []
    for name, values in _by_name([call.arguments for call in m_steps]).items():
        if not (found := _holder(name, values, history)):
            if not all(is_same(value, values[0]) for value in values):
                return None
            [found] = _added(history, {name: values}, "")
            start[found] = values[0]
        m_arguments.append(found)
    m_results = _added(history, _by_name([call.results for call in m_steps]), "new_")
    made = {name: history[name] for name in m_results}
    updates = {
        name: found
        for name, values in _by_name([call.arguments for call in e_steps[1:]]).items()
        if (found := _holder(f"new_{name}", values, made))
    }
    end = {name: last.arguments[name] for name in updates}
    loop = Loop(e, m, start, e_results, m_arguments, m_results, updates, iterations, end)
    is_complete = all(
        name in updates or is_same(value, start[name]) for name, value in last.arguments.items()
    )
    is_joined = bool(updates) and not set(e_results).isdisjoint(m_arguments)
    try:
        return loop if is_joined and is_complete and loop.reproduces_the_run() else None
    except (ArithmeticError, ValueError):  # Without the model's floor, a Gaussian may collapse.
        return None


def is_same(one: Any, other: Any) -> bool:
    """Whether they are equal but for rounding."""
    if isinstance(one, str) or isinstance(other, str):
        return isinstance(one, str) and isinstance(other, str) and one == other
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return len(one) == len(other) and all(map(is_same, one, other))
    return isinstance(one, dict) == isinstance(other, dict) and not difference("", one, other)


def unused(name: str, taken: Container[str]) -> str:
    return next(new for n in range(1, 100) if (new := name if n == 1 else f"{name}_{n}") not in taken)


def _by_name(tables: Sequence[Mapping[str, Any]]) -> dict[str, list[Any]]:
    return {name: [table[name] for table in tables] for name in tables[0]}


def _added(history: dict[str, list[Any]], new: Mapping[str, list[Any]], prefix: str) -> list[str]:
    """Add the new variables to the history, and give the names that they got."""
    for name, values in new.items():
        history[unused(prefix + name.removeprefix(prefix), history)] = values
    return list(history)[-len(new) :]


def _holder(name: str, values: Sequence[Any], history: Mapping[str, list[Any]]) -> str | None:
    """The variable that had these values, iteration by iteration. One of a like name is tried first."""
    likeliest = sorted(history, key=lambda other: other != name.removeprefix("old_"))
    return next((other for other in likeliest if all(map(is_same, values, history[other]))), None)
