"""The browser's host without a browser: it is given the messages that a page would send."""

import json
import signal
import sys
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

import msgspec

from core.base import needs
from core.publishing.site import Site, SiteScene, StepPicture
from gui.host.services import host
from gui.web import application

TABLES = [
    'topic = "coins"\ndata = "HHT\\nTTH\\nHHH"\niterations = 3',
    'topic = "slide"\ntext = "One\\n\\n---\\n\\n[Two](#scene=1)"',
    'topic = "points"\ndata = "1,2\\n2,1\\n7,8\\n8,9\\n9,7"\niterations = 3\nuntil = "M1"',
    'topic = "coins"\ntitle = "Pictured"\ndata = "HT"',
    'topic = "automaton"\ndata = "abba"\niterations = 2',
]
LESSON = 'format = 2\ntitle = "Week 1"\n' + "".join(f"[[scene]]\n{table}\n" for table in TABLES)
PICTURES = [StepPicture(step, f"pictures/{step}.png", "") for step in ("start", "E1")]
SCENES = [SiteScene("", "", [], PICTURES if n == 3 else None) for n in range(len(TABLES))]
SITE = msgspec.to_builtins(Site("Week 1", "", [], "", "", {}, SCENES, {}))
ADDRESSES = [
    *("scene=1", "scene=1&step=M2&view=gap", "scene=2&step=start/2", "scene=3&step=M3", "scene=4&step=E1"),
    *("scene=4&step=start/2", "scene=5&step=E1/forward", "step=E1", "own=1&step=E1", "topic=entropy"),
    *("topic=coins&example=2&step=M1", "topic=Bayes&example=1&view=ranking", "topic=linkage&step=E9"),
]


class Page:
    """A fault that the host would contain is raised. `work` and `settings` are as the browser keeps them."""

    def __init__(self, folder, address="", work=(), settings=(), site=SITE, alarm=lambda _: None):
        self.address, self.work, self.settings, self._faults = address, dict(work), dict(settings), []
        size = {"width": 1024, "height": 768, "density": 1}
        launch = {"site": site, "size": size, "touched": False, "address": address}
        launch |= {"work": self.work, "settings": self.settings, "seconds": 0}
        self.application = None
        with self._watched():
            self.application = application.Application(json.dumps(launch), str(folder), None, None, alarm)
        self.workspace = self.application.workspace
        self.send()

    @contextmanager
    def _watched(self):
        def note(_, error, __):
            self._faults.append(error)

        hook = self.application._carry_on if self.application else note
        with patch.multiple(sys, excepthook=hook, __excepthook__=note):
            yield
        if self._faults:
            raise RuntimeError(repr(self._faults[0])).with_traceback(self._faults[0].__traceback__)

    @property
    def tab(self):
        return self.workspace.tabs.front

    @property
    def state(self):
        """An address may name the view that its scene would open in anyway."""
        scene = self.tab.session.scene
        return self.address.partition("&view=")[0], self.tab.view, scene.data, scene.edit

    @property
    def message(self):
        return self.tab.state.flash.text if self.tab.state.flash else ""

    def send(self, kind=None, **fields):
        """And waits until the step is on show."""
        with self._watched():
            self._turn(json.dumps([kind, fields]) if kind else "")
            while self.tab.session.waiting or self.workspace.walk.busy:
                self._turn("")

    def _turn(self, message):
        for text, _ in self.application.turn(message)[0]:
            match json.loads(text):
                case "address", fields:
                    self.address = fields["address"]
                case "keep", fields:
                    left = {key: old for key, old in self.work.items() if key not in fields["spent"]}
                    self.work = left | ({"own": fields["text"]} if fields["text"] else {})
                case "settings", fields:
                    self.settings = fields["values"]

    def close(self):
        self.workspace.close()
        self._turn("")


@contextmanager
def web_host(folder):
    """Publishes LESSON there. Text is measured as before, and the former host comes back afterwards."""
    (folder / "lesson.toml").write_text(LESSON)
    with (
        patch.dict(vars(host)),
        patch.object(application, "CanvasText", lambda _: host.text),
        patch.object(sys, "meta_path", [*sys.meta_path]),
        patch.object(needs, "suppliers", []),
        patch("gc.freeze"),
        ExitStack() as afterwards,
    ):
        afterwards.callback(signal.signal, signal.SIGINT, signal.getsignal(signal.SIGINT))
        yield
