"""Words in addresses, in sentences and in formulas. The empty word is NULL, or a sentence's edge."""

from textwrap import wrap

from core.explain.notation import WORD_LETTERS, word

SHOWN = 24  # letters of a word in a sentence


def code(text: str) -> int:
    """An id holds a word as its spelling, so it means the same after an edit and in another run."""
    return int.from_bytes(text.encode(), "little")


def spelled(number: int) -> str:
    return number.to_bytes((number.bit_length() + 7) // 8, "little").decode()


def said(text: str) -> str:
    return f"“{text[:SHOWN]}”" if text else "NULL"


def symbol(text: str) -> str:
    return word(text or "NULL")


def in_full(sentence: str) -> str:
    """In pieces, since a formula cuts one long name short."""
    return r"\,".join(
        map(symbol, wrap(sentence, WORD_LETTERS, break_long_words=False, break_on_hyphens=False))
    )


def history_symbol(gram: tuple[int, ...]) -> str:
    """All but the last word of an n-gram."""
    return r"\,".join(symbol(spelled(each) or "<s>") for each in gram[:-1])


def last_symbol(gram: tuple[int, ...]) -> str:
    return symbol(spelled(gram[-1]) or "</s>")


def opening(words: list[str], most: int) -> str:
    return " ".join(words if len(words) <= most else [*words[:most], ".."])


def differing_part(words: list[str], others: list[str]) -> str:
    """With one word in common on each side, and dots for the rest."""
    first = max(0, _alike(words, others) - 1)
    last = len(words) - max(0, _alike(words[:first:-1], others[:first:-1]) - 1)
    before, after = [".."] if first > 0 else [], [".."] if last < len(words) else []
    return " ".join([*before, *words[first:last], *after])


def _alike(a: list[str], b: list[str]) -> int:
    """How many words they begin with in common."""
    return next((n for n, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))
