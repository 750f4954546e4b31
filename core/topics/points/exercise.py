"""A worksheet on points: one iteration of k-means, or of EM for Gaussians or lines."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import floor, log10

import numpy as np
from msgspec import structs

from core.base.notice import counted
from core.base.rows import Array
from core.em.parameters import Params
from core.em.run import Run
from core.explain.formula import Quantity
from core.topics.points.algorithm import squared_distances
from core.topics.points.explain import points_numbers
from core.topics.points.explain.base import PointsNumbers, SoftNumbers, X, Y
from core.topics.points.explain.gaussian import GaussianNumbers
from core.topics.points.explain.kmeans import KMeansNumbers
from core.topics.points.explain.lines import LineNumbers
from core.topics.points.geometry import angles
from core.worksheets.cutting import DRAWS, SEARCHED, best_cut, causes_used, kept_rows, made
from core.worksheets.exercise import Cell, Exercise, Math, Plot, Section, Subject, Table, Values
from core.worksheets.posing import E1, M1, Random, at, beside, grid, need_few, need_rows, one_digit, rerun
from core.worksheets.understanding import change, explain, likelihood_rises

COMPONENTS, POINTS = 3, 6
COVERED = 0.85  # of the scene's points, that should lie near one that is kept
POINT = Math(r"\text{point}\,i")
ENTRIES = ((X, X), (Y, Y), (X, Y))
OTHER_AXES = "For xx or yy, both brackets are on that axis."
SCATTER = r"S_{jxy}=\frac{\sum_i r_{i,j}\,(x_i-μ_{jx})(y_i-μ_{jy})}{N_j}"
SUBJECT = Subject("one iteration on the board", ("", "board", "wide"))


def pose(run: Run, random: Random | None) -> Exercise:
    e = points_numbers(run, E1)
    need_rows(e)
    need_few(e.model.d, 2, "columns")
    need_few(e.k, COMPONENTS, f"{e.noun}s")
    if len(e.rows) <= POINTS and not random:
        return _exercise(_on(e, e.rows.values, e.params))
    draws = random or np.random.default_rng(0)
    pool = draws.permutation(e.model.sample(draws))[:SEARCHED]
    wanted = causes_used(e.responsibilities(pool))
    tries = DRAWS // 3 if random else DRAWS  # A whole class needs variants.

    def merits(run: Run) -> list[float]:
        """The points tell the components apart, if the scene's do. Best of all, no cluster is missed."""
        small, spread = points_numbers(run, E1), e.model.spread
        points = small.rows.values
        used = causes_used(small.responsibilities(points))
        is_near = squared_distances(pool / spread, points / spread).min(axis=0) < 1
        is_fair = _is_fair(run) and _places(small) >= _places(e)
        is_full = len(points) >= min(POINTS, len(e.rows))
        return [used >= min(2, wanted), used >= wanted, is_fair, is_full, is_near.mean() / COVERED]

    def best(is_widened: bool) -> Run:
        cuts = made(lambda _: _drawn(e, pool, draws, bool(random), is_widened), range(tries))
        return best_cut(
            cuts, merits, f"no {POINTS} round points tell these {e.noun}s apart: move their start"
        )

    small = next(made(best, (True, False)))
    kept = len(small.rows)
    cut = f"Cut down for hand work: {kept} of the scene's {len(e.rows):,} points, and a rounder start."
    return replace(_exercise(small), cut=cut if kept < len(e.rows) else "")


def _places(e: PointsNumbers) -> int:
    """The number of different places that the components start from."""
    return len(np.unique(e.params["lines" if isinstance(e, LineNumbers) else "means"], axis=0))


def _is_fair(run: Run) -> bool:
    """Every component has points of its own, none collapses, and no point hangs on a tie."""
    e = points_numbers(run, E1)
    if isinstance(e, KMeansNumbers) and e.k > 1:
        distances = np.sort(squared_distances(e.rows.values, e.params["means"]), axis=0)
        if np.isclose(distances[0], distances[1], atol=0).any():
            return False
    return not run.state(M1).notices and bool(e.state.expectation.sums["counts"].min() > 1.2)


def _on(e: PointsNumbers, points: Array, start: Params) -> Run:
    data = e.run.topic.data.write(structs.replace(e.rows, values=points, names=("x", "y")[: e.model.d]))
    keys = e.model.parameters.as_start(start)
    return rerun(e.run, data=data, columns=None, truth=None, standardise=False, **keys)


