"""Every way to write one puzzle: as text, as a picture, or in a format that can be read back."""

from rich.text import Text

from fairgen.core.formats import Format
from fairgen.core.puzzle import CREDITS, HasPuzzle, Puzzle, as_puzzle
from fairgen.core.sampler import Kind
from fairgen.core.words import printable, settings
from fairgen.generating.result import Result
from fairgen.reasoning.assessment import verdict_on
from fairgen.render.png import to_png
from fairgen.render.scenes import scene_of
from fairgen.render.svg import to_svg
from fairgen.render.terminal import draw
from fairgen.storage.writing import writers

_EVERYTHING = frozenset({"missed", "given", *CREDITS})


def formats_of(kind: Kind, solution: bool = False) -> dict[str, Format]:
    """Everything that `--format` and `--to` accept for a kind."""
    pictures = [
        text_format(solution),
        Format("svg", (".svg",), lambda each: to_svg(each, solution=solution).encode(), holds=_EVERYTHING),
        Format("png", (".png",), lambda each: to_png(each, solution=solution), holds=_EVERYTHING),
    ]
    return {format.name: format for format in pictures} | writers(kind)


def text_format(solution: bool) -> Format:
    def write(puzzle: Puzzle) -> bytes:
        return f"{as_text(puzzle, solution).plain}\n\n".encode()

    return Format("text", (".txt",), write, holds=_EVERYTHING, one_line=True)


def as_text(source: Puzzle | HasPuzzle, solution: bool) -> Text:
    """A heading, any warning, the puzzle as a player first sees it, and its answer if asked."""
    puzzle, footer = as_puzzle(source), _how_it_was_made(source) if isinstance(source, Result) else []
    heading = f"{puzzle.sampler.name}: {settings(puzzle.sampler.params)}"
    lines = [Text(printable(puzzle.source or heading), "bold")]
    credits = {name: text for name, text in puzzle.credits.items() if solution or name != "description"}
    lines += [Text(printable(f"{name}: {text}")) for name, text in credits.items()]
    verdict = verdict_on(puzzle)
    if verdict.warning:
        lines.append(Text(printable(verdict.warning), "bold red"))
    if verdict.caveat:
        lines.append(Text(verdict.caveat))
    lines.append(draw(scene_of(puzzle)))
    if solution:
        lines += [Text("solution", "bold"), draw(scene_of(puzzle, solution=True))]
    return Text("\n").join([*lines, *(Text(printable(line), "dim") for line in footer)])


def _how_it_was_made(result: Result) -> list[str]:
    origin = {"seed": result.seed, **({"index": result.index} if result.index else {})}
    verdict = f"fair at level {result.level}, needs {result.needs}, " if result.fair else ""
    facts = verdict + settings({**result.metrics, **origin, "attempts": result.attempts})
    profile = [f"profile: {settings(result.profile)}"] if result._request.rules else []
    return [facts, *profile, f"id {result.id}"]
