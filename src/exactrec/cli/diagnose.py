"""`exactrec diagnose`."""

from typing import Annotated

from exactrec.cli.common import command
from exactrec.cli.groups import ConventionOptions, StartOptions, TableFile, text
from exactrec.core.result import Result


@command("exactrec diagnose homework.csv --start=2,-7 --answer=4.4,1")
def diagnose(
    table: TableFile,
    first: StartOptions,
    rule: ConventionOptions,
    answer: Annotated[str | None, text("W", "The student's last weights.")] = None,
    steps: Annotated[
        str | None, text("W;W;...", "The student's weights after each update.")
    ] = None,
) -> Result:
    """Explain a student's weights.

    The options of train describe the course's rule. Every known fault that reproduces the answer is named.
    """
    from exactrec.classroom import diagnosis, perceptron_answers
    from exactrec.subjects.perceptron import method as training

    start, rate = first.read()
    key = training.train(table.read(), rule.conventions(), start=start, rate=rate)
    attempt = perceptron_answers.read_attempt(answer, steps, key)
    return diagnosis.diagnose(key, *attempt)
