"""Reading logs, however their bytes arrive."""

import tempfile
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from distilld.distill.gate import asks_for_input
from distilld.dsh import frames, reader
from distilld.dsh.reader import Cursor, LogReader
from testbed.logs import Log, frame, line

TEXTS = st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=40).map(lambda text: f"<{text}>")
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["", "user", "text", "completed", "\0"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(
                ["content", "source", "kind", "message", "text", "type", "turn", "reason", "arguments", "cwd", "id"]
            ),
            inner,
        )
    ),
    max_leaves=8,
)


def humans(path, cursor=None):
    return [turn.human[0] for turn in LogReader(path, asks_for_input, cursor).read()]


@given(st.lists(TEXTS, min_size=1, max_size=5), st.booleans(), st.data())
def test_however_the_bytes_are_split_and_whenever_it_restarts_each_turn_comes_once(texts, compressed, data):
    with tempfile.TemporaryDirectory() as folder:
        log = Log(Path(folder), "/work", compressed=compressed)
        plain = b"".join(line(record) for text in texts for record in log.records(text, id="id", at=1))

        def pieces(whole):
            cuts = sorted(cut % (len(whole) + 1) for cut in data.draw(st.lists(st.integers(0, 9999), max_size=8)))
            return [whole[start:end] for start, end in pairwise([0, *cuts, len(whole)])]

        whole = log.path.read_bytes() + (b"".join(map(frame, pieces(plain))) if compressed else plain)
        log.path.write_bytes(b"")
        seen, current = [], LogReader(log.path, asks_for_input)
        for piece in pieces(whole):
            log.append(piece)
            seen += [turn.human[0] for turn in current.read()]
            if data.draw(st.booleans()):
                current = LogReader(log.path, asks_for_input, Cursor.loads(current.cursor.dumps()))
        assert seen == texts and not current.cursor.problem


@pytest.mark.parametrize("compressed", [True, False])
def test_a_tail_cut_at_each_byte_and_then_rewritten_gives_only_what_was_rewritten(tmp_path, compressed):
    log = Log(tmp_path, "/work", compressed=compressed).turn("first")
    head, torn, other = log.path.read_bytes(), log.encode(log.records("torn")), log.encode(log.records("other"))
    for cut in range(len(torn) - 1):
        log.path.write_bytes(head + torn[:cut])
        current = LogReader(log.path, asks_for_input)
        seen = {turn.id: turn.human[0] for turn in current.read()}
        log.path.write_bytes(head + other)
        seen |= {turn.id: turn.human[0] for turn in current.read()}
        assert list(seen.values()) == ["first", "other"], cut


@given(st.lists(st.tuples(st.sampled_from(sorted(reader.WANTED)), JSON), max_size=8), st.binary(max_size=30))
def test_records_of_any_shape_and_junk_do_not_stop_later_turns(records, junk):
    with tempfile.TemporaryDirectory() as folder:
        log = Log(Path(folder), "/work")
        log.write([log.event("turn/start", {}), *(log.event(kind.decode(), data) for kind, data in records)])
        log.append(junk)
        log.turn("last")
        assert list(LogReader(log.path, asks_for_input).read())[-1].human == ["last"]


def test_only_new_bytes_are_decoded(tmp_path):
    log = Log(tmp_path, "/work")
    for number in range(50):
        log.turn(f"old {number}")
    first = LogReader(log.path, asks_for_input)
    assert len(list(first.read())) == 50
    with open(log.path, "r+b") as file:
        file.write(bytes(2000))
    log.turn("new")
    assert humans(log.path, first.cursor) == ["new"] and not first.cursor.problem


def test_odd_text_repeated_seq_compaction_and_old_forks(tmp_path):
    log = Log(tmp_path, "/work", version=0, seedLength=4, parentSession="parent").turn("inherited")
    log.turn('{"type":"turn/end"}\u2028next \ud83d')
    log.seq = 5
    records = log.records("own", "The answer.")
    replayed = [log.message("compacted"), log.reply([{"type": "text", "text": "A summary."}])]
    log.write(
        [
            *records[:-1],
            *(record | {"surfaceOp": {"op": "replace"}} for record in replayed),
            {"type": "text-chunks"},
            records[-1],
        ]
    )
    odd, own = LogReader(log.path, asks_for_input).read()
    assert odd.human == ['{"type":"turn/end"}\u2028next ?'] and (own.human, own.answer) == (["own"], "The answer.")


@pytest.mark.parametrize(
    "save",
    [
        lambda b: b"\xef\xbb\xbf" + b,
        lambda b: b.replace(b"\n", b"\r\n"),
        lambda b: b.replace(b"\n", b"\n\n"),
        bytes.rstrip,
    ],
    ids=["BOM", "CRLF", "blank lines", "no last newline"],
)
def test_a_plain_log_that_an_editor_saved_reads_the_same(tmp_path, save):
    log = Log(tmp_path, "/work", compressed=False).turn("一").turn("two")
    log.path.write_bytes(save(log.path.read_bytes()))
    assert humans(log.path) == ["一", "two"]


def test_a_line_or_a_frame_past_its_limit_is_named_and_the_rest_is_read(tmp_path, monkeypatch):
    log = Log(tmp_path, "/work").turn("big", tools=[("read", {}, "x" * (reader.MAX_LINE_BYTES + 1))]).turn("after")
    current = LogReader(log.path, asks_for_input)
    assert [turn.human for turn in current.read()] == [
        ["big"],
        ["after"],
    ] and "a line of more" in current.cursor.problem
    monkeypatch.setattr(frames, "MAX_FRAME_BYTES", 1 << 20)
    current = LogReader(log.path, asks_for_input)
    assert [turn.human for turn in current.read()] == [["after"]] and "holds more than" in current.cursor.problem


@pytest.mark.parametrize(("old", "new"), [(b'"append"}', b'"append",}'), (b"\n", b"\r")], ids=["bad JSON", "CR"])
def test_a_plain_log_that_an_edit_broke_is_named(tmp_path, old, new):
    log = Log(tmp_path, "/work", compressed=False).turn("one")
    log.path.write_bytes(log.path.read_bytes().replace(old, new))
    current = LogReader(log.path, asks_for_input)
    assert not any(turn.human for turn in current.read()) and "line" in current.cursor.problem
