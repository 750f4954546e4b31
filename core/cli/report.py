"""A finished run as `emstep run` gives it: JSON, or a table to read."""

from collections.abc import Iterator
from itertools import chain
from math import isfinite
from typing import Any

import msgspec
import numpy as np
from msgspec import structs

from core.base.notice import Notice, counted, draft_notice
from core.decoding.ranking import Answers
from core.em.bound import has_bound, split_after
from core.em.model import State
from core.em.parameters import Params
from core.em.reading import readings
from core.em.run import Iteration, Run
from core.em.scene import Moment

ROWS_SHOWN = 24
WIDTH = 110
MANY_PARAMETERS = 10_000  # more are reported for the last iteration only
MANY_IN_ALL = 2_000_000  # so are parameters that come to more than this over the iterations asked for
MANY_CELLS = 100_000  # so are sparse tables larger than this, whose history would fill the memory


def _are_many(params: Params, iterations: int | None) -> bool:
    """Whether they are too many to report for every iteration. Masks tell which entries a model has."""
    cells = sum(values.size for values in params.values() if values.dtype != bool)
    masks = [values for values in params.values() if values.dtype == bool]
    entries = int(sum(map(np.count_nonzero, masks))) if masks else cells
    return cells > MANY_CELLS or entries > MANY_PARAMETERS or entries * (iterations or 0) > MANY_IN_ALL


def lightened(iteration: Iteration, iterations: int | None = None) -> Iteration:
    """A past iteration without what the report leaves out, so that memory does not grow with the run."""
    many = _are_many(iteration.learned, iterations)

    def emptied(state: State) -> State:
        return State({} if many else state.params, structs.replace(state.expectation, sums={}), state.notices)

    return structs.replace(iteration.mapped(emptied), learned={} if many else iteration.learned)


def bound_entries(run: Run, after: int) -> dict[str, float | None]:
    """`bound` and `kl`, if the model has them. Once asked for, they outlast the counts that gave them."""
    if not has_bound(run):
        return {}
    split = split_after(run, after)
    if split is None or not isfinite(split.bound):
        return {"bound": None, "kl": None}
    return {"bound": split.bound, "kl": split.kl}


def _shown(count: int) -> list[int]:
    """The iterations that have a row in the table."""
    return [*range(count)] if count <= ROWS_SHOWN + 1 else [*range(ROWS_SHOWN - 5), *range(count - 4, count)]


