"""How long work tells whoever is watching that it is alive. Silent unless a listener is set."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[str, int, int | None], None]
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def tell(unit: str, done: int, total: int | None = None) -> None:
    """Report that `done` of `total` units (a plural noun, such as "updates") are finished."""
    if listener := _listener.get():
        listener(unit, done, total)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Send the reports made inside the block to `listener`."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
