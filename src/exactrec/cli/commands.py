"""The commands: one for each subject of the registry, and `check`."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import typer

from exactrec.cli.delivery import Printing, Saving, report_written, show
from exactrec.cli.ending import FAILED_CHECK
from exactrec.cli.meter import metered
from exactrec.core import saved
from exactrec.core.answering import answer
from exactrec.core.gate import Replay
from exactrec.core.options import Declared, Settings, argument, declared
from exactrec.core.subject import Subject, subject
from exactrec.documents.findings import verdict_document
from exactrec.documents.view import View
from exactrec.registry import SUBJECTS

COMMANDS = (*SUBJECTS, "check")


@dataclass(frozen=True)
class Command:
    """A subcommand: its help, its options by name, and what it does with them."""

    about: str
    example: str
    options: dict[str, Declared]
    run: Callable[[Settings], None]


def _inputs(*groups: object) -> list[Path]:
    """The files that a command reads, which it must not write over."""
    values = [value for group in groups for value in vars(group).values()]
    return [value for value in values if isinstance(value, Path)]


def _subject_command(own: Subject[Any, Any, Any]) -> Command:
    # A subject that fills a folder has an option -o of its own.
    way_out = Printing if "output" in declared(own.options) else Saving

    def run(settings: Settings) -> None:
        source, options = settings.read(own.source), settings.read(own.options)
        delivery = settings.read(way_out)
        delivery.refuse_unfit(own.name, _inputs(source, delivery))
        with metered():
            problem = source.read()
            result = answer(own, problem, options)
        report_written(own.writes(problem, options))
        delivery.deliver(result)
        if result.failed:
            raise typer.Exit(FAILED_CHECK)

    options = declared(own.options, own.source, way_out)
    return Command(own.about, own.example, options, run)


@dataclass(frozen=True, kw_only=True)
class _SavedResult(Replay):
    result: Path = argument("RESULT.json", "A result saved by -o FILE.json or --json.")


def _check(settings: Settings) -> None:
    """Test a saved result with the independent checker.

    The exit status is 0 if it is accepted and 1 if it is rejected. With -o, an
    accepted result is also written as a document.
    """
    source, delivery = settings.read(_SavedResult), settings.read(Saving)
    with metered():
        record = saved.read_record(source.result)
        verdict, fresh = saved.examined(record, replay=source.replay)
    if verdict and delivery.output:
        delivery.refuse_unfit(record["kind"], _inputs(source, delivery))
        delivery.save(saved.result_of(record, verdict, fresh, source.result))
    if delivery.json:
        print(json.dumps(vars(verdict)))
    else:
        view = View(terminal=True, **delivery.chosen())
        show(verdict_document(verdict, str(source.result), view))
    if not verdict:
        raise typer.Exit(FAILED_CHECK)


@cache
def command(name: str) -> Command:
    """The subcommand of a name in `COMMANDS`."""
    if name in SUBJECTS:
        return _subject_command(subject(name))
    options = declared(_SavedResult, Saving)
    return Command(str(_check.__doc__), "exactrec check key.json", options, _check)
