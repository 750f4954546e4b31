"""The Automaton tab's part of the drawer: the machine as text, the model, and the sampler."""

from functools import partial

from msgspec import structs

from core.topics.automaton import editing
from core.topics.automaton.blueprint import Blueprint
from core.topics.automaton.explain.numbers import AutomatonNumbers
from core.topics.automaton.machine import MAX_STATES
from core.topics.automaton.scene import MAX_SAMPLED_LENGTH, MAX_SAMPLED_STRINGS
from core.topics.automaton.strings import symbols_of
from gui.frame.fields import Choice, Command, Entry, Field, Heading, Lines, whole_entry
from gui.frame.scene_fields import MAX_SEED
from gui.topics.automaton.edits import Edits

MODELS = {"arcs": "Emits on arcs", "hmm": "HMM"}
SYMBOLS = {
    "letters": "Letters",
    "text": "Letters and blanks",
    "words": "Words",
    "list": "Lists",
    "numbers": "Numbers",
    "fasta": "FASTA",
}
STOPS = {"no": "End anywhere", "yes": "Stop by chance"}
TYPED_ENTRIES = 2_000


def machine_fields(numbers: AutomatonNumbers, edits: Edits) -> list[Field]:
    heading = Heading("Machine at this step" if numbers.hmm else "Arcs: from, symbol, to, P")
    if numbers.slot_count > TYPED_ENTRIES:
        text = f"{numbers.slot_count:,} probabilities are too many to type in. Edit them in the view Tables."
        return [heading, Lines("Machine", text, None)]
    text = editing.text_at(edits.session.run, edits.session.position)
    hint = "transition C H 0.1" if numbers.hmm else "q a r 0.04"
    return [heading, Lines("Machine", text, edits.type_machine, hint)]


def model_fields(plan: Blueprint, edits: Edits) -> list[Field]:

    stops = Choice("Strings", STOPS, "yes" if plan.stops else "no", lambda key: edits.set_stops(key == "yes"))
    return [
        *([stops] if plan.hmm else []),
        Heading("A new random machine"),
        Choice("Model", MODELS, plan.model, lambda model: edits.random_machine(model=model)),
        Choice("Symbols", SYMBOLS, symbols_of(edits.session.run.rows), edits.set_symbols),
        whole_entry("States", "k", len(plan.states), (1, MAX_STATES), edits.random_machine),
    ]


def truth_fields(edits: Edits) -> list[Field]:
    def apply(text: str, gesture: object) -> None:
        edits.session.configure(gesture, true_states=text if text.strip() else None)

    return [
        Heading("True states, if known"),
        Lines("True states", edits.scene.true_states or "", apply, "FFFLLF"),
    ]


def sampler_fields(plan: Blueprint, edits: Edits) -> list[Field]:
    def change(gesture: object, **keys: int) -> None:
        edits.session.configure(gesture, sampling=structs.replace(edits.sampling, **keys))

    def whole(label: str, key: str, least: int, most: int) -> Entry:
        return whole_entry(label, key, getattr(edits.sampling, key), (least, most), change)

    return [
        Heading("Let this machine write"),
        whole("How many", "strings", 1, MAX_SAMPLED_STRINGS),
        *([] if plan.stops else [whole("Length", "length", 1, MAX_SAMPLED_LENGTH)]),
        whole("Sample seed", "seed", 0, MAX_SEED),
        Command("Write new strings", partial(edits.sample, learn_back=False)),
        Command("Write, then learn it back", partial(edits.sample, learn_back=True)),
    ]
