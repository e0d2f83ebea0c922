"""Every session log and its stamp, quickly enough to ask before each search."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from distilld.core import files
from distilld.dsh.logs import find_logs, is_log
from distilld.dsh.reader import NEWEST_FORMAT


@dataclass(frozen=True, slots=True)
class _SessionFolder:
    # What follows the folder's path in each log's.
    endings: tuple[str, ...]
    # An upgrade puts a new log beside the old one, which changes the folder. None if no upgrade is left to make.
    stamp: int | None


# Nearly all folders are alike, so thousands can share one description.
_session_folder = lru_cache(16)(_SessionFolder)


class Listing:
    """Remembers which log each session's folder holds, as listing a folder costs ten times a look at a file."""

    def __init__(self) -> None:
        self._known: dict[str, _SessionFolder] = {}

    def stamps(self, folders: Iterable[Path | str]) -> dict[str, int]:
        stamps: dict[str, int] = {}
        for folder in folders:
            self._list(os.path.realpath(folder), stamps)
        return stamps

    def _list(self, folder: str, stamps: dict[str, int]) -> None:
        stamp = files.stamp(folder)
        subfolders = []
        has_log = False
        try:
            with os.scandir(folder) as items:
                for item in items:
                    if item.is_dir(follow_symlinks=False):
                        subfolders.append(item.path)
                    elif is_log(item.name):
                        has_log = True
        except OSError:
            return
        if has_log:
            self._add_session(folder, stamp, stamps)
            return
        for subfolder in subfolders:
            if not self._add_known(subfolder, stamps):
                self._list(subfolder, stamps)

    def _add_session(self, folder: str, folder_stamp: int, stamps: dict[str, int]) -> None:
        logs = list(find_logs([folder]))
        is_final = len(logs) == 1 and f".v{NEWEST_FORMAT}." in os.path.basename(logs[0])
        endings = tuple(log.removeprefix(folder) for log in logs)
        self._known[folder] = _session_folder(endings, None if is_final else folder_stamp)
        for log in logs:
            stamps[log] = files.stamp(log)

    def _add_known(self, folder: str, stamps: dict[str, int]) -> bool:
        """False if the folder has to be listed."""
        known = self._known.get(folder)
        if known is None or (known.stamp is not None and known.stamp != files.stamp(folder)):
            return False
        for ending in known.endings:
            log = folder + ending
            stamp = files.stamp(log)
            if not stamp:
                return False
            stamps[log] = stamp
        return True
