"""Kinds of puzzle on the command line: naming one, its flags, and `fairgen list`."""

import inspect
import re
import sys
from collections.abc import Callable, Collection, Sequence
from dataclasses import MISSING, dataclass
from importlib.metadata import EntryPoint
from pathlib import Path
from typing import Annotated, Any, cast, get_args, get_origin

from typer import Argument

from fairgen.cli import console
from fairgen.cli.flags import Report, flag, switch
from fairgen.core.errors import InputError
from fairgen.core.kinds import facts_of
from fairgen.core.parameters import Parameter, build, parameters_of, parse_parameters, plain
from fairgen.core.registry import GROUP, load, load_all, load_entry
from fairgen.core.sampler import Kind, Sampler
from fairgen.core.words import spell
from fairgen.generating.methods import methods_of
from fairgen.render.formats import formats_of

_PREFIX = "field_"  # keeps a plugin's names apart from those of a command's own parameters


@dataclass(frozen=True)
class Choice:
    """A kind and the parameters given for it, still as text."""

    kind: Kind
    values: dict[str, str]
    preset: str | None

    def parameters(self, **more: Any) -> dict[str, Any]:
        return parse_parameters(self.kind, self.values | more, self.preset)

    def sampler(self, **more: Any) -> Sampler:
        return cast(Sampler, build(self.kind, self.parameters(**more)))


def find_kind(name: str) -> Kind:
    """An installed kind or, here on the command line alone, `module:Class`."""
    if ":" not in name and not name.endswith(".py"):
        return load(name)
    if not (match := re.fullmatch(r"([\w.]+?)(?:\.py)?:([\w.]+)", name)):
        raise InputError(f"write module:Class, for a module in this folder or an installed one; got {name!r}")
    if str(Path.cwd()) not in sys.path:
        sys.path.insert(0, str(Path.cwd()))
    return load_entry(EntryPoint(name, ":".join(match.groups()), GROUP))


def with_kind_flags(command: Callable[..., Any], name: str) -> Callable[..., Any]:
    """`command`, whose first parameter is a Choice, with the named kind's flags before its own."""
    kind = find_kind(name) if name and not name.startswith("-") else None
    fields = parameters_of(kind) if kind else {}
    presets = f"One of {', '.join(kind.presets)}." if kind and kind.presets else "See `fairgen list`."

    def call(puzzle: str, preset: str | None, set: Sequence[str] | None, **arguments: Any) -> Any:
        values = {name: str(text) for name in fields if (text := arguments.pop(_PREFIX + name)) is not None}
        for pair in set or ():
            name, equals, text = pair.partition("=")
            if not equals or name in values:
                raise InputError(f"--set takes NAME=VALUE, for a name not given already; got {pair!r}")
            values[name] = text
        return command(Choice(find_kind(puzzle), values, preset), **arguments)

    about = "A name from `fairgen list`, or module:Class. With it first, --help adds its options."
    _, *own = inspect.signature(command).parameters.values()
    call.__annotations__ = added = {
        "puzzle": Annotated[str, Argument(metavar="PUZZLE", help=about)],
        **{_PREFIX + name: _flag(field, fields) for name, field in fields.items()},
        "preset": Annotated[str | None, flag("NAME", presets)],
        "set": Annotated[list[str] | None, flag("NAME=VALUE", "Any parameter.")],
    }
    puzzle, *flags = (own[0].replace(name=name, annotation=added[name], default=None) for name in added)
    signature = inspect.Signature([puzzle.replace(default=puzzle.empty), *flags, *own])
    call.__doc__, vars(call)["__signature__"] = command.__doc__, signature
    return call


def give_way(flags: Sequence[Any]) -> None:
    """A kind's field keeps its flag, and a command's flag of that name becomes --fairgen-NAME."""
    taken = {each.opts[0] for each in flags if each.name.startswith(_PREFIX)}
    for each in flags:
        if each.opts[0] in taken and not each.name.startswith(_PREFIX):
            each.opts = [f"--fairgen{each.opts[0][1:]}"]


def list_kinds(format: Report = "text") -> None:
    """Show the installed puzzles and their options."""
    working, broken = load_all()
    for kind in working.values():
        facts = {"puzzle": kind.name, **facts_of(kind)}
        facts |= {"methods": methods_of(kind), "formats": list(formats_of(kind))}
        if format == "json":
            console.say_json(facts)
            continue
        console.say(f"{kind.name}: {facts['summary']}".removesuffix(": "), "bold")
        rows = {
            "options": [_spelling(name) for name in facts["options"]],
            "levels": [level + " (default)" * (level == facts["default_level"]) for level in facts["levels"]],
            **{label: facts[label] for label in ("grades", "presets", "metrics", "formats")},
        }
        for label, items in rows.items():
            if items:
                console.say(f"  {label:8} {', '.join(items)}")
    for error in broken.values():
        console.warn(error)


def _spelling(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _flag(field: Parameter, taken: Collection[str]) -> Any:
    default = "" if field.default is None or field.default is MISSING else spell(plain(field.default))
    help, name = f"{field.help}  [default: {default}]".strip() if default else field.help, field.name
    if bool in (field.type, *get_args(field.type)[:1]) and get_origin(field.type) is not tuple:
        return Annotated[bool | None, switch(f"{_spelling(name)}/{_spelling(f'no_{name}')}", help)]
    names = [name] if (american := name.replace("colour", "color")) in taken else [name, american]
    return Annotated[str | None, flag("VALUE", help, *map(_spelling, names))]
