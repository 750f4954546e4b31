import pytest

from core.base.errors import InputError
from core.em import editing as scene_editing
from core.em.position import Position
from core.registry import run_of
from core.topics.automaton import editing
from core.topics.automaton.machine import read_machine
from tests.core.runs import ABABB_MACHINE, objectives, run_on, scene_of

MACHINE = read_machine(ABABB_MACHINE, hmm=False)
QAR, QAQ, QBQ, RBQ = MACHINE.chances
START, M1, M2 = Position(), Position(2), Position(4)


def finished_run(scene=None, **keys):
    scene = scene or scene_of(
        "automaton", **({"machine": ABABB_MACHINE, "data": "ababb", "iterations": 4} | keys)
    )
    return run_of(scene).finish()


def test_siblings_are_rescaled_but_not_fixed_ones():
    assert list(editing.with_entry(MACHINE, [], QAR, 0.5).chances.values()) == [0.5, 0.25, 0.25, 1]
    chances = editing.with_entry(MACHINE, ["arcs.q a q"], QAR, 0.5).chances
    assert [chances[QAQ], chances[QBQ]] == pytest.approx([0.48, 0.02])
    with pytest.raises(InputError, match=r"leave only 0\.52"):
        editing.with_entry(MACHINE, ["arcs.q a q"], QAR, 0.6)
    with pytest.raises(InputError, match="only choice"):
        editing.with_entry(MACHINE, [], RBQ, 0.5)


def test_an_arc_with_a_new_symbol_in_mid_run_leaves_the_earlier_steps_alone():
    run = finished_run(machine=None)
    machine = editing.with_entry(editing.machine_at(run, M2), [], ("arcs", "r", "0", "r"), 0.25)
    scene = editing.with_machine(run, M2, machine)
    adopting = run_on(scene, run.rows)
    adopting.adopt(run)
    for edited in (finished_run(scene), adopting.finish()):
        assert objectives(edited)[:2] == objectives(run)[:2]
        assert editing.machine_at(edited, M2).chances == pytest.approx(machine.chances)


def test_a_states_last_arc_can_be_deleted_in_mid_run():
    run = finished_run()
    edited = finished_run(
        editing.with_machine(run, M1, editing.without(editing.machine_at(run, M1), [], [RBQ]))
    )
    assert RBQ in editing.machine_at(edited, START).chances
    assert RBQ not in editing.machine_at(edited, M1).chances


def test_other_states_begin_a_new_run_from_the_present_probabilities():
    run = finished_run(fixed=["arcs.r b q", "arcs.q a q"], edit=[{"after": 1, "add": "bb"}])
    smaller = finished_run(
        editing.with_machine(run, M2, editing.without_state(editing.machine_at(run, M2), "r"))
    )
    old, new = editing.machine_at(run, M2).chances, editing.machine_at(smaller, START).chances
    assert new[QAQ] / new[QBQ] == pytest.approx(old[QAQ] / old[QBQ])
    assert (sum(new.values()), smaller.scene.fixed) == (pytest.approx(1), ["arcs.q a q"])
    assert smaller.model(START.moment).rows.values.tolist() == ["ababb", "bb"]


@pytest.mark.parametrize(
    "keys",
    [
        {"fixed": ["arcs.q a r"], "edit": [{"after": 1, "set": {"arcs": {"r b q": 0.5, "r a r": 0.5}}}]},
        {"machine": None, "restarts": 3, "edit": [{"after": 2, "fixed": ["arcs.q"]}]},
        {
            "machine": "initial q\ninitial r\ntransition q r\ntransition r q\ntransition r r",
            "model": "hmm",
            "edit": [{"after": 1, "set": {"transitions": {"r": {"q": 0.3, "r": 0.7}}}}],
        },
    ],
)
def test_renaming_changes_no_number_at_any_step(keys):
    run = finished_run(**keys)
    renamed = finished_run(editing.renamed(run, "q", "आरंभ"))
    assert objectives(renamed) == objectives(run)
    assert editing.machine_at(renamed, M2).states == ("आरंभ", "r")
    for name in ("r", "two words", "#", ""):
        with pytest.raises(InputError):
            editing.renamed(run, "q", name)


def test_typing_keeps_what_was_not_touched_exact():
    run = finished_run(machine=None)
    lines = editing.text_at(run, M1).splitlines()
    typed = "\n".join([*(line for line in lines if line.startswith("q")), "r b q 1"])
    chances = editing.machine_at(finished_run(editing.typed(run, M1, typed)), M1).chances
    assert (chances[QAR], chances[RBQ]) == (editing.machine_at(run, M1).chances[QAR], 1)
    assert editing.typed(run, M1, "\n".join(lines)) == run.scene


def test_text_typed_at_the_start_is_kept_with_its_comments():
    text = "# mine\nq a q 1/2\nq b q 1/2\n"
    assert editing.text_at(finished_run(editing.typed(finished_run(), START, text)), START) == text


def test_one_entry_of_a_fixed_table_can_be_freed():
    scene = editing.with_fixed_toggled(finished_run(fixed=["arcs.q"]), START, QAR)
    assert scene.fixed == ["arcs.q a q", "arcs.q b q"]


def test_a_new_start_keeps_the_arcs_and_what_is_fixed():
    run = finished_run(fixed=["arcs.q a r"])
    chances = editing.machine_at(finished_run(scene_editing.restarted(run, M2, seed=5)), START).chances
    assert chances.keys() == MACHINE.chances.keys()
    assert chances[QAR] == 0.04
    assert chances[QAQ] != 0.48


def test_stops_can_be_switched_on_and_off():
    machine = editing.machine_at(finished_run(machine=None, model="hmm"), START)
    stopping = editing.with_stops(machine, True)
    assert stopping.chances["final", "A"] == 0.1
    assert editing.with_stops(stopping, False).chances == pytest.approx(machine.chances)


def test_restarts_do_not_pass_over_a_start_that_is_at_fault():
    assert finished_run(machine="q a q 0.3\nq b q 0.3", restarts=3).fault.kind == "sum"


def test_rescaling_leaves_a_fixed_arc_alone():
    machine = editing.rescaled(read_machine("q a r 0.1\nq a q 1\nq b q 2", False), fixed=["arcs.q a r"])
    assert list(machine.chances.values()) == pytest.approx([0.1, 0.3, 0.6])
