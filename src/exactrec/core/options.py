"""Options, declared once as the fields of a frozen dataclass.

The command's flags, the keys of a course file and the Python function's keywords are
all made from those fields. pydantic turns what the user gave into the field's type.

>>> @dataclass(frozen=True)
... class Pace:
...     rate: Number = option(Rational(1), "The size of a step.")
>>> Settings({"rate": "0.5"}).read(Pace)
Pace(rate=1/2)
"""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, dataclass, field, fields, replace
from functools import cache
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

from pydantic import PlainValidator, TypeAdapter, ValidationError
from sympy import Rational

from exactrec.errors import InputError, quoted
from exactrec.exact.numbers import exact

Options = TypeVar("Options")

REQUIRED: Any = MISSING


def option(
    default: Any, help: str, metavar: str | None = None, *, repeated: bool = False
) -> Any:
    """Declare a field that the user sets by name. `metavar` stands for its value."""
    about = {"help": help, "metavar": metavar, "repeated": repeated}
    return field(default=default, metadata=about)


def argument(
    metavar: str, help: str, default: Any = REQUIRED, *, repeated: bool = False
) -> Any:
    """Declare a field that the command line gives by position, such as a file."""
    about = {"help": help, "metavar": metavar, "repeated": repeated}
    return field(default=default, metadata=about | {"positional": True})


def passed_on(readers: Callable[[], Mapping[str, type]]) -> Any:
    """Declare a field that receives the `Settings` unread.

    It serves a command whose options depend on the subject that the user chooses.
    `readers` gives each choice's class of options, so that their flags are offered.
    """
    return field(metadata={"readers": readers})


def read_by(reader: Callable[[Any], Any]) -> PlainValidator:
    """Annotate a type with the function that reads it and may raise `InputError`."""
    return PlainValidator(lambda given: reader(given))


def whole_number(given: Any, least: int = 1, most: int | None = None) -> int:
    """Read a whole number that must lie within bounds."""
    number = exact(given)
    if isinstance(given, bool) or not number.is_integer or number < least:
        raise InputError(f"{quoted(given)} is not a whole number of at least {least}")
    if most is not None and number > most:
        raise InputError(f"{quoted(given)} is more than {most:,}")
    return int(number)


def whole(least: int = 1, most: int | None = None) -> PlainValidator:
    """Annotate `int` with its bounds."""
    return read_by(lambda given: whole_number(given, least, most))


Number = Annotated[Rational, read_by(exact)]
Count = Annotated[int, whole()]


@dataclass(frozen=True)
class Declared:
    """One option, as a command line or a form needs to know it."""

    name: str
    default: Any
    help: str
    metavar: str | None
    choices: tuple[str, ...]
    switch: bool  # It is on or off, and takes no value.
    repeated: bool
    positional: bool = False

    def described(self) -> str:
        """The help, with the default unless the help states it itself."""
        if self.switch or self.default in (None, REQUIRED, ()):
            return self.help
        values = self.default if isinstance(self.default, tuple) else [self.default]
        return f"{self.help}  [default: {','.join(map(str, values))}]"


def _choices(annotation: Any) -> tuple[str, ...]:
    """The words of a `Literal`, which may stand in a union with None."""
    if get_origin(annotation) is Literal:
        return get_args(annotation)
    return tuple(word for part in get_args(annotation) for word in _choices(part))


def _offered(readers: Mapping[str, type]) -> dict[str, Declared]:
    """The options of several choices, each with what it means for which of them."""
    meanings: dict[str, dict[str, list[str]]] = {}
    for choice, cls in readers.items():
        for name, own in declared(cls).items():
            meanings.setdefault(name, {}).setdefault(own.described(), []).append(choice)
    offered = declared(*readers.values())
    for name, texts in meanings.items():
        if list(texts.values()) == [list(readers)]:
            continue  # It means the same for all.
        parts = [f"For {' and '.join(users)}: {text}" for text, users in texts.items()]
        default = False if offered[name].default is False else None
        offered[name] = replace(offered[name], help="  ".join(parts), default=default)
    return offered


def declared(*classes: type) -> dict[str, Declared]:
    """The options of some classes by name. Where two share a name, the first counts."""
    found: dict[str, Declared] = {}
    for entry in (entry for cls in classes for entry in fields(cls)):
        if "readers" in entry.metadata:
            found |= _offered(entry.metadata["readers"]()) | found
        elif entry.name not in found:
            found[entry.name] = Declared(
                name=entry.name,
                default=entry.default,
                choices=_choices(entry.type),
                switch=entry.type in (bool, bool | None),
                **entry.metadata,
            )
    return found


def part_of(options: Any, cls: type[Options]) -> Options:
    """The fields of `options` that its base class `cls` declares."""
    return cls(**{name: getattr(options, name) for name in declared(cls)})


_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def _refusal(error: ValidationError) -> InputError:
    """Put pydantic's first complaint into our own words."""
    complaint = error.errors()[0]
    name = str(complaint["loc"][0]) if complaint["loc"] else None
    details, given = complaint.get("ctx", {}), quoted(complaint["input"])
    if isinstance(ours := details.get("error"), InputError):
        return InputError(ours.cause, option=ours.option or name)
    if complaint["type"] == "missing":
        return InputError("this must be given", option=name)
    if complaint["type"] == "literal_error":
        return InputError(f"{given} is not one of {details['expected']}", option=name)
    if complaint["type"].startswith("bool"):
        return InputError(f"{given} is neither true nor false", option=name)
    return InputError(f"{given} does not fit ({complaint['msg']})", option=name)


@dataclass(frozen=True)
class Settings:
    """What the user set, by option name and not yet read. None sets nothing."""

    given: Mapping[str, Any]
    course: Mapping[str, Any] = field(default_factory=dict)  # `given` overrides these.

    def read(
        self, cls: type[Options], fallback: Mapping[str, Any] | None = None
    ) -> Options:
        """Build the options of a class. `fallback` stands in for its defaults."""
        chosen = {
            name: value
            for layer in (fallback or {}, self.course, self.given)
            for name, value in layer.items()
            if value is not None
        }
        for entry in fields(cls):  # type: ignore[arg-type]
            if "readers" in entry.metadata:
                chosen[entry.name] = self
        try:
            options: Options = _adapter(cls).validate_python(chosen)
        except ValidationError as error:
            raise _refusal(error) from None
        return options


Unread = Annotated[Settings, read_by(lambda settings: settings)]
