import os
import subprocess
import sys
from zipfile import ZipFile

import numpy as np
import pytest
import soundfile

from core.base.errors import InputError
from core.files import spoken
from core.lessons.copying import Included, copy_of
from core.lessons.open_lesson import OpenLesson
from core.registry import TOPICS
from core.topics.speech import sound
from core.topics.speech.microphone import Capture
from core.topics.speech.model import WordModels
from gui.host.services import host
from gui.qt import sound as device
from gui.topics.speech import recorder
from tests.core.topics.speech.test_microphone import PHONES, recorded, said
from tests.gui.lecturer import enter, texts
from tests.gui.plain_host import PlainSound
from tests.gui.topics.test_speech import stage_faults

FLAC = "ZkxhQw"  # how each recording begins


@pytest.fixture
def room(monkeypatch):
    monkeypatch.setattr(recorder, "POLL_SECONDS", 0)
    monkeypatch.setattr(host, "sound", PlainSound(seconds=3))
    return host.sound


def say(lecturer, button, channels):
    host.sound.coming = channels
    lecturer.click(button)
    lecturer.qtbot.waitUntil(lambda: not host.sound.is_open)
    lecturer.settle()


def open_trained(lecturer):
    takes = {word: [recorded(word, seed) for seed in range(3)] for word in PHONES}
    lecturer.open_scene("speech", takes=takes, states=4, iterations=3)


def counts(lecturer):
    return {word: len(sounds) for word, sounds in lecturer.session.scene.takes.items()}


def headline(lecturer):
    return " ".join(texts(lecturer.tab.headline.picture))


def winner(lecturer):
    numbers = lecturer.tab.frame.numbers
    ranking = numbers.ranking(numbers.utterance)
    return ranking.outputs[ranking.winners[0]]


def test_words_are_named_recorded_played_removed_and_brought_back(lecturer, room):
    lecturer.open_example("speech", "Your own voice")
    lecturer.press("T")
    enter("no yes")
    for seed, word in enumerate(("yes", "no", "yes")):
        say(lecturer, f"Record {word}", said(word, seed))
    assert counts(lecturer) == {"no": 1, "yes": 2}
    assert stage_faults(lecturer) == []
    second = lecturer.session.scene.takes["yes"][1]
    lecturer.click("Play yes 2")
    assert sound.resampled(room.played[0], room.rate) == pytest.approx(sound.from_text(second), abs=0.02)
    lecturer.click("Remove yes 1")
    assert lecturer.session.scene.takes["yes"] == [second]
    lecturer.press("Ctrl+Z")
    assert counts(lecturer) == {"no": 1, "yes": 2}
    lecturer.click("Train")
    assert lecturer.tab.timeline.playing


def test_a_new_recording_is_recognised_without_training_again(lecturer, room, monkeypatch, tmp_path):
    open_trained(lecturer)
    monkeypatch.setattr(WordModels, "expect", None)
    say(lecturer, "Recognise", said("maybe", 7))
    assert (lecturer.step, winner(lecturer)) == ("M3/input/1/word/1", "maybe")
    say(lecturer, "Record", said("no", 8, gain=30, noise=0.0005))
    assert winner(lecturer) == "no"
    assert "too loud" in headline(lecturer)
    assert not lecturer.tab.ghosts.all
    soundfile.write(path := tmp_path / "yes.wav", said("yes", 9), 48_000)
    monkeypatch.setattr(host.dialogs, "ask_file", lambda *_: path)
    lecturer.click("Open")
    lecturer.press("End")
    assert winner(lecturer) == "yes"
    soundfile.write(path := tmp_path / "dropped.wav", said("no", 9), 48_000)
    lecturer.drop(path)
    lecturer.settle()
    lecturer.press("End")
    assert winner(lecturer) == "no"


