"""Which students of a new roster already have a variant in the folder."""

from collections.abc import Sequence
from dataclasses import replace

from exactrec.classroom.identities import Directory, Person, identity
from exactrec.classroom.roster import People
from exactrec.classroom.variants import (
    Variant,
)
from exactrec.errors import InputError, quoted


def recognised(
    table: People, people: Sequence[Person], kept: Sequence[Variant]
) -> dict[int, Variant]:
    """The variants of those who already have one, by their lines in the roster."""
    directory = Directory(kept, people)
    by_number = {variant.number: variant for variant in kept}
    by_id = {identity(variant.student): variant.number for variant in kept}
    lines: dict[int, int] = {}
    for person in people:
        where = f"{table.source}, line {person.line}"
        first, *others = person.ids
        # Beside a better id, a plain `id` may be a row number, which shifts.
        if first in directory.shared_kinds:
            others = [] if table.student_column else [k for k in others if k != "id"]
        ids = {kind: person.ids[kind] for kind in (first, *others)}
        try:
            number = directory.find(replace(person, ids=ids), compare_name=False)
        except InputError as error:
            raise InputError(
                f"{where}: in this folder {error}; mend the roster, or name the "
                "column that decides with --student-column"
            ) from None
        number = number or by_id.get(identity(person.student))
        if number and lines.setdefault(number, person.line) != person.line:
            raise InputError(
                f"{where}: both this and line {lines[number]} could be the folder's "
                f"{quoted(by_number[number].student)}; run once without the newcomer"
            )
    return {line: by_number[number] for number, line in lines.items()}


def updated(variant: Variant, person: Person) -> Variant:
    """A variant with all that the roster now says of its student."""
    ids = {**(variant.ids or {}), **person.ids}
    name = person.name or variant.name
    return replace(
        variant,
        name=None if name == variant.student else name,
        ids=None if ids == {"student": variant.student} else ids,
    )
