"""The ranking that every argmax topic shows: candidate, prior, likelihood, product, posterior."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil, floor, inf, log

from core.engines.ranking_numbers import RankingNumbers
from core.formula import Quantity
from core.notation import printed
from core.notice import counted
from core.ranking import Factor, RankedScene, Ranking
from gui.canvas.controls import icon_button, text_box
from gui.canvas.fonts import shortened
from gui.canvas.marks import Style
from gui.canvas.picture import Picture, Target
from gui.canvas.rect import Rect
from gui.session import Session
from gui.theme import mix
from gui.views.ghost import ghost_mark
from gui.views.pager import Scroll, draw_pager

HEADER, FOOTER = 1.8, 2.2
RANK, NUMBER, GAP = 2.1, 6.3, 0.7
COLUMNS = ("prior", "likelihood", "product", "posterior")
LN_TEN = log(10)


@dataclass(frozen=True)
class LogScale:
    """From a power of ten, at 0, to 1."""

    low: float  # logarithms
    high: float

    @classmethod
    def holding(cls, logs: Sequence[float], to_one: bool = False) -> "LogScale":
        finite = [value / LN_TEN for value in logs if value > -inf] or [0]
        high = 0 if to_one else ceil(max(finite))
        return cls(LN_TEN * min(floor(min(finite) - 0.3), high - 2), LN_TEN * high)

    def share(self, value: float) -> float:
        return min(1, max(0, (value - self.low) / (self.high - self.low)))


@dataclass(frozen=True)
class Table:
    """What a topic says about its ranking."""

    question: tuple[int, ...]
    known: int  # how many of the columns the steps have brought in; the last two come together
    top: int
    rival: int | None = None  # the candidate that was asked about
    noun: str = "candidate"
    prior_name: str = "Prior"
    row_height: float = 1.9
    size: float = 1  # of the text
    detail: Callable[[Rect, int], object] | None = None  # draws more about a candidate, beside its name
    detail_name: str = ""
    certain: bool = False  # every likelihood is 1: only the prior and the posterior are shown, compactly
    with_zeros: bool = False  # list the impossible candidates too
    total: float | None = None  # the number of candidates, where the ranking has only the best
    equip_prior: Callable[[Target, int], object] | None = None  # makes a prior's number editable
    choose: Callable[[int], object] | None = None  # a click on a name
    chosen: int | None = None
    # Makes a prior or a likelihood draggable: takes the column, candidate, track, scale and number.
    slide: Callable[[str, int, Rect, LogScale, Target], object] | None = None
    scale: LogScale | None = None  # one for all the columns, which holds still while a bar is dragged

    @property
    def lists_zeros(self) -> bool:
        """What can be edited stays on show, even at zero."""
        return self.with_zeros or self.slide is not None


def draw_ranking(
    picture: Picture, area: Rect, numbers: RankingNumbers, table: Table, scroll: Scroll, session: Session
) -> None:
    u, ranking = picture.unit, numbers.ranking(*table.question)
    body = area.cut(top=HEADER * u, bottom=FOOTER * u)
    best = list(ranking.ranked)[: table.top]
    if table.lists_zeros:
        best += [c for c in range(len(ranking.outputs)) if c not in ranking.ranked]
    room = max(1, int(body.height / (table.row_height * table.size * u)))
    first = scroll.within(room, len(best))
    page = range(first, min(len(best), first + room))
    shown = best[page.start : page.stop]
    if table.rival is not None and table.rival not in shown:
        shown = [*shown[: room - 1], table.rival]
    picture.target(Target(body, "Ranking", wheel=lambda _, turn: scroll.to(first - (1 if turn > 0 else -1))))
    pitch = min(body.height / max(1, len(shown)), (table.row_height + 1.3) * u * table.size)
    with picture.telling():
        _Rows(picture, area, numbers, table, shown, session).draw(body.y, pitch)
    y, x, right = area.bottom - FOOTER * u / 2, area.x, area.right
    if not table.certain and (picture.furniture or table.rival is not None):
        right = _draw_why_not(picture, right, y, session)
    if len(page) < len(best):
        x = draw_pager(
            picture, x, y, page, len(best), scroll.to, counted(2, table.noun).removeprefix("2 "), upright=True
        )
    captions = _captions(
        ranking, table, len(shown) if table.lists_zeros else sum(c in ranking.ranked for c in shown)
    )
    picture.text(
        x, y, next((t for t in captions if picture.measure(t) <= right - x), ""), picture.theme.muted
    )


def _draw_why_not(picture: Picture, right: float, y: float, session: Session) -> float:
    """Gives its left edge."""
    assert isinstance(session.scene, RankedScene)

    def ask(text: str, gesture: object) -> None:
        session.configure(gesture, why_not=text.strip())

    u = picture.unit
    width = min(max(8 * u, picture.measure(session.scene.why_not) + 2 * u), max(8 * u, 0.3 * right))
    left = text_box(picture, right, y, width, "Why not", session.scene.why_not, ask, align=1).x - 0.5 * u
    return left - picture.text(left, y, "Why not", align=1) - u


def _captions(ranking: Ranking, table: Table, shown: int) -> list[str]:
    """Longest first."""
    total = (
        len(ranking.outputs if table.lists_zeros else ranking.ranked) if table.total is None else table.total
    )
    some = f"{shown} of " * (shown < total) + counted(int(total), table.noun) + "." if total < 1e8 else ""
    over = f"Posteriors are over {'those found' if ranking.found_only else 'them all'}."
    parts = [
        some * (table.total is None),
        over * (shown < total or ranking.found_only),
        "Bars are on a log scale.",
    ]
    return [" ".join(filter(None, parts[:count])) for count in ((3, 2, 1) if table.known else (1,))]


class _Rows:
    def __init__(
        self,
        picture: Picture,
        area: Rect,
        numbers: RankingNumbers,
        table: Table,
        shown: list[int],
        session: Session,
    ) -> None:
        self.picture, self.area, self.numbers, self.table, self.shown = picture, area, numbers, table, shown
        self.session, self.ranking, u = session, numbers.ranking(*table.question), picture.unit
        widest = max(
            (picture.measure(numbers.label(*table.question, c), 1.15 * table.size, True) for c in shown),
            default=0,
        )
        self.columns = (COLUMNS[0], COLUMNS[-1]) if table.certain else COLUMNS
        heading = (
            picture.measure(numbers.likelihood_name.capitalize(), bold=True) + 1.7 * u
        )  # with its switch
        column = max(NUMBER * table.size * u, heading * (not table.certain))
        spare = area.width - RANK * u - len(self.columns) * (column + GAP * u)
        self.names = max(4 * u, min(max(widest + 0.8 * u, picture.measure(table.noun) + u), spare))
        self.details = min(spare - self.names, 30 * u) if table.detail and spare - self.names > 7 * u else 0
        self.left = area.x + RANK * u + self.names + self.details
        self.column = (area.right - self.left) / len(self.columns)
        factors: tuple[Factor, ...] = ("prior", "likelihood", "product")
        known = table.known
        while (
            picture.before and known and any(picture.hides(self._latest(known, c)) for c in shown)
        ):  # The order would tell.
            known -= 1
        known = 1 if table.certain and known == 2 else known
        self.sorted_by = factors[min(known, 3) - 1] if known else None

    def _latest(self, known: int, c: int) -> Quantity:
        """This candidate's number in the last of so many columns."""
        name = "posterior" if known > 2 and self.table.certain else COLUMNS[known - 1]
        quantity: Quantity = getattr(self.numbers, name if name in self.columns else "prior")(
            *self.table.question, c
        )
        return quantity

    def draw(self, top: float, pitch: float) -> None:
        picture, ranking, table = self.picture, self.ranking, self.table
        self._draw_header()
        if self.sorted_by is None:
            ranks = dict.fromkeys(sorted(self.shown), 0)
        else:
            everyone = [*dict.fromkeys([*ranking.ranked, *self.shown])]
            ranks = {
                c: rank for c, rank in ranking.ranks(self.sorted_by, everyone).items() if c in self.shown
            }
        if self.sorted_by == "product":
            ranks = {c: ranking.ranked.get(c, 0) for c in ranks}
        if table.total is not None and table.rival is not None and table.rival >= table.top - 1:
            ranks[table.rival] = 0  # Others that are not listed may come before it.
        quantities = {
            name: {c: getattr(self.numbers, name)(*table.question, c) for c in self.shown}
            for name in COLUMNS[: table.known + (table.known > 2)]
            if name in self.columns and (ranking.ranked or name != "posterior")  # 0/0 has no value.
        }
        scales = {
            name: table.scale or LogScale.holding(self._logs(column.values()), name == "posterior")
            for name, column in quantities.items()
        }
        for place, (c, rank) in enumerate(ranks.items()):
            line = Rect(self.area.x, top + place * pitch, self.area.width, pitch)
            tied = rank > 0 and list(ranks.values()).count(rank) > 1
            picture.rule(line.x, line.bottom - 1, line.width, 1, picture.theme.card)
            self._draw_name(line, c, rank, tied)
            for n, name in enumerate(self.columns):
                cell = Rect(
                    self.left + n * self.column + GAP * picture.unit,
                    line.y,
                    self.column - GAP * picture.unit,
                    pitch,
                )
                if name in quantities:
                    self._draw_cell(
                        cell,
                        name,
                        c,
                        quantities[name][c],
                        scales[name],
                        rank == 1 and name in (self.sorted_by, "posterior"),
                    )
                elif picture.furniture:  # A bar to come waits here, so that it grows.
                    seed, key = self._track(cell)._replace(width=0), (name, ranking.outputs[c])
                    picture.box(seed, Style(picture.theme.card), key=("bar", key))

    def _track(self, cell: Rect) -> Rect:
        u = self.picture.unit
        drop = min(0.75 * u * self.table.size, cell.height / 2 - 0.35 * u)
        return Rect(cell.x, cell.centre[1] + drop - 0.16 * u, cell.width - 0.6 * u, 0.32 * u)

    def _logs(self, quantities: Iterable[Quantity]) -> list[float]:
        every = (each for own in quantities for each in (own, *(twin for _, twin in self.picture.twins(own))))
        return [each.log for each in every if each.log is not None]

    def _draw_header(self) -> None:
        picture, theme, u, y = (
            self.picture,
            self.picture.theme,
            self.picture.unit,
            self.area.y + 0.8 * self.picture.unit,
        )
        picture.text(self.area.x + RANK * u, y, self.table.noun.capitalize(), theme.muted)
        if picture.measure(self.table.detail_name) <= self.details:
            picture.text(self.left - self.details, y, self.table.detail_name, theme.muted)
        labels = (self.table.prior_name, self.numbers.likelihood_name.capitalize(), "Product", "Posterior")
        for n, name in enumerate(self.columns):
            label = labels[COLUMNS.index(name)]
            x, off = self.left + n * self.column + GAP * u, name == self.ranking.without
            current = name == self.sorted_by
            colour = theme.alert if off else theme.ink if current else theme.muted
            width = picture.text(x, y, label, colour, bold=current)
            if off:
                picture.rule(x, y, width, 0.1 * u, theme.alert)
            x += width
            if n < 2 and not self.table.certain:
                toggle = partial(self.session.configure, without="nothing" if off else name)
                action = f"Switch the {label.lower()} {'on' if off else 'off'}"
                icon_button(picture, x + 0.95 * u, y, "off" if off else "on", action, toggle)
        picture.rule(self.area.x, self.area.y + (HEADER - 0.12) * u, self.area.width, 0.07 * u, theme.ink)

    def _draw_name(self, line: Rect, c: int, rank: int, tied: bool) -> None:
        picture, table, theme, u, y = (
            self.picture,
            self.table,
            self.picture.theme,
            self.picture.unit,
            line.centre[1],
        )
        name, wins = self.ranking.outputs[c], rank == 1 and self.sorted_by == "product"
        spot = Rect(line.x + (RANK - 0.3) * u, y - 0.85 * u, self.names - 0.2 * u, 1.7 * u)
        if c in (table.rival, table.chosen):
            picture.box(spot, Style(stroke=theme.muted, dashed=c == table.rival), 0.35 * u, ("asked", name))
        if wins:
            picture.box(
                Rect(line.x, y - 0.7 * u, 1.6 * u, 1.4 * u), Style(theme.ink), 0.4 * u, ("wins", name)
            )
        if rank and picture.measure(label := f"{'=' * tied}{rank}") <= 1.9 * u:
            picture.text(
                line.x + 0.85 * u, y, label, theme.paper if wins else theme.muted, bold=wins, align=0.5
            )
        text = shortened(
            self.numbers.label(*table.question, c),
            picture.font(1.15 * table.size, True),
            self.names - 0.7 * u,
        )
        tint = picture.tint(self.numbers.tint(*table.question, c))
        picture.text(line.x + RANK * u, y, text, tint, size=1.15 * table.size, bold=True, key=("name", name))
        if table.choose:
            picture.target(Target(spot, f"{table.noun.capitalize()} {name[:60]}", partial(table.choose, c)))
        if table.detail and self.details:
            table.detail(Rect(self.left - self.details, line.y, self.details, line.height), c)

    def _draw_cell(
        self, cell: Rect, name: str, c: int, quantity: Quantity, scale: LogScale, leads: bool
    ) -> None:
        picture, theme, u = self.picture, self.picture.theme, self.picture.unit
        assert quantity.log is not None
        off, key = name == self.ranking.without, (name, self.ranking.outputs[c])
        colour = theme.muted if quantity.component is None else picture.fill(quantity.component)
        colour = theme.rule if off else theme.ink if leads and quantity.component is None else colour
        track = self._track(cell)
        picture.box(track, Style(theme.card), key=("track", key))
        bar = track._replace(width=0 if picture.hides(quantity) else scale.share(quantity.log) * track.width)
        for ghost, twin in picture.twins(quantity):
            x = track.x + scale.share(-inf if twin.log is None else twin.log) * track.width
            ghost_mark(picture, x, track.centre[1], (ghost, key))
        picture.box(
            bar,
            Style(colour if leads or quantity.component is not None else mix(colour, theme.paper, 0.35)),
            key=("bar", key),
        )
        number = picture.number(
            cell.x,
            track.centre[1] - (0.4 + 0.7 * self.table.size) * u,
            quantity,
            theme.muted if off else theme.ink,
            size=self.table.size,
            bold=leads and not off,
        )
        if (name == "posterior" or name == self.sorted_by != "product") and not picture.hides(quantity):
            self._draw_twins(
                number.rect._replace(width=track.right + 0.5 * u - number.rect.x), number.rect.right, quantity
            )
        if self.table.equip_prior and name == "prior":
            self.table.equip_prior(number, c)
        if self.table.slide and name in COLUMNS[:2] and not picture.hides(quantity):
            self.table.slide(name, c, track, scale, number)

    def _draw_twins(self, room: Rect, x: float, quantity: Quantity) -> None:
        """Its values in other runs, as far as they differ and fit."""
        picture, u, y = self.picture, self.picture.unit, room.centre[1]
        for name, twin in picture.twins(quantity):
            width = picture.measure(f"{name} {printed(twin)}") + 0.4 * u
            if printed(twin) != printed(quantity) and x + width <= room.right:
                picture.text(x + 0.4 * u, y, name, picture.theme.muted)
                x = picture.number(x + width, y, twin, picture.theme.muted, align=1).rect.right
