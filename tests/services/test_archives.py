"""Export and import: a backup, and a way to keep two machines in step."""

import json
import os
import random
import time
import zipfile

import pytest

from distilld.app import App
from distilld.core import clock, system
from distilld.core.entry import Entry
from distilld.core.errors import Refused
from distilld.services.transfer import archive
from distilld.store import moving
from testbed.machine import Machine
from testbed.repositories import clone, repository
from tests.services.people import Computer

SHOP = "git@example.invalid:acme/shop.git"


def pretend_repository(directory, origin):
    """Enough of one for its origin to be read, where there is no git."""
    (directory / ".git").mkdir(parents=True, exist_ok=True)
    (directory / ".git/config").write_text(f'[remote "origin"]\n\turl = {origin}\n', encoding="utf-8")
    return directory


@pytest.fixture
def desk(app, machine):
    return Computer(machine.home, pretend_repository(machine.project, SHOP))


@pytest.fixture
def laptop(desk, machine):
    home = machine.folder / "laptop"
    return Computer(home, pretend_repository(home / "code/store", "https://me:hunter2@example.invalid/acme/shop"))


def send(source, target):
    file = source.export()
    target.take(file)
    before = target.files()
    target.take(file)
    assert target.files() == before, "repeating an import changed something"
    # Times have millisecond steps, and what follows must be later.
    time.sleep(0.003)


def sync(one, other):
    send(one, other)
    send(other, one)
    assert one.bodies() == other.bodies()
    return one.bodies()


def rewritten(file, change):
    with zipfile.ZipFile(file) as old:
        members = {name: old.read(name) for name in old.namelist()}
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        for name, data in change(members).items():
            new.writestr(name, data)
    return file


def test_a_new_laptop_gets_memory_and_history_in_its_first_clone(machine, provider):
    repository(machine.project, "https://me:hunter2@example.invalid/acme/shop.git")
    machine.run("save", "Port", "8080")
    machine.run("save", "Port", "9090")
    machine.run("save", "语言", "用中文回答。", "--scope", "user")
    assert "2 memories and 1 earlier version" in machine.run("export", "../memory.zip").stdout

    laptop = Machine(machine.folder / "laptop", provider)
    first, second = (clone(machine.project, laptop.home / name, SHOP) for name in ("first", "second"))
    assert "first clone" in laptop.run("import", machine.home / "memory.zip").stdout
    assert [row["state"] for row in laptop.json("projects")] == ["imported"]
    assert sorted(laptop.bodies(first).values()) == ["9090", "用中文回答。"]
    assert laptop.json("history", "port", cwd=first)[0]["body"] == "8080"
    assert list(laptop.bodies(second).values()) == ["用中文回答。"]
    assert b"hunter2" not in b"".join(file.read_bytes() for file in laptop.dsh.rglob("*") if file.is_file())


@pytest.mark.windows
def test_an_archive_is_readable_and_holds_no_key(desk, machine):
    desk.save("Deploy", "Use the key in the vault.")
    desk.edit_file("deploy", "in the vault", "key-for-loopback")
    machine.write(desk.place().private.folder / "部署流程.md", "先清理缓存。")
    with zipfile.ZipFile(desk.export()) as packed:
        names = packed.namelist()
        text = b"".join(map(packed.read, names)).decode()
    assert all(name.isascii() and name.endswith((".md", "distilld.json")) for name in names)
    assert "先清理缓存。" in text
    assert "key-for-loopback" not in text
    desk.take(desk.export())
    assert "key-for-loopback" in desk.find("deploy").file.read_text(encoding="utf-8")


@pytest.mark.windows
def test_an_entry_arrives_as_it_was(desk, laptop):
    sent = desk.save("Cache", "Purge the CDN.", category="lesson", keywords="cdn, 缓存", path="web", until="2099-01-08")
    send(desk, laptop)
    local = ("project", "file", "version")
    arrived = laptop.find("cache").describe()
    assert {key: value for key, value in sent.describe().items() if key not in local}.items() <= arrived.items()


