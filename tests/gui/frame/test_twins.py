"""Any run of a topic may be a ghost of any other, and each number that it shows must explain itself."""

from contextlib import suppress
from itertools import islice

import pytest
from msgspec import structs

from core.base.errors import InputError
from core.em.scene import DISPLAY_KEYS
from core.explain.formula import leaves
from core.explain.ghost import Ghost
from core.lessons.lesson import read_lesson
from core.registry import TOPICS
from resources import examples_path
from tests.core.explained import assert_explained
from tests.core.runs import rows_of, run_on
from tests.gui.effort import THOROUGH
from tests.gui.lecturer import COMPUTED

QUICK = [
    ("points", "A bad local optimum"),
    ("automaton", "The string ababb"),
    ("spelling", "aple"),
    ("parsing", "Astronomers saw stars"),
    ("entropy", "Jaynes's die"),
]


def rivals(run):
    """The topic's other examples with this input, and this scene with another k, or one key from another."""
    own, scenes, lesson = run.scene, {}, read_lesson(examples_path(run.scene.topic))
    for other in [lesson.scene(n + 1, TOPICS) for n in range(len(lesson.tables))]:
        scenes[other.title] = structs.replace(
            other, **({"input": own.input} if hasattr(own, "input") else {})
        )
        for key in sorted(set(own.__struct_fields__) - {*DISPLAY_KEYS, "input"}):
            if (value := getattr(other, key)) != getattr(own, key):
                scenes[key, repr(value)] = structs.replace(own, **{key: value})
    if "k" not in run.scene.unused_keys:
        scenes |= {k: structs.replace(own, k=k, start={}, fixed=[], edit=[]) for k in (1, 4)}
    for scene in islice(scenes.values(), 0, None, 1 if THOROUGH else 2):
        with suppress(InputError):
            rival = run_on(scene, rows_of(scene, (own, run.rows)))
            if rival.is_small and list(islice(rival.steps(), 3)) and rival.iterations:
                yield Ghost("A", rival, 3)


def explained(quantities, inputs):
    """A few of each kind of number, up to its last ids, from these and all that they come from.

    `inputs` gathers those of the numbers of this run that need no second look.
    """
    waiting, kinds = list(quantities), {}
    for quantity in waiting:
        alike = kinds.setdefault((quantity.address.quantity, quantity.address.position.stop), [])
        is_further = all(quantity.address.ids[::-1] > each.address.ids[::-1] for each in alike)
        if len(alike) < (8 if is_further else 2):
            alike.append(quantity)
            if quantity.address not in inputs:
                inputs[quantity.address] = list(leaves(assert_explained(quantity).tree))
            waiting += inputs[quantity.address]
    return [quantity for alike in kinds.values() for quantity in alike]


@pytest.mark.parametrize(("topic", "title"), COMPUTED if THOROUGH else QUICK)
def test_a_ghosts_numbers_explain_themselves(lecturer, topic, title):
    lecturer.open_example(topic, title)
    tab, ghosts, twins = lecturer.tab, list(rivals(lecturer.session.run)), 0
    own, theirs = {}, [{} for _ in ghosts]
    for view in tab.panel.offered_views().keys() - {"starts", "k"}:
        lecturer.session.display(view=view)
        for key in ("Home", "PgDown", "PgDown"):
            lecturer.press(key)
            lecturer.settle()
            targets = [*tab.stage.picture.targets, *tab.card.picture.targets]
            shown = explained((target.quantity for target in targets if target.quantity), own)
            for ghost, inputs in zip(ghosts, theirs, strict=True):
                found = filter(None, (ghost.twin(quantity, tab.frame.numbers) for quantity in shown))
                twins += len(explained(found, inputs))
    assert twins or (topic, title) not in QUICK
