"""`exactrec.verify`."""

from collections.abc import Iterable

from exactrec.certify import certified
from exactrec.claims import audit
from exactrec.claims.result import Verification


def verify(
    *claims: str | Iterable[str], experiments: bool = False, coq: bool = False
) -> Verification:
    """Check the published claims: those named, by id or by group, or else all.

    `experiments` runs the experiments and searches at full size, and `coq` builds the Coq proofs as well. If a step
    fails, the result says which, its `passed` is false, and it is not `checked`.

    >>> [each.verdict for each in verify("polygon-area", "ellipse").claims]
    ['proved', 'conditional']
    """
    ids = [
        name
        for each in claims
        for name in (
            each if isinstance(each, Iterable) and not isinstance(each, str) else [each]
        )
    ]
    result = audit.verify(ids, experiments=experiments, coq=coq)
    return certified(result) if result.passed else result
