"""What can be said of a kind from its class alone."""

import inspect
from dataclasses import MISSING
from typing import Any

from fairgen.core.grades import grades_of
from fairgen.core.levels import choose_level
from fairgen.core.parameters import Parameter, defaults_of, parameters_of, plain
from fairgen.core.places import Places
from fairgen.core.sampler import Kind, RejectionSampler, refuse_taken_names
from fairgen.core.shortcuts import author
from fairgen.core.solver import PencilSolver, WeakSolver


def structural_fault(kind: object) -> str | None:
    """Why `kind` is not a usable kind of puzzle, if it is not."""
    if not (isinstance(kind, type) and issubclass(kind, RejectionSampler)):
        return f"{kind!r} is not a subclass of fairgen.RejectionSampler"
    refuse_taken_names(kind, defaults_of(kind))  # from Python 3.14, `make_dataclass` adds its fields late
    if inspect.isabstract(kind):
        return f"it must define {' and '.join(sorted(kind.__abstractmethods__))}"
    if not isinstance(getattr(kind, "solver", None), WeakSolver):
        return "its solver must be an instance of a WeakSolver subclass"
    if isinstance(kind.solver, PencilSolver) and author(type(kind.solver), "deduce") is not PencilSolver:
        return "its solver is a PencilSolver, so every rule belongs in narrow, and none in deduce"
    if isinstance(places := getattr(kind.solver, "places", None), type) and issubclass(places, Places):
        return f"its solver's places must be an instance, as in {places.__name__}()"
    levels = getattr(kind.solver, "levels", None)
    if (
        not levels
        or not hasattr(levels, "values")
        or any(isinstance(rules, str) for rules in levels.values())
    ):
        return 'its solver\'s levels must map each level to a tuple of rules, such as {"easy": ("single",)}'
    return None


def facts_of(kind: Kind) -> dict[str, Any]:
    """A kind as JSON data."""
    docstring = vars(kind).get("__doc__") or ""
    if docstring.startswith(f"{kind.__name__}("):  # a dataclass with no docstring gets its signature as one
        docstring = ""
    return {
        "summary": docstring.strip().partition("\n")[0],
        "options": {name: _describe_parameter(each) for name, each in parameters_of(kind).items()},
        "levels": {level: list(rules) for level, rules in kind.solver.levels.items()},
        "default_level": choose_level(kind.solver),
        "grades": {word: span._asdict() for word, span in grades_of(kind.solver).items()},
        "presets": {
            name: {key: plain(value) for key, value in preset.items()}
            for name, preset in kind.presets.items()
        },
        "metrics": list(kind.metrics),
        "symbols": kind.symbols,
    }


def _describe_parameter(each: Parameter) -> dict[str, Any]:
    required = each.default is MISSING
    return {"help": each.help, "required": required, "default": None if required else plain(each.default)}


def heading_of(kind: Kind) -> str:
    """Such as "Light Up", or "KenKen" where the class spells it so."""
    return kind.__name__ if kind.__name__.lower() == kind.name else kind.name.replace("-", " ").title()
