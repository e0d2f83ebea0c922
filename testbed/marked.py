"""A stand-in for a model that follows marks in a turn's words."""

import re

_TURN = re.compile(r"<turn n=(\d+)[^>]*>(.*?)</turn>", re.DOTALL)
_KEPT = re.compile(r"^- (\S+?)(?: \(user\))?: (.*?): ", re.MULTILINE)
_NOTE = re.compile(r"title: (.*)\nkeywords: .*\n((?s:.*?))\n</")


def memories(*items):
    return {"memories": list(items)}


def marked_facts(request):
    """Keeps each `FACT title = text` line, or `MINE title = text` for every project, and obeys `FORGET title`.

    It names a kept note of the same title. In a fusion the newer note wins.
    """
    if request.purpose == "fuse":
        (older_title, _), (title, answer) = _NOTE.findall(request.user)
        return {"title": title, "answer": answer} if older_title == title else {"same_topic": False}
    kept = {title: slug for slug, title in _KEPT.findall(request.user)}
    facts, retractions = [], []
    for number, turn in _TURN.findall(request.user):
        for quote, mark, title, answer in re.findall(r"((FACT|MINE) (.+?) = ([^\n<]+))", turn):
            fact = {
                "title": title,
                "answer": answer,
                "turn": int(number),
                "quote": quote,
                "merge_with": kept.get(title),
            }
            kind = {"scope": "user", "category": "preference"} if mark == "MINE" else {"scope": "project"}
            facts.append(fact | kind)
        for quote, title in re.findall(r"(FORGET ([^\n<]+))", turn):
            facts = [fact for fact in facts if fact["title"] != title]
            if title in kept:
                retractions.append({"slug": kept[title], "quote": quote, "turn": int(number)})
    return {"memories": facts, "retract": retractions} if retractions else memories(*facts)
