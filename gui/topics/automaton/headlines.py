"""What each view says that a step does."""

from gui.topics.automaton.focus import Focus
from gui.topics.automaton.posterior import posterior_source


def baum_welch(focus: Focus) -> str:
    if not (walk := focus.walk):
        return focus.numbers.headline()
    if walk.phase == "column":
        return "Forward: add up the ways into each state"
    if walk.phase == "back":
        return "Backward: add up the ways on from each state"
    if not walk.column:
        return "Walk the string, with every count at zero"
    return f"Symbol {walk.column}: share one count among the ways to write it"


def viterbi(focus: Focus) -> str:
    if not focus.numbers.has_paths:
        return focus.numbers.headline()
    if not (walk := focus.walk):
        return "Keep only the best way into each state, then trace back"
    return "Keep only the best way into each state" if walk.phase == "column" else "Trace the best path back"


def states(focus: Focus) -> str:
    numbers = focus.numbers
    return "Find how likely each state is at each symbol" if numbers.has_paths else numbers.headline()


def posterior(focus: Focus) -> str:
    numbers = focus.numbers
    if focus.plan.gaussian or not numbers.has_paths or posterior_source(focus) is not numbers:
        return numbers.headline()
    return (
        "New probabilities, and the posterior that they give" if numbers.position.is_m_step else states(focus)
    )


def comparison(focus: Focus) -> str:
    if focus.numbers.has_paths and not focus.numbers.position.stop:
        return "Can EM find the machine that wrote the data?"
    return focus.numbers.headline()
