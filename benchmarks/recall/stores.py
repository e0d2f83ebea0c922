"""A project's memory for a scenario: its own notes, among many others that are all newer."""

import itertools
import re
from pathlib import Path

import yaml

from distilld.core import clock
from distilld.core.entry import Entry
from distilld.store import markdown

DATA = Path(__file__).parent / "data"
BACKGROUND = Path(__file__).parents[1] / "quality/data/background.yaml"
START = clock.parse("2026-03-02T12:00:00Z")


def load(path):
    return yaml.load(path.read_text("utf-8"), yaml.CSafeLoader)


def load_projects(name, keywords):
    projects = load(DATA / f"{name}.yaml")["projects"]
    _set_keywords({note["slug"]: note for project in projects for note in project["notes"]}, name, keywords)
    return projects


def _set_keywords(notes, name, keywords):
    """A scenario's own keywords are a few tags, such as a person gives."""
    distilled = load(DATA / "keywords" / f"{name}.yaml")
    for key, note in notes.items():
        choices = {"distilled": distilled[key].split(", "), "tags": note["keywords"], "none": []}
        note["keywords"] = choices[keywords]


def _background(keywords):
    """The same notes, again and again for services of made-up names."""
    notes = load(BACKGROUND)["notes"]
    _set_keywords(dict(enumerate(notes)), "background", keywords)
    starts = ["quill", "marrow", "tindle", "osprey", "fen", "larch", "plover", "sorrel", "brack", "teasel"]
    for start, end in itertools.product(starts, ["gate", "mere", "bay", "loom", "wick", "holt", "garth", "dene"]):
        for number, note in enumerate(notes):
            title, answer = (note[key].format(service=start + end) for key in ("title", "body"))
            yield note | {"slug": f"{start}{end}-{number}", "title": title, "answer": answer}


class Stocker:
    """With `rivals`, the other projects' notes are among the distractors: long rules, like those that are needed."""

    def __init__(self, scope, projects, *, keywords, rivals):
        self._scope, self._projects, self._keywords, self._rivals = scope, projects, keywords, rivals
        scope.folder.mkdir(parents=True, exist_ok=True)

    def fill(self, size):
        own = sum(len(project["notes"]) for project in self._projects[: None if self._rivals else 1])
        for number, note in enumerate(itertools.islice(_background(self._keywords), size - own)):
            self._write(note, START + 30 * clock.DAY + number, f"background-{number // 2}", ())

    def turn_to(self, chosen):
        for project in self._projects:
            if project is chosen:
                self._add(project, START, "")
            elif self._rivals:
                # Their files are in a folder of their own, so that no label about a file is made wrong.
                self._add(project, START + 10 * clock.DAY, f"{project['name']}/")
            else:
                for note in project["notes"]:
                    (self._scope.folder / f"{note['slug']}.md").unlink(missing_ok=True)

    def _add(self, project, start, folder):
        for note in project["notes"]:
            sources = tuple(folder + source for source in note.get("sources") or ())
            self._write(note, start + note["chat"] * clock.DAY, f"{project['name']}-{note['chat']}", sources)
            for source in sources:
                self.touch(source)

    def touch(self, source):
        file = self._scope.root / source
        is_plain = re.fullmatch(r"[\w.@+\[\]()-]+(/[\w.@+\[\]()-]+)*", source) and ".." not in source
        if is_plain and not file.exists() and not any(parent.is_file() for parent in file.parents):
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text("\n", "utf-8")

    def _write(self, note, said, session, sources):
        entry = Entry(self._scope, note["slug"], note["title"], note["answer"].strip(), note["category"])
        entry.created = entry.updated = entry.said = said
        entry.keywords = tuple(map(str, note["keywords"]))
        entry.sources, entry.session, entry.turns = sources, session, (f"turn-{note['slug']}",)
        entry.file.write_text(markdown.render(entry), "utf-8")
