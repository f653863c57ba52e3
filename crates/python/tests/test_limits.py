"""Long calls and endless ones. A test that needs a process of its own runs a script."""

import ctypes
import functools
import itertools
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import primepath
import pytest

on_linux = pytest.mark.skipif(
    sys.platform != "linux", reason="it needs signals, a terminal or fork"
)
FAR = (100000000003, 999999999989)
# In seconds. No test waits this long unless it is about to fail.
DEADLINE = 120


@pytest.fixture
def stops(monkeypatch):
    """A pipe that has a byte to read once the watchdog has tried to stop a search."""
    reader, writer = os.pipe()
    send_exception = ctypes.pythonapi.PyThreadState_SetAsyncExc

    def send_and_tell(thread, exception):
        send_exception(thread, exception)
        os.write(writer, b"!")

    monkeypatch.setattr(ctypes.pythonapi, "PyThreadState_SetAsyncExc", send_and_tell)
    yield reader
    os.close(reader)
    os.close(writer)


def spins(start, target, expand):
    while True:
        pass


def expands_for_ever(start, target, expand):
    while True:
        expand(start)


def catches_everything(start, target, expand):
    while True:
        try:
            expand(start)
            sum(range(10_000))
        except:  # noqa: E722, S110
            pass


def hoards(start, target, expand):
    ladder = []
    while True:
        ladder.append(str(start) * 1000)


@pytest.mark.parametrize("search", [spins, expands_for_ever, catches_everything])
def test_an_endless_search_is_stopped(search):
    report = primepath.check(search, timeout=0.3)
    assert report.verdict == "timeout"
    assert f"in {search.__name__}" in repr(report).split("It was stopped here")[1]
    with pytest.raises(TimeoutError):
        primepath.ladder(11, 97, search, timeout=0.2)
    with pytest.raises(TimeoutError):
        primepath.draw(11, 97, search, timeout=0.2)
    with pytest.warns(RuntimeWarning, match="time limit"):
        rows = primepath.compare([search, "astar"], timeout=0.2)
    assert [row["status"] for row in rows] == ["finished", "limit"]


def test_an_endless_heuristic_is_stopped():
    assert (
        primepath.check(
            primepath.astar(lambda prime, target: spins(0, 0, 0)), timeout=0.2
        ).verdict
        == "timeout"
    )


@on_linux
def test_a_stop_never_lands_after_its_search(stops):
    # This search is all C, so nothing takes the exception before it returns.
    read = ctypes.CDLL(None).read
    its_own = [ctypes.c_int, ctypes.c_void_p, ctypes.c_size_t]
    those_of_a_search = [ctypes.c_uint, ctypes.c_uint, ctypes.py_object]
    read.argtypes = its_own + those_of_a_search
    waits_for_a_stop = functools.partial(read, stops, ctypes.create_string_buffer(1), 1)
    assert primepath.check(waits_for_a_stop, timeout=0.001).verdict == "timeout"


def test_an_endless_result_is_refused():
    assert (
        primepath.check(lambda start, target, expand: itertools.repeat(start)).verdict
        == "bad_format"
    )


def test_a_stop_that_lands_in_the_progress_line_is_no_interrupt(monkeypatch):
    started = []

    def search(start, target, expand):
        started.append(True)
        expands_for_ever(start, target, expand)

    # Only the line takes memory, and it never returns, so the stop must land in it.
    def set_attribute(line, name, value):
        if started:
            started.clear()
            hoards(11, 97, None)
        vars(line)[name] = value

    monkeypatch.setattr("primepath._progress.Line.__setattr__", set_attribute)
    monkeypatch.setattr("primepath._progress.is_on_terminal", lambda: False)
    with pytest.raises(MemoryError):
        primepath.ladder(11, 97, search, timeout=DEADLINE, max_memory=50 << 20)


def test_draw_warns_of_every_search_that_failed():
    searches = {"a": hoards, "b": lambda *_: 1 / 0, "c": lambda *_: None}
    with pytest.warns(RuntimeWarning) as warned:
        primepath.draw(11, 97, searches, timeout=DEADLINE, max_memory=50 << 20)
    texts = ["a did not finish", "b raised ZeroDivisionError", "c says impossible"]
    assert all(
        text in str(warning.message)
        for text, warning in zip(texts, warned, strict=True)
    )


