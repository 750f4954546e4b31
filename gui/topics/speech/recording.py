"""A recording to recognise: its waveform and spectrogram, the words in it, and each one's alignments."""

from functools import partial

import numpy as np

from core.base.notice import counted
from core.topics.speech import inputs, signal
from core.topics.speech.explain.signals import SignalNumbers
from core.topics.speech.sound import RATE
from gui.picture.controls import button
from gui.picture.excerpt import Excerpt
from gui.picture.fonts import shortened
from gui.picture.marks import Box, Style
from gui.picture.picture import Picture, Target
from gui.picture.rect import Rect
from gui.topics.speech import sound
from gui.topics.speech.edits import Edits
from gui.topics.speech.microphone import draw_level, record_button
from gui.topics.speech.recorder import play
from gui.topics.speech.toolbar import LONGEST_WORD, TOOLBAR, draw_input
from gui.views.axes import ticks
from gui.views.pager import draw_picker
from gui.views.verdict import draw_verdict

GUTTER, NAMES, AXIS, ROW, NUMBER, STRIP = 3.2, 1.9, 1.6, 1.75, 7, 4.6
WINDOW, PAGE = 600, 400  # in frames: a longer recording is shown a part at a time
SECOND = RATE / signal.HOP
ARGMAX = r"W^∗=\text{argmax}_W\,P(W\,|\,SS)=\text{argmax}_W\,P(W)\,P(SS\,|\,W)"


def draw_recording(picture: Picture, area: Rect, numbers: SignalNumbers, edits: Edits) -> None:
    if recording := recording_under_source(picture, area, numbers, edits):
        recording.draw()


def recording_under_source(
    picture: Picture, area: Rect, numbers: SignalNumbers, edits: Edits
) -> "Recording | None":
    """Draws where the sound comes from. If there is none, it says how to give some."""
    area = _draw_source(picture, area, numbers, edits)
    if numbers.audio:
        return Recording(picture, area, numbers, edits)
    typed = (
        "Type some of the words above, or drop"
        if numbers.scene.synthesised
        else "Press Record and say a word, or drop"
    )
    draw_verdict(picture, area, "", f"{typed} a sound file here to recognise it.")
    return None


def _draw_source(picture: Picture, area: Rect, numbers: SignalNumbers, edits: Edits) -> Rect:
    """The words to synthesise, or the file's name. Gives the area that is left below."""
    u, y, audio, r = picture.unit, area.y + 1.15 * picture.unit, numbers.audio, numbers.recording
    scene, x = numbers.scene, area.x
    right = button(picture, area.right, y, "Open", edits.open_recording, align=1).x - 0.4 * u
    if audio:
        right = button(picture, right, y, "Play", partial(play, audio, r), icon="play", align=1).x - 0.4 * u
    right = record_button(picture, right, y, edits.recorder, None, edits.record, align=1).x - 0.6 * u
    if edits.recorder.is_on and picture.furniture:
        draw_level(picture, x, y, right, edits.recorder)
    elif scene.synthesised is not None and not (scene.audio or scene.heard):
        lines = inputs.input_lines(numbers.run)  # One with no known word has no recording.
        n = [n for n, line in enumerate(lines) if line in audio.names][r] if audio else 0
        draw_input(picture, area._replace(width=right - x), edits.words, n, "Said")
    elif audio:
        if len(audio.names) > 1:
            x = draw_picker(picture, x, y, r, len(audio.names), partial(edits.show_answer, audio), "file")
        if scene.synthesised is not None:
            edits.words.offer(picture, x, y, right - x, edits.words.set)
        picture.text(
            x, y, shortened(audio.names[r], picture.font(1.15, True), right - x), size=1.15, bold=True
        )
    return area.cut(top=TOOLBAR * u)


