"""A finished run as `emstep run` gives it: JSON, or a table to read."""

from itertools import chain
from typing import Any

import numpy as np

from core.em import Run
from core.notice import Notice, counted
from core.scene import Moment

ROWS_SHOWN = 24
WIDTH = 110


def report(run: Run) -> dict[str, Any]:
    iterations = []
    for after, iteration in enumerate(run.iterations):
        model, state = run.model(Moment(after, True)), iteration.last
        entry = {"parameters": model.report(state.params), model.objective_name: state.expectation.objective}
        iterations.append(entry | ({"edited": True} if run.edited(after) else {}))
    notices = [{"kind": notice.kind, "message": notice.message} for notice in _notices(run)]
    return {
        "topic": run.scene.topic,
        "iterations": iterations,
        "stopped": run.stopped,
        "results": [],
        "notices": notices,
    }


def _notices(run: Run) -> list[Notice]:
    """Those that hold at the end, and the last of each kind that came and went."""
    latest: dict[str, list[Notice]] = {}
    for after, iteration in enumerate(run.iterations):
        when = "" if iteration is run.iterations[-1] else f"At iteration {after}: "
        for state in (iteration.at_m, iteration.last):
            dated = [Notice(notice.kind, when + notice.message) for notice in state.notices]
            latest |= {notice.kind: [n for n in dated if n.kind == notice.kind] for notice in dated}
    return [*run.remarks, *chain.from_iterable(latest.values()), *run.ending]


def as_text(result: dict[str, Any]) -> str:
    iterations = result["iterations"]
    objective = next(key for key in iterations[0] if key not in ("parameters", "edited"))
    rows = [["iteration", objective.replace("_", " "), *iterations[0]["parameters"]]]
    for after, entry in enumerate(iterations):
        label = f"{after} edited" if entry.get("edited") else str(after)
        rows.append([label, _objective(entry[objective]), *map(_numbers, entry["parameters"].values())])
    if len(rows) > ROWS_SHOWN + 2:
        rows[ROWS_SHOWN - 4 : -4] = [["...", *[""] * (len(rows[0]) - 1)]]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    narrow = sum(widths) + 2 * len(widths) <= WIDTH
    lines = ["  ".join(map(str.rjust, row, widths if narrow else widths[:2])).rstrip() for row in rows]
    verb = "Converged" if result["stopped"] == "converged" else "Stopped without converging"
    lines += ["", f"{verb} after {counted(len(iterations) - 1, 'iteration')}."]
    if not narrow:
        for name, value in iterations[-1]["parameters"].items():
            lines += [f"{name}:", *(f"  {j}: {_numbers(part)}" for j, part in enumerate(value, start=1))]
    return "\n".join([*lines, *(f"Notice ({n['kind']}): {n['message']}" for n in result["notices"])])


def _objective(value: float) -> str:
    """A squared error has the data's units, so it may be of any size."""
    return f"{value:z.6f}" if not value or 1e-3 <= abs(value) < 1e9 else f"{value:.6e}"


def _numbers(value: Any) -> str:
    return " ".join("none" if number is None else f"{number:z#.6g}" for number in np.ravel(value))