def test_memory_is_limited():
    report = primepath.check(hoards, max_memory=50 << 20)
    assert report.verdict == "memory_limit"
    assert "raise max_memory" in report.hint
    with pytest.raises(MemoryError):
        primepath.ladder(11, 97, hoards, max_memory=50 << 20)
    with pytest.warns(RuntimeWarning, match="memory limit"):
        assert (
            len(primepath.trace(11, 97, expands_for_ever, max_memory=20 << 20)) == 10240
        )


@on_linux
def test_memory_that_is_kept_between_searches_is_charged_to_the_search_that_keeps_it(
    script,
):
    path = script("""
        import resource, warnings
        kept = []
        def keeps(start, target, expand):
            kept.append(b"x" * (2 << 20))
            return bfs(start, target, expand)
        assert primepath.check(keeps, digits=2, max_memory=50 << 20).verdict == "memory_limit"
        kept.clear()
        warnings.simplefilter("ignore")
        rows = primepath.compare([keeps, bfs], pairs=400, max_memory=50 << 20)
        assert {row["solver"]: row["status"] for row in rows} == {"keeps": "limit", "search": "finished"}
        assert resource.getrusage(resource.RUSAGE_SELF).ru_maxrss < 400 << 10
        assert primepath.check(bfs, max_memory=50 << 20)
    """)
    subprocess.run([sys.executable, path], check=True)


@pytest.mark.parametrize(
    "call",
    [
        "ladder(1033, 8179)",
        f"ladder(*{FAR}, 'bfs')",
        "ladder(2, 3, spins)",
        "ladder(2, 3, swallows)",
        "check(bfs)",
        "draw(100003, 999983)",
    ],
)
def test_python_may_exit_while_a_daemon_thread_is_in_a_call(script, call):
    path = script(f"""
        import sys, threading, time, traceback
        def spins(*_):
            while True:
                pass
        def swallows(*_):
            while True:
                try:
                    spins()
                except:
                    pass
        def work():
            while True:
                primepath.{call}
        class Slow:
            def __del__(self, sleep=time.sleep):
                sleep(0.3)  # Other threads then ask for the lock while Python is ending.
        slow = Slow()
        def is_in_a_call(thread):
            stack = traceback.walk_stack(sys._current_frames()[thread.ident])
            return any(frame.f_globals is vars(primepath) for frame, _ in stack)
        started = time.process_time()
        worker = threading.Thread(target=work, daemon=True)
        worker.start()
        while time.process_time() < started + 0.3 or not is_in_a_call(worker):
            time.sleep(0.01)
    """)
    ended = subprocess.run(
        [sys.executable, path], capture_output=True, check=False, timeout=DEADLINE
    )
    assert (ended.returncode, ended.stderr) == (0, b"")


@pytest.mark.parametrize(
    "call", ["check(bfs)", "ladder(1033, 8179, bfs, timeout=0.001)"]
)
def test_python_may_exit_while_daemon_threads_begin_call_after_call(script, call):
    path = script(f"""
        import threading, time
        def work():
            while True:
                try:
                    primepath.{call}
                except BaseException:
                    pass
        for _ in range(2):
            threading.Thread(target=work, daemon=True).start()
        time.sleep(0.15)
    """)
    # The threads race with the exit, so one run shows little.
    for _ in range(10):
        ended = subprocess.run(
            [sys.executable, path], capture_output=True, check=False, timeout=DEADLINE
        )
        assert (ended.returncode, ended.stderr) == (0, b"")


@on_linux
def test_a_replay_that_cannot_be_saved_leaves_the_old_file(script, tmp_path):
    old = tmp_path / "old.html"
    old.write_text("precious")
    path = script(f"""
        import resource
        replay = primepath.draw(11, 97)
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
        replay.save({str(old)!r})
    """)
    errors = subprocess.run(
        [sys.executable, path], capture_output=True, text=True, check=False
    ).stderr
    assert f"OSError: [Errno 27] File too large: {str(old)!r}" in errors
    assert old.read_text() == "precious"
    assert sorted(file.name for file in tmp_path.iterdir()) == ["mine.py", "old.html"]


def test_a_search_that_waits_past_its_limit_is_stopped_and_the_next_is_not(stops):
    def waits_for_a_stop(start, target, expand):
        os.read(stops, 1)
        return [start]

    with pytest.raises(TimeoutError):
        primepath.ladder(2, 2, waits_for_a_stop, timeout=0.001)
    assert primepath.ladder(2, 2, lambda start, target, expand: [start]) == [2]


