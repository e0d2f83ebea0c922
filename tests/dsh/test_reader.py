"""Reading logs, however their bytes arrive."""

import tempfile
import weakref
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from distilld.core import clock
from distilld.dsh import fold, frames, lines
from distilld.dsh.cursor import Cursor
from distilld.dsh.reader import LogReader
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
    return [turn.human[0] for turn in LogReader(path, cursor).read()]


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
        seen, current = [], LogReader(log.path)
        for piece in pieces(whole):
            log.append(piece)
            seen += [turn.human[0] for turn in current.read()]
            if data.draw(st.booleans()):
                current = LogReader(log.path, Cursor.loads(current.cursor.dumps()))
        assert seen == texts
        assert not current.cursor.problem


@pytest.mark.parametrize("compressed", [True, False])
def test_a_tail_cut_at_each_byte_and_then_rewritten_gives_only_what_was_rewritten(tmp_path, compressed):
    log = Log(tmp_path, "/work", compressed=compressed).turn("first")
    head, torn, other = log.path.read_bytes(), log.encode(log.records("torn")), log.encode(log.records("other"))
    for cut in range(len(torn) - 1):
        log.path.write_bytes(head + torn[:cut])
        current = LogReader(log.path)
        seen = {turn.id: turn.human[0] for turn in current.read()}
        log.path.write_bytes(head + other)
        seen |= {turn.id: turn.human[0] for turn in current.read()}
        assert list(seen.values()) == ["first", "other"], cut


@given(st.lists(st.tuples(st.sampled_from(sorted(fold.WANTED)), JSON), max_size=8), st.binary(max_size=30))
def test_records_of_any_shape_and_junk_do_not_stop_later_turns(records, junk):
    with tempfile.TemporaryDirectory() as folder:
        log = Log(Path(folder), "/work")
        log.write([log.event("turn/start", {}), *(log.event(kind.decode(), data) for kind, data in records)])
        log.append(junk)
        log.turn("last")
        assert list(LogReader(log.path).read())[-1].human == ["last"]


def test_only_new_bytes_are_decoded(tmp_path):
    log = Log(tmp_path, "/work")
    for number in range(50):
        log.turn(f"old {number}")
    first = LogReader(log.path)
    assert len(list(first.read())) == 50
    with open(log.path, "r+b") as file:
        file.write(bytes(2000))
    log.turn("new")
    assert humans(log.path, first.cursor) == ["new"]
    assert not first.cursor.problem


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
    odd, own = LogReader(log.path).read()
    assert odd.human == ['{"type":"turn/end"}\u2028next ?']
    assert (own.human, own.answer) == (["own"], "The answer.")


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
    log = Log(tmp_path, "/work").turn("big", tools=[("read", {}, "x" * (lines.MAX_LINE_BYTES + 1))]).turn("after")
    current = LogReader(log.path)
    assert [turn.human for turn in current.read()] == [["big"], ["after"]]
    assert "a line of more" in current.cursor.problem
    monkeypatch.setattr(frames, "MAX_FRAME_BYTES", 1 << 20)
    current = LogReader(log.path)
    assert [turn.human for turn in current.read()] == [["after"]]
    assert "holds more than" in current.cursor.problem


@pytest.mark.parametrize(("old", "new"), [(b'"append"}', b'"append",}'), (b"\n", b"\r")], ids=["bad JSON", "CR"])
def test_a_plain_log_that_an_edit_broke_is_named(tmp_path, old, new):
    log = Log(tmp_path, "/work", compressed=False).turn("one")
    log.path.write_bytes(log.path.read_bytes().replace(old, new))
    current = LogReader(log.path)
    assert not any(turn.human for turn in current.read())
    assert "line" in current.cursor.problem


def interrupt(log, human):
    """Writes a turn that another process closed. Returns the records of its real end."""
    *opening, reply, end = log.records(human, "The real answer.", id="same")
    log.write([*opening, log.event("turn/end", {"turn": log.turns, "reason": {"kind": "interrupted"}})])
    return [reply, end]


def test_a_real_end_takes_the_place_of_an_interrupted_one(tmp_path):
    log = Log(tmp_path, "/work")
    log.write(interrupt(log, "Fix it."))
    (turn,) = LogReader(log.path).read()
    assert (turn.human, turn.reason, turn.answer) == (["Fix it."], "completed", "The real answer.")


@pytest.mark.parametrize("restarts", [False, True])
def test_a_real_end_that_comes_after_the_interrupted_one_was_read_is_given_too(tmp_path, restarts):
    log = Log(tmp_path, "/work")
    real_end = interrupt(log, "Fix it.")
    current = LogReader(log.path)
    assert [turn.reason for turn in current.read()] == ["interrupted"]
    if restarts:
        current = LogReader(log.path, Cursor.loads(current.cursor.dumps()))
    log.write(real_end)
    assert [(turn.id, turn.reason) for turn in current.read()] == [("same", "completed")]


def test_turns_dated_in_the_future_keep_their_order_and_come_before_later_ones(tmp_path):
    next_year = clock.now() + 365 * clock.DAY
    log = Log(tmp_path, "/work").turn("one", at=next_year).turn("two", at=next_year)
    log.turn("three", at=5000).turn("four", at=next_year)
    one, two, three, four = (turn.ended for turn in LogReader(log.path).read())
    assert one < two < three < four <= clock.now()


def test_needed_turns_come_with_later_ones_even_after_a_restart(tmp_path):
    def last_one(turns):
        return turns[-1:]

    log = Log(tmp_path, "/work").turn("one").turn("two")
    first = LogReader(log.path, needed=last_one)
    assert [[earlier.human for earlier in turn.before] for turn in first.read()] == [[], [["one"]]]
    assert "two" not in first.cursor.dumps()
    log.turn("three")
    again, three = LogReader(log.path, Cursor.loads(first.cursor.dumps()), needed=last_one).read()
    assert again.human == ["two"]
    assert [earlier.human for earlier in three.before] == [["two"]]


def test_a_dropped_reader_is_freed_without_the_collector(tmp_path):
    reader = LogReader(Log(tmp_path, "/work").turn("one").path)
    list(reader.read())
    reference = weakref.ref(reader)
    del reader
    assert reference() is None
