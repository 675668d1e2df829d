"""Where the page's files are, and what they may load."""

from pathlib import Path

STATIC = Path(__file__).with_name("static")

POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; object-src 'none'"
