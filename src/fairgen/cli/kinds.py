"""Kinds of puzzle on the command line: naming one, its options, and `fairgen list`."""

import re
import sys
from collections.abc import Collection, Sequence
from copy import copy
from dataclasses import MISSING, dataclass
from importlib.metadata import EntryPoint
from pathlib import Path
from typing import Any, get_args, get_origin

import click

from fairgen.cli import console
from fairgen.cli import options as shared
from fairgen.core.errors import InputError
from fairgen.core.options import Option, build, options_of, parse_options
from fairgen.core.params import plain
from fairgen.core.registry import GROUP, describe, load, load_all, load_entry
from fairgen.core.sampler import Kind, Sampler
from fairgen.core.words import spell
from fairgen.generating.methods import methods_of
from fairgen.render.formats import formats_of

_PREFIX = "option_"  # keeps a plugin's names apart from those of a command's own parameters


@dataclass(frozen=True)
class Choice:
    """A kind and the options given for it, still as text."""

    kind: Kind
    values: dict[str, str]
    preset: str | None

    def options(self, **more: Any) -> dict[str, Any]:
        return parse_options(self.kind, self.values | more, self.preset)

    def sampler(self, **more: Any) -> Sampler:
        return build(self.kind, self.options(**more))


def find_kind(name: str) -> Kind:
    """An installed kind or, here on the command line alone, `module:Class`."""
    if ":" not in name and not name.endswith(".py"):
        return load(name)
    if not (match := re.fullmatch(r"([\w.]+?)(?:\.py)?:([\w.]+)", name)):
        raise InputError(f"write module:Class, for a module in this folder or an installed one; got {name!r}")
    if str(Path.cwd()) not in sys.path:
        sys.path.insert(0, str(Path.cwd()))
    return load_entry(EntryPoint(name, ":".join(match.groups()), GROUP))


def with_kind_options(command: click.Command, name: str | None) -> click.Command:
    """`command`, whose first parameter is a Choice, with the named kind's options before its own."""
    kind = find_kind(name) if name and not name.startswith("-") else None
    options = options_of(kind) if kind else {}
    presets = f"One of {', '.join(kind.presets)}." if kind and kind.presets else "See `fairgen list`."

    def call(puzzle: str, preset: str | None, set: Sequence[str], **arguments: Any) -> Any:
        values = {name: str(text) for name in options if (text := arguments.pop(_PREFIX + name)) is not None}
        for pair in set:
            name, equals, text = pair.partition("=")
            if not equals or name in values:
                raise InputError(f"--set takes NAME=VALUE, for a name not given already; got {pair!r}")
            values[name] = text
        assert command.callback is not None
        return command.callback(Choice(find_kind(puzzle), values, preset), **arguments)

    parameters = [
        click.Argument(["puzzle"]),
        *(_flag(option, options) for option in options.values()),
        click.Option(["--preset"], metavar="NAME", help=presets),
        click.Option(["--set"], multiple=True, metavar="NAME=VALUE", help="Any parameter."),
        *(_unless_taken(each, {*map(_spelling, options)}) for each in command.params),
    ]
    about = "PUZZLE is a name from `fairgen list`, or module:Class. With it first, --help adds its options."
    return click.Command(command.name, callback=call, params=parameters, help=command.help, epilog=about)


@click.command("list")
@shared.report
def list_kinds(format: str) -> None:
    """Show the installed puzzles and their options."""
    working, broken = load_all()
    for kind in working.values():
        facts = {
            "puzzle": kind.name,
            **describe(kind),
            "methods": methods_of(kind),
            "formats": list(formats_of(kind)),
        }
        if format == "json":
            console.say_json(facts)
            continue
        console.say(f"{kind.name}: {facts['summary']}".removesuffix(": "), "bold")
        rows = {
            "options": [_spelling(name) for name in facts["options"]],
            "levels": [level + " (default)" * (level == facts["default_level"]) for level in facts["levels"]],
            **{label: facts[label] for label in ("presets", "metrics", "formats")},
        }
        for label, items in rows.items():
            if items:
                console.say(f"  {label:8} {', '.join(items)}")
    for error in broken.values():
        console.warn(error)


def _unless_taken(parameter: click.Parameter, taken: Collection[str]) -> click.Parameter:
    """A kind's field keeps its flag, and a command's option of that name becomes --fairgen-NAME."""
    if parameter.opts[0] in taken:
        parameter = copy(parameter)
        parameter.opts = [f"--fairgen{parameter.opts[0][1:]}"]
    return parameter


def _spelling(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _flag(option: Option, taken: Collection[str]) -> click.Option:
    shown = option.default is not None and option.default is not MISSING
    default = spell(plain(option.default)) if shown else ""
    help = f"{option.help}  [default: {default}]" if default else option.help
    flag, name = _spelling(option.name), _PREFIX + option.name
    if bool in (option.type, *get_args(option.type)[:1]) and get_origin(option.type) is not tuple:
        return click.Option(
            [f"{flag}/--no-{flag[2:]}", name], default=None, help=help.strip(), show_default=False
        )
    american = option.name.replace("colour", "color")
    flags = [flag] if american in taken else [flag, _spelling(american)]
    return click.Option([*flags, name], metavar="VALUE", help=help.strip())
