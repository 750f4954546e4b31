"""Which of a ranking's numbers the why-card explains, until one is clicked."""

from core.decoding.ranking import Factor
from core.explain.formula import Quantity
from core.explain.rankings import RankingNumbers


def leading_number(numbers: RankingNumbers, line: int, rival: int | None, among: int) -> Quantity | None:
    """The rival's, if there is one. Else it is that of the best of the first few by this stage's factor.

    The winner's prior or likelihood would give the winner away.
    """
    part, ranking = numbers.position.stage.part, numbers.ranking(line)
    if not part or (rival is None and not ranking.ranked):
        return None
    if part == "product":
        return numbers.why_not(line, ranking.winners[0] if rival is None else rival)
    factor: Factor = "prior" if part == "prior" else "likelihood"
    c = next(iter(ranking.ranks(factor, list(ranking.ranked)[:among]))) if rival is None else rival
    return numbers.prior(line, c) if factor == "prior" else numbers.likelihood(line, c)
