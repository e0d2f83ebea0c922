"""A message in the making, which takes notes while they fit in a budget of characters."""

from collections.abc import Iterable

from distilld.core.entry import Entry
from distilld.recall import wording
from distilld.recall.view import View

_MISFITS_TRIED = 10
# A note's date and slug.
_LEAST_HEAD = 16


def least_size(entry: Entry) -> int:
    """Nearly its size in a message, without the cost of wording it."""
    return _LEAST_HEAD + len(entry.slug) + len(entry.body) + (0 if entry.repeats_title else len(entry.title))


class Draft:
    def __init__(self, view: View, budget: int) -> None:
        self._view = view
        # By heading, in the order of first use, so that what was taken first is read first.
        self._sections: dict[str, list[str]] = {}
        self._texts: set[tuple[str, str, str]] = set()
        self.entries: list[Entry] = []
        self.room = budget - len(f"{wording.OPEN}\n{wording.CLOSE}")

    def wants(self, entry: Entry) -> bool:
        return _text_of(entry) not in self._texts and self._view.is_new(entry)

    def add_lines(self, heading: str, lines: list[str], leaving: int = 0) -> bool:
        """All of them or none. Lines under the empty heading stand at the end."""
        size = sum(len(line) + 1 for line in lines)
        if heading and heading not in self._sections:
            size += len(heading) + 1
        if size > self.room - leaving:
            return False
        self.room -= size
        self._sections.setdefault(heading, []).extend(lines)
        return True

    def add(self, entry: Entry, heading: str = "", leaving: int = 0) -> bool:
        """A person's entry and its corrections go together or not at all, newest first."""
        if least_size(entry) > self.room - leaving:
            return False
        group = self._view.with_corrections(entry)
        if not self.add_lines(heading or wording.heading(group[0]), self._view.wording.notes(group), leaving):
            return False
        self._took(group)
        return True

    def add_part(self, entry: Entry, subject: str, heading: str = "", leaving: int = 0) -> None:
        """Of a note that is too long to be given whole. Its corrections are given whole."""
        heading = heading or wording.heading(entry)
        others = [member for member in self._view.with_corrections(entry) if member.uid != entry.uid]
        lines = self._view.wording.notes(others)
        limit = self.room - leaving - sum(len(line) + 1 for line in [heading, *lines, ""])
        part = self._view.wording.part_of_note(entry, limit, subject)
        if part and self.add_lines(heading, [*lines, part], leaving):
            self._took([*others, entry])

    def fill(self, entries: Iterable[Entry], heading: str = "", leaving: int = 0) -> None:
        misfits = 0
        for entry in filter(self.wants, entries):
            if not self.add(entry, heading, leaving):
                misfits += 1
            if misfits >= _MISFITS_TRIED:
                return

    def text(self) -> str:
        """Empty if nothing was added."""
        if not self._sections:
            return ""
        sections = [line for heading, lines in self._sections.items() if heading for line in (heading, *lines)]
        return "\n".join([wording.OPEN, *sections, *self._sections.get("", ()), wording.CLOSE])

    def _took(self, entries: list[Entry]) -> None:
        self.entries += entries
        self._texts.update(map(_text_of, entries))


def _text_of(entry: Entry) -> tuple[str, str, str]:
    """Entries are told apart by text, as a checkout can bring back the shared copy of a private one."""
    return entry.title, entry.body, entry.path
