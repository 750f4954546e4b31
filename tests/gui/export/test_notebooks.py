"""Notebooks are tested by running them."""

import ast
import json
import os
import re
import sys
from pathlib import Path

import nbformat
import numpy as np
import pytest
from markdown_it import MarkdownIt
from msgspec import structs
from PySide6.QtWidgets import QFileDialog

from core.base.errors import InputError
from core.cli.command import named_document
from core.files import atomic
from core.lessons.lesson import read_lesson
from core.notebooks.assignment import _check_shareable
from core.notebooks.cells import as_text
from core.notebooks.checks import check_answer, difference
from core.notebooks.saving import save_notebooks
from core.registry import TOPICS, run_of
from gui.export.notebook import notebook_cells
from gui.export.progress import unwatched
from gui.export.studio import Studio
from gui.picture.theme import Look
from gui.qt.export.figure_dialog import FigureDialog
from main import main
from resources import examples_path

pytestmark = pytest.mark.usefixtures("qapp")

EXAMPLES = [
    (topic, number)
    for topic in TOPICS
    for number in range(1, len(read_lesson(examples_path(topic)).tables) + 1)
]
REFUSED = {
    **{each: "no algorithm" for each in EXAMPLES if each[0] == "slide"},
    ("points", 13): "no data yet",
    **dict.fromkeys([("spelling", 2), ("spelling", 9)], "too large to write out"),
    **dict.fromkeys(
        [("points", 12), ("spelling", 7), ("parsing", 3), ("speech", 6), ("sentiment", 6), ("sentiment", 7)],
        "no values here",
    ),
}
WITH_LOOP = {("coins", 1), ("linkage", 1), ("liars", 1), ("points", 1), ("points", 2), ("translation", 1)}
QUICK = [each for each in EXAMPLES if each[1] == 1] + [("points", 2), ("points", 13), ("speech", 3)]

COINS_BY_HAND = """
def e_step(h, t, weights, heads):
    picks, heads_seen, tails_seen, total = [0, 0], [0, 0], [0, 0], 0
    for up, down in zip(h, t):
        joint = [w * p**up * (1 - p) ** down for w, p in zip(weights, heads)]
        total += np.log(sum(joint))
        for j in range(2):
            picks[j] += joint[j] / sum(joint)
            heads_seen[j] += up * joint[j] / sum(joint)
            tails_seen[j] += down * joint[j] / sum(joint)
    return picks, heads_seen, tails_seen, total

def m_step(picks, heads_seen, tails_seen, old_heads):
    return [n / sum(picks) for n in picks], [a / (a + b) for a, b in zip(heads_seen, tails_seen)]
"""


def cells_of(topic, *overrides, number=None):
    studio = Studio(named_document(topic, overrides, number))
    try:
        return notebook_cells(studio.subject(Look(), 1152, 576), unwatched)
    finally:
        studio.close()


def run(cells, solution=lambda cell: cell.in_key):
    """Gives the notebook's variables, and what each check raised."""
    variables, faults = {}, []
    for cell in (cell for cell in cells if cell.kind == "code"):
        if not cell.text.startswith("expected = "):
            exec(solution(cell) if cell.in_key else cell.text, variables)
            continue
        try:
            with np.errstate(all="ignore"):
                exec(cell.text, variables)
            faults.append(None)
        except Exception as error:
            faults.append(error)
    return variables, faults


def slightly_wrong(cell):
    """The key's function, with its results a little off."""
    name = re.match(r"def (\w+)", cell.in_key)[1]
    return f"""{cell.in_key}
def off(value):
    if isinstance(value, (list, tuple)): return [off(each) for each in value]
    if isinstance(value, dict): return {{key: off(each) for key, each in value.items()}}
    return value * 1.001 + 0.0007
{name} = lambda *arguments, right={name}: off(right(*arguments))
"""


