"""From a lesson to its site. All is made from the students' copy, so no picture shows more than that."""

import re
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import partial
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from time import thread_time

import msgspec
from msgspec import structs

from core.base.errors import within
from core.base.needs import DATA_FILES, without_library
from core.base.notice import counted
from core.em.corpora import credit_line
from core.files.published import size_text
from core.lessons.copying import Included, copy_of
from core.lessons.document import Document
from core.lessons.open_lesson import OpenLesson
from core.publishing import contents, fates, pins
from core.publishing.archive import Files, files_in, zipped
from core.publishing.bytecode import compiled
from core.publishing.fates import Fate
from core.publishing.folder import check_folder, write_site
from core.publishing.site import Site, SiteImage, SiteScene, StepPicture
from core.slides.formulas import without_tex
from core.slides.images import images_of
from gui.export.lesson_pages import Broken, flaws
from gui.export.page import Page
from gui.export.progress import Progress
from gui.export.studio import Studio
from gui.export.subject import wait_while
from gui.host.services import T, host
from gui.picture.fonts import math_font_path
from gui.publishing import pictures
from gui.publishing.pictures import Still
from gui.publishing.slide_images import for_browser

PAGE = contents.ROOT / "gui" / "web" / "page"
LESSON_FILE, FIRST_PICTURE = "lesson.toml", "pictures/1-1.png"
STANDARD_LIBRARY = "runtime/python_stdlib.zip"
FETCHING = "Fetching what a browser needs, which is done once…"
CDN_NOTE = (
    "Browsers will take Pyodide from its CDN, cdn.jsdelivr.net. With npm, a site can have its own copy."
)


@dataclass
class Report:
    """What the lecturer is told."""

    has_runtime: bool
    scenes: int
    size: int = 0
    corpora: set[str] = field(default_factory=set)  # the published ones that it holds
    not_live: list[str] = field(default_factory=list)  # a sentence for each such scene
    flawed: list[Broken] = field(default_factory=list)  # slides that lack an image or a formula

    @property
    def summary(self) -> str:
        live = self.scenes - len(self.not_live) if self.not_live else "all"
        return f"{counted(self.scenes, 'scene')}, {live} live; {size_text(self.size)}."

    @property
    def remarks(self) -> list[str]:
        flawed = (f"Look at {each}." for each in self.flawed)
        return [*self.not_live, *flawed, *([] if self.has_runtime else [CDN_NOTE])]


