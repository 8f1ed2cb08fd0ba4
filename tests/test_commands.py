"""What every command promises: its exit status, its files, and a light start."""

import errno
import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from strategies import EXAMPLES

import exactrec
from exactrec.cli.commands import COMMANDS
from exactrec.core.result import Result

HOMEWORK = EXAMPLES / "homework.csv"
STORED = Path(__file__).parent / "format-1"
posix = pytest.mark.skipif(
    sys.platform != "linux", reason="needs Linux's devices and limits"
)


def process(*words, prelude="", **options):
    script = f"{prelude}\nfrom exactrec.cli import main; main()"
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.run(
        [sys.executable, "-c", script, *map(str, words)], **streams | options
    )


def test_the_demo(run):
    ran = run("demo")
    assert ran.status == 0
    assert all(
        text in ran.out
        for text in ("17 updates", "w = (1, 2.1)", "x = 2 − y + d1", "polygon-constant")
    )


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_an_example_that_uses_its_options(run, name):
    text = run(name, "--help").out
    example = shlex.split(text.partition("Example:")[2])
    assert example[:2] == ["exactrec", name]
    assert all(
        word.partition("=")[0] in text.partition("Example:")[0]
        for word in example
        if word.startswith("-")
    )


def test_the_version(run):
    assert run("--version").out == f"exactrec {exactrec.__version__}\n"


def test_the_api_has_a_function_for_each_command():
    assert all(
        callable(getattr(exactrec, name)) for name in (*COMMANDS, *exactrec.__all__)
    )


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["train", "absent.csv"], "absent.csv: cannot be read"),
        (["train", HOMEWORK, "--rate", "fast"], "--rate: 'fast' is not a number"),
        (["train", HOMEWORK, "-o", "key.xyz"], "does not end in"),
        (["train", HOMEWORK, "-o", "absent/key.json"], "folder does not exist"),
        (["train", HOMEWORK, "--sheet", "-o", "key.json"], "holds the answer"),
        (["train", HOMEWORK, "-o", "key.smt2"], "does not end in"),
        (["sweep", HOMEWORK, "--starts", "1:1000"], "too many"),
        (["check", HOMEWORK], "is not JSON"),
        (["mark", ".", HOMEWORK], "not a folder made by assign"),
        (["diagnose", HOMEWORK, "--answer", "1,2,3"], "3 numbers, not 2"),
    ],
)
def test_bad_input_exits_2_with_one_message(run, words, cause):
    ran = run(*words)
    assert (ran.status, ran.out, ran.err.count("\n"), os.listdir()) == (2, "", 1, [])
    assert cause in ran.err


def test_check_accepts_rejects_and_rewrites(run):
    Path("key.json").write_text(run("train", HOMEWORK, "--json").out)
    assert run("check", "key.json", "-o", "key.md").status == 0
    assert "Converged" in Path("key.md").read_text()
    Path("key.json").write_text(
        json.dumps(json.loads(Path("key.json").read_text()) | {"updates": 1})
    )
    ran = run("check", "key.json", "--json")
    assert (ran.status, json.loads(ran.out)["defect"]) == (1, "wrong-counts")


def test_an_output_never_overwrites_its_input(run):
    Path("system.md").write_text("x >= 1")
    os.link("system.md", "other.md")
    assert [
        run("solve", "system.md", "-o", name).status
        for name in ("./system.md", "other.md")
    ] == [2, 2]
    assert Path("system.md").read_text() == "x >= 1"


@pytest.mark.parametrize(
    ("error", "status"),
    [(KeyboardInterrupt(), 130), (OSError(errno.ENOSPC, "No space left"), 2)],
)
def test_a_failed_write_leaves_what_was_there(run, monkeypatch, error, status):
    def chunks(result):
        yield "{"
        raise error

    monkeypatch.setattr(Result, "json_text", chunks)
    Path("key.json").write_text("before")
    assert run("train", HOMEWORK, "-o", "key.json").status == status
    assert (os.listdir(), Path("key.json").read_text()) == (["key.json"], "before")


