"""A purge leaves no text, and nothing brings the entry back."""

import shutil

import pytest

from distilld.store.writer import WasPurged


def assert_no_trace(machine):
    kept = machine.kept_bytes().lower()
    assert b"quokka" not in kept
    assert b"zebra" not in kept


@pytest.mark.parametrize("shared", [False, True])
def test_purge_leaves_no_trace_and_no_replay_revives_it(machine, app, shelf, shared):
    log = machine.log().turn("FACT Zebra plan = Quokka one.\nFACT Queue = RabbitMQ.")
    machine.run("--replay")
    log.turn("FACT Zebra plan = Quokka two.")
    machine.run("--replay")
    entry = shelf.find("zebra-plan")
    given = [{"scope": "project", "slug": entry.slug, "uid": entry.uid}]
    recalled = {"session": "one", "project": entry.scope.project, "kind": "digest", "entries": given, "chars": 1}
    app.events.append("memory/recalled", recalled)
    app.store.search(shelf.scopes, "quokka", past=True)
    app.sessions.search("quokka", cwd=machine.project)
    if shared:
        app.sharing.share(shelf.place)
    machine.run("forget", "Zebra plan", "--purge")
    machine.run("--replay", "--redo")
    assert list(shelf.bodies().values()) == ["RabbitMQ."]
    assert app.sessions.search("quokka", cwd=machine.project) == []
    assert_no_trace(machine)
    machine.run("events", "--check")


def test_a_purge_outlasts_the_journal_and_the_event_log(machine, provider):
    machine.log().turn("FACT Zebra = Quokka.")
    machine.run("--replay")
    machine.run("forget", "zebra", "--purge")
    shutil.rmtree(machine.state)
    machine.run("--replay", "--redo")
    assert len(provider.requests) == 1
    assert machine.bodies() == {}


@pytest.mark.parametrize("fate", ["repeated", "renamed", "renamed after a change", "deleted"])
def test_purge_follows_repeats_and_what_was_done_to_the_file_by_hand(machine, shelf, fate):
    machine.log().turn("FACT Zebra = The quokka plan is on.\nFACT Queue = RabbitMQ.")
    machine.run("--replay")
    again = {"repeated": "FACT Other = The quokka plan is on.", "renamed after a change": "FACT Zebra = Quokka two."}
    if fate in again:
        machine.log().turn(again[fate])
        machine.run("--replay")
    file = shelf.find("zebra").file
    if fate == "deleted":
        file.unlink()
    elif fate != "repeated":
        file = file.rename(file.with_name("plan.md"))
    shelf.purge(file.stem)
    machine.run("--replay", "--redo")
    assert_no_trace(machine)
    assert shelf.bodies() == {"queue": "RabbitMQ."}


def test_purge_spares_another_projects_entry_of_the_same_name_and_its_waiting_update(machine, app, shelf):
    blog = machine.new_project("blog")
    log = machine.log(blog).turn("FACT Tool = The blog uses npm.", at=1000)
    machine.log().turn("FACT Tool = The shop uses pnpm.", at=1000)
    machine.run("--replay")
    log.turn("FACT Tool = The blog uses yarn.")
    machine.run("--replay", "--budget", 1, code=1)
    app.sharing.share(app.place(blog))
    shelf.purge("tool")
    machine.run("--replay")
    why = app.provenance.why(app.place(blog).scopes(), "tool")
    assert [version["body"] for version in why["versions"]] == ["The blog uses npm.", "The blog uses yarn."]
    assert all(call["data"]["output"] for call in why["calls"])
    assert why["calls"][0]["reply"][:2] == ["Tool", "  The blog uses npm."]
    assert b"pnpm" not in machine.kept_bytes()


