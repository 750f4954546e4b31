"""Reading a scene's lexicon or recordings, and what a dropped folder or sound file opens."""

from itertools import islice
from pathlib import Path
from typing import Any

from msgspec import structs

from core.base.errors import InputError, within
from core.base.rows import Array, Rows, no_rows
from core.em.scene import MAX_ITERATIONS
from core.em.topic import DataFormat, Opening, Reader, sure_if
from core.files.archives import is_collection, open_entry
from core.files.kinds import OTHER_SOUND, SOUND, kind_by_name
from core.topics.speech.pronunciations import looks_like_lexicon, read_lexicon
from core.topics.speech.recordings import read_audio, read_listed, read_training
from core.topics.speech.scene import SpeechScene
from core.topics.speech.sound import SUFFIXES, entries, is_sound_name, unwrapped
from core.topics.speech.takes import read_takes
from core.topics.speech.voice import synthesised

ITERATIONS, LOOKED_AT = 10, 2_000
LAST_STEP = f"M{MAX_ITERATIONS}"  # or wherever the run ends
# For a recording that comes before any models: a notice then says what they are worth.
DIGITS = """\
zero 6 z (ih | iy) r ow
one 6 w ah n
two 6 t uw
three 6 th r iy
"""


def _read(_: str, scene: SpeechScene) -> Rows:
    given = [
        key
        for key in ("lexicon", "lexicon_file", "recordings", "synthesised", "takes")
        if getattr(scene, key) is not None
    ]
    if len(given) > 1:
        raise InputError(f"give {given[0]} or {given[1]}, not both", where=given[1])
    if scene.audio is not None and not scene.listens and scene.takes is None:
        raise InputError("give `recordings` too: a folder of labelled sound files to train on", where="audio")
    if scene.takes:
        with within("takes"):
            source = read_takes(scene.takes)
        return structs.replace(no_rows(), sources={"takes": source} if source else {})
    if scene.synthesised is None:
        return no_rows()
    with within("synthesised"):
        return structs.replace(no_rows(), sources={"synthesised": synthesised(scene.synthesised, scene.seed)})


def _refuse_rows(*_: object) -> Array:
    raise InputError("an edit can only remove recordings: put new ones in the folder")


def opened_path(path: Path, staged: SpeechScene | None) -> dict[str, Any]:
    """A folder or a zip is trained on. A file is recognised, by the models on the stage if there are any."""
    if is_collection(path):
        return folder_keys(path) if _has_sound(path) else {}
    if not is_sound_name(path.name):
        return {}
    keys = {"synthesised": DIGITS, "iterations": ITERATIONS}
    if staged and staged.listens:
        kept = ("corpus", "recordings", "synthesised", "takes", "seed", "states", "start", "edit")
        keys = {key: getattr(staged, key) for key in (*kept, "iterations", "top")}
    return keys | {"audio": str(path), "view": "recording", "step": LAST_STEP}


def folder_keys(path: Path) -> dict[str, Any]:
    """A corpus that is split already is trained on one part, and scored on the other."""
    with open_entry(path) as opened:
        inner = {each.name: str(path / each.path) for each in unwrapped(opened).subfolders()}
    test = inner.get("dev") or inner.get("test")
    if test and "train" in inner:
        return {"recordings": inner["train"], "iterations": ITERATIONS, "audio": test}
    # The Free Spoken Digit Dataset has its recordings beside its code.
    return {"recordings": inner.get("recordings", str(path)), "iterations": ITERATIONS}


def _has_sound(path: Path) -> bool:
    with within(path.name), open_entry(Path(folder_keys(path)["recordings"])) as folder:
        found = list(islice(entries(unwrapped(folder)), LOOKED_AT))
    kinds = [kind_by_name(entry.name) for _, entry in found if not entry.is_folder]
    return SOUND in kinds or 2 * kinds.count(OTHER_SOUND) > len(kinds)


RECORDINGS = DataFormat(
    row_noun="recording",
    read=_read,
    read_added=_refuse_rows,
    reading_keys=("synthesised", "seed", "takes"),
    sources={
        "lexicon": Reader(read_lexicon),
        "recordings": Reader(
            lambda text, _: read_listed(text, training=True), read_path=lambda path, _: read_training(path)
        ),
        "audio": Reader(
            lambda text, _: read_listed(text, training=False), read_path=lambda path, _: read_audio(path)
        ),
    },
)
OPENING = Opening(
    suffixes=(".dict", *SUFFIXES),
    text_keys=lambda text: {"lexicon": text},
    path_keys=opened_path,
    claim=sure_if(looks_like_lexicon),
    borrowed_keys=("lexicon", "synthesised", "input"),
)
