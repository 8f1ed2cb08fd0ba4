"""What the suite knows of each subject of the registry, from the module of its name.

- `SAMPLES` makes a small true result, by a name of its own, for each way in which one
  can come about.
- `CERTIFIED` lists for some samples the fields in which no number can be changed
  without the checker's noticing.
- `FORGERIES` gives a sample, the defect for which it must be rejected, and the changes
  to its record (see `forging.forged`).
- `typed_answer(key)`, where the subject has an exercise, is what a right student types.
"""

from functools import cache
from importlib import import_module

from exactrec.registry import SUBJECTS

MODULES = {kind: import_module(f"samples.{kind}") for kind in SUBJECTS}


def gathered(table):
    entries = [
        entry for module in MODULES.values() for entry in getattr(module, table).items()
    ]
    assert len(entries) == len(dict(entries)), f"two entries of {table} share a name"
    return dict(entries)


SAMPLES = gathered("SAMPLES")
CERTIFIED = gathered("CERTIFIED")
FORGERIES = gathered("FORGERIES")


@cache
def genuine(name):
    return SAMPLES[name]()
