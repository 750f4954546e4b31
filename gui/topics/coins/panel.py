"""The Coins tab: its views, and the ways out of its notices."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from core.base.notice import Notice
from core.explain.formula import Quantity
from core.topics.coins.code import listing
from core.topics.coins.explain.mixture import CoinNumbers
from core.topics.coins.explain.moved import MovedNumbers
from core.topics.coins.explain.one_coin import DERIVATION, OneCoinNumbers
from core.topics.coins.scene import CoinsScene
from gui.frame.em_views import bound_view, leading_objective, starts_view
from gui.frame.fields import Field
from gui.frame.panel import Panel
from gui.frame.view import View
from gui.picture.picture import Action, Picture
from gui.picture.rect import Rect
from gui.session.session import Session
from gui.session.side_runs import SideRuns
from gui.topics.coins import moving
from gui.topics.coins.bound import draw_bound
from gui.topics.coins.one_coin import draw_one_coin
from gui.topics.coins.settings import Settings
from gui.topics.coins.sliders import draw_sliders
from gui.topics.coins.surface import Surface, draw_optimum
from gui.topics.coins.table import TrialTable
from gui.topics.coins.trials import ResponsibilityTable
from gui.topics.coins.truth import TruthTable
from gui.views.pager import Scroll
from gui.views.progress import draw_progress
from gui.views.starts import Starts

HINT = "Click a toss to flip it, right-click to remove it. Click any number to ask why."
LEAST_PLOT, GAP = 14.5, 1.2


class CoinsPanel(Panel[CoinNumbers]):
    """Parameters above, trials below, and the likelihood beside them."""

    def __init__(self, session: Session, side_runs: SideRuns, redraw: Callable[[], None]) -> None:
        super().__init__(session, side_runs, redraw)
        self.moves = moving.Moves(session, redraw)

    def reset(self) -> None:
        self.scroll = Scroll(self.redraw)
        self.surface = Surface(self.session)
        self.settings = Settings(self.session)
        self.starts = Starts(self.session, self.side_runs, self.redraw, draw_optimum, listing)

    def views(self) -> dict[str, View[CoinNumbers]]:
        view = partial(View[CoinNumbers], hint=HINT, substeps=DERIVATION, listing=listing)
        trials = view("Trials", self._draw_trials, leading=self._about_step)
        likelihood = view("Likelihood", self._draw_likelihood, leading=leading_objective)
        if self.session.run.scene_as(CoinsScene).coins == 1:
            return {"trials": trials, "likelihood": likelihood}
        views: dict[str, View[Any]] = {
            "trials": trials,
            "truth": view(
                "True coins",
                self._draw_truth,
                leading=self._about_truth,
                headline="If the coins were known, we would just count",
            ),
            "surface": view("Surface", self._draw_surface, leading=self._about_climb),
            "bound": bound_view(self._draw_bound, hint=HINT, substeps=DERIVATION, listing=listing),
            "move": View(
                "Move q",
                self._draw_moving,
                leading=self.moves.leading,
                hint=moving.HINT,
                headline=self.moves.headline,
                listing=listing,
                shows_gap=True,
            ),
            "wide": view("Trials alone", self._draw_alone, leading=self._about_step),
            "likelihood": likelihood,
            "starts": starts_view(self.starts),
        }
        if not self._knows_truth:
            del views["truth"]
        return views

    @property
    def _knows_truth(self) -> bool:
        rows = self.session.run.model(self.session.position.moment).rows
        return bool(len(rows) and rows.ids[0] <= len(self.session.run.scene_as(CoinsScene).truth))

    # What the why-card explains until a number is clicked.

    def _about_step(self, numbers: CoinNumbers) -> Quantity | None:
        if not len(numbers.rows):
            return None
        return numbers.leading(int(numbers.rows.ids[min(self.scroll.first, len(numbers.rows) - 1)]))

    def _about_climb(self, numbers: CoinNumbers) -> Quantity | None:
        return self._about_step(numbers) if numbers.position.is_m_step else leading_objective(numbers)

    def _about_truth(self, numbers: CoinNumbers) -> Quantity | None:
        return numbers.true_bias(numbers.true_coins[0]) if numbers.true_coins else self._about_climb(numbers)

    # What the stage shows.

    def _draw_trials(self, picture: Picture, area: Rect, numbers: CoinNumbers) -> None:
        if isinstance(numbers, OneCoinNumbers):
            draw_one_coin(picture, area, numbers, self.session, self.scroll)
        else:
            self._draw_table(picture, area, self._trials_table(picture, numbers))

    def _draw_alone(self, picture: Picture, area: Rect, numbers: CoinNumbers) -> None:
        below = draw_sliders(picture, area, numbers, self.session)
        self._trials_table(picture, numbers).draw(below, self.scroll)

    def _trials_table(self, picture: Picture, numbers: CoinNumbers) -> TrialTable:
        reveal = self.show("truth") if self._knows_truth else None
        return ResponsibilityTable(picture, numbers, self.session, reveal)

    def _draw_truth(self, picture: Picture, area: Rect, numbers: CoinNumbers) -> None:
        self._draw_table(picture, area, TruthTable(picture, numbers, self.session, self.show("trials")))

    def _draw_table(self, picture: Picture, area: Rect, table: TrialTable) -> None:
        """Draws the surface and the bound beside the table, where it leaves them room."""
        u, numbers = picture.unit, table.numbers
        spare = area.width - table.columns.width - GAP * u
        has_room = spare >= LEAST_PLOT * u and (numbers.k < 4 or area.width > 76 * u)
        if has_room and area.height >= 15 * u and not self.session.scene.plot:
            width = min(spare, max(LEAST_PLOT * u, 0.3 * area.width))
            side, upper = area.cut(left=area.width - width), 0.57 * area.height
            self.surface.draw(picture, side._replace(height=upper), numbers, self.show("surface"))
            draw_bound(picture, side.cut(top=upper), numbers, self.show("bound"))
            area = area.cut(right=width + GAP * u)
        table.draw(draw_sliders(picture, area, numbers, self.session), self.scroll)

    def _draw_surface(self, picture: Picture, area: Rect, numbers: CoinNumbers) -> None:
        self.surface.draw(picture, draw_sliders(picture, area, numbers, self.session), numbers)

    def _draw_bound(self, picture: Picture, area: Rect, numbers: CoinNumbers) -> None:
        draw_bound(picture, draw_sliders(picture, area, numbers, self.session), numbers)

    def _draw_moving(self, picture: Picture, area: Rect, numbers: MovedNumbers) -> None:
        moving.draw_moving(picture, area, numbers, self.session, self.moves, self.scroll)

    def _draw_likelihood(self, picture: Picture, area: Rect, numbers: CoinNumbers) -> None:
        draw_progress(picture, draw_sliders(picture, area, numbers, self.session), numbers)

    def fields(self, numbers: CoinNumbers) -> list[Field]:
        return self.settings.fields(numbers.k)

    def remedy(self, notice: Notice, numbers: CoinNumbers) -> tuple[str, Action] | None:
        session = self.session
        if notice.kind == "identical":
            apart = np.clip(numbers.params["heads"], 0.15, 0.85) + np.linspace(0.05, -0.05, numbers.k)
            return "Move them apart", partial(session.edit, set={"heads": np.round(apart, 2).tolist()})
        if notice.kind in ("unidentifiable", "no-data"):
            return "Simulate more", partial(self.settings.simulate, tosses=10)
        if notice.kind == "unused":
            return "New start", partial(session.restart, seed=session.scene.seed + 1)
        return None


PANEL = CoinsPanel
