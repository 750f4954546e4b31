"""Damaged input gives a result or a short InputError, and nothing else.

EMSTEP_FUZZ_INPUTS sets how many inputs each test tries, and EMSTEP_FUZZ_SEED which.
"""

import gzip
import json
import os
import re
import signal
import traceback
from contextlib import contextmanager
from functools import cache
from random import Random

import pytest
from msgspec import inspect

from core.base.errors import InputError
from core.cli.command import run_command
from core.files.text import read_text
from core.lessons.lesson import check_scene, parse_lesson, read_lesson
from core.lessons.opening import pasted_import
from core.registry import TOPICS
from resources import examples_path
from tests.core.mutations import NUMBERS, VALUES, as_toml, mutated, mutated_bytes, mutated_value
from tests.core.runs import first_table
from tests.core.samples import ERRORS, SAMPLES, WORDS, Sample

INPUTS = int(os.environ.get("EMSTEP_FUZZ_INPUTS", 0))
SEED = os.environ.get("EMSTEP_FUZZ_SEED", "0")
HANG_SECONDS, LONGEST_MESSAGE = 20, 1_000


@contextmanager
def no_hang():
    """A long run goes on past a hang, and says where it was."""
    if not INPUTS or not hasattr(signal, "setitimer"):
        yield
        return

    def give_up(*_):
        raise RuntimeError(f"still running after {HANG_SECONDS} s of CPU")

    signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def fuzz(usual, make, attempt, cost=1):
    """Each input has a seed of its own. One fault is kept for each place in the code.

    A long run divides its inputs by `cost`, so that the tests take about as long as each other.
    """
    faults, outcomes = {}, {"accepted": 0, "refused": 0}
    for n in range(max(INPUTS // cost, usual)):
        given = make(n, Random(f"{SEED} {n}"))
        try:
            with no_hang():
                attempt(given)
            outcomes["accepted"] += 1
            continue
        except InputError as error:
            if 0 < len(str(error)) <= LONGEST_MESSAGE and not re.search("[\0-\x1f]", str(error)):
                outcomes["refused"] += 1
                continue
            fault = error
        except Exception as error:
            fault = error
        frames = traceback.extract_tb(fault.__traceback__)
        place = next(
            f"{f.filename}:{f.lineno}" for f in reversed(frames) if "site-packages" not in f.filename
        )
        faults.setdefault(place, f"{place}, input {n}: {fault!r:.200}\n    {given!r:.700}")
    print(outcomes)
    if faults:
        pytest.fail("\n".join(faults.values()), pytrace=False)
    assert all(outcomes.values())


def run(table, folder):
    """As `emstep run` does: half the time from the file, and otherwise with a key on the command line."""
    table, words = dict(table), []
    if "iterations" not in TOPICS[table["topic"]].scene_type.unused_keys:
        table = {"iterations": 3} | table
    if (by_turns := len(repr(table)) % 4) < 2:
        key, value = table.popitem()
        words = [f"{key}={value if isinstance(value, str) else as_toml(value)}"]
    lesson = folder / "lesson.toml"
    lesson.write_text(f"scene = [{as_toml(table)}]", encoding="utf-8")
    output = run_command(str(lesson), words, 1, as_json=bool(by_turns % 2))
    if by_turns % 2:
        assert json.loads(output)["iterations"]


def samples():
    """A topic that has no sample of its own lends its first example's data."""
    own = list(SAMPLES.values())
    firsts = [first_table(topic) for topic in TOPICS if topic not in {sample.topic for sample in own}]
    return own + [Sample(table["topic"], "data", table["data"]) for table in firsts if "data" in table]


def with_text(sample, text):
    return {"topic": sample.topic, **sample.others, sample.key: text}


def test_the_samples_are_good_before_they_are_damaged(tmp_path):
    for sample in samples():
        run(with_text(sample, sample.text), tmp_path)
    assert {sample.topic for sample in samples()} == set(TOPICS) - {
        "bayes",
        "entropy",
        "slide",
    }  # They read no data.


def test_every_reader(tmp_path):
    every = samples()

    def make(n, random):
        sample = every[n % len(every)]
        return with_text(sample, mutated(sample.text, random))

    fuzz(150, make, lambda table: run(table, tmp_path))


def test_telling_which_topic_a_dropped_text_is_for():
    def attempt(text):
        for topic in map(TOPICS.get, TOPICS):
            if topic.opening.claim(text):
                topic.opening.text_keys(text)
        pasted_import(text, "coins", TOPICS).document()

    tosses = [SAMPLES["tosses"]] * 5
    fuzz(60, lambda _, random: mutated(random.choice([*samples(), *tosses]).text, random), attempt)


def test_lessons(tmp_path):
    texts = [read_text(examples_path(topic)) for topic in TOPICS]

    def attempt(text):
        for table in parse_lesson(text, tmp_path).tables:
            check_scene(table, tmp_path, TOPICS)

    fuzz(60, lambda _, random: mutated(random.choice(texts), random), attempt)


def test_bytes(tmp_path):
    def make(_, random):
        content = random.choice(samples()).text.encode(random.choice(["utf-8", "utf-8-sig", "utf-16"]))
        packed = random.random() < 0.3
        return packed, mutated_bytes(gzip.compress(content, mtime=0) if packed else content, random)

    def attempt(given):
        path = tmp_path / ("data.gz" if given[0] else "data")
        path.write_bytes(given[1])
        assert not {"\0", "\r"} & set(read_text(path))

    fuzz(30, make, attempt)


@cache
def examples(topic):
    """Without the English lists, which take a second to read."""
    lesson = read_lesson(examples_path(topic))
    small = {"words": WORDS} if topic == "spelling" else {}
    return [
        small
        | ({"errors": ERRORS} if small and "typos" not in table else {})
        | {key: str(lesson.folder / each) if key.endswith("_file") else each for key, each in table.items()}
        for table in lesson.tables
    ]


def some_value(kind, random):
    """Of a key that the example leaves out."""
    match kind:
        case inspect.UnionType():
            return some_value(kind.types[0], random)
        case inspect.LiteralType():
            return random.choice(kind.values)
        case inspect.BoolType():
            return True
        case inspect.IntType() | inspect.FloatType():
            return random.choice([*NUMBERS, 1, 2, 3, kind.le or 5] if (kind.le or 0) != 1e4 else NUMBERS)
        case inspect.StrType():
            return mutated(random.choice(samples()).text[: random.choice([12, None])], random)
        case inspect.DictType():
            return {random.choice(["a", "the", "sub", "q", "NOUN", "1"]): some_value(kind.value_type, random)}
        case inspect.ListType() | inspect.VarTupleType():
            return [some_value(kind.item_type, random)]
    return random.choice(VALUES)


def some_edit(table, random):
    line = random.choice(str(table.get("data", "1,2")).strip().split("\n"))
    start = table.get("start") if isinstance(table.get("start"), dict) else {}
    operations = {
        "add": line,
        "remove": [*range(1, random.choice([2, 3, 6, 9]))],
        "replace": {"1": line},
        "set": start,
        "fixed": [name + random.choice(["", ".1", ".a"]) for name in start],
    }
    name, value = random.choice(list(operations.items()))
    value = mutated_value(value, random) if random.random() < 0.7 else value
    return {"after": random.randrange(3), "at_e_step": random.random() < 0.5, name: value}


@cache
def keys_of(topic):
    known = TOPICS[topic]
    passed_over = {"topic", "title", "notes", "erratum", "restarts", *known.scene_type.unused_keys}
    fields = inspect.type_info(known.scene_type).fields
    return {f.name: f.type for f in fields if f.name not in passed_over and not f.name.endswith("_file")}


def test_scenes(tmp_path):
    def make(n, random):
        topic = list(TOPICS)[n % len(TOPICS)]
        table, kinds = dict(random.choice(examples(topic))), keys_of(topic)
        for _ in range(random.choice([1, 1, 2, 3])):
            key = random.choice(
                [key for key in random.choice([table, table, kinds]) if key in kinds] or ["view"]
            )
            if "edit" in kinds and random.random() < 0.25:
                table["edit"] = [some_edit(table, random) for _ in range(random.choice([1, 1, 3]))]
            elif key in table:
                table[key] = mutated_value(table.pop(key), random)
            else:
                table[key] = some_value(kinds[key], random)
        return table

    fuzz(52, make, lambda table: run(table, tmp_path))
