"""The table of commands, and the one place where an exception becomes a message and an exit code."""

import gc
import re
import sys
import traceback
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, CancelledError
from importlib.metadata import version
from pkgutil import resolve_name
from typing import NoReturn

import click

from fairgen.cli import console, signals
from fairgen.cli.console import MISSED
from fairgen.cli.kinds import with_kind_options
from fairgen.core.errors import FairgenError
from fairgen.core.sampler import RejectionSampler
from fairgen.core.solver import Contradiction, WeakSolver
from fairgen.generating.fallback import FallbackError

INTERRUPTED, PIPE_CLOSED = 130, 141

# By name, so that only the module of the command that is called is imported.
_COMMANDS = {
    "list": "kinds:list_kinds",
    "generate": "generate:generate",
    "cover": "cover:cover",
    "calibrate": "measure:calibrate",
    "ladder": "measure:ladder",
    "check": "check:check",
    "hint": "reason:hint",
    "explain": "reason:explain",
    "convert": "convert:convert",
    "picture": "picture:picture",
    "book": "book:book",
    "serve": "serve:serve",
}
_TAKE_A_KIND = {"generate", "cover", "calibrate", "ladder"}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = resolve_name(f"fairgen.cli.{_COMMANDS[cmd_name]}")
        return with_kind_options(command, ctx.meta.get("kind")) if cmd_name in _TAKE_A_KIND else command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        ctx.meta["kind"] = args[1] if args[1:] else None
        return super().resolve_command(ctx, args)


@click.command(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.option("--version", "show_version", is_flag=True, help="Print the version.")
def _fairgen(show_version: bool) -> None:
    """Puzzles that never need a guess.

    Exit codes: 0 done, 2 bad input, 3 not fair or another demand missed.
    """
    if show_version:
        console.say(f"fairgen {version('fairgen')}")


def launch() -> NoReturn:
    """The entry point of the process, which can spare itself the garbage collector's longest walks.

    Loading numba makes a few hundred thousand objects that live to the end.
    """
    gc.set_threshold(100_000)
    signals.listen()
    try:
        code = main()
    except signals.Terminated as ending:
        signals.end_as_asked(ending)
        raise
    gc.freeze()
    sys.exit(code)


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments) or ["--help"]
    try:
        # Not through click's own main, which has other ideas about errors and closed pipes.
        with console.notices(), _fairgen.make_context("fairgen", arguments) as context:
            code = _fairgen.invoke(context) or 0
        console.flush()
    except click.exceptions.Exit as done:
        return done.exit_code
    except BrokenPipeError:
        console.abandon_output()
        return PIPE_CLOSED
    except KeyboardInterrupt:
        return INTERRUPTED
    except FallbackError as error:
        return console.fail(console.in_flags(error), MISSED)
    except Contradiction as error:
        return console.fail(f"the puzzle is contradictory. {error}", MISSED)
    except FairgenError as error:
        return console.fail(error)
    except click.ClickException as error:
        return console.fail(error.format_message())
    except OSError as error:
        console.abandon_output()
        return console.fail(
            f"{error.filename}: {error.strerror}" if error.filename else error.strerror or error
        )
    except (BrokenExecutor, CancelledError) as error:
        return console.fail(f"the workers were lost before they finished: {error}".removesuffix(": "))
    except Exception as error:
        if place := _place_in_plugin(error):
            return console.fail(f"the plugin failed in {place}: {type(error).__name__}: {error}")
        raise
    return int(code)


def _place_in_plugin(error: Exception) -> str | None:
    """The last line of an outside plugin's own methods that the error passed through."""
    places = [
        f"{frame.f_code.co_qualname} ({frame.f_code.co_filename}, line {line})"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if isinstance(frame.f_locals.get("self"), RejectionSampler | WeakSolver)
        and not frame.f_globals["__name__"].startswith("fairgen.")
    ]
    if remote := getattr(error.__cause__, "tb", None):  # from a worker process, only text comes back
        places += [f"{file}, line {line}" for file, line in re.findall(r'File "(.*)", line (\d+)', remote)]
    return places[-1] if places else None
