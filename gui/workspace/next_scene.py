"""The lesson's next scene, drawn where no screen shows it, for the lecturer's view."""

from core.base.errors import InputError
from core.lessons.document import Document
from gui.frame.tab import Tab
from gui.picture.picture import Picture
from gui.workspace.tabs import quick_tab


class NextScene:
    """A tab of its own, of the same size and look as the one on show. It waits for nothing."""

    def __init__(self, document: Document, like: Tab) -> None:
        self._document, self.error = document, ""
        tab = self._tab = quick_tab(document.scene.topic)
        tab.state.notes_are_private = like.state.notes_are_private
        tab.state.projects_notes = like.state.projects_notes
        tab.resize(like.look, *like.size)
        tab.session.refused.connect(self._refused)
        tab.session.attempt(lambda: tab.session.open(document, undoable=False))
        tab.set_visible(True)

    def _refused(self, error: InputError) -> None:
        self.error = str(error)

    def is_of(self, document: Document, like: Tab) -> bool:
        looks_alike = (like.size, like.look) == (self._tab.size, self._tab.look)
        return looks_alike and document.scene == self._document.scene

    def pictures(self) -> list[Picture]:
        """There are none until it is open."""
        tab = self._tab
        if tab.session.origin is not self._document.origin:
            return []
        if tab.session.busy_job:  # The opening step is all that is wanted.
            tab.session.cancel()
        return [tab.headline.picture, tab.stage.picture, tab.card.picture]

    def close(self) -> None:
        self._tab.close()
