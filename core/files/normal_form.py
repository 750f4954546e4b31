"""One spelling for text that looks the same."""

import re
import unicodedata

_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060]")


def plain(text: str) -> str:
    """With its accents composed, and without characters that cannot be seen."""
    return text if text.isascii() else unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def dictionary_form(text: str) -> str:
    """In lower case, with straight apostrophes and no soft hyphens."""
    return (text if text.isascii() else plain(text.replace("\u00ad", "")).replace("’", "'")).lower()
