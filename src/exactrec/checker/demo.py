"""Checks `demo` part by part."""

from exactrec.checker import examine
from exactrec.checker.records import Findings, Record


def check_demo(record: Record, findings: Findings) -> None:
    """Test the key, the elimination and the claims."""
    for part, kind in (
        ("training", "train"),
        ("elimination", "solve"),
        ("claims", "verify"),
    ):
        examine(record[part], findings, kind)
