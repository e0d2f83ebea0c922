"""Showing and changing the settings, for `distilld config` and the page."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from distilld.config import folders
from distilld.config.layers import BadSetting, Config, meant_by, variable
from distilld.config.settings import Settings
from distilld.core.errors import Refused
from distilld.privacy.redact import MASK, Redactor

_FOLDER_LISTS = ("ignored_projects", "session_roots")


@dataclass(frozen=True)
class Remark:
    """Something that a person should know about a setting's value."""

    key: str
    text: str

    def __str__(self) -> str:
        return f"{self.key}: {self.text}"


class SettingsService:
    def __init__(
        self,
        config: Config,
        redactor: Redactor,
        daemon_overrides: Callable[[], Mapping[str, str]],
        note_withheld: Callable[[], object],
        update_index: Callable[[], object],
    ) -> None:
        self._config = config
        self._redactor = redactor
        self._daemon_overrides = daemon_overrides
        self._note_withheld = note_withheld
        self._update_index = update_index

    def describe(self) -> dict[str, dict[str, Any]]:
        """Each value and its source. A key is shown only as being there."""
        values = self._config.settings.model_dump()
        values["api_key"] = MASK if values["api_key"] else ""
        values["base_url"] = self._redactor.mask(values["base_url"])
        sources = self._config.sources
        return {key: {"value": value, "source": sources.get(key, "default")} for key, value in values.items()}

    def remarks(self) -> list[Remark]:
        """Where the settings are not what they seem."""
        return [*self._folders_not_found(self._config.settings), *self._overridden_in_daemon()]

    def change(self, changes: Mapping[str, object]) -> list[Remark]:
        """A value is the new one, None for the default, or a `ListChange`. Returns what to say about these changes."""
        from distilld.config import editing

        names = {meant_by(key) or key: value for key, value in changes.items()}
        self._refuse_misplaced_secrets(names)
        before = self._settings_if_valid()
        if before:
            # Whatever was done to the file by hand is recorded first, with its own time.
            self._note_withheld()
        editing.change(self._config, changes)
        after = self._config.settings
        self._note_withheld()
        if not after.index_sessions or "ignored_projects" in names:
            self._update_index()
        remarks = [remark for remark in (*self.remarks(), *self._overridden_here()) if remark.key in names]
        if before and before.api_key and not after.api_key and "api_key" not in names:
            remarks.append(Remark("api_key", "the old key was removed, because it belongs to the old endpoint"))
        return remarks

    def _settings_if_valid(self) -> Settings | None:
        """A change may be what mends the file."""
        try:
            return self._config.settings
        except Refused:
            return None

    def _refuse_misplaced_secrets(self, changes: Mapping[str, object]) -> None:
        for name, value in changes.items():
            if MASK in str(value):
                raise BadSetting(name, f"{MASK} only stands for a secret; type the whole value")

    def _folders_not_found(self, settings: Settings) -> Iterator[Remark]:
        for key in _FOLDER_LISTS:
            for folder in getattr(settings, key):
                if not folders.exists(folder):
                    yield Remark(key, f"{folder} matches no folder on this machine; check its spelling")

    def _overridden_in_daemon(self) -> Iterator[Remark]:
        for key, source in self._daemon_overrides().items():
            yield Remark(key, f"the running daemon was started with {source}, which overrides the file")

    def _overridden_here(self) -> Iterator[Remark]:
        for key, source in self._config.sources.items():
            if source == variable(key):
                yield Remark(key, f"{source} is set, and overrides the file")
