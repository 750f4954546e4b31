"""The header and the rows of a ranking, in the order of the latest column."""

from collections.abc import Iterable
from functools import partial
from math import inf

from core.decoding.ranking import Factor
from core.explain.formula import Quantity
from core.explain.notation import printed
from core.explain.rankings import RankingNumbers
from gui.picture.controls import icon_button
from gui.picture.fonts import shortened
from gui.picture.marks import Style
from gui.picture.picture import Picture, Target
from gui.picture.rect import Rect
from gui.picture.theme import mix
from gui.session.session import Session
from gui.views.ghost import ghost_mark
from gui.views.ranking.table import LinearScale, LogScale, Scale, Table

HEADER, GLOSS = 1.8, 1.2
RANK, NUMBER, COMPACT, GAP = 2.1, 6.3, 5.4, 0.7
NAME = 1.15  # the size of a candidate's name
COLUMNS = ("prior", "likelihood", "product", "posterior")


def _name(numbers: RankingNumbers, table: Table, c: int) -> str:
    return table.name(c) if table.name else numbers.label(*table.question, c)


def _names_width(picture: Picture, numbers: RankingNumbers, table: Table, shown: list[int]) -> float:
    widest = max((picture.measure(_name(numbers, table, c), NAME, True) for c in shown), default=0)
    return max(widest + 0.8 * picture.unit, picture.measure(table.noun) + picture.unit)


def _column_width(picture: Picture, numbers: RankingNumbers, table: Table) -> float:
    """The width of one column of numbers, with its gap."""
    u = picture.unit
    heading = picture.measure(numbers.likelihood_name.capitalize(), bold=True) + 1.7 * u  # with its switch
    return (COMPACT * u if table.certain else max(NUMBER * u, heading)) + GAP * u


def _columns(table: Table) -> tuple[list[str], list[str]]:
    """The names of the prior's columns, and of all the columns."""
    priors = [f"prior {n}" for n in range(len(table.prior_parts))] or ["prior"]
    return priors, [*priors, *(COLUMNS[-1:] if table.certain else COLUMNS[1:])]


def full_width(picture: Picture, numbers: RankingNumbers, table: Table, shown: list[int]) -> float:
    """The width at which nothing is folded or cut."""
    names = _names_width(picture, numbers, table, shown)
    columns = len(_columns(table)[1]) * _column_width(picture, numbers, table)
    return names + columns + (RANK + (table.detail_width if table.detail else 0)) * picture.unit


