"""The module paths of 1.0, which stay importable because pickles name them."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

# Each old module, and the modules that hold its names now.
MOVED = {
    "board": "core.board",
    "calibration": "measuring.calibration",
    "checking": "reasoning.checks reasoning.explanations",
    "errors": "core.errors",
    "formats": "core.formats",
    "generation": "generating.generation",
    "hints": "reasoning.hints",
    "ids": "storage.ids",
    "ladders": "measuring.ladders",
    "lazy": "",  # no pickle names anything that it held
    "marks": "storage.marks",
    "packs": "generating.packing",
    "parallel": "generating.workers",
    "params": "core.params core.options",
    "puzzle": "core.puzzle",
    "reading": "storage.reading",
    "record": "storage.record",
    "registry": "core.registry",
    "request": "generating.request generating.settings",
    "result": "generating.result generating.fallback",
    "rng": "core.rng",
    "sampler": "core.sampler",
    "scene": "core.scene",
    "schema": "storage.schema",
    "search": "generating.reject",
    "seeds": "generating.seeds",
    "solver": "core.solver core.levels",
    "walk": "generating.walk",
    "writing": "storage.writing storage.files",
}


class _Importer:
    """Makes an old module when it is first imported, out of the names in its new homes."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        package, _, old = name.partition(".")
        return ModuleSpec(name, self) if package == "fairgen" and old in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """Python's own empty module will do."""

    def exec_module(self, module: ModuleType) -> None:
        for home in MOVED[module.__name__.removeprefix("fairgen.")].split():
            for name, value in vars(import_module(f"fairgen.{home}")).items():
                vars(module).setdefault(name, value)


def install() -> None:
    sys.meta_path.append(_Importer())