@on_linux
@pytest.mark.parametrize(
    "call",
    [
        f"ladder(*{FAR}, 'bfs')",
        "ladder(18204613561675945223, 16959442802773171189, 'bae', base=4)",
        "ladder(2, 3, lambda *_: any(iter(lambda: False, True)))",
        "check('bfs', pairs=10**6)",
        "check(bfs, pairs=10**6)",
        "compare(pairs=10**7)",
        "compare([bfs, 'astar'], pairs=10**5, each=True)",
        "compare('bae', digits=19)",
        f"trace(*{FAR})",
        "draw(884921, 698849, 'iddfs', timeout=100)",
    ],
)
def test_ctrl_c_stops_a_long_call(script, call):
    path = script(f"""
        import os, signal, threading, time
        # CPU time is summed over the cores, so it means the same only on few of them.
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
        signal.signal(signal.SIGINT, signal.default_int_handler)
        started = time.process_time()
        def press_ctrl_c():
            while time.process_time() < started + 0.5:
                time.sleep(0.01)
            os.kill(os.getpid(), signal.SIGINT)
        threading.Thread(target=press_ctrl_c, daemon=True).start()
        try:
            primepath.{call}
        except KeyboardInterrupt:
            # Left alone, each call would take more CPU time than this.
            assert time.process_time() < started + 5
            print(primepath.ladder(2, 7, bfs))
    """)
    output = subprocess.check_output(
        [sys.executable, path], text=True, timeout=DEADLINE
    )
    assert output == "[2, 7]\n"


def test_other_threads_run_during_a_search(script):
    path = script(f"""
        import signal, sys, threading, time
        import primepath._progress
        # Now the other thread gets Python's lock only if the search itself releases it.
        sys.setswitchinterval(1000)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        may_begin = threading.Event()
        def take_turns():
            may_begin.wait()
            for _ in range(20):
                time.sleep(0.005)
            signal.raise_signal(signal.SIGINT)
        threading.Thread(target=take_turns, daemon=True).start()
        may_begin.set()
        try:
            primepath.ladder(*{FAR}, "bfs")
        except KeyboardInterrupt:
            print("the other thread ended the search")
    """)
    output = subprocess.check_output(
        [sys.executable, path], text=True, timeout=DEADLINE
    )
    assert output == "the other thread ended the search\n"


@pytest.mark.parametrize("search", ["bfs", spins])
def test_a_search_on_another_thread_keeps_to_its_limit(search):
    with ThreadPoolExecutor() as pool:
        future = pool.submit(primepath.ladder, *FAR, search, timeout=0.05)
    with pytest.raises(TimeoutError):
        future.result()


@on_linux
def test_progress_shows_in_a_terminal_and_nowhere_else(script, interrupted_search):
    path = script(f"""
        try:
            primepath.ladder(*{FAR}, "bfs", timeout=1.5)
        except TimeoutError:
            pass
    """)
    piped = subprocess.run([sys.executable, path], capture_output=True, check=True)
    assert piped.stderr == b""
    path = script(interrupted_search)
    ours, theirs = os.openpty()
    subprocess.run([sys.executable, path], stderr=theirs, check=True)
    shown = os.read(ours, 4096)
    assert re.fullmatch(rb"(\d+ primes expanded \[[1-9]\d* s\]\r)+ +\r", shown)


@on_linux
def test_a_forked_process_has_threads_to_search_with(script):
    path = script("""
        import multiprocessing
        assert primepath.check("bidir", digits=4, pairs=1)
        with multiprocessing.get_context("fork").Pool(1) as pool:
            assert pool.apply_async(primepath.check, ("bidir",), {"digits": 5, "pairs": 1}).get(30)
    """)
    subprocess.run([sys.executable, path], check=True)


@on_linux
def test_memory_stays_flat(script):
    path = script("""
        def after(rounds):
            for turn in range(rounds):
                primepath.ladder(3733, 8779)
                primepath.trace(11, 17, f"astar:weight={turn + 1}")
                if turn % 10 == 0:
                    ballast = bytes(1000)
                    search = lambda start, target, expand, ballast=ballast: bfs(start, target, expand)
                    primepath.check(search, digits=1)
                    primepath.compare([search, primepath.astar(lambda prime, target: 0)], 1, 1)
                    assert primepath.check(lambda *_, ballast=ballast: [][0]).verdict == "crash"
            return int(open("/proc/self/statm").read().split()[1]) * 4096
        before = after(5000)
        print(after(100_000) - before)
    """)
    assert int(subprocess.check_output([sys.executable, path])) < 2 << 20


def test_a_parameter_that_is_only_a_keyword_is_named():
    with pytest.raises(ValueError, match="it takes expand only by keyword"):
        primepath.ladder(2, 3, lambda start, target, *, expand: None)
