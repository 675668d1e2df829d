"""The command line. Each command parses, calls the library and prints."""

from fairgen.cli.app import launch, main

__all__ = ["launch", "main"]
