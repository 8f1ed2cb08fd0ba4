"""`assign`: a variant for each student, with none changed and no answer repeated."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from exactrec import progress
from exactrec.classroom import drawing
from exactrec.classroom.enrolment import recognised, updated
from exactrec.classroom.identities import Person, file_name, identity
from exactrec.classroom.plans import settings
from exactrec.classroom.roster import People, students
from exactrec.classroom.variants import (
    Assignment,
    Band,
    Layout,
    PerceptronVariant,
    Plan,
    SystemVariant,
    Variant,
)
from exactrec.errors import InputError, quoted
from exactrec.parallel import spread
from exactrec.subjects.elimination.result import Elimination
from exactrec.subjects.perceptron.result import Training

Key = Training | Elimination

_REDRAWS = 60


def _key(
    plan: Plan, passes: Band | None, seed: str, student: str, attempt: int = 0
) -> Key:
    """A problem depends on the seed and the id, and on others only if it is redrawn."""
    own = f"{seed}\n{identity(student)}"
    status = Random(own.encode(errors="replace")).choice(drawing.statuses(plan))
    return drawing.drawn(plan, passes, status, f"{own}\n{attempt}")


def _answer(key: Key) -> Hashable:
    """What a student hands in. Multiples of a certificate are one answer."""
    if isinstance(key, Training):
        return key.weights
    if key.multipliers:
        return key.status, *(value / max(key.multipliers) for value in key.multipliers)
    return key.status, *(key.solution or {}).values()


def _variant(key: Key, **student: Any) -> Variant:
    if isinstance(key, Elimination):
        return SystemVariant(
            status=key.status,
            solution=key.solution,
            multipliers=key.multipliers,
            key=key,
            **student,
        )
    shown = {
        name: getattr(key, name) for name in ("start", "rate", "weights", "updates")
    }
    return PerceptronVariant(
        points=tuple(key.problem.points),
        labels=key.problem.labels,
        key=key,
        **shown,
        **student,
    )


def _refuse_changes(old: Assignment, seed: str, plan: Plan) -> None:
    advice = "give the same settings, or another folder"
    if seed != old.seed:
        raise InputError(
            f"--seed: {quoted(seed)} is not the seed of the assignment in this "
            f"folder; {advice}"
        )
    before = settings(old.plan)
    for name, value in settings(plan).items():
        if value != before[name]:
            raise InputError(
                f"{name}: the assignment in this folder has {before[name]}, "
                f"not {value}; {advice}"
            )


def _further(
    old: Assignment, people: Sequence[Person], jobs: int | None
) -> Iterator[Variant]:
    """Variants for new students, in the order of their ids and not of the roster."""
    kept = old.variants + old.withdrawn
    answers, files = (
        {_answer(each.key) for each in kept},
        {each.file.casefold() for each in kept},
    )
    people = sorted(
        people, key=lambda each: (len(identity(each.student)), identity(each.student))
    )
    draw = partial(_key, old.plan, old.passes, old.seed)
    keys = spread(draw, [each.student for each in people], jobs)
    for done, (person, key) in enumerate(zip(people, keys, strict=True), 1):
        attempt = 0
        while _answer(key) in answers:
            if (attempt := attempt + 1) > _REDRAWS:
                raise InputError(
                    f"these settings give only about {len(answers):,} different "
                    f"answers, for {len(kept) + len(people):,} students; make the "
                    "problems larger, or the band of steps wider"
                )
            key = draw(person.student, attempt)
        file = file_name(person.student, files)
        answers.add(_answer(key))
        files.add(file.casefold())
        progress.tell("variants", done, len(people))
        yield _variant(
            key,
            student=person.student,
            name=person.name,
            file=file,
            number=len(kept) + done,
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
        raise InputError("--seed: give some text that students cannot guess")
    if old:
        _refuse_changes(old, seed, plan)
    else:
        old = Assignment(
            seed=seed,
            plan=plan,
            passes=drawing.tried(plan, seed),
            layout=layout,
            variants=(),
        )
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