class Recording:
    """One recording against time: all of it, or the part around the word that is being recognised."""

    def __init__(self, picture: Picture, area: Rect, numbers: SignalNumbers, edits: Edits) -> None:
        self.picture, self.area, self.numbers, self.edits = picture, area, numbers, edits
        self.audio, self.r, self.current = numbers.heard, numbers.recording, numbers.utterance
        self.levels, self.plot = self.audio.loudness(self.r), area.cut(left=GUTTER * picture.unit, right=2)
        self.first, self.end = 0, len(self.levels)
        if self.current is not None and self.end > WINDOW:
            begins, ends = self.audio.span(self.current)
            self.first = min(begins // PAGE * PAGE, self.end - WINDOW)
            self.end = max(self.first + WINDOW, ends)

    def _x(self, frame: float) -> float:
        share = (frame - self.first) / (self.end - self.first)
        return self.plot.x + min(1, max(0, share)) * self.plot.width

    def _over(self, u: int, band: Rect) -> Rect:
        left, right = map(self._x, self.audio.span(u))
        return band._replace(x=left, width=right - left)

    def _band(self, top: float, height: float) -> Rect:
        return self.plot._replace(y=top, height=max(2, height)).rounded()

    def draw_strip(self) -> Rect:
        """The waveform alone, with the word that is being ranked. Gives the area that is left below."""
        u, self.plot = self.picture.unit, self.area.cut(left=2, right=2)
        wave = self._band(self.area.y + NAMES * u, (STRIP - NAMES - 0.3) * u)
        self._draw_words(wave, wave, self.numbers.phase == "product")
        return self.area.cut(top=STRIP * u)

    def draw(self) -> None:
        picture, area, u = self.picture, self.area, self.picture.unit
        lower = min(0.38 * area.height, (4 * ROW + 2.2) * u)
        room = area.height - lower - (NAMES + sound.RIBBON + AXIS) * u
        wave = self._band(area.y + NAMES * u, 0.35 * room)
        image = self._band(wave.bottom, 0.65 * room)
        sound.draw_spectrogram(picture, image, self.audio, self.r, (self.first, self.end))
        ribbon = sound.below(picture, image)
        self._draw_words(wave, wave._replace(height=ribbon.bottom - wave.y), True, ribbon)
        if image.height > 2.6 * u:
            for y, label in ((image.y + 0.5 * u, "4 kHz"), (image.bottom - 0.5 * u, "0")):
                picture.text(image.x - 0.4 * u, y, label, picture.theme.muted, align=1)
        self._draw_axis(ribbon.bottom)
        rest = area.cut(top=ribbon.bottom + AXIS * u - area.y)
        if self.current is not None:
            self._draw_candidates(rest, self.current)
        elif self.numbers.phase:
            self._draw_loudness(rest)
        elif rest.height > 3 * u:
            formula = picture.formula(self.numbers.notation.spell(ARGMAX), 1.7)
            if formula.width <= rest.width:
                picture.place(formula, rest.centre[0] - formula.width / 2, rest.centre[1] + 0.4 * u)

    def _draw_axis(self, y: float) -> None:
        picture, u, span = self.picture, self.picture.unit, (self.first / SECOND, self.end / SECOND)
        for seconds, label in ticks(span, self.plot.width / (5 * u)).items():
            picture.rule(x := self._x(seconds * SECOND), y, 1, 0.3 * u, picture.theme.muted)
            if x + picture.measure(f"{label} s") / 2 <= self.area.right:
                picture.text(x, y + 0.9 * u, f"{label} s", picture.theme.muted, align=0.5)

    def _draw_words(self, wave: Rect, whole: Rect, decided: bool, ribbon: Rect | None = None) -> None:
        """`decided` is whether the word on show has its answer."""
        picture, theme, unit, current = self.picture, self.picture.theme, self.picture.unit, self.current
        everything = self.audio.utterances(self.r) if self.numbers.phase else ()
        found = [u for u in everything if self._over(u, wave).width > 0]
        for u in found:
            with picture.telling():
                picture.box(
                    place := self._over(u, wave), Style(theme.lit if u == current else theme.card), key=u
                )
            if current is None:
                picture.begin_as(Box(place._replace(x=place.centre[0], width=0), Style(theme.card)), u)
        samples = self.audio.samples(self.r)[self.first * signal.HOP : self.end * signal.HOP]
        sound.draw_waveform(
            picture, wave, np.pad(samples, (0, (self.end - self.first) * signal.HOP - len(samples)))
        )
        for u in found:
            place, y = self._over(u, whole), wave.y - 0.95 * unit
            for x in (place.x, place.right):
                picture.rule(x, whole.y, 1, whole.height, theme.muted)
            m = u - self.audio.utterances(self.r).start + 1
            go = partial(self.edits.go, f"input/{self.r + 1}/word/{m}{'' if ribbon else '/product'}")
            picture.target(Target(place, f"Word {m}", go))
            if current is None:
                self._draw_edges(u, place, y)
            elif u < current or (u == current and decided and not picture.before):
                self._draw_answer(u, place, y, ribbon)
        if found:
            cursor = whole if current is None else self._over(current, whole)
            with picture.telling():
                picture.box(
                    cursor, Style(stroke=theme.rule if current is None else theme.notice, width=2), key="word"
                )

    def _draw_edges(self, u: int, place: Rect, y: float) -> None:
        if place.width >= 2 * self.picture.measure("00.00"):
            for side, x in enumerate((place.x, place.right)):
                self.picture.number(x, y, self.numbers.edge(u, side), align=side)

    def _draw_answer(self, u: int, place: Rect, y: float, ribbon: Rect | None) -> None:
        picture, ranking = self.picture, self.numbers.ranking(u)
        w = ranking.winners[0]
        name = shortened(
            ranking.outputs[w], picture.font(1.3, True), place.width + 0.1 * SECOND * self._pitch
        )
        if place.width >= picture.unit:
            half = picture.measure(name, 1.3, True) / 2
            x = min(max(place.centre[0], self.area.x + half), self.area.right - half)
            picture.text(x, y, name if len(ranking.winners) == 1 else "?", size=1.3, bold=True, align=0.5)
        begins, ends = self.audio.span(u)
        if ribbon and self.first <= begins and ends <= self.end:
            with picture.telling():
                sound.draw_stretches(
                    picture, self._over(u, ribbon), self.numbers.stretches(u, w), ("word", u)
                )

    @property
    def _pitch(self) -> float:
        return self.plot.width / (self.end - self.first)

    def _draw_loudness(self, area: Rect) -> None:
        picture, theme, u = self.picture, self.picture.theme, self.picture.unit
        plot, threshold = self._band(area.y + 1.6 * u, area.height - 1.9 * u), self.numbers.threshold(self.r)
        x = (
            plot.x
            + picture.text(plot.x, area.y + 0.8 * u, "Loudness. Speech is above", theme.muted)
            + 0.35 * u
        )
        x = picture.number(x, area.y + 0.8 * u, threshold).rect.right + 0.2 * u
        picture.text(x, area.y + 0.8 * u, "dB", theme.muted)
        low, high = threshold.value - 15, self.levels.max()
        ys = (
            plot.bottom
            - np.clip((np.append(self.levels, threshold.value) - low) / (high - low), 0, 1) * plot.height
        )
        xs = plot.x + (np.arange(len(self.levels)) + 0.5) * self._pitch
        picture.line(np.column_stack([xs, ys[:-1]]), Style(stroke=theme.ink, width=0.1 * u))
        picture.line([(plot.x, ys[-1]), (plot.right, ys[-1])], Style(0, theme.notice, 0.1 * u, dashed=True))

    def _draw_candidates(self, area: Rect, u: int) -> None:
        """Each model's best way through this word's frames."""
        picture, numbers, theme, unit = self.picture, self.numbers, self.picture.theme, self.picture.unit
        ranking, y = numbers.ranking(u), area.y + 0.8 * unit
        room = int((area.height - 1.6 * unit) / (ROW * unit))
        shown = list(ranking.ranked)[: max(0, room)]
        if shown and numbers.rival is not None and numbers.rival not in shown:
            shown[-1] = numbers.rival
        names = max((picture.measure(ranking.outputs[w], 1.15, True) for w in shown), default=0)
        names = max(GUTTER * unit, min(LONGEST_WORD * unit, names) + 0.8 * unit)
        ribbons = area.cut(left=names, right=(2 * NUMBER + 1) * unit)
        steps = numbers.steps_trained
        when = f"after {counted(steps, 'round')} of training" if steps else "at the start"
        caption = f"Each model's likeliest states, {when}"
        picture.note_excerpt(Excerpt("words", len(shown), len(ranking.ranked)))
        some = (
            picture.aside(f" ({len(shown)} of {len(ranking.ranked)})")
            if len(shown) < len(ranking.ranked)
            else ""
        )
        caption = caption if picture.measure(caption + some) <= ribbons.width else "Likeliest states"
        picture.text(ribbons.x, y, caption + some, theme.muted)
        for n, label in enumerate(("Posterior", "Likelihood")):
            picture.text(area.right - (n * NUMBER + 0.3) * unit, y, label, theme.muted, align=1)
        for place, w in enumerate(sorted(shown) if picture.before else shown):
            y, wins = area.y + (1.6 + (place + 0.5) * ROW) * unit, not picture.before and w in ranking.winners
            name = shortened(ranking.outputs[w], picture.font(1.15, True), names - 0.7 * unit)
            picture.text(area.x, y, name, theme.ink if wins else theme.muted, size=1.15, bold=True)
            with picture.telling():
                band = ribbons._replace(y=y - 0.7 * unit, height=1.4 * unit)
                sound.draw_stretches(picture, band, numbers.stretches(u, w), ("candidate", place))
            for n, quantity in enumerate((numbers.posterior(u, w), numbers.likelihood(u, w))):
                picture.number(
                    area.right - (n * NUMBER + 0.3) * unit, y, quantity, bold=wins and not n, align=1
                )
