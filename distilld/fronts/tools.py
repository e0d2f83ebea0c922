"""The agent's tools, defined once for the DSH bridge and the MCP server."""

from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal

from pydantic import AliasChoices, BaseModel, BeforeValidator, Field, ValidationError, model_validator

from distilld.app import App
from distilld.core import clock
from distilld.core.entry import Category, Entry, split_list
from distilld.core.errors import NotFound, Refused
from distilld.core.scope import Place, ScopeKind
from distilld.core.text import printable
from distilld.dsh.secrets import secrets_of
from distilld.dsh.step import Step
from distilld.fronts.tool_results import Results
from distilld.sessions.found import Agent

READ_CHARS = 8000
_FOUND_CHARS = 500
_LISTED_CHARS = 100
_WHOLE_RESULTS = 3
_WHOLE_CHARS = 2000

Json = dict[str, Any]
Name = Annotated[str, Field(validation_alias=AliasChoices("id", "slug", "topic", "name"))]
Limit = Annotated[int, Field(ge=1, le=200)]
Tags = Annotated[list[str], BeforeValidator(lambda tags: split_list(tags) if isinstance(tags, str) else tags)]


@dataclass
class Caller:
    app: App
    step: Step
    place: Place

    @property
    def results(self) -> Results:
        return Results(self.app.redactor.mask_known)

    def find(self, name: str, scope: str | None = None) -> Entry:
        return self.app.store.find(self.place.scopes(scope), name)

    def save(self, title: str, content: str, **options: Any) -> Json:
        text = "\n".join([title, content, options.get("path") or "", *(options.get("keywords") or ())])
        session = self.step.session
        secrets = secrets_of(self.step, self.app.session_roots(), self.app.redactor) if session else ()
        if any(secret in text for secret in secrets):
            raise Refused("not saved: the text repeats a secret or <private> text of this session. Leave that out")
        if session and self.app.withheld.is_off(session):
            raise Refused("not saved: the user turned memory off for this session. `/memory on` undoes that")
        saved = self.app.memories.save(self.place, title, content, by_agent=True, session=session or None, **options)
        return self.results.saved(saved)

    def forget(self, entry: Entry) -> Json:
        self.app.memories.forget([entry])
        return {"forgotten": entry.slug, "undo": f"distilld restore {entry.slug}"}


class Tool(BaseModel):
    """A subclass's docstring is the description that the model reads, and its fields are the parameters."""

    name: ClassVar[str]

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, arguments: Any) -> Any:
        if not isinstance(arguments, dict):
            return arguments
        return {key: value for key, value in arguments.items() if value is not None}

    def run(self, caller: Caller) -> Json:
        raise NotImplementedError


class Save(Tool):
    """Save a lasting preference, decision, fact or lesson for later sessions. The same title updates that memory. \
No secrets."""

    name = "memory_save"
    content: str
    title: str = Field("", description="The topic, without its value")
    scope: ScopeKind = Field("project", description="user: holds in all projects")
    category: Category | None = None
    tags: Tags | None = Field(None, description="Other words that a later request which needs it might use")
    path: str | None = Field(None, description="Subdirectory it is confined to")

    def run(self, caller: Caller) -> Json:
        return caller.save(
            self.title, self.content, scope=self.scope, category=self.category, keywords=self.tags, path=self.path
        )


class Search(Tool):
    """Search memories from earlier sessions by keywords."""

    name = "memory_search"
    query: str
    scope: ScopeKind | None = None
    limit: Limit = 8

    def run(self, caller: Caller) -> Json:
        store = caller.app.store
        found = store.search(caller.place.scopes(self.scope), self.query, self.limit)
        best = found[:_WHOLE_RESULTS]
        others = found[_WHOLE_RESULTS:]
        store.catalog.mark_used(best, clock.now())
        return {"results": caller.results.entries(best, _WHOLE_CHARS) + caller.results.entries(others, _FOUND_CHARS)}


class Read(Tool):
    """Read one memory by id or title. If truncated, go on from next_offset."""

    name = "memory_read"
    id: Name
    offset: int = Field(0, ge=0)

    def run(self, caller: Caller) -> Json:
        entry = caller.find(self.id)
        caller.app.store.catalog.mark_used([entry], clock.now())
        body = caller.results.safe(entry.body)
        end = self.offset + READ_CHARS
        result = caller.results.entry(entry) | {
            "content": body[self.offset : end],
            "local_file": printable(str(entry.file)),
            "size_bytes": entry.file.stat().st_size,
            "updated_at": clock.iso(entry.updated),
            "truncated": len(body) > end,
        }
        if len(body) > end:
            result["next_offset"] = end
        return result


