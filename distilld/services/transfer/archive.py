"""The zip that `export` writes: `distilld.json`, and a folder of Markdown files for each scope."""

import io
import re
import stat
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath, PureWindowsPath

from pydantic import BaseModel, Field, ValidationError

from distilld.core import clock, files
from distilld.core.entry import MAX_FILE_BYTES, UID_LENGTH, Entry
from distilld.core.errors import NewerFormat, Refused
from distilld.core.scope import Scope, ScopeKind
from distilld.core.text import short_hash
from distilld.services.transfer.merge import Side
from distilld.store import markdown
from distilld.store.history import Version
from distilld.store.repository import Repository
from distilld.store.slug import is_entry_name, slug_of

FORMAT = 1
MANIFEST = "distilld.json"
MAX_BYTES = 256 << 20
MAX_FILES = 200_000

_MAX_MANIFEST_BYTES = 64 << 20
# Times get their final form when an entry is written, which must still fit then.
_MAX_ENTRY_BYTES = MAX_FILE_BYTES - 64
_HISTORY = "history"
_VERSION_NAME = re.compile(r"(?P<slug>[a-z0-9-]+)\.(?P<ended>\d{1,13})\.\d+\.(?P<fate>[a-z]{1,16})\.md")
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError, OSError)


class Confirmation(BaseModel):
    uid: str
    said: int = Field(ge=0, lt=10**13)
    turns: list[str] = []


class Heading(BaseModel):
    """All that an archive says of a scope, but for its Markdown files."""

    folder: str
    kind: ScopeKind
    root: str | None = None
    ids: list[str] = []
    repository: Repository = Repository()
    purged_uids: list[str] = []
    purged_turns: list[str] = []
    confirmations: list[Confirmation] = []
    exchanged: list[tuple[str, str]] = []
    aliases: list[tuple[str, str]] = []


class _Format(BaseModel):
    format: int


class _Manifest(_Format):
    exported: int
    # A zip's checksums do not cover its list of files.
    markdown_files: int
    scopes: list[Heading]


@dataclass(frozen=True)
class ArchivedScope:
    heading: Heading
    side: Side


def fits(entry: Entry) -> bool:
    return len(markdown.render(entry).encode()) <= _MAX_ENTRY_BYTES


def write(file: Path, scopes: Sequence[ArchivedScope]) -> None:
    members = {name: markdown.render(entry).encode() for scope in scopes for name, entry in _named(scope)}
    headings = [scope.heading for scope in scopes]
    manifest = _Manifest(format=FORMAT, exported=clock.now(), markdown_files=len(members), scopes=headings)
    members[MANIFEST] = manifest.model_dump_json(indent=1).encode()
    if len(members) > MAX_FILES or sum(map(len, members.values())) > MAX_BYTES:
        raise Refused(
            f"an archive holds {MAX_FILES:,} files and {MAX_BYTES >> 20} MiB; export a few projects at a time"
        )
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    files.write_atomic(file, packed.getvalue())


def _named(scope: ArchivedScope) -> Iterator[tuple[str, Entry]]:
    """Slugs are lowercase ASCII, so the names are valid and distinct on every system."""
    folder = scope.heading.folder
    for entry in scope.side.current.values():
        yield f"{folder}/{entry.slug}.md", entry
    for number, version in enumerate(scope.side.history, 1):
        yield f"{folder}/{_HISTORY}/{version.entry.slug}.{version.ended}.{number}.{version.fate}.md", version.entry


def read(file: Path) -> list[ArchivedScope]:
    """All of it is read and checked first, so that a bad archive changes nothing."""
    packed = files.read_bytes(file, MAX_BYTES)
    try:
        with zipfile.ZipFile(io.BytesIO(packed)) as archive:
            return _scopes(_unpacked(archive))
    except Refused as error:
        raise Refused(f"{file} was not imported: {error}") from None
    except _ZIP_FAULTS as error:
        raise Refused(f"{file} was not imported: it is damaged, or is no zip file ({error})") from None


def _unpacked(archive: zipfile.ZipFile) -> dict[PurePosixPath, bytes]:
    members = archive.infolist()
    if len(members) > MAX_FILES:
        raise Refused(f"it has {len(members):,} files; the limit is {MAX_FILES:,}")
    size = sum(member.file_size for member in members)
    if size > MAX_BYTES:
        raise Refused(f"it is too large, at {size:,} bytes unpacked; the limit is {MAX_BYTES:,}")
    unpacked = {}
    for member in members:
        path = _checked_path(member)
        if path in unpacked:
            raise Refused(f"it has {path} twice")
        if not member.is_dir():
            with archive.open(member) as stream:
                # No more than it claims to hold, whatever it would inflate to.
                unpacked[path] = stream.read(member.file_size + 1)
    return unpacked


