"""From a problem to its checked result, and a Python function for each subject."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

from exactrec.core.gate import Replay
from exactrec.core.options import REQUIRED, Settings, declared
from exactrec.core.result import Result
from exactrec.core.subject import Options, Problem, Subject

Answer = TypeVar("Answer", bound=Result)


def answer(
    subject: Subject[Problem, Options, Answer], problem: Problem, options: Options
) -> Answer:
    """Solve a problem and have the result checked. Every interface comes this way."""
    replay = options.replay if isinstance(options, Replay) else True
    return subject.solve(problem, options).certified(replay=replay)


def function_of(subject: Subject[Any, Any, Answer]) -> Callable[..., Answer]:
    """The subject's Python function: its source's arguments, then its options."""
    options = declared(subject.options)

    def function(*arguments: Any, **keywords: Any) -> Answer:
        given = {name: keywords.pop(name) for name in options if name in keywords}
        unknown = [name for name in keywords if name not in parameters]
        if unknown:
            raise TypeError(f"{subject.name}() takes no keyword {unknown[0]!r}")
        problem = subject.source.from_python(*arguments, **keywords)
        return answer(subject, problem, Settings(given).read(subject.options))

    # Let `help` and a notebook show the real parameters.
    parameters = dict(inspect.signature(subject.source.from_python).parameters)
    lines = [inspect.cleandoc(subject.about), ""]
    for name, option in options.items():
        default = (
            inspect.Parameter.empty if option.default is REQUIRED else option.default
        )
        keyword = inspect.Parameter.KEYWORD_ONLY
        parameters[name] = inspect.Parameter(name, keyword, default=default)
        lines.append(f"{name}: {option.described()}")
    function.__name__ = function.__qualname__ = subject.name
    function.__module__, function.__doc__ = "exactrec", "\n".join(lines)
    vars(function)["__signature__"] = inspect.Signature(
        list(parameters.values()), return_annotation=subject.result
    )
    return function
