"""The agent's tools, defined once for the DSH bridge and the MCP server."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal

from pydantic import AliasChoices, BaseModel, BeforeValidator, Field, ValidationError, model_validator

from distilld.app import App
from distilld.core import clock
from distilld.core.entry import Category, Entry, split_list
from distilld.core.errors import NotFound, Refused
from distilld.core.scope import Place, ScopeKind
from distilld.core.text import defuse, printable
from distilld.recall.digest import WHOLE_CHARS
from distilld.store.catalog import topic_of
from distilld.store.slug import is_slug

READ_CHARS = 8000

Json = dict[str, Any]
Name = Annotated[str, Field(validation_alias=AliasChoices("id", "slug", "topic", "name"))]
Limit = Annotated[int, Field(ge=1, le=200)]
Tags = Annotated[list[str], BeforeValidator(lambda tags: split_list(tags) if isinstance(tags, str) else tags)]


@dataclass
class Caller:
    app: App
    place: Place
    session: str | None

    def find(self, name: str, scope: str | None = None) -> Entry:
        """By slug, skill name or title."""
        store, scopes = self.app.store, self.place.scopes(scope)
        store.refresh(scopes)
        for where, value in (("slug", name), ("slug", name.removeprefix("memory-")), ("topic", topic_of(name))):
            if entry := store.catalog.first(scopes, f"{where} = ?", value):
                return entry
        if not is_slug(name):
            raise NotFound(f"no memory has the id or title {name[:80]!r}; memory_search finds ids")
        return store.find(scopes, name)

    def safe(self, text: str) -> str:
        return defuse(self.app.redactor.mask_known(text))

    def brief(self, entry: Entry, chars: int = 0) -> Json:
        brief = {
            "id": entry.slug,
            "title": self.safe(entry.title),
            "scope": entry.scope.kind,
            "category": entry.category,
        }
        brief |= {"date": clock.day(entry.last_said)} | {
            key: value for key in ("path", "corrects") if (value := getattr(entry, key))
        }
        return brief | ({"content": self.safe(entry.summary(chars))} if chars else {})


class Tool(BaseModel):
    """A subclass's docstring is the description that the model reads, and its fields are the parameters."""

    name: ClassVar[str]

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, arguments: Any) -> Any:
        return (
            {key: value for key, value in arguments.items() if value is not None}
            if isinstance(arguments, dict)
            else arguments
        )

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
    tags: Tags | None = None
    path: str | None = Field(None, description="Subdirectory it is confined to")

    def run(self, caller: Caller) -> Json:
        entry = caller.app.store.save(
            caller.place,
            self.title,
            self.content,
            scope=self.scope,
            category=self.category,
            keywords=self.tags,
            path=self.path,
            session=caller.session,
        )
        return {"saved": True} | caller.brief(entry)


class Search(Tool):
    """Search memories from earlier sessions by keywords."""

    name = "memory_search"
    query: str
    scope: ScopeKind | None = None
    limit: Limit = 8

    def run(self, caller: Caller) -> Json:
        found = caller.app.store.search(caller.place.scopes(self.scope), self.query, self.limit)
        caller.app.store.catalog.mark_used(found[:3], clock.now())
        return {"results": [caller.brief(entry, WHOLE_CHARS) for entry in found]}


class Read(Tool):
    """Read one memory or topic. If truncated, go on from next_offset."""

    name = "memory_read"
    id: Name
    offset: int = Field(0, ge=0)

    def run(self, caller: Caller) -> Json:
        entry, end = caller.find(self.id), self.offset + READ_CHARS
        caller.app.store.catalog.mark_used([entry], clock.now())
        body = caller.safe(entry.body)
        return caller.brief(entry) | {
            "content": body[self.offset : end],
            "local_file": printable(str(entry.file)),
            "size_bytes": entry.file.stat().st_size,
            "updated_at": clock.iso(entry.updated),
            "truncated": len(body) > end,
            **({"next_offset": end} if len(body) > end else {}),
        }


class List(Tool):
    """List memories, newest first."""

    name = "memory_list"
    scope: ScopeKind | None = None
    category: Category | None = None
    limit: Limit = 30

    def run(self, caller: Caller) -> Json:
        found = caller.app.store.entries(caller.place.scopes(self.scope), self.category)
        return {"total": len(found), "memories": [caller.brief(entry, 100) for entry in found[: self.limit]]}


class Forget(Tool):
    """Forget a memory that is wrong or that the user wants gone."""

    name = "memory_forget"
    id: Name
    scope: ScopeKind | None = None

    def run(self, caller: Caller) -> Json:
        entry = caller.find(self.id, self.scope)
        caller.app.store.forget(entry)
        return {"forgotten": entry.slug, "undo": f"distilld restore {entry.slug}"}


class WriteTopic(Tool):
    """Write a longer Markdown note on a named topic."""

    name = "memory_write_topic"
    topic: str = Field(min_length=1)
    content: str
    mode: Literal["append", "replace"] = "append"
    scope: ScopeKind = "project"

    def run(self, caller: Caller) -> Json:
        entry = caller.app.store.save(
            caller.place,
            self.topic,
            self.content,
            scope=self.scope,
            category="topic",
            append=self.mode == "append",
            session=caller.session,
        )
        return {"saved": True} | caller.brief(entry)


class DeleteTopic(Tool):
    """Delete a topic note."""

    name = "memory_delete_topic"
    topic: str
    scope: ScopeKind | None = None

    def run(self, caller: Caller) -> Json:
        named, store = caller.find(self.topic, self.scope), caller.app.store
        # Another entry's slug may be this topic's title.
        titled = "category = 'topic' AND topic = ?", topic_of(self.topic)
        entry = named if named.category == "topic" else store.catalog.first(caller.place.scopes(self.scope), *titled)
        if entry is None:
            raise Refused(f"{named.slug} is not a topic; memory_forget removes other memories")
        return Forget(id=entry.slug, scope=entry.scope.kind).run(caller)


TOOLS: dict[str, type[Tool]] = {tool.name: tool for tool in Tool.__subclasses__()}


def definitions() -> list[Json]:
    return [{"name": name, "description": tool.__doc__, "parameters": _schema(tool)} for name, tool in TOOLS.items()]


def _schema(tool: type[Tool]) -> Json:
    """Without what the model has no use for: it pays for these in every request."""
    schema = tool.model_json_schema()
    properties = {
        name: {
            key: value
            for key, value in (field | field.get("anyOf", [{}])[0]).items()
            if key in ("type", "enum", "items", "description")
        }
        for name, field in schema["properties"].items()
    }
    return {"type": "object", "properties": properties, "required": schema.get("required", [])}


def call(app: App, cwd: str, session: str | None, name: str, arguments: object, confided: Collection[str] = ()) -> Json:
    """`confided` are secrets from the session's prompts."""
    place = app.store.projects.place(cwd)
    if not app.settings.serves(cwd, place.root):
        raise Refused("memory is turned off here, in distilld's settings")
    if name not in TOOLS:
        raise NotFound(f"no tool is named {name}")
    try:
        tool = TOOLS[name].model_validate(arguments or {})
    except ValidationError as error:
        raise Refused("; ".join(f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())) from None
    if isinstance(tool, Save | WriteTopic):
        given = tool.model_dump()
        text = "\n".join([*(value for value in given.values() if isinstance(value, str)), *(given.get("tags") or ())])
        if any(secret in text for secret in confided):
            raise Refused("not saved: the text repeats a secret or <private> text of this session. Leave that out")
    return tool.run(Caller(app, place, session))
