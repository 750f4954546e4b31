"""The numbers of a mixture of Bernoullis."""

from collections.abc import Callable
from typing import Self

import numpy as np

from core.algorithms.mixture import ln
from core.base.rows import Array
from core.em.truth import Truth
from core.explain.bound import BoundNumbers, Counted, counts_times_logs
from core.explain.formula import ONE, TERMS_KEPT, Expression, Quantity, Why, call, long_sum
from core.explain.mixtures import MixtureNumbers
from core.explain.numbers import quantity
from core.explain.truth import TruthNumbers
from core.topics.pixels.algorithm import log_joint
from core.topics.pixels.model import Templates
from core.topics.pixels.pictures import as_array
from core.topics.pixels.scene import PixelsScene


class PixelNumbers(MixtureNumbers, TruthNumbers, BoundNumbers):
    """The numbers at one step. Ids are a picture's `row`, a template `j`, and a pixel `d`."""

    model: Templates
    scene: PixelsScene

    noun = "template"
    headlines = (
        "Begin with a guess for each template",
        "Find each template's responsibility for each picture",
        "Each template becomes the weighted average of the pictures",
    )

    @property
    def valid_e_step(self) -> "PixelNumbers | None":
        """The E-step on show, unless it has met a picture that no template can make."""
        e = self.e_step
        return e if e and not e.state.expectation.fault else None

    def pixels_of(self, row: int) -> Array:
        pixels: Array = self.model.x[self.rows.index(row)]
        return pixels

    def largest_responsibility(self, row: int) -> Quantity | None:
        """None if the E-step on show has not seen this picture."""
        e = self.valid_e_step
        if e is None or not self.in_e_step(np.array([self.rows.index(row)]))[0]:
            return None
        return e.responsibility(row, int(e.responsibilities(e.value_of(row)).argmax()))

    def place(self, d: int) -> str:
        line, column = divmod(d, self.model.shape[1])
        return f"{d + 1} (row {line + 1}, column {column + 1})"

    # What the shared classes need, to explain responsibilities, weights, the likelihood and the truth.

    def log_joint(self, values: Array) -> Array:
        if values is self.rows.values:
            return self.model.log_joint_at(self.state)
        x = as_array(values, self.model.size).astype(float)
        return log_joint(x, self.params["weights"], self.params["pixels"])

    def over_rows(self, compute: Callable[[Array], Array]) -> Array:
        """All at once, from the model's one pass over the pixels."""
        return compute(self.rows.values)

    def responsibility_symbol(self, row: int | str, j: int) -> str:
        return self.notation.spell(f"r_{{{row},{self.sub(j)}}}")

    def describe_responsibility(self, row: int, j: int) -> str:
        return f"How likely is picture {row} to have come from template {self.name(j)}?"

    def joint(self, row: int, j: int) -> Expression:
        return self.weight(j) * self.fit(row, j)

    def truth(self) -> Truth:
        return self.model.truth

    # The E-step: from the pixels to each template's expected counts.

    @quantity
    def fit(self, row: int, j: int) -> Quantity:
        """P(picture | template)."""
        x, template = self.pixels_of(row), self.params["pixels"][j]
        logs = ln(np.where(x, template, 1 - template))

        def chance(d: int) -> Expression:
            return self.pixel(j, d) if x[d] else ONE - self.pixel(j, d)

        def why() -> Why:
            sentence = f"Multiply over picture {row}'s pixels: μ where it is on, and 1 − μ where it is off."
            if len(x) <= TERMS_KEPT:
                return Why(sentence, call("*", *map(chance, range(len(x)))))
            mean, seen = f"μ_{{{self.sub(j)},d}}", f"x_{{{row},d}}"
            formula = rf"\prod_d {{{mean}}}^{{{seen}}}(1-{mean})^{{1-{seen}}}"
            return Why(sentence, call("exp", long_sum(logs, lambda d: call("ln", chance(d)))), formula)

        log, symbol = float(logs.sum()), rf"P(x_{{{row}}}\,|\,μ_{{{self.sub(j)}}})"
        return self.from_log(symbol, log, why, component=j)

    @quantity
    def seen_on(self, j: int, d: int) -> Quantity:
        def why() -> Why:
            has = np.flatnonzero(self.model.x[:, d])
            responsibilities = self.responsibilities(self.rows.values)[j, has]
            tree = long_sum(responsibilities, lambda n: self.responsibility(int(self.rows.ids[has[n]]), j))
            sentence = (
                f"Add up template {self.name(j)}'s responsibility for the pictures with pixel {d + 1} on."
            )
            return Why(sentence, tree, rf"\sum_i {self.responsibility_symbol('i', j)}\,x_{{i,{d + 1}}}")

        value = self.state.expectation.sums["on"][j, d]
        return self.number(f"S_{{{self.sub(j)},{d + 1}}}", value, why, component=j)

    # The M-step: each pixel's chance of being on.

    @quantity
    def pixel(self, j: int, d: int) -> Quantity:
        symbol = f"μ_{{{self.sub(j)},{d + 1}}}"
        return self.parameter("pixels", (j, d), symbol, lambda at: at._why_pixel(j, d), component=j)

    def _why_pixel(self, j: int, d: int) -> Why:
        e, r = self.previous, self.responsibility_symbol("i", j)
        if e.is_idle(j):
            return self.why_kept(j, e.pixel(j, d))
        return Why(
            f"The share of template {self.name(j)}'s pictures that have pixel {self.place(d)} on.",
            e.seen_on(j, d) / e.count(j),
            rf"\frac{{\sum_i {r}\,x_{{i,{d + 1}}}}}{{\sum_i {r}}}",
        )

    # The bound.

    def spell_q(self, e: Self) -> Why:
        sums, pixels = e.state.expectation.sums, self.params["pixels"]
        tree = counts_times_logs(
            Counted(sums["counts"], self.params["weights"], lambda j: (e.count(j), self.weight(j))),
            Counted(sums["on"], pixels, lambda j, d: (e.seen_on(j, d), self.pixel(j, d))),
            Counted(
                sums["off"], 1 - pixels, lambda j, d: (e.count(j) - e.seen_on(j, d), ONE - self.pixel(j, d))
            ),
        )
        on, off = r"S_{j,d}\,\text{ln}\,μ_{j,d}", r"(N_j-S_{j,d})\,\text{ln}(1-μ_{j,d})"
        formula = rf"\sum_j N_j\,\text{{ln}}\,w_j+\sum_{{j,d}} ({on}+{off})"
        return Why("The log-likelihood, had each template's expected counts been seen.", tree, formula)
