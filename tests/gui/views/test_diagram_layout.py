import random
from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pytest

from gui.picture.picture import Picture
from gui.picture.rect import Rect
from gui.picture.theme import BLACK, Look
from gui.views.diagram.arrows import draw_arrow
from gui.views.diagram.layout import Link, lay_out
from gui.views.diagram.shapes import POINTS

UNIT = 17
pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def area(width, height):
    return Rect(30, 50, width * UNIT, height * UNIT)


def labelled(pairs, width=4.4, height=1.4):
    return tuple(Link(source, target, (width * UNIT, height * UNIT)) for source, target in pairs)


def every_pair(count):
    return list(product(range(count), repeat=2))


def hmm(count):
    return labelled(every_pair(count) + [(None, state) for state in range(count)], 2.4)


def seeded(seed):
    rng, count = random.Random(seed), 2 + seed % 7
    targets = [[] for _ in range(count)]
    for state in range(1, count):
        targets[rng.choice([before for before in range(state) if len(targets[before]) < 3])].append(state)
    for state, own in enumerate(targets):
        for _ in range(rng.randint(1, 3) - len(own)):
            own.append(rng.choice([state, rng.randrange(count), rng.randrange(count), *own[:1]]))
    return count, START + labelled((state, target) for state, own in enumerate(targets) for target in own)


START = labelled([(None, 0)], 2.4)
SKETCH = START + labelled([(0, 1), (0, 0), (0, 0), (1, 0)], height=2.9)
ICE_CREAM = (
    labelled([(0, 0), (1, 1), (0, 1), (1, 0)], 2.4, 2.9)
    + labelled([(None, 0), (None, 1), (0, None), (1, None)], 5)
    + labelled([(0, None), (1, None)], 4.6, 4.4)
)
TOMATO = START + labelled([(state, state + 1) for state in range(7)] + [(1, 2), (3, 4)])
AREAS = [(27, 20), (34, 20), (44, 21), (57, 21), (77, 22)]
NAMED = {
    "sketch": (2, SKETCH, AREAS),
    "two ways back": (2, START + labelled([(0, 1), (0, 0), (1, 0), (1, 0)], height=2.9), AREAS),
    "full": (2, START + labelled(2 * every_pair(2)), AREAS[1:]),
    "full with counts": (2, START + labelled(2 * every_pair(2), height=2.9), AREAS[2:]),
    "ice cream": (2, ICE_CREAM, AREAS[1:]),
    "three states": (3, hmm(3), AREAS[1:]),
    "four states": (4, hmm(4), AREAS[1:]),
    "tomato": (8, TOMATO, AREAS[3:]),
}


def painted(curve, width=0.4 * UNIT):
    picture = Picture(Look(unit=UNIT), 1, 1)
    draw_arrow(picture, curve, width, BLACK, "arc")
    return [placed.mark.values for placed in picture.marks.values()]


def densely(points):
    return np.linspace(points[:-1], points[1:], 12).reshape(-1, 2)


def distance(rect, points):
    return np.hypot(*(points - np.clip(points, rect[:2], (rect.right, rect.bottom))).T).min()


def collisions(layout, bounds, links):
    """Judges what would be painted at the greatest width, with none of the layout's own geometry."""
    found = set()
    labels = [rect for rect in layout.labels if rect.width]
    discs = [Rect.around(*centre, layout.radius) for centre in layout.centres]
    for rect in labels + discs:
        if not (bounds.contains(rect.x, rect.y) and bounds.contains(rect.right, rect.bottom)):
            found.add("over the edge")
    if any(a.meets(b) for a, b in combinations(labels, 2)):
        found.add("label on label")
    if any(np.hypot(*np.subtract(a, b)) < 2 * layout.radius for a, b in combinations(layout.centres, 2)):
        found.add("state on state")
    if any(distance(rect, np.array(layout.centres)) < layout.radius for rect in labels):
        found.add("label on state")
    for link, curve in zip(links, layout.curves, strict=True):
        stroke, head = painted(curve)
        for points, reach in ((densely(stroke), 0.2 * UNIT), (densely(np.vstack([head, head[:1]])), 1e-6)):
            if any(distance(rect, points) < reach for rect in labels):
                found.add("curve on label")
            if not (bounds.contains(*points.min(0) - reach) and bounds.contains(*points.max(0) + reach)):
                found.add("curve over the edge")
            for state, centre in enumerate(layout.centres):
                if state not in link[:2] and np.hypot(*(points - centre).T).min() < layout.radius + reach:
                    found.add("curve on state")
    return found


