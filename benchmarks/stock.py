"""A store of a given size."""

from distilld.app import App


def stocked(machine, workload, entries):
    machine.configure(max_entries=100_000)
    app = App(machine.dsh)
    place = app.place(machine.project)
    workload.store(place.private, entries - sum(1 for _ in place.private.folder.glob("*.md")))
    app.store.refresh(place.scopes())
    return app, place
