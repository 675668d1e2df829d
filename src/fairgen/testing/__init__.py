"""Checks for a plugin's own test suite: `check_plugin(MyPuzzle())`."""

import warnings
from collections.abc import Callable, Iterator, Sequence

from fairgen.core.errors import PluginError, whole_number
from fairgen.core.sampler import Sampler
from fairgen.testing import basics, declarations, encoding, rules, shortcuts, slips
from fairgen.testing.trial import Trial

__all__ = ["check_plugin"]

# Each check yields what is wrong. Later ones rely on the earlier.
_CHECKS: Sequence[Callable[[Trial], Iterator[str]]] = (
    basics.structure,
    basics.parameters,
    basics.determinism,
    basics.pickling,
    declarations.names,
    declarations.constraints,
    declarations.pieces,
    rules.inputs_unchanged,
    declarations.kernel,
    rules.soundness,
    rules.rule_order,
    rules.digging,
    shortcuts.scan,
    shortcuts.shortcuts,
    shortcuts.walk,
    basics.round_trips,
    basics.scene,
    basics.rebuilding,
    encoding.encode,
)
_NOTICES = (
    shortcuts.lost_shortcuts,
    slips.declarations,
    slips.margins,
    declarations.unnamed_pieces,
    encoding.unchecked,
)


def check_plugin(sampler: Sampler, *, samples: int = 30) -> None:
    """Raise PluginError, naming the check and what to fix, unless the plugin keeps its side of the contract.

    Choose small parameters at which some candidates are fair and some are not. It warns of each
    inherited shortcut that the plugin has lost, and of what only looks like a slip.
    """
    trial = Trial(sampler, whole_number("samples", samples, 1))
    for check in _CHECKS:
        try:
            fault = next(check(trial), None)
        except Exception as error:
            cause = str(error) if isinstance(error, PluginError) else f"{type(error).__name__}: {error}"
            raise PluginError(f"{check.__name__}: {cause}") from error
        if fault:
            raise PluginError(f"{check.__name__}: {fault}")
    for notice in _NOTICES:
        for slip in notice(trial):
            warnings.warn(slip, stacklevel=2)