def places_of(layout, bounds):
    return [((x - bounds.x) / bounds.width, (y - bounds.y) / bounds.height) for x, y in layout.centres]


@pytest.mark.parametrize("name", NAMED)
def test_the_machines_of_the_lectures_are_clear(name):
    count, links, sizes = NAMED[name]
    for size in sizes:
        layout = lay_out(area(*size), UNIT, count, links)
        assert (layout.clear, collisions(layout, area(*size), links)) == (True, set())
        assert layout.centres[0][0] <= min(x for x, _ in layout.centres) + 1e-6
        for link, curve, label in zip(links, layout.curves, layout.labels, strict=True):
            assert curve.shape == (POINTS, 2)
            assert label[2:] == link.label
            steps = np.hypot(*np.diff(curve, axis=0).T)
            assert steps.max() < 1.05 * steps.min()
            for state, end in ((link.source, curve[0]), (link.target, curve[-1])):
                if state is not None:
                    assert np.hypot(*(end - layout.centres[state])) == pytest.approx(layout.radius)
            assert distance(label, densely(curve)) <= min(distance(label, densely(c)) for c in layout.curves)


@pytest.mark.parametrize("seed", range(50))
def test_seeded_machines_are_clear(seed):
    count, links = seeded(seed)
    layout = lay_out(area(57, 21), UNIT, count, links)
    assert (layout.clear, collisions(layout, area(57, 21), links)) == (True, set())


def test_the_check_finds_each_kind_of_collision():
    bounds = area(57, 21)
    good = lay_out(bounds, UNIT, 8, TOMATO)

    def with_label_at(x, y):
        return replace(good, labels=[Rect.around(x, y, 4), *good.labels[1:]])

    def with_curve_to(x, y):
        return replace(good, curves=[np.linspace(good.curves[0][0], (x, y), POINTS), *good.curves[1:]])

    spoilt = {
        "over the edge": with_label_at(bounds.x, bounds.y),
        "label on label": with_label_at(*good.labels[1].centre),
        "label on state": with_label_at(*good.centres[3]),
        "curve on label": with_label_at(*good.curves[3][12]),
        "curve on state": with_curve_to(*good.centres[2]),
        "curve over the edge": with_curve_to(0, 0),
        "state on state": replace(good, centres=[good.centres[1], *good.centres[1:]]),
    }
    for kind, layout in spoilt.items():
        assert kind in collisions(layout, bounds, TOMATO)


def test_clear_is_honest_wherever_the_states_are_dragged():
    rng, bounds, verdicts = np.random.default_rng(0), area(34, 20), set()
    for seed in [0, 1, 2, 7, 8, 9] * 7:
        count, links = seeded(seed)
        layout = lay_out(bounds, UNIT, count, links, tuple(map(tuple, rng.random((count, 2)))))
        assert not (layout.clear and collisions(layout, bounds, links))
        verdicts.add(layout.clear)
    assert verdicts == {True, False}


def test_a_chain_reads_from_left_to_right():
    layout = lay_out(area(57, 21), UNIT, 8, TOMATO)
    x, y = np.transpose([layout.curves[0][0], *layout.centres])
    assert (np.diff(x) > 0).all()
    assert np.ptp(y) < 1e-6


def test_two_like_states_mirror_each_other_and_their_arcs_go_clockwise():
    bounds = area(34, 20)
    layout = lay_out(bounds, UNIT, 2, ICE_CREAM)
    for left in (0, 4, 6, 8):
        x, y = layout.labels[left].centre
        assert layout.labels[left + 1].centre == pytest.approx((2 * bounds.centre[0] - x, y), abs=0.5)
    assert layout.curves[2][12, 1] < layout.centres[0][1] < layout.curves[3][12, 1]


