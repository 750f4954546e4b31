import re

import pytest

from core.export.tex_text import escaped


def runs(text):
    """The fonts, text, code points, direction and tag of each run in another script."""
    return re.findall(r"\\inscript" + 5 * r"\{(.*?)\}", escaped(text))


@pytest.mark.parametrize(
    ("word", "linux", "windows", "macos", "tag"),
    [
        ("कमल", "Noto Sans Devanagari", "Nirmala UI", "Devanagari Sangam MN", "deva"),
        ("বাংলা", "Noto Sans Bengali", "Nirmala UI", "Bangla Sangam MN", "beng"),
        ("தமிழ்", "Noto Sans Tamil", "Nirmala UI", "Tamil Sangam MN", "taml"),
        ("ไทย", "Noto Sans Thai", "Leelawadee UI", "Thonburi", "thai"),
        ("سلام", "Noto Sans Arabic", "Segoe UI", "Geeza Pro", "arab"),
        ("한글", "Noto Sans CJK SC", "Malgun Gothic", "Apple SD Gothic Neo", "dflt"),
        ("да", "Noto Sans", "Segoe UI", "Helvetica Neue", "dflt"),
    ],
)
def test_each_system_is_offered_a_font_with_the_script(word, linux, windows, macos, tag):
    ((fonts, text, codes, _, script),) = runs(word)
    assert {linux, windows, macos} <= set(fonts.split(","))
    assert (text, script) == (word, tag)
    assert "".join(chr(int(code, 16)) for code in codes.split(",")) == word


def test_a_phrase_that_runs_leftwards_stays_together():
    found = [(text, direction) for _, text, _, direction, _ in runs("a שלום עולם b कमल नयन")]
    assert found == [("שלום עולם", "R"), ("कमल", "L"), ("नयन", "L")]


def test_markup_between_words_of_another_script_is_still_escaped():
    assert escaped("שלום \\input{} עולם").count(r"\textbackslash{}input\{\}") == 1