def _checked_path(member: zipfile.ZipInfo) -> PurePosixPath:
    path = PurePosixPath(member.filename.replace("\\", "/"))
    if path.is_absolute() or PureWindowsPath(path).drive or ".." in path.parts:
        raise Refused(f"the path {member.filename!r} leads outside the archive")
    if stat.S_ISLNK(member.external_attr >> 16):
        raise Refused(f"{path} is a symbolic link")
    if member.flag_bits & 1:
        raise Refused("it is encrypted")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refused(f"{path} is packed by another method than deflate")
    limit = _MAX_MANIFEST_BYTES if path.name == MANIFEST else MAX_FILE_BYTES * 2
    if member.file_size > limit:
        raise Refused(f"{path} is too large, at {member.file_size:,} bytes; the limit is {limit:,}")
    return path


def _scopes(unpacked: dict[PurePosixPath, bytes]) -> list[ArchivedScope]:
    # Unzipping and zipping again puts it all in a folder.
    manifests = [path for path in unpacked if path.name == MANIFEST]
    if len(manifests) != 1:
        raise Refused(f"it is not from `distilld export`, as it has {len(manifests)} files named {MANIFEST}")
    manifest = _manifest(unpacked[manifests[0]])
    by_folder: dict[PurePosixPath, dict[PurePosixPath, bytes]] = {}
    for path, data in unpacked.items():
        if is_entry_name(path.name):
            by_folder.setdefault(path.parent, {})[path] = data
    found = sum(map(len, by_folder.values()))
    if found < manifest.markdown_files:
        raise Refused(f"it is damaged: it has {found:,} of the {manifest.markdown_files:,} files that were exported")

    scopes = []
    for heading in manifest.scopes:
        folder = manifests[0].parent / heading.folder
        side = _side(heading, by_folder.pop(folder, {}), by_folder.pop(folder / _HISTORY, {}), manifest.exported)
        scopes.append(ArchivedScope(heading, side))
    if by_folder:
        raise Refused(f"it is damaged: {MANIFEST} does not list the folder {min(by_folder)}")
    return scopes


def _manifest(data: bytes) -> _Manifest:
    text = files.decode(data, MANIFEST)
    try:
        version = _Format.model_validate_json(text).format
        if version > FORMAT:
            raise NewerFormat("it", version)
        return _Manifest.model_validate_json(text)
    except ValidationError as error:
        fault = error.errors()[0]
        field = ".".join(map(str, fault["loc"]))
        raise Refused(f"it is damaged: {MANIFEST}: {field or 'its text'}: {fault['msg']}") from None


def _side(
    heading: Heading, current: dict[PurePosixPath, bytes], past: dict[PurePosixPath, bytes], exported: int
) -> Side:
    scope = Scope(heading.kind, Path(heading.folder))
    confirmed: dict[str, int] = {}
    for line in heading.confirmations:
        confirmed[line.uid] = max(line.said, confirmed.get(line.uid, 0))

    side = Side(exchanged=set(heading.exchanged))
    for path, data in current.items():
        entry = _entry(scope, path, slug_of(path.name), data, exported)
        if entry.uid in side.current:
            raise Refused(f"it is damaged: {path} has the uid of {side.current[entry.uid].filename}")
        if not fits(entry):
            raise Refused(f"{path} is too large for an entry; the limit is {_MAX_ENTRY_BYTES:,} bytes")
        side.current[entry.uid] = replace(entry, confirmed=confirmed.get(entry.uid, 0))
    for path, data in past.items():
        name = _VERSION_NAME.fullmatch(path.name)
        if name is None:
            raise Refused(f"it is damaged: {path} is not named like a version")
        entry = _entry(scope, path, slug_of(f"{name['slug']}.md"), data, exported)
        side.history.append(Version(entry, name["fate"], int(name["ended"])))
    return side


def _entry(scope: Scope, path: PurePosixPath, slug: str, data: bytes, exported: int) -> Entry:
    """A file that someone edited in the archive, or added to it, may lack a uid and dates."""
    entry = markdown.parse(scope, str(path), data)
    said = entry.said or exported
    uid = entry.uid or short_hash(f"{scope.folder.as_posix()}/{path.name}", UID_LENGTH)
    return replace(
        entry, slug=slug, uid=uid, said=said, created=entry.created or said, updated=entry.updated or said, came_from=""
    )
