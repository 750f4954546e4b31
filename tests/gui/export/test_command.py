import csv
import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from core.cli.command import named_document
from core.em.position import Position
from gui.export.progress import unwatched
from gui.export.studio import Studio
from gui.picture.rect import Rect
from gui.picture.theme import LIGHT, Look
from gui.qt.export import gif
from gui.qt.export.formats import FORMATS
from gui.topics.points import cloud
from gui.views.bands import bands
from main import main

SVG = "{http://www.w3.org/2000/svg}"
WORDS = ["<b>", "&", "%", r"\input", "=1+1", "]{,", "कमल"]
FURNITURE = re.compile(r"seed \d|[Cc]lick|New start|Add trial|Why not|\+ State|k = \d|One edit|Gaussians|Fit")


@pytest.fixture
def export(qapp, tmp_path):
    def export(source, name, *more):
        assert main(["export", str(source), str(tmp_path / name), *more]) == 0
        return tmp_path / name

    return export


def texts(path):
    root = ElementTree.parse(path).getroot()
    return [e.text for e in root.iter(f"{SVG}text")] + [e.get("aria-label") for e in root.iter(f"{SVG}path")]


def tables(path):
    """By title, each with its headings first."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))
    starts = [n for n, row in enumerate(rows) if not any(row)]
    return {rows[a + 1][0]: rows[a + 2 : b] for a, b in zip(starts, [*starts[1:], None], strict=True)}


@pytest.mark.parametrize(
    ("topic", "step", "seen", "in_latex"),
    [
        ("coins", "E1", "0.45", r"1 & HTTTHHTHTH & 5 & 5 & 0.45 & 0.55"),
        ("points", "M1", "Log-likelihood", r"$\mu _{jx}$"),
        ("automaton", "E1", "start", r"\node[state] (s1)"),
        ("spelling", "start/input/1/product", "apple", "Candidates for aple"),
        ("parsing", "start/input/1/product", "gunman", r"[{\strut gunman}"),
        ("bayes", "start", "meningitis", "meningitis &"),
    ],
)
def test_a_step_is_exported_without_furniture(qapp, tmp_path, topic, step, seen, in_latex):
    studio = Studio(named_document(topic, [f"step={step}"], 1))
    stage, path = studio.subject(Look(), 1152, 576), tmp_path / "figure.svg"
    path.write_bytes(FORMATS[".svg"].make(stage, unwatched))
    assert seen in texts(path)
    assert f'stroke="#{LIGHT.lit & 0xFFFFFF:x}"' not in path.read_text(encoding="utf-8")
    assert not list(filter(FURNITURE.search, texts(path)))
    assert in_latex in FORMATS[".tex"].make(stage, unwatched).decode()
    studio.close()


def test_a_figure_names_the_translation_model_whose_button_it_lacks(export):
    assert "IBM Model 1" in texts(export("translation", "links.svg"))


def test_points_are_vectors_up_to_the_limit(export, monkeypatch):
    root = ElementTree.parse(export("points", "few.svg")).getroot()
    assert len(list(root.iter(f"{SVG}circle"))) >= 170
    assert b"/Subtype /Image" not in export("points", "few.pdf").read_bytes()
    monkeypatch.setattr(cloud, "MOST_DOTS", 100)
    assert "<image" in export("points", "many.svg").read_text()


def test_a_band_follows_its_level():
    y, x = np.mgrid[-1:1:200j, -1:1:200j]
    _, _, contour = bands(2 * np.hypot(x, y), [1, 2], [3, 4], Rect(0, 0, 100, 100))
    assert np.hypot(*(contour.values - 50).T) == pytest.approx(25, abs=0.5)


def test_a_png_is_cropped_and_has_its_paper(export):
    pixels = np.asarray(Image.open(export("bayes", "figure.PNG")).convert("RGBA"))
    inked = np.flatnonzero((pixels != 255).any(axis=(1, 2)))
    assert (pixels[..., 3] == 255).all()
    assert 0 < inked[0] < 60
    assert 0 < len(pixels) - 1 - inked[-1] < 60


def test_the_csv_has_full_precision_and_the_whole_run(export):
    found = tables(export("coins", "numbers.csv", "--step", "E1"))
    first, second = 0.6**5 * 0.4**5, 0.5**10
    share = float(found["Responsibilities and expected counts at E-step 1"][1][4])
    assert share == pytest.approx(first / (first + second), rel=1e-14)
    likelihoods = [float(row[1]) for row in found["The run"][1:]]
    assert len(likelihoods) > 5
    assert likelihoods == sorted(likelihoods)


def test_a_step_that_only_asks_gives_the_answers_numbers(export):
    assert tables(export("parsing", "numbers.csv"))["The parses"][1][3].startswith("[S [NP [DT The]")


def test_users_words_stay_words(export, tmp_path):
    names = ", ".join(f"'{word}' = {{0}}" for word in (w.replace("{", "{{") for w in WORDS))
    lesson = tmp_path / "lesson.toml"
    lesson.write_text(
        f"format = 1\n[[scene]]\ntopic = 'bayes'\ntitle = '=<i>&%'\n"
        f"priors = {{ {names.format(1 / len(WORDS))} }}\nlikelihoods = {{ {names.format(0.5)} }}",
        encoding="utf-8",
    )
    assert set(WORDS) <= set(texts(export(lesson, "words.svg")))
    ranking = next(iter(tables(export(lesson, "words.csv")).values()))
    assert [row[0] for row in ranking[1:]] == [word.replace("=", "'=") for word in WORDS]
    latex = export(lesson, "words.tex").read_text(encoding="utf-8")
    assert r"\textbackslash{}input" in latex
    assert not re.search(r"\\input|<b>|<i>", latex)


def test_a_figure_has_the_scenes_pinned_runs(export):
    plain = export("coins", "plain.svg", "view=likelihood", "--step", "M3")
    pin = "pins.A={ step = 'M3', start.heads = [0.9, 0.8] }"
    assert "A" in set(texts(export("coins", "pinned.svg", "view=likelihood", pin, "--step", "M3"))) - set(
        texts(plain)
    )


def test_a_long_run_is_thinned_and_every_frame_has_its_step(export, monkeypatch):
    named, heading = [], gif._heading
    monkeypatch.setattr(gif, "_heading", lambda *given: named.append(given[2:]) or heading(*given))
    for name, value in {"MOST_STEPS": 4, "FIRST_KEPT": 2, "GLIDES": 1, "GLIDE_FRAMES": 2}.items():
        monkeypatch.setattr(gif, name, value)
    with Image.open(export("coins", "run.gif", "iterations=3")) as image:
        durations = [frame.info["duration"] for frame in ImageSequence.Iterator(image)]
        assert image.convert("RGB").getpixel((0, 0)) == (255, 255, 255)
    assert [step for step, *_ in named] == [Position(stop).title for stop in (0, 1, 2, 6)]
    assert named[0][-1] == "4 of 7 steps"
    assert (durations[0], durations[-1]) == (gif.HOLD_MS, gif.END_MS)


@pytest.mark.parametrize(
    ("name", "more", "cause"),
    [
        ("old.svg", ["--step", "E999"], "the run ends at"),
        ("old.svg", ["--step", "E1/nothing"], "there is no E1/nothing"),
        ("old.svg", ["--step", "soon"], "is not a step"),
        ("old.svg", ["data=HTX"], "data"),
        ("old.svg", ["data=HT", "view=truth"], "view: this scene has only trials"),
        ("new.docx", [], "must end in"),
        ("nowhere/new.csv", [], "folder does not exist"),
    ],
)
def test_a_refusal_harms_no_file(qapp, tmp_path, capsys, name, more, cause):
    (old := tmp_path / "old.svg").write_text("old")
    assert main(["export", "coins", str(tmp_path / name), *more]) == 2
    assert cause in capsys.readouterr().err
    assert list(Path(tmp_path).iterdir()) == [old]
    assert old.read_text() == "old"


def test_a_clip_is_not_painted_by_qts_own_renderer(export):
    renderer = QSvgRenderer(str(path := export("automaton", "series.svg", "--scene", "11")))
    image = QImage(renderer.defaultSize(), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        renderer.render(painter)
    assert "<clipPath" in path.read_text("utf-8")
    assert (np.frombuffer(image.constBits(), np.uint32) == 0xFF000000).mean() < 0.01
