"""Changing the grammar: one probability, or its text. Other rules begin a new run."""

from collections.abc import Mapping

import numpy as np
from msgspec import structs

from core.base.notice import Notice
from core.base.rows import Rows, no_rows
from core.em import editing
from core.em.position import Position
from core.em.probabilities import with_chance
from core.em.run import START, Run
from core.em.scene import Scene
from core.topics.parsing.amending import amended
from core.topics.parsing.grammar_text import read_grammar
from core.topics.parsing.model import Parsing
from core.topics.parsing.notation.writing import write_grammar
from core.topics.parsing.rule import Rule
from core.topics.parsing.scene import ParsingScene

TYPED_DIGITS = 4


def _with_chances(run: Run, position: Position, chances: Mapping[int, float]) -> Scene:
    """A later table for the same moment replaces the earlier, so it repeats that one's entries."""
    model = run.model_as(Parsing, position)
    earlier = [edit.set for edit in run.edits_at.get(position.moment, []) if edit.set]
    if position.moment == START:
        earlier = [editing.start_of(run).get("start", {})]
    table = {key: value for each in earlier for key, value in each.get("rules", {}).items()}
    return editing.edited(
        run, position, set={"rules": table | {model.grammar.keys[r]: p for r, p in chances.items()}}
    )


def with_probability(run: Run, position: Position, r: int, value: float) -> Scene:
    model = run.model_as(Parsing, position)
    siblings = list(model.grammar.of(model.grammar.rules[r].left))
    chances, is_fixed = run.state(position).params["rules"][siblings], model.is_fixed[siblings]
    if model.is_excerpt:  # The rules that are left out make room too, as one more sibling.
        chances, is_fixed = np.append(chances, max(0, 1 - chances.sum())), np.append(is_fixed, False)
    changed = with_chance(chances, is_fixed, siblings.index(r), value)[: len(siblings)]
    return _with_chances(run, position, dict(zip(siblings, changed.tolist(), strict=True)))


def rescaled(run: Run, position: Position) -> Scene:
    """Each symbol's rules sum to 1; in an excerpt, only those that summed to more."""
    model, chances = run.model_as(Parsing, position), run.state(position).params["rules"]
    grammar, changed = model.grammar, dict[int, float]()
    for siblings in (list(grammar.of(left)) for left in dict.fromkeys(rule.left for rule in grammar.rules)):
        total = chances[siblings].sum()
        if total > 1 + 1e-9 or (total < 1 - 1e-9 and not model.is_excerpt):
            shares = chances[siblings] / total if total else np.full(len(siblings), 1 / len(siblings))
            changed |= zip(siblings, shares.tolist(), strict=True)
    return _with_chances(run, position, changed)


def with_fixed_toggled(run: Run, position: Position, r: int) -> Scene:
    model = run.model_as(Parsing, position)
    fixed = set(np.flatnonzero(model.is_fixed).tolist()) ^ {r}
    return editing.edited(
        run, position, fixed=[f"rules.{model.grammar.keys[each]}" for each in sorted(fixed)]
    )


def text_at(run: Run, position: Position) -> str:
    """The scene's own text while that is still the grammar, else the present one to a few digits."""
    scene = run.scene_as(ParsingScene)
    edited = any(edit.set for edit in run.edits if edit.moment <= position.moment)
    if scene.grammar is not None and position.stop < 2 and not scene.start and not edited:
        return scene.grammar
    return write_grammar(
        run.model_as(Parsing, position).grammar.rules,
        run.state(position).params["rules"].tolist(),
        TYPED_DIGITS,
    )


def begins_anew(run: Run, text: str) -> bool:
    return tuple(read_grammar(text).rules) != tuple(run.model_as(Parsing).grammar.rules)


def typed(run: Run, position: Position, text: str) -> Scene:
    """In mid-run, a symbol whose rules read as they were shown stays exact."""
    model, read = run.model_as(Parsing, position), read_grammar(text)
    if position.moment == START or begins_anew(run, text):
        kept = {"rules", *(f"rules.{name}" for rule in read.rules for name in (rule, rule.left))}
        edits = [
            structs.replace(edit, after=0, at_e_step=False)
            for edit in run.edits
            if edit.moment <= position.moment and edit.changes_rows
        ]
        keys = dict.fromkeys(["grammar_file", "treebank", "treebank_file"])
        return structs.replace(
            run.scene_as(ParsingScene),
            grammar=text,
            **keys,
            start={},
            edit=edits,
            erratum="",
            fixed=[entry for entry in model.parameters.fixed if entry in kept],
        )
    shown = [float(f"{chance:.{TYPED_DIGITS}g}") for chance in run.state(position).params["rules"].tolist()]
    touched = {
        rule.left for rule, old, new in zip(read.rules, shown, read.chances, strict=True) if old != new
    }
    changed = {r: read.chances[r] for r, rule in enumerate(read.rules) if rule.left in touched}
    return _with_chances(run, position, changed) if changed else run.scene


def with_word(run: Run, position: Position, word: str, tag: str) -> tuple[str, Notice]:
    """The grammar's text with a rule for this word, which gets an even share; and what that changes."""
    grammar, chances = run.model_as(Parsing, position).grammar, run.state(position).params["rules"].copy()
    siblings, rule, rules = list(grammar.of(tag)), Rule(tag, (word,), (True,)), list(grammar.rules)
    n, place = len(siblings), siblings[-1] + 1
    chances[siblings] *= n / (n + 1)
    rules.insert(place, rule)
    wanted = dict(zip(rules, np.insert(chances, place, 1 / (n + 1)).tolist(), strict=True))
    text = amended(run.scene_as(ParsingScene).grammar, wanted, rule)
    others = f"{tag[:20]}'s other {'rule is' if n == 1 else 'rules are'} multiplied by {n}/{n + 1}"
    return text, Notice("edited", f"Added {tag[:20]} → {word[:30]} with probability 1/{n + 1}, so {others}.")


def worker_run(run: Run, position: Position, line: str | None) -> tuple[Scene, Rows]:
    """A run for a worker, which parses this line, or else the test, with the grammar as it is here."""
    scene, model = run.scene_as(ParsingScene), run.model_as(Parsing, position)
    params = run.state(position).params
    as_read = np.array_equal(params["rules"], model.validate({"rules": model.written})[0]["rules"])
    start = {} if as_read else model.parameters.as_start(params)  # Naming every rule of a treebank is slow.
    keys = {
        key: getattr(scene, key) for name in ("grammar", "treebank", "test") for key in (name, f"{name}_file")
    }
    keys |= {
        "corpus": scene.corpus,
        "top": max(2, scene.top),
        "tokenised": scene.tokenised,
        "test_words": scene.test_words,
        "rescale": scene.rescale,
        "excerpt": model.is_excerpt,
        "plain": scene.plain,
    }
    task = type(scene)(
        topic=scene.topic, input=line, prepare="test" if line is None else "input", **(keys | start)
    )
    return task, structs.replace(no_rows(), sources=run.rows.sources, attached=run.rows.attached)
