import random

import pytest
from PySide6.QtTest import QTest

from core.topics.senses.words import as_lines, as_words
from gui.picture.marks import Path
from tests.core.topics.senses.lexicons import drawn, written
from tests.gui.checks import assert_all_explained, faults, present
from tests.gui.lecturer import LEFT, PLAIN, RIGHT, enter, pixel, texts


def perturb(session, dice):
    words = as_words(session.run.rows.values.tolist())
    session.configure(data="\n".join(as_lines(word._replace(uses=dice.randrange(1, 99)) for word in words)))


@pytest.fixture
def maan(lecturer):
    lecturer.open_example("senses", "Maan and galaa")
    return lecturer


def chance(lecturer, name):
    return lecturer.target(name).quantity.value


def fill_in(lecturer, text):
    enter(text)
    lecturer.settle()


def retype(lecturer, name, text):
    QTest.mouseDClick(lecturer.tab.stage.display, LEFT, PLAIN, pixel(lecturer.target(name).rect.centre))
    fill_in(lecturer, text)


def test_probability_flows_one_way_and_then_back(maan):
    def pointing():
        marks = maan.tab.stage.picture.marks.items()
        arrows = [
            next(iter(mark.lines)) for key, (mark, _) in marks if key[0] is Path and key[1][0] == "flow"
        ]
        return {"left" if tip[0] < (a[0] + b[0]) / 2 else "right" for tip, a, b in arrows}

    assert {"मान", "maan", "गला", "galaa"} <= set(texts(maan.tab.stage.picture))
    maan.forward()
    assert (chance(maan, "neck for maan"), chance(maan, "neck for galaa")) == pytest.approx((50 / 70, 0.5))
    assert pointing() == {"left"}
    maan.forward()
    assert (chance(maan, "neck for galaa"), pointing()) == (pytest.approx(37 / 142), {"right"})


def test_a_count_flips_the_sense_and_bad_ones_lose_nothing(maan):
    maan.forward()
    retype(maan, "Count of aadar", "1,195")
    assert chance(maan, "neck for maan") == pytest.approx(50 / 1250)
    flipped = maan.numbers
    retype(maan, "Count of aadar", "-3")
    assert ("negative" in maan.headline, maan.numbers) == (True, flipped)
    maan.press("Esc", "Ctrl+Z")
    x, y = maan.target("Count of gardan").rect.centre
    maan.drag((x, y), (x - 30, y), (x - 300, y))
    assert chance(maan, "neck for maan") == 0.5
    maan.press("Ctrl+Z")
    assert chance(maan, "neck for maan") == pytest.approx(50 / 70)


def test_links_and_words_are_edited_in_mid_run(maan):
    maan.forward(3)
    voice = next(t for t in maan.shown("evidence") if t.quantity.component == 2).rect.centre
    maan.drag(maan.target("Word maan").rect.centre, (voice[0] - 40, voice[1]), voice)
    maan.settle()
    assert chance(maan, "voice for maan") == pytest.approx(40 * 105 / 142 / 90)
    maan.click("Word galaa", button=RIGHT)
    maan.choose("Cut the link to voice")
    maan.settle()
    assert chance(maan, "voice for maan") == 0
    maan.click("Add a word to Hindi")
    fill_in(maan, "kanth 10 voice")
    assert chance(maan, "voice for maan") == pytest.approx(0.1)
    retype(maan, "Word kanth", "voice neck")
    retype(maan, "voice for kanth", "0.2")
    assert chance(maan, "voice for maan") == pytest.approx(0.02)
    assert_all_explained(maan, random.Random(0))


def test_a_large_lexicon_is_searched_and_walked(lecturer):
    lecturer.open_scene("senses", data=written(drawn(random.Random(0), 300, 90)), iterations=2, step="M1")
    lecturer.click("Find a word")
    fill_in(lecturer, "two123")
    assert lecturer.target("Word two123")
    neighbour = lecturer.target("Word one")
    lecturer.click(neighbour.rect.centre)
    assert lecturer.session.scene.word == "one:" + neighbour.name.split()[1].rstrip(",")
    lecturer.click("Find a word")
    fill_in(lecturer, "zz")
    assert "No word begins with 'zz'" in lecturer.headline
    lecturer.click("Add a word to One")
    fill_in(lecturer, "rare 1 own")
    assert lecturer.target("Word rare")
    present(lecturer, 1024, 768)
    lecturer.settle()
    assert list(faults(lecturer.window)) == []


def test_the_score_leads_to_a_words_links(lecturer):
    lecturer.open_example("senses", "A larger lexicon")
    lecturer.press("End", "V", "V")
    lecturer.settle()
    assert [t.quantity.value for t in lecturer.shown("accuracy")][3] == pytest.approx(100 * 280 / 390)
    lecturer.click("Look at paan")
    lecturer.settle()
    assert chance(lecturer, "page for paan") > 0.5


def test_a_ghost_stands_under_its_number(maan):
    maan.forward()
    maan.press("P")
    retype(maan, "Count of aadar", "45")
    ghosts = [t.quantity.value for t in maan.shown("chance") if t.quantity.address.run]
    assert (chance(maan, "neck for maan"), max(ghosts)) == pytest.approx((0.5, 50 / 70))
    assert [fault for fault in faults(maan.window) if "Stage" in fault] == []


def test_a_numbered_sense_is_shown_by_its_words_whatever_is_edited(lecturer):
    rows = [
        "en,bank,90,08420278-n 09213565-n 00169305-n 02787772-n",
        "en,shore,20,09213565-n",
        "it,banca,50,08420278-n 02787772-n",
        "it,riva,30,09213565-n",
    ]
    lecturer.open_scene("senses", data="\n".join(rows))
    labels = {"bank/banca 1", "bank/banca 2", "shore/riva", "bank"}
    lecturer.forward()
    retype(lecturer, "Count of shore", "1")
    assert labels <= set(texts(lecturer.tab.stage.picture))
    assert lecturer.target("Sense 09213565-n").tip
    for _ in lecturer.tab.panel.views():
        assert "-n" not in " ".join([*texts(lecturer.tab.stage.picture), lecturer.card])
        lecturer.press("V")


def test_the_start_does_not_point_at_the_sense_that_will_win(lecturer):
    rows = "language,word,count,senses\na,u,9,neck fame\nb,v,{},neck\nb,w,{},fame"
    cards = set()
    for counts in ((1, 9), (9, 1)):
        lecturer.open_scene("senses", data=rows.format(*counts))
        cards.add(str(lecturer.card))
    assert len(cards) == 1
