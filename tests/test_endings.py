"""A command that is interrupted, or whose output goes nowhere, ends cleanly."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from strategies import EXAMPLES

from exactrec.cli.commands import COMMANDS

pytestmark = pytest.mark.skipif(
    sys.platform != "linux", reason="needs Linux's signals and devices"
)

COMMAND = [sys.executable, "-m", "exactrec"]
HOMEWORK = EXAMPLES / "homework.csv"
STORED = Path(__file__).parent / "format-1"
ASSIGN = ["assign", "roster.csv", "--seed", "s", "-o", "week", "--format", "md"]
LINES = {
    "demo": ["demo"],
    "train": ["train", HOMEWORK],
    "sweep": ["sweep", HOMEWORK],
    "solve": ["solve", EXAMPLES / "system.txt"],
    "separate": ["separate", HOMEWORK, "--json"],
    "check": ["check", STORED / "tree.json"],
    "verify": ["verify", "boundary-point"],
    "polygon": ["polygon", "100"],
    "factors": ["factors", EXAMPLES / "shapes.csv"],
    "tree": ["tree", HOMEWORK],
    "predict": ["predict", "model.json", HOMEWORK],
    "assign": ASSIGN,
    "diagnose": ["diagnose", HOMEWORK, "--answer", "1,2"],
    "mark": ["mark", "week", "answers.csv"],
    "help": ["--help"],
    "version": ["--version"],
}


def finished(words, **options):
    """Output is buffered as usual, so that a late failure shows."""
    environment = os.environ | {"PYTHONUNBUFFERED": ""}
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.run([*COMMAND, *words], env=environment, **streams | options)


def complaints(errors):
    return [line for line in errors.splitlines() if not line.startswith(b"Wrote")]


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@pytest.mark.parametrize("name", [*COMMANDS, "help", "version"])
def test_a_closed_pipe_is_no_failed_check(run, closed_pipe, name):
    Path("roster.csv").write_text("student\nann\n")
    Path("answers.csv").write_text('student,answer\nann,"1, 2"\n')
    run("separate", HOMEWORK, "-o", "model.json")
    if name == "mark":
        run(*ASSIGN)
    done = finished(LINES.get(name, [name, "--help"]), stdout=closed_pipe)
    assert (done.returncode, complaints(done.stderr)) == (141, [])


@pytest.mark.parametrize("name", ["train", "separate", "check", "help", "version"])
def test_a_closed_or_full_output_is_one_message(name):
    closed = finished(LINES[name], preexec_fn=lambda: os.close(1))
    with open("/dev/full", "w") as device:
        full = finished(LINES[name], stdout=device)
    for done in (closed, full):
        assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)
        assert b"the output cannot be written" in done.stderr


def test_a_file_is_written_with_every_stream_closed(tmp_path):
    words = [*LINES["train"], "-o", tmp_path / "key.json"]
    assert finished(words, preexec_fn=lambda: os.closerange(0, 3)).returncode == 0
    assert finished(["check", tmp_path / "key.json"]).returncode == 0


def test_bad_input_keeps_its_status_when_the_message_is_lost(closed_pipe):
    assert finished(["train", "absent.csv"], stderr=closed_pipe).returncode == 2


@pytest.fixture
def sweeping():
    """A long sweep in a process group of its own, and the ids of its two workers."""
    words = ["sweep", HOMEWORK, "--starts", "9000:9150", "--rates", "1/100"]
    with subprocess.Popen(
        [*COMMAND, *words, "--jobs", "2"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        # A shell's background job inherits an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            while len(children(process.pid)) < 2:
                assert process.poll() is None, process.stderr.read()
                time.sleep(0.05)
            yield process, children(process.pid)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def children(parent):
    found = []
    for status in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError):
            if f"\nPPid:\t{parent}\n" in status.read_text():
                found.append(int(status.parent.name))
    return found


@pytest.mark.parametrize(
    ("send", "number", "status"),
    [
        ("killpg", "SIGINT", 130),
        ("kill", "SIGINT", 130),
        ("killpg", "SIGTERM", 143),
        ("kill", "SIGTERM", 143),
        ("kill", "SIGKILL", -9),
    ],
)
def test_a_signal_ends_the_workers_in_silence(sweeping, send, number, status):
    process, _ = sweeping
    getattr(os, send)(process.pid, getattr(signal, number))
    # The workers hold these pipes too, so they close only when all have ended.
    assert process.communicate(timeout=60) == (b"", b"")
    assert process.returncode == status


def test_a_killed_worker_is_one_message(sweeping):
    process, workers = sweeping
    os.kill(workers[0], signal.SIGKILL)
    _, errors = process.communicate(timeout=60)
    assert (process.returncode, errors.count(b"\n")) == (2, 1)
    assert b"worker process was killed" in errors
