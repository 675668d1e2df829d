"""The table of commands, and the one place where an exception becomes a message and an exit code."""

import gc
import re
import sys
import traceback
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, CancelledError
from importlib.metadata import version
from pkgutil import resolve_name
from types import FrameType
from typing import Annotated, Any, NoReturn

import typer

from fairgen.cli import console, signals
from fairgen.cli.console import MISSED
from fairgen.cli.flags import switch
from fairgen.cli.kinds import give_way, with_kind_flags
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
    "site": "site:site",
    "serve": "serve:serve",
    "warm": "warm:warm",
}
_TAKE_A_KIND = {"generate", "cover", "calibrate", "ladder"}


def _fairgen(show_version: Annotated[bool, switch("--version", "Print the version.")] = False) -> None:
    """Puzzles that never need a guess.

    Exit codes: 0 done, 2 bad input, 3 not fair or another demand missed.
    """
    if show_version:
        console.say(f"fairgen {version('fairgen')}")


def _app(first: str = "", second: str = "", *_: str) -> Any:
    """With the command that the first argument names, or else all, and the kind that the second names."""
    settings = {"help_option_names": ["-h", "--help"]}
    app = typer.Typer(add_completion=False, rich_markup_mode=None, context_settings=settings)
    app.callback(invoke_without_command=True)(_fairgen)
    for name in [first] if first in _COMMANDS else _COMMANDS:
        command, kind = resolve_name(f"fairgen.cli.{_COMMANDS[name]}"), second if name == first else ""
        app.command(name)(with_kind_flags(command, kind) if name in _TAKE_A_KIND else command)
    group: Any = typer.main.get_command(app)
    for command in group.commands.values():
        give_way(command.params)
    return group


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
        # Not through typer's own main, which has other ideas about errors and closed pipes.
        words = [word for word in arguments if word not in ("--", "--version")]
        with console.notices(), (app := _app(*words)).make_context("fairgen", arguments) as context:
            code = app.invoke(context) or 0
        console.flush()
    except typer.Exit as done:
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
    except typer.TyperException as error:
        cause = re.sub(r"Value error, |, unable to parse.*", "", error.format_message())
        return console.fail(cause.replace(": Input ", ": it "))
    except OSError as error:
        console.abandon_output()
        cause = error.strerror or str(error)
        return console.fail(f"{error.filename}: {cause}" if error.filename else cause)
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
        if issubclass(_class_of(frame), RejectionSampler | WeakSolver)
        and not frame.f_globals["__name__"].startswith("fairgen.")
    ]
    if remote := getattr(error.__cause__, "tb", None):  # from a worker process, only text comes back
        places += [f"{file}, line {line}" for file, line in re.findall(r'File "(.*)", line (\d+)', remote)]
    return places[-1] if places else None


def _class_of(frame: FrameType) -> type:
    owner = frame.f_locals.get("self", frame.f_locals.get("cls"))
    return owner if isinstance(owner, type) else type(owner)
