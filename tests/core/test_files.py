"""Locks, atomic writes and listings, which each system provides in its own way."""

import subprocess
import sys
import threading

import pytest

from distilld.core import files, system
from distilld.core.errors import Refused
from testbed.machine import wait_for

pytestmark = pytest.mark.windows
on_windows = pytest.mark.skipif(not system.WINDOWS, reason="only Windows refuses to replace an open file")

HOLD_LOCK = """
import pathlib, sys
from distilld.core import files
with files.locked(pathlib.Path(sys.argv[1])):
    print("held", flush=True)
    sys.stdin.read()
"""


def test_a_lock_excludes_other_processes_and_ends_when_its_holder_is_killed(tmp_path):
    lock = tmp_path / "locks" / "one"
    holder = subprocess.Popen([sys.executable, "-c", HOLD_LOCK, lock], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    with holder:
        assert holder.stdout.readline().strip() == b"held"
        assert files.is_locked(lock)
        with pytest.raises(BlockingIOError), files.locked(lock, wait=False):
            pass
        holder.kill()
    wait_for(lambda: not files.is_locked(lock))


def test_a_lock_excludes_other_threads(tmp_path):
    counter = tmp_path / "counter"
    counter.write_text("0")

    def count():
        for _ in range(20):
            with files.locked(tmp_path / "lock"):
                counter.write_text(str(int(counter.read_text()) + 1))

    threads = [threading.Thread(target=count) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert counter.read_text() == "80"


def test_a_listing_gives_each_files_own_stamp(tmp_path):
    for name in ("a.md", "笔记.md", "other.txt"):
        files.write_atomic(tmp_path / name, name)
    stamps = files.stamps_in(tmp_path, lambda name: name.endswith(".md"))
    assert stamps == {name: files.stamp(tmp_path / name) for name in ("a.md", "笔记.md")}
    assert files.stamps_in(tmp_path / "missing", bool) == {}


def test_a_write_waits_for_a_reader_to_let_go(tmp_path):
    file = tmp_path / "note"
    file.write_text("old")
    reader = file.open()
    closer = threading.Timer(0.2, reader.close)
    closer.start()
    files.write_atomic(file, "new")
    closer.join()
    assert file.read_text() == "new"


@on_windows
def test_a_write_gives_up_on_a_file_that_stays_open_and_leaves_nothing_behind(tmp_path):
    file = tmp_path / "note"
    file.write_text("old")
    with file.open(), pytest.raises(PermissionError):
        files.write_atomic(file, "new")
    assert [path.name for path in tmp_path.iterdir()] == ["note"]
    assert file.read_text() == "old"


@pytest.mark.skipif(system.WINDOWS, reason="fcntl")
def test_where_there_is_a_full_sync_a_write_uses_it(tmp_path, monkeypatch):
    import fcntl

    commands = []
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda _, command: commands.append(command))
    files.write_atomic(tmp_path / "note", "text")
    files.sync_dir(tmp_path)
    assert commands == [51, 51]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_text_is_read_as_editors_and_powershell_save_it(encoding):
    assert files.decode("先清理\r\ncache\r\n".encode(encoding), "note") == "先清理\ncache\n"


def test_another_encoding_is_refused_by_line():
    with pytest.raises(Refused, match="note, line 2: not UTF-8"):
        files.decode("one\n先清理缓存".encode("gbk"), "note")
