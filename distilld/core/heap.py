"""Keeping a long-lived process small under glibc, which holds on to freed memory. Elsewhere this does nothing."""

import ctypes
import sys
from functools import cache

# From <malloc.h>.
_M_ARENA_MAX = -8


@cache
def _glibc() -> ctypes.CDLL | None:
    if sys.platform != "linux":
        return None
    library = ctypes.CDLL(None)
    return library if hasattr(library, "gnu_get_libc_version") else None


def share_among_threads() -> None:
    """Call it before any thread starts. Each would get a heap of its own, which stays as large as it ever was."""
    glibc = _glibc()
    if glibc:
        glibc.mallopt(_M_ARENA_MAX, 1)


def give_back() -> None:
    """Return the heap's free pages to the system."""
    glibc = _glibc()
    if glibc:
        glibc.malloc_trim(ctypes.c_size_t(0))
