"""What the topics share: two pages, on which each row opens its tab."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from core.em.scene import TEXTBOOK
from core.explain.textbook import BY_TOPIC
from gui.frame.headline import MARGIN
from gui.frame.prose import draw_fitted
from gui.picture.controls import choices, choices_width, icon_button
from gui.picture.fonts import wrapped
from gui.picture.marks import Style
from gui.picture.picture import Picture, Target
from gui.picture.rect import Rect
from gui.picture.theme import FINGER
from gui.views.pager import STEP, Scroll

TITLE, HEADER, NAME, WIDEST, TALLEST = 3.3, 1.7, 7.4, 78, 5.2  # in units
LEAST_ROW, FOOT = 4, 2.4  # where the rows scroll

Row = tuple[str, str, str, str, str]  # three phrases, then two formulas


class Overview(NamedTuple):
    """One page: a table of the lectures' topics of one family."""

    label: str
    title: str
    headings: tuple[str, str, str, str]
    letters: tuple[str, str]  # before the two formulas
    rows: dict[str, Row]  # by topic


EM = Overview(
    "EM",
    "Guess what is hidden, count, and divide",
    ("Seen", "Hidden", "Estimated", "The two steps"),
    ("E", "M"),
    {
        "coins": (
            "Tosses", "Which coin", "Each coin's bias and share",
            r"E(z_{ij})=w_j\,P(x_i\,|\,p_j)\,/\,P(x_i)",
            r"p_j=\sum_i h_i\,E(z_{ij})\,/\,\sum_i n_i\,E(z_{ij})",
        ),
        "points": (
            "Points", "Which cluster or line", "Means, spreads and weights",
            r"r_{ij}=w_j\,N(x_i\,|\,μ_j,Σ_j)\,/\,P(x_i)",
            r"μ_j=\sum_i r_{ij}\,x_i\,/\,\sum_i r_{ij}",
        ),
        "pixels": (
            "Pictures", "Which template", "Each pixel's chance",
            r"r_{ij}=w_j\,P(x_i\,|\,μ_j)\,/\,P(x_i)",
            r"μ_{jd}=\sum_i r_{ij}\,x_{id}\,/\,\sum_i r_{ij}",
        ),
        "automaton": (
            "Strings", "The path of states", "Each arc's probability",
            r"C(a)=\sum_S P(S\,|\,W)\,n(a,S)",
            r"P(a)=C(a)\,/\,\sum_{a'} C(a')",
        ),
        "spelling": (
            "Typos", "The word meant", "Confusion matrices",
            r"P(W\,|\,T)=P(W)\,P(T\,|\,W)\,/\,P(T)",
            r"P_{\text{sub}}(x,y)∝\text{sub}(x,y)\,/\,\text{count}(x)",
        ),
        "parsing": (
            "Sentences", "The tree", "Each rule's probability",
            r"C(r)=\sum_T P(T\,|\,s)\,n(r,T)",
            r"P(A\arrow{}β)=C(A\arrow{}β)\,/\,\sum_γ C(A\arrow{}γ)",
        ),
        "entropy": (
            "A mean, or nothing", "Nothing, so it is not EM", "Each face's probability",
            r"p_i=e^{-μx_i}\,/\,\sum_j e^{-μx_j}",
            r"\text{move }μ\text{ until }\sum_i p_i\,x_i=m",
        ),
        "liars": (
            "Answers", "The truth", "Each one's honesty",
            r"E(z_{qa})=π_a\,\prod_i P(x_{qi}\,|\,a)\,/\,P(x_q)",
            r"θ_i=\sum_q E(z_{q,\text{said}})\,/\,n_i",
        ),
        "senses": (
            "Counts in two languages", "The sense of each use", "Each word's senses",
            r"P(S\,|\,u)=\sum_v P(S\,|\,v)\,#(v)\,/\,Z",
            r"P(S\,|\,v)=\sum_u P(S\,|\,u)\,#(u)\,/\,Z",
        ),
        "translation": (
            "Pairs of sentences", "Which word gave which", "The table of translations",
            r"P(a_j=i)=t(f_j\,|\,e_i)\,/\,\sum_k t(f_j\,|\,e_k)",
            r"t(f\,|\,e)=C(f,e)\,/\,\sum_{f'} C(f',e)",
        ),
    },
)  # fmt: skip

ARGMAX = Overview(
    "Noisy channel",
    "Pick the largest prior × likelihood",
    ("Source", "Channel", "Observed", "The two factors"),
    ("Prior", "Likelihood"),
    {
        "bayes": ("A disease", "Its symptoms", "A symptom", r"P(A)", r"P(B\,|\,A)"),
        "spelling": ("A word", "Typing", "A typo", r"P(W)", r"P(T\,|\,W)"),
        "parsing": ("A tree", "Reading off its leaves", "A sentence", r"\prod_r P(r)", r"P(s\,|\,T)=1"),
        "translation": ("A sentence", "Translating", "A foreign sentence", r"P(e)", r"P(f\,|\,e)"),
        "tagging": (
            "Tags", "Choosing words", "A sentence",
            r"\prod_i P(t_i\,|\,t_{i-2},t_{i-1})", r"\prod_i P(w_i\,|\,t_i)",
        ),
        "speech": ("A word", "Speaking", "Phones, or a sound", r"P(W)", r"P(SS\,|\,W)"),
        "sentiment": ("An opinion", "Writing", "A review", r"P(C)", r"\prod_i P(x_i\,|\,C)"),
    },
)  # fmt: skip

