"""The part of a request that varies. Beyond the turns themselves, its size does not depend on the store."""

import json
from collections.abc import Iterator, Sequence

from distilld.core import clock
from distilld.core.entry import Entry
from distilld.core.text import defuse, head_and_tail, one_line
from distilld.distill import prompts
from distilld.distill.excerpt import Excerpt, Exchange

MAX_REQUEST_CHARS = 40_000
_WHOLE_LINE_CHARS = 1_000
_SHORT_LINE_CHARS = 150


def kept_room(turns: int) -> int:
    """The most characters for merge candidates."""
    return max(1_200, 140 * turns)


def _context_room(turns: int) -> int:
    """The most characters for candidates and earlier exchanges together."""
    return 1_850 + 200 * (turns - 1)


def fitting(candidates: Sequence[Entry], pack: Sequence[Excerpt]) -> dict[str, Entry]:
    """The candidates that there is room for, by their lines. The best come whole, and then the start of others."""
    earlier = sum(map(len, _earlier_blocks(pack).values()))
    room = min(kept_room(len(pack)), _context_room(len(pack)) - earlier)
    lines = {}
    for entry in candidates:
        for limit in (_WHOLE_LINE_CHARS, _SHORT_LINE_CHARS):
            line = _kept_line(entry, limit)
            if len(line) < room:
                lines[line] = entry
                room -= len(line) + 1
                break
    return lines


def _kept_line(entry: Entry, limit: int) -> str:
    scope = " (user)" if entry.scope.kind == "user" else ""
    return defuse(one_line(f"- {entry.slug}{scope}: {entry.title}: {entry.summary(limit)}", limit))


def distill_request(
    pack: Sequence[Excerpt], kept: Sequence[Entry], *, with_earlier: bool = True, limit: int = MAX_REQUEST_CHARS
) -> str:
    """`limit` is for the text of each turn."""
    lines = sorted(fitting(kept, pack))
    lines += [defuse(f"- already saved: {text}") for turn in pack for text in turn.saved]
    parts = ["<kept>", *lines, "</kept>"] if lines else []
    earlier = _earlier_blocks(pack) if with_earlier else {}
    for number, turn in enumerate(pack, 1):
        if turn.id in earlier:
            parts.append(earlier[turn.id])
        parts.append(f'<turn n={number} date="{turn.date}"{_session_label(pack, turn)}>')
        parts.extend(_turn_text(turn, limit))
        parts.append("</turn>")
    parts += [_only_about(number, turn) for number, turn in enumerate(pack, 1) if turn.only_about]
    return head_and_tail("\n".join(parts), MAX_REQUEST_CHARS - len(prompts.DISTILL))


def _earlier_blocks(pack: Sequence[Excerpt]) -> dict[str, str]:
    """By the id of the turn that each leads up to. The shortest messages need theirs most, and so are served first."""
    room = _context_room(len(pack)) - kept_room(len(pack)) // 2
    blocks = {}
    for turn, exchanges in sorted(_new_context(pack), key=lambda pair: len(pair[0].human)):
        block = _earlier_block(exchanges)
        if block and len(block) <= room:
            blocks[turn.id] = block
            room -= len(block)
    return blocks


def _new_context(pack: Sequence[Excerpt]) -> Iterator[tuple[Excerpt, list[Exchange]]]:
    """Each turn, with those of its earlier exchanges that the request does not hold already."""
    held = {turn.id for turn in pack}
    for turn in pack:
        yield turn, [exchange for exchange in turn.earlier if exchange.id not in held]
        held.update(exchange.id for exchange in turn.earlier)


def _earlier_block(exchanges: Sequence[Exchange]) -> str:
    lines = []
    for exchange in exchanges:
        if exchange.human:
            lines.append(_tagged("human", exchange.human))
        if exchange.answer:
            lines.append(_tagged("agent", exchange.answer))
    return "\n".join(["<earlier>", *lines, "</earlier>"]) if lines else ""


def _session_label(pack: Sequence[Excerpt], turn: Excerpt) -> str:
    sessions = list(dict.fromkeys(other.session for other in pack))
    return f" session={sessions.index(turn.session) + 1}" if len(sessions) > 1 else ""


def _turn_text(turn: Excerpt, limit: int) -> Iterator[str]:
    parts = [pair for human, question in turn.context for pair in (("human", human), ("agent", question))]
    parts += [("human", turn.human), ("tools", turn.tools), ("agent", turn.answer)]
    parts = [(tag, text) for tag, text in parts if text]
    is_over = sum(len(text) for _, text in parts) > limit
    for tag, text in parts:
        yield _tagged(tag, head_and_tail(text, limit // len(parts)) if is_over else text)


def _tagged(tag: str, text: str) -> str:
    return f"<{tag}>{defuse(text)}</{tag}>"


def _only_about(number: int, turn: Excerpt) -> str:
    name = defuse(json.dumps(one_line(turn.only_about, 80), ensure_ascii=False))
    return (
        f"Turn {number} worked in more than one project. "
        f"From it, note only what is about the human or the project named {name}."
    )


def fuse_request(older: Entry, newer: Entry, replaces: Sequence[str]) -> str:
    return f"{_note('older', older, ())}\n{_note('newer', newer, replaces)}"


def _note(tag: str, entry: Entry, replaces: Sequence[str]) -> str:
    optional = {
        "replaces": ", ".join(replaces),
        "until": clock.day(entry.until - 1) if entry.until else "",
        "sources": ", ".join(entry.sources),
    }
    lines = [
        *(f"{name}: {value[:400]}" for name, value in optional.items() if value),
        f"title: {entry.title}",
        f"keywords: {', '.join(entry.keywords)[:600]}",
        entry.body,
    ]
    text = defuse("\n".join(lines))
    return f"<{tag} date={clock.day(entry.said)}>\n{text}\n</{tag}>"
