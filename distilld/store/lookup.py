"""The entry that a person or an agent means by a name: its slug, title, skill name, uid or file name."""

from collections.abc import Callable, Iterator, Sequence

from distilld.core.entry import Entry, is_uid
from distilld.core.errors import NotFound, Refused
from distilld.core.scope import Scope
from distilld.core.text import one_line, printable
from distilld.store.catalog import Catalog
from distilld.store.slug import is_slug, slug_of

_LONGEST_NAME = 300


def candidates(catalog: Catalog, scopes: Sequence[Scope], name: str) -> Iterator[list[Entry]]:
    """For each reading of the name, the most literal first, and each scope: the entries that it fits."""
    name = printable(name[:_LONGEST_NAME]).strip()
    skill = name.removeprefix("/").removeprefix("memory-")
    readings: list[Callable[[Scope], list[Entry]]] = [
        lambda scope: catalog.with_slug(scope, name),
        lambda scope: catalog.with_title(scope, name),
        lambda scope: catalog.with_slug(scope, skill),
    ]
    if is_uid(name):
        readings.append(lambda scope: catalog.with_uids(scope, [name]))
    if name.endswith(".md"):
        readings.append(lambda scope: catalog.with_filename(scope, name))
    if is_slug(skill):
        readings.append(lambda scope: catalog.with_former_suffix(scope, skill))
    for reading in readings:
        yield from filter(None, (catalog.latest(scopes, reading(scope)) for scope in scopes))


def current(catalog: Catalog, scopes: Sequence[Scope], name: str) -> Entry | None:
    fitting = next(candidates(catalog, scopes, name), [])
    # A correction often has the title of the entry that it corrects.
    fitting = [entry for entry in fitting if not entry.corrects_slug] or fitting
    if len(fitting) > 1:
        slugs = ", ".join(entry.label for entry in fitting)
        raise Refused(f"{one_line(name, 80)} fits more than one memory; name one of {slugs}")
    return fitting[0] if fitting else None


def not_found(catalog: Catalog, scopes: Sequence[Scope], name: str) -> Refused:
    """Says why, if there is a file of that name, and else offers the closest entry."""
    from distilld.store.search import Search

    for scope in scopes:
        for filename, problem in catalog.problems_by_file(scope).items():
            if name in (filename, slug_of(filename)):
                return Refused(problem)
    message = f"no memory named {one_line(name, 80)} here"
    if not is_slug(name):
        message += " (no title matches, and it is not a slug)"
    close = Search(catalog, scopes).for_query(name, 1)
    return NotFound(f"{message}; did you mean {close[0].label}?" if close else message)