def test_a_voice_is_in_no_backup_until_saved_and_in_no_copy(lecturer, room, tmp_path):
    def backed_up():
        lecturer.workspace.backups.back_up()
        return "".join(p.read_text("latin-1") for p in (tmp_path / "state").rglob("*") if p.is_file())

    lecturer.open_example("speech", "Your own voice")
    say(lecturer, "Record yes", said("yes"))
    say(lecturer, "Recognise", said("yes", 1))
    lecturer.press("P")
    assert "maybe" in backed_up()
    assert FLAC not in backed_up()
    lecturer.workspace.saving.save_scene_to(path := tmp_path / "mine.toml")
    saved = lecturer.session.scene.takes["yes"][0]
    say(lecturer, "Record", said("no"))
    assert saved in backed_up()
    assert lecturer.session.scene.heard not in backed_up()
    lesson = OpenLesson.read(path, TOPICS)
    copy = copy_of(lesson, lesson.contents, Included(comments=True, pins=True), tmp_path).content.decode()
    assert ("maybe" in copy, FLAC in copy, FLAC in path.read_text()) == (True, False, True)


def test_the_level_shows_until_stop_and_another_scene_closes_the_microphone(lecturer, room, monkeypatch):
    monkeypatch.setattr(recorder, "POLL_SECONDS", 600)
    lecturer.open_example("speech", "Your own voice")
    lecturer.click("Record no")
    assert {"Say “no”", "Level"} <= set(texts(lecturer.tab.stage.picture))
    room.coming = said("no")
    lecturer.click("Stop recording")
    assert counts(lecturer)["no"] == 1
    lecturer.click("Record yes")
    lecturer.open_example("speech", "Tomato")
    assert not room.is_open


def test_a_mute_or_absent_microphone_is_told_of(lecturer, room, monkeypatch):
    lecturer.open_example("speech", "Your own voice")
    say(lecturer, "Record yes", np.zeros((1, 2)))
    assert "no permission" in headline(lecturer)

    def absent():
        raise InputError(device.NO_DEVICE["input"])

    monkeypatch.setattr(room, "listen", absent)
    lecturer.click("Record yes")
    assert "No microphone was found" in headline(lecturer)
    assert not any(counts(lecturer).values())


def test_saved_takes_open_with_the_same_numbers(lecturer, tmp_path):
    open_trained(lecturer)
    lecturer.press("End")
    means = lecturer.param("means")
    lecturer.workspace.saving.save_scene_to(path := tmp_path / "mine.toml")
    lecturer.open_example("speech", "Tomato")
    lecturer.drop(path)
    lecturer.settle()
    assert lecturer.param("means") == means


def test_a_typed_word_moves_to_a_lexicon_that_has_it(lecturer, monkeypatch, tmp_path):
    with ZipFile(path := tmp_path / "cmudict.zip", "w") as archive:
        archive.writestr(
            "cmudict/cmudict", "MEDAL 1 M EH1 D AH0 L\nMEDAL 2 M EH2 D AH0 L\nMEDDLE 1 M EH1 D AH0 L\n"
        )
    monkeypatch.setattr(spoken, "corpus_files", lambda _: {"cmudict.zip": path})
    monkeypatch.setattr("core.em.corpora.is_present", lambda _: True)
    monkeypatch.setattr("gui.session.fetched.is_present", lambda _: True)
    monkeypatch.setattr("gui.session.jobs.is_quick_to_read", lambda *_: True)
    lecturer.open_example("speech", "Tomato")
    for word, button, phones, ranked in (
        ("Potato!", None, "p ah t ey t ow", ["potato"]),
        ("knight", "Move to", "n ay t", ["night", "knight"]),
        ("meddle", "Use CMUdict", "m eh d ah l", ["medal", "meddle"]),
    ):
        lecturer.press("T")
        enter(word)
        if button:
            assert "is not in this lexicon" in headline(lecturer)
            lecturer.click(button, lecturer.tab.headline)
        lecturer.settle()
        ranking = lecturer.tab.frame.numbers.ranking(0)
        assert phones in texts(lecturer.tab.stage.picture)
        assert ([ranking.outputs[c] for c in ranking.ranked], len(ranking.winners)) == (ranked, 1)
    assert len(lecturer.tab.frame.numbers.lexicon.counts) == 2


