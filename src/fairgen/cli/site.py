"""`fairgen site`."""

from pathlib import Path
from typing import Annotated

from fairgen.cli import console, flags
from fairgen.cli.flags import flag, switch
from fairgen.cli.inputs import Loader
from fairgen.render.collection import MAX_PUZZLES
from fairgen.web.site.folder import require_folder, write_site


def site(
    inputs: flags.Inputs,
    out: Annotated[Path, flag("FOLDER", "Where to write it. It is made if need be.")],
    title: Annotated[str | None, flag("TEXT", "The site's heading.")] = None,
    keep_order: flags.KeepOrder = False,
    level: flags.JudgingLevel = None,
    kinds: flags.Kinds = None,
    start: flags.Start = None,
    filled: flags.Filled = None,
    rows: flags.Rows = None,
    force: Annotated[bool, switch("--force", "Write into a folder that is not empty.")] = False,
) -> int:
    """Make a folder of plain files that plays puzzles, with hints, from any web host."""
    require_folder(out, force)
    puzzles = Loader(kinds, start, filled=filled, rows=rows).all(inputs, out, MAX_PUZZLES)
    with console.bar("hints") as show:
        write_site(out, puzzles, title=title, level=level, keep_order=keep_order, force=force, progress=show)
    return console.say_written(out, puzzles)