PAGES = {"em": EM, "channel": ARGMAX}  # by a scene's `overview`


def family(topics: Sequence[str], ranks: bool) -> Overview:
    """The page that has more of these topics. If neither does, it goes by whether a ranking is on show."""
    lead = sum((topic in ARGMAX.rows) - (topic in EM.rows) for topic in topics)
    return ARGMAX if lead > 0 or (ranks and not lead) else EM


def in_notation(page: Overview, notation: str) -> Overview:
    """The rows that the textbooks write otherwise."""
    if notation != TEXTBOOK:
        return page
    rows = dict(page.rows)
    for topic in rows.keys() & BY_TOPIC.keys():
        (seen, hidden, learned, first, second), spell = rows[topic], BY_TOPIC[topic]
        rows[topic] = seen, hidden, learned, spell(first), spell(second)
    return page._replace(rows=rows)


def draw_overview(
    picture: Picture,
    page: Overview,
    turn: Callable[[Overview | None], object],
    show: Callable[[str], object],
    scroll: Scroll | None = None,
) -> None:
    """`turn` goes to another page, or with None closes this. On a phone, the rows `scroll`."""
    theme, u = picture.theme, picture.unit
    area = picture.rect.grown(-max(MARGIN * u, (picture.rect.width - WIDEST * u) / 2), 0).cut(bottom=0.3 * u)
    pages, y = {each.label: each for each in (EM, ARGMAX)}, 1.8 * u
    labels = {label: label for label in pages}
    left = area.right - max(2.2 * u, FINGER if picture.look.finger else 0) - choices_width(picture, labels)
    draw_fitted(picture, area.x, y, page.title, left - area.x - u, (1.5, 1.25), bold=True)
    choices(
        picture,
        left,
        y,
        labels,
        page.label,
        lambda label: None if label == page.label else turn(pages[label]),
    )
    icon_button(picture, area.right - 0.7 * u, y, "close", "Close", partial(turn, None), theme.ink)
    rows = page.rows
    letters = max(picture.measure(letter, bold=True) for letter in page.letters) + 0.7 * u
    formulas = letters + max(picture.formula(each).width for row in rows.values() for each in row[3:])
    column = (area.width - NAME * u - formulas - 0.4 * u) / 3
    places = [area.x + NAME * u + n * column for n in range(4)]
    for x, heading in zip(places, page.headings, strict=True):
        picture.text(x, (TITLE + 0.7) * u, heading, theme.muted)
    top = (TITLE + HEADER) * u
    if scroll and picture.look.is_small and area.bottom - top < len(rows) * LEAST_ROW * u:
        rows = _page_of(picture, area := area.cut(bottom=FOOT * u), top, rows, scroll)
    pitch = min(TALLEST * u, (area.bottom - top) / len(rows))
    for number, (topic, row) in enumerate(rows.items()):
        line = Rect(area.x, top + number * pitch, area.width, pitch)
        middle = line.centre[1]
        if not number % 2:
            picture.box(line.grown(0.4 * u, 0), Style(theme.card), 0.4 * u)
        picture.text(line.x, middle, topic.title(), size=1.1, bold=True)
        for x, phrase in zip(places, row[:3], strict=False):
            lines = wrapped(phrase, picture.font(), column - 0.9 * u, 3)
            for n, text in enumerate(lines):
                picture.text(x, middle + (n - (len(lines) - 1) / 2) * 1.25 * u, text)
        for n, (letter, markup) in enumerate(zip(page.letters, row[3:], strict=True)):
            level = middle + (n - 0.5) * min(0.48 * pitch, 2.2 * u) - 0.1 * u
            picture.text(places[3], level, "" if topic == "entropy" else letter, picture.tint(n), bold=True)
            picture.math(places[3] + letters, level, markup)
        picture.target(Target(line, f"Open {topic.title()}: {', '.join(row[:3])}", partial(show, topic)))


def _page_of(
    picture: Picture, area: Rect, top: float, rows: dict[str, Row], scroll: Scroll
) -> dict[str, Row]:
    """As many as fit, with the way to the others under them."""
    u, y = picture.unit, area.bottom + FOOT * picture.unit / 2
    page = scroll.page(max(1, int((area.bottom - top) / (LEAST_ROW * u))), len(rows))
    page.take_wheel(picture, area, "Topics", pace=1)
    x = area.centre[0] - STEP * u
    picture.text(x - 0.5 * u, y, f"Topics {page.label}", picture.theme.muted, align=1)
    page.draw(picture, x, y, "topics", upright=True)
    return dict(list(rows.items())[page.shown.start : page.shown.stop])
