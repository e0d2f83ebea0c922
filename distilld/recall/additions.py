"""What is added during a session: notices of changed notes, and the notes that a step calls for."""

from distilld.core.entry import Entry
from distilld.recall import failures, files, relevance, wording
from distilld.recall.draft import Draft, least_size
from distilld.recall.view import View, is_confined

# Of the session's budget, this share is for notices alone: a rule that no longer holds is worse than a missing one.
_NOTICE_SHARE = 0.1
_STEP_CHARS = 3500
_SHORT_CHARS = 200
_READ_FAILURES = 3
_FOLDER_NOTES = 5
_TITLES = 4


def compose(view: View, budget: int, *, on_prompts: bool) -> Draft:
    draft = Draft(view, budget - view.given.spent)
    for_notices = int(budget * _NOTICE_SHARE)
    _add_notices(view, draft, for_notices)
    step = view.step
    leaving = max(for_notices, draft.room - _STEP_CHARS)
    plausible = []
    for failure in sorted(step.failures, key=lambda failure: failure.is_certain)[-_READ_FAILURES:]:
        lessons = failures.lessons_for(view, failure)
        _add_best(draft, lessons.likely, failure.output, wording.LESSONS, for_notices, leaving)
        plausible += [*lessons.likely, *lessons.possible]
    if on_prompts and step.prompt:
        ranking = relevance.for_later_prompt(view)
        _add_best(draft, ranking.likely, step.prompt, "", for_notices, leaving)
        plausible += [*ranking.likely, *ranking.possible]
    about_files = [*files.notes_about(view, view.files), *files.notes_about_folders(view, view.files)]
    in_folders = view.entries.in_folders(view.folders, _FOLDER_NOTES) if step.paths or step.prompt else []
    confined = list(filter(is_confined, in_folders))
    draft.fill([*about_files, *confined], leaving=leaving)
    plausible += [*about_files, *(in_folders if step.paths else confined)]
    _add_titles(view, draft, plausible, for_notices)
    return draft


def _add_best(draft: Draft, entries: list[Entry], subject: str, heading: str, least: int, leaving: int) -> None:
    """The first may exceed a step's usual room in order to be whole, though not take half of what is left."""
    if entries and draft.wants(entries[0]):
        half = max(least, min(leaving, draft.room // 2))
        if not draft.add(entries[0], heading, half):
            draft.add_part(entries[0], subject, heading, leaving)
    draft.fill(entries[1:], heading, leaving)


def _add_titles(view: View, draft: Draft, entries: list[Entry], leaving: int) -> None:
    names = (view.wording.name(entry.title, entry.slug) for entry in entries if draft.wants(entry))
    new = [name for name in dict.fromkeys(names) if name not in view.given.pointers][:_TITLES]
    if new:
        draft.add_lines("", [f"{wording.POINTER}{'; '.join(new)} {view.wording.with_tools('(memory_read)')}"], leaving)


def _add_notices(view: View, draft: Draft, kept_back: int) -> None:
    for label, text in view.given.notes.items():
        current = [entry for entry in view.given_entries if wording.label(entry) == label]
        same = [entry for entry in current if view.wording.says(entry, text)]
        if same:
            _add_corrections(view, draft, same[0], kept_back)
        elif current:
            _add_replacement(view, draft, current[0], kept_back)
        elif not _was_renamed(view, text):
            draft.add_lines(wording.CHANGES, [f"- [{label}] no longer holds: it was retracted or forgotten."])


def _add_replacement(view: View, draft: Draft, entry: Entry, kept_back: int) -> None:
    # A short note costs hardly more than a notice does, so it can use the notices' room.
    leaving = 0 if least_size(entry) <= _SHORT_CHARS else max(kept_back, draft.room - _STEP_CHARS)
    if draft.wants(entry) and not draft.add(entry, wording.CHANGES, leaving):
        _add_pointer(view, draft, entry, "was replaced; memory_read has the new text.")


def _add_corrections(view: View, draft: Draft, entry: Entry, kept_back: int) -> None:
    """A person's entry is not replaced by later words: they are stored beside it."""
    untold = [member for member in view.with_corrections(entry) if wording.label(member) not in view.given.notes]
    if untold and untold[0] not in draft.entries and not draft.add(entry, wording.CHANGES, kept_back):
        _add_pointer(view, draft, entry, "was corrected; memory_read has the correction.")


def _add_pointer(view: View, draft: Draft, entry: Entry, sentence: str) -> None:
    draft.add_lines(wording.CHANGES, [f"- [{wording.label(entry)}] {view.wording.with_tools(sentence)}"])


def _was_renamed(view: View, text: str) -> bool:
    """Or moved to another scope. Either way, what the session was told still holds."""
    return any(view.wording.says(match.entry, text) for match in view.matches(text, 3))
