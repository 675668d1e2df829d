import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


def missing(what):
    """Outside programs and data may be absent on a user's machine, but never in CI."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not available")


@pytest.fixture(scope="session")
def program():
    """Finds an outside program. Debian keeps its games off the PATH."""

    def find(name):
        return shutil.which(name) or shutil.which(name, path="/usr/games") or missing(name)

    return find


@pytest.fixture(scope="session")
def corpus():
    """Real nonograms by other authors, which are kept beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "corpus"
    return (
        folder if folder.is_dir() else pytest.skip("the corpus of real nonograms is not beside this checkout")
    )


@pytest.fixture(autouse=True)
def _no_secret(monkeypatch):
    monkeypatch.delenv("FAIRGEN_SECRET", raising=False)
