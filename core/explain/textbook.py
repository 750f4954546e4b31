r"""The textbooks' symbols, as rules that respell the lectures' markup.

In a pattern, # stands for a subscript, $ for one small letter, and @ for a term such as a state or s_t.
The replacement has them as #1, #2 and #3. No rule's result may match a rule: formulas are built of
symbols that have been respelled already.
"""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Self

_WORD = r"\\word\{\w*\}"
_SCRIPT = rf"(?:{_WORD}|\{{(?:[^{{}}]|\{{[^{{}}]*\}})*\}}|\w)"
_SLOTS = {"#": _SCRIPT, "$": "[a-z]", "@": rf"{_WORD}|\d+|[a-z](?:_{_SCRIPT})?"}
_LEFT_ALONE = r"\\(?:text|note|word)\{[^}]*\}|\\[a-z]+"


class SymbolRules:
    """Patterns with their replacements. Of those that match at one place, the first wins."""

    def __init__(self, rules: Mapping[str, str]) -> None:
        self.rules = rules

    def __or__(self, rules: Mapping[str, str]) -> Self:
        return type(self)({**self.rules, **rules})

    @cached_property
    def _scanner(self) -> re.Pattern[str]:
        """Group `rN` is rule N, and the groups that follow it are its slots."""
        patterns = ("".join(f"({_SLOTS[c]})" if c in _SLOTS else re.escape(c) for c in p) for p in self.rules)
        return re.compile("|".join([*(f"(?P<r{n}>{each})" for n, each in enumerate(patterns)), _LEFT_ALONE]))

    def __call__(self, markup: str) -> str:
        return self._scanner.sub(self._replaced, markup) if self.rules else markup

    def _replaced(self, match: re.Match[str]) -> str:
        if not match.lastgroup:
            return match[0]
        replacement = list(self.rules.values())[int(match.lastgroup[1:])]
        group = self._scanner.groupindex[match.lastgroup]
        return re.sub(r"#(\d)", lambda slot: self(match[group + int(slot[1])]), replacement)


UNCHANGED = SymbolRules({})

# Bishop, Pattern Recognition and Machine Learning, chapter 9.
MIXTURE = SymbolRules({"E(z_#)": "γ_#1", "r_#": "γ_#1", "w_#": "π_#1"})
COINS = MIXTURE | {"p_#": "θ_#1", "P_H": "θ"}
GAUSSIANS = MIXTURE | {"f_#(x_#)": r"𝒩(x_#2\,|\,μ_#1,Σ_#1)", "N(x_": "𝒩(x_"}
BELLS = MIXTURE | {"f_#(x_#)": r"𝒩(x_#2\,|\,μ_#1,{σ_#1}^2)"}

# Rabiner's tutorial, and Jurafsky and Martin.
HMM = SymbolRules(
    {
        r"P(\text{start}\arrow{}@)": "π_{#1}",
        r"P(@\arrow{}\text{stop})": r"a_{#1,\text{stop}}",
        r"P($\arrow{}$)": "a_{#1#2}",
        r"P(@\arrow{}@)": "a_{#1,#2}",
        r"P($\arrow{@}$)": "a_{#1#3}(#2)",
        r"P(@\arrow{@}@)": "a_{#1,#3}(#2)",
        r"P(@\,|\,@)": "b_{#2}(#1)",
        r"p(@\,|\,@)": "b_{#2}(#1)",
        **dict(zip("wxWX", "ooOO", strict=True)),
    }
)
TAGGER = SymbolRules(
    {
        r"P(w_#\,|\,@)": "b_{#2}(w_#1)",
        r"P(\text{word}\,|\,\text{tag})": r"b_{\text{tag}}(\text{word})",
        r"P(t\,|\,$)": "a_{#1t}",
        r"P(t\,|\,$,$)": "a_{#1#2t}",
        r"P(t_i\,|\,@)": "a_{#1,t_i}",
        r"P(t_i\,|\,@,@)": "a_{#1,#2,t_i}",
        r"P(\text{end}\,|\,$)": r"a_{#1,\text{end}}",
        r"P(\text{end}\,|\,$,$)": r"a_{#1#2,\text{end}}",
    }
)
SPEECH = SymbolRules({"SS": "O", "x_#": "o_#1", "v_#": "{σ_#1}^2", "a_j": "a_{jj}", "a_{@}": "a_{#1,#1}"})

# For formulas that are shown without a scene of their topic.
BY_TOPIC = {
    "coins": COINS,
    "points": GAUSSIANS,
    "pixels": MIXTURE,
    "liars": MIXTURE,
    "automaton": HMM,
    "tagging": TAGGER,
    "speech": SPEECH,
}
