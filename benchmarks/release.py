"""The last release, taken from this repository's history, to be measured in the same run."""

import compileall
import io
import os
import subprocess
import sys
import tarfile
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from pathlib import Path

VERSION, COMMIT = "1.1", "040af3a"

ROOT = Path(__file__).resolve().parents[1]


@cache
def sources():
    """The folder to put on the path for each side: today's, and the release's."""
    folder = ROOT / "build" / COMMIT
    if not folder.is_dir():
        archive = subprocess.check_output(["git", "archive", COMMIT, "src"], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
    paths = os.fspath(ROOT / "src"), os.fspath(folder / "src")
    for path in paths:
        compileall.compile_dir(path, quiet=1)  # as installing does, whatever the environment says
    return paths


def process(source, **environment):
    """An executor whose one process imports fairgen from `source`."""
    return ProcessPoolExecutor(1, get_context("spawn"), _put_first, (source, environment))


def _put_first(source, environment):
    os.environ.update(environment)
    if hasattr(os, "sched_setaffinity"):  # one core for both sides, since virtual cores differ in speed
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    sys.path.insert(0, source)
    import fairgen

    assert fairgen.__file__.startswith(source)
