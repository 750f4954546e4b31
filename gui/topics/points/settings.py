"""The Points tab's part of the drawer: the columns, the truth, the scales and the model."""

from collections.abc import Callable
from functools import partial

from core.topics.points import columns
from core.topics.points.explain.base import PointsNumbers
from core.topics.points.image import image_of
from core.topics.points.scene import MAX_COLUMNS, MAX_COMPONENTS
from gui.frame.fields import Choice, Command, Field, Heading, whole_entry
from gui.session.session import Session
from gui.topics.points.toolbar import VARIANTS, models, switch

AXES = {"auto": "Automatic", "equal": "One for both", "free": "Each its own"}
NONE = ""  # No column has this name.


def settings(session: Session, numbers: PointsNumbers) -> list[Field]:
    scene = numbers.scene

    def setting(label: str, key: str, options: dict[str, str]) -> Choice:
        return Choice(label, options, getattr(scene, key), partial(switch, session, key))

    fields: list[Field] = [
        *([] if image_of(numbers.rows) else _column_fields(session, numbers)),
        Choice("Scales", AXES, scene.axes, lambda value: session.configure(axes=value)),
        Heading("Model"),
        setting("Fit", "model", models(numbers)),
    ]
    if scene.model in VARIANTS:
        key, options = VARIANTS[scene.model]
        fields.append(setting(key.capitalize(), key, options))
    return [*fields, whole_entry("k", "k", numbers.k, (1, MAX_COMPONENTS), session.restart)]


def _column_fields(session: Session, numbers: PointsNumbers) -> list[Field]:
    scene, used, every = numbers.scene, numbers.rows.names, columns.choices(numbers.scene, numbers.rows)
    labels, truth = columns.label_choices(numbers.run.rows), columns.truth_name(numbers.run.rows)
    others = [name for name in every if name not in (*used, truth)]

    def use(*names: str) -> None:
        session.change(partial(columns.with_columns, names=names), rewind=sorted(names) != sorted(used))

    def put(axis: int, name: str) -> None:
        session.change(partial(columns.with_column, axis=axis, name=name), rewind=name not in used)

    def offer(label: str, names: list[str], blank: str, apply: Callable[[str], object]) -> list[Field]:
        return [Choice(label, {NONE: blank} | _menu(names), NONE, lambda name: name and apply(name))]

    fields: list[Field] = [Choice("x column", _menu(every), used[0], partial(put, 0))]
    if used[1:]:
        fields.append(Choice("y column", _menu(every), used[1], partial(put, 1)))
        leave = partial(offer, "Leave out", [*used], f"One of {len(used)} columns")
        fields += leave(lambda name: use(*(each for each in used if each != name)))
    if others and len(used) < MAX_COLUMNS:
        fields += offer("Add", others, "Another column", lambda name: use(*used, name))
    measured = [*used, *(name for name in others if name not in labels)][:MAX_COLUMNS]
    if len(measured) > len(used) + 1:
        fields.append(Command(f"Use {len(measured)} columns", partial(use, *measured)))
    if labels or scene.truth is not None:
        reveal = partial(reveal_truth, session)
        fields.append(Choice("Truth", {NONE: "None"} | _menu([*labels]), truth or NONE, reveal))
    return fields


def reveal_truth(session: Session, name: str) -> None:
    session.display(view="truth" if name else "")
    session.configure(truth=name or None)


def _menu(names: list[str]) -> dict[str, str]:
    return {name: name for name in names}
