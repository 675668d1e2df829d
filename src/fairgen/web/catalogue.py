"""The kinds that a server offers, and what it tells clients about each."""

import logging
from collections.abc import Iterable
from typing import Any

from pydantic import TypeAdapter

from fairgen.core import registry
from fairgen.core.errors import InputError, PluginError
from fairgen.core.kinds import facts_of, structural_fault
from fairgen.core.parameters import parameters_of
from fairgen.core.sampler import Kind
from fairgen.generating.methods import methods_of
from fairgen.web import bodies
from fairgen.web.faults import contained

_log = logging.getLogger("fairgen")


def usable_kinds(chosen: Any = None) -> dict[str, Kind]:
    """Those chosen, or else the installed kinds that load and can be described. The others are logged."""
    if chosen is not None:
        is_several = isinstance(chosen, Iterable) and not isinstance(chosen, str)
        kinds = [*map(_checked, chosen if is_several else [chosen])]
        if not kinds:
            raise InputError("puzzles is empty: name a kind to serve, or leave it out for all")
        return {kind.name: kind for kind in kinds}
    working, broken = registry.load_all()
    for error in broken.values():
        _log.warning("Not served: %s", error)
    usable = {}
    for name, kind in working.items():
        with contained(f"Not served: plugin {name!r} cannot be described"):
            describe(kind)
            usable[name] = kind
    return usable


def _checked(choice: Any) -> Kind:
    kind = registry.load(choice) if isinstance(choice, str) else choice
    if fault := structural_fault(kind):
        raise InputError(f"a puzzle cannot be served: {fault}")
    try:
        describe(kind)
    except Exception as error:
        raise PluginError(f"plugin {kind.name!r} cannot be described: {error}") from error
    return kind


def describe(kind: Kind) -> bodies.PuzzleType:
    """What `fairgen list` says, with a JSON Schema for each parameter."""
    facts = facts_of(kind)
    for name, parameter in parameters_of(kind).items():
        facts["options"][name]["type"] = TypeAdapter(parameter.type).json_schema()
    return bodies.PuzzleType(**facts, methods=methods_of(kind))
