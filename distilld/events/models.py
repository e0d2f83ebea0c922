"""The payload of each event type. Fields with a default are absent from some lines of format 1."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

ScopeKind = Literal["user", "project"]


class _Payload(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Route(_Payload):
    provider: str
    model: str
    base_url: str


class Usage(_Payload):
    prompt_tokens: int = Field(ge=0)
    completion_tokens: int = Field(ge=0)
    cached_tokens: int = Field(ge=0)
    estimated: bool


class _FromTurns(_Payload):
    session: str | None
    turn: int | None
    turn_ids: list[str]


class DistillCall(_FromTurns):
    purpose: Literal["distill", "fuse"]
    route: Route
    max_tokens: int
    output: str
    finish_reason: str | None
    usage: Usage
    slug: str | None
    # The entries that the model was shown.
    uids: list[str] = []
    source: Literal["live", "replay", "redo"] = "live"


class _Change(_Payload):
    id: str
    scope: ScopeKind
    project: str | None
    uid: str = ""
    slug: Annotated[str, Field(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$")]
    title: str
    file: str


class Distilled(_Change, _FromTurns):
    action: Literal["created", "fused", "superseded", "saved", "restored", "imported", "moved"]
    origin: Literal["distilled", "agent", "manual"]
    category: str


class Removed(_Change):
    action: Literal["forgotten", "retracted", "evicted", "merged", "moved"]
    # The uid of the entry that it was merged into.
    into: str = ""
    session: str | None = None
    turn: int | None = None
    turn_ids: list[str] = []


class Purged(_Payload):
    id: str
    turn_ids: list[str]


class RecalledEntry(_Payload):
    scope: ScopeKind
    uid: str = ""
    slug: str


class Recalled(_Payload):
    session: str
    project: str | None
    kind: Literal["digest", "match"]
    entries: list[RecalledEntry]
    chars: int


PAYLOADS: dict[str, type[_Payload]] = {
    "memory/distill-call": DistillCall,
    "memory/distilled": Distilled,
    "memory/removed": Removed,
    "memory/purged": Purged,
    "memory/recalled": Recalled,
}


class Envelope(_Payload):
    type: str
    seq: int = Field(ge=0)
    time: int
    format: Literal[1, 2]
    data: dict[str, Any]


def validate(kind: str, data: dict[str, Any]) -> None:
    if kind not in PAYLOADS:
        raise ValueError(f"unknown event type {kind!r}")
    PAYLOADS[kind].model_validate(data)


def validate_line(line: bytes) -> None:
    envelope = Envelope.model_validate_json(line)
    validate(envelope.type, envelope.data)
