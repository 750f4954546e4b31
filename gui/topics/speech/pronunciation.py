"""One pronunciation automaton as a row of states, with the path that the phones take through it."""

from collections.abc import Callable, Hashable
from functools import partial
from itertools import accumulate

import numpy as np

from core.explain.notation import printed
from core.files.numerals import read_number
from core.topics.speech import editing
from core.topics.speech.explain.phones import PhoneNumbers
from core.topics.speech.lexicon import Move
from core.topics.speech.pronunciations import Automaton, Fork, PhoneArc, arc_label
from gui.picture.controls import icon_button
from gui.picture.excerpt import Excerpt
from gui.picture.figure import exhibit
from gui.picture.fonts import shortened
from gui.picture.marks import Style
from gui.picture.picture import Action, Picture, Requests, Target
from gui.picture.rect import Rect
from gui.topics.speech.chain import bow, straight
from gui.topics.speech.edits import Edits
from gui.topics.speech.selection import Selection
from gui.views.captions import Caption, Lettering
from gui.views.diagram.layout import Layout
from gui.views.machine_exhibit import machine_of
from gui.views.state_diagram import Arc, State, StateDiagram
from gui.views.tokens import draw_token

RADIUS, ENTRY, LEAST_GAP, LANE, LINE, LONGEST_NAME = 0.95, 1.3, 2.1, 2.1, 1.4, 6


def _said(picture: Picture, arc: PhoneArc, size: float = 1) -> str:
    return shortened(arc_label(arc), picture.font(size, True), LONGEST_NAME * size * picture.unit)


def _pitch(picture: Picture, fork: Fork) -> float:
    """The distance from one state to the next, in units."""
    name = max(picture.measure(_said(picture, arc), bold=True) for arc in fork) / picture.unit
    caption = name + (0.7, 2.5, 4.5)[min(len(fork), 3) - 1]
    return 2 * RADIUS + max(LEAST_GAP, caption)


def size_of(picture: Picture, forks: Automaton) -> tuple[float, float]:
    """The least width and height, in units."""
    width = ENTRY + 2 * RADIUS + sum(_pitch(picture, fork) for fork in forks)
    return width, (max(map(len, forks)) - 1) * LANE + 2 * LINE + 0.5


