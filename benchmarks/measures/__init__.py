"""Each measure takes a fresh machine and a workload, and yields (what, figure)."""

import importlib
import pkgutil

from benchmarks.rival import mem0

_MODULES = [importlib.import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__)]
MEASURES = {measure.__name__: measure for module in _MODULES for measure in module.MEASURES} | {"mem0": mem0}