class Publisher:
    """Publishes once. The packages must have been fetched."""

    def __init__(
        self,
        lesson: OpenLesson,
        included: Included,
        with_runtime: bool,
        png: Callable[[Page], bytes],
        progress: Progress,
    ) -> None:
        self._lesson, self._included, self._png, self._progress = lesson, included, png, progress
        self._report = Report(with_runtime, len(lesson.slots))
        self._title = without_tex(lesson.title) or "A lesson"  # The file's name is the lecturer's own.
        self._files: Files = {}
        self._scenes: list[SiteScene] = []
        self._images: dict[str, SiteImage] = {}
        self._first_alt = ""
        self._packs = {*pins.FOR_FILES, *DATA_FILES}  # A student may open any tab, or a table.

    def publish(self, folder: Path) -> Report:
        check_folder(folder)
        with TemporaryDirectory(ignore_cleanup_errors=True) as name:
            copy = self._in_background(partial(self._copy, Path(name)))
            self._in_background(partial(self._add_images, copy, Path(name).resolve()))
            photographs = fates.photographs(self._lesson)
            for index, slot in enumerate(copy.slots):
                with within(f"scene {index + 1}, “{slot.name}”"):
                    self._add_scene(copy, index, photographs)
        self._in_background(self._add_the_rest)
        if self._report.has_runtime:
            libraries = [
                path for path in self._files if path.startswith("wheels/") or path == STANDARD_LIBRARY
            ]
            self._files |= compiled({path: self._files[path] for path in libraries}, self._pulse)
        write_site(folder, self._files, self._pulse)
        self._report.size = sum(map(len, self._files.values()))
        return self._report

    def _pulse(self) -> None:
        self._progress(len(self._scenes), self._report.scenes + 1)

    def _in_background(self, work: Callable[[], T]) -> T:
        future = host.clock.in_background(work, lambda _: None)
        wait_while(lambda: not future.done(), self._pulse)
        return future.result()

    def _copy(self, folder: Path) -> OpenLesson:
        content, images = copy_of(self._lesson, self._lesson.contents, self._included, folder)
        images.write()
        (folder / LESSON_FILE).write_bytes(content)
        self._files["lesson.zip"] = zipped(files_in(folder, folder.rglob("*")))
        return OpenLesson.read(folder / LESSON_FILE, self._lesson.topics)

    def _add_images(self, copy: OpenLesson, folder: Path) -> None:
        for number, path in enumerate(dict.fromkeys(images_of(copy.slide_texts, folder).values()), start=1):
            image, content = for_browser(path, number)
            self._images[path.relative_to(folder).as_posix()], self._files[image.file] = image, content

    def _add_scene(self, copy: OpenLesson, index: int, beside: set[Path]) -> None:
        self._pulse()
        document, name = copy.document(index), copy.slots[index].name
        self._report.flawed += (Broken(index + 1, name, flaw) for flaw in flaws(self._lesson.document(index)))
        shown: set[Path] = set()
        own = self._lesson.document(index).scene
        photograph = own.paths.get("image")
        if photograph and Path(photograph) in beside:  # It stays out, but pictures of its scene may go.
            document = Document(structs.replace(document.scene, image=photograph), document.origin)
            shown.add(Path(photograph))
        scene = document.scene
        if fate := fates.recorded(own) or fates.withheld(scene, shown):
            drawn = self._add_pictures(index, [pictures.notice(name, fate)])
        else:
            self._report.corpora.update(fates.corpora_of(scene))
            with ExitStack() as stack:
                with without_library("rapidfuzz"):  # A browser finds Spelling's candidates the slow way.
                    began = thread_time()
                    studio = stack.enter_context(closing(Studio(document, self._pulse)))
                    opening = studio.session.position
                    fate = fates.lacking(scene) or self._too_slow(studio, thread_time() - began)
                studio.go(opening)
                # A live scene has one picture, which a link to it shows while the runtime loads.
                stills = pictures.stills(studio) if fate else [pictures.still(studio, opening)]
                drawn = self._add_pictures(index, stills)
        if fate:
            self._report.not_live.append(fate.sentence(index + 1, name))
        packs = [] if fate else contents.packs_of(scene)
        self._packs.update(packs)
        paths = list(map(contents.pack_path, packs))
        self._scenes.append(SiteScene(name, scene.topic, paths, drawn if fate else None))

    def _too_slow(self, studio: Studio, seconds_to_open: float) -> Fate | None:
        """The run is tried, and then the drawing, which is where a text is corrected."""
        studio.session.cancel()  # Its run would compete with the trial.
        run = self._in_background(partial(fates.timed_run, studio.session.scene))
        if run.fate:
            return run.fate
        opening = max(run.opening, seconds_to_open) + pictures.seconds_at_first(studio, self._pulse)
        return fates.Timing(opening, run.step + pictures.seconds_a_step(studio)).fate

    def _add_pictures(self, index: int, stills: Iterable[Still]) -> list[StepPicture]:
        drawn = []
        for n, still in enumerate(stills, start=1):
            self._pulse()
            self._first_alt = self._first_alt or still.alt
            drawn.append(StepPicture(still.step, f"pictures/{index + 1}-{n}.png", still.alt))
            self._files[drawn[-1].file] = self._png(still.page)
        return drawn

    def _add_the_rest(self) -> None:
        files, has_runtime = self._files, self._report.has_runtime
        wheels = {
            f"wheels/{name}.zip": each for name, each in pins.LIBRARIES.items() if name not in self._packs
        }
        packs = {name: contents.pack_path(name) for name in sorted(self._packs)}
        files |= {path: zipped(contents.library(package)) for path, package in wheels.items()}
        files |= {path: zipped(contents.pack(name)) for name, path in packs.items()}
        files["emstep.zip"] = zipped(contents.code())
        files |= contents.fonts(math_font_path())
        files |= contents.licences(f"{name}: {credit_line(name)}" for name in sorted(self._report.corpora))
        files |= contents.runtime() if has_runtime else {}
        files |= files_in(PAGE, PAGE.glob("[!._]*"))
        files["index.html"] = self._page(files["index.html"])
        fonts = {Path(path).stem: path for path in files if path.startswith("fonts/")}
        fonts["bold"] = fonts["plain"]
        runtime = "runtime/" if has_runtime else pins.CDN
        site = Site(self._title, runtime, [*wheels], "emstep.zip", "lesson.zip", fonts, self._scenes, packs)
        site.images = self._images
        files["site.json"] = msgspec.json.format(msgspec.json.encode(site), indent=1)

    def _page(self, template: bytes) -> bytes:
        values = {"title": self._title, "picture": FIRST_PICTURE, "alt": self._first_alt}
        values["scenes"] = str(len(self._scenes))
        values["runtime"] = "" if self._report.has_runtime else pins.CDN  # for the Content-Security-Policy
        return re.sub(r"\{\{(\w+)\}\}", lambda blank: escape(values[blank[1]]), template.decode()).encode()
