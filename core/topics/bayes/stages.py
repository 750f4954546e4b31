"""What the step keys go through in each view of Bayes."""

from core.em.run import Run
from core.topics.bayes.model import Bayes
from core.topics.bayes.sample import samples


def ranking_stages(run: Run, opened: bool) -> dict[str, str]:
    return {
        "": "Hypotheses",
        "input/1/prior": "Prior",
        "input/1/likelihood": "Likelihood",
        "input/1/product": "Product",
    }


def population_stages(run: Run, opened: bool) -> dict[str, str]:
    return {
        "": "Everyone",
        "people/prior": "Prior",
        "people/likelihood": "Likelihood",
        "people/posterior": "Posterior",
    }


def theorem_stages(run: Run, opened: bool) -> dict[str, str]:
    return {"": "Two events", "proof/both": "Both", "proof/ways": "Two ways", "proof/theorem": "Theorem"}


def sample_stages(run: Run, opened: bool) -> dict[str, str]:
    drawn = samples(run.model_as(Bayes)).drawn
    return {f"sample/{n + 1}" if n else "": f"{sample.size:,}" for n, sample in enumerate(drawn)}
