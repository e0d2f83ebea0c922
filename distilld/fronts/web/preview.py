"""What a new session would be given. Nothing is logged, and no entry counts as used."""

from pathlib import Path

from distilld.dsh.step import Step
from distilld.fronts.web.site import Json, Site, link
from distilld.recall.digest import recall


def preview(site: Site, place: str, prompt: str = "") -> Json:
    given = recall(site.app, str(site.place(place).checkout or Path.home()), Step(prompt=prompt))
    return {
        "text": given.text,
        "chars": len(given.text),
        "budget": site.app.settings.inject_budget_chars,
        "memories": list(map(link, given.entries)) if given.text else [],
    }
