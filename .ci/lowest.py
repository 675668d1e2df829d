"""Prints pip constraints that hold each dependency to the lowest version that pyproject.toml allows."""

import re
import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
extras = (needs for extra, needs in project["optional-dependencies"].items() if extra != "dev")
for requirement in sum(extras, project["dependencies"]):
    if bound := re.fullmatch(r"([\w-]+)(?:\[.*\])?>=([\w.]+)(?:;.*)?", requirement):
        print(f"{bound[1]}=={bound[2]}")
