"""Contractions, which the web's counts split in two and so all but lack."""

from collections.abc import Mapping

# Each ending, the word that it stands for, and the words that take it.
_ENDINGS = (
    ("n't", "not", "do does did is are was were has have had could should would must need might"),
    ("'m", "am", "i"),
    ("'re", "are", "you we they who what"),
    ("'s", "is", "it he she that there here what who where how"),
    ("'s", "us", "let"),
    ("'ve", "have", "i you we they who could should would must might"),
    ("'ll", "will", "i you we they he she it that there who"),
    ("'d", "would", "i you we they he she it that there who"),
)
EXPANSIONS = {
    "can't": ("can", "not"),
    "won't": ("will", "not"),
    "shan't": ("shall", "not"),
    "ain't": ("is", "not"),
    **{host + ending: (host, word) for ending, word, hosts in _ENDINGS for host in hosts.split()},
}
# Left out of the list: as typed, each is nearly always a contraction that lost its apostrophe.
LOOKALIKES = ("cant", "wont", "hes", "shes", "whats", "heres", "wheres", "whos", "theres")
# The subtitles' list has lost most or all of these, so each is counted by one like it.
_COUNTED_BY = {
    "i'm": "we're",
    "you're": "we're",
    **{f"i{ending}": f"we{ending}" for ending in ("'ve", "'ll", "'d")},
    **{f"{host}'ve": "would've" for host in ("could", "should", "must", "might")},
    **{f"{host}{ending}": f"it{ending}" for host in ("that", "there") for ending in ("'ll", "'d")},
    "what're": "who're",
}


def contraction_counts(subtitles: Mapping[str, float], web: Mapping[str, float]) -> dict[str, float]:
    """On the subtitles' scale. I'm is to I as we're is to we."""
    counts = {word: subtitles[word] for word in EXPANSIONS if word not in _COUNTED_BY}
    for word, like in _COUNTED_BY.items():
        counts[word] = round(counts[like] * web[EXPANSIONS[word][0]] / web[EXPANSIONS[like][0]])
    return counts


def dropped_apostrophes() -> str:
    """Invented misspellings: codespell lists few of these, though no slip is commoner."""
    return "".join(f"""{word.replace("'", "")}->{word}\n""" for word in EXPANSIONS)
