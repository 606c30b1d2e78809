"""The command line as a process of its own, on a pipe and on a pseudo-terminal."""

import json
import multiprocessing
import os
import re
import select
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from rich.cells import cell_len

import ddz

pty = pytest.importorskip("pty")
DDZ = [sys.executable, "-m", "ddz"]
STALLED_DDZ = [sys.executable, str(Path(__file__).with_name("stalled_ddz.py"))]
DEAL = " ".join(map(str, ddz.Game(seed=0, landlord=0).hands))  # which that one never solves
HANGING_BOT = "import time\ndef act(view):\n    print('thinking')\n    time.sleep(1000)"


def ddz_after(code):
    return [sys.executable, "-c", f"{code}\nfrom ddz.cli import main; main()"]


@contextmanager
def on_a_terminal(arguments, command=DDZ):
    """Yields the process, and a function that reads its output up to a pattern, and may then type a line."""
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "80"}
    environment.pop("NO_COLOR", None)

    def read_until(pattern, typed=None):
        seen, deadline = b"", time.monotonic() + 30
        while not re.search(pattern, seen.decode(errors="replace")):
            assert select.select([ours], [], [], 30)[0], seen
            assert time.monotonic() < deadline, seen
            seen += os.read(ours, 4096)
        if typed is not None:
            os.write(ours, f"{typed}\n".encode())
        return seen.decode(errors="replace")

    streams = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
    with subprocess.Popen(
        [*command, *arguments.split()], env=environment, start_new_session=True, **streams
    ) as process:
        try:
            yield process, read_until
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)


def stopped_by(process, stop):
    """It may take several: Python merges signals that come close together, and misses one just after a prompt."""
    for _ in range(10):
        process.send_signal(stop)
        with suppress(subprocess.TimeoutExpired):
            return process.wait(3)
    return None


def leaves_no_process(process):
    """Where Python doesn't fork, its fork server and resource tracker end just after their parent."""
    for _ in range(1 if multiprocessing.get_all_start_methods()[0] == "fork" else 300):
        try:
            os.killpg(process.pid, 0)
        except ProcessLookupError:
            return True
        time.sleep(0.1)
    return False


def test_a_long_solve_shows_progress_and_stops_on_ctrl_c():
    with on_a_terminal(f"solve {DEAL} --landlord 0 --all", STALLED_DDZ) as (process, read_until):
        read_until(r"solving: \d+\.\d s, [\d,]+ nodes, \d+ of \d+ moves done")
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
        assert "Traceback" not in read_until(r"\x1b\[\?25h")  # the cursor comes back


@pytest.mark.parametrize("lang", ["en", "ru", "zh"])
def test_a_terminal_gets_long_lists_folded_between_plays(cli, lang):
    arguments = f"solve RAQQJJT999844 B22AAT886633 --all --shortest --lang {lang}"
    piped = cli(arguments).out
    with on_a_terminal(arguments) as (_, read_until):
        shown = read_until(r"(89TJQ|8 9 10 \w \w) ?\(\d+\)\s")
    lines = [line for line in shown.splitlines() if "\x1b" not in line]  # without the progress
    assert max(map(cell_len, lines)) <= 80 < max(map(cell_len, piped.splitlines()))
    assert all(line.strip() in piped for line in lines)


def test_a_terminal_gets_moves_by_kind():
    with on_a_terminal("moves 3334") as (_, read_until):
        assert read_until(r"333\+4").splitlines()[0].split() == ["single", "3", "4"]


def test_a_pipe_gets_no_progress():
    arguments = f"solve {DEAL} --landlord 0 --all --time-limit 0.7".split()
    run = subprocess.run([*STALLED_DDZ, *arguments], capture_output=True)
    assert (run.returncode, run.stderr, b"\x1b" in run.stdout) == (3, b"", False)


