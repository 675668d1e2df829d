"""The command line. Each command parses, calls the library and prints."""

from fairgen.cli.app import main

__all__ = ["main"]