def test_the_picture_scales_with_the_unit():
    small = lay_out(Rect(0, 0, 27 * UNIT, 20 * UNIT), UNIT, 2, SKETCH)
    links = tuple(link._replace(label=(2 * link.label[0], 2 * link.label[1])) for link in SKETCH)
    large = lay_out(Rect(0, 0, 54 * UNIT, 40 * UNIT), 2 * UNIT, 2, links)
    assert np.allclose(large.curves, 2 * np.array(small.curves))


def test_states_are_large_enough_for_their_names():
    assert lay_out(area(57, 21), UNIT, 8, TOMATO, least_radius=3 * UNIT).radius >= 3 * UNIT


def test_dragged_places_are_obeyed_and_the_rest_stay():
    bounds = area(44, 21)
    before = places_of(lay_out(bounds, UNIT, 3, hmm(3)), bounds)
    after = places_of(lay_out(bounds, UNIT, 3, hmm(3), (None, (0.6, 0.25), None)), bounds)
    assert np.allclose(after, [before[0], (0.6, 0.25), before[2]])


def test_a_state_stops_at_the_edge():
    bounds = area(44, 21)
    layout = lay_out(bounds, UNIT, 2, (), (None, (1.5, 0.5)))
    assert layout.centres[1][0] + layout.radius == pytest.approx(bounds.right, abs=0.2 * UNIT)


@pytest.mark.parametrize("name", NAMED)
def test_nothing_jumps_as_a_drag_begins(name):
    count, links, _ = NAMED[name]
    bounds = area(57, 21)
    before = lay_out(bounds, UNIT, count, links)
    (x, y), *others = places_of(before, bounds)
    after = lay_out(bounds, UNIT, count, links, ((x + 0.001, y + 0.003), *others))
    assert np.allclose(after.curves, before.curves, atol=0.3 * UNIT)
    assert np.allclose(after.labels, before.labels, atol=0.3 * UNIT)


@pytest.mark.parametrize(
    ("size", "count", "links", "places", "clear"),
    [
        ((27, 20), 0, (), (), True),
        ((27, 20), 1, (), (), True),
        ((27, 20), 5, (), (), True),
        ((27, 20), 1, START + labelled([(0, 0)] * 3), (), True),
        ((27, 20), 3, labelled([(2, 1)], 0, 0), (), True),
        ((27, 20), 2, SKETCH, ((float("nan"), 0), None), True),
        ((27, 20), 2, SKETCH, ((0.5, 0.5), (0.5, 0.5)), False),
        ((0, 0), 2, SKETCH, (), False),
        ((2, 1), 4, hmm(4), ((0, 0), (1, 1)), False),
        ((27, 20), 2, labelled([(0, 1)], 40), (), False),
        ((27, 20), 8, labelled(every_pair(8)), (), False),
        ((12, 8), 12, labelled(every_pair(12), 0, 0), (), False),
    ],
)
def test_degenerate_and_hopeless_input(size, count, links, places, clear):
    layout = lay_out(area(*size), UNIT, count, links, places)
    assert layout.clear is clear
    assert (len(layout.centres), len(layout.curves), len(layout.labels)) == (count, len(links), len(links))
    for numbers in (
        layout.centres,
        layout.curves,
        layout.labels,
        list(map(np.vstack, map(painted, layout.curves))),
    ):
        assert np.isfinite(numbers).all()


def test_an_arrow_ends_at_its_tip_and_its_head_grows_with_its_width():
    curve = np.linspace((0, 0), (100, 0), POINTS)
    thin, thick = painted(curve, 0.06 * UNIT), painted(curve, 0.4 * UNIT)
    assert [part.shape for part in thin] == [part.shape for part in thick]
    assert np.ptp(thick[1][:, 1]) > 1.5 * np.ptp(thin[1][:, 1])
    for stroke, head in (thin, thick):
        assert head[0] == pytest.approx(curve[-1])
        assert head[:, 0].min() < stroke[-1, 0] < 95