@posix
@pytest.mark.parametrize(
    ("command", "content"),
    [
        ("separate", lambda: "1,a\n" * 5_100_000),
        ("separate", lambda: "1," * 4_000_000 + "a\n"),
        ("separate", lambda: "x,label\n1e999999999,a\n2,b\n"),
        ("solve", lambda: "x >= 1\n" * 300_000),
        ("solve", lambda: "(" * 1_000_000 + "x >= 1"),
        ("solve", lambda: "x >= " + "9^1000*" * 100_000 + "1"),
        ("check", lambda: "[" * 1_000_000),
    ],
    ids=["rows", "columns", "exponent", "relations", "nesting", "digits", "json"],
)
def test_input_past_the_limits_is_refused_under_a_cap(tmp_path, command, content):
    (tmp_path / "input").write_text(content())
    caps = (
        "import resource as r; r.setrlimit(r.RLIMIT_DATA, (10**9,) * 2); "
        "r.setrlimit(r.RLIMIT_CPU, (30, 30))"
    )
    done = process(command, tmp_path / "input", prelude=caps)
    assert done.returncode == 2
    assert b"Traceback" not in done.stderr and b"memory" not in done.stderr


@pytest.mark.parametrize("encoding", ["cp437", "cp1251", "cp932"])
def test_a_console_that_is_not_utf_8(encoding):
    text = process(
        "solve",
        EXAMPLES / "system.txt",
        env=os.environ | {"PYTHONIOENCODING": encoding},
    ).stdout.decode(encoding)
    assert "Feasible" in text
    assert "?" not in text and "\\u" not in text


def test_the_homework_loads_no_heavy_library():
    report = (
        "import atexit, sys; "
        "atexit.register(lambda: print(*sys.modules, file=sys.stderr))"
    )
    loaded = set(process("train", HOMEWORK, prelude=report).stderr.decode().split())
    assert "exactrec.checker.perceptron" in loaded
    assert not loaded & {
        "numba",
        "matplotlib",
        "pypandoc",
        "typst",
        "openpyxl",
        "sklearn",
    }


@pytest.mark.parametrize(
    "path", sorted(STORED.glob("*.json")), ids=lambda path: path.stem
)
def test_what_format_1_stored_opens_whole(path):
    assert exactrec.load(path).to_json() == json.loads(path.read_text())


def test_a_stored_model_predicts_and_a_stored_assignment_keeps_its_problems(run):
    assert exactrec.predict(STORED / "tree.json", [(0, 1), (1, 1)]).labels == ("1", "0")
    Path("week").mkdir()
    Path("week/assignment.json").write_bytes((STORED / "assignment.json").read_bytes())
    Path("roster.csv").write_text("student\nnew\n山田\nann\n")
    variants = run(
        "assign",
        "roster.csv",
        "--seed",
        "fixture",
        "-o",
        "week",
        "--format",
        "md",
        "--json",
    ).json["variants"]
    assert (
        variants[:0:-1]
        == json.loads((STORED / "assignment.json").read_text())["variants"]
    )


def test_a_process_writes_its_files_and_leaves_no_temporary_ones(tmp_path):
    """Its objects are not collected at exit, so nothing may wait for that."""
    (scratch := tmp_path / "scratch").mkdir()
    (tmp_path / "t.csv").write_text("x,label\n1,a\n2,b\n")
    words = [
        sys.executable,
        "-m",
        "exactrec",
        "separate",
        "t.csv",
        "--sheet",
        "-o",
        "sheet.pdf",
    ]
    subprocess.run(
        words,
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(scratch)},
        check=True,
        capture_output=True,
    )
    assert (tmp_path / "sheet.pdf").read_bytes().rstrip().endswith(b"%%EOF")
    assert not list(scratch.iterdir())


def test_a_courses_kind_of_problem_is_for_the_commands_that_know_it(run):
    Path("course.toml").write_text('problem = "system"')
    words = ["diagnose", HOMEWORK, "--answer", "1,1", "--course", "course.toml"]
    assert run(*words).status == 0
    Path("course.toml").write_text('bias = "sideways"')
    assert "course.toml: the setting 'bias' cannot be 'sideways'" in run(*words).err


def test_a_function_names_itself_and_takes_no_switch_for_a_count():
    with pytest.raises(TypeError, match=r"train\(\) takes no keyword 'speed'"):
        exactrec.train([1, 2], [0, 1], speed=1)
    with pytest.raises(exactrec.InputError) as refusal:
        exactrec.train([1, 2], [0, 1], max_passes=True)
    assert refusal.value.option == "max_passes"
