"""Importing `openai` without the catalogue of its API's types: some 500 modules, 12 MB and most of its import time.

Three of its packages re-export that catalogue. They are registered without being run, and each runs when a name is
first asked of it (PEP 562), so all of the library still works.
"""

import importlib
import importlib.machinery
import importlib.util
import sys
import threading

_CATALOGUES = ("openai.types", "openai.types.responses", "openai.types.shared")
_importing = threading.Lock()


def import_openai() -> None:
    with _importing:
        if "openai" not in sys.modules:
            _import()


def _import() -> None:
    try:
        for name in _CATALOGUES:
            _register_without_running(name)
        importlib.import_module("openai")
    except ImportError:
        # A later release may be laid out otherwise. It is then imported whole.
        for name in [name for name in sys.modules if name.partition(".")[0] == "openai"]:
            del sys.modules[name]
        importlib.import_module("openai")


def _register_without_running(name: str) -> None:
    parent_name, _, child = name.rpartition(".")
    parent = importlib.util.find_spec(parent_name)
    spec = parent and importlib.machinery.PathFinder.find_spec(name, parent.submodule_search_locations)
    if not spec or not spec.loader:
        raise ModuleNotFoundError(name)
    loader = spec.loader
    package = importlib.util.module_from_spec(spec)

    def run_and_get(attribute: str) -> object:
        # Tools probe every module for names such as `__wrapped__`.
        if attribute.startswith("__"):
            raise AttributeError(attribute)
        del vars(package)["__getattr__"]
        loader.exec_module(package)
        return getattr(package, attribute)

    vars(package)["__getattr__"] = run_and_get
    sys.modules[name] = package
    if parent_name in sys.modules:
        setattr(sys.modules[parent_name], child, package)
