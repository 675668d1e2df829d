"""Reading a plugin's annotations, which may name things that do not exist yet, or only for a type checker."""

import inspect
import sys
from typing import Any, get_type_hints

from fairgen.core.errors import PluginError

if sys.version_info >= (3, 14):
    from annotationlib import Format

    _UNEVALUATED = {"format": Format.FORWARDREF}
    _UNEVALUATED_SIGNATURE = {"annotation_format": Format.FORWARDREF}
else:
    _UNEVALUATED: dict[str, Any] = {}
    _UNEVALUATED_SIGNATURE: dict[str, Any] = {}


def own_fields(kind: type) -> list[str]:
    """The names that a class itself annotates, other than as ClassVars."""
    return [name for name, annotation in _annotations(kind).items() if "ClassVar" not in str(annotation)]


def arguments_of(kind: type) -> dict[str, inspect.Parameter]:
    return dict(inspect.signature(kind, **_UNEVALUATED_SIGNATURE).parameters)


def type_of(kind: type, name: str) -> Any:
    """One field's annotation, evaluated alone, so that no other can spoil it."""
    owner = next((each for each in kind.__mro__ if name in _annotations(each)), None)
    if owner is None:
        return Any
    alone = type(owner.__name__, (), {"__annotations__": {name: _annotations(owner)[name]}})
    module = getattr(sys.modules.get(owner.__module__), "__dict__", {})
    try:
        return get_type_hints(alone, dict(vars(owner)), module, include_extras=True)[name]
    except NameError as error:
        raise PluginError(
            f"the type of {owner.__name__}.{name} must exist at run time, to read its values: {error}"
        ) from error


def _annotations(kind: type) -> dict[str, Any]:
    return dict(inspect.get_annotations(kind, **_UNEVALUATED))
