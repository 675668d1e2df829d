"""What is most likely a slip, though the plugin runs. Each is a warning."""

from collections.abc import Iterator

from fairgen.core.parameters import parameters_of
from fairgen.core.places import places_of
from fairgen.core.scene import SIDES
from fairgen.testing.trial import Trial


def declarations(trial: Trial) -> Iterator[str]:
    kind = type(trial.sampler)
    for preset, values in kind.presets.items():
        for name in sorted(values.keys() - parameters_of(kind).keys()):
            yield f"preset {preset!r} sets {name}, which is not a parameter"
    highest = max(int(board.solution.max()) for board in trial.candidates)
    if 0 < len(kind.words) <= highest:
        yield f"words has none for the value {highest}: its first is for 0, even if no cell holds 0"


def margins(trial: Trial) -> Iterator[str]:
    sampler, board = trial.sampler, trial.boards[0]
    known = sampler.first_view(board)
    scene = sampler.scene(sampler.clues(board, known), known)
    for name, size in zip(SIDES, places_of(sampler.solver).size(known.shape) * 2, strict=True):
        lines = [] if (margin := getattr(scene, name)) is None else list(margin)
        if len(lines) not in (0, size):
            yield f"scene's {name} has clues for {len(lines)} lines, but the board has {size}"
        if any(isinstance(line, str) and len(line) > 1 for line in lines):
            yield f"scene's {name} has text for a line, so each character is a clue: put it in a list"
