"""The Bayes tab: the ranking with sliders, the population, the derivation, and the shrinking sample."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from core.em.track import Stages
from core.explain.formula import Address, Quantity
from core.explain.listing import Listing
from core.files.numerals import read_number
from core.topics.bayes import code, editing, stages
from core.topics.bayes.explain import BayesNumbers, ranking_notices, why_not_notices
from core.topics.bayes.sample import SIZES
from core.topics.bayes.scene import BayesScene
from gui.frame.fields import Entry, Field, Heading, Lines
from gui.frame.panel import Panel
from gui.frame.view import View
from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.topics.bayes import population, ranking, sample, theorem
from gui.views.pager import Scroll

HINT = "Drag a prior or a likelihood, or double-click its number. Edit has the hypotheses."


class BayesPanel(Panel[BayesNumbers]):
    """Four views of one set of hypotheses, each of which goes through a few stages."""

    def reset(self) -> None:
        ranked = self._staged_view(
            "Ranking",
            partial(ranking.draw_hypotheses, scroll=Scroll(self.redraw), session=self.session),
            ranking.leading,
            ranking.HEADLINES,
            stages.ranking_stages,
            code.ranking_listing,
        )
        sampled = self._staged_view(
            "Why Bayes?",
            partial(sample.draw_samples, resample=self._resample),
            sample.leading,
            [sample.HEADLINE] * SIZES,
            stages.sample_stages,
            code.sample_listing,
        )
        self._views = {
            "ranking": replace(ranked, notices=ranking_notices),
            "population": self._staged_view(
                "Population",
                population.draw_population,
                population.leading,
                population.HEADLINES,
                stages.population_stages,
                code.population_listing,
            ),
            "theorem": self._staged_view(
                "Theorem",
                theorem.draw_theorem,
                theorem.leading,
                theorem.HEADLINES,
                stages.theorem_stages,
                code.theorem_listing,
            ),
            "sample": replace(sampled, title=lambda _: "Sample"),
        }

    def views(self) -> dict[str, View[BayesNumbers]]:
        return self._views

    def _staged_view(
        self,
        label: str,
        draw: Callable[[Picture, Rect, BayesNumbers, int], None],
        leading: Callable[[BayesNumbers, int], Quantity | None],
        headlines: Sequence[str],
        own_stages: Stages,
        listing: Callable[[BayesNumbers, Address | None], Listing],
    ) -> View[BayesNumbers]:
        """`draw` and `leading` are also given how far along the stages the step is."""

        def stage(numbers: BayesNumbers) -> int:
            return self.session.track.index(numbers.position)

        return View(
            label,
            lambda picture, area, numbers: draw(picture, area, numbers, stage(numbers)),
            leading=lambda numbers: leading(numbers, stage(numbers)),
            hint=HINT,
            headline=lambda numbers: headlines[stage(numbers)],
            notices=why_not_notices,
            stages=own_stages,
            listing=listing,
        )

    def _resample(self) -> None:
        self.session.configure(seed=self.session.scene.seed + 1)

    def edits_glide(self) -> bool:
        return True

    def fields(self, numbers: BayesNumbers) -> list[Field]:
        session, scene = self.session, self.session.run.scene_as(BayesScene)

        def set_lines(text: str, gesture: object) -> None:
            session.change(lambda run, _: editing.with_lines(editing.model_to_edit(run), text), gesture)

        def set_observation(text: str, gesture: object) -> None:
            session.configure(gesture, observation=text)

        def set_evidence(text: str, gesture: object) -> None:
            session.configure(gesture, evidence=read_number(text) if text.strip() else None)

        evidence = "" if scene.evidence is None else f"{scene.evidence:.6g}"
        return [
            Heading("Hypothesis, prior, likelihood"),
            Lines("Hypotheses", editing.as_lines(scene), set_lines),
            Entry("Observed", scene.observation, set_observation),
            Entry("P(observed)", evidence, set_evidence, "from the above"),
        ]

    def later_fields(self, numbers: BayesNumbers) -> list[Field]:
        return []


PANEL = BayesPanel
