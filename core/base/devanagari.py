"""Hindi and Marathi in Latin letters, or in a variant spelling, read as the words that some data has."""

import re
import unicodedata
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from difflib import SequenceMatcher
from functools import cached_property
from heapq import heappop, heappush
from itertools import chain, islice, repeat
from math import log

from core.base.caching import cached_on_first
from core.base.script import transliterated

# Latin letters, and what they may stand for: the usual reading first, and a * for each step less likely.
# Capitals and dots are ITRANS's. A vowel is its sign here; _ is nothing.
_CONSONANTS = """
    k क|kh ख|g ग|gh घ|ch च छ* चछ** क** श**|chh छ चछ*|Ch छ|cch चछ|cchh चछ|j ज|jh झ|z ज झ*|t त ट|th थ ठ त** ट**
    |d द ड|dh ध ढ ड**|T ट|Th ठ|D ड|Dh ढ|.D ड|.Dh ढ|n न ण ं|N ण|p प|ph फ|f फ|b ब|bh भ|m म
    |mb ंब|mbh ंभ|mp ंप|y य|yu यो*|r र ड* ढ**|rh ढ
    |l ल ळ|L ळ|v व|w व|sh श ष|Sh ष|shh ष|s स ज** श** ष**|h ह ः* _***|q क|c क स*|ck क|x कष कस
    |gy जञ गय|GY जञ|dny जञ|j~n जञ|M ं|.n ं|.m ं|.N ं|~N ं|~n ं|H ः|tion शन|ture चर
"""
_VOWELS = """
    a _ ा* े*** ै*** ॉ***|aa ा|A ा|i ि ी* ाइ***|ii ी|ee ी|I ी|u ु ू* _*** यू***|uu ू|oo ू ु*|U ू
    |e े ै** _** ि*** ी***
    |ai ै ाई* ाइ* ाय* ई* े**|ei े ै*|ay े**|ae ै* ए*|ey े*|ea ी**|o ो ॉ* ौ** _***
    |au ौ ाउ* ाऊ*|ou ौ* ू**|RRi ृ|R^i ृ|ri ृ|ru ृ*
    |y ी** ि**|ye ए|yi ई|yee ई|aye ए|ayi ई|ayee ई|eh _ह*
"""
_LETTER_OF = dict(zip("_ािीुूृेैोौॉ", "अआइईउऊऋएऐओऔऑ", strict=True))
# Pronouns that are not said as they are written. No sentence begins with में.
_PRONOUNS = {"wo": "वह", "vo": "वह", "woh": "वह", "voh": "वह", "ye": "यह", "yeh": "यह"}
_OPENERS = _PRONOUNS | dict.fromkeys(("me", "mein", "mei"), "मैं")
# Forms of "you", by how polite they are.
_POLITE = {
    "तू": "आप", "तुम": "आप", "तूने": "आपने", "तुमने": "आपने", "तुझे": "आपको", "तुम्हें": "आपको", "तुमको": "आपको",
    "तुमसे": "आपसे", "तेरा": "आपका", "तेरी": "आपकी", "तेरे": "आपके", "तुम्हारा": "आपका", "तुम्हारी": "आपकी",
    "तुम्हारे": "आपके",
}  # fmt: skip
# What one step less likely is worth: a word must be e³ times as common to make up for it.
_STEP_IN_NATS = 3
LONGEST_WORD, SAMPLE = 30, 2_000

_OWN = "[\u0900-\u0963\u0971-\u097f\u200c\u200d]"
_WORD = re.compile(
    rf"{_OWN}+|(?<![\w'’])(?:[A-Za-z]|(?<=[a-zAIU])\.[nNmD](?![a-z]{{4}})|~[nN]|\^i)+(?![\w'’])"
)
_VARIANTS = str.maketrans({"़": "", "ँ": "ं", "\u200c": "", "\u200d": ""})
_NASAL = re.compile("[ङञणन]्(?=[क-घच-झट-ढत-ध])|म्(?=[प-भ])")
# The endings of number, gender, case and tense, in each script.
_ENDING = re.compile("(?:(?<=..)|(?<=आ))(?:[ेूोएऊओ]ं?ग|[तनय]|[िइ]य)?[ािीेोूंएईओइ]+$")
_LATIN_ENDING = re.compile("(?<=..)(?:(?:y?e|u|oo|o)n?g|[tny]|iy)?(?:[aeio]+|[eo]n)$")


