'''What all commands share: the output options, the course file, the check, and the delivery of the result.

A command is a function that returns a result. Its docstring is its help:

    @command("exactrec separate iris.csv --positive setosa")
    def separate(table: TableFile, margin: Annotated[bool, typer.Option("--margin", help="…")] = False) -> Result:
        """Decide whether a plane separates the classes."""
        from exactrec.methods import separation

        return separation.separate(table.read(), margin=margin)

A parameter whose type is a dataclass stands for that class's fields, each an option or argument (see `groups`).
The result is checked, unless it has been, and then printed or saved. A result whose `failed` is true ends with exit
status 1. A command that needs those options has a parameter of type `Shown` or `Output`, and may return None.
'''

import inspect
import sys
from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from exactrec.certify import certified
from exactrec.cli.course import Course
from exactrec.cli.meter import metered
from exactrec.core.result import Result

_KEYWORD = inspect.Parameter.KEYWORD_ONLY


@dataclass(frozen=True, kw_only=True)
class Shown:
    """How a result is printed."""

    json: Annotated[
        bool, typer.Option("--json", help="Print the result as one JSON object.")
    ] = False
    lang: Annotated[
        Literal["en", "ja", "ru"] | None,
        typer.Option(help="The language of the answer.  [default: en]"),
    ] = None
    numbers: Annotated[
        Literal["decimal", "fraction"] | None,
        typer.Option(help="How to write numbers.  [default: as the problem does]"),
    ] = None
    title: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The document's title.")
    ] = None
    updates_only: Annotated[
        bool,
        typer.Option(
            "--updates-only",
            help="List a perceptron's updates, not every presentation.",
        ),
    ] = False
    course: Course = None

    def options(self) -> dict[str, Any]:
        """The keywords that `output.save` and `output.show` take."""
        return {
            "lang": self.lang or "en",
            "numbers": self.numbers,
            "title": self.title,
            "updates_only": self.updates_only,
        }

    @staticmethod
    def wrote(*paths: Path) -> None:
        """Say on standard error what was written."""
        print(
            "\r" * sys.stderr.isatty()
            + f"Wrote {' and '.join(map(str, paths))}".ljust(50 * sys.stderr.isatty()),
            file=sys.stderr,
        )

    def print(self, result: Result) -> None:
        """Write a checked result to standard output."""
        if self.json:
            from exactrec.core.saved import json_chunks

            sys.stdout.writelines(json_chunks(result))
        else:
            from exactrec.output import show

            show(result, **self.options())
        sys.stdout.flush()


@dataclass(frozen=True, kw_only=True)
class Output(Shown):
    """How a result is printed or saved."""

    sheet: Annotated[
        bool,
        typer.Option("--sheet", help="Give the student's version, without the answer."),
    ] = False
    output: Annotated[
        list[Path] | None,
        typer.Option(
            "-o",
            "--output",
            metavar="FILE",
            help="Write .json, .md, .tex, .html, .docx or .pdf. May be repeated.",
        ),
    ] = None

    def options(self) -> dict[str, Any]:
        return super().options() | {"sheet": self.sheet}

    def prepare(self, inputs: list[Path]) -> None:
        """Refuse, before any work is done, what could not be delivered."""
        if self.sheet and self.json:
            raise typer.BadParameter(
                "a JSON result holds the answer, so it has no student's version",
                param_hint="--sheet",
            )
        for path in self.output or ():
            from exactrec.files.writing import refuse_overwrite
            from exactrec.output import check_extension

            check_extension(path)
            refuse_overwrite(path, inputs)

    def save(self, result: Result) -> None:
        """Save a checked result to each file asked for."""
        for path in self.output or ():
            with metered():
                result.save(path, **self.options())
            self.wrote(path)

    def deliver(self, result: Result) -> None:
        """Save a checked result; print it if no file was asked for, or if JSON was."""
        self.save(result)
        if self.json or not self.output:
            self.print(result)


def _expanded(parameter: inspect.Parameter) -> list[inspect.Parameter]:
    group = parameter.annotation
    parts = (
        inspect.signature(group).parameters.values()
        if _is_group(group)
        else [parameter]
    )
    return [part.replace(kind=_KEYWORD) for part in parts]


def _is_group(annotation: Any) -> bool:
    return isinstance(annotation, type) and is_dataclass(annotation)


def _gathered(parameter: inspect.Parameter, values: dict[str, Any]) -> Any:
    group = parameter.annotation
    if _is_group(group):
        return group(**{each.name: values[each.name] for each in fields(group)})
    return values[parameter.name]


def command(
    example: str,
) -> Callable[[Callable[..., Result | None]], Callable[..., None]]:
    """Make a function a command, whose help ends with this example."""

    def decorate(function: Callable[..., Result | None]) -> Callable[..., None]:
        own = list(inspect.signature(function).parameters.values())
        shown = [each for each in own if each.annotation in (Shown, Output)]
        added = (
            []
            if shown
            else [inspect.Parameter("delivery", _KEYWORD, annotation=Output)]
        )

        @wraps(function)
        def wrapper(**values: Any) -> None:
            delivery = _gathered((shown + added)[0], values)
            if isinstance(delivery, Output):
                delivery.prepare(
                    [value for value in values.values() if isinstance(value, Path)]
                )
            with metered():
                result = function(
                    **{each.name: _gathered(each, values) for each in own}
                )
                if result is None:
                    return
                result = (
                    result if getattr(result, "failed", False) else certified(result)
                )
            (delivery.deliver if isinstance(delivery, Output) else delivery.print)(
                result
            )
            if getattr(result, "failed", False):
                raise typer.Exit(1)

        parameters = [part for each in own + added for part in _expanded(each)]
        wrapper.__annotations__ = {each.name: each.annotation for each in parameters}
        vars(wrapper).update(
            __signature__=inspect.Signature(parameters), example=example
        )
        return wrapper

    return decorate
