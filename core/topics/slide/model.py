"""A slide's one key, its stages, and what the command line says of it."""

from core.base.notice import Notice
from core.base.rows import Rows
from core.em.model import Model, Sums
from core.em.parameters import Params
from core.em.run import Run
from core.em.scene import Scene
from core.slides.blocks import Slide
from core.slides.markdown import read_slide


class SlideScene(Scene, frozen=True, kw_only=True, omit_defaults=True):
    """A scene that is only Markdown text."""

    text: str = ""

    unused_keys = ("data", "data_file", "k", "start", "fixed", "restarts", "iterations", "edit")


class SlideModel(Model):
    """A model with no parameters, whose notices say what is wrong with the text."""

    def __init__(self, scene: SlideScene, rows: Rows) -> None:
        super().__init__(rows)
        self.text = scene.text

    def notices(self, params: Params, sums: Sums) -> list[Notice]:
        return [Notice("slide", f"In the text, {problem}.") for problem in read_slide(self.text).problems]


def slide_of(run: Run) -> Slide:
    return read_slide(run.scene_as(SlideScene).text)


def stages(run: Run, _: bool) -> dict[str, str]:
    """start, start/2, start/3 and so on."""
    count = slide_of(run).steps
    return {str(n) if n > 1 else "": f"{n} of {count}" if count > 1 else "Slide" for n in range(1, count + 1)}