def report(run: Run, for_text: bool = False) -> dict[str, Any]:
    """`for_text` saves the time of the parameters that `as_text` would pass over."""
    iterations, count = [], len(run.iterations)
    wanted = _shown(count) if for_text else range(count)
    for after, iteration in enumerate(run.iterations):
        model, state = run.model(Moment(after, True)), iteration.last
        few = state.params and not _are_many(state.params, run.scene.iterations)
        given = after == count - 1 or (after in wanted and few)
        parameters = model.parameters.report(state.params) if given else {}
        entry: dict[str, Any] = {"parameters": parameters}
        if model.learns:
            entry[run.learner().objective_name] = state.expectation.objective
        if after and not for_text:
            entry |= bound_entries(run, after)
        iterations.append(entry | ({"edited": True} if run.edited(after) else {}))
    decode = run.topic.part("decode", "answers")
    answers = decode(run) if decode else Answers()
    notices = [
        {"kind": n.kind, "message": n.message} for n in dict.fromkeys([*_notices(run), *answers.notices])
    ]
    return {
        "topic": run.scene.topic,
        "read": msgspec.to_builtins(readings(run.topic.data, run.scene, run.rows)),
        "iterations": iterations,
        "stopped": run.stopped,
        "results": list(answers.results),
        **({"score": answers.score} if answers.score else {}),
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
    drafts = map(draft_notice, run.scene.drafts)
    return [*drafts, *run.remarks, *chain.from_iterable(latest.values()), *run.ending]


def as_text(result: dict[str, Any]) -> str:
    read = [f"Read {key}: {reading['summary']}." for key, reading in result["read"].items()]
    blocks = [read, _learning(result), *map(_ranking, result["results"]), _score(result.get("score"))]
    notices = [f"Notice ({n['kind']}): {n['message']}" for n in result["notices"]]
    text = "\n".join(["\n\n".join("\n".join(block) for block in blocks if block), *notices]).lstrip("\n")
    return text or "There is nothing to compute, and no fault was found."


def _ranking(answer: dict[str, Any]) -> list[str]:
    lines = [f"Input: {answer['input']}", " posterior    ln prior  ln likelihood  candidate"]
    for c in answer["candidates"]:
        lines.append(
            f"{c['posterior']:10.4g}  {c['log_prior']:z10.4f}  {c['log_likelihood']:z13.4f}  {c['output']}"
        )
    return lines if answer["candidates"] else [lines[0], "No candidate."]


def _score(score: dict[str, Any] | None) -> list[str]:
    if not score:
        return []
    if "f1" in score:
        return [
            f"Labelled brackets: precision {score['precision']:.1%}, recall {score['recall']:.1%}, "
            f"F1 {score['f1']:.1%}",
            f"{counted(score['sentences'], 'sentence')} scored, {score['unparsed']:,} of them with no parse "
            "(counted against recall); "
            f"{score['skipped']:,} left out as too long or empty",
        ]
    if "bleu" in score:
        return [f"BLEU {score['bleu']:.1f} on {counted(score['total'], 'held-out pair')}"]
    if "adjusted_rand_index" in score:
        return [f"Adjusted Rand index: {score['adjusted_rand_index']:z.4f} ({score['total']:,} labelled)"]
    if "baselines" in score:
        others = ", ".join(f"{name} {share:.1%}" for name, share in score["baselines"].items())
        right, total = (f"{score[key]:,.1f}".removesuffix(".0") for key in ("right", "total"))
        return [f"Right: {right} of {total} tagged tokens ({score['accuracy']:.1%})", f"Baselines: {others}"]
    return [f"Right: {score['right']:,} of {score['total']:,} ({score['accuracy']:.1%})"]


def _learning(result: dict[str, Any]) -> list[str]:
    iterations = result["iterations"]
    objective = next((key for key in iterations[0] if key not in ("parameters", "edited")), None)
    if objective is None:
        return []
    last = iterations[-1]["parameters"]
    columns = _columns(last) if iterations[0]["parameters"] else {}
    rows = [["iteration", objective.replace("_", " "), *columns]]
    for after in _shown(len(iterations)):
        entry = iterations[after]
        label = f"{after} edited" if entry.get("edited") else str(after)
        values = _columns(entry["parameters"]) if columns else {}
        rows.append(
            [label, _objective(entry[objective]), *(_numbers(values.get(name, 0)) for name in columns)]
        )
    if len(rows) <= len(iterations):
        rows.insert(-4, ["...", *[""] * (len(rows[0]) - 1)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    narrow = bool(columns) and sum(widths) + 2 * len(widths) <= WIDTH
    lines = ["  ".join(map(str.rjust, row, widths if narrow else widths[:2])).rstrip() for row in rows]
    verb = "Converged" if result["stopped"] == "converged" else "Stopped without converging"
    lines += ["", f"{verb} after {counted(len(iterations) - 1, 'iteration')}."]
    if not narrow and not result["results"]:
        for name, value in last.items():
            parts = _entries(value) if isinstance(value, dict) else enumerate(value, start=1)
            lines += [f"{name}:", *(f"  {key}: {_numbers(part)}" for key, part in parts)]
    return lines


def _entries(table: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from ((f"{key} {inner}", number) for inner, number in _entries(value))
        else:
            yield key, value


def _columns(parameters: dict[str, Any]) -> dict[str, Any]:
    """A column for each list, and for each entry of a keyed table."""
    columns: dict[str, Any] = {}
    for name, value in parameters.items():
        prefix = f"{name} " if len(parameters) > 1 else ""
        columns |= {prefix + k: v for k, v in _entries(value)} if isinstance(value, dict) else {name: value}
    return columns


def _objective(value: float) -> str:
    """A squared error has the data's units, so it may be of any size."""
    return f"{value:z.6f}" if not value or 1e-3 <= abs(value) < 1e9 else f"{value:.6e}"


def _numbers(value: Any) -> str:
    return " ".join("none" if number is None else f"{number:z#.6g}" for number in np.ravel(value))
