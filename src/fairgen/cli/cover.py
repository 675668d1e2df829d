"""`fairgen cover`."""

from pathlib import Path
from typing import Annotated, Any, Literal

import fairgen
from fairgen import InputError
from fairgen.cli import console, flags
from fairgen.cli.flags import flag
from fairgen.cli.kinds import Choice
from fairgen.cli.output import choose_format
from fairgen.core.words import counted
from fairgen.generating.covering import boards_per_click
from fairgen.storage.files import refuse_existing, write_file
from fairgen.storage.writing import json_line


def cover(
    choice: Choice,
    depth: Annotated[int, flag("N", "The fewest layouts for any click.")] = 1,
    seed: flags.Seed = None,
    level: flags.Level = None,
    method: flags.Method = None,
    attempts: flags.Attempts = None,
    format: Annotated[Literal["json"], flag("json", "One record a line.")] = "json",
    out: Annotated[Path | None, flag("FILE", "Where to write it.", parser=flags.parse_out)] = None,
    force: flags.Force = False,
) -> None:
    """Make a small pack that, with its mirror images, is fair from every first click."""
    if "start" in choice.values:
        raise InputError("a cover has every start: leave out --start")
    if out:
        choose_format(choice.kind, format, out)
        refuse_existing(out, force)
    asked: dict[str, Any] = {"seed": seed, "level": level, "method": method, "attempts": attempts}
    with console.bar("clicks") as show:
        layouts = fairgen.cover(choice.sampler(), depth=depth, progress=show, **asked)
    data = b"".join(json_line(each.record()) for each in layouts)
    if out:
        write_file(out, data, force)
    else:
        console.say_bytes(data)
    boards = boards_per_click(layouts)
    console.notice(
        f"The cover has {counted(len(layouts), 'layout')}. With their mirror images, "
        f"each click can get at least {counted(int(boards.min()), 'board')}, and at most {boards.max():,}."
    )
