"""Spoils a derivation in its source, to show that its checks can fail."""

import inspect
import sys
from importlib import import_module
from types import ModuleType

from exactrec.claims.audit import verify


def spoil(monkeypatch, module, old, new):
    """For this test, `exactrec.claims.MODULE` has `new` in place of `old`, which its source holds exactly once."""
    name = f"exactrec.claims.{module}"
    source = inspect.getsource(import_module(name))
    assert source.count(old) == 1, f"{old!r} occurs {source.count(old)} times"
    twin = ModuleType(name)
    monkeypatch.setitem(sys.modules, name, twin)
    exec(compile(source.replace(old, new), name, "exec"), vars(twin))


def failing_steps(claim):
    """The names of the steps of a claim that fail."""
    result = verify([claim])
    assert not result.passed
    assert result.claims[0].verdict == "failed"
    return [step.name for step in result.claims[0].steps if not step.holds]
