"""Puts fairgen, and what it needs under Pyodide, into packages.zip beside this file."""

import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PYODIDE = ["--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32", "--only-binary", ":all:"]

# pip would read a marker as of this machine. Each dependency that has one is for another platform.
project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
needs = [each for each in project["dependencies"] if ";" not in each]

with TemporaryDirectory() as wheels:
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", wheels, ROOT], check=True)
    subprocess.run([*pip, "download", *PYODIDE, "--dest", wheels, *needs], check=True)
    with ZipFile(HERE / "packages.zip", "w", ZIP_DEFLATED) as packages:
        for wheel in map(ZipFile, sorted(Path(wheels).iterdir())):
            with wheel:
                for name in wheel.namelist():
                    if "/tests/" not in name:  # NumPy's are large
                        packages.writestr(name, wheel.read(name))
