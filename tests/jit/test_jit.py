import os
import pickle
import shutil
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fairgen import Rng
from fairgen.jit import below, helper, kernel, stream
from tests.support import python


@kernel
def draws(key, attempt, n, out):
    state = stream(key, attempt)
    for index in range(len(out)):
        state, out[index] = below(state, n)


@given(st.integers(0, 2**63 - 1), st.integers(0, 10**15), st.integers(1, 2**32))
def test_the_compiled_stream_is_the_python_one(key, attempt, n):
    rng, out = Rng(key, attempt), np.empty(20, np.int64)
    draws(key, attempt, n, out)
    assert out.tolist() == [rng.below(n) for _ in out]


def test_a_kernel_may_allocate_though_a_helper_is_its_first_caller():
    innermost = kernel(lambda size: len(np.empty(size)))
    between = helper(lambda size: innermost(size))
    assert kernel(lambda size: between(size))(3) == 3


CALLER = """
from fairgen.jit import kernel
from {module} import inner

@kernel
def outer():
    return inner()
"""
CALLEE = "from fairgen.jit import kernel\n\n@kernel\ndef inner():\n    return {}\n"
PROBE = "import caller; print(caller.outer(), sum(caller.outer.stats.cache_hits.values()))"


@pytest.mark.parametrize("module", ["callee", "elsewhere.callee"])
def test_an_edit_to_a_callee_in_another_file_retires_the_cache(module, tmp_path):
    callee = tmp_path / f"{module.replace('.', '/')}.py"
    callee.parent.mkdir(exist_ok=True)
    callee.write_text(CALLEE.format(1))
    (tmp_path / "caller.py").write_text(CALLER.format(module=module))
    assert [python(PROBE, tmp_path), python(PROBE, tmp_path)] == ["1 0", "1 1"]
    callee.write_text(CALLEE.format(22))
    assert python(PROBE, tmp_path) == "22 0"


def test_kernels_still_run_where_no_cache_folder_is_writable(tmp_path):
    """A file stands where each folder would go, which stops even root."""
    blocked = tmp_path / "__pycache__"
    blocked.touch()
    (tmp_path / "callee.py").write_text(CALLEE.format(7))
    (tmp_path / "plain.py").write_text("from numba import njit\n\n@njit(cache=True)\ndef f():\n    pass\n")
    code = "import callee\ntry:\n    import plain\nexcept RuntimeError:\n    print(callee.inner())"
    places = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], os.fspath(blocked))
    assert python(code, tmp_path, **places) == "7"


@pytest.mark.parametrize("folder", ["cache", ""], ids=["NUMBA_CACHE_DIR", "__pycache__"])
def test_a_filled_cache_is_read_though_it_cannot_be_written_and_its_sources_have_new_dates(tmp_path, folder):
    """As in a container's image. Permissions would not stop root, so numba's test of the folder fails."""
    (tmp_path / "callee.py").write_text(CALLEE.format(7))
    places = {"NUMBA_CACHE_DIR": folder, "XDG_CACHE_HOME": os.fspath(tmp_path / "home")}
    code = "import callee; print(callee.inner(), sum(callee.inner.stats.cache_hits.values()))"
    assert python(code, tmp_path, **places) == "7 0"
    os.utime(tmp_path / "callee.py", (1e9, 1e9))
    only_home = (
        "import tempfile; tempfile.TemporaryFile = lambda dir: open(__file__ if 'home' in dir else dir)"
    )
    assert python(f"__file__ = 'callee.py'; {only_home}; {code}", tmp_path, **places) == "7 1"


TWICE = "from fairgen.jit import kernel\n\n@kernel\ndef twice(x):\n    return 2 * x\n"
BOTH = "from callee import twice; print(twice(2), twice(0.25), sum(twice.stats.cache_hits.values()))"


def flip_a_bit(one, other):
    return one[: len(one) // 2] + bytes([one[len(one) // 2] ^ 1]) + one[len(one) // 2 + 1 :]


@pytest.mark.parametrize(
    "damage",
    [lambda one, other: b"", lambda one, other: one[:-40], flip_a_bit, lambda one, other: other],
    ids=["emptied", "cut short", "a bit flipped", "another signature's"],
)
def test_a_damaged_cache_is_compiled_again_and_mended(tmp_path, damage):
    (tmp_path / "callee.py").write_text(TWICE)
    place = {"NUMBA_CACHE_DIR": os.fspath(tmp_path / "cache")}
    assert python(BOTH, tmp_path, **place) == "4 0.5 0"
    files = {path: path.read_bytes() for path in tmp_path.rglob("*.nb?")}
    for (path, data), other in zip(files.items(), reversed(files.values()), strict=True):
        path.write_bytes(damage(data, other))
    assert [python(BOTH, tmp_path, **place) for _ in range(2)] == ["4 0.5 0", "4 0.5 2"]


def test_signatures_that_were_compiled_apart_share_no_file(tmp_path):
    """So whichever of two processes writes last, neither spoils the other's work."""
    (tmp_path / "callee.py").write_text(TWICE)
    one, other = tmp_path / "one", tmp_path / "other"
    for folder, number in (one, 2), (other, 0.25):
        python(f"from callee import twice; twice({number})", tmp_path, NUMBA_CACHE_DIR=os.fspath(folder))
    shutil.copytree(other, one, dirs_exist_ok=True)
    assert python(BOTH, tmp_path, NUMBA_CACHE_DIR=os.fspath(one)) == "4 0.5 2"


@pytest.mark.skipif(sys.platform == "win32", reason="it fills the disk as POSIX can")
def test_kernels_still_run_on_a_full_disk(tmp_path):
    (tmp_path / "callee.py").write_text(TWICE)
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)); "
    assert python(full + BOTH, tmp_path, PYTHONDONTWRITEBYTECODE="1") == "4 0.5 0"  # Python would cut its own
    assert python(BOTH, tmp_path) == "4 0.5 0"


def test_only_a_run_that_compiles_says_so(tmp_path):
    (tmp_path / "callee.py").write_text(CALLEE.format(1))
    code = """
import sys, callee
from fairgen.cli.console import notices
sys.stderr = sys.stdout
with notices():
    callee.inner()
"""
    assert python(code, tmp_path).startswith("Compiling")
    assert python(code, tmp_path) == ""


@pytest.mark.parametrize(
    "change",
    [
        "del numba.core.caching.CacheImpl._locator_classes",
        "del numba.core.caching.CacheImpl.filename_base",
        "numba.core.caching.CacheImpl.filename_base = 'inner'",
    ],
)
def test_kernels_run_uncached_on_a_numba_whose_insides_have_changed(tmp_path, change):
    (tmp_path / "callee.py").write_text(CALLEE.format(7))
    code = f"""
import numba.core.caching, numba.core.registry, callee
numba.njit(lambda: 1)()
{change}
print(callee.inner(), callee.inner.stats.cache_path)
"""
    assert python(code, tmp_path) == "7 None"


def test_a_plugins_own_njit_can_call_a_kernel_and_a_kernel_pickles():
    import numba

    assert numba.njit(lambda: below(stream(5, 6), 1000)[1])() == Rng(5, 6).below(1000)
    assert pickle.loads(pickle.dumps(stream))(5, 6) == Rng(5, 6).state
