"""A student at a page. Input is real; what the page shows is read from Python, in its Web Worker."""

import json
from base64 import b64encode
from contextlib import contextmanager
from urllib.parse import urlsplit

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
TABLET = {
    "viewport": {"width": 1024, "height": 768},
    "device_scale_factor": 2,
    "has_touch": True,
    "is_mobile": True,
}
PHONE = TABLET | {"viewport": {"width": 844, "height": 390}, "device_scale_factor": 3}
PATIENCE_MS = 90_000

HEARD = """async () => {
  const { send, answered } = await import("./bridge.js");
  send("key", { key: "", pane: "" });
  await answered();
}"""
DROP = """([name, content]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([Uint8Array.from(atob(content), (c) => c.charCodeAt(0))], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""
ASK = """(expression) => {
  const globals = pyodide.toPy({ application });
  return pyodide.runPython(`
import json
window, workspace = application.window, application.workspace
tab = workspace.tabs.front
session = tab.session
json.dumps((${expression}), default=str)`, { globals });
}"""


class Visitor:
    def __init__(self, page):
        self.page, self.faults, self.requests = page, [], []
        page.set_default_timeout(PATIENCE_MS)
        page.on("console", lambda line: line.type in ("error", "warning") and self.faults.append(line.text))
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.context.on("request", lambda request: self.requests.append(request.url))

    def open(self, address, live=True):
        self.page.goto(address)
        if live:
            self.wait_until_live()

    def wait_until_live(self):
        self.page.locator("body[data-live], #status button:visible, #status progress[hidden]").first.wait_for(
            state="attached"
        )
        assert self.page.locator("body[data-live]").count(), (self.page.inner_text("#status"), self.faults)
        self.settle()

    def take_faults(self):
        hosts = {urlsplit(url).hostname for url in self.requests} - {"127.0.0.1", None}
        faults, self.faults = [*self.faults, *hosts], []
        return faults

    def heard(self):
        """Until Python has answered all that was sent. A key of no command gives it a turn after `ask`."""
        self.page.evaluate(HEARD)

    def ask(self, expression):
        """The value of Python that may use `application`, `window`, `workspace`, `tab` and `session`."""
        self.heard()
        return json.loads(self.page.workers[-1].evaluate(ASK, expression))

    def settle(self):
        """Until the step that was asked for is on show, and at rest."""
        for _ in range(PATIENCE_MS // 30):
            if not self.ask(
                "bool(session.waiting or workspace.walk.busy or tab.frame.unfinished or tab.stage.glide)"
            ):
                return
            self.page.wait_for_timeout(30)
        raise TimeoutError

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.settle()

    def drop(self, name, content):
        """A file. It does not wait for Python."""
        self.page.evaluate(DROP, [name, b64encode(content).decode()])

    def place(self, name, pane="Stage", across=0.5, down=0.5):
        """In the page, of the first target whose name begins so."""
        targets = self.ask(f"[(t.name, t.rect) for t in window.panes[{pane!r}].surface.picture.targets]")
        rects = [rect for text, rect in targets if text.startswith(name)]
        assert rects, [text for text, _ in targets]
        (x, y, width, height), box = rects[0], self.page.locator(f"[data-name='{pane}']").bounding_box()
        return box["x"] + x + across * width, box["y"] + y + down * height

    def click(self, *target, **where):
        self.page.mouse.click(*self.place(*target, **where))
        self.settle()

    def tap(self, *target, **where):
        self.page.touchscreen.tap(*self.place(*target, **where))
        self.settle()

    def choose(self, label):
        """In the menu that is open."""
        self.page.locator("#menu button", has_text=label).first.click()
        self.settle()

    @contextmanager
    def fingers(self, *places):
        """They are down meanwhile. Gives a function that moves them."""
        protocol = self.page.context.new_cdp_session(self.page)

        def touch(kind, *places):
            points = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(places)]
            protocol.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

        touch("touchStart", *places)
        yield lambda *places: touch("touchMove", *places)
        touch("touchEnd")
        protocol.detach()
        self.settle()
