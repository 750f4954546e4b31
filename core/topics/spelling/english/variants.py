"""British and American spellings of one word."""

import re
from collections.abc import Collection, Container

from core.topics.spelling.english.files import british_and_american

# What British spelling has, and American has in its place. A look behind keeps short words out.
_DIFFERENCES = (
    (r"our(?<=\w{5})", "or"),
    (r"ys(?<=\w{5})(?=e|ing)", "yz"),
    (r"is(?<=\w{5})(?=e|ing|a[bt])", "iz"),
    (r"re(?<=\w\w[btg]re)(?=s?$)", "er"),
    (r"ll(?<=\w\w[aeio]ll)(?=ed|ing|[eo]r|ous|ist)", "l"),
    (r"oeuvr(?=ed|ing|ab)", "euver"),
    (r"oeuvre", "euver"),
    (r"ogu(?<=talogu)(?=ed|ing|er)", "og"),
    (r"ae(?=\w{3})", "e"),
    (r"oe(?=[aistu]\w)", "e"),
    (r"fence", "fense"),
    (r"sulph", "sulf"),
    (r"moul(?=[dt])", "mol"),
    (r"plough", "plow"),
    (r"pyjama", "pajama"),
    (r"moustach", "mustach"),
    (r"sceptic", "skeptic"),
)
_ANY_DIFFERENCE = re.compile("|".join(british for british, _ in _DIFFERENCES))
_RULES = [(re.compile(british), american) for british, american in _DIFFERENCES]
_IZE = re.compile(r"iz(?<=\w{5})(?<!siz|eiz)(?<!priz)(?=e[drs]?s?$|ing|ation|able)")


def variants(listed: Collection[str], american: Container[str]) -> list[tuple[str, str]]:
    """Pairs of a British and an American spelling.

    The rules would also pair scoured with scored, so they are trusted only for a spelling that is not listed.
    """
    respelled = ((word, _americanised(word)) for word in filter(_ANY_DIFFERENCE.search, listed))
    found = [(word, other) for word, other in respelled if other in american and other not in listed]
    return list(dict.fromkeys([*british_and_american(), *found]))


def ise_variants(listed: Collection[str]) -> list[tuple[str, str]]:
    """Any verb in -ize may be written with -ise, though not the other way round."""
    respelled = ((_IZE.sub("is", word), word) for word in listed if "iz" in word)
    return [(british, word) for british, word in respelled if british not in listed]


def _americanised(word: str) -> str:
    for british, american in _RULES:
        word = british.sub(american, word)
    return word
