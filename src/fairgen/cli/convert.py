"""`fairgen convert`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from click import command, option

from fairgen.cli import console
from fairgen.cli import options as shared
from fairgen.cli.inputs import Loader, expand
from fairgen.cli.output import Output, choose_format
from fairgen.core.errors import InputError
from fairgen.core.puzzle import as_puzzle
from fairgen.reasoning.verdicts import verdict_on
from fairgen.render.formats import as_text


@command(epilog=shared.ABOUT_INPUT)
@shared.inputs
@option("--to", "--format", "to", metavar="NAME", help="See `fairgen list`. By default, as --out suggests.")
@shared.out
@shared.solution
@shared.start
@shared.judging_level
@shared.kinds
@shared.filled
@shared.rows
@shared.mines
@shared.force
def convert(
    inputs: Sequence[str],
    to: str | None,
    out: Path | None,
    solution: bool,
    start: str | None,
    level: str | None,
    kinds: Sequence[str],
    force: bool,
    **said: Any,
) -> int:
    """Write puzzles in another format, or as pictures."""
    if to is None and (out is None or out.is_dir()):
        raise InputError("say which format to write, with --to")
    loader, inputs, missed = Loader(kinds, start, **said), expand(inputs), False
    with Output(out, force) as output:
        for loaded in loader.each(inputs):
            with loader.guard(loaded.puzzle):
                each = as_puzzle(loaded.puzzle, level)
                target = choose_format(type(each.sampler), to, out, solution)
                output.expect(target, len(inputs))
                output.send(
                    each, target, loaded.stem, as_text(each, solution) if target.name == "text" else None
                )
                verdict = verdict_on(each)
                console.say_verdict(each.source, verdict)
                if not verdict.fair and (deeper := verdict_on(each, dear=True)).fair:
                    console.notice(f"{each.source}: it is fair with --level {deeper.level}.")
                is_ours = start is not None or "fair" in each.missed  # our start, or our fallback
                missed |= bool(verdict.demands) or (is_ours and not verdict.fair)
        if loader.failed and output.replaces_a_file:
            raise InputError(f"{out} was not replaced, since puzzles would be missing from it")
    return console.BAD_INPUT if loader.failed else console.MISSED if missed else 0