def _drawn(e: PointsNumbers, pool: Array, random: Random, shaken: bool, is_widened: bool) -> Run:
    """A few points of each component, on a grid. A wider start keeps responsibilities from 0 and 1."""
    spread = e.model.spread
    powers = np.array([10.0 ** floor(log10(size / 2)) for size in spread])
    step = powers * np.where(spread / 2 >= 5 * powers, 5, 1)

    def steps_to(values: Array, shake: bool) -> Array:
        jitter = random.integers(-1, 2, values.shape) if shake else 0
        return np.asarray(np.round(values / step) + jitter)

    def at_steps(steps: Array) -> Array:
        return np.array([float(f"{value:.12g}") for value in (steps * step).flat]).reshape(steps.shape)

    pool = random.permutation(pool)
    steps = steps_to(pool, shaken and len(e.rows) < 4 * POINTS)
    points = at_steps(steps[kept_rows(e.responsibilities(pool), steps, POINTS)])
    start = dict(e.params)
    if "means" in start:
        start["means"] = at_steps(steps_to(start["means"], shaken))
    least_widths = spread if is_widened else np.zeros_like(spread)
    if "covariances" in start:
        variances = np.maximum(start["covariances"].diagonal(0, 1, 2), least_widths**2 / 2)
        rounded = np.vectorize(one_digit)
        variances = rounded(np.sqrt(variances)) ** 2 if e.model.d == 1 else rounded(variances)
        start["covariances"] = variances[:, :, None] * np.eye(e.model.d)
    if isinstance(e, LineNumbers):
        centres = at_steps(steps_to(start["lines"].mean(axis=1), shaken))
        turn = np.radians(angles(start["lines"]))
        if e.model.vertical:
            ways = np.column_stack([np.ones(e.k), np.vectorize(one_digit)(np.tan(turn))])
        else:
            turn = np.radians(5 * np.round(np.degrees(turn) / 5))
            ways = np.column_stack([np.cos(turn), np.sin(turn)])
        start["lines"] = np.stack([centres - step[X] * ways, centres + step[X] * ways], axis=1)
        start["sigmas"] = np.vectorize(one_digit)(np.maximum(start["sigmas"], least_widths[Y] / 2))
    return _on(e, np.unique(points, axis=0), start)


def _exercise(run: Run) -> Exercise:
    e = points_numbers(run, E1)
    points = grid(POINT, e.rows.ids.tolist(), ["x_i", "y_i"][: e.model.d], e.coordinate)
    letter = "L" if isinstance(e, LineNumbers) else "μ"
    plot = Plot(e.rows.values, letter, e.params["lines" if isinstance(e, LineNumbers) else "means"])
    method = "k-means" if isinstance(e, KMeansNumbers) else "EM"
    noun = "Gaussian" if isinstance(e, GaussianNumbers) else e.noun
    story = f"Fit {counted(e.k, noun)} to these points. Work through one iteration of {method}."
    start = [e.summary(j)[: e.model.d if isinstance(e, KMeansNumbers) else None] for j in range(e.k)]
    head = [Math(e.notation.general(q.symbol)) for q in start[0]]
    table = Table([f"{e.noun} j", *head], [[e.name(j), *row] for j, row in enumerate(start)])
    text = "The starting guess."
    if isinstance(e, GaussianNumbers):
        width = "a standard deviation" if e.model.d == 1 else f"a covariance ({e.model.kind})"
        text += f" Each has a mean, a weight and {width}."
        questions = (_bells if e.model.d == 1 else _gaussians)(e, e.at(M1))
    elif isinstance(e, LineNumbers):
        line = "is y = a x + b" if e.model.vertical else "passes through μ at the angle θ"
        text += f" Each line {line}, and has a weight {e.notation.either('w', 'π')} and a spread σ."
        questions = _lines(e, e.at(M1))
    else:
        questions = _kmeans(at(run, E1, KMeansNumbers), at(run, M1, KMeansNumbers))
    data = Section(story, points, plot) if e.model.d == 2 else Section(story, points)
    return Exercise([data, Section(text, table)], questions, subject=SUBJECT, understanding=_understanding(e))


def _understanding(e: PointsNumbers) -> Section | None:
    if not isinstance(e, KMeansNumbers):
        return likelihood_rises(e, "P(x) is the denominator of a point's responsibilities.")
    return explain(
        "Did the squared error J fall, and why can it never rise?",
        f"It {change(e.objective().value, e.at(M1).objective().value)}. Of all places, the mean of a "
        "cluster's points has the least squared distance to them; and a point changes cluster only for a "
        "nearer mean.",
    )


