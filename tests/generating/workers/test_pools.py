import os
import subprocess
import sys

import pytest

from fairgen.generating.workers.pools import process_pool
from tests.support import ROOT

PLAIN_SCRIPT = """
import multiprocessing
import fairgen
from tests.toys import Regions

class Mine(Regions):
    pass

multiprocessing.set_start_method("forkserver")  # the default from Python 3.14 on
print(len({fairgen.calibrate(Mine(), samples=200, jobs=jobs).accepted for jobs in (1, 2, None)}))
print(len(list(fairgen.generate_many(Mine(), 20, jobs=2))))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks safely")
def test_a_script_with_no_main_guard_can_use_processes(tmp_path):
    (script := tmp_path / "plain.py").write_text(PLAIN_SCRIPT)
    environment = os.environ | {"PYTHONPATH": os.fspath(ROOT)}
    assert subprocess.check_output([sys.executable, script], env=environment, text=True) == "1\n20\n"


@pytest.mark.parametrize(("platform", "size"), [("win32", 61), ("darwin", 128)])
def test_windows_gets_no_more_processes_than_it_allows(monkeypatch, platform, size):
    monkeypatch.setattr("fairgen.generating.workers.pools.sys", type("sys", (), {"platform": platform}))
    with process_pool(128) as pool:
        assert pool._max_workers == size