@pytest.mark.parametrize(("topic", "number"), EXAMPLES if os.environ.get("EMSTEP_THOROUGH") else QUICK)
def test_the_key_passes_and_the_exercise_and_a_wrong_answer_fail(topic, number):
    if (topic, number) in REFUSED:
        with pytest.raises(InputError, match=REFUSED[topic, number]):
            cells_of(topic, number=number)
        return
    cells = cells_of(topic, number=number)
    variables, faults = run(cells)
    assert set(faults) == {None}
    assert "run_em" in variables or (topic, number) not in WITH_LOOP
    assert all(isinstance(fault, NotImplementedError) for fault in run(cells, lambda cell: cell.text)[1])
    tasks = [cell for cell in cells if not cell.text.startswith("expected = ") or "run_em" not in cell.text]
    assert all(isinstance(fault, AssertionError) for fault in run(tasks, slightly_wrong)[1])
    code = "\n".join(cell.in_key or cell.text for cell in cells if cell.kind == "code")
    assert set(re.findall(r"^(?:from|import) (\w+)", code, re.M)) <= {"numpy", *sys.stdlib_module_names}
    words = "\n".join(cell.text for cell in cells if cell.kind == "markdown")
    assert not re.findall(r"^- `\w+`[^:\n]*$", words, re.M)  # The glossary has every name.


def test_another_correct_solution_passes_and_the_loop_ends_where_the_run_does():
    variables, faults = run(cells_of("coins"), lambda _: COINS_BY_HAND)
    assert faults == [None] * 3
    last = run_of(named_document("coins", [], None).scene).finish().iterations[-1].last
    assert variables["expected"]["heads"] == pytest.approx(last.params["heads"])
    assert variables["expected"]["heads"] == pytest.approx([0.80, 0.52], abs=0.005)  # Do and Batzoglou


@pytest.mark.parametrize(
    ("topic", "right", "wrong", "message"),
    [
        ("coins", "responsibilities @ t", "responsibilities @ h", r"tails_seen\[0\] is 21.29\d+, but should"),
        ("points", "squares / counts[j]", "squares / (counts[j] - 1)", r"covariances\[0, 0, 0\] is"),
        ("points", "return responsibilities,", "return responsibilities.T,", r"\(170, 3\).*transposed"),
        ("translation", " - log(l)", "", "log_likelihood is"),
        ("tagging", "ways.max(axis=0)", "np.logaddexp.reduce(ways, axis=0)", "log_delta"),
        ("linkage", "return x2, log_likelihood", "return x2", "should return 2 things: x2, log_likelihood"),
    ],
)
def test_a_usual_mistake_is_named(topic, right, wrong, message):
    _, faults = run(cells_of(topic), lambda cell: cell.in_key.replace(right, wrong))
    assert re.search(message, str(next(filter(None, faults))))


def test_a_function_comes_after_those_that_it_calls():
    cells = cells_of("automaton", "view=trellis", "substeps=true", number=3)
    names = [re.match(r"def (\w+)", cell.in_key)[1] for cell in cells[1:] if cell.in_key]
    assert names == ["forward", "backward", "forward_backward", "hmm_e_step", "m_step"]
    assert set(run(cells)[1]) == {None}


def test_checks_of_tables_and_of_nothing():
    assert not difference("t", {"a": 1}, {"a": 1.0, "b": 0.0})
    assert difference("t", {}, {"a": 1.0}) == "t lacks the key 'a'"
    assert "should not have" in difference("t", {"a": 1, "b": 2}, {"a": 1.0})
    assert "is nan" in difference("p", np.nan, 0.5)
    assert "should be 1e-12" in difference("variance", 2e-12, 1e-12)
    with pytest.raises(AssertionError, match="returns nothing"):
        check_answer(lambda: None, (), {"p": 1})


@pytest.mark.parametrize("text", ["<b>x</b> $a$ ![](u)", "`` a ` b", "a\n# b", "*a* &amp; \\(x\\)", "नदी"])
def test_text_stays_text_in_markdown(text):
    _, inline, _ = MarkdownIt().parse(f"# {as_text(text)}")
    assert [token.content for token in inline.children] == [" ".join(text.split())]


def test_words_stay_text_in_code():
    cells = cells_of("translation", 'data=a\'"""\\ नदी\tthe river\nb नदी\ta river')
    variables, faults = run(cells)
    assert not any(faults)
    assert "नदी" in variables["pairs"][0][0]