def _each(e: PointsNumbers, symbol: str, cell: Callable[[int, int], Quantity]) -> Table:
    """A column for each component, whose number takes the place of j."""
    heads = [symbol.replace("j", e.sub(j)) for j in range(e.k)]
    return grid(POINT, e.rows.ids.tolist(), heads, cell)


def _refit(e: PointsNumbers, m: PointsNumbers) -> Section:
    mean = m.centre if isinstance(m, LineNumbers) else m.mean
    columns: dict[str, Callable[[int], Quantity]] = {"N_j": e.count}
    sought, given, formulas = "mean", [], [r"N_j=\sum_i r_{i,j}"]
    if isinstance(m, SoftNumbers):
        sought, columns["w_j"] = "weight and mean", m.weight
        if e.model.parameters.is_fixed["weights"].any():
            formulas.append(r"w_j=(1-\text{fixed})\,\frac{N_j}{\sum_{\text{free}} N}")
        else:
            formulas.append(r"w_j=\frac{N_j}{N}")
            given.append(Values([e.size()]))
    for axis in range(e.model.d):
        symbol = "μ_j" if e.model.d == 1 else f"μ_{{j{e.axis(axis)}}}"
        columns[symbol] = partial(_on_axis, mean, axis)
        formulas.append(rf"{symbol}=\frac{{\sum_i r_{{i,j}}\,{e.axis(axis)}_i}}{{N_j}}")
    rows: list[list[Cell]] = [[e.name(j), *(cell(j) for cell in columns.values())] for j in range(e.k)]
    table = Table([f"{e.noun} j", *map(Math, columns)], rows)
    text = f"M-step. Count each {e.noun}'s points, and find its new {sought}."
    return Section(text, *given, table, formulas=formulas)


def _on_axis(mean: Callable[[int, int], Quantity], axis: int, j: int) -> Quantity:
    return mean(j, axis)


def _responsibilities(e: SoftNumbers) -> Section:
    table, total = _each(e, "r_{i,j}", e.responsibility), r"\sum_k w_k\,f_k(x_i)"
    rules = [rf"r_{{i,j}}=\frac{{w_j\,f_j(x_i)}}{{{total if e.k <= 2 else 'P(x_i)'}}}"]
    if e.k > 2:
        table = beside(grid(POINT, e.rows.ids.tolist(), ["P(x_i)"], lambda row, _: e.evidence(row)), table)
        rules.insert(0, f"P(x_i)={total}")
    return Section(f"Find each {e.noun}'s responsibility for each point.", table, formulas=rules)


def _kmeans(e: KMeansNumbers, m: KMeansNumbers) -> list[Section]:
    return [
        Section(
            "E-step. Find each point's squared distance to each mean. Then put r = 1 for the nearest mean, "
            "and 0 for the others. In a tie, the first wins.",
            beside(_each(e, "D_{i,j}", e.distance), _each(e, "r_{i,j}", e.assignment)),
            formulas=["D_{i,j}=" + ("(x_i-μ_j)^2" if e.model.d == 1 else "(x_i-μ_{jx})^2+(y_i-μ_{jy})^2")],
        ),
        Section("Add up the squared error.", Values([e.objective()])),
        _refit(e, m),
        Section("Find the squared error with the new means.", Values([m.objective()])),
    ]


def _bells(e: GaussianNumbers, m: GaussianNumbers) -> list[Section]:
    """Gaussians in one column."""
    rules = [r"D_{i,j}=\frac{(x_i-μ_j)^2}{{σ_j}^2}", r"f_j(x_i)=\frac{\text{exp}(-D_{i,j}/2)}{σ_j\sqrt{2π}}"]
    spread = r"\frac{\sum_i r_{i,j}\,(x_i-μ_j)^2}{N_j}"
    is_tied = e.model.kind == "tied" and not e.model.parameters.is_fixed["covariances"][0]
    scatters = [m.scatter(j, X, X) for j in range(e.k if is_tied else 0)]
    return [
        Section(
            "E-step. Find each point's squared distance from each mean, in units of that "
            "component's variance, and the density there.",
            beside(_each(e, "D_{i,j}", e.distance), _each(e, "f_j(x_i)", e.density)),
            formulas=rules,
        ),
        _responsibilities(e),
        _refit(e, m),
        Section("Find the scatter about each new mean.", Values(scatters), formulas=[f"S_j={spread}"]),
        Section(
            "Find each new standard deviation, about the new mean.",
            Values([m.sigma(j) for j in range(1 if is_tied else e.k)]),
            formulas=[] if is_tied else [rf"σ_j=\sqrt{{{spread}}}"],
        ),
    ]