@pytest.mark.windows
@pytest.mark.parametrize("root", ["Q:\\Users\\me\\我的 项目", "/home/somebody/我的 项目"])
def test_a_scope_without_a_repository_waits_for_relink_from_either_system(desk, laptop, root):
    desk.save("Port", "8080")

    def from_elsewhere(members):
        manifest = json.loads(members["distilld.json"])
        manifest["scopes"][1] |= {"root": root, "repository": {}}
        return members | {"distilld.json": json.dumps(manifest)}

    file = rewritten(desk.export(), from_elsewhere)
    assert [imported.needs for imported in laptop.take(file)] == ["", "relink"]
    assert laptop.bodies() == []
    laptop.relink(root)
    assert laptop.bodies() == ["8080"]

    desk.save("Port", "9090")
    laptop.take(rewritten(desk.export(), from_elsewhere))
    assert laptop.bodies() == ["9090"]
    assert laptop.states() == ["private"]


def test_a_backup_restores_a_plain_folders_memory(desk):
    notes = desk.home / "notes"
    notes.mkdir()
    desk.save("Port", "8080", notes)
    file = desk.export()
    (desk.home / ".dsh").rename(desk.home / "lost")
    restored = Computer(desk.home, notes)
    restored.take(file)
    assert restored.bodies() == ["8080"]


def test_a_backup_gives_each_of_two_clones_its_own_memory_back(desk):
    second = pretend_repository(desk.home / "second", SHOP)
    desk.save("Port", "8080")
    desk.save("Port", "9090", second)
    file = desk.export()
    (desk.home / ".dsh").rename(desk.home / "lost")
    restored = Computer(desk.home, desk.project)
    restored.take(file)
    assert restored.bodies() == ["8080"]
    assert restored.bodies(second) == ["9090"]


def test_an_import_goes_neither_to_a_sibling_from_one_template_nor_to_a_stranger_at_its_path(desk, laptop):
    desk.project = repository(desk.home / "app", SHOP)
    desk.save("Port", "8080")
    file = desk.export()
    sibling = clone(desk.project, laptop.home / "blog", "git@example.invalid:acme/blog.git")
    desk.project.rename(desk.home / "out-of-sight")
    stranger = repository(desk.project)
    laptop.take(file)
    assert laptop.bodies(sibling) == []
    assert laptop.bodies(stranger) == []
    assert laptop.bodies() == ["8080"]


def test_a_dry_run_changes_nothing_and_claims_no_import(desk, laptop):
    desk.save("Port", "8080")
    report = App(laptop.home / ".dsh", dry_run=True).importing.import_archive(desk.export())
    assert [imported.new for imported in report] == [0, 1]
    assert laptop.files() == {}
    send(desk, laptop)
    App(laptop.home / ".dsh", dry_run=True).place(laptop.project)
    assert laptop.states() == ["imported"]


def test_only_the_named_scopes_are_exported(desk, laptop):
    desk.save("Port", "8080")
    desk.save("Shell", "fish", scope="user")
    laptop.take(desk.export("user"))
    assert laptop.bodies() == ["fish"]
    assert [imported.scope.kind for imported in laptop.take(desk.export(str(desk.project)))] == ["project"]
    with pytest.raises(Refused, match="no memory is kept"):
        desk.export(str(desk.project / "misspelt"))


def test_export_overwrites_only_an_earlier_export(desk, machine):
    file = machine.write(desk.home / "memory.zip", "Holiday photos")
    with pytest.raises(Refused, match="not an earlier export"):
        desk.export()
    assert file.read_bytes() == b"Holiday photos"


def test_export_asks_before_it_overwrites_another_machines_backup(machine, laptop):
    laptop.save("Shell", "fish", scope="user")
    file = laptop.export()
    backup = file.read_bytes()
    assert "--yes" in machine.run("export", file, code=1).stderr
    assert file.read_bytes() == backup
    for command in ("import", "export", "export"):
        machine.run(command, file)


@pytest.mark.windows
def test_the_later_statement_wins_and_the_other_is_in_history(desk, laptop):
    desk.distil("Packages", "npm", said=1000)
    sync(desk, laptop)
    laptop.distil("Packages", "pnpm", said=3000)
    desk.distil("Packages", "yarn", said=2000)
    assert sync(desk, laptop) == ["pnpm"]
    assert sorted(desk.past()) == sorted(laptop.past()) == ["npm", "yarn"]


