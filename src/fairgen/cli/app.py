"""The table of commands, and the one place where an exception becomes a message and an exit code."""

import gc
import re
import sys
import traceback
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, CancelledError
from importlib.metadata import version
from typing import Annotated, Any, NoReturn

import typer
from typer.main import get_command

from fairgen.cli import console, signals
from fairgen.cli.console import MISSED
from fairgen.cli.convert import book, convert
from fairgen.cli.generate import generate
from fairgen.cli.kinds import list_kinds, with_kind_options
from fairgen.cli.measure import calibrate, ladder
from fairgen.cli.picture import picture
from fairgen.cli.reason import check, explain, hint
from fairgen.core.errors import FairgenError
from fairgen.core.sampler import RejectionSampler
from fairgen.core.solver import Contradiction, WeakSolver
from fairgen.generating.fallback import FallbackError

INTERRUPTED, PIPE_CLOSED = 130, 141


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
) -> None:
    """Play in the browser, and serve the JSON API."""
    from fairgen import web

    web.serve(host, port, ready=lambda url: console.notice(f"Ready at {url} (Ctrl-C stops it)"))


def _root(
    show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Puzzles that never need a guess.

    Exit codes: 0 done, 2 bad input, 3 not fair or another demand missed.
    """
    if show_version:
        console.say(f"fairgen {version('fairgen')}")


_COMMANDS: dict[str, Callable[..., Any]] = {"list": list_kinds} | {
    command.__name__: command
    for command in (generate, calibrate, ladder, check, hint, explain, convert, picture, book, serve)
}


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
        with console.notices():
            # Not through typer's own main, which has other ideas about errors and closed pipes.
            command = get_command(_app(arguments))
            with command.make_context("fairgen", arguments) as context:
                code = command.invoke(context) or 0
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


def _app(arguments: Sequence[str]) -> typer.Typer:
    """Only the command that is called is built, and only the kind that it names is loaded."""
    app = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(_root)
    for name in [arguments[0]] if arguments[0] in _COMMANDS else _COMMANDS:
        command = _COMMANDS[name]
        if command in (generate, calibrate, ladder):
            command = with_kind_options(
                command, arguments[1] if arguments[1:] and arguments[0] == name else None
            )
        app.command(name)(command)
    return app
