"""The other sites whose pages may call the API."""

import re
from collections.abc import Iterable

from fairgen.core.errors import InputError

_ORIGIN = re.compile(r"([a-z][a-z0-9+.-]*://(?:[a-z0-9_.-]+|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?)/?|\*")
_USUAL_PORT = re.compile(r"(http://.*):80|(https://.*):443")


def parse_origins(given: str | Iterable[str] | None) -> list[str]:
    """Each as a browser would send it. Any other spelling would never match, and nothing would say why."""
    origins = []
    for text in [given] if isinstance(given, str) else given or ():
        if not (match := _ORIGIN.fullmatch(str(text).strip().lower())) or int(match[2] or 0) >= 2**16:
            raise InputError(
                "an origin is a scheme and a host in ASCII, with any port and no path, "
                f"such as https://example.com, or * for all; got {text!r}"
            )
        origin = match[1] or "*"
        usual = _USUAL_PORT.fullmatch(origin)
        origins.append(usual[1] or usual[2] if usual else origin)
    return origins
