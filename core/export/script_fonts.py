"""LaTeX for text in a script that its own fonts lack, on whichever system the file is typeset."""

import unicodedata

# By the first word of a letter's Unicode name. Linux has Noto's fonts, which are named after their scripts.
_WINDOWS = {
    "Nirmala UI": "Bengali Devanagari Gujarati Gurmukhi Kannada Malayalam Oriya Sinhala Tamil Telugu",
    "Leelawadee UI": "Khmer Lao Thai",
    "Ebrima": "Ethiopic Tifinagh",
    "Gadugi": "Canadian Cherokee",
    "Microsoft Himalaya": "Tibetan",
    "Myanmar Text": "Myanmar",
    "MV Boli": "Thaana",
}
_SANGAM = "Devanagari Gujarati Gurmukhi Khmer Lao Malayalam Sinhala Tamil Telugu"
_MACOS = {
    "Arabic": "Geeza Pro",
    "Bengali": "Bangla Sangam MN",
    "Canadian": "Euphemia UCAS",
    "Ethiopic": "Kefa",
    "Hebrew": "Arial Hebrew",
    "Thai": "Thonburi",
    "Tibetan": "Kailasa",
    **{script: f"{script} Sangam MN" for script in _SANGAM.split()},
}
_NOTO = {"Canadian": "Noto Sans Canadian Aboriginal", "Tibetan": "Noto Serif Tibetan"}
_EAST_ASIAN = (
    *("Noto Sans CJK SC", "Microsoft YaHei", "Yu Gothic", "Malgun Gothic"),
    *("PingFang SC", "Hiragino Sans", "Apple SD Gothic Neo", "Droid Sans Fallback"),
)
_MANY_SCRIPTS = (
    "Noto Sans",
    "Segoe UI",
    "Helvetica Neue",
    "DejaVu Sans",
    "Segoe UI Symbol",
    "Arial Unicode MS",
)

# LuaTeX joins and reorders letters only if it is given their script's OpenType tag.
_TAGS = {
    "Arabic": "arab",
    "Bengali": "beng",
    "Devanagari": "deva",
    "Gujarati": "gujr",
    "Gurmukhi": "guru",
    "Hebrew": "hebr",
    "Kannada": "knda",
    "Khmer": "khmr",
    "Lao": "lao",
    "Malayalam": "mlym",
    "Myanmar": "mymr",
    "Oriya": "orya",
    "Sinhala": "sinh",
    "Syriac": "syrc",
    "Tamil": "taml",
    "Telugu": "telu",
    "Thaana": "thaa",
    "Thai": "thai",
    "Tibetan": "tibt",
}

# \inscript{fonts}{text}{code points}{L or R}{tag}. A search for a missing font is slow, so each is made once.
INSCRIPT = r"""\makeatletter
\ifPDFTeX % It has no fonts for other scripts, and prints code points. Use XeLaTeX for the letters.
  \providecommand\inscript[5]{{\footnotesize\ttfamily[#3]}}
\else % The first font that is installed and has every letter is used.
  \ifXeTeX \TeXXeTstate=1 \fi
  \providecommand\inscript[5]{\leavevmode{\@tempswafalse
    \@for\script@name:=#1\do{\if@tempswa\else\script@try{#3}{#5}\fi}%
    \if@tempswa \script@font\if R#4\script@leftwards{#2}\else#2\fi\else\footnotesize\ttfamily[#3]\fi}}
  \def\script@try#1#2{\@ifundefined{script@no\script@name}{\IfFontExistsTF{\script@name}{%
    \font\script@font="\script@name\ifLuaTeX:mode=harf;script=#2\fi" at \f@size pt \@tempswatrue
    \@for\script@code:=#1\do{\iffontchar\script@font\expandafter"\script@code\relax\else\@tempswafalse\fi}%
    }{\global\@namedef{script@no\script@name}{}}}{}}
  \ifXeTeX \def\script@leftwards#1{\beginR#1\endR} \else \def\script@leftwards#1{{\textdir TRT #1}} \fi
\fi
\makeatother"""


def _script(letter: str) -> str:
    return unicodedata.name(letter, "Latin").split()[0].title()


def fonts_for(letter: str) -> list[str]:
    """Those that are made for its script, on Linux, Windows and macOS."""
    if unicodedata.east_asian_width(letter) in ("W", "F", "H"):
        return list(_EAST_ASIAN)
    script = _script(letter)
    if script in ("Latin", "Greek", "Cyrillic") or not letter.isalpha():
        return []
    windows = (font for font, scripts in _WINDOWS.items() if script in scripts.split())
    return [_NOTO.get(script, f"Noto Sans {script}"), *windows, *filter(None, [_MACOS.get(script)])]


def is_right_to_left(text: str) -> bool:
    return any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text)


def in_script(text: str) -> str:
    """`text` has none of TeX's special characters."""
    letters = [letter for letter in text if unicodedata.category(letter) != "Cf"]  # Joiners need no glyph.
    fonts = dict.fromkeys([*(font for letter in letters for font in fonts_for(letter)), *_MANY_SCRIPTS])
    codes = ",".join(f"{ord(letter):04X}" for letter in letters)
    direction, tag = "R" if is_right_to_left(text) else "L", _TAGS.get(_script(text[0]), "dflt")
    return rf"\inscript{{{','.join(fonts)}}}{{{text}}}{{{codes}}}{{{direction}}}{{{tag}}}"
