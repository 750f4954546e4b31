"""What a reading of tagged text left out, or had to decide."""

from collections import Counter
from dataclasses import dataclass, field

from core.base.errors import InputError
from core.base.notice import Notice, counted, listed
from core.files.tagged.corpus import Sentence

MALFORMED = ""  # in place of the tag of a token that cannot be read
LARGE_CORPUS = 2_000  # words
FEW_MALFORMED = 0.1  # of its sentences


@dataclass
class Tally:
    """Counts, remarks and faults, gathered as the sentences are read."""

    left_out: Counter[str] = field(default_factory=Counter)  # by noun
    remarks: list[str] = field(default_factory=list)  # for the summary
    notices: list[Notice] = field(default_factory=list)
    _first_fault: InputError | None = None
    _faulty_lines: dict[int, None] = field(default_factory=dict)

    def decide(self, remark: str, message: str) -> None:
        self.remarks.append(remark)
        self.notices.append(Notice("layout", message))

    def fault(self, cause: str, line: int) -> str:
        """Gives the tag for a malformed token."""
        self._first_fault = self._first_fault or InputError(cause, line=line)
        self._faulty_lines[line] = None
        if len(self._faulty_lines) > LARGE_CORPUS + FEW_MALFORMED * line:  # It is no use reading on.
            raise self._first_fault
        return MALFORMED

    def well_formed(self, sentences: list[Sentence]) -> list[Sentence]:
        """A published corpus has its slips, which the user cannot be asked to mend. A short text's can be."""
        if self._first_fault is None:
            return sentences
        kept = [sentence for sentence in sentences if MALFORMED not in sentence.tags]
        lost = len(sentences) - len(kept)
        is_short = sum(len(sentence.words) for sentence in sentences) < LARGE_CORPUS
        if is_short or lost > FEW_MALFORMED * len(sentences):
            raise self._first_fault
        self.left_out["malformed sentence"] = lost
        which = f"{counted(lost, 'sentence')} with a malformed token: line {listed(self._faulty_lines, 3)}"
        self.notices.append(Notice("skipped", f"Left out {which}. In the first, {self._first_fault.cause}."))
        return kept

    @property
    def counts(self) -> list[str]:
        return [counted(count, noun) for noun, count in self.left_out.items() if count]