def _readings(table: str) -> dict[str, list[tuple[str, int]]]:
    entries = map(str.split, table.split("|"))
    return {latin: [(own.rstrip("*"), own.count("*")) for own in owns] for latin, *owns in entries}


_CONSONANT_READINGS, _VOWEL_READINGS = _readings(_CONSONANTS), _readings(_VOWELS)


def folded(word: str) -> str:
    """The same with or without a nukta, for each way to write a nasal, and for गये and गए."""
    word = _NASAL.sub("ं", unicodedata.normalize("NFD", word).translate(_VARIANTS))
    return re.sub("(?<=[^्\n])य([ेी])", lambda glide: _LETTER_OF[glide[1]], word)


def _pieces(latin: str, at: int, after_consonant: bool) -> Iterator[tuple[int, str, int, bool]]:
    """The next readings: where each ends, its letters, its cost, and whether a vowel may join it."""
    for end in range(min(at + 4, len(latin)), at, -1):
        piece = latin[at:end]
        for own, cost in _CONSONANT_READINGS.get(piece, ()):
            splits_aspirate = piece == "h" and at > 0 and latin[at - 1] in "kgcjtdpbs"
            yield end, own.strip("_"), cost + splits_aspirate, own not in "ंः_"
        for own, cost in _VOWEL_READINGS.get(piece, ()):
            if end == len(latin) and piece in ("a", "i", "u"):  # At the end, a vowel is long.
                cost = {"_": 1, "ि": 0, "ा": 0, "ी": 0, "ू": 0}.get(own, cost)
            if not after_consonant:
                own = _LETTER_OF.get(own[0], own[0]) + own[1:]
            elif own[0] in "एई" and piece[0] == "y":
                continue
            yield end, own.strip("_"), cost, False


def _readings_of(latin: str, keys: list[str]) -> Iterator[tuple[int, str]]:
    """The sorted keys that it may stand for, with their costs, cheapest first."""
    most, seen = min(6, 1 + len(latin)), set()
    queue = [(0, 0, "", False)]
    while queue:
        cost, at, key, after_consonant = heappop(queue)
        if (at, key, after_consonant) in seen:
            continue
        seen.add((at, key, after_consonant))
        place = bisect_left(keys, key)
        if place == len(keys) or not keys[place].startswith(key):
            continue
        if at == len(latin) and keys[place] == key:
            yield cost, key
        steps = [*_pieces(latin, at, after_consonant), (at, "ं", 1, False)]  # A nasal often goes untyped.
        if after_consonant:  # A doubled consonant is typed once, or a single one twice.
            steps.append((at, key[-1], 2, True))
            if latin[at : at + 1] == latin[at - 1]:
                steps.append((at + 1, "", 1, True))
        for end, own, more, joins in steps:
            if cost + more <= most:
                heappush(queue, (cost + more, end, key + own, joins))


def _as_typed(latin: str) -> str:
    """Capitals count only where they can be ITRANS's: not the first, and not under Caps Lock."""
    return latin.lower() if latin.isupper() or latin.istitle() else latin


def letter_by_letter(latin: str) -> str:
    """The plain reading: kaman is कमन."""
    latin, word, at, after_consonant = _as_typed(latin), "", 0, False
    while at < len(latin):
        plain = (piece for piece in _pieces(latin, at, after_consonant) if not piece[2])
        if (piece := next(plain, None)) is None:
            return letter_by_letter(latin.lower()) if latin != latin.lower() else latin
        at, own, _, joins = piece
        if joins:
            own = own if own[0] == "ं" else ("्" if after_consonant else "") + "्".join(own)
        word, after_consonant = word + own, joins
    return _NASAL.sub("ं", re.sub("ि$", "ी", word))