def test_a_reader_that_leaves_early_causes_no_traceback():
    deck = "3456789TJQKA2" * 4
    with subprocess.Popen([*DDZ, "moves", deck], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().strip() == b"3"
        process.stdout.close()
        assert process.stderr.read() == b""


def test_playing_along():
    with on_a_terminal("solve --interactive") as (process, read_until):
        for question, answer in [
            ("The rules:", "standard"),
            ("Banned kinds", ""),
            ("Your cards:", "3 R"),
            ("after you:", "4"),
            ("only two play", ""),
            ("Who is to move", ""),
            ("The play to beat", ""),
            (r"\x1b\[1;32mYou win: play R", ""),
            ("What did the peasant play", "pass"),
        ]:
            read_until(f"(?s){question}.*> ", answer)
        read_until("(?s)Enter for 3.*> ")
        assert stopped_by(process, signal.SIGINT) == 130


def test_cards_for_a_terminal_that_has_only_ascii():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    run = subprocess.run([*DDZ, "solve", "3R", "4", "-i"], input=b"\xff\n", capture_output=True, env=environment)
    assert (run.returncode, run.stderr) == (0, b"")
    assert b"|3 |R |" in run.stdout


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_file_shows_a_bar_and_ctrl_c_loses_no_finished_row(tmp_path, jobs):
    (tmp_path / "f").write_text("3 4\n" * 50 + f"{DEAL}\n")
    with on_a_terminal(f"solve --file {tmp_path / 'f'} --landlord 0 -j {jobs}", STALLED_DDZ) as (
        process,
        read_until,
    ):
        seen = read_until(r"\d+ rows in \d+ s.*\d+%")
        os.killpg(process.pid, signal.SIGINT)
        assert process.wait(30) == 130
        seen += read_until(r"interrupted")
        assert (seen.count("win for the landlord"), "Traceback" in seen) == (50, False)
        assert leaves_no_process(process)


def test_playing_along_with_no_input_at_all():
    run = subprocess.run(["sh", "-c", '"$@" <&-', "sh", *DDZ, "solve", "-i"], capture_output=True)
    assert (run.returncode, run.stderr) == (2, b"error: standard input is closed, so nothing can be asked\n")


def test_workers_end_when_their_parent_is_killed(tmp_path):
    (tmp_path / "f").write_text(f"3 4\n{DEAL}\n")
    arguments = f"solve --file {tmp_path / 'f'} --landlord 0 --jobs 2".split()
    with subprocess.Popen([*STALLED_DDZ, *arguments], stdout=subprocess.PIPE, bufsize=0) as process:
        assert b"win" in process.stdout.readline()
        process.kill()
        assert process.communicate(timeout=30)[0] == b""  # they hold the pipe open for as long as they live


def test_standard_input_is_answered_as_it_comes():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*DDZ, "solve", "--file", "-"], bufsize=0, **pipes) as process:
        for line, outcome in [(b"3R 4\n", b"win"), (b"34 5\n", b"loss")]:
            process.stdin.write(line)
            assert select.select([process.stdout], [], [], 30)[0]
            assert outcome in process.stdout.readline()
        assert (*process.communicate(), process.returncode) == (b"", b"", 0)


def test_a_whole_game_and_its_review(games_folder):
    with on_a_terminal("play --seed 7 --bot greedy --rules house --time-limit 0") as (process, read_until):
        while "What now" not in (seen := read_until(r"(?s)(Your bid|Your move|What now).*> ", "hint")):
            read_until(r"(?s)\x1b\[1;32mHint: .*> ", "")
        read_until("(?s)The game is over.*> ", "review")
        assert "(the start)" in read_until("(?s)who wins then.*What now.*> ", "quit")
        assert process.wait(30) == 0
    (saved,) = games_folder.iterdir()
    score = ddz.Game.from_json(saved.read_text()).scores[0]
    assert ("You have won" if score > 0 else "You have lost") in seen
    assert re.search(rf"Scores: you \(\w+\) {re.escape(f'{score:+}')},", seen)


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 130), (signal.SIGHUP, -signal.SIGHUP)])
def test_a_game_outlasts_ctrl_c_and_a_closed_terminal(games_folder, stop, status):
    with on_a_terminal("play --seed 3 --bot greedy") as (process, read_until):
        read_until("(?s)Your bid.*> ", "3")
        table = read_until("(?s)Your move.*> ").partition("stake  ")[2]
        assert stopped_by(process, stop) == status
    with on_a_terminal("play") as (process, read_until):
        read_until("(?s)unfinished.*> ", "")
        assert read_until("(?s)Bots: greedy.*Your move.*> ", "quit").partition("stake  ")[2] == table
        assert process.wait(30) == 0
    assert len(list(games_folder.iterdir())) == 1


