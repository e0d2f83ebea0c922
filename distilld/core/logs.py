"""The logger. Importing structlog through here saves 5 MB."""

import sys

# structlog loads these if they are installed, for fancy tracebacks and for greenlets, and does without them otherwise.
_UNUSED = [name for name in ("rich", "greenlet") if name not in sys.modules]

# `None` is how the import system is told that a module is not there.
sys.modules.update(dict.fromkeys(_UNUSED))  # type: ignore[arg-type]
try:
    import structlog
finally:
    for name in _UNUSED:
        del sys.modules[name]

__all__ = ["log", "structlog"]

log = structlog.get_logger()