def test_saying_it_again_counts_as_a_later_statement(desk, laptop):
    entry = desk.distil("Packages", "npm", said=1000)
    sync(desk, laptop)
    laptop.distil("Packages", "pnpm", said=2000)
    desk.app.store.confirm(entry, 3000)
    assert sync(desk, laptop) == ["npm"]
    assert laptop.find("packages").last_said == 3000


def test_a_date_in_the_future_does_not_beat_a_correction_made_after_the_import(desk, laptop, monkeypatch):
    next_year = clock.now() + 365 * clock.DAY
    with monkeypatch.context() as patch:
        patch.setattr(clock, "now", lambda: next_year)
        desk.distil("Packages", "npm", said=next_year)
        file = desk.export()
    laptop.take(file)
    laptop.distil("Packages", "pnpm", said=clock.now())
    laptop.take(file)
    assert laptop.bodies() == ["pnpm"]


def test_edits_by_hand_travel_both_ways(desk, laptop):
    desk.save("Port", "8080")
    sync(desk, laptop)
    laptop.edit_file("port", "8080", "8081")
    assert sync(desk, laptop) == ["8081"]
    desk.edit_file("port", "8081", "8082")
    assert sync(laptop, desk) == ["8082"]


@pytest.mark.parametrize("keep", ["mine", "correction"])
@pytest.mark.parametrize("later_by", ["the distiller", "the person"])
def test_a_persons_edit_is_never_overwritten(desk, laptop, later_by, keep):
    desk.distil("Port", "8080", said=1000)
    sync(desk, laptop)
    laptop.edit_file("port", "8080", "8081")
    assert laptop.bodies() == ["8081"]
    time.sleep(0.02)
    if later_by == "the distiller":
        desk.distil("Port", "9090", said=clock.now())
    else:
        desk.save("Port", "9090")
    old_archive = desk.export().rename(desk.home / "old.zip")
    assert sync(laptop, desk) == ["8081", "9090"]

    (dispute,) = laptop.app.corrections.pending(laptop.place().scopes())
    assert dispute.original.body == "8081"
    assert dispute.correction_is_newer
    laptop.app.corrections.decide(dispute, keep)
    laptop.take(old_archive)
    assert sync(desk, laptop) == ["8081" if keep == "mine" else "9090"]


@pytest.mark.parametrize("first", ["desk", "laptop"])
def test_what_was_forgotten_stays_so_until_it_is_restored(desk, laptop, first):
    pair = (desk, laptop) if first == "desk" else (laptop, desk)
    desk.distil("Port", "8080", said=1000)
    sync(desk, laptop)
    desk.forget("port")
    laptop.distil("Port", "9090", said=2000)
    assert sync(*pair) == []
    laptop.restore("port")
    assert sync(*pair) == ["9090"]


def test_what_was_purged_on_either_side_is_gone_from_both(desk, laptop):
    desk.save("Zebra", "Quokka 1")
    desk.save("Zebra", "Quokka 2")
    sync(desk, laptop)
    old_archive = desk.export().rename(desk.home / "old.zip")
    laptop.purge("zebra")
    laptop.take(old_archive)
    assert sync(desk, laptop) == []
    for computer in (desk, laptop):
        assert b"quokka" not in kept_bytes(computer)


def test_an_entry_that_was_merged_or_moved_is_not_doubled(desk, laptop):
    aside, topic = desk.distil("Aside", "Use pnpm.", said=1000), desk.distil("Packages", "Use pnpm 9.", said=2000)
    desk.save("Shell", "fish")
    sync(desk, laptop)
    with desk.app.store.writing(topic.scope) as writer:
        writer.absorb(writer.unchanged(aside), topic)
    moving.move(desk.app.store, [desk.find("shell")], desk.place().user)
    assert sync(laptop, desk) == ["Use pnpm 9.", "fish"]


def test_the_same_note_from_before_they_met_is_kept_once_and_a_namesake_twice(desk, laptop):
    for computer, port in ((desk, "8080"), (laptop, "9090")):
        computer.save("Shell", "fish", scope="user")
        computer.save("Port", port)
    assert sync(desk, laptop) == ["8080", "9090", "fish"]


