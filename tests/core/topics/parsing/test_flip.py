import numpy as np
import pytest

from core.topics.parsing.flip import flip_of
from tests.core.topics.parsing.enumeration import all_parses, random_case
from tests.core.topics.parsing.scenes import GUNMAN, SPRAYED, parsed


def gunman_flip(key):
    grammar, parse = parsed(SPRAYED, grammar=GUNMAN)
    r = grammar.number(key)
    siblings = grammar.of(grammar.rules[r].left)
    return flip_of(parse.derivations, parse.log_probabilities, r, siblings, parse.chart.weights.chances[r])


def test_the_gunmans_parses_tie_at_a_fifth():
    assert gunman_flip("VP -> VP PP") == (pytest.approx(0.2), 0, 1, 1, 0)


def test_a_rule_that_both_parses_use_alike_flips_nothing():
    assert gunman_flip("NN -> gunman") is None


def test_the_winner_changes_at_the_flip_and_no_nearer():
    values, flips = np.linspace(0.001, 0.999, 200), 0
    for seed in (1, 4, 5, 7, 8, 10, 11, 13):
        rules, chances, words = random_case(seed, most_words=4)
        parses = all_parses(rules, chances, words)
        uses = np.array([np.bincount(each, minlength=len(rules)) for each in parses])
        for r, now in enumerate(chances):
            siblings = [s for s, rule in enumerate(rules) if rule.left == rules[r].left]
            flip = flip_of(list(parses), uses @ np.log(chances), r, siblings, now)
            reach = abs(flip.value - now) - 0.002 if flip else 1
            tried = np.array([now, *values[abs(values - now) < reach], flip.value if flip else now])
            changed = np.tile(chances, (len(tried), 1))
            changed[:, siblings] *= ((1 - tried) / max(1 - now, 1e-9))[:, None]
            changed[:, r] = tried
            logs = np.log(changed) @ uses.T
            wins = logs > logs.max(axis=1, keepdims=True) - 1e-8
            assert wins.all(axis=0).any()
            if flip:
                flips += 1
                assert flip.leader != flip.other
                assert wins[-1, [flip.leader, flip.other]].all()
    assert flips > 20
