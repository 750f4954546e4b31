"""A slide's Markdown and TeX."""

import pytest

from core.slides.blocks import Images, Paragraph, Span, Table
from core.slides.formulas import with_formulas, without_tex
from core.slides.markdown import MAX_CHARACTERS, read_slide
from core.slides.maths import Fraction, Group, Scripts, Symbol
from core.slides.tex import read_tex
from tests.core.slides.texts import FORMULAS, damaged_slides


def problems(text):
    return [str(problem) for problem in read_slide(text).problems]


def test_textbook_formulas_are_read():
    assert [(source, found) for source in FORMULAS if (found := read_tex(source)[1])] == []


def test_an_argument_without_braces_is_one_token():
    half = Group((Fraction(Symbol("1"), Symbol("2")),))
    assert read_tex(r"\frac12x^34")[0].items == (half, Scripts(Symbol("𝑥"), None, Symbol("3")), Symbol("4"))


def test_alphabets():
    tree, _ = read_tex(
        r"h\Sigma\epsilon\mathbf x\boldsymbol\mu\bm\Sigma\mathcal L\mathcal N\mathbb R\mathbb1"
    )
    assert "".join(symbol.text for symbol in tree.items) == "ℎΣ𝜖𝐱𝝁𝚺ℒ𝒩ℝ𝟙"


@pytest.mark.parametrize("text", ["$5 and $10", "from $5,$10", "5 $ or 10 $", "US$ 5", "`$x$`"])
def test_prices_stay_text(text):
    assert with_formulas(text) == [text]
    assert not problems(text)


@pytest.mark.parametrize("text", ["$5 buys $x$", r"\$5 buys \(x\)", "$5 buys $ x $"])
def test_a_formula_beside_a_price(text):
    assert with_formulas(text) == ["$5 buys ", Group((Symbol("𝑥"),))]


def test_a_title_for_a_menu():
    assert without_tex(r"Is $\theta_A \le \frac{1}{n+1}$?") == "Is θ_A ≤ 1/(n+1)?"


def test_pauses_and_rows_are_steps():
    slide = read_slide(
        "1. a\n---\n---\n2. b\n\\begin{align*} x &= 1 \\\\ &= 2 \\\\ \\end{align*}\n---\nc\n---\n"
    )
    assert [(block.step, block.marker) for block in slide.blocks] == [(0, "1."), (1, "2."), (1, ""), (3, "")]
    assert slide.steps == 4
    assert read_slide(r"$$f = \begin{cases} 1 \\ 2 \end{cases}$$").steps == 1


def test_a_bar_in_a_formula_parts_no_cells():
    table = read_slide("| $P(a|b)$ | c |\n|--:|---|\n| 1 | 2 |").blocks[0].content
    assert isinstance(table, Table)
    assert (table.aligns, table.rows[0][1]) == ((1, 0), (Span("c", "bold"),))


def test_html_and_links_are_text():
    (block,) = read_slide("<img src=a.png> [here](https://example.org)").blocks
    assert block.content == Paragraph((Span("<img src=a.png> "), Span("here")))


def test_an_image_has_its_line():
    block = read_slide("$$a\nb$$\n\ntext\n![x](<a b.png>) ![y](घर.png)").blocks[-1]
    assert isinstance(block.content, Images)
    assert [(each.name, each.line) for each in block.content.images] == [("a b.png", 5), ("घर.png", 5)]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("a\n\n$$x\n+ \\foo$$", "line 4: the typesetter lacks \\foo"),
        ("$$a\nb$$\n- $\\frac{a}{b$", "line 3: } is missing"),
        (r"\begin{tikzpicture}\end{tikzpicture}", "lacks the environment tikzpicture"),
        ("a\n$\\alpha", "line 2: a formula is not closed"),
        ("$\frac{a}{b}$", "a backslash was lost"),
        ("$a = \theta$", "a backslash was lost"),
        ("![a](my file.png)", "if its name has a blank"),
        ("$" + "{" * 2000 + "$", "nested 30 deep"),
        ("$" + "\\hat" * 1000 + "$", "nested 30 deep"),
        ("$" + "\\text{" * 900 + "$", "nested 30 deep"),
        ("$" + "a\\\\" * 40 + "a$", "40 rows"),
        ("$" + "a" * 801 + "$", "800 signs"),
        (">" * 3000, "nested 6 deep"),
        ("![a](a.png)" * 9, "8 images"),
        ("a" * (MAX_CHARACTERS + 1), "6,000 characters"),
    ],
    ids=range(15),
)
def test_a_fault_is_named(text, said):
    assert said in problems(text)[0]


def test_damaged_text_raises_nothing():
    for text in damaged_slides(200):
        slide = read_slide(text)
        assert all(block.step < slide.steps for block in slide.blocks)
        assert all(0 < (problem.line or 1) <= text.count("\n") + 1 for problem in slide.problems)
