import json
import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest

import fairgen
from fairgen import FallbackError, FallbackWarning, InputError, Pack
from fairgen.puzzles.minesweeper import Minesweeper
from tests.support import FAIRGEN, ROOT, wait_until
from tests.toys import Regions

SMALL = Minesweeper(7, 5, 4)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "pack.jsonl"


def test_a_pack_holds_the_records_in_index_order(path):
    assert fairgen.write_pack(path, SMALL, 20, seed=1) == Pack(boards=20, fallbacks=0, resumed=0)
    results = list(fairgen.generate_many(SMALL, 20, seed=1))
    assert [json.loads(line) for line in path.read_text().splitlines()] == [each.record() for each in results]
    assert [puzzle.board for puzzle in fairgen.read(path)] == [each.board for each in results]


def test_a_plain_plugin_gives_the_same_bytes_from_processes(path, tmp_path):
    fairgen.write_pack(path, Regions(), 60, seed=1)
    fairgen.write_pack(tmp_path / "two.jsonl", Regions(), 60, seed=1, jobs=2)
    assert path.read_bytes() == (tmp_path / "two.jsonl").read_bytes()


@pytest.mark.parametrize("origin", [{"seed": "cut"}, {"daily": "2027-12-30"}])
def test_a_pack_cut_anywhere_resumes_to_the_same_bytes(path, origin):
    fairgen.write_pack(path, SMALL, 4, **origin)
    whole = path.read_bytes()
    for size in [*range(0, len(whole), 37), whole.index(b"\n"), whole.index(b"\n") + 1, len(whole)]:
        path.write_bytes(whole[:size])
        assert fairgen.write_pack(path, SMALL, 4, **origin, resume=True).resumed == whole[:size].count(b"\n")
        assert path.read_bytes() == whole


def test_resuming_adopts_a_seed_that_was_picked(path):
    fairgen.write_pack(path, SMALL, 2)
    fairgen.write_pack(path, SMALL, 5, resume=True)
    records = [json.loads(line) for line in path.read_text().splitlines()]
    assert [(each["seed"], each["index"]) for each in records] == [(records[0]["seed"], n) for n in range(5)]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"seed": 2}, "has seed"),
        ({"level": "basic"}, "has level"),
        ({"attempts": 50}, "has request"),
        ({"sampler": Minesweeper(7, 5, 5)}, "has params"),
        ({"count": 2}, "more than 2"),
        ({"resume": False}, "exists"),
        ({"force": True}, "give one"),
    ],
)
def test_a_pack_made_otherwise_is_refused_and_left_alone(path, change, message):
    fairgen.write_pack(path, SMALL, 4, seed=1)
    path.write_bytes(torn := path.read_bytes()[:-9])
    with pytest.raises(InputError, match=message):
        fairgen.write_pack(path, **{"sampler": SMALL, "count": 9, "seed": 1, "resume": True} | change)
    assert path.read_bytes() == torn


@pytest.mark.parametrize("content", [b"my notes", b"my notes\n", b'{"format": 1}\n', b"[]\n", b"\0\0\0a"])
def test_another_kind_of_file_is_never_taken_for_a_torn_pack(path, content):
    path.write_bytes(content)
    with pytest.raises(InputError, match="cannot be resumed"):
        fairgen.write_pack(path, SMALL, 3, resume=True)
    assert path.read_bytes() == content


def test_a_whole_record_with_no_last_newline_is_not_taken_for_a_torn_one(path):
    path.write_text(saved := json.dumps(fairgen.generate(Minesweeper(), seed=1).record()))
    with pytest.raises(InputError, match="has params"):
        fairgen.write_pack(path, SMALL, 3, resume=True)
    assert path.read_text() == saved


def test_a_file_that_appears_during_the_search_is_left_alone(path, monkeypatch):
    monkeypatch.setattr(Regions, "measure", lambda *_: path.write_text("precious") and {})
    with pytest.raises(FileExistsError):
        fairgen.write_pack(path, Regions(), 1)
    assert path.read_text() == "precious"


def test_strict_will_not_resume_a_pack_that_has_fallbacks(path):
    settings = {"sampler": Minesweeper(8, 7, 26), "count": 2, "seed": 1, "attempts": 1}
    with pytest.warns(FallbackWarning):
        fairgen.write_pack(path, **settings)
    with pytest.raises(FallbackError, match="already holds 2"):
        fairgen.write_pack(path, **settings, resume=True, strict=True)


def test_a_long_easy_pack_is_the_same_from_processes(path, tmp_path, monkeypatch):
    monkeypatch.setattr("fairgen.generating.packs.packing._LONG_PACK", 100)
    monkeypatch.delattr("fairgen.generating.workers.team.thread_pool")
    fairgen.write_pack(path, SMALL, 300, seed=1, jobs=2)
    fairgen.write_pack(tmp_path / "one.jsonl", SMALL, 300, seed=1)
    assert path.read_bytes() == (tmp_path / "one.jsonl").read_bytes()


