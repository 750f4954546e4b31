"""What the indices in a notebook on Parsing stand for."""

from core.notebooks.calls import Call, Legend
from core.topics.parsing.explain.numbers import ParsingNumbers


def legend(numbers: ParsingNumbers, _: Call) -> Legend:
    grammar = numbers.model.grammar
    return {
        "Symbols (any higher ones are helpers, for parts of long rules)": grammar.symbols,
        "Rules r (any higher ones are for helpers and chains)": [rule.shown for rule in grammar.rules],
    }
