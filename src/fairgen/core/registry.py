"""Finding kinds of puzzle. A plugin's code is loaded only when it is named."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from fairgen.core.errors import InputError, PluginError
from fairgen.core.kinds import facts_of, structural_fault
from fairgen.core.sampler import Kind
from fairgen.core.words import alternatives

GROUP = "fairgen.puzzles"


@cache
def _entries() -> dict[str, EntryPoint]:
    entries: dict[str, EntryPoint] = {}
    for entry in sorted(entry_points(group=GROUP), key=_precedence):
        if (kept := entries.setdefault(entry.name, entry)).value != entry.value:
            logging.getLogger("fairgen").warning(
                f"Two puzzles are called {entry.name!r}: {kept.value} is used, and {entry.value} is not."
            )
    return entries


def _precedence(entry: EntryPoint) -> tuple[bool, bool, str]:
    """A plugin cannot replace the first two built-ins, and keeps its name from any that came later."""
    is_built_in = entry.value.startswith("fairgen.puzzles.")
    return not (is_built_in and entry.name in ("minesweeper", "nonogram")), is_built_in, entry.value


def installed() -> list[str]:
    """The names of the installed kinds."""
    return sorted(_entries())


@cache
def load(name: str) -> Kind:
    """The installed kind called `name`."""
    if name not in _entries():
        raise InputError(f"no puzzle is called {name!r}; the installed ones are {', '.join(installed())}")
    kind = load_entry(_entries()[name])
    if kind.name != name:
        raise PluginError(f"plugin {name!r} is broken: its class calls itself {kind.name!r}; make them agree")
    return kind


def load_all() -> tuple[dict[str, Kind], dict[str, PluginError]]:
    """The installed kinds that work, and what is wrong with each of the others."""
    working, broken = {}, {}
    for name in installed():
        try:
            kind = load(name)
            with _loading(name):
                kind.formats()  # which listing and detection will ask for
            working[name] = kind
        except PluginError as error:
            broken[name] = error
    return working, broken


def load_entry(entry: EntryPoint) -> Kind:
    """Import a plugin's class. This runs its code, so `entry` must never come from a file or a request."""
    with _loading(entry.name):
        kind = entry.load()
        if not (fault := structural_fault(kind)):
            facts_of(kind)
    if fault:
        raise PluginError(f"plugin {entry.name!r} is broken: {fault}")
    return kind  # type: ignore[no-any-return]


@contextmanager
def _loading(name: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        raise PluginError(f"plugin {name!r} does not load: {type(error).__name__}: {error}") from error


def resolve(name: str, kinds: Sequence[Kind]) -> Kind:
    """The kind for a name found in an ID or a record: one of the caller's own, or else an installed one."""
    if not kinds:
        if name not in _entries():
            advice = "install its plugin, or name its class, as with --puzzle module:Class"
            raise InputError(f"no puzzle is called {name!r:.80}: {advice}")
        return load(name)
    for kind in kinds:
        if kind.name == name:
            return kind
    asked = alternatives([repr(kind.name) for kind in kinds])
    raise InputError(
        f"this is a {name!r:.80} puzzle, not {asked}: name its kind, as with a --puzzle of its own"
    )
