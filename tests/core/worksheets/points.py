"""The point of each topic's exercise, checked on the numbers of its key."""

import numpy as np


def values(solved, *quantities):
    return [each.value for address, each in solved.known.items() if address.quantity in quantities]


def by_row(solved, *quantities):
    rows = {}
    for address in solved.blanks:
        if address.quantity in quantities:
            rows.setdefault(address.ids[0], []).append(solved.known[address].value)
    return np.array([*rows.values()])


def causes_are_told_apart(solved):
    """Unless there is one, or they start alike, which is then the scene's lesson."""
    shares = by_row(solved, "responsibility", "assignment", "posterior")
    if shares.size and np.ptp(shares):
        assert len(set(shares.argmax(axis=1))) > 1


def every_component_has_a_point(solved):
    shares = by_row(solved, "responsibility", "assignment")
    assert len(shares) == 6
    assert len(set(shares.argmax(axis=1))) == shares.shape[1]


def the_symbols_vary(solved):
    assert len(set(solved.sheet.given[0].parts[0].rows[1][1:])) > 1


def pairs_share_words(solved):
    for side in (1, 2):
        words = [word for row in solved.sheet.given[0].parts[0].rows for word in set(row[side].split())]
        assert len(set(words)) < len(words)
    assert list(solved.sheet.understanding.cells())[-1].text.startswith("It rose")


def a_word_has_two_tags(solved):
    assert max(map(len, solved.sheet.questions[0].parts[0].columns)) > 1


def a_sentence_has_two_parses(solved):
    if values(solved, "cell"):
        assert "from 1 parse" not in list(solved.sheet.understanding.cells())[-1].text
    else:
        assert len(values(solved, "prior", "training_tree")) > max(
            1, len(values(solved, "training_evidence"))
        )


def a_sense_is_preferred(solved):
    assert max(values(solved, "chance")) > 0.5


POINTS = dict.fromkeys(["coins", "pixels", "liars"], causes_are_told_apart) | {
    "points": every_component_has_a_point,
    "automaton": the_symbols_vary,
    "translation": pairs_share_words,
    "tagging": a_word_has_two_tags,
    "parsing": a_sentence_has_two_parses,
    "senses": a_sense_is_preferred,
}
