"""A stand-in for a model that follows marks in the human's words."""

import re


def memories(*items):
    return {"memories": list(items)}


def marked_facts(request):
    """Keeps each `FACT title = text` line of the human's, and names a kept note of that title. The newer note wins."""
    if request.purpose == "fuse":
        older, (title, answer) = re.findall(r"title: (.*)\nkeywords: .*\n((?s:.*?))\n</", request.user)
        return {"title": title, "answer": answer} if older[0] == title else {"same_topic": False}
    kept = {title: slug for slug, title in re.findall(r"(?m)^- (\S+?)(?: \(user\))?: (.*?): ", request.user)}
    found = []
    for number, turn in re.findall(r"(?s)<turn n=(\d+)>(.*?)</turn>", request.user):
        for quote, mark, title, answer in re.findall(r"((FACT|MINE) (.+?) = ([^\n<]+))", turn):
            scope = "user" if mark == "MINE" else "project"
            memory = {"title": title, "answer": answer, "turn": int(number), "quote": quote, "scope": scope}
            found.append(
                memory | {"merge_with": kept.get(title), "category": "preference" if mark == "MINE" else "fact"}
            )
    return memories(*found)
