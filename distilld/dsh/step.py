"""What the bridge reports before a step of the agent, in distilld's terms."""

from dataclasses import dataclass, field

from distilld.dsh import records
from distilld.dsh.records import Json, parts, string


@dataclass
class Step:
    session: str = ""
    prompt: str = ""
    # Files that the agent's last tool calls touched.
    paths: list[str] = field(default_factory=list)
    # What the model can still see: the projects it has a digest of, versions of entries, and its own turns.
    digests: set[str] = field(default_factory=set)
    seen: set[str] = field(default_factory=set)
    turns: set[str] = field(default_factory=set)


def read_step(report: Json) -> Step:
    given = parts(report.get("given"))
    return Step(
        session=string(report.get("session")),
        prompt="\n".join(filter(None, map(records.human_text, parts(report.get("messages"))))),
        paths=[path for call in parts(report.get("calls")) if (path := records.tool_call(call).path)],
        digests={string(source["digest"]) for source in given if "digest" in source},
        seen={string(version) for source in given for version in source.get("seen", ())},
        turns=set(map(string, report.get("turns", ()))),
    )


def message_source(log_format: int, digest: str | None, seen: list[str], summary: str) -> Json:
    """DSH logs this with the message, and so tells a resumed or compacted session what it still has."""
    marks: Json = {"seen": seen} | ({} if digest is None else {"digest": digest})
    if log_format >= 4:
        return {"kind": "plugin:distilld", **marks}
    return {"kind": "plugin", "plugin": "distilld", "form": "notice", "summary": summary, **marks}
