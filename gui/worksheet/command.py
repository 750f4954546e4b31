"""`emstep worksheet`."""

from pathlib import Path

from core.work import Work
from core.worksheet.saving import earlier_key, key_path
from core.worksheet.variants import begun, check
from gui.export.progress import terminal_progress
from gui.studio import headless_application
from gui.worksheet.making import write_worksheet


def worksheet_command(work: Work, out: Path, variants: int | None, seed: int) -> str:
    """Gives what to tell the user."""
    check(variants, seed)
    earlier_key(out)  # A name that will not do is refused before the work.
    _application = headless_application()
    with terminal_progress("Making the worksheet") as progress:
        run = begun(work.scene, lambda: progress(0, 0))
        write_worksheet(run, work.name, out, variants, seed, progress)
    return f"Wrote {out}, and its key {key_path(out)}"
