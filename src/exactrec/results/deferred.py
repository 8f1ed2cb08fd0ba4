"""Fields that are long and seldom read, such as a run's steps, and so are built when they are first read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Deferred:
    """Stands in a field until it is read."""

    build: Callable[[], Any]
    form: Any = None
    """What the checker is given in its place, if anything. The field is built from this alone."""


def _each(build: Callable[[Any], T], forms: Sequence[Any]) -> tuple[T, ...]:
    return tuple(map(build, forms))


def deferred(build: Callable[[Any], Any], forms: list[Any]) -> Any:
    """Stands for the tuple that `build` makes of some forms.

    A form is an item's JSON form, except that a row of numbers is a tuple of its integers and their denominator.
    """
    return Deferred(partial(_each, build, forms), forms)


def deferring(*names: str) -> Callable[[type[T]], type[T]]:
    """Let these fields of a dataclass hold a `Deferred`, which reading the attribute replaces by its value."""

    def read(name: str, holder: Any) -> Any:
        if type(value := vars(holder)[name]) is Deferred:
            value = vars(holder)[name] = value.build()
        return value

    def write(name: str, holder: Any, value: Any) -> None:
        vars(holder)[name] = value

    def decorate(cls: type[T]) -> type[T]:
        for name in names:
            setattr(
                cls, name, property(partial(read, name), partial(write, name), doc="")
            )
        return cls

    return decorate
