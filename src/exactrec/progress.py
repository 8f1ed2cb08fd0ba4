"""Long work reports its progress here. Nothing is shown unless a listener is set."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[str, int, int | None], None]
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def tell(unit: str, done: int, total: int | None = None) -> None:
    """Report that `done` of `total` are finished. `unit` is such as "updates"."""
    listener = _listener.get()
    if listener:
        listener(unit, done, total)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Send the reports made inside the block to `listener`."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
