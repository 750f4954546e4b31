import gc
import weakref

from core.caching import cached_on_first


class Corpus:
    pass


def test_each_owner_keeps_its_latest_answers_and_takes_them_along():
    calls = []

    @cached_on_first(2)
    def answer(corpus, question):
        calls.append(question)
        return [corpus, question]

    old, new = Corpus(), Corpus()
    for corpus, question in [
        (old, "a"),
        (new, "a"),
        (old, "a"),
        (old, "b"),
        (old, "c"),
        (old, "a"),
        (new, "a"),
    ]:
        assert answer(corpus, question) == [corpus, question]
    assert calls == ["a", "a", "b", "c", "a"]
    gone = weakref.ref(old)
    del old
    gc.collect()
    assert gone() is None
