"""Finding session logs on disk."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from distilld.dsh import records
from distilld.dsh.frames import plain_spans, zstd_spans

_NAME = re.compile(r"session(?:\.v(\d+))?\.jsonl(\.zstd)?")


def is_log(path: str) -> bool:
    return _NAME.fullmatch(os.path.basename(path)) is not None


def find_logs(roots: Iterable[Path | str]) -> Iterator[str]:
    """One log for each session folder: an upgrade leaves the older formats behind, and only the highest counts."""
    pending = [str(root) for root in roots]
    while pending:
        versions = []
        try:
            with os.scandir(pending.pop()) as listing:
                for item in listing:
                    name = _NAME.fullmatch(item.name)
                    if name:
                        versions.append((int(name[1] or 0), item.path))
                    elif item.is_dir(follow_symlinks=False):
                        pending.append(item.path)
        except OSError:
            continue
        if versions:
            yield max(versions)[1]


def identify(log: str) -> tuple[str, str]:
    """The session's id and first directory, from its header. Folder names are lossy."""
    with open(log, "rb") as file:
        spans = (zstd_spans if log.endswith(".zstd") else plain_spans)(file, 0, os.path.getsize(log))
        first = next((chunk for span in spans for chunk in span.chunks), b"")
    header = records.loads(first.partition(b"\n")[0])
    return records.string(header.get("id")), records.string(header.get("cwd"))


def log_of_session(roots: Iterable[Path | str], session: str) -> str | None:
    # Its folder is named after it, unless the id had to be escaped.
    for log in sorted(find_logs(roots), key=lambda log: not os.path.dirname(log).endswith(session)):
        with suppress(OSError):
            if identify(log)[0] == session:
                return log
    return None
