"""Which students of a new roster already have a variant in the folder."""

from collections.abc import Sequence
from dataclasses import replace

from exactrec.classroom.identities import Directory, Person, identity
from exactrec.classroom.roster import People
from exactrec.classroom.variants import (
    Variant,
)
from exactrec.errors import InputError, quoted


def _number(person: Person, directory: Directory) -> int | None:
    """The number of a person's variant. Refuses a row that may be someone else's."""
    # Beside a better id, a plain `id` may be a row number, which shifts.
    kinds = list(person.ids)
    if kinds and kinds[0] in directory.shared_kinds:
        others = [] if person.settled else [kind for kind in kinds if kind != "id"]
        ids = {kind: person.ids[kind] for kind in (kinds[0], *others)}
        person = replace(person, ids=ids)
    compare_name = bool(person.name) and not person.settled
    number = directory.find(person, compare_name=compare_name)
    doubt = directory.doubt(person, number) if number else None
    if doubt:
        raise InputError(doubt)
    return number


def recognised(
    table: People, people: Sequence[Person], kept: Sequence[Variant]
) -> dict[int, Variant]:
    """The variants of those who already have one, by their lines in the roster."""
    directory = Directory(kept, people)
    by_number = {variant.number: variant for variant in kept}
    by_id = {identity(variant.student): variant.number for variant in kept}

    def refusal(person: Person, cause: object) -> InputError:
        return InputError(
            f"{table.source}, line {person.line}: in this folder {cause}; give "
            "each student the id that they had, or if the ids are right, name their "
            "column with --student-column"
        )

    lines: dict[int, int] = {}
    for person in people:
        try:
            number = _number(person, directory) or by_id.get(identity(person.student))
        except InputError as error:
            raise refusal(person, error) from None
        if number and lines.setdefault(number, person.line) != person.line:
            raise InputError(
                f"{table.source}, line {person.line}: both this and line "
                f"{lines[number]} could be the folder's "
                f"{quoted(by_number[number].student)}; run once without the newcomer"
            )
    known = {line: by_number[number] for number, line in lines.items()}

    # A newcomer with the name of someone who has left may be that student renumbered.
    for person in people:
        bearers = directory.with_name(person.name or "")
        has_left = bearers and lines.keys().isdisjoint(bearers)
        if has_left and person.line not in known and not person.settled:
            old_id = quoted(by_number[min(bearers)].student)
            raise refusal(person, f"{quoted(person.name)} has the id {old_id}")
    return known


def updated(variant: Variant, person: Person) -> Variant:
    """A variant with all that the roster now says of its student."""
    ids = {**(variant.ids or {}), **person.ids}
    name = person.name or variant.name
    return replace(
        variant,
        name=None if name == variant.student else name,
        ids=None if ids in ({}, {"student": variant.student}) else ids,
    )
