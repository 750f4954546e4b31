"""The Tagging tab's part of the drawer: the input, the settings, the tagged texts and the typed tables."""

from collections.abc import Callable
from functools import partial

from core.base.notice import counted
from core.decoding.ranking import MAX_TOP
from core.topics.tagging.editing import excerpt
from core.topics.tagging.explain.numbers import TaggingNumbers
from core.topics.tagging.scene import MAX_SMOOTHING
from core.topics.tagging.typed_tables import MAX_CHARACTERS, emissions_text, transitions_text
from gui.frame.attach import text_field
from gui.frame.fields import Choice, Command, Field, Heading, Lines, number_entry, whole_entry
from gui.topics.tagging.edits import Edits

SPLITS = {"": "Punctuation too", "blanks": "Blanks only"}
COLUMNS = {"upos": "Universal", "xpos": "The treebank's"}
HELD_OUT = {"": "Nothing", "tenth": "Every tenth"}
TAGGERS = {"text": "Counted from text", "tables": "Typed tables"}
TABLE_HINTS = {"Transitions": "DT NN\n<s> 0.8 0.2\nDT 0 1", "Emissions": "the dog\nDT 0.6 0\nNN 0 0.01"}
TABLE_LINES = 9
BUILT_IN = (
    "Built in: invented, and model-labelled. "
    "For real work, open a Universal Dependencies treebank, such as English EWT."
)


def text_fields(numbers: TaggingNumbers, edits: Edits) -> list[Field]:
    scene, configure = numbers.scene, edits.session.configure
    split = "blanks" if scene.tokenised else ""
    return [
        Heading("Input: a sentence a line"),
        text_field("Input", scene, "input", edits.input.set),
        Choice("Split at", SPLITS, split, lambda choice: configure(tokenised=bool(choice))),
        whole_entry("Paths", "top", scene.top, (1, MAX_TOP), configure),
        Choice(
            "Tagger", TAGGERS, "tables" if scene.tables else "text", partial(_choose_tagger, numbers, edits)
        ),
        *(_table_fields if scene.tables else _training_fields)(numbers, edits),
        Command("Open word/TAG or CoNLL-U…", edits.open_training),
        Heading("Test: word/TAG or CoNLL-U"),
        text_field("Test", scene, "test", edits.type_test, "None"),
        Command("Open a test text…", edits.open_test),
    ]


def _choose_tagger(numbers: TaggingNumbers, edits: Edits, choice: str) -> None:
    if choice == "tables" and not numbers.scene.tables:
        edits.use_tables(numbers.scene.start or excerpt(numbers))
    elif choice == "text" and numbers.scene.tables:
        edits.use_text()


def _training_fields(numbers: TaggingNumbers, edits: Edits) -> list[Field]:
    training = numbers.model.training
    size = f": {counted(len(training.lengths), 'sentence')}" if training else ""
    return [
        Heading(f"Training{size}"),
        text_field("Training", numbers.scene, "training", edits.type_training, BUILT_IN),
    ]


def _table_fields(numbers: TaggingNumbers, edits: Edits) -> list[Field]:
    start = numbers.scene.start
    return [
        Heading("Transitions: from row to column"),
        _table_box("Transitions", transitions_text(start), edits.type_transitions),
        Heading("Emissions: a row for each tag"),
        _table_box("Emissions", emissions_text(start, numbers.sentence.words), edits.type_emissions),
    ]


def _table_box(label: str, text: str, apply: Callable[[str, object], object]) -> Lines:
    if len(text) > MAX_CHARACTERS:
        return Lines(label, f"Too large to type in. Set single entries in the view {label}.", None)
    return Lines(label, text, apply, TABLE_HINTS[label], TABLE_LINES, wraps=False)


def counting_fields(numbers: TaggingNumbers, edits: Edits) -> list[Field]:
    """The fields that only some models have."""
    scene, configure, fields = numbers.scene, edits.session.configure, list[Field]()
    if numbers.model.trained:
        share = "tenth" if scene.held_out else ""
        fields += [
            Choice("Hold out", HELD_OUT, share, lambda choice: configure(held_out=bool(choice))),
            number_entry("Smoothing", "smoothing", scene.smoothing, MAX_SMOOTHING, configure),
        ]
    if any(len(source.arrays["own_tags"]) for source in numbers.rows.sources.values()):
        fields.append(Choice("Tags", COLUMNS, scene.column, lambda name: configure(column=name, cells={})))
    if scene.start and not scene.tables:
        fields.append(Command("Forget the typed tables", edits.forget_tables))
    if scene.cells:
        fields.append(Command("Forget edited cells", partial(configure, cells={})))
    return [*fields, Command("Back to the built-in text", edits.use_built_in)]
