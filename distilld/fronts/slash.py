"""`/memory` in DSH. The person sees what it prints, and the model does not."""

import re
from typing import TYPE_CHECKING

from distilld.app import App
from distilld.core.entry import Entry
from distilld.core.errors import Refused
from distilld.core.text import CJK, printable
from distilld.dsh.step import Step
from distilld.recall import passages

if TYPE_CHECKING:
    from distilld.services.session_memory import Overview

_LISTED = 30
_FOUND = 8
_FOUND_CHARS = 300
_WITHDRAWN_CHARS = 50
_NEARLY_SPENT = 0.7

# In English and in Chinese.
_PHRASES = {
    "given": ("Given to this session ({}; there are {} in all):", "本会话已获得的记忆（{} 条，共 {} 条）："),
    "stored": ("Stored from this session ({}):", "从本会话存下的记忆（{} 条）："),
    "withdrawn": ("- {} [{}], since changed or removed", "- {} [{}]，之后已更改或删除"),
    "none given": (
        "This session has been given no memory in full ({} in all).",
        "本会话尚未获得完整的记忆（共 {} 条）。",
    ),
    "none stored": ("Nothing has been stored from it.", "尚未从本会话存下记忆。"),
    "spent": (
        "Additions have used {:,} of session_budget_chars ({:,}), so further notes may not fit. `/compact` renews it.",
        "追加的记忆已用掉 {:,} 个字符，session_budget_chars 为 {:,}，后续记忆可能放不下。`/compact` 可重新计算。",
    ),
    "more": ("… and {} more", "…… 另有 {} 条"),
    "stuck": ("Turns {} ({}): {}", "状态为 {} 的轮次（{} 个）：{}"),
    "no daemon": (
        "The daemon is not running, so nothing is being distilled. Run `distilld install`, or `distilld` itself.",
        "守护进程没有运行，所以不会提炼新记忆。请运行 `distilld install`，或直接运行 `distilld`。",
    ),
    "not served": (
        "Memory is turned off here: see the settings enabled and ignored_projects.",
        "这里的记忆功能已关闭：请查看设置 enabled 和 ignored_projects。",
    ),
    "no recall": ("Recall is off, as inject_budget_chars is 0.", "inject_budget_chars 为 0，不会召回记忆。"),
    "no distilling": (
        "auto_distill is off, so turns wait for `distilld --replay`.",
        "auto_distill 已关闭，各轮对话要等 `distilld --replay` 来提炼。",
    ),
    "off": (
        "This session is no longer distilled or indexed. What was stored stays. `/memory on` undoes this.",
        "本会话不再被提炼或索引，已存下的记忆保留。用 `/memory on` 可恢复。",
    ),
    "on": ("This session's turns are distilled and indexed from now on.", "从现在起，本会话会被提炼和索引。"),
    "forgot": ("Forgot {0}. Undo: `distilld restore {1}`", "已忘记 {0}。撤销：`distilld restore {1}`"),
    "forget what": ("Say which: /memory forget NAME", "请指明哪一条：/memory forget 名称"),
    "no match": ("No memory matches.", "没有匹配的记忆。"),
    "corrected": ("  Corrected by {}: {}", "  已被 {} 更正：{}"),
    "usage": (
        "/memory QUERY searches, /memory forget NAME forgets, /memory off keeps this session out of memory.",
        "/memory 关键词：搜索；/memory forget 名称：忘记；/memory off：不记录本会话。",
    ),
}


def run(app: App, step: Step, typed: str) -> str:
    command = _Command(app, step, in_chinese=re.search(f"[{CJK}]", f"{typed} {step.prompt}") is not None)
    verb, _, name = " ".join(typed.split()).partition(" ")
    match verb.lower(), name:
        case "" | "status" | "help", "":
            lines = command.overview()
        case "off", "":
            lines = command.turn_off()
        case "on", "":
            lines = command.turn_on()
        case "forget", _:
            lines = command.forget(name.strip("\"'`“”[]"))
        case _:
            lines = command.search(typed)
    return printable(app.redactor.mask_known("\n".join(lines)))


class _Command:
    def __init__(self, app: App, step: Step, *, in_chinese: bool) -> None:
        self._app = app
        self._step = step
        self._in_chinese = in_chinese
        self._place = app.store.projects.place(step.cwd)

    def _say(self, phrase: str, *values: object) -> str:
        english, chinese = _PHRASES[phrase]
        return (chinese if self._in_chinese else english).format(*values)

    def _check_served(self) -> None:
        if not self._app.settings.serves(self._step.cwd, self._place.root):
            raise Refused(self._say("not served"))

    def _listed(self, entries: list[Entry]) -> list[str]:
        lines = [f"- {_name(entry)}" for entry in entries[:_LISTED]]
        if len(entries) > _LISTED:
            lines.append(self._say("more", len(entries) - _LISTED))
        return lines

    def overview(self) -> list[str]:
        self._check_served()
        overview = self._app.session_memory.overview(self._step)
        settings = self._app.settings
        lines = [*self._given(overview), "", *self._stored(overview), ""]
        if overview.spent > settings.session_budget_chars * _NEARLY_SPENT:
            lines.append(self._say("spent", overview.spent, settings.session_budget_chars))
        lines += [self._say("stuck", state, turns, reason) for state, reason, turns in overview.stuck]
        lines += overview.problems
        if not settings.inject_budget_chars:
            lines.append(self._say("no recall"))
        if overview.is_off:
            lines.append(self._say("off"))
        elif not settings.auto_distill:
            lines.append(self._say("no distilling"))
        elif not overview.has_daemon:
            lines.append(self._say("no daemon"))
        if overview.hint:
            lines.append(overview.hint.text_zh if self._in_chinese else overview.hint.text)
        return [*lines, self._say("usage")]

    def _given(self, overview: "Overview") -> list[str]:
        lines = self._listed(overview.given)
        for label, text in overview.withdrawn.items():
            lines.append(self._say("withdrawn", passages.opening(text, _WITHDRAWN_CHARS), label))
        if not lines:
            return [self._say("none given", overview.total)]
        return [self._say("given", len(overview.given) + len(overview.withdrawn), overview.total), *lines]

    def _stored(self, overview: "Overview") -> list[str]:
        if not overview.stored:
            return [self._say("none stored")]
        return [self._say("stored", len(overview.stored)), *self._listed(overview.stored)]

    def turn_off(self) -> list[str]:
        self._app.session_memory.turn_off(self._step.session)
        return [self._say("off")]

    def turn_on(self) -> list[str]:
        self._app.session_memory.turn_on(self._step.session)
        return [self._say("on")]

    def forget(self, name: str) -> list[str]:
        self._check_served()
        if not name:
            raise Refused(self._say("forget what"))
        entry = self._app.store.find(self._place.scopes(), name)
        self._app.memories.forget([entry])
        return [self._say("forgot", _name(entry), entry.slug)]

    def search(self, query: str) -> list[str]:
        self._check_served()
        lines = []
        for entry in self._app.store.search(self._place.scopes(), query.strip(), _FOUND):
            lines.append(f"- {_name(entry)}: {passages.opening(entry.body, _FOUND_CHARS)}")
            for correction in entry.corrections:
                lines.append(self._say("corrected", correction.slug, passages.opening(correction.body, _FOUND_CHARS)))
        return lines or [self._say("no match")]


def _name(entry: Entry) -> str:
    return f"{entry.title} [{entry.slug}]"
