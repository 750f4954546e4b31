"""The topics, by name. Each is imported when it is first needed."""

from collections.abc import Iterator, Mapping
from importlib import import_module

from core.base.needs import Needs
from core.em.reading import read_rows
from core.em.run import Run
from core.em.scene import Scene
from core.em.topic import Topic

MAIN_TOPICS = ("coins", "points", "automaton", "spelling", "parsing")
MORE_TOPICS = (
    "pixels",
    "entropy",
    "liars",
    "senses",
    "translation",
    "bayes",
    "tagging",
    "speech",
    "sentiment",
    "linkage",
)
SLIDE = "slide"  # It has no tab: a lesson brings it on the stage.


class _Registry(Mapping[str, Topic]):
    """The topics by name. Listing the names imports nothing."""

    names = (*MAIN_TOPICS, *MORE_TOPICS, SLIDE)

    def __getitem__(self, name: str) -> Topic:
        if name not in self.names:
            raise KeyError(name)
        topic: Topic = import_module(f"core.topics.{name}").TOPIC
        return topic

    def __contains__(self, name: object) -> bool:
        return name in self.names

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __len__(self) -> int:
        return len(self.names)


TOPICS = _Registry()


def needs_of(scene: Scene) -> Needs:
    """What the scene and its pinned runs need that a browser may lack."""
    each = [TOPICS[scene.topic].needs(scene), *map(needs_of, scene.pins.values())]
    return Needs(*(tuple(sorted(set().union(*names))) for names in zip(*each, strict=True)))


def run_of(scene: Scene, compiling: bool = False) -> Run:
    """A run with its data read, and nothing computed yet."""
    topic = TOPICS[scene.topic]
    return Run(topic, scene, read_rows(topic.data, scene), compiling)