def test_a_match_shows_a_bar_and_ctrl_c_gives_the_result_so_far(tmp_path):
    with on_a_terminal(f"arena greedy random --deals 99999999 -j 2 --save {tmp_path / 'f'}") as (process, read_until):
        read_until(r"[1-9][\d,]* deals in \d+ s.*\d+%")
        os.killpg(process.pid, signal.SIGINT)
        games = re.search(r"games: ([\d,]+), ", read_until("(?s)interrupted after.*Intervals"))[1]
        assert process.wait(30) == 130
    assert len([json.loads(line) for line in (tmp_path / "f").read_text().splitlines()]) == int(games.replace(",", ""))


def test_ctrl_c_ends_a_match_whose_bot_hangs(module_of):
    module_of(HANGING_BOT)
    with on_a_terminal("arena mine:act random -j 1") as (process, read_until):
        read_until("thinking")
        process.send_signal(signal.SIGINT)
        read_until("interrupted after 0 deals")
        assert process.wait(30) == 130


def test_a_second_ctrl_c_ends_the_wait_for_that_bot(module_of):
    module_of(HANGING_BOT)
    patient = ddz_after("import ddz._parallel.sandbox as sandbox; sandbox.GRACE = 1000")
    with on_a_terminal("arena mine:act random -j 1", patient) as (process, read_until):
        read_until("thinking")
        process.send_signal(signal.SIGINT)
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(0.5)
        assert stopped_by(process, signal.SIGINT) == 130


@pytest.mark.parametrize(("arguments", "status"), [("solve 3R 4", 0), ("solve 33333 4", 2)])
def test_ctrl_c_while_python_clears_up_leaves_the_status(arguments, status):
    late = "import signal\nclass Late:\n    def __del__(self, press=signal.raise_signal): press(2)\nlate = Late()"
    assert subprocess.run([*ddz_after(late), *arguments.split()], capture_output=True).returncode == status


def test_a_second_ctrl_c_ends_a_file_whose_results_nobody_reads(tmp_path):
    (tmp_path / "f").write_text("34 5\n" * 20_000)
    with subprocess.Popen([*DDZ, "solve", "--file", tmp_path / "f", "-j", "1"], stdout=subprocess.PIPE) as process:
        try:
            process.stdout.readline()
            time.sleep(0.5)  # the pipe fills
            for _ in range(100):
                process.send_signal(signal.SIGINT)
                with suppress(subprocess.TimeoutExpired):
                    process.wait(0.3)
            assert process.returncode == 130
        finally:
            process.kill()


def test_ctrl_c_stops_only_a_proof_that_shows_an_estimate():
    stalling = "import ddz; from support.engines import stalling_solver as new; engine = new()._engine\n"
    stalling += "ddz._solver.solver.Engine = lambda *_: engine"
    command = ddz_after(f"import sys; sys.path.append({str(Path(__file__).parents[1])!r})\n{stalling}")
    with on_a_terminal(f"solve {DEAL} --landlord 0 --rules standard --interactive", command) as (process, read_until):
        read_until(r"(?s)unproved estimate: about \d+%.*press Ctrl-C to go on")
        process.send_signal(signal.SIGINT)
        read_until(r"(?s)Unproved, but it looks best to play.*Enter for", "quit")
        assert process.wait(30) == 0
