"""The view Choose k: BIC against k, or the squared error for k-means. Click a k to run it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from core.em.run import Run
from core.explain.formula import Address, Quantity
from core.explain.listing import Listing
from core.explain.notation import figure
from core.explain.starts import has_collapsed
from core.topics.points.choosing_k import best, ending, rival_scenes, score
from core.topics.points.code import score_listing
from core.topics.points.explain.base import PointsNumbers, SoftNumbers
from gui.picture.controls import button, handle
from gui.picture.marks import Style
from gui.picture.picture import Picture, Target
from gui.picture.rect import Rect
from gui.session.session import Session
from gui.session.side_runs import SideRuns
from gui.topics.points.toolbar import draw_toolbar
from gui.views.axes import Axes, padded, plot_title


@dataclass(frozen=True)
class ChooseK:
    """The parts of the view. It has a side run for each k."""

    session: Session
    side_runs: SideRuns
    redraw: Callable[[], None]

    def prepare(self, numbers: PointsNumbers) -> None:
        self.side_runs.want(rival_scenes(numbers.scene, numbers.k, len(numbers.rows)), numbers.rows)

    def headline(self, numbers: PointsNumbers) -> str:
        if isinstance(numbers, SoftNumbers):
            return "Weigh a better fit against more parameters"
        return "More clusters always fit better: look for the bend"

    def leading(self, _: PointsNumbers) -> Quantity | None:
        runs = self.side_runs.runs
        return score(best(runs)) if runs else None

    def listing(self, numbers: PointsNumbers, _: Address | None) -> Listing:
        runs = self.side_runs.runs
        return score_listing(ending(best(runs)) if runs else numbers)

    def draw(self, picture: Picture, area: Rect, numbers: PointsNumbers) -> None:
        theme, u, runs, total = picture.theme, picture.unit, self.side_runs.runs, len(self.side_runs.scenes)
        area, has_bic = draw_toolbar(picture, area, numbers, self.session), isinstance(numbers, SoftNumbers)
        if total:
            area = self._draw_title(picture, area, "BIC" if has_bic else "Squared error")
        if not runs:
            return
        values = [score(run).value for run in runs]
        axes = Axes.within(picture, area, (0.4, total + 0.75), padded(values, 0.2))
        axes.draw(picture, x_name="k", count_label=str)
        places = axes.to_screen(list(enumerate(values, start=1)))
        picture.line(places, Style(stroke=theme.ink, width=0.11 * u))
        for run, (x, y) in zip(runs, places.tolist(), strict=True):
            if run.scene.k == numbers.k:
                handle(picture, x, y, 0.5 * u, theme.ink, "present k")
            picture.disc(x, y, 0.26 * u, Style(theme.alert if has_collapsed(run) else theme.ink))
            column = Rect(x - axes.scale[0] / 2, axes.rect.y, axes.scale[0], area.bottom - axes.rect.y)
            picture.target(Target(column, f"Run k = {run.scene.k}", partial(self._adopt, run), tip=True))
        _label_scores(picture, axes, runs, numbers.k, best(runs) if has_bic else None)

    def _draw_title(self, picture: Picture, area: Rect, name: str) -> Rect:
        """Gives the area that is left for the plot."""
        u, scenes, done = picture.unit, self.side_runs.scenes, len(self.side_runs.runs)
        title = f"{name}, best of {scenes[0].restarts} starts from seed {scenes[0].seed}"
        if done < len(scenes) and self.side_runs.job:
            title = f"{name}: computing k = {done + 1} of {len(scenes)}"
        elif done < len(scenes):
            title = f"{name}: stopped at k = {done + 1} of {len(scenes)}"
            go_on = button(picture, area.right, area.y + u, "Go on", self._resume, align=1)
            area = area.cut(right=area.right - go_on.x + u)
        longest = f"{title}. Click a k to run it." if picture.invites_clicks else title
        return plot_title(picture, area, [longest, title, name], None)

    def _resume(self) -> None:
        self.side_runs.resume()
        self.redraw()

    def _adopt(self, run: Run) -> None:
        self.session.restart(k=run.scene.k, restarts=run.scene.restarts)
        self.session.display(view="")


def _label_scores(picture: Picture, axes: Axes, runs: list[Run], k: int, winner: Run | None) -> None:
    """Labels every score if there is room, and otherwise the winner's and the present k's."""
    u, scores = picture.unit, [score(run) for run in runs]
    widths = [picture.measure(figure(each.value, each.decimals), bold=True) for each in scores]
    is_roomy = max(widths) + 0.4 * u < axes.scale[0]
    wanted = [n for n, run in enumerate(runs) if is_roomy or run is winner or run.scene.k == k]
    labels: list[Rect] = []
    for n in sorted(wanted, key=lambda n: runs[n] is not winner):
        run, width, (x, y) = runs[n], widths[n], axes.at(n + 1, scores[n].value)
        # A steep line comes down through the middle.
        is_steep = n > 0 and y - axes.at(n, scores[n - 1].value)[1] > 3 * u
        left = min(x + 0.3 * u if is_steep else x - width / 2, axes.rect.right - width - 0.3 * u)
        label = Rect(max(left, axes.rect.x + 0.3 * u), y - 2 * u, width, 1.2 * u)
        if any(map(label.meets, labels)):
            continue
        labels.append(label)
        picture.number(label.x, label.centre[1], scores[n], bold=run is winner)
        remark = "collapsed" if has_collapsed(run) else ""
        if run is winner and not remark:
            remark = "lowest tried" if run is runs[-1] else "lowest"
        x = min(x, axes.rect.right - picture.measure(remark) / 2 - 0.3 * u)
        picture.text(x, y + 1.3 * u, remark, picture.theme.muted, align=0.5)