class Pronunciation:
    """One entry of the lexicon, drawn in its row."""

    def __init__(
        self,
        picture: Picture,
        area: Rect,
        numbers: PhoneNumbers,
        selection: Selection,
        edits: Edits,
        entry: int,
        size: float,
    ) -> None:
        self.picture, self.area, self.numbers = picture, area, numbers
        self.selection, self.edits = selection, edits
        self.entry, self.size, self.walk = entry, size, numbers.walk(numbers.line, entry)
        self.name, self.tint = numbers.lexicon.name(entry), numbers.candidate(numbers.line, entry)

    def draw(self, stretch: float) -> None:
        """`stretch` lengthens the arcs, where there is room."""
        picture, walk, t, u = self.picture, self.walk, self.numbers.spoken, self.size * self.picture.unit
        reached = min(t, walk.furthest)
        whole = self.numbers.is_walked and walk.log_likelihood > -np.inf
        last = walk.into(len(walk.forks), t) if whole else walk.saying(reached)
        state = max((move.state + (move.end == reached) for move in last), default=0)
        pitches = [_pitch(picture, fork) * u * stretch for fork in walk.forks]
        shown = self._shown(pitches, state)
        diagram = self._diagram(shown, pitches)
        exhibit(picture, partial(machine_of, diagram, f"The automaton of {self.name}"))
        dead = reached < t or (self.numbers.is_walked and not whole)
        # An arc that says several phones is lit from the first of them.
        strength = 0.3 if dead else 0.8
        lit: dict[Hashable, float] = {
            (self.entry, move.state, move.arc): strength for move in walk.leading_to(last)
        }
        diagram.draw_arcs(lit, faded=dead)
        if not dead and not whole:
            self._draw_token(diagram, shown, t)
        elif state in range(shown.start, shown.stop + 1):
            resting = Style(picture.theme.card if dead else picture.theme.lit)
            centre = diagram.layout.centres[state - shown.start]
            picture.disc(*centre, diagram.layout.radius, resting, ("ending", self.entry))
        diagram.draw_states([state - shown.start] if dead else [], self.entry)
        if shown.stop == len(walk.forks):
            ring = Style(stroke=picture.tint(self.tint), width=0.07 * picture.unit)
            picture.disc(*diagram.layout.centres[-1], diagram.layout.radius + 0.25 * picture.unit, ring)
        places = ((state, n) for state in shown for n in range(len(walk.forks[state])))
        for place, label in zip(places, diagram.layout.labels, strict=False):
            self._draw_caption(label, *place, faded=dead and (self.entry, *place) not in lit)
        self._draw_sliding(shown, diagram.layout.centres[-1][0] + (RADIUS + 0.9) * u)

    def _shown(self, pitches: list[float], state: int) -> range:
        """The states whose arcs are on show. A long word follows its token, until the user slides it."""
        room = self.area.width - (ENTRY + 2 * RADIUS) * self.size * self.picture.unit + 0.5
        if sum(pitches) <= room:
            return range(len(pitches))

        def fitting(run: list[float]) -> int:
            return max(1, sum(end <= room - 1.6 * self.picture.unit for end in accumulate(run)))

        ahead = min(state + 1, len(pitches))
        first = self.selection.slid.get(self.entry, ahead - fitting(pitches[:ahead][::-1]))
        first = max(0, min(first, len(pitches) - fitting(pitches[::-1])))
        return range(first, first + fitting(pitches[first:]))

    def _diagram(self, shown: range, pitches: list[float]) -> StateDiagram:
        u, y, area = self.size * self.picture.unit, self.area.centre[1], self.area
        radius, ring = RADIUS * u, 0.3 * self.picture.unit  # The last arcs end at the outer ring.
        xs = list(accumulate(pitches[shown.start : shown.stop], initial=area.x + ENTRY * u + radius))
        arcs, curves, labels = list[Arc](), [], []
        for i, state in enumerate(shown):
            fork = self.walk.forks[state]
            for n, arc in enumerate(fork):
                rise = ((len(fork) - 1) / 2 - n) * LANE * u
                caption = Caption(arc_label(arc), self.numbers.arc(self.entry, state, n))
                arcs.append(Arc((self.entry, state, n), i, i + 1, [caption], 0.45 * arc.chance, self.tint))
                end = xs[i + 1] - (ring if state + 1 == len(pitches) else 0)
                curves.append(bow(xs[i], end, y, rise, radius))
                middle = y - rise + (0.9 if 0 < n == len(fork) - 1 else -0.95) * u
                labels.append(Rect(xs[i], middle - LINE * u / 2, xs[i + 1] - xs[i], LINE * u))
        if not shown.start:
            arcs.append(Arc((self.entry, "start"), None, 0, [], 0.1, self.tint))
            curves.append(straight(area.x, xs[0] - radius, y))
            labels.append(Rect(area.x, y, 0, 0))
        states = [State(str(shown.start + i + 1), self.tint) for i in range(len(xs))]
        layout = Layout([(x, y) for x in xs], radius, curves, labels, True)
        return StateDiagram(self.picture, area, states, arcs, Lettering("never", ""), layout=layout)

    def _draw_token(self, diagram: StateDiagram, shown: range, t: int) -> None:
        walk, entry, places = self.walk, self.entry, {arc.key: n for n, arc in enumerate(diagram.arcs)}

        def shares(t: int) -> list[tuple[Move, float]]:
            moves = walk.saying(t)
            logs = np.array([walk.log_through(move) for move in moves])
            total = np.logaddexp.reduce(logs, initial=-np.inf)
            return list(zip(moves, np.exp(logs - total).tolist(), strict=True))

        def resting(t: int) -> list[tuple[int, float]]:
            states = [(move.state + (move.end == t), share) for move, share in shares(t)] if t else [(0, 1)]
            return [(j - shown.start, share) for j, share in states if shown.start <= j <= shown.stop]

        def moving(t: int) -> list[tuple[int, float]]:
            keys = (((entry, move.state, move.arc), share) for move, share in shares(t) if move.end == t)
            return [(places[key], share) for key, share in keys if key in places]

        draw_token(self.picture, diagram, t, resting, moving, ("token", self.entry))

    def _draw_caption(self, label: Rect, state: int, n: int, faded: bool) -> None:
        """The only way on has its phone above the arc, and its 1 below."""
        picture, size, fork, (x, y) = self.picture, self.size, self.walk.forks[state], label.centre
        chance, said, u = self.numbers.arc(self.entry, state, n), _said(picture, fork[n], size), picture.unit
        colour, width = picture.theme.muted if faded else picture.theme.ink, picture.measure(said, size, True)
        change = partial(_change_fork, self.edits, self.entry, state)
        if len(fork) == 1:
            left = x - width / 2
            picture.number(x, y + 1.95 * size * u, chance, picture.theme.muted, size=size, align=0.5)
        else:
            left = x - (width + 0.4 * u + picture.measure(printed(chance), size)) / 2
            target = picture.number(left + width + 0.4 * u, y, chance, colour, size=size)
            target.text = f"{chance.value:.6g}"
            target.typed = lambda text: change(editing.chance_set, n, read_number(text))
        picture.text(left, y, said, colour, size=size, bold=True)
        spot = Rect(left, label.y, width, label.height).grown(0.2 * u, 0)
        name = f"Arc {said} from state {state + 1} of {self.name[:40]}"
        picture.target(Target(spot, name, partial(_offer, picture.requests, spot, change, fork, n)))

    def _draw_sliding(self, shown: range, right: float) -> None:
        y, slide, name = self.area.centre[1], partial(self.selection.slide, self.entry), self.name[:40]
        self.picture.note_excerpt(Excerpt("steps", shown, len(self.walk.forks), f"“{name}”"))
        if shown.start:
            back = partial(slide, max(0, shown.start - len(shown)))
            icon_button(
                self.picture, self.area.x + 0.5 * self.picture.unit, y, "back", f"Earlier in {name}", back
            )
        if shown.stop < len(self.walk.forks):
            icon_button(self.picture, right, y, "next", f"Later in {name}", partial(slide, shown.stop))


def _change_fork(
    edits: Edits, entry: int, state: int, change: Callable[..., Automaton], *values: object
) -> None:
    edits.edit(editing.with_fork, entry=entry, state=state, change=lambda fork: change(fork, *values))


def _offer(requests: Requests, spot: Rect, change: Callable[..., None], fork: Fork, n: int) -> None:
    """The menu of the n-th arc of a fork."""

    def ask(name: str, typed: Callable[[str], object], text: str = "") -> Action:
        return partial(requests.ask, Target(spot, name, typed=typed, text=text))

    actions: dict[str, Action] = {
        "Change the phone": ask("Phone", partial(change, editing.renamed, n), arc_label(fork[n])),
        "Add another way to say it": ask("Phone", partial(change, editing.branched)),
        "Insert phones after it": ask("Phones", partial(change, editing.extended)),
        "Remove the arc": partial(change, editing.without_arc, n),
    }
    requests.offer(spot, actions)