class List(Tool):
    """List memories, newest first."""

    name = "memory_list"
    scope: ScopeKind | None = None
    category: Category | None = None
    limit: Limit = 30

    def run(self, caller: Caller) -> Json:
        found = caller.app.store.entries(caller.place.scopes(self.scope), self.category)
        return {"total": len(found), "memories": caller.results.entries(found[: self.limit], _LISTED_CHARS)}


class Forget(Tool):
    """Forget a memory that is wrong or that the user wants gone."""

    name = "memory_forget"
    id: Name
    scope: ScopeKind | None = None

    def run(self, caller: Caller) -> Json:
        entry = caller.find(self.id, self.scope)
        # The agent's correction has the title of the person's entry. By that title, it means its own.
        own = (other for other in entry.corrections if other.by_agent and other.title == self.id != entry.slug)
        return caller.forget(next(own, entry))


class WriteTopic(Tool):
    """Write a longer Markdown note on a named topic."""

    name = "memory_write_topic"
    topic: str = Field(min_length=1)
    content: str
    mode: Literal["append", "replace"] = "append"
    scope: ScopeKind = "project"

    def run(self, caller: Caller) -> Json:
        return caller.save(self.topic, self.content, scope=self.scope, category="topic", append=self.mode == "append")


class DeleteTopic(Tool):
    """Delete a topic note."""

    name = "memory_delete_topic"
    topic: str
    scope: ScopeKind | None = None

    def run(self, caller: Caller) -> Json:
        named = caller.find(self.topic, self.scope)
        if named.category == "topic":
            return caller.forget(named)
        # Another entry's slug may be this topic's title.
        titled = caller.app.store.catalog.by_title(caller.place.scopes(self.scope), self.topic, "topic")
        if titled is None:
            raise Refused(f"{named.slug} is not a topic; memory_forget removes other memories")
        return caller.forget(titled)


class SearchSessions(Tool):
    """Search this project's past conversations. No query: the latest."""

    name = "memory_search_sessions"
    query: str = ""
    file: str = Field("", description="Only turns that touched it")
    days: int = Field(0, ge=0, le=36_500, description="Only the last N days")

    def run(self, caller: Caller) -> Json:
        hits = caller.app.sessions.search(
            self.query,
            cwd=caller.step.cwd,
            asker=Agent(caller.step.provider),
            limit=5,
            since=clock.now() - self.days * clock.DAY if self.days else 0,
            file=self.file,
            exclude_session=caller.step.session,
        )
        return caller.results.sessions(hits)


class ReadSession(Tool):
    """Read a turn of a past conversation, with its neighbours. No turn: its last."""

    name = "memory_read_session"
    session: str
    turn: int | None = Field(None, ge=0, le=1 << 31)

    def run(self, caller: Caller) -> Json:
        turns = caller.app.sessions.read(
            self.session, cwd=caller.step.cwd, asker=Agent(caller.step.provider), number=self.turn
        )
        return caller.results.turns(turns, self.turn)


TOOLS: dict[str, type[Tool]] = {tool.name: tool for tool in Tool.__subclasses__()}


def definitions() -> list[Json]:
    return [{"name": name, "description": tool.__doc__, "parameters": _schema(tool)} for name, tool in TOOLS.items()]


def _schema(tool: type[Tool]) -> Json:
    """Without what the model has no use for: it pays for these in every request."""
    schema = tool.model_json_schema()
    properties = {name: _parameter(field) for name, field in schema["properties"].items()}
    return {"type": "object", "properties": properties, "required": schema.get("required", [])}


def _parameter(field: Json) -> Json:
    # An optional field is its type or null, and the model need not hear of null.
    field = field | field.get("anyOf", [{}])[0]
    return {key: value for key, value in field.items() if key in ("type", "enum", "items", "description")}


def call(app: App, cwd: str, session: str | None, name: str, arguments: object) -> Json:
    """For a client that tells no more of its session than this."""
    return call_in(app, Step(cwd, session or ""), name, arguments)


def call_in(app: App, step: Step, name: str, arguments: object) -> Json:
    place = app.store.projects.place(step.cwd)
    if not app.settings.serves(step.cwd, place.root):
        raise Refused("memory is turned off here, in distilld's settings")
    if name not in TOOLS:
        raise NotFound(f"no tool is named {name}")
    try:
        tool = TOOLS[name].model_validate(arguments or {})
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors())
        raise Refused("; ".join(faults)) from None
    return tool.run(Caller(app, step, place))