def test_cmudict_is_used_as_soon_as_it_is_fetched(lecturer, server, monkeypatch):
    monkeypatch.setattr("gui.session.jobs.is_quick_to_read", lambda *_: True)
    lecturer.open_example("speech", "Tomato")
    lecturer.press("T")
    enter("whether")
    lecturer.click("Use CMUdict", lecturer.tab.headline)
    lecturer.click("Fetch it", lecturer.tab.headline)
    lecturer.click("Fetch", lecturer.window.overlay)
    lecturer.qtbot.waitUntil(lambda: lecturer.session.scene.corpus == "cmudict")
    lecturer.settle()
    assert "w eh dh er" in texts(lecturer.tab.stage.picture)


def test_the_spoken_digits_are_trained_on_some_takes_and_scored_on_others(lecturer, monkeypatch, tmp_path):
    for digit, word in enumerate(("yes", "no")):
        for take in (0, 5, 6):
            soundfile.write(tmp_path / f"{digit}_ann_{take}.wav", said(word, take, 8_000), 8_000)
    monkeypatch.setattr(spoken, "corpus_files", lambda _: {p.name: p for p in tmp_path.glob("*.wav")})
    monkeypatch.setattr("core.em.corpora.is_present", lambda _: True)
    monkeypatch.setattr("gui.session.jobs.is_quick_to_read", lambda *_: True)
    lecturer.open_scene("speech", corpus="spoken-digits", iterations=2, step="M2", view="confusion")
    assert (len(lecturer.rows), lecturer.tab.frame.numbers.score) == (4, ([0, 1], [0, 1], [0, 1]))


LISTEN = """
import sys, time, numpy as np
from core.base.errors import InputError
from gui.qt.sound import DeviceSound
try:
    microphone, blocks = DeviceSound().listen(), []
except InputError as error:
    sys.exit(str(error))
while sum(map(len, blocks)) < 2 * microphone.rate:
    time.sleep(0.01)
    blocks.append(microphone.read())
microphone.close()
np.savez(sys.argv[1], channels=np.concatenate(blocks)[: 2 * microphone.rate], rate=microphone.rate)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="The virtual device is ALSA's.")
def test_a_virtual_device_is_heard_and_its_absence_is_told_of(tmp_path):
    def listen(configuration):
        (tmp_path / "alsa.conf").write_text(configuration)
        only_ours = {"ALSA_CONFIG_PATH": str(tmp_path / "alsa.conf"), "PULSE_SERVER": f"unix:{tmp_path}/none"}
        command = [sys.executable, "-c", LISTEN, str(tmp_path / "heard.npz")]
        return subprocess.run(command, env=os.environ | only_ours, capture_output=True, text=True, timeout=60)

    without = listen("pcm.absent { type hw card 30 }")
    if device.NO_LIBRARY in without.stderr or not without.returncode:
        pytest.skip("PortAudio is missing, or has devices other than ALSA's.")
    assert device.NO_DEVICE["input"] in without.stderr
    given = said("no", rate=44_100).astype(np.float32)
    given.tofile(tmp_path / "in.raw")
    listen(
        f'pcm.default {{ type file slave.pcm {{ type null }} file "/dev/null" infile "{tmp_path}/in.raw" }}'
    )
    heard = np.load(tmp_path / "heard.npz")
    assert Capture(heard["channels"], int(heard["rate"])).words == Capture(given[:88_200], 44_100).words != []


def test_the_record_buttons_stay_put_after_the_first_take(lecturer, room):
    lecturer.open_example("speech", "Your own voice")
    before = [lecturer.target(f"Record {word}").rect for word in ("yes", "no")]
    say(lecturer, "Record yes", said("yes"))
    assert [lecturer.target(f"Record {word}").rect for word in ("yes", "no")] == before


def test_the_why_card_says_why_there_is_no_model_before_the_first_take(lecturer):
    lecturer.open_example("speech", "Your own voice")
    assert "Nothing is recorded yet" in " ".join(texts(lecturer.tab.card.picture))


def test_typed_input_beside_takes_is_refused_since_the_saved_scene_would_be(lecturer, room):
    lecturer.open_example("speech", "Your own voice")
    say(lecturer, "Record yes", said("yes"))
    with pytest.raises(InputError, match="as `audio`"):
        lecturer.tab.panel.edits.phones.set("t uw")
    assert lecturer.session.scene.input is None
