"""How a memory is put to an agent, and how that is read back from what a session still holds."""

import os
import re
from collections.abc import Callable, Iterator, Mapping

from distilld.core import clock, directories
from distilld.core.entry import Entry
from distilld.core.scope import Place
from distilld.core.text import defuse
from distilld.recall import passages

OPEN = "<distilld-memory>"
CLOSE = "</distilld-memory>"
INSTRUCTIONS = "The user's standing instructions. Follow them unless the user now says otherwise:"
TEAM_RULES = "The team's rules, as kept in this repository:"
NOTES = "Dated notes from earlier sessions, which may be stale:"
LESSONS = "Dated notes that may explain this failure:"
CHANGES = "Notes given earlier have changed:"
POINTER = "Perhaps relevant: "
GAP = "[…]"

_EVERYWHERE = "all projects"
# A note's later lines are indented, so that none can pass for a heading or for another note.
_NOTE = re.compile(
    rf"^- (?P<day>\d{{4}}-\d\d-\d\d )?\[(?P<label>[^\s,\]]+(?:, {_EVERYWHERE})?).*?\] (?P<text>.*(?:\n  .*)*)",
    re.MULTILINE,
)
# A source can also be a host, a symbol or a product: example.com/a.html, os.path, Node.js.
_FILE = re.compile(
    r"(?![\w-]+(?:\.[\w-]+)+/)[\w.@+\[\]()/-]*/[\w.@+\[\]-]*\.\w{1,8}"
    r"|(?![A-Z]\w+\.js)[\w.-]+\.(?:c|cpp|cs|go|h|ini|java|json|[jt]sx?|kt|md|php|py|rb|rs|sh|sql|tf|toml|txt|xml|ya?ml)"
    r"|[\w./-]*(?:Makefile|Dockerfile)"
)
_CHECKED_FILES = 4


def heading(entry: Entry) -> str:
    if not is_instruction(entry):
        return NOTES
    # Anyone who can commit can write a shared note, so it never speaks for the user.
    return TEAM_RULES if entry.scope.shared else INSTRUCTIONS


def is_instruction(entry: Entry) -> bool:
    """A person wrote it, or it is a preference or a decision in the human's own words."""
    if entry.category in ("topic", "lesson"):
        return False
    if entry.manual:
        return True
    is_humans = entry.quoted or (entry.scope.kind == "user" and not entry.by_agent)
    return is_humans and entry.category in ("preference", "decision")


def label(entry: Entry) -> str:
    """Tells the user's entry from a project's of the same slug."""
    return f"{entry.slug}, {_EVERYWHERE}" if entry.scope.kind == "user" else entry.slug


def split_label(text: str) -> tuple[str, str]:
    """The slug, and the kind of scope."""
    slug, _, everywhere = text.partition(", ")
    return slug, "user" if everywhere else "project"


def notes_in(message: str) -> Iterator[tuple[str, str | None]]:
    """Each note's label and text. A notice, which takes a note back, has no text."""
    for note in _NOTE.finditer(message):
        yield note["label"], note["text"] if note["day"] else None


class Wording:
    def __init__(self, place: Place, cwd: str, mask: Callable[[str], str], tool_names: Mapping[str, str]) -> None:
        self._place = place
        self._cwd = cwd
        self._mask = mask
        self._tool_names = tool_names

    def safe(self, text: str) -> str:
        return defuse(self._mask(text))

    def with_tools(self, sentence: str) -> str:
        return re.sub(r"memory_\w+", lambda tool: self._tool_names.get(tool[0], tool[0]), sentence)

    def text(self, entry: Entry) -> str:
        title = "" if entry.repeats_title else f"{entry.title}: "
        return self.safe(title + "\n  ".join(entry.body.splitlines()))

    def notes(self, group: list[Entry]) -> list[str]:
        """A line for an entry and each of its corrections, which come newest first."""
        lines = []
        is_outdated = False
        for entry in group:
            lines.append(self._head(entry, self._remarks(entry, is_outdated)) + self.text(entry))
            # The person has since written over the corrections that follow their entry.
            is_outdated = is_outdated or not entry.corrects_slug
        return lines

    def part_of_note(self, entry: Entry, limit: int, subject: str) -> str:
        """As much as fits of a note that is too long, from where it speaks of `subject`. Empty if nothing does."""
        head = self._head(entry, [*self._remarks(entry, False), self.with_tools("in part: memory_read has it all")])
        passage = passages.best(self.text(entry), limit - len(head) - 2 * len(f" {GAP}"), subject)
        return f"{head}{GAP} {passage} {GAP}" if passage else ""

    def says(self, entry: Entry, given: str) -> bool:
        """Whether text that a session was given is still what the entry says."""
        text = self.text(entry)
        if given.startswith(GAP) and given.endswith(GAP):
            return given.removeprefix(GAP).removesuffix(GAP).strip() in text
        return given == text

    def name(self, title: str, slug: str) -> str:
        """Something that `memory_read` takes."""
        if title.endswith("…"):
            return self.safe(f"{passages.opening(title, len(title))} [{slug}]")
        return self.safe(title)

    def _head(self, entry: Entry, remarks: list[str]) -> str:
        inside = self.safe(", ".join([label(entry), *remarks])).replace("] ", "]")
        return f"- {clock.day(entry.last_said)} [{inside}] "

    def _remarks(self, entry: Entry, is_outdated: bool) -> list[str]:
        remarks = []
        if entry.path:
            remarks.append(f"in {entry.path}")
        if entry.corrects_slug:
            relation = "takes back" if entry.retracts else "corrects"
            remarks.append(f"{'older than' if is_outdated else relation} {entry.corrects_slug}")
        if entry.until:
            remarks.append(f"until {clock.day(entry.until - 1)}")
        return remarks + [f"{file} no longer exists" for file in self._missing_files(entry)]

    def _missing_files(self, entry: Entry) -> list[str]:
        checkout = self._place.checkout
        files = [source for source in entry.sources if _FILE.fullmatch(source)][:_CHECKED_FILES]
        if not files or entry.scope.kind == "user" or not checkout or not directories.exists(checkout):
            return []
        # A source is spelled from the root, or from wherever its session worked.
        folders = (checkout, os.path.join(checkout, entry.path), self._cwd)
        return [file for file in files if not any(os.path.lexists(os.path.join(folder, file)) for folder in folders)]
