"""Faults in a plugin that are logged, and not raised."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def contained(consequence: str) -> Iterator[None]:
    """Around a plugin's code, whose faults must not disturb the other kinds."""
    try:
        yield
    except Exception as error:
        logging.getLogger("fairgen").warning("%s: %s: %s", consequence, type(error).__name__, error)
