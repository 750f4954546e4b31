"""Changing the hypotheses: one probability at a time, or as lines of text."""

import numpy as np
from msgspec import structs

from core.base.errors import InputError
from core.em.mixture import with_weight
from core.em.run import Run
from core.files.numerals import read_number
from core.topics.bayes.model import OTHER, Bayes
from core.topics.bayes.scene import MAX_HYPOTHESES, BayesScene


def model_to_edit(run: Run) -> Bayes:
    """A model of the run's scene. The run's own may have been adopted from a scene with another title."""
    return Bayes(run.scene_as(BayesScene), run.rows)


def with_probability(model: Bayes, column: str, c: int, value: float) -> BayesScene:
    """Other priors are rescaled to make room. Other likelihoods stay, so the evidence follows."""
    if not 0 <= value <= 1:
        raise InputError("a probability must be from 0 to 1")
    priors, likelihoods = model.priors, model.likelihoods.copy()
    if column == "prior":
        if len(priors) == 1 and OTHER not in model.names:  # Something must take the rest.
            priors, likelihoods = np.append(priors, 0), np.tile(likelihoods, 2)
        priors = with_weight(priors, c, value)
    else:
        likelihoods[c] = value
    names = list(model.scene.priors)
    return structs.replace(
        model.scene,
        priors=dict(zip(names, priors.tolist(), strict=False)),
        likelihoods=dict(zip(names, likelihoods.tolist(), strict=False)),
        evidence=min(1.0, float(priors @ likelihoods)) if len(names) < len(priors) else None,
    )


def as_lines(scene: BayesScene) -> str:
    return "".join(
        f"{name}  {prior:.6g}  {scene.likelihoods[name]:.6g}\n" for name, prior in scene.priors.items()
    )


def _cells(line: str) -> list[str]:
    """A line's cells, parted by semicolons, blanks or commas. A name may have blanks in it."""
    for cells in (line.rsplit(";", 2), line.rsplit(None, 2), line.rsplit(",", 2)):
        if len(cells) == 3 and not any(
            cell.strip()[:1].isalpha() or " " in cell.strip() for cell in cells[1:]
        ):
            return [cell.strip().rstrip(",;:") for cell in cells]
    return line.rsplit(None, 2)


def with_lines(model: Bayes, text: str) -> BayesScene:
    """A hypothesis a line: its name, prior and likelihood. A number that reads as before stays exact."""
    old, priors, likelihoods = model.scene, dict[str, float](), dict[str, float]()
    for number, line in enumerate(text.split("\n"), start=1):
        if not line.strip():
            continue
        try:
            cells = _cells(line.strip())
            if len(cells) != 3 or not cells[0]:
                raise InputError("write a name, a prior and a likelihood, as in: flu 0.1 0.8")
            if cells[0] in priors:
                raise InputError(f"{cells[0]!r} is given twice")
            if len(priors) == MAX_HYPOTHESES:
                raise InputError(f"the limit is {MAX_HYPOTHESES:,}")
            for table, before, cell in (
                (priors, old.priors, cells[1]),
                (likelihoods, old.likelihoods, cells[2]),
            ):
                exact = before.get(cells[0], 0)
                table[cells[0]] = exact if cell == f"{exact:.6g}" else read_number(cell)
        except InputError as error:
            error.line = number
            raise
    rest, evidence = 1 - sum(priors.values()), None
    if old.evidence is not None and rest > 1e-9 and OTHER not in priors:
        # The other hypothesis keeps its likelihood, so the evidence follows.
        known = sum(priors[name] * likelihoods[name] for name in priors)
        same = (priors, likelihoods) == (old.priors, old.likelihoods)
        evidence = old.evidence if same else min(1.0, max(0.0, known + rest * float(model.likelihoods[-1])))
    return structs.replace(old, priors=priors, likelihoods=likelihoods, evidence=evidence)
