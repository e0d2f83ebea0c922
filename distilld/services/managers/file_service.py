"""What systemd and launchd have in common: one file defines the service."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path

from distilld.core.errors import Refused
from distilld.services.steps import Step, delete_file, write_file


class FileService(ABC):
    def __init__(self, file: Path) -> None:
        self._file = file

    @property
    def location(self) -> str:
        return str(self._file)

    def environment(self) -> dict[str, str] | None:
        if not self._file.exists():
            return None
        return self._read_environment()

    def install(self, environment: Mapping[str, str]) -> list[Step]:
        return [*self._stop_if_installed(), *write_file(self._file, self._text(environment)), *self._start()]

    def uninstall(self) -> list[Step]:
        return [*self._stop_if_installed(), *delete_file(self._file)]

    def _stop_if_installed(self) -> list[Step]:
        return [self._stop()] if self._file.exists() else []

    def _unreadable(self, error: Exception) -> Refused:
        return Refused(f"{self._file} cannot be read ({error}); delete it and run `distilld install`")

    @abstractmethod
    def _read_environment(self) -> dict[str, str]: ...

    @abstractmethod
    def _text(self, environment: Mapping[str, str]) -> str: ...

    @abstractmethod
    def _start(self) -> list[Step]: ...

    @abstractmethod
    def _stop(self) -> Step: ...
