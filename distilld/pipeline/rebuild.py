"""After the journal was lost, the event log still tells which turns were paid for."""

from typing import TYPE_CHECKING

from distilld.events.log import Event, EventLog

if TYPE_CHECKING:
    from distilld.pipeline.journal import Journal


def rebuild(journal: "Journal", events: EventLog) -> None:
    for number, event in enumerate(events.read()):
        if number == 0:
            journal.set_note("first_run", event["time"])
        if event["type"] == "memory/distill-call":
            _recover_call(journal, event)
        else:
            journal.recover(event["data"], event["time"], "stored", purged=event["type"] == "memory/purged")


def _recover_call(journal: "Journal", event: Event) -> None:
    # Imported here, as every new journal is rebuilt and most have no events.
    from distilld.distill.replies import keeps_nothing
    from distilld.events.models import Usage

    call = event["data"]
    is_live = call.get("source") in (None, "live")
    journal.spend("live" if is_live else "replay", Usage(**call["usage"]), event["time"])
    if keeps_nothing(call["output"]):
        journal.recover(call, event["time"], "nothing")
