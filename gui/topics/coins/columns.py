"""How the table of trials divides its width."""

from core.explain.notation import figure
from core.topics.coins.explain.mixture import CoinNumbers
from gui.picture.picture import Picture
from gui.topics.coins.tosses import DISC, MOST_DISCS

GAP, LEAST_BAR, LARGEST_DISC = 0.9, 5, 2.8


class Columns:
    """Widths, from the left: the row's number, its tosses, its bar, and each coin's heads and tails."""

    def __init__(self, picture: Picture, numbers: CoinNumbers, coins: list[int], decimals: int) -> None:
        u, model = picture.unit, numbers.model
        self.unit, self.coins, self.longest = u, coins, max(1, model.longest)
        self.label = picture.measure(str(numbers.rows.last_id)) + 0.45 * u
        self._finger = picture.look.finger / u
        # Room for the largest count that there could be, so that the columns stay put from step to step.
        tosses = model.h.sum() + model.t.sum()
        self.count = picture.measure(figure(tosses, decimals), bold=True) + picture.measure(" H")
        self.headings = {j: f"Coin {numbers.notation.label(j)}" for j in coins}
        heading = max((picture.measure(text, bold=True) for text in self.headings.values()), default=0)
        self._abreast = max(2 * self.count + 0.4 * u, heading) + GAP * u
        self._stacked = max(self.count, heading) + GAP * u
        self._summary = 2 * picture.measure(f"{self.longest} H") + 2.4 * u
        self._heading = picture.measure("Seen")
        self.bar = (max(7.6, 2.4 * len(coins)) + GAP) * u if coins else 0
        self.disc = DISC if self.longest <= MOST_DISCS else 0  # from toss to toss; 0 for only a summary
        self.seen = self._discs(DISC) if self.disc else self._summary
        self.column, self.stacked = self._abreast, False

    def _discs(self, pitch: float) -> float:
        return max((self.longest * pitch + 1.3) * self.unit, self._heading)

    @property
    def counts_at(self) -> float:
        return self.label + self.seen + self.bar

    @property
    def width(self) -> float:
        return self.counts_at + self.column * len(self.coins)

    def squeeze(self, width: float) -> None:
        """Give up, in turn: counts side by side, the tosses themselves, the bar's length, the counts."""
        if self.width > width + 0.01 and self.coins:
            self.column, self.stacked = self._stacked, True
        if self.width > width + 0.01 and self._summary < self.seen:
            self.seen, self.disc = self._summary, 0
        if self.width > width + 0.01 and self.coins:
            self.bar = max(LEAST_BAR * self.unit, self.bar - self.width + width)
        while self.width > width + 0.01 and self.coins:
            self.coins = self.coins[:-1]

    def stretch(self, width: float, pitch: float) -> None:
        """`pitch` is from one row to the next."""
        if self.disc:
            larger = DISC + max(0, width - self.width) * 0.45 / self.unit / self.longest
            self.disc = min(larger, LARGEST_DISC, pitch / self.unit - 0.2)
            self.seen = self._discs(self.disc)
        if 0 < self.disc < self._finger:  # On a touch screen, the tosses come first.
            larger = self.disc + max(0, width - self.width) / self.unit / self.longest
            self.disc = min(larger, self._finger, pitch / self.unit)
            self.seen = self._discs(self.disc)
        if self.coins:
            spare = max(0, width - self.width)
            self.bar += 0.5 * spare
            self.column += 0.5 * spare / len(self.coins)

    def middle(self, j: int) -> float:
        """The middle of a coin's column, from the row's left edge."""
        return self.counts_at + (self.coins.index(j) + 0.5) * self.column + GAP * self.unit / 2

    def count_places(self, j: int) -> list[tuple[float, float]]:
        """Where a coin's heads and tails end, from the row's left edge and its middle."""
        middle = self.middle(j)
        if self.stacked:
            return [(middle + self.count / 2, side * 0.64 * self.unit) for side in (-1, 1)]
        return [(middle - 0.2 * self.unit, 0), (middle + 0.2 * self.unit + self.count, 0)]
