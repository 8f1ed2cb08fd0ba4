"""The names in an assignment's folder, which no other output may take."""

from os.path import realpath
from pathlib import Path

from exactrec.errors import InputError

FROZEN = "assignment.json"

GRADEBOOK = "gradebook.csv"
RECORD = "mark-record.json"

DOCUMENTS = ("sheets", "keys", "answer-table", "moodle", "canvas")


def refuse_own_file(output: Path) -> None:
    """Refuse an output that is, or lies within, a part of some assignment's folder."""
    path = Path(realpath(output))
    for part in (path, *path.parents):
        name = part.name.casefold()
        ours = name in (FROZEN, GRADEBOOK, RECORD, "feedback", "history")
        if (ours or Path(name).stem in DOCUMENTS) and (part.parent / FROZEN).is_file():
            raise InputError(
                f"-o: {output} would overwrite a part of the assignment in "
                f"{part.parent}; choose another name"
            )
