"""`assign`: a variant for each student, with none changed and no answer repeated."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from exactrec import progress
from exactrec.classroom import drawing
from exactrec.classroom.identities import Directory, Person, file_name, identity
from exactrec.classroom.plans import refuse_changes
from exactrec.classroom.roster import People, students
from exactrec.classroom.variants import Assignment, Layout, Variant
from exactrec.core.exercise import Plan
from exactrec.core.result import Result
from exactrec.errors import InputError, quoted
from exactrec.parallel import spread

_REDRAWS = 60  # The most for one student whose answer somebody else has.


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


def _recognised(
    table: People, people: Sequence[Person], kept: Sequence[Variant]
) -> dict[int, Variant]:
    """The variants of those who already have one, by their lines in the roster."""
    directory = Directory(kept, people)
    by_id = {identity(variant.student): variant.number for variant in kept}

    def refusal(person: Person, cause: object) -> InputError:
        return InputError(
            f"{table.source}, line {person.line}: in this folder {cause}; give "
            "each student the id that they had, or if the ids are right, name their "
            "column with --student-column"
        )

    lines: dict[int, int] = {}  # The line that claims each variant's number.
    for person in people:
        try:
            number = _number(person, directory) or by_id.get(identity(person.student))
        except InputError as error:
            raise refusal(person, error) from None
        if number and lines.setdefault(number, person.line) != person.line:
            owner = quoted(directory.students[number].student)
            raise InputError(
                f"{table.source}, line {person.line}: both this and line "
                f"{lines[number]} could be the folder's {owner}; run once without the "
                "newcomer"
            )
    known = {line: directory.students[number] for number, line in lines.items()}

    # A newcomer with the name of someone who has left may be that student renumbered.
    for person in people:
        bearers = directory.with_name(person.name or "")
        has_left = bearers and lines.keys().isdisjoint(bearers)
        if has_left and person.line not in known and not person.settled:
            old_id = quoted(directory.students[min(bearers)].student)
            raise refusal(person, f"{quoted(person.name)} has the id {old_id}")
    return known


def _updated(variant: Variant, person: Person) -> Variant:
    """A variant with all that the roster now says of its student."""
    ids = {**(variant.ids or {}), **person.ids}
    name = person.name or variant.name
    return replace(
        variant,
        name=None if name == variant.student else name,
        ids=None if ids in ({}, {"student": variant.student}) else ids,
    )


def _key(old: Assignment, student: str, attempt: int = 0) -> Result:
    """A problem depends on the seed and the id, and on others only if it is redrawn."""
    seed = f"{old.seed}\n{identity(student)}"
    endings = old.exercise.endings(old.plan)
    ending = Random(seed.encode(errors="replace")).choice(endings)
    return drawing.drawn(old.plan, old.passes, ending, f"{seed}\n{attempt}")


def _by_id(person: Person) -> tuple[int, str]:
    """Shorter ids come first, so that 9 is before 10."""
    return len(identity(person.student)), identity(person.student)


def _new_variants(
    old: Assignment, people: Sequence[Person], jobs: int | None
) -> Iterator[Variant]:
    """Variants for new students, in the order of their ids and not of the roster."""
    own, kept = old.exercise, old.everyone
    answers = {own.answer(variant.key) for variant in kept}
    files = {variant.file.casefold() for variant in kept}
    people = sorted(people, key=_by_id)
    keys = spread(partial(_key, old), [person.student for person in people], jobs)
    for done, (person, key) in enumerate(zip(people, keys, strict=True), 1):
        # Draw again while somebody else has the same answer.
        attempt = 0
        while own.answer(key) in answers:
            attempt += 1
            if attempt > _REDRAWS:
                raise InputError(
                    f"these settings give only about {len(answers):,} different "
                    f"answers, for {len(kept) + len(people):,} students; make the "
                    "problems larger, or the band of steps wider"
                )
            key = _key(old, person.student, attempt)
        file = file_name(person.student, files)
        answers.add(own.answer(key))
        files.add(file.casefold())
        progress.tell("variants", done, len(people))
        yield own.variant(
            student=person.student,
            name=person.name,
            file=file,
            number=len(kept) + done,
            key=key,
            **own.variant.repeated(key),
        )


def assign(
    table: People,
    seed: str,
    plan: Plan,
    layout: Layout,
    old: Assignment | None,
    jobs: int | None,
) -> Assignment:
    """The assignment for a roster, which keeps every variant of the `old` one."""
    people = students(table)
    if not seed.strip():
        raise InputError("give some text that students cannot guess", option="seed")
    if old is None:
        passes = drawing.usual_passes(plan, seed)
        old = Assignment(
            seed=seed, plan=plan, passes=passes, layout=layout, variants=()
        )
    if seed != old.seed:
        raise InputError(
            f"{quoted(seed)} is not the seed of the assignment in this folder; give "
            "the same settings, or another folder",
            option="seed",
        )
    refuse_changes(old.plan, plan, old.exercise.band)
    # Keep the variants of those who have one, and draw for the others.
    known = _recognised(table, people, old.everyone)
    new = [person for person in people if person.line not in known]
    drawn = {variant.student: variant for variant in _new_variants(old, new, jobs)}
    variants = tuple(
        _updated(known.get(person.line) or drawn[person.student], person)
        for person in people
    )
    listed = {variant.number for variant in variants}
    withdrawn = tuple(v for v in old.everyone if v.number not in listed)
    return replace(old, layout=layout, variants=variants, withdrawn=withdrawn)
