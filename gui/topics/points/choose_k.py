"""BIC against k. Click a k to run it."""

from functools import partial

from core.em import Run
from core.notation import figure
from core.topics.points.choosing_k import best, collapsed, score
from gui.canvas.controls import button, handle
from gui.canvas.marks import Style
from gui.canvas.picture import Action, Picture, Target
from gui.canvas.rect import Rect
from gui.session import Session
from gui.side_runs import SideRuns
from gui.views.axes import Axes, padded, plot_title


def draw_scores(
    picture: Picture, area: Rect, session: Session, side_runs: SideRuns, k: int, resume: Action
) -> None:
    theme, u, runs, total = picture.theme, picture.unit, side_runs.runs, len(side_runs.scenes)
    if not total:
        return
    first = side_runs.scenes[0]
    name = "Squared error" if getattr(first, "model", "") == "kmeans" else "BIC"
    how = f"{name}, best of {first.restarts} starts from seed {first.seed}"
    if len(runs) < total:
        how = f"{name}: {'computing' if side_runs.job else 'stopped at'} k = {len(runs) + 1} of {total}"
        if not side_runs.job:
            area = area.cut(
                right=area.right - button(picture, area.right, area.y + u, "Go on", resume, align=1).x + u
            )
    area = plot_title(picture, area, [f"{how}. Click a k to run it.", how, name], None)
    if not runs:
        return
    scores = [score(run) for run in runs]
    axes = Axes.within(picture, area, (0.4, total + 0.75), padded([s.value for s in scores], 0.2))
    axes.draw(picture, x_name="k", count_label=str)
    places = axes.to_screen([(n, s.value) for n, s in enumerate(scores, start=1)])
    picture.line(places, Style(stroke=theme.ink, width=0.11 * u))
    winner = best(runs) if name == "BIC" else None
    roomy = (
        max(picture.measure(figure(s.value, s.decimals), bold=True) for s in scores) + 0.4 * u < axes.scale[0]
    )
    for run, quantity, (x, y) in zip(runs, scores, places.tolist(), strict=True):
        if run.scene.k == k:
            handle(picture, x, y, 0.5 * u, theme.ink, "present k")
        picture.disc(x, y, 0.26 * u, Style(theme.alert if collapsed(run) else theme.ink))
        spot = Rect.around(x, y, 0.7 * u)
        picture.target(Target(spot, f"Run k = {run.scene.k}", partial(_adopt, session, run), tip=True))
        if roomy or run is winner or (winner is None and run.scene.k == k):
            width = picture.measure(figure(quantity.value, quantity.decimals), bold=True)
            picture.box(Rect(x - width / 2, y - 2 * u, width, 1.2 * u), Style(theme.paper))
            picture.number(x, y - 1.4 * u, quantity, bold=run is winner, align=0.5)
            if label := "collapsed" if collapsed(run) else "lowest" if run is winner else "":
                picture.text(x, y + 1.3 * u, label, theme.muted, align=0.5)


def _adopt(session: Session, run: Run) -> None:
    session.restart(k=run.scene.k, restarts=run.scene.restarts)
    session.display(view="")
