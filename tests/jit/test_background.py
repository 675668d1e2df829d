"""Each test has a process and an empty cache of its own, and a kernel that compiles in a moment."""

import json
import os
from contextlib import suppress

import pytest

from tests.support import python, wait_until

KERNELS = """
import os, sys, time
from fairgen.jit import helper, kernel

print("a plugin may print")
if sys.argv[0].endswith("background.py"):
    open("child", "w").write(str(os.getpid()))
    if os.path.exists("broken"):
        raise ImportError
    while os.path.exists("held"):
        time.sleep(0.01)

@helper
def step(total, number):
    return (total * 31 + number) % 1000003

@kernel
def mix(count):
    total = 0
    for number in range(count):
        total = step(total, number)
    return total
"""
PRELUDE = """
import json, os, threading, time, sums
from fairgen.core.stopping import clock, watcher
from fairgen.jit import Kernels, switch
from fairgen.jit.background import patience
kernels = Kernels("sums")
def compiled_here():
    return sum(1 for each in sums.mix.overloads.values() if each.metadata)
"""


def mix(count):
    total = 0
    for number in range(count):
        total = (total * 31 + number) % 1000003
    return total


@pytest.fixture
def run(tmp_path):
    (tmp_path / "sums.py").write_text(KERNELS)

    def call(code, **environment):
        places = {"NUMBA_CACHE_DIR": os.fspath(tmp_path / "cache")} | environment
        return json.loads(python(PRELUDE + code, tmp_path, **places).splitlines()[-1])

    return call


def test_a_light_call_is_interpreted_while_a_child_fills_the_cache(run, tmp_path):
    (tmp_path / "held").touch()
    code = """
with patience(1000):
    first, loaded = kernels.mix(1000), len(sums.mix.overloads)
    os.remove("held")
    while not sums.mix.overloads:
        last = kernels.mix(1000)
print(json.dumps([first, loaded, last, compiled_here(), switch._ration.seconds > 0]))
"""
    assert run(code) == [mix(1000), 0, mix(1000), 0, True]


def test_a_heavy_call_waits_for_its_kernel_and_its_clock_stands_still(run):
    code = """
began, by_the_wall = clock(), time.monotonic()
with patience(0.01):
    total = kernels.mix(2_000_000)
print(json.dumps([total, compiled_here(), (clock() - began) / (time.monotonic() - by_the_wall) < 0.5]))
"""
    assert run(code) == [mix(2_000_000), 0, True]


def test_a_wait_can_be_called_off_and_the_child_ends_with_its_parent(run, tmp_path):
    (tmp_path / "held").touch()
    code = """
def watch():
    if os.path.exists("child") and os.path.getsize("child"):
        raise KeyError
watcher.set(watch)
try:
    with patience(0):
        kernels.mix(5)
except KeyError:
    print(open("child").read(), flush=True)
    os._exit(0)
"""
    child = run(code)

    def is_gone():
        with suppress(OSError), open(f"/proc/{child}/stat") as stat:  # noqa: PTH123
            return stat.read().split()[2] == "Z"
        return True

    wait_until(is_gone)


@pytest.mark.parametrize("seconds", [0, 1000])
def test_if_the_child_fails_the_kernel_compiles_here(run, tmp_path, seconds):
    (tmp_path / "broken").touch()
    code = f"""
with patience({seconds}):
    while not sums.mix.overloads:
        total = kernels.mix(1000)
print(json.dumps([total, compiled_here()]))
"""
    assert run(code) == [mix(1000), 1]


def test_where_no_folder_is_writable_the_child_hands_its_work_over(run, tmp_path):
    (blocked := tmp_path / "__pycache__").touch()
    places = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], os.fspath(blocked))
    code = "with patience(0):\n    print(json.dumps([kernels.mix(1000), compiled_here()]))"
    assert run(code, **places) == [mix(1000), 0]


def test_with_no_compiler_nothing_waits(run, tmp_path):
    code = "with patience(0):\n    print(kernels.mix(1000))"
    assert run(code, NUMBA_DISABLE_JIT="1") == mix(1000)
    assert not (tmp_path / "child").exists()
