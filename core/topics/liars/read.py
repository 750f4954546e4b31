"""A table of answers as rows, and back. A row is a question's name and its answers, parted by tabs."""

from collections.abc import Iterable, Sequence

import numpy as np
from msgspec import structs

from core.base.errors import InputError
from core.base.layout import GUESSED, Layout
from core.base.notice import Notice, counted, quoted
from core.base.rows import Array, Rows, Source, text_array
from core.em.scene import Row
from core.files.table.cells import as_csv
from core.files.table.separator import find_dialect
from core.topics.liars.labels import is_truth, read_labels
from core.topics.liars.raters import model_name
from core.topics.liars.scene import PARAMETER_OF, LiarsScene
from core.topics.liars.table import LABELS, MAX_CELLS, MAX_LABELS, label_key
from core.topics.liars.widening import tidy


def read_answers(text: str, layout: Layout = GUESSED) -> Rows:
    table, header, rows, labels, assumed = read_labels(text, layout)
    raters = len(header) - (2 if table.column("truth") else 1)
    asked = [len(rows) - [cells[i + 1] for _, cells in rows].count("") for i in range(raters)]
    return Rows(
        _packed(cells for _, cells in rows),
        np.arange(1, len(rows) + 1, dtype=np.int32),
        np.array([line for line, _ in rows], np.int32),
        len(rows),
        names=tuple(header),
        choices=tuple(labels),
        notices=(*table.notices, *(Notice("assumed", each) for each in assumed)),
        width=len(header) if table.column("item") or not rows else len(header) - 1,
        sources={"data": Source({"asked": np.array(asked, int)})},
        reading=table.reading(f"{counted(len(rows), 'question')}, {counted(raters, 'rater')}"),
    )


def read_added(added: str | Sequence[Row], rows: Rows) -> Array:
    """Lines with the table's columns. The truth may be left off, as may a name where the table has none."""
    table, width = list[list[str]](), len(rows.names)
    spellings = {label_key(label): label for label in rows.choices} | {"": ""}
    for line in added.strip("\n").split("\n") if isinstance(added, str) else added:
        if not isinstance(line, str):
            raise InputError('a question is a line of text, such as "q9,left,,right"')
        cells = [*map(tidy, _cells(line))]
        if len(cells) == rows.width < width:
            cells.insert(0, "")
        if len(cells) == width - 1 and is_truth(rows.names[-1]):
            cells.append("")
        if len(cells) != width:
            raise InputError(
                f"the row has {counted(len(cells), 'cell')}, and the table has {rows.width}; "
                "inhabitants can come and go only at the start"
            )
        answers = (
            cell if cell in rows.choices else spellings.get(label_key(cell), cell) for cell in cells[1:]
        )
        table.append([cells[0] or str(rows.last_id + len(table) + 1), *answers])
    return _packed(table)


def _cells(line: str) -> list[str]:
    return find_dialect(line, LABELS.shape, GUESSED).split(line)


def write_table(rows: Rows) -> str:
    return as_csv([rows.names, *(row.split("\t") for row in rows.values.tolist())])


def _packed(table: Iterable[Sequence[str]]) -> Array:
    return text_array(map("\t".join, table))


def answers_of(scene: LiarsScene, rows: Rows) -> list[str]:
    """The scene's answers, then the table's. If they are too few, the start's prior may name the rest."""
    answers: dict[str, str] = {}
    given = {label_key(answer): answer for answer in rows.choices}

    def add(names: Sequence[str | int]) -> None:
        for name in filter(None, map(tidy, map(str, names))):
            answers.setdefault(label_key(name), given.get(label_key(name), name))

    add([*scene.answers, *rows.choices])
    if len(answers) < 2 and isinstance(prior := scene.start.get("prior"), dict):
        add(list(prior))
    if len(answers) == 1:
        cause = f"every answer is {quoted(*answers.values())}, and there must be two or more to choose from"
        raise InputError(f"{cause}: name the others under `answers`", where=rows.source)
    if len(answers) > MAX_LABELS or len(answers) * len(rows) > MAX_CELLS:
        cause = (
            f"the limits are {MAX_LABELS} different answers, and {MAX_CELLS:,} for those times the questions"
        )
        raise InputError(cause, where=rows.source)
    return list(answers.values()) or ["left", "right"]


def fitted(scene: LiarsScene, rows: Rows) -> LiarsScene:
    """The scene without the inhabitants, answers and questions that the table no longer has."""
    answers = {label_key(str(answer)) for answer in (*rows.choices, *scene.answers)}
    questions = {row.partition("\t")[0] for row in rows.values.tolist()}
    parameter, inhabitants = PARAMETER_OF[model_name(scene, rows, len(answers))], set(rows.names[1:])
    raters = {name: each for name, each in scene.start.get(parameter, {}).items() if name in inhabitants}
    start, prior = {parameter: raters}, scene.start.get("prior", {})
    named = {*map(label_key, prior)}
    if answers == named or (len(answers) == 1 and answers < named):
        start["prior"], answers = prior, named
    if not all(_suits(matrix, answers) for matrix in start.get("confusions", {}).values()):
        del start["confusions"]  # The vote gives a new start.
    names = {parameter, "prior", *(f"{parameter}.{name}" for name in inhabitants)}
    names |= {f"prior.{answer}" for answer in rows.choices}
    return structs.replace(
        scene,
        start={name: table for name, table in start.items() if table},
        known={q: a for q, a in scene.known.items() if q in questions and label_key(str(a)) in answers},
        fixed=[entry for entry in scene.fixed if entry in names],
    )


def _suits(matrix: dict[str, dict[str, float]], answers: set[str]) -> bool:
    """Whether it names only these answers, and leaves some chance for those that it lacks."""
    named = {*map(label_key, {*matrix}.union(*matrix.values()))}
    has_room = all(sum(row.values()) < 1 - 1e-9 for row in matrix.values())
    return named == answers or (named < answers and has_room)
