"""`fairgen cover`."""

from pathlib import Path

import click

from fairgen.cli import console, progress
from fairgen.cli import options as shared
from fairgen.cli.kinds import Choice
from fairgen.cli.output import choose_format
from fairgen.core.errors import InputError
from fairgen.core.words import counted
from fairgen.generating import covering
from fairgen.storage.files import new_file, refuse_existing
from fairgen.storage.writing import json_line


@click.command()
@click.option("--depth", type=int, default=1, metavar="N", help="The fewest layouts for any click.")
@shared.seed
@shared.level
@shared.method
@shared.attempts
@click.option("--format", type=click.Choice(["json"]), default="json", help="One record a line.")
@click.option("--out", metavar="FILE", callback=shared.out_path, help="Where to write it.")
@shared.force
def cover(
    choice: Choice,
    depth: int,
    seed: str | None,
    level: str | None,
    method: str | None,
    attempts: int | None,
    format: str,
    out: Path | None,
    force: bool,
) -> None:
    """Make a small pack that, with its mirror images, is fair from every first click."""
    if "start" in choice.values:
        raise InputError("a cover has every start: leave out --start")
    if out:
        choose_format(choice.kind, format, out)
        refuse_existing(out, force)
    with progress.bar("clicks") as show:
        layouts = covering.cover(
            choice.sampler(),
            depth=depth,
            seed=seed,
            level=level,
            method=method,
            attempts=attempts,
            progress=show,
        )
    data = b"".join(json_line(each.record()) for each in layouts)
    if out:
        with new_file(out, force) as file:
            file.write(data)
    else:
        console.say_bytes(data)
    boards = covering.boards_per_click(layouts)
    console.notice(
        f"The cover has {counted(len(layouts), 'layout')}. With their mirror images, "
        f"each click can get at least {counted(int(boards.min()), 'board')}, and at most {boards.max():,}."
    )
