"""Runs every benchmark, or those named, and prints Markdown tables. Keep the machine otherwise idle."""

import os
import platform
import sys
from importlib.metadata import version

from benchmarks import (
    browser,
    colour,
    commands,
    declared,
    digging,
    editor,
    growth,
    luck,
    pictures,
    serving,
    speed,
    steering,
    tasks,
    tools,
    waits,
    walk,
)
from fairgen.jit.switch import compile_from_now_on

SECTIONS = {
    "peers": speed.peers,
    "haswell": speed.haswell,
    "sizes": speed.sizes,
    "colour": colour.measure,
    "commands": commands.start_up,
    "long": commands.long_jobs,
    "packs": commands.packs,
    "tasks": tasks.measure,
    "waits": waits.measure,
    "tools": tools.measure,
    "explain": tools.explanations,
    "explain-colour": waits.colour_explanations,
    "server": serving.measure,
    "editor": editor.measure,
    "walk": walk.measure,
    "steer": steering.measure,
    "cover": steering.covers,
    "sudoku": digging.measure,
    "sudoku-commands": digging.commands,
    "declared": declared.measure,
    "growth": growth.measure,
    "shares": declared.shares,
    "browser": browser.measure,
    "luck": luck.measure,
    "pictures": lambda: [("Drawings", "Result"), *pictures.measure()],
}

if unknown := set(sys.argv[1:]) - set(SECTIONS):
    sys.exit(f"no benchmark is called {unknown.pop()!r}; choose from {', '.join(SECTIONS)}")

compile_from_now_on()
versions = f"Python {platform.python_version()}, numba {version('numba')}"
print(f"{platform.machine()}, {os.cpu_count()} cores, {versions}")
for name in sys.argv[1:] or SECTIONS:
    print(f"\n## {name}\n")
    for number, row in enumerate(SECTIONS[name]()):
        print("| " + " | ".join(row) + " |" + f"\n{'|---' * len(row)}|" * (number == 0), flush=True)
