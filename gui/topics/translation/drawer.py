"""The Translation tab's part of the drawer."""

from functools import partial
from typing import Any

from msgspec import structs

from core.base.errors import InputError
from core.decoding.ranking import MAX_TOP
from core.topics.translation.editing import anew
from core.topics.translation.explain.numbers import TranslationNumbers
from core.topics.translation.languages import UNNAMED
from core.topics.translation.read import SIDE_KEYS
from core.topics.translation.scene import MAX_BEAM, MAX_COST
from gui.frame.attach import ask_for_text, text_field
from gui.frame.fields import Choice, Command, Entry, Field, Heading, number_entry, whole_entry
from gui.session.session import Session
from gui.topics.translation.bars import MODELS
from gui.topics.translation.edits import Edits
from gui.topics.translation.fluency import ORDERS

LONGEST_NAME = 16
DECODERS = {"plain": "Plain", "refined": "Refined"}
READINGS = {"raw": "Tokenise", "tokenised": "As it stands"}
OF_THE_TEXT = ("data", "data_file", "test", "test_file", "iterations", "decoder", *SIDE_KEYS)


def fields(numbers: TranslationNumbers, edits: Edits) -> list[Field]:
    scene, session = numbers.scene, edits.session

    def language(label: str, side: int) -> Entry:
        def apply(text: str, gesture: object) -> None:
            if not 0 < len(text.strip()) <= LONGEST_NAME:
                raise InputError(f"give a name of 1 to {LONGEST_NAME} letters")
            names = (
                (text.strip(), numbers.languages[1]) if side == 0 else (numbers.languages[0], text.strip())
            )
            session.configure(gesture, languages=names)

        return Entry(label, numbers.languages[side], apply)

    def use_null(answer: str) -> None:
        session.change(partial(anew, null=answer == "yes"), rewind=True)

    def read_as(choice: str) -> None:
        session.change(partial(anew, tokenised=choice == "tokenised"), rewind=True)

    return [
        Command("Open parallel text…", partial(_open, session, {"data": "Open parallel text"})),
        Command(
            "Open two files…",
            partial(_open, session, {"foreign": "Open the foreign side", "english": "Open the English side"}),
        ),
        language("From", 0),
        language("Into", 1),
        Choice("Text", READINGS, "tokenised" if scene.tokenised else "raw", read_as),
        Choice("Model", MODELS, str(numbers.model_number), edits.set_model),
        Choice("NULL word", {"yes": "Yes", "no": "No"}, "yes" if scene.null else "no", use_null),
        Heading("To translate: a sentence a line"),
        text_field("Input", scene, "input", edits.input.set),
        Choice("Language model", ORDERS, str(scene.order), lambda n: session.configure(order=int(n))),
        Choice(
            "Decoder",
            DECODERS,
            "refined" if scene.is_refined else "plain",
            lambda kind: session.configure(decoder=kind),
        ),
        whole_entry("Beam", "beam", scene.beam, (1, MAX_BEAM), session.configure),
        number_entry("Cost of a jump", "reordering", scene.costs[0], MAX_COST, session.configure),
        number_entry("Cost of NULL", "null_cost", scene.costs[1], MAX_COST, session.configure),
        whole_entry("Candidates", "top", scene.top, (1, MAX_TOP), session.configure),
    ]


def _open(session: Session, titles: dict[str, str], chosen: dict[str, Any] | None = None) -> None:
    """Asks for each file in turn. All that belonged to the old text goes with it."""
    keys: dict[str, Any] = chosen or dict.fromkeys(OF_THE_TEXT)
    if titles:
        (key, title), *later = titles.items()
        ask_for_text(session, key, title, lambda given: _open(session, dict(later), _with_file(keys, given)))
        return
    keys |= {"edit": [], "start": {}, "fixed": [], "null": True, "languages": UNNAMED, "tokenised": False}
    session.change(lambda run, _: structs.replace(run.scene, **keys), rewind=True)


def _with_file(keys: dict[str, Any], given: dict[str, Any]) -> dict[str, Any]:
    return keys | given | {"layout": keys.get("layout", {}) | given["layout"]}