def _gaussians(e: GaussianNumbers, m: GaussianNumbers) -> list[Section]:
    kind, tilted = e.model.kind, e.params["covariances"][:, X, Y].any()
    distance = r"\frac{(x_i-μ_{jx})^2}{Σ_{jxx}}+\frac{(y_i-μ_{jy})^2}{Σ_{jyy}}"
    rules = [f"D_{{i,j}}={distance}", r"f_j(x_i)=\frac{\text{exp}(-D_{i,j}/2)}{2π\sqrt{|Σ_j|}}"]
    if tilted:
        rules[:1] = [
            "Δx=x_i-μ_{jx}",
            "Δy=y_i-μ_{jy}",
            r"D_{i,j}=\frac{Σ_{jyy}\,Δx^2-2\,Σ_{jxy}\,Δx\,Δy+Σ_{jxx}\,Δy^2}{|Σ_j|}",
        ]
    entries = ENTRIES[: 3 if kind in ("full", "tied") else 2]
    pooled = {"tied": range(e.k), "spherical": range(1)}.get(kind, range(0))
    scatters = [
        m.scatter(j, *entry)
        for j in pooled
        for entry in entries
        if not e.model.parameters.is_fixed["covariances"][0]
    ]
    return [
        Section(
            "Find the determinant of each covariance.",
            Values([e.determinant(j) for j in range(e.k)]),
            formulas=[r"|Σ_j|=Σ_{jxx}\,Σ_{jyy}-{Σ_{jxy}}^2"],
        ),
        Section(
            "E-step. Find each point's squared Mahalanobis distance from each mean, and the density there.",
            beside(_each(e, "D_{i,j}", e.distance), _each(e, "f_j(x_i)", e.density)),
            formulas=rules,
        ),
        _responsibilities(e),
        _refit(e, m),
        Section(f"Find the scatter about the new mean. {OTHER_AXES}", Values(scatters), formulas=[SCATTER]),
        Section(
            f"Find the new covariance of component {e.name(0)}, about its new mean. "
            + ("" if pooled else OTHER_AXES),
            Values([m.covariance(0, *entry) for entry in entries]),
            formulas=[] if pooled else [SCATTER.replace("S_", "Σ_")],
        ),
    ]


def _lines(e: LineNumbers, m: LineNumbers) -> list[Section]:
    vertical = e.model.vertical
    distance = (
        r"y_i-(a_j\,x_i+b_j)" if vertical else r"(y_i-μ_{jy})\,\text{cos}\,θ_j-(x_i-μ_{jx})\,\text{sin}\,θ_j"
    )
    density = r"f_j(x_i)=\frac{\text{exp}(-{d_{i,j}}^2/(2{σ_j}^2))}{σ_j\sqrt{2π}}"
    scatters = [m.scatter(0, a, b) for a, b in ENTRIES if not (vertical and a == Y)]
    refitted = [replace(m.distance(row, 0, 1), symbol=f"e_{row}") for row in e.rows.ids.tolist()]
    turning = "" if vertical else " atan2(v, u) is the angle of the point (u, v), from 0° to 360°."
    return [
        Section(
            "E-step. Find each point's signed distance from each line, and the density there.",
            beside(_each(e, "d_{i,j}", e.distance), _each(e, "f_j(x_i)", e.density)),
            formulas=[f"d_{{i,j}}={distance}", density],
        ),
        _responsibilities(e),
        _refit(e, m),
        Section(
            f"Find line {e.name(0)}'s scatter about its new mean. {OTHER_AXES}",
            Values(scatters),
            formulas=[SCATTER],
        ),
        Section(
            f"Refit line {e.name(0)}.{turning}",
            Values([m.slope(0), m.intercept(0)] if vertical else [m.angle(0)]),
        ),
        Section(
            f"Find each point's distance e from the new line {e.name(0)}, as you found d, "
            "and then the new spread.",
            Values([*refitted, m.sigma(0)]),
            formulas=[r"σ_j=\sqrt{\frac{\sum_i r_{i,j}\,{e_i}^2}{N_j}}"],
        ),
    ]
