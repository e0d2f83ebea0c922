"""Every setting, with its default and its meaning."""

from pathlib import Path
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from distilld.config.folders import lies_in
from distilld.config.values import Folders, FoldersAnywhere, Key, NewFolder, Proactivity, Url

BUILTIN = "builtin"


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True, allow_inf_nan=False)

    enabled: bool = Field(True, description="Off: nothing is distilled or recalled, and the agent's tools refuse.")
    auto_distill: bool = Field(True, description="Off: the daemon leaves turns to --replay. Recall goes on.")
    memory_dir: NewFolder = Field(
        "", description="The user scope's folder; projects go in <memory_dir>-projects. Empty: $DSH_HOME/memory."
    )
    session_roots: Folders = Field([], description="Folders of session logs to watch besides $DSH_HOME/sessions.")
    ignored_projects: FoldersAnywhere = Field(
        [], description="Folders whose sessions are never read, sent or given memories."
    )

    provider: str = Field("", description="With model: distil every turn through this DSH provider.")
    base_url: Url = Field("", description="With model: distil every turn through this OpenAI-compatible endpoint.")
    model: str = Field("", description='The model for provider or base_url, or "builtin" for no model at all.')
    api_key: Key = Field("", repr=False, description="The key for base_url. It is sent nowhere else.")
    max_tokens: int = Field(3000, ge=16, le=200_000, description="The output cap of one model call.")
    timeout_seconds: float = Field(120, gt=0, le=3600, description="How long one model call may take.")
    concurrency: int = Field(16, ge=1, le=64, description="Model calls in flight at once.")
    daily_token_budget: int = Field(
        3_000_000, ge=0, description="Tokens the daemon may spend in a day. Past it, turns wait for the next."
    )
    distill_min_chars: int = Field(
        0, ge=0, description="Hold a session's turns until they add up to this many characters."
    )
    cooldown_turns: int = Field(0, ge=0, description="Hold this many of a session's turns, to go with the next.")
    idle_seconds: float = Field(120, ge=0, description="Held turns go out once their session is quiet for this long.")

    inject_budget_chars: int = Field(
        6000, ge=0, le=100_000, description="The size of the digest that opens a session. 0 turns recall off."
    )
    recall_on_prompts: bool = Field(True, description="Add strong, unseen matches to a session's later prompts.")
    session_budget_chars: int = Field(
        12_000, ge=0, le=1_000_000, description="All that a session is given after its digest, until it is compacted."
    )
    index_sessions: bool = Field(True, description="Keep past turns searchable. Off: the index is deleted.")
    sessions_across_providers: bool = Field(
        False, description="Let an agent find past turns that ran on another provider. MCP clients need this."
    )
    proactivity: Proactivity = Field("balanced", description="How readily the agent is told to save memories itself.")
    max_entries: int = Field(
        10_000, ge=1, description="Entries in a private scope. The least used move to history, but never your own."
    )
    max_entries_per_category: int = Field(0, ge=0, description="The same for each category. 0: no cap.")

    @model_validator(mode="after")
    def _whole_pairs(self) -> Self:
        if self.model == BUILTIN:
            return self
        if self.provider and self.base_url:
            raise ValueError("set provider or base_url, not both")
        has_server = bool(self.provider or self.base_url)
        if has_server and not self.model:
            raise ValueError(f"{'provider' if self.provider else 'base_url'} needs model to be set too")
        if self.model and not has_server:
            raise ValueError('model needs provider or base_url to be set too, unless it is "builtin"')
        return self

    @property
    def switched_off(self) -> str:
        """The setting that stops the daemon from distilling, if one does."""
        return next((name for name in ("enabled", "auto_distill") if not getattr(self, name)), "")

    def serves(self, *directories: Path | str | None) -> bool:
        """Whether an agent that works there is given memories and tools."""
        return self.enabled and not self.ignores(*directories)

    def ignores(self, *directories: Path | str | None) -> bool:
        return lies_in(self.ignored_projects, directories)