def kept_bytes(computer):
    return b"".join(file.read_bytes() for file in (computer.home / ".dsh").rglob("*") if file.is_file()).lower()


@pytest.mark.parametrize("first", ["desk", "laptop"])
@pytest.mark.parametrize("meet", [send, sync])
def test_a_note_that_both_had_before_they_met_is_changed_forgotten_and_purged_as_one(desk, laptop, meet, first):
    for computer in (desk, laptop):
        for title, body in (("Zebra", "Quokka"), ("Shell", "fish"), ("Port", "8080")):
            computer.save(title, body)
    meet(desk, laptop)
    desk.purge("zebra")
    desk.forget("shell")
    laptop.save("Port", "9090")
    assert sync(*((desk, laptop) if first == "desk" else (laptop, desk))) == ["9090"]
    assert b"quokka" not in kept_bytes(desk) + kept_bytes(laptop)


@pytest.mark.parametrize("purger", ["desk", "laptop"])
def test_a_purge_takes_the_other_machines_version_that_stands_beside_the_entry(desk, laptop, purger):
    desk.save("Zebra", "Quokka")
    sync(desk, laptop)
    desk.save("Zebra", "Quokka A")
    time.sleep(0.003)
    laptop.save("Zebra", "Quokka B")
    send(desk, laptop)
    assert laptop.bodies() == ["Quokka A", "Quokka B"]
    (desk if purger == "desk" else laptop).purge("zebra")
    assert sync(laptop, desk) == []
    assert b"quokka" not in kept_bytes(desk) + kept_bytes(laptop)


def test_a_purged_turn_does_not_return_from_another_machines_copy_and_its_other_note_travels(desk, laptop):
    def distil(computer, title, body):
        scope = computer.place().private
        with computer.app.store.writing(scope) as writer:
            writer.put(Entry(scope, "", title, body, turns=("turn-1",)), "created")

    distil(desk, "Zebra", "Quokka")
    distil(desk, "Port", "8080")
    distil(laptop, "Zebra", "Quokka")
    desk.purge("zebra")
    for _ in range(2):
        send(laptop, desk)
        send(desk, laptop)
    assert b"quokka" not in kept_bytes(desk)
    assert "8080" in laptop.bodies()


def test_a_note_purged_before_they_met_leaves_no_clue_and_a_second_purge_takes_it_from_both(machine, provider):
    laptop = Machine(machine.folder / "laptop", provider)
    old_archive, new_archive = machine.folder / "old.zip", machine.folder / "new.zip"
    for computer in (machine, laptop):
        computer.run("save", "Door", "4821", "--scope", "user")
    uid = machine.json("show", "door")["uid"]
    machine.run("forget", "door", "--purge")
    assert json.loads((machine.dsh / "memory/_purged.jsonl").read_bytes()) == {"uids": [uid], "turns": []}
    assert uid != laptop.json("show", "door")["uid"], "the uid must not follow from the text"

    laptop.run("export", old_archive)
    machine.run("import", old_archive)
    machine.run("forget", "door", "--purge")
    machine.run("import", old_archive)
    assert machine.bodies() == {}
    machine.run("export", new_archive)
    laptop.run("import", new_archive)
    assert laptop.bodies() == {}


def test_a_new_value_outlives_a_forgetting_on_the_other_machine_and_a_repeat_does_not(desk, laptop):
    desk.distil("Port", "8080", said=1000)
    desk.distil("Shell", "fish", said=1000)
    sync(desk, laptop)
    desk.forget("port")
    desk.forget("shell")
    time.sleep(0.003)
    laptop.distil("Port", "9090", said=clock.now())
    laptop.app.store.confirm(laptop.find("shell"), clock.now())
    assert sync(desk, laptop) == ["9090"]


def test_an_import_writes_nothing_into_a_repository(desk, laptop):
    desk.save("Port", "8080")
    sync(desk, laptop)
    laptop.app.sharing.share(laptop.place())
    desk.save("Port", "9090")
    desk.save("Queue", "NATS")
    send(desk, laptop)
    assert {entry.body: entry.scope.shared for entry in laptop.entries()} == {"8080": True, "NATS": False}
    assert "9090" in laptop.past()