def test_fallbacks_are_counted_across_a_resume(path):
    settings = {"sampler": Minesweeper(9, 8, 16), "seed": 1, "attempts": 2}
    for count in 10, 30:
        with pytest.warns(FallbackWarning, match=f"of the {count} boards"):
            pack = fairgen.write_pack(path, count=count, resume=True, **settings)
    assert 0 < pack.fallbacks == path.read_text().count('"fair": false') < 30


def test_a_forced_run_that_makes_no_board_keeps_the_old_file(path):
    path.write_text("precious")
    with pytest.raises(FallbackError):
        fairgen.write_pack(path, Minesweeper(8, 7, 26), 3, seed=1, attempts=1, strict=True, force=True)
    assert path.read_text() == "precious"


# One pack, made in every way by real processes. It takes a few seconds, which leaves time to interfere.
PACK = [
    *FAIRGEN,
    "generate",
    "minesweeper",
    "--width",
    "30",
    "--height",
    "16",
    "--mines",
    "115",
    "--seed",
    "same",
    "--count",
    "1500",
]
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")


@pytest.fixture(scope="module")
def expected():
    return subprocess.run([*PACK, "--format", "json"], capture_output=True, check=True).stdout


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **{"stderr": subprocess.DEVNULL} | options) as process:
        try:
            yield process
        finally:
            process.kill()


def allow_interrupt():
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def wait_for_some(path, expected):
    wait_until(lambda: path.exists() and path.stat().st_size > len(expected) // 20)


@posix
@pytest.mark.parametrize(("blow", "code"), [("SIGKILL", -9), ("SIGINT", 130)])
def test_two_jobs_stopped_midway_resume_to_the_same_bytes(path, expected, blow, code):
    with running(
        [*PACK, "--jobs", "2", "--out", path], stderr=subprocess.PIPE, preexec_fn=allow_interrupt
    ) as process:
        wait_for_some(path, expected)
        with pytest.raises(InputError, match="another run is writing"):
            fairgen.write_pack(path, SMALL, 3, resume=True)
        process.send_signal(getattr(signal, blow))
        assert (process.wait(), b"Traceback" in process.stderr.read()) == (code, False)
    assert path.stat().st_size < len(expected)
    subprocess.run([*PACK, "--jobs", "2", "--out", path, "--resume"], check=True)
    assert path.read_bytes() == expected


@posix
def test_a_write_that_fails_midway_resumes_to_the_same_bytes(path, expected):
    import resource

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(expected) // 2, len(expected) // 2))

    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}  # Python would cut its own cache short
    full = subprocess.run(
        [*PACK, "--out", path], env=environment, preexec_fn=limit_file_size, capture_output=True, text=True
    )
    assert (full.returncode, full.stderr.count("\n"), path.stat().st_size) == (2, 1, len(expected) // 2)
    assert "--resume" in full.stderr
    subprocess.run([*PACK, "--out", path, "--resume"], check=True)
    assert path.read_bytes() == expected


@posix
def test_ctrl_c_does_not_wait_for_a_worker_process_to_finish(tmp_path):
    command = [*FAIRGEN, "generate", "tests.toys:Sleeping", "--count", "4", "--jobs", "2"]
    environment = os.environ | {"PYTHONPATH": os.fspath(ROOT)}
    with running(command, cwd=tmp_path, env=environment, preexec_fn=allow_interrupt) as process:
        wait_until((tmp_path / "asleep").exists)
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=120) == 130


