"""What the headline says of a file that has just been opened: what was read from it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from core.em.reading import readings
from gui.frame.headline import Message
from gui.frame.messages import sentence
from gui.session.session import Session


class Announcement(NamedTuple):
    """A message that waits until its scene is on show."""

    key: str  # of the scene, which the file was read into
    message: Message
    remarks: Sequence[str]  # about a file whose text the scene holds, and so no longer reads

    def with_summary(self, session: Session) -> Message | None:
        """None if there is nothing to say, or the run has a fault, which is more pressing."""
        found = readings(session.topic.data, session.scene, session.run.rows)
        reading = found.get(self.key) or found.get(session.topic.data.key)
        summary = sentence("; ".join([reading.summary, *self.remarks])) if reading else ""
        text = f"{summary} {self.message.text}".strip()
        has_fault = session.run.state(session.position).expectation.fault
        return replace(self.message, text=text) if text and not has_fault else None
