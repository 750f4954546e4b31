from gui.frame.headline import for_fingers
from gui.topics.automaton.panel import ZOOM_HINT


def test_the_posterior_tells_a_finger_to_pinch():
    assert for_fingers(ZOOM_HINT).endswith("pinch to zoom.")


def test_a_finger_is_not_told_to_press_a_key():
    assert for_fingers("Press T and type any review.") == "Tap the box and type any review."
