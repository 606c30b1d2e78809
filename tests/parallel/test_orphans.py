"""Nothing that ddz starts outlives a process that is killed."""

import subprocess
import sys

import pytest

from support.systems import is_running, soon

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs fork, and to tell if a process runs")

POOL = """
import multiprocessing, time, ddz
multiprocessing.set_start_method("{}")
def report(_deals):
    print(*(child.pid for child in multiprocessing.active_children()), flush=True)
    time.sleep(600)
ddz.arena.run(["greedy", "random"], deals=10**9, jobs=2, progress=report)
"""

BOT_WITH_A_CHILD = """
import os, subprocess, sys, time, ddz
def act(view):
    print(os.getpid(), subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"]).pid, flush=True)
    time.sleep(600)
os.dup2(1, 2)
ddz.arena.run([act, "random"], deals=1, jobs=2)
"""

# The fork has copies of all its parent's pipes, and lives until the test closes its input.
FORKS_AFTER_A_PROGRAM = r"""
import os, sys, ddz
script = r'''echo $$ >&2; printf '{"response": 0}\n>>>BOTZONE_REQUEST_KEEP_RUNNING<<<\n'; exec sleep 600'''
heard, said = os.pipe()
os.dup2(said, 2)
program = ddz.botzone.Program(["sh", "-c", script])
program.act(ddz.Game(seed=0, rules="pagat").view(0))
if os.fork():
    os.write(1, os.read(heard, 100))
sys.stdin.read()
os._exit(0)
"""


def check_that_they_end_with_their_host(code, count):
    with subprocess.Popen([sys.executable, "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as host:
        try:
            children = [int(word) for word in host.stdout.readline().split()]
            assert [is_running(child) for child in children] == [True] * count
        finally:
            host.kill()
        assert soon(lambda: not any(map(is_running, children)))


@pytest.mark.parametrize("start_method", ["fork", "spawn", "forkserver"])
def test_the_workers_of_a_pool(start_method):
    check_that_they_end_with_their_host(POOL.format(start_method), 2)


def test_a_bot_and_what_it_has_started():
    check_that_they_end_with_their_host(BOT_WITH_A_CHILD, 2)


def test_a_program_whose_host_has_forked():
    check_that_they_end_with_their_host(FORKS_AFTER_A_PROGRAM, 1)
