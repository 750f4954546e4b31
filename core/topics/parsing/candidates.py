"""A sentence's best parses as a ranking, with the tree that a student asks about."""

from typing import NamedTuple

import numpy as np

from core.algorithms.mixture import ln
from core.base.rows import Array
from core.base.tree import Tree
from core.decoding.ranking import Ranking
from core.topics.parsing.grammar import Grammar
from core.topics.parsing.parse import Parse
from core.topics.parsing.pcfg.chart import Derivation
from core.topics.parsing.why_not import Objection, judged


class Candidates(NamedTuple):
    """The trees that are ranked for one sentence."""

    parse: Parse
    # In an order that their probabilities do not affect, so that t1 stays t1 when the winner changes.
    derivations: list[Derivation]
    trees: list[tuple[Tree, list[tuple[int, ...]]]]  # each with the rules that its nodes stand for
    ranking: Ranking
    rival: int | None  # the tree that was asked about
    objection: Objection | None  # to that tree, if it is no parse

    def tree(self, c: int) -> Tree:
        return self.trees[c][0]


def candidates_of(grammar: Grammar, chances: Array, parse: Parse, why_not: str) -> Candidates:
    trees = {derivation: grammar.tree(derivation, parse.sentence) for derivation in parse.derivations}
    derivations = sorted(trees, key=lambda each: str(trees[each][0]), reverse=True)
    names = [f"t{n + 1}" for n in range(len(derivations))]
    verdict = judged(grammar, why_not, parse.sentence) if why_not else None
    rival, objection = (None, verdict) if isinstance(verdict, Objection) else (verdict, None)
    if rival and rival not in derivations:
        trees[rival] = grammar.tree(rival, parse.sentence)
        # Its tree may be listed under other marks.
        rival = next(each for each in trees if trees[each][0] == trees[rival][0])
    if rival and rival not in derivations:
        derivations.append(rival)
        names.append("yours")
    logs = np.array([ln(chances[list(each)]).sum() for each in derivations])
    ranking = Ranking(names, logs, np.zeros(len(logs)), log_total=parse.log_total)
    place = derivations.index(rival) if rival else None
    return Candidates(parse, derivations, [trees[each] for each in derivations], ranking, place, objection)
