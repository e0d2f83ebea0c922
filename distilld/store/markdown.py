"""An entry as a file: YAML front matter and a Markdown body."""

import json
import re
from pathlib import Path

from distilld.core import clock, files
from distilld.core.entry import CATEGORIES, MAX_FILE_BYTES, MAX_TITLE_CHARS, Entry, content_hash
from distilld.core.errors import NewerFormat, Refused
from distilld.core.scope import Scope, subdirectory
from distilld.core.text import digest, one_line

FORMAT = 1

_FRONT_MATTER = re.compile(r"\s*+---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
_KEY = re.compile(r"""[ \t]{0,1}["']?(\w[\w -]{0,60}?)["']?[ \t]*[:：](?!//)(.*)""")
_HEADING = re.compile(r"#{1,6}\s+(.+)")
_OWN_KEYS = frozenset(
    {"format", "title", "category", "origin", "created", "updated", "said", "keywords", "sources", "turns", "hash"}
    | {"path", "corrects"}
)


class Fields:
    """Front matter, read key by key: people write `title: a: b` and `title: Fix #12`, which YAML refuses or cuts."""

    def __init__(self, text: str, name: object) -> None:
        self._name = name
        self._values: dict[str, str] = {}
        self.extra = ""
        self.body = text
        found = _FRONT_MATTER.match(text)
        lines = found[1].split("\n")[:-1] if found else []
        first = next((line for line in lines if line.strip() and not line.startswith("#")), "")
        if not found or (first and not _KEY.match(first)):
            return
        self.body = text[found.end() :]
        key, extra = "", []
        values: dict[str, list[str]] = {}
        for line in lines:
            if starts := _KEY.match(line):
                key = starts[1].lower()
                if key in values and key in _OWN_KEYS:
                    raise Refused(f"{name}: its front matter gives {key} twice")
                values[key] = [starts[2]]
            elif key and not line.startswith("#"):
                values[key].append(line)
            if line.strip() and (key not in _OWN_KEYS or line.startswith("#")):
                extra.append(line + "\n")
        self._values = {key: "\n".join(value).strip(" \t").rstrip() for key, value in values.items()}
        self.extra = "".join(extra)

    def _value(self, key: str) -> object:
        raw = self._values.get(key, "")
        if raw[:1] in tuple("\"'[{|>&\n"):
            from distilld.core import safe_yaml

            try:
                value = safe_yaml.load(f"key: {raw}", self._name)["key"]
                if key != "title" or isinstance(value, str):
                    return value
            except Refused as error:
                if "not valid YAML" not in str(error):
                    raise
        return raw if key == "title" else re.sub(r"\s#.*", "", raw)

    def text(self, key: str) -> str:
        value = self._value(key)
        return value.strip() if isinstance(value, str) and value not in ("null", "~") else ""

    def items(self, key: str) -> tuple[str, ...]:
        value = self._value(key)
        items = value if isinstance(value, list) else re.split("[,，;、]", self.text(key).strip("[]"))
        return tuple(filter(None, (one_line(item) for item in items if isinstance(item, str))))


def split_heading(body: str) -> tuple[str, str]:
    first, _, rest = body.strip().partition("\n")
    heading = _HEADING.fullmatch(first)
    return (heading[1].strip(), rest.strip()) if heading else ("", body.strip())


def read(scope: Scope, file: Path, slug: str, doubts: list[str] | None = None) -> Entry:
    """Fields that cannot be read keep their default and their text, and are described in `doubts`."""
    data = files.read_bytes(file, MAX_FILE_BYTES, follow=False)
    text = files.decode(data, file)
    if "\0" in text:
        raise Refused(f"{file} is not a text file")
    fields = Fields(text, file)
    if (version := fields.text("format")).isdecimal() and int(version[:9]) > FORMAT:
        raise NewerFormat(file, version)
    doubts = [] if doubts is None else doubts
    extra = fields.extra + (f"# format: {version}\n" if version and not version.isdecimal() else "")

    def doubt(key: str, reason: str) -> None:
        nonlocal extra
        doubts.append(f"{file}: {key}: {reason}")
        extra += f"# {key}: {one_line(fields.text(key))}\n" if key in _OWN_KEYS else ""

    def moment(key: str) -> int:
        try:
            return clock.parse(fields.text(key)) if fields.text(key) else 0
        except Refused as error:
            doubt(key, str(error))
            return 0

    body = fields.body.strip("\n").rstrip()
    category = fields.text("category").lower().removesuffix("s") or "fact"
    if category not in CATEGORIES:
        doubt("category", f"not one of {', '.join(CATEGORIES)}; read as fact")
        category = "fact"
    path = ""
    try:
        path = subdirectory(fields.text("path"), scope.root)
    except Refused as error:
        doubt("path", str(error))
    modified = file.stat().st_mtime_ns // 1_000_000
    stated_hash = fields.text("hash")
    edited = bool(stated_hash) and stated_hash != content_hash(body)
    created = moment("created") or moment("date")
    updated = moment("updated") or created or modified
    said = moment("said") or updated
    return Entry(
        scope,
        slug,
        one_line(
            fields.text("title") or split_heading(body)[0] or (slug if scope.is_history else file.stem), MAX_TITLE_CHARS
        ),
        body,
        category,
        manual=edited or not stated_hash or fields.text("origin").lower() != "distilled",
        created=created or updated,
        updated=max(updated, modified) if edited else updated,
        said=max(said, modified) if edited else said,
        keywords=fields.items("keywords") or fields.items("tags"),
        sources=fields.items("sources"),
        turns=fields.items("turns"),
        path=path,
        corrects=fields.text("corrects"),
        filename=file.name,
        version=version_of(data),
        extra=extra,
    )


def version_of(data: bytes) -> str:
    return digest(data.decode("latin-1"))


def render(entry: Entry) -> str:
    lines = [
        f"format: {FORMAT}",
        f"title: {_quoted(entry.title)}",
        f"category: {entry.category}",
        f"origin: {entry.origin}",
        *(f"{key}: {clock.iso(getattr(entry, key))}" for key in ("said", "created", "updated")),
        *(
            f"{key}: {_quoted(value)}"
            for key in ("path", "corrects", "keywords", "sources", "turns")
            if (value := getattr(entry, key))
        ),
        f'hash: "{content_hash(entry.body)}"',
    ]
    return "---\n" + "\n".join(lines) + f"\n{entry.extra}---\n\n{entry.body}\n"


def _quoted(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
