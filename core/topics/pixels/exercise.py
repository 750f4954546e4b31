"""A worksheet on pictures: one iteration of EM, on a few pixels of a few of them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from core.base.notice import listed
from core.em.run import Run
from core.explain.formula import Quantity
from core.topics.pixels.explain import PixelNumbers
from core.topics.pixels.pictures import as_bits
from core.worksheets.cutting import DRAWS, SEARCHED, best_cut, causes_used, kept_rows, made
from core.worksheets.exercise import Cell, Exercise, Math, Section, Subject, Table, Values
from core.worksheets.posing import E1, M1, Random, at, beside, grid, need_rows, rerun
from core.worksheets.understanding import likelihood_rises

TEMPLATES, PICTURES, PIXELS = 3, 4, 4
PICTURE, TEMPLATE = Math(r"\text{picture}\,i"), Math(r"\text{template}\,j")
SUBJECT = Subject("one iteration of EM on the pictures", ("", "templates", "clusters"))


def pose(run: Run, random: Random | None) -> Exercise:
    e = at(run, E1, PixelNumbers)
    need_rows(e)
    k, draws = min(e.k, TEMPLATES), random or np.random.default_rng(0)
    width = PIXELS if k < TEMPLATES else PIXELS - 1
    responsibilities = e.responsibilities(e.rows.values[:SEARCHED])
    templates = np.sort(np.argsort(-responsibilities.sum(axis=1), kind="stable")[:k])
    weights, is_fixed = e.params["weights"], e.model.parameters.is_fixed["pixels"]
    keys: dict[str, Any] = {"k": k, "truth": None}
    if k < e.k:
        weights, is_fixed, keys["fixed"] = np.full(k, 1 / k), np.zeros(k, bool), []

    def drawn(attempt: int) -> PixelNumbers:
        """The pixels that vary most and the first pictures; and if those will not do, others."""
        varied, pool = e.model.pixels_by_variance[: 4 * PIXELS], np.arange(responsibilities.shape[1])
        if attempt:
            varied, pool = draws.permutation(varied), draws.permutation(pool)
        places = np.sort(varied[:width])
        x, pixels = e.model.x[np.ix_(pool, places)], e.params["pixels"][np.ix_(templates, places)]
        kept = kept_rows(responsibilities[np.ix_(templates, pool)], x, PICTURES)
        x = x[kept[pool[kept].argsort()]]
        if random:
            x = random.integers(2, size=x.shape)
            pixels = np.where(is_fixed[:, None], pixels, random.integers(2, 9, pixels.shape) / 10)
        start = {"weights": weights.tolist(), "pixels": pixels.tolist()}
        data = "\n".join(map(as_bits, x))
        return at(rerun(run, data=data, start=start, width=len(places), **keys), E1, PixelNumbers)

    def merits(small: PixelNumbers) -> list[float]:
        """The pictures tell the templates apart, if the scene's do. Best of all, none is like another."""
        x, used = small.model.x, causes_used(small.responsibilities(small.rows.values))
        unlike, varied = len(np.unique(x, axis=0)) / len(x), (x != x[0]).any(axis=0).mean()
        return [used >= min(2, wanted), used >= wanted, unlike, varied]

    wanted = causes_used(responsibilities[templates])
    lost = f"no {width} pixels tell these templates apart: start them further apart"
    small = best_cut(made(drawn, range(DRAWS)), merits, lost)
    sizes = {
        "pictures": (len(small.rows), len(e.rows)),
        "pixels": (small.model.size, e.model.size),
        "templates": (k, e.k),
    }
    cuts = [f"{kept} of {total:,} {noun}" for noun, (kept, total) in sizes.items() if kept < total]
    cut = f"Cut down for hand work: {listed(cuts)}." if cuts else ""
    return replace(_iteration(small.run), cut=cut, subject=SUBJECT)


def _by_template(
    e: PixelNumbers, templates: Sequence[int], heads: list[str], cell: Callable[[int, int], Quantity]
) -> Table:
    rows: list[list[Cell]] = [[e.name(j), *(cell(j, n) for n in range(len(heads)))] for j in templates]
    return Table([TEMPLATE, *map(Math, heads)], rows)


def _iteration(run: Run) -> Exercise:
    e, m = at(run, E1, PixelNumbers), at(run, M1, PixelNumbers)
    rows, templates, pixels = e.rows.ids.tolist(), range(e.k), range(1, e.model.size + 1)
    means, is_fixed = [f"μ_{{j,{d}}}" for d in pixels], e.model.parameters.is_fixed
    free = [j for j in templates if not is_fixed["pixels"][j]]
    pictures = Table(
        [PICTURE, *(Math(f"x_{{i,{d}}}") for d in pixels)],
        [[str(row), *map(str, e.pixels_of(row))] for row in rows],
    )
    responsibilities = grid(
        PICTURE, rows, [e.responsibility_symbol("i", j) for j in templates], e.responsibility
    )
    given = [
        Section(
            f"Each picture picks a template j, with chance {e.notation.either('w', 'π')}. "
            "Its pixel d is then on (1) with chance μ. "
            "We see the pictures but not the templates. Work through one iteration of EM.",
            pictures,
        ),
        Section(
            "The starting guess.",
            _by_template(e, templates, means, e.pixel),
            Values([*map(e.weight, templates), e.size()]),
        ),
    ]
    questions = [
        Section(
            "How likely does each template make each picture?",
            grid(PICTURE, rows, [rf"P(x_i\,|\,μ_{e.sub(j)})" for j in templates], e.fit),
            formulas=[r"P(x_i\,|\,μ_j)=\prod_d (μ_{j,d})^{x_{i,d}}\,(1-μ_{j,d})^{1-x_{i,d}}"],
        ),
        Section(
            "E-step. How likely is each picture to be each template's?",
            beside(grid(PICTURE, rows, ["P(x_i)"], lambda row, _: e.evidence(row)), responsibilities),
            formulas=[r"P(x_i)=\sum_j w_j\,P(x_i\,|\,μ_j)", r"r_{i,j}=\frac{w_j\,P(x_i\,|\,μ_j)}{P(x_i)}"],
        ),
        Section(
            "Add up each template's responsibilities: for all pictures, and for those with each pixel on.",
            beside(
                _by_template(e, templates, ["N_j"], lambda j, _: e.count(j)),
                _by_template(e, templates, [f"S_{{j,{d}}}" for d in pixels], e.seen_on),
            ),
            formulas=[r"N_j=\sum_i r_{i,j}", r"S_{j,d}=\sum_i r_{i,j}\,x_{i,d}"],
        ),
        Section(
            "M-step. Estimate the templates anew.",
            _by_template(e, free, means, m.pixel),
            formulas=[r"μ_{j,d}=\frac{S_{j,d}}{N_j}"],
        ),
        Section(
            "Estimate the chance of picking each template anew.",
            Values([m.weight(j) for j in templates if not is_fixed["weights"][j]]),
            formulas=[r"w_j=\frac{N_j}{N}"],
        ),
    ]
    return Exercise(given, questions, understanding=likelihood_rises(e))