def test_notes_paths_and_unused_columns_stay_out(tmp_path):
    rows = "".join(f"Secret{n},{n % 7}.5,{n * n % 11}.25\n" for n in range(20))
    (data := tmp_path / "secret.csv").write_text(f"secret_name,height,weight\n{rows}")
    cells = cells_of("points", f"data_file={data}", "notes=secret", "erratum=secret", "k=2")
    assert "secret" not in json.dumps(cells).lower()
    assert "height, weight" in cells[0].text


def test_what_may_not_be_passed_on_is_refused():
    tagging, speech = (named_document(topic, [], None).scene for topic in ("tagging", "speech"))
    with pytest.raises(InputError, match="penn-sample may not be passed on"):
        _check_shareable(structs.replace(tagging, corpus="penn-sample"))
    for keys in ({"heard": "x"}, {"takes": {"one": ["x"]}}, {"recordings": "voices"}, {"audio": "a.wav"}):
        with pytest.raises(InputError, match="private"):
            _check_shareable(structs.replace(speech, **keys))


def test_a_key_replaces_only_an_unedited_key(tmp_path):
    out, key, cells = tmp_path / "em.ipynb", tmp_path / "em-key.ipynb", cells_of("linkage")
    save_notebooks(out, cells)
    save_notebooks(out, cells)
    for path in (out, key):
        nbformat.validate(notebook := nbformat.read(path, 4))
        ast.parse("\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code"))
        assert ("x2 = y[0] *" in path.read_text("utf-8")) == (path == key)
    out.unlink()
    for content in (key.read_bytes().replace(b"x2 = y[0] *", b"x2 = y[0]  *"), b"[]", b"\xff"):
        key.write_bytes(content)
        with pytest.raises(InputError, match="the key would replace this"):
            save_notebooks(out, cells)
        assert key.read_bytes() == content
        assert not out.exists()


def test_the_command_writes_both(tmp_path):
    assert main(["export", "points", str(tmp_path / "k.ipynb"), "--scene", "2"]) == 0
    assert "nearest = distances" in (tmp_path / "k-key.ipynb").read_text("utf-8")
    assert "nearest = distances" not in (tmp_path / "k.ipynb").read_text("utf-8")


def test_the_window_exports_both_and_stays_at_its_step(lecturer, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *given: (str(tmp_path / "em"), given[-1]))
    lecturer.press("PgDown")
    lecturer.window.commands["Export…"].trigger()
    dialog = lecturer.window.findChild(FigureDialog)
    dialog.format.setCurrentIndex(dialog.format.findData(".ipynb"))
    dialog.save.click()
    assert "Exported em.ipynb, and its key em-key.ipynb." in lecturer.headline
    assert "E-step 1" in lecturer.headline
    assert {path.name for path in tmp_path.glob("*.ipynb")} == {"em.ipynb", "em-key.ipynb"}


def test_both_are_written_or_neither(tmp_path, monkeypatch):
    def locked(temporary, target):
        if target.name == "em.ipynb":
            raise PermissionError
        Path.replace(temporary, target)

    monkeypatch.setattr(atomic, "_replace", locked)
    with pytest.raises(InputError):
        save_notebooks(tmp_path / "em.ipynb", cells_of("linkage"))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("topic", "said"),
    [
        ("automaton", "- States: 0 = q; 1 = r\n- Symbols: 0 = a; 1 = b"),
        ("parsing", "0 = S → NP VP; 1 = NP → DT NN"),
        ("spelling", "2 = xy typed as x"),
    ],
)
def test_a_legend_names_the_indices(topic, said):
    assert said in "".join(cell.text for cell in cells_of(topic))


def test_the_winner_can_be_read_off_the_legend():
    cells = cells_of("spelling")
    assert [re.match(r"def (\w+)", c.in_key)[1] for c in cells[1:] if c.in_key] == [
        "prior",
        "channel",
        "decide",
    ]
    (winner,) = run(cells)[0]["expected"]["winners"]
    assert f" {winner} = apple;" in "".join(cell.text for cell in cells)
