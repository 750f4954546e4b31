"""Formulas such as textbooks on machine learning and language have, and damaged slides made from them."""

import random
import re
from pathlib import Path

FORMULAS = Path(__file__).with_name("formulas.txt").read_text(encoding="utf-8").splitlines()
SCRAPS = r"""$ $$ { } \ \\ & ^ _ ' ` ``` | * ** # > - 1. ![a](b.png) [a](b) <b> &#xF0005; \( \) \[ \] हिन्दी
\left( \right. \middle| \begin{aligned} \end{aligned} \text{ \sqrt[ \not \over \color{ \hline \hspace{-9em}"""
SCRAPS = [*re.split(r"\s", SCRAPS), *" \t\r\n\0\ud800", "\n\n", "\n---\n", "\n|-|-|\n", "\n  - "]
LINKS = [
    *("[notes](https://example.org/a_(b) 'A title')", "<https://example.org>", "[run](javascript:go())"),
    *(
        "[![a](b.png)](b.png)",
        "[$x$ **b**](<../a b.pdf>)",
        "[a][1]\n\n[1]: file:///a",
        "![](data:image/png;,A)",
    ),
]


def damaged_slides(count, seed=0):
    dice = random.Random(seed)
    for _ in range(count):
        a, b, c = dice.sample(FORMULAS, 3)
        text = f"# T\n- a ${a}$\n---\n$${b}$$\n\n|a|b|\n|-|-:|\n|${c}$|*x*|\n\n> q"
        for _ in range(dice.randint(1, 6)):
            at = dice.randrange(len(text))
            text = text[:at] + dice.choice(SCRAPS) + text[at + dice.choice([0, 0, 1, 5]) :]
        yield text if dice.random() < 0.7 else "".join(dice.choices(SCRAPS, k=dice.randint(1, 25)))
