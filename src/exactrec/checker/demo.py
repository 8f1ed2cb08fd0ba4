"""Checks `demo` part by part."""

from exactrec.checker import examine
from exactrec.checker.records import Findings, Record


def check_demo(record: Record, findings: Findings) -> None:
    """Test the key, the elimination and the claims."""
    examine(record["training"], findings, "train")
    examine(record["elimination"], findings, "solve")
    examine(record["claims"], findings, "verify")
