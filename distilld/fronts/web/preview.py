"""What a new session would be given. Nothing is logged, and no entry counts as used."""

from distilld.fronts.web.site import Json, Site, link
from distilld.services.browsing import directory_of


def preview(site: Site, place: str, prompt: str = "") -> Json:
    directory = directory_of(site.place(place))
    settings = site.app.settings
    given = site.app.recall.preview(directory, prompt, for_person=True)
    if settings.ignores(directory):
        stopped_by = "ignored_projects"
    else:
        stopped_by = "inject_budget_chars" if settings.enabled else "enabled"
    return {
        "text": given.text,
        "chars": len(given.text),
        "budget": settings.inject_budget_chars,
        "memories": list(map(link, given.entries)),
        "stopped_by": None if given.text else stopped_by,
    }
