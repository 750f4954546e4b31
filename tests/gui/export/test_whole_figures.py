"""A figure holds the whole of a thing, or says what part it shows. test_examples tries every view."""

import pytest

from core.cli.command import named_document
from core.em.position import Position
from gui.export.progress import unwatched
from gui.export.studio import Studio
from gui.export.subject import live_subject
from gui.picture.excerpt import Excerpt
from gui.qt.export import formats
from tests.gui.checks import FIGURE_SIZE, LOOK, addresses, overlaps
from tests.gui.lecturer import shown, texts


def go(studio, view):
    """To the answer, or else to the first E-step."""
    session = studio.session
    session.display(view=view)
    stages = list(session.track.stages)
    studio.go(Position(session.position.stop, stages[-1]) if stages else Position(1))
    return studio.subject(LOOK, *FIGURE_SIZE)


@pytest.fixture
def staged(qapp):
    studios = []

    def staged(topic, number, *overrides):
        studios.append(studio := Studio(named_document(topic, overrides, number)))
        return go(studio, studio.tab.view)

    yield staged
    for studio in studios:
        studio.close()


def caption(figure):
    return " ".join(texts(figure)).partition("Shown: ")[2]


def test_the_tagging_trellis_has_every_word_and_cell(staged):
    stage = staged("tagging", 1)
    figure, trellis = stage.figure(stage.numbers), stage.numbers.sentence.trellis()
    assert texts(figure).count("issues") == 2  # over the trellis, and under it
    assert len(figure.quantities) == sum(len(trellis.delta[t]) for t in trellis.columns)
    assert caption(figure) == ""


def test_the_automatons_trellis_has_every_entry_and_names_its_symbols(staged):
    stage = staged("automaton", 3, "view=trellis")
    figure = stage.figure(stage.numbers)
    assert sum(address.quantity == "chance" for address in addresses(figure)) == len(stage.numbers.slots())
    last = max(address.ids[1] for address in addresses(figure) if address.quantity == "alpha")
    assert caption(figure) == f"symbols 1 to {last} of 33."


def test_a_large_table_keeps_its_size_and_its_caption_is_on_the_page(staged):
    stage = staged("coins", 5)
    figure = stage.figure(stage.numbers)
    assert figure.rect.width == stage.width
    assert caption(figure).startswith("trials 1 to ")
    page = formats.page(stage, unwatched)
    printed = [mark for mark, _ in page.marks if hasattr(mark, "text")]
    assert printed[-1].text.endswith("of 60.")
    assert printed[-1].bounds.bottom < page.height
    assert list(overlaps(printed)) == []


def test_the_frames_of_a_gif_have_one_size(staged):
    stage = staged("tagging", 1)
    steps = [stage.numbers_at(Position(0, name)) for name in ("", "word/5", "best")]
    figures = stage.figures(steps, 1, lambda _: None)
    assert len({figure.rect for figure in figures}) == 1
    assert all(texts(figure).count("issues") == 2 for figure in figures)


@pytest.mark.parametrize("suffix", [".csv", ".tex"])
def test_a_table_that_follows_the_stage_says_so(staged, suffix):
    rules = "\n".join(f"S -> w{n} 0.01" for n in range(100))
    stage = staged("parsing", 1, f"grammar={rules}", "input=w1", "view=grammar")
    assert b"The rules (shown: rules 1 to " in formats.FORMATS[suffix].make(stage, unwatched)


def test_the_window_counts_the_entries_that_it_leaves_out(lecturer):
    lecturer.open_example("automaton", "Eisner's ice creams")
    lecturer.session.display(view="trellis")
    lecturer.forward()
    counts = {target.quantity.address for target in lecturer.shown("count")}
    assert f"{len(counts)} of 14" in shown(lecturer)


@pytest.mark.parametrize(
    ("excerpt", "text"),
    [
        (Excerpt("words", range(12), 40), "words 1 to 12 of 40"),
        (Excerpt("rows", 3, 2000, "the table"), "3 of 2,000 rows in the table"),
        (Excerpt("string", range(1, 2), 5, picked=True), "string 2 of 5"),
    ],
)
def test_an_excerpt_in_words(excerpt, text):
    assert str(excerpt) == text


def test_a_figure_from_a_small_window_is_whole_too(lecturer):
    lecturer.open_example("tagging", "The committee")
    before = shown(lecturer)
    stage = live_subject(lecturer.tab, lambda: None)
    assert texts(stage.figure(stage.numbers)).count("issues") == 2 > before.count("issues")
    lecturer.tab.refresh()
    assert shown(lecturer) == before
