"""The keys of a translation scene."""

from typing import Annotated, Literal

from msgspec import Meta

from core.base.rows import Rows
from core.decoding.ranking import RankedScene
from core.topics.translation.languages import UNNAMED, named_by_files

MAX_BEAM, MAX_COST = 200, 100
SMALL_CORPORA = ("everyday", "hindi-pud")  # for which the refined decoder is the default
PLAIN_COSTS, REFINED_COSTS = (0.7, 1.5), (0.3, 3.0)

Cost = Annotated[float, Meta(ge=0, le=MAX_COST)]


class TranslationScene(RankedScene, frozen=True, kw_only=True, omit_defaults=True):
    """Parallel text, the model to train on it, and sentences to translate."""

    foreign: str | None = None  # with `english`, in place of `data`
    foreign_file: str | None = None
    english: str | None = None
    english_file: str | None = None
    corpus: str | None = None
    test: str | None = None  # held-out pairs
    test_file: str | None = None
    languages: tuple[str, str] = UNNAMED
    tokenised: bool = False  # whether texts are split at blanks alone, and keep their case
    model: Annotated[int, Meta(ge=1, le=2)] = 1
    null: bool = True
    input: str | None = None
    input_file: str | None = None
    order: Annotated[int, Meta(ge=1, le=3)] = 3  # of the language model
    beam: Annotated[int, Meta(ge=1, le=MAX_BEAM)] = 30
    decoder: Literal["plain", "refined"] | None = None
    reordering: Cost | None = None  # in nats, for each position that the decoder jumps
    null_cost: Cost | None = None  # in nats, for each word without a partner

    display_keys = (
        "input",
        "top",
        "without",
        "why_not",
        "order",
        "beam",
        "reordering",
        "null_cost",
        "input_file",
        "languages",
    )
    unused_keys = ("k",)
    training_keys = ("data", "foreign", "english")

    @property
    def is_refined(self) -> bool:
        return self.decoder == "refined" if self.decoder else self.corpus in SMALL_CORPORA

    @property
    def costs(self) -> tuple[float, float]:
        """`reordering` and `null_cost`. Each decoder has its own defaults."""
        jump, null = REFINED_COSTS if self.is_refined else PLAIN_COSTS
        return (
            jump if self.reordering is None else self.reordering,
            null if self.null_cost is None else self.null_cost,
        )

    def language_names(self, rows: Rows) -> tuple[str, str]:
        """The names that the scene gives, or else those in its text's header or its files' names."""
        if self.languages != UNNAMED:
            return self.languages
        if rows.names:
            return rows.names[0], rows.names[1]
        return named_by_files(self.data_file or self.title, self.foreign_file or "", self.english_file or "")
