"""Clocks for calls and for whole processes."""

import os
import shutil
import subprocess
import sys
import time
from typing import NamedTuple

FAIRGEN = [sys.executable, "-m", "fairgen"]


class Usage(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


def cpu_time(call, *arguments):
    began = time.process_time()
    call(*arguments)
    return time.process_time() - began


def wall_time(call, *arguments):
    """For calls so short that reading the CPU clock, a system call, would weigh on them."""
    began = time.perf_counter()
    call(*arguments)
    return time.perf_counter() - began


# A child's peak memory starts from that of the process that forked it, so a small one does the forking.
_LAUNCHER = """
import os, subprocess, sys, time
began = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
wall, cpu = time.perf_counter() - began, usage.ru_utime + usage.ru_stime
print(os.waitstatus_to_exitcode(status), wall, cpu, megabytes)
"""


def run(command, allowed=(0,), **environment):
    launcher = [sys.executable, "-c", _LAUNCHER, *map(str, command)]
    code, *figures = subprocess.check_output(launcher, env=os.environ | environment).split()
    if int(code) not in allowed:
        raise subprocess.CalledProcessError(int(code), command)
    return Usage(*map(float, figures))


def program(name, package="sgt-puzzles"):
    found = shutil.which(name) or shutil.which(name, path="/usr/games")
    return found or sys.exit(f"{name} is missing: install Debian's {package}")


def spell(seconds):
    scale, unit = (1e6, "µs") if seconds < 1e-3 else (1e3, "ms") if seconds < 1 else (1, "s")
    return f"{seconds * scale:#.3g}".rstrip(".") + f" {unit}"
