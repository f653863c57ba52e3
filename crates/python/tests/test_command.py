"""The wheel's command, and that the module gives the same figures."""

import runpy
import signal
import subprocess
import sys
import time

import primepath
import pytest


def as_json(row):
    """The command has primes as strings."""
    primes = {
        key: str(row[key])
        for key in row.keys() & {"from", "to", "worst_from", "worst_to", "prime"}
    }
    return (
        row
        | primes
        | {
            key: list(map(str, row[key]))
            for key in row.keys() & {"found", "found_late"}
        }
    )


def test_the_command_has_its_arguments_input_and_exit_codes(command, tmp_path):
    assert (
        command("--algo", "bidir", 3733, 8779).stdout
        == "3733 -> 3739 -> 3779 -> 8779\n3 steps\n"
    )
    assert command(input="1\n1033 8179\n").stdout == "6\n"
    assert [
        command(*words).returncode
        for words in [(294001, 100003), (4, 7), ("--nonsense",)]
    ] == [1, 2, 2]
    assert command("--version").stdout == f"primepath {primepath.__version__}\n"
    subprocess.run(
        [
            sys.executable,
            "-X",
            "utf8",
            "-m",
            "primepath",
            "draw",
            "11",
            "97",
            "-o",
            "a.html",
        ],
        cwd=tmp_path,
        check=True,
    )
    assert '"primepath draw 11 97 -o a.html"' in (tmp_path / "a.html").read_text(
        "utf-8"
    )


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
def test_ctrl_c_ends_the_command():
    words = [sys.executable, "-m", "primepath", "trace", "100000000003", "999999999989"]
    with subprocess.Popen(
        words, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.readline()
        time.sleep(0.1)
        process.send_signal(signal.SIGINT)
        assert (process.wait(10), process.stderr.read()) == (-signal.SIGINT, b"")


@pytest.mark.parametrize("base", [10, 12])
def test_compare_and_trace_give_the_commands_rows(script, records, command, base):
    path = script("def heuristic(prime, target): return 0.5 * (prime != target)\n")
    rules = ["--base", base, "--decimal"]
    file = runpy.run_path(str(path))
    ours = {
        str(path): file["search"],
        f"astar:h={path}": primepath.astar(file["heuristic"]),
    }
    race = [
        "compare",
        "--work",
        "--digits",
        "3,4",
        "--pairs",
        8,
        "--seed",
        5,
        "--trust",
        *rules,
        "--algo",
    ]
    for solvers, words in [
        (ours, ",".join(ours)),
        ("all", "all"),
        ("greedy", "greedy"),
    ]:
        rows = primepath.compare(solvers, [3, 4], 8, 5, base=base)
        assert list(map(as_json, rows)) == records(*race, words)[0]["rows"]
        table = command(*race, words)
        assert f"{rows}\n" == table.stdout + table.stderr
        assert list(
            map(as_json, primepath.compare(solvers, [3, 4], 8, 5, True, base=base))
        ) == records(*race, words, "--each")
    for word, solver in [*ours.items(), ("bae", "bae"), ("ida", "ida")]:
        # The command finds the heuristic beside the search by itself.
        heuristic = file["heuristic"] if word == str(path) else None
        rows = primepath.trace(1777, 8179, solver, heuristic=heuristic, base=base)
        assert rows
        assert list(map(as_json, rows)) == records(
            "trace", 1777, 8179, *rules, "--algo", word
        )


@pytest.mark.parametrize("ends", [(11, 97), (294001, 100003)])
def test_a_trace_prints_as_the_command_does(command, ends):
    run = command("trace", *ends)
    assert f"{primepath.trace(*ends)}\n" == run.stdout + run.stderr


@pytest.mark.parametrize(
    ("search", "heuristic", "like", "verdict"),
    [
        ("bfs(start, target, expand)", "0", None, "pass"),
        ("iter(bfs(start, target, expand))", "0", "astar", "pass"),
        (
            "bfs(start, target, expand)",
            "prime % 10 != target % 10",
            "astar",
            "wrong_order",
        ),
        ("bfs(start, target, expand)", "1.5", "astar", "inadmissible"),
        ("bfs(start, target, expand)", "'far'", "astar", "wrong_order"),
        ("bfs(start, target, expand)", "-1", "bfs", "pass"),
        ("bfs(start, target, expand)", "1 / 0", None, "pass"),
        (
            "bfs(start, target, lambda prime: expand(prime)[1:])",
            "0",
            None,
            "wrong_answer",
        ),
        ("[start, target]", "0", None, "wrong_answer"),
        ("3", "0", None, "bad_format"),
        ("[]", "0", None, "bad_format"),
        ("[str(start)]", "0", None, "bad_format"),
        ("expand(str(start))", "0", None, "bad_format"),
        ("expand(start + 1)", "0", None, "bad_format"),
        ("search(start, target, expand)", "0", None, "crash"),
        ("any(expand(start) is None for _ in iter(int, 1))", "0", None, "timeout"),
    ],
)
def test_check_gives_the_commands_report(
    script, records, search, heuristic, like, verdict
):
    path = script(
        f"def search(start, target, expand): return {search}\ndef heuristic(prime, target): return {heuristic}\n"
    )
    file = runpy.run_path(str(path))
    report = primepath.check(file["search"], like, file["heuristic"], digits=[2, 4])
    [record] = records(
        "check", "--algo", path, "--digits", "2,4", *(["--like", like] if like else [])
    )
    assert (report.verdict, bool(report)) == (verdict, verdict == "pass")

    def first_line(value):
        """After that, an exception's text says where the command found it."""
        return str(value).replace(str(path), "search").splitlines()[0]

    checks = record.pop("checks")
    for key, value in record.items():
        assert first_line(value) == first_line(getattr(report, key)), key
    assert list(checks) == list(report.checks)
    for name, check in checks.items():
        for key, value in check.items():
            assert first_line(value) == first_line(report.checks[name][key]), name


@pytest.mark.parametrize(
    "parameters",
    [
        "start, target",
        "start, target, expand, guess",
        "start, target, expand, *, guess, base",
    ],
)
def test_the_command_and_the_module_say_the_same_of_a_signature(
    records, tmp_path, parameters
):
    path = tmp_path / "mine.py"
    path.write_text(f"def search({parameters}): pass")
    with pytest.raises(ValueError, match="is not a function of") as refusal:
        primepath.check(runpy.run_path(str(path))["search"])
    assert records("check", "--algo", path)[0]["actual"].endswith(str(refusal.value))


def test_a_confined_search_may_use_the_packages_of_the_environment(
    records, examples, tmp_path
):
    path = tmp_path / "mine.py"
    path.write_text(
        (examples / "bfs.py").read_text()
        + "\nimport numpy, pandas\nnumpy.ones((99, 99)) @ numpy.ones(99)\n"
    )
    assert records("check", "--algo", path, "--digits", 2)[0]["verdict"] == "pass"
