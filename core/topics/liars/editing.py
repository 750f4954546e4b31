"""What a click does to a scene of liars."""

from msgspec import structs

from core.base.errors import InputError
from core.base.rows import Array
from core.em import editing
from core.em.position import Position
from core.em.probabilities import with_chance
from core.em.run import START, Run
from core.em.scene import Scene
from core.em.simulation import with_simulated_data
from core.files.table.cells import as_csv
from core.topics.liars.model import Liars
from core.topics.liars.raters import read_chance
from core.topics.liars.simulation import Simulation, simulate


def with_answer(run: Run, position: Position, row: int, i: int, answer: str) -> Scene:
    rows = run.model_as(Liars, position).rows
    cells = rows.values[rows.index(row)].split("\t")
    cells[i + 1] = answer
    return editing.edited(run, position, replace={str(row): _line(cells)})


def with_question(run: Run, position: Position) -> Scene:
    """Adds a question that nobody has answered yet."""
    model = run.model_as(Liars, position)
    name = f"q{model.rows.last_id + 1}"
    while name in model.survey.questions:
        name += "'"
    return editing.edited(run, position, add=[_line([name, *[""] * (len(model.rows.names) - 1)])])


def _line(cells: list[str]) -> str:
    """Joins the cells with commas, or with tabs if a cell could be taken for several."""
    plain = not any(mark in cell for cell in cells for mark in ";|")
    return as_csv([cells]).rstrip("\n") if plain else "\t".join(cells)


def with_probability(run: Run, position: Position, name: str, place: int, value: float) -> Scene:
    model, params = run.model_as(Liars, position), run.state(position).params
    values = params[name].copy()
    values[place] = read_chance(value)
    if name == "prior":
        values = with_chance(params[name], model.parameters.is_fixed[name], place, value)
    return _with_values(run, position, name, values)


def with_confusion(run: Run, position: Position, i: int, a: int, b: int, value: float) -> Scene:
    """Inhabitant i's chance of saying b when a is true. The rest of that row makes room."""
    raters = run.model_as(Liars, position).raters
    values = run.state(position).params[raters.parameter].copy()
    values[i] = raters.with_cell(values[i], a, b, read_chance(value))
    return _with_values(run, position, raters.parameter, values)


def _with_values(run: Run, position: Position, name: str, values: Array) -> Scene:
    written = run.model_as(Liars, position).parameters.report(run.state(position).params | {name: values})
    return editing.edited(run, position, set={name: written[name]})


def with_model(run: Run, position: Position, name: str) -> Scene:
    """A new run, which keeps the known answers and a fixed prior."""
    model, params = run.model_as(Liars, position), run.state(position).params
    fixed = [entry for entry in model.parameters.fixed if entry.partition(".")[0] == "prior"]
    start = {"prior": model.parameters.report(params)["prior"]} if fixed else {}
    known = model.parameters.known_by_name(params)
    return editing.restarted(run, position, model=name, start=start, fixed=fixed, known=known)


def with_known(run: Run, position: Position, question: str, answer: str) -> Scene:
    """An empty answer makes it hidden again."""
    parameters = run.model_as(Liars, position).parameters
    known = parameters.known_by_name(run.state(position).params) | {question: answer}
    known = {name: value for name, value in known.items() if value}
    if position.moment != START:
        return editing.edited(run, position, set={"known": known})
    return structs.replace(editing.edited(run, position, set={}), known=known)


def mirrored(run: Run, position: Position) -> Scene:
    model = run.model_as(Liars, position)
    if (image := model.mirror(run.state(position).params)) is None:
        raise InputError("the mirror image needs two answers, and must not move what is fixed")
    return editing.edited(run, position, set=model.parameters.report(image))


def simulated(scene: Scene, town: Simulation) -> Scene:
    fixed = [entry for entry in scene.fixed if entry == "prior"]
    return with_simulated_data(
        scene, simulate(town), start={}, known={}, answers=(), iterations=None, fixed=fixed, simulation=town
    )
