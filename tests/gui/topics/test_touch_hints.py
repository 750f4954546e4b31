from gui.frame.headline import for_fingers
from gui.topics.automaton.panel import ZOOM_HINT


def test_the_posterior_tells_a_finger_to_pinch():
    assert for_fingers(ZOOM_HINT).endswith("pinch to zoom.")
