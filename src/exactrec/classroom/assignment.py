"""`assign`: a variant for each student, with none changed and no answer repeated."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from exactrec import progress
from exactrec.classroom import drawing
from exactrec.classroom.enrolment import recognised, updated
from exactrec.classroom.identities import Person, file_name, identity
from exactrec.classroom.plans import refuse_changes
from exactrec.classroom.roster import People, students
from exactrec.classroom.variants import Assignment, Layout, Variant
from exactrec.core.exercise import Plan
from exactrec.core.result import Result
from exactrec.errors import InputError, quoted
from exactrec.parallel import spread

_REDRAWS = 60


def _key(old: Assignment, student: str, attempt: int = 0) -> Result:
    """A problem depends on the seed and the id, and on others only if it is redrawn."""
    seed = f"{old.seed}\n{identity(student)}"
    endings = old.exercise.endings(old.plan)
    ending = Random(seed.encode(errors="replace")).choice(endings)
    return drawing.drawn(old.plan, old.passes, ending, f"{seed}\n{attempt}")


def _by_id(person: Person) -> tuple[int, str]:
    """Shorter ids come first, so that 9 is before 10."""
    return len(identity(person.student)), identity(person.student)


def _further(
    old: Assignment, people: Sequence[Person], jobs: int | None
) -> Iterator[Variant]:
    """Variants for new students, in the order of their ids and not of the roster."""
    own, kept = old.exercise, old.variants + old.withdrawn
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
    jobs: int | None = 1,
) -> Assignment:
    """The assignment for a roster, which keeps every variant of the `old` one."""
    people = students(table)
    if not seed.strip():
        raise InputError("give some text that students cannot guess", option="seed")
    if old is None:
        passes = drawing.tried(plan, seed)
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
    kept = old.variants + old.withdrawn
    known = recognised(table, people, kept)
    new = [person for person in people if person.line not in known]
    drawn = {variant.student: variant for variant in _further(old, new, jobs)}
    variants = tuple(
        updated(known.get(person.line) or drawn[person.student], person)
        for person in people
    )
    listed = {variant.number for variant in variants}
    withdrawn = tuple(variant for variant in kept if variant.number not in listed)
    return replace(old, layout=layout, variants=variants, withdrawn=withdrawn)