class Devanagari:
    """Some data's words, perhaps with counts. Unless most are in Devanagari, it changes nothing."""

    def __init__(self, words: Collection[str], counts: Iterable[float] = ()) -> None:
        sample = [word for word in islice(words, 0, None, 1 + len(words) // SAMPLE) if word[:1].isalpha()]
        self.is_used = 2 * sum(bool(re.match(_OWN, word)) for word in sample) > len(sample)
        self._words = dict(zip(words, chain(counts, repeat(1)), strict=False)) if self.is_used else {}

    def read(
        self, text: str, *, strict: bool = False, keeps_latin: bool = False, inflects: bool = False
    ) -> str:
        """A word that the data has stays. Latin that matches nothing is read letter by letter, or else kept.

        `strict` takes no liberty that would hide a misspelling. With `inflects`, another form will do.
        """
        kept = self._within_compounds(text)

        def respelled(found: re.Match[str]) -> str:
            typed = found[0]
            spellings = typed, typed.lower(), unicodedata.normalize("NFC", typed)
            if found.start() in kept or self._words.keys() & spellings or len(typed) > LONGEST_WORD:
                return typed
            if not typed.isascii():
                return typed if strict else self._variant(typed) or (inflects and self._form(typed)) or typed
            is_first = not text[max(0, found.start() - 3) : found.start()].strip()
            pronoun = (_OPENERS if is_first else _PRONOUNS).get(typed.lower(), "")
            if pronoun and pronoun in self._words:
                return pronoun
            word = self.match(typed, strict)
            if not word and inflects and (is_first or not typed.istitle()):
                word = self._form(typed)
            return word or (typed if keeps_latin else letter_by_letter(typed))

        return _WORD.sub(respelled, text) if self.is_used else text

    @cached_property
    def _compounds(self) -> list[str]:
        """The data's words that would be read in parts, such as e-mail and B.A."""
        return [word.lower() for word in self._words if (part := _WORD.search(word)) and part[0] != word]

    def _within_compounds(self, text: str) -> set[int]:
        lowered = text.lower()
        return {
            place
            for word in self._compounds
            if word in lowered
            for found in re.finditer(rf"(?i)(?<!\w|{_OWN}){re.escape(word)}(?!\w|{_OWN})", text)
            for place in range(*found.span())
        }

    @cached_on_first(4_096)
    def match(self, latin: str, strict: bool = False) -> str:
        """The likeliest word for these letters, if there is any."""
        found = [
            (_STEP_IN_NATS * cost + extra - log(self._count(word)), word)
            for extra, typed in enumerate(dict.fromkeys([_as_typed(latin), latin.lower(), latin]))
            for cost, key in _readings_of(typed, self._keys)
            if not (strict and cost)
            for word in self._by_key[key]
        ]
        return min(found)[1] if found else ""

    def _count(self, word: str) -> float:
        return max(1, self._words[word])

    @cached_property
    def _by_key(self) -> dict[str, list[str]]:
        """Without the virama, since Latin letters leave out an unsaid a too."""
        words = [word for word in self._words if re.fullmatch(f"{_OWN}+", word)]
        by_key = defaultdict(list)
        for key, word in zip(folded("\n".join(words)).replace("्", "").split("\n"), words, strict=False):
            by_key[key].append(word)
        return dict(by_key)

    @cached_property
    def _keys(self) -> list[str]:
        return sorted(self._by_key)

    def _variant(self, typed: str) -> str:
        alike = self._by_key.get(folded(typed).replace("्", ""), [])
        return max((word for word in alike if folded(word) == folded(typed)), key=self._count, default="")

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        by_stem = defaultdict[str, list[str]](list)
        for key, words in self._by_key.items():
            by_stem[_ENDING.sub("", key)] += words
        return dict(sorted(by_stem.items()))

    @cached_on_first(4_096)
    def _form(self, typed: str) -> str:
        """Of the words with the same stem, the most alike."""
        familiar = _FAMILIAR.match(typed) if typed.isascii() else typed
        if familiar in _POLITE and _POLITE[familiar] in self._words:
            return _POLITE[familiar]
        if typed.isascii():
            latin = typed.lower()
            stem = _LATIN_ENDING.sub("", latin)
            stem = next((key for cost, key in _readings_of(stem, list(self._by_stem)) if cost < 2), "")
        else:
            latin, stem = transliterated(typed), _ENDING.sub("", folded(typed).replace("्", ""))

        def likeness(word: str) -> tuple[bool, float, float]:
            other = transliterated(word)
            return (
                (other[-1] in "aeiou") == (latin[-1] in "aeiou"),
                SequenceMatcher(None, other, latin).ratio(),
                self._count(word),
            )

        return max(self._by_stem.get(stem, []), key=likeness, default="")


_FAMILIAR = Devanagari(_POLITE)
