"""The manual in a window of its own. It is README.md and docs/, so it needs no network."""

import re
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QKeySequence, QTextDocument
from PySide6.QtWidgets import QMainWindow, QTextBrowser, QWidget

from gui.qt.appearance import Appearance
from resources import MANUAL

CONTENTS = "README.md"
PICTURE_WIDTH, THUMBNAIL_WIDTH = 800, 256


def page_html(path: Path) -> str:
    """Headings get the anchors that GitHub gives them, so that the same links work in both."""
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = parser.parse(path.read_text("utf-8"))
    for before, token in pairwise(tokens):
        if before.type == "heading_open":
            before.attrSet("id", re.sub(r"[^\w -]", "", token.content.lower()).replace(" ", "-"))
        for image in (child for child in token.children or () if child.type == "image"):
            width = THUMBNAIL_WIDTH if before.tag in ("td", "th") else PICTURE_WIDTH
            image.attrSet("src", f"{image.attrs['src']}?{width}")  # Qt would scale by `width` jaggedly.
    return str(parser.renderer.render(tokens, parser.options, {}))


class Pages(QTextBrowser):
    """Shows the manual as HTML: Qt's own Markdown has no anchors, and does not scale pictures."""

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        url = self.source().resolved(QUrl(name))
        if (path := Path(url.toLocalFile())).suffix == ".md":
            return page_html(path)
        picture, ratio = QImage(str(path)), self.devicePixelRatioF()
        if picture.isNull():  # Qt asks once more for the pictures of the page that it is leaving.
            return None
        width = min(picture.width(), int(url.query() or PICTURE_WIDTH))
        picture = picture.scaledToWidth(round(width * ratio), Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(ratio)
        return picture

    def follow(self, link: QUrl) -> None:
        if (url := self.source().resolved(link)).path().endswith(".md") and url.isLocalFile():
            self.setSource(url, QTextDocument.ResourceType.HtmlResource)
        else:
            QDesktopServices.openUrl(url)


class Manual(QMainWindow):
    """The pages, with a way back."""

    def __init__(self, parent: QWidget, appearance: Appearance) -> None:
        super().__init__(parent)
        self._appearance = appearance
        self.setWindowTitle("The emstep manual")
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.resize(PICTURE_WIDTH + 100, 700)
        self.pages = Pages(self, openLinks=False)
        self.pages.document().setDocumentMargin(24)
        self.pages.anchorClicked.connect(self.pages.follow)
        self.setCentralWidget(self.pages)
        bar = self.addToolBar("Pages")
        bar.setMovable(False)
        back = bar.addAction("Back", QKeySequence.StandardKey.Back, self.pages.backward)
        self.pages.backwardAvailable.connect(back.setEnabled)
        bar.addAction("Contents", lambda: self.open(f"{CONTENTS}#the-manual"))
        bar.addAction("Close", QKeySequence("Esc"), self.close)

    def open(self, page: str) -> None:
        theme = self._appearance.look.theme
        link, card, rule = (f"#{colour & 0xFFFFFF:06x}" for colour in (theme.inks[0], theme.card, theme.rule))
        self.pages.document().setDefaultStyleSheet(
            f"a {{ color: {link} }} h2, h3 {{ margin-top: 24px }} li {{ margin-bottom: 4px }}"
            f"pre {{ background: {card}; white-space: pre-wrap }} table {{ border-collapse: collapse }}"
            f"td, th {{ padding: 5px; text-align: left; border-bottom: 1px solid {rule} }}"
        )
        self.show()
        self.pages.follow(QUrl.fromLocalFile(f"{MANUAL}/").resolved(QUrl(page)))
        self.raise_()
        self.activateWindow()