@pytest.mark.parametrize("seed", range(4))
def test_two_machines_agree_after_any_changes_and_lose_no_text(desk, laptop, seed):
    chance, written = random.Random(seed), set()
    for step in range(30):
        computer, other = chance.sample([desk, laptop], 2)
        title, text = chance.choice(["A", "B"]) + " topic", f"Text {step}."
        listed = computer.app.store.catalog.by_title([computer.place().private], title) if computer.entries() else None
        action = chance.choice(["save", "distil", "forget", "restore", "send"])
        if action == "save":
            written.add(computer.save(title, text).body)
        elif action == "distil" and not (listed and listed.manual):
            written.add(computer.distil(title, text, clock.now()).body)
        elif action == "forget" and listed:
            computer.forget(listed.slug)
        elif action == "restore" and computer.app.store.removed(computer.place().scopes()):
            computer.restore(computer.app.store.removed(computer.place().scopes())[0].entry.uid)
        else:
            send(computer, other)
        time.sleep(0.002)
    current = sync(desk, laptop)
    assert {*current, *desk.past()} == {*current, *laptop.past()} == written


def test_an_archive_that_was_unzipped_and_zipped_again_on_windows_is_read(desk, laptop):
    desk.save("Port", "8080")

    def repacked(members):
        windows = {f"memory\\{name}".replace("/", "\\"): data.replace(b"\n", b"\r\n") for name, data in members.items()}
        return windows | {"__MACOSX/memory/._port.md": b"\0", "memory/Thumbs.db": b"\0"}

    laptop.take(rewritten(desk.export(), repacked))
    assert laptop.bodies() == ["8080"]


@pytest.mark.windows
@pytest.mark.parametrize(
    ("extra", "cause"),
    [
        ({"../escape.md": "x"}, "leads outside"),
        ({"user/..\\..\\escape.md": "x"}, "leads outside"),
        ({"/escape.md": "x"}, "leads outside"),
        ({"C:\\escape.md": "x"}, "leads outside"),
        ({"user/huge.md": "x" * (1 << 20)}, "too large"),
        ({"user/binary.md": b"\xff\x00\x81"}, "binary.md"),
        ({"user/history/odd.md": "x"}, "not named like a version"),
        ({"unlisted/note.md": "x"}, "does not list"),
        ({"distilld.json": "{"}, "damaged"),
        (
            {"distilld.json": '{"format": 1, "exported": 1, "markdown_files": 0, "scopes": [{"kind": "user"}]}'},
            "scopes.0.folder",
        ),
        ({"distilld.json": '{"format": 2}'}, "upgrade distilld"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_archive_is_refused_whole_by_its_cause(desk, laptop, extra, cause):
    desk.save("Shell", "fish", scope="user")
    with pytest.raises(Refused, match=cause):
        laptop.take(rewritten(desk.export(), lambda members: members | extra))
    assert laptop.files() == {}


def test_an_archive_that_unpacks_to_too_much_is_refused(desk, laptop, monkeypatch):
    file = rewritten(desk.export(), lambda members: members | {f"user/{n}.md": "x" * 100_000 for n in range(3)})
    monkeypatch.setattr("distilld.services.transfer.archive.MAX_BYTES", 200_000)
    with pytest.raises(Refused, match="bytes unpacked"):
        laptop.take(file)


def test_damage_to_any_byte_is_refused_or_harmless(desk, laptop):
    desk.save("Port", "8080")
    file = desk.export()
    whole, intact = file.read_bytes(), archive.read(file)
    cut = [whole[:length] for length in range(0, len(whole), 37)]
    flipped = [whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :] for at in range(len(whole))]
    for damaged in cut + flipped:
        file.write_bytes(damaged)
        try:
            assert archive.read(file) == intact
        except Refused as error:
            assert "was not imported" in str(error)


@pytest.mark.skipif(system.WINDOWS, reason="no permission bits")
def test_only_its_owner_can_read_an_archive(desk):
    assert os.stat(desk.export()).st_mode & 0o077 == 0