def test_purge_covers_the_turn_in_which_the_agent_saved_it(machine, shelf, provider):
    log = machine.log().turn("Noise before.")
    machine.run("--replay")
    shelf.save("Plan", "Quokka.", by_agent=True, session=log.session)
    log.turn("Save the quokka plan.")
    machine.run("--replay")
    shelf.purge("plan")
    machine.run("--replay", "--redo")
    assert "Noise" in provider.requests[-1].user
    assert "quokka" not in provider.requests[-1].user


def test_purge_while_another_item_of_the_turn_waits_on_fusion(machine, shelf):
    log = machine.log().turn("FACT Port = 8080.")
    machine.run("--replay")
    log.turn("FACT Zebra = Quokka.\nFACT Port = 9090.")
    machine.run("--replay", "--budget", 1, code=1)
    shelf.purge("zebra")
    machine.run("retry")
    machine.run("--replay", "--redo")
    assert shelf.bodies() == {"port": "9090."}
    assert_no_trace(machine)


def test_purge_while_its_fusion_is_in_flight(machine, shelf, provider):
    log = machine.log().turn("FACT Zebra = Quokka one.")
    machine.run("--replay")
    log.turn("FACT Zebra = Quokka two.")
    answer = provider.answer

    def purge_and_answer(request):
        if request.purpose == "fuse":
            shelf.purge("zebra")
        return answer(request)

    provider.answer = purge_and_answer
    machine.run("--replay")
    assert provider.calls("fuse")
    assert shelf.bodies() == {}
    assert_no_trace(machine)


def test_purging_a_copy_spares_the_original(shelf):
    shelf.save("Port", "8080")
    file = shelf.save("Port", "9090").file
    shutil.copy(file, file.with_name("copy.md"))
    shelf.purge("copy")
    assert shelf.versions("port") == [("8080", "replaced"), ("9090", "current")]


def test_a_purged_file_that_comes_back_is_named_and_not_recalled(shelf, app):
    entry = shelf.save("Zebra", "Quokka.")
    saved = entry.file.read_bytes()
    shelf.purge("zebra")
    entry.file.write_bytes(saved)
    assert shelf.bodies() == {}
    assert "back after a purge" in shelf.problems()
    with pytest.raises(WasPurged), app.store.writing(entry.scope) as writer:
        writer.put(entry, "imported")


def test_the_name_of_a_purged_file_can_be_used_again(shelf, machine):
    shelf.write("zebra.md", "Quokka.")
    shelf.purge("zebra")
    assert_no_trace(machine)
    shelf.write("zebra.md", "Stripes.")
    assert shelf.bodies() == {"zebra": "Stripes."}


@pytest.mark.parametrize("used_again", [False, True])
def test_deleting_a_scopes_folder_takes_its_text_out_of_the_events(machine, shelf, used_again):
    machine.log().turn("FACT Zebra = Quokka.")
    machine.run("--replay")
    shelf.save("Editor", "Helix.", scope="user")
    shutil.rmtree(shelf.place.private.folder)
    if used_again:
        shelf.save("Port", "8080")
    printed = machine.run("events", "--json").stdout.lower()
    assert "zebra" not in printed
    assert "quokka" not in printed
    assert "editor" in printed
    machine.run("events", "--check")
    machine.run("--replay", "--redo")
    assert shelf.bodies()["zebra"] == "Quokka."


def test_a_tombstone_in_a_sync_tools_conflict_copy_stays_in_force(machine, shelf, provider):
    machine.log().turn("FACT Zebra = Quokka.")
    machine.run("--replay")
    shelf.purge("zebra")
    folder = shelf.place.private.folder
    (folder / "_purged.jsonl").rename(folder / "_purged.sync-conflict-20270102-101500-ABCDEFG.jsonl")
    machine.write(folder / "_purged.jsonl", '{"uids":[],"turns":["from-the-other-machine"]}\n')
    shutil.rmtree(machine.state)
    machine.run("--replay", "--redo")
    assert len(provider.requests) == 1
    assert [file.name for file in folder.glob("_purged*")] == ["_purged.jsonl"]