def test_a_closed_pipe_ends_quietly(expected):
    with running([*PACK, "--format", "json"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline() == expected.splitlines(keepends=True)[0]
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def free_address():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return f"127.0.0.1:{probe.getsockname()[1]}"


@contextmanager
def dask_cluster(folder, scheduler_prelude="", worker_prelude=""):
    """Its address, its scheduler and its two workers, each after any Python given."""
    from distributed import Client

    def dask(prelude):
        return [sys.executable, "-c", f"{prelude}\nfrom dask.__main__ import main; main()"]

    address = free_address()
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    with ExitStack() as stack:
        scheduler = stack.enter_context(
            running([*dask(scheduler_prelude), "scheduler", "--port", address.split(":")[1], *local])
        )
        worker = ["worker", address, "--nthreads", "1", "--no-nanny", "--local-directory", folder]
        workers = [stack.enter_context(running([*dask(worker_prelude), *worker, *local])) for _ in range(2)]
        with Client(address, timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, scheduler, workers


@posix
@pytest.mark.slow
@pytest.mark.parametrize("victims", ["workers", "all", "scheduler, frozen"])
def test_a_dask_cluster_that_dies_ends_in_an_error_and_a_pack_that_resumes(path, expected, tmp_path, victims):
    impatient = "import fairgen.cli, fairgen.generating.workers.clusters as c"
    impatient += "; c._GRACE_SECONDS = c._ANSWER_SECONDS = 1"
    command = [
        sys.executable,
        "-c",
        f"{impatient}; fairgen.cli.launch()",
        *PACK[len(FAIRGEN) :],
        "--out",
        path,
    ]
    with (
        dask_cluster(tmp_path) as (address, scheduler, workers),
        running([*command, "--scheduler", address], stderr=subprocess.PIPE, text=True) as process,
    ):
        wait_for_some(path, expected)
        for victim in {"workers": workers, "all": [scheduler, *workers]}.get(victims, [scheduler]):
            victim.send_signal(signal.SIGSTOP if "frozen" in victims else signal.SIGKILL)
        stopped, *others, error = process.communicate(timeout=120)[1].splitlines()
    assert others == []
    assert (process.returncode, "--resume" in stopped, "workers were lost" in error) == (2, True, True)
    subprocess.run([*PACK, "--out", path, "--resume"], check=True)
    assert path.read_bytes() == expected


def test_a_dask_cluster_gives_the_same_bytes_even_if_a_worker_dies(path, expected, tmp_path):
    with dask_cluster(tmp_path) as (address, _, workers):
        subprocess.run([*PACK, "--scheduler", address, "--out", path], check=True)
        assert path.read_bytes() == expected

        path.unlink()
        with running([*PACK, "--scheduler", address, "--out", path]) as process:
            wait_for_some(path, expected)
            workers[0].kill()
            assert path.stat().st_size < len(expected)
            assert process.wait() == 0
        assert path.read_bytes() == expected

        command = [*FAIRGEN, "calibrate", "nonogram", "--samples", "3000", "--format", "json"]
        there, here = (
            json.loads(subprocess.check_output(command + more)) for more in (["--scheduler", address], [])
        )
        assert there["accepted"] == here["accepted"]


@posix
def test_ctrl_c_frees_the_workers_of_a_dask_cluster(tmp_path):
    from distributed import Client

    endless = "generate minesweeper --width 60 --height 60 --mines 1500 --attempts 1000000000000 --count 4"
    with dask_cluster(tmp_path) as (address, *_), Client(address, set_as_default=False) as client:

        def busy():
            return sum(client.run(lambda dask_worker: len(dask_worker.active_threads)).values())

        with running([*FAIRGEN, *endless.split(), "--scheduler", address], preexec_fn=allow_interrupt) as job:
            wait_until(lambda: busy() == 2)
            job.send_signal(signal.SIGINT)
            assert job.wait(timeout=120) == 130
        wait_until(lambda: not busy())


def claiming(version):
    """Python that makes a process seem to have that version of fairgen, or none."""
    found = f"type('', (), dict(version={version!r}))" if version else "true('absent')"
    return f"""
import importlib.metadata as metadata, sys
true = metadata.distribution
def distribution(name):
    return true(name) if name != "fairgen" else {found}
metadata.distribution, sys.modules["fairgen"] = distribution, None
"""


PLUGIN = "from fairgen.puzzles.nonogram import Nonogram\nclass Pet(Nonogram):\n    pass\n"


@pytest.mark.parametrize(
    ("scheduler", "worker", "message"),
    [
        (claiming(None), "", "the Dask scheduler has no fairgen: install fairgen"),
        ("", claiming("0.9"), "the Dask worker at .* has fairgen 0.9: install fairgen"),
        pytest.param("", claiming(None), "the Dask worker at .* has no fairgen", marks=pytest.mark.slow),
    ],
    ids=["bare scheduler", "old worker", "bare worker"],
)
def test_a_dask_cluster_without_this_fairgen_is_refused_by_name(run, tmp_path, scheduler, worker, message):
    with dask_cluster(tmp_path, scheduler, worker) as (address, *_):
        outcome = run(f"generate minesweeper --count 9 --out pack.jsonl --scheduler {address}")
    assert (outcome.code, (tmp_path / "pack.jsonl").exists()) == (2, False)
    assert re.fullmatch(f"error: {message}.*", outcome.err)


def test_a_dask_worker_needs_the_same_plugin_and_the_scheduler_needs_none(tmp_path):
    here, there = tmp_path / "here", tmp_path / "there"
    for folder in here, there:
        folder.mkdir()

    def outcome(module, ours, theirs=None):
        (here / f"{module}.py").write_text(ours)
        if theirs:
            (there / f"{module}.py").write_text(theirs)
        command = [*FAIRGEN, "generate", f"{module}:Pet", "--count", "3", "--scheduler", address]
        done = subprocess.run(command, cwd=here, capture_output=True, text=True)
        return done.returncode, done.stderr.partition("127.0.0.1")[2].partition(" ")[2]

    with dask_cluster(tmp_path, "", f"import sys; sys.path.append({os.fspath(there)!r})") as (address, *_):
        missing = "cannot load the plugin 'pet': No module named 'absent'. Install it there\n"
        assert outcome("absent", PLUGIN) == (2, missing)
        edited = "has another version of 'pet': install this one there, and start it again\n"
        assert outcome("edited", PLUGIN, f"{PLUGIN}    budget = 1\n") == (2, edited)
        assert outcome("same", PLUGIN, PLUGIN) == (0, "")


def test_an_unreachable_scheduler_is_one_clear_line(run, monkeypatch):
    monkeypatch.setattr("fairgen.cli.cluster._CONNECT_SECONDS", 0.5)
    outcome = run(f"generate minesweeper --scheduler {free_address()}")
    assert (outcome.code, outcome.err.count("\n")) == (2, 0)
    assert "no Dask scheduler answers" in outcome.err