class RankedRows:
    """The candidates on show, with their columns laid out in an area."""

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
        names, column = _names_width(picture, numbers, table, shown), _column_width(picture, numbers, table)
        self.priors, self.columns = _columns(table)
        self.labels = {"likelihood": numbers.likelihood_name.capitalize()}
        self.labels |= zip(self.priors, table.prior_parts or [table.prior_name], strict=True)
        spare = area.width - RANK * u - len(self.columns) * column
        earlier = ["posterior"] if table.known < 3 else [*self.priors, "likelihood"]
        for folded in (["product"], earlier) if table.folds else ():
            if spare < names:
                self.columns = [name for name in self.columns if name not in folded]
                spare += len(folded) * column
        self.names = max((3 if table.certain else 4) * u, min(names, spare))
        spare -= self.names
        self.details = min(spare, table.detail_width * u) if table.detail and spare > 7 * u else 0
        self.left = area.x + RANK * u + self.names + self.details
        self.column = (area.right - self.left) / len(self.columns)
        self.sorted_by = self._sorting_factor()

    def _sorting_factor(self) -> Factor | None:
        """The factor of the latest column that hides nothing, since the order would give a number away."""
        picture, known = self.picture, self.table.known
        while picture.before and known and any(picture.hides(self._latest(known, c)) for c in self.shown):
            known -= 1
        if known > 2:
            return "product"
        if known == 2 and not self.table.certain:
            return "likelihood"
        return "prior" if known else None

    def _latest(self, known: int, c: int) -> Quantity:
        """This candidate's number in the last of so many columns."""
        name = "posterior" if known > 2 and self.table.certain else COLUMNS[known - 1]
        return self._quantity(name if name in self.columns else self.priors[-1], c)

    def _quantity(self, name: str, c: int) -> Quantity:
        if self.table.prior_parts and name in self.priors:
            return self.numbers.prior_factors(*self.table.question, c)[self.priors.index(name)]
        quantity: Quantity = getattr(self.numbers, name)(*self.table.question, c)
        return quantity

    def _factor(self, name: str) -> str:
        """The factor that a column belongs to."""
        return "prior" if name in self.priors else name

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
            name: {c: self._quantity(name, c) for c in self.shown}
            for name in self.columns
            if (table.known > 2 or self._factor(name) in COLUMNS[: table.known])
            and (ranking.ranked or name != "posterior")  # 0/0 has no value.
        }
        scales = {name: self._scale(name, column.values()) for name, column in quantities.items()}
        for place, (c, rank) in enumerate(ranks.items()):
            line = Rect(self.area.x, top + place * pitch, self.area.width, pitch)
            tied = rank > 0 and list(ranks.values()).count(rank) > 1
            picture.rule(line.x, line.bottom - 1, line.width, 1, picture.theme.card)
            line = line.cut(bottom=GLOSS * picture.unit if table.gloss else 0)
            self._draw_name(line, c, rank, tied)
            with picture.riding(("name", ranking.outputs[c])):
                if table.detail and self.details:
                    table.detail(line._replace(x=self.left - self.details, width=self.details), c)
                self._draw_cells(line, c, rank, quantities, scales)

    def _draw_cells(
        self,
        line: Rect,
        c: int,
        rank: int,
        quantities: dict[str, dict[int, Quantity]],
        scales: dict[str, Scale],
    ) -> None:
        picture, gap = self.picture, GAP * self.picture.unit
        for n, name in enumerate(self.columns):
            cell = line._replace(x=self.left + n * self.column + gap, width=self.column - gap)
            if name in quantities:
                leads = rank == 1 and name in (self.sorted_by, "posterior")
                self._draw_cell(cell, name, c, quantities[name][c], scales[name], leads)
            elif picture.furniture:  # A bar to come waits here, so that it grows.
                seed, key = self._track(cell)._replace(width=0), (name, self.ranking.outputs[c])
                picture.box(seed, Style(picture.theme.card), key=("bar", key))

    def _track(self, cell: Rect) -> Rect:
        u = self.picture.unit
        drop = min(0.75 * u, cell.height / 2 - 0.35 * u)
        return Rect(cell.x, cell.centre[1] + drop - 0.16 * u, cell.width - 0.6 * u, 0.32 * u)

    def _scale(self, name: str, quantities: Iterable[Quantity]) -> Scale:
        """Factors span decades, but posteriors are shares of one whole."""
        if name == "posterior":
            return LinearScale()
        every = (each for own in quantities for each in (own, *(twin for _, twin in self.picture.twins(own))))
        return self.table.scale or LogScale.holding([each.log for each in every if each.log is not None])

    def _draw_header(self) -> None:
        picture, theme, u = self.picture, self.picture.theme, self.picture.unit
        y = self.area.y + 0.8 * u
        picture.text(self.area.x + RANK * u, y, self.table.noun.capitalize(), theme.muted)
        if picture.measure(self.table.detail_name) <= self.details:
            picture.text(self.left - self.details, y, self.table.detail_name, theme.muted)
        for n, name in enumerate(self.columns):
            label, factor = self.labels.get(name, name.capitalize()), self._factor(name)
            x, off = self.left + n * self.column + GAP * u, factor == self.ranking.without
            current = factor == self.sorted_by
            colour = theme.alert if off else theme.ink if current else theme.muted
            width = picture.text(x, y, label, colour, bold=current)
            if off:
                picture.rule(x, y, width, 0.1 * u, theme.alert)
            x += width
            if name in (self.priors[-1], "likelihood") and not self.table.certain:
                toggle = partial(self.session.configure, without="nothing" if off else factor)
                what = self.table.prior_name if factor == "prior" else label
                action = f"Switch the {what.lower()} {'on' if off else 'off'}"
                icon_button(picture, x + 0.95 * u, y, "off" if off else "on", action, toggle)
        picture.rule(self.area.x, self.area.y + (HEADER - 0.12) * u, self.area.width, 0.07 * u, theme.ink)

    def _draw_name(self, line: Rect, c: int, rank: int, tied: bool) -> None:
        picture, table, theme = self.picture, self.table, self.picture.theme
        u, y = picture.unit, line.centre[1]
        name, wins = self.ranking.outputs[c], rank == 1 and self.sorted_by == "product"
        spot = Rect(line.x + (RANK - 0.3) * u, y - 0.85 * u, self.names - 0.2 * u, 1.7 * u)
        if c in (table.rival, table.chosen):
            picture.box(spot, Style(stroke=theme.muted, dashed=c == table.rival), 0.35 * u, ("asked", name))
        if wins:
            picture.box(
                Rect(line.x, y - 0.7 * u, 1.6 * u, 1.4 * u), Style(theme.ink), 0.4 * u, ("wins", name)
            )
        if rank and picture.measure(label := f"={rank}" if tied else str(rank)) <= 1.9 * u:
            picture.text(
                line.x + 0.85 * u, y, label, theme.paper if wins else theme.muted, bold=wins, align=0.5
            )
        text = shortened(_name(self.numbers, table, c), picture.font(NAME, True), self.names - 0.7 * u)
        tint = picture.tint(self.numbers.tint(*table.question, c))
        picture.text(line.x + RANK * u, y, text, tint, size=NAME, bold=True, key=("name", name))
        if table.choose:
            picture.target(Target(spot, f"{table.noun.capitalize()} {name[:60]}", partial(table.choose, c)))

    def _draw_cell(
        self, cell: Rect, name: str, c: int, quantity: Quantity, scale: Scale, leads: bool
    ) -> None:
        picture, theme, u = self.picture, self.picture.theme, self.picture.unit
        assert quantity.log is not None
        off, key = self._factor(name) == self.ranking.without, (name, self.ranking.outputs[c])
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
            track.centre[1] - 1.1 * u,
            quantity,
            theme.muted if off else theme.ink,
            bold=leads and not off,
        )
        if (name == "posterior" or name == self.sorted_by != "product") and not picture.hides(quantity):
            self._draw_twins(
                number.rect._replace(width=track.right + 0.5 * u - number.rect.x), number.rect.right, quantity
            )
        if self.table.equip_prior and name == self.priors[0]:
            self.table.equip_prior(number, c)
        if picture.hides(quantity):
            return
        if self.table.gloss:
            self.table.gloss(cell.x, track.bottom + 0.9 * u, name, c)
        if self.table.slide and name in COLUMNS[:2] and isinstance(scale, LogScale):
            self.table.slide(name, c, track, scale, number)

    def _draw_twins(self, room: Rect, x: float, quantity: Quantity) -> None:
        """Its values in other runs, as far as they differ and fit."""
        picture, u, y = self.picture, self.picture.unit, room.centre[1]
        for name, twin in picture.twins(quantity):
            width = picture.measure(f"{name} {printed(twin)}") + 0.4 * u
            if printed(twin) != printed(quantity) and x + width <= room.right:
                picture.text(x + 0.4 * u, y, name, picture.theme.muted)
                x = picture.number(x + width, y, twin, picture.theme.muted, align=1).rect.right
