"""`fairgen convert`."""

from typing import Annotated

from fairgen import InputError
from fairgen.cli import console, flags
from fairgen.cli.inputs import Loader, expand
from fairgen.cli.output import Output, choose_format
from fairgen.core.puzzle import as_puzzle
from fairgen.reasoning.assessment import Assessment

_TO = flags.flag("NAME", "See `fairgen list`. By default, as --out suggests.", "--to", "--format")


def convert(
    inputs: flags.Inputs,
    to: Annotated[str | None, _TO] = None,
    out: flags.Out = None,
    solution: flags.Solution = False,
    start: flags.Start = None,
    level: flags.JudgingLevel = None,
    kinds: flags.Kinds = None,
    filled: flags.Filled = None,
    rows: flags.Rows = None,
    mines: flags.Mines = None,
    force: flags.Force = False,
) -> int:
    """Write puzzles in another format, or as pictures."""
    if to is None and (out is None or out.is_dir()):
        raise InputError("say which format to write, with --to")
    loader = Loader(kinds, start, filled=filled, rows=rows, mines=mines)
    inputs, missed = expand(inputs), False
    with Output(out, force, solution) as output:
        for loaded in loader.each(inputs):
            with loader.guard(loaded.puzzle):
                each = as_puzzle(loaded.puzzle, level)
                target = choose_format(type(each.sampler), to, out, solution)
                output.expect(target, len(inputs))
                output.send(each, target, loaded.stem)
                verdict = (assessment := Assessment(each)).verdict()
                console.say_verdict(each.source, verdict)
                if not verdict.fair and (deeper := assessment.verdict(dear=True)).fair:
                    console.notice(f"{each.source}: it is fair with --level {deeper.level}.")
                is_ours = start is not None or "fair" in each.missed  # our start, or our fallback
                missed |= bool(verdict.demands) or (is_ours and not verdict.fair)
        if loader.failed and output.replaces_a_file:
            raise InputError(f"{out} was not replaced, since puzzles would be missing from it")
    return console.BAD_INPUT if loader.failed else console.MISSED if missed else 0
