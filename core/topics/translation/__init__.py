"""Translation: IBM Models 1 and 2 by EM, a language model, and a beam decoder."""

from core.topics import Topic
from core.topics.translation.asking import answers, stages
from core.topics.translation.model import Translation
from core.topics.translation.reading import (
    SIDE_KEYS,
    in_use,
    later_pairs,
    link_count,
    opened,
    read,
    read_added,
    recognises,
)
from core.topics.translation.scene import TranslationScene
from core.topics.translation.search_numbers import TranslationNumbers

DECODER_KEYS = ("input", "top", "without", "why_not", "order", "beam", "reordering", "null_cost")

TOPIC = Topic(
    scene_type=TranslationScene,
    row_noun="pair",
    read=read,
    read_added=read_added,
    write=lambda rows: "".join(f"{pair}\n" for pair in rows.values),
    model=Translation,
    numbers=lambda _: TranslationNumbers,
    display_keys=(*DECODER_KEYS, "input_file", "languages"),
    reading_keys=(*SIDE_KEYS, "tokenised"),
    in_use=in_use,
    seeded=False,
    start_follows_rows=False,
    cost=lambda _, rows: link_count(rows) / 3,
    shape=lambda scene, _: later_pairs(scene),
    opened=opened,
    suffixes=(".csv", ".tsv"),
    recognises=recognises,
    borrowed_keys=("data", "foreign", "english"),
    unused_keys=("k",),
    stages=stages,
    answers=answers,
)
