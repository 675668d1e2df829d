"""The built-in puzzles. Each is an ordinary plugin."""
