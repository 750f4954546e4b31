"""site.json, which tells the page what the folder holds. Paths are from the folder."""

from msgspec import Struct


class StepPicture(Struct):
    """One step of a scene, drawn at publishing."""

    step: str
    file: str
    alt: str


class SiteScene(Struct):
    """A scene of the lesson, in the lesson's order."""

    title: str
    topic: str
    packs: list[str]  # zips to unpack on sys.path before it opens
    pictures: list[StepPicture] | None  # None if it is live


class SiteImage(Struct):
    """A slide's image, in a form that browsers read."""

    file: str
    aspect: float  # width over height


class Site(Struct):
    """All that site.json holds."""

    title: str
    runtime: str  # Pyodide's base address
    wheels: list[str]
    code: str
    lesson: str
    fonts: dict[str, str]  # by face; each has every weight
    scenes: list[SiteScene]
    packs: dict[str, str]  # by what each holds: a library's module, one of `needs.DATA_FILES`, or a corpus
    images: dict[str, SiteImage] = {}  # by path in the lesson's folder
