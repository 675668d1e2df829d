import sys
from pathlib import Path

import pytest

import fairgen
from fairgen.testing import check_plugin

PLUGIN = """
from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING, Annotated, ClassVar

from tests.toys import Regions

if TYPE_CHECKING:
    from nowhere import Unseen


@dataclass(frozen=True)
class Early(Regions):
    mood: Annotated[Mood | None, "Defined further down."] = None
    cache: ClassVar[Unseen] = None


@dataclass(frozen=True)
class Blind(Regions):
    depth: Unseen = 1


class Mood(Enum):
    CALM = "calm"
"""


@pytest.mark.parametrize(
    "header", ["from __future__ import annotations", *[""] * (sys.version_info >= (3, 14))]
)
def test_a_plugins_annotations_may_be_deferred(run, monkeypatch, header):
    Path("deferred.py").write_text(header + PLUGIN)
    monkeypatch.delitem(sys.modules, "deferred", raising=False)
    assert run("generate deferred:Early --mood calm --format json").json[0]["params"]["mood"] == "calm"
    assert "Defined further down." in run("generate deferred:Early --help").out
    assert "the type of Blind.depth must exist at run time" in run("generate deferred:Blind").err
    assert fairgen.generate(sys.modules["deferred"].Blind(), seed=1).fair
    assert check_plugin(sys.modules["deferred"].Early()) is None
