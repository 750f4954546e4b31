"""The headline as a class sees it."""

from gui.picture.marks import Text
from tests.gui.checks import present


def test_the_toolbar_leaves_the_step_and_its_sentence_in_sight(lecturer):
    lecturer.open_example("points", "Three blobs", whole=False)
    present(lecturer, 1024, 768)
    lecturer.forward()
    lecturer.settle()
    picture = lecturer.tab.headline.picture
    step, sentence, _ = lecturer.tab.composer.headline_words(lecturer.tab.frame.numbers)
    words = {mark.text: mark.bounds for mark, _ in picture.marks.values() if isinstance(mark, Text)}
    controls = [mark.bounds for mark, _ in picture.controls.values()]
    assert lecturer.target("New start", lecturer.tab.headline)
    assert not [rect for rect in controls if rect.meets(words[step]) or rect.meets(words[sentence])]
