"""Working through the list, one memory or many at a time."""

from playwright.sync_api import expect

from testbed.repositories import clone, repository
from tests.fronts.web.served import choose, hold, note, press, write


def notes(machine, count):
    """Listed in this order."""
    for number in range(count):
        note(machine, f"note-{number}", f"Text {number}.", said=f"2026-01-01T{23 - number // 60}:{59 - number % 60:02}")


def test_a_double_click_forgets_or_accepts_once_and_can_be_undone(machine, visit):
    note(machine, "port", "Old port.")
    note(machine, "queue", "RabbitMQ.")
    machine.log().turn("MINE port = New port.")
    machine.run("--replay")
    page, before = visit(), machine.bodies()
    expect(page.locator(".row", has=page.locator(".badge.contradicted"))).to_contain_text("Old port.")
    choose(page, "queue")
    page.get_by_role("button", name="Forget", exact=True).dblclick(delay=150)
    expect(page.get_by_role("status")).to_contain_text("Forgotten.")
    assert "queue" not in machine.bodies()
    press(page, "Undo")
    expect(page.get_by_role("status")).to_have_text("Undone.")
    page.get_by_role("link", name="To decide").click()
    expect(page.locator(".row")).to_have_count(1)
    page.locator(".row").click()
    expect(page.locator(".sides mark")).to_have_text(["Old", "New"])
    page.get_by_role("button", name="Accept the correction").dblclick(delay=150)
    expect(page.locator(".detail > div > .prose")).to_have_text("New port.")
    expect(page.locator(".versions")).to_contain_text("Old port.")
    expect(page.get_by_role("status")).to_contain_text("Saved.")
    assert machine.bodies() == {"port": "New port.", "queue": "RabbitMQ."}
    press(page, "Undo")
    expect(page.locator(".row")).to_have_count(1)
    assert machine.bodies() == before


def test_keys_right_after_a_filter_act_on_its_memories_and_can_be_undone_at_once(machine, visit):
    note(machine, "queue", "RabbitMQ.")
    note(machine, "pool", "Close it.", category="lesson")
    page = visit()
    expect(page.locator(".row")).to_have_count(2)
    # In one task, as when the keys come before the browser has announced the new address.
    page.evaluate(
        """() => {
            document.querySelector("[data-key=categorylesson]").click();
            for (const key of "afu") document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
        }"""
    )
    expect(page.get_by_role("status")).to_have_text("Undone.")
    assert [event["data"]["slug"] for event in machine.events("removed")] == ["pool"]
    assert machine.bodies() == {"queue": "RabbitMQ.", "pool": "Close it."}


def test_undo_works_before_the_change_has_been_drawn(machine, visit):
    note(machine, "queue", "RabbitMQ.")
    page = visit()
    choose(page, "queue")
    release = hold(page, "memories")
    press(page, "Forget")
    press(page, "Undo")
    release()
    expect(page.get_by_role("status")).to_have_text("Undone.")
    assert machine.bodies() == {"queue": "RabbitMQ."}


def test_a_memory_that_goes_while_its_history_loads_is_no_error(machine, visit):
    file = note(machine, "queue", "RabbitMQ.")
    page = visit()
    release = hold(page, "story")
    choose(page, "queue")
    machine.run("forget", "--purge", "--yes", "queue")
    assert not file.exists()
    with page.expect_response("**/api/story?*"):
        release()
    expect(page.locator(".detail")).to_contain_text("This memory is not here")
    expect(page.get_by_role("status")).to_be_empty()


def test_keys_select_forget_and_restore_many_and_the_focus_stays_in_the_list(machine, visit):
    notes(machine, 130)
    page = visit()
    expect(page.locator(".row")).to_have_count(50)
    for key in ("ArrowDown", "ArrowDown", "Shift+ArrowDown", "Shift+ArrowDown", "f"):
        page.keyboard.press(key)
    expect(page.locator(".row:focus strong")).to_have_text("note-4")
    expect(page.get_by_role("status")).to_contain_text("3 memories forgotten")
    assert {"note-0", "note-1", "note-3", "note-4"} - set(machine.bodies()) == {"note-1", "note-3"}
    page.keyboard.press("a")
    expect(page.locator(".selection strong")).to_have_text("127 selected")
    page.keyboard.press("Delete")
    expect(page.locator(".row")).to_have_count(0)
    page.get_by_role("link", name="Forgotten").click()
    page.get_by_role("checkbox").first.click()
    page.get_by_role("checkbox").nth(29).click(modifiers=["Shift"])
    page.locator(".selection").get_by_role("button", name="Restore").click()
    expect(page.get_by_role("status")).to_have_text("Restored.")
    expect(page.locator(".row:focus")).to_have_count(1)
    assert len(machine.bodies()) == 30
    page.get_by_role("link", name="Everything").click()
    expect(page.locator(".row .badge.forgotten")).to_have_count(0)
    expect(page.locator(".row")).to_have_count(30)


def test_many_are_moved_and_back_still_leads_to_one_that_was_open(machine, visit):
    notes(machine, 3)
    page = visit()
    choose(page, "note-0")
    choose(page, "note-1")
    page.keyboard.press("a")
    page.locator(".selection").get_by_role("button", name="Move").click()
    page.get_by_label("Move to").select_option(label="shop")
    press(page, "Move")
    expect(page.locator(".row", has_text="shop")).to_have_count(3)
    page.go_back()
    expect(page.locator(".detail h2")).to_have_text("note-0")
    expect(page.locator(".detail .line").first).to_contain_text("shop")
    assert {entry["scope"] for entry in machine.json("list")} == {"project"}
    page.keyboard.press("u")
    expect(page.locator(".row", has_text="About you")).to_have_count(3)


def test_chosen_memories_are_shared_shown_as_such_edited_and_made_private_again(app, machine, visit):
    for title in ("Port", "Queue", "Salary"):
        app.memories.save(app.place(), title, f"About the {title.lower()}.")
    page, folder = visit(), machine.project / ".dsh" / "memory"
    for title in ("Port", "Queue"):
        page.get_by_label(f"Select {title}").click()
    page.keyboard.press("s")
    expect(page.locator("dialog .current strong")).to_have_count(2)
    press(page, "Share")
    expect(page.locator(".row", has=page.locator(".badge.shared"))).to_have_count(2)
    assert not any("salary" in file.read_text("utf-8").lower() for file in folder.glob("*.md"))
    choose(page, "Port")
    press(page, "Edit")
    page.get_by_label("Text (Markdown)").fill("It is 8443.")
    press(page, "Save")
    expect(page.locator(".detail .prose")).to_have_text("It is 8443.")
    assert "8443" in next(folder.glob("port*.md")).read_text("utf-8")
    page.locator(".detail").get_by_role("button", name="Make private").click()
    expect(page.locator("dialog")).to_contain_text("teammates no longer have it")
    press(page, "Make private")
    expect(page.locator(".detail .badge.shared")).to_have_count(0)
    assert {entry["slug"] for entry in machine.json("list") if entry["shared"]} == {"queue"}
    press(page, "Undo")
    expect(page.locator(".detail .badge.shared")).to_have_count(1)


def test_a_projects_name_finds_its_memories(app, machine, visit):
    for project, title in ((machine.project, "Port"), (machine.new_project("billing"), "Currency")):
        app.memories.save(app.place(project), title, "Some text.")
    page = visit()
    page.get_by_label("Search memories").fill("billing")
    expect(page.locator(".row strong")).to_have_text(["Currency"])
    page.get_by_label("Search memories").fill("shop text")
    expect(page.locator(".row strong")).to_have_text(["Port", "Currency"])


def test_the_preview_lists_every_project_by_a_name_of_its_own_and_says_which_is_ignored(app, machine, visit):
    for name in ("a/work/api", "b/work/api"):
        machine.log(machine.new_project(name)).turn("Hello there.")
    app.sessions.catch_up()
    machine.configure(ignored_projects=[str(machine.new_project("client"))])
    page = visit("preview")
    expect(page.locator("option")).to_have_text(["shop", "a/work/api", "b/work/api", "client (ignored)"])
    page.get_by_label("Project").select_option(label="client (ignored)")
    expect(page.locator("main")).to_contain_text("This project is in ignored_projects")


def test_a_second_clone_is_told_where_its_repositorys_memory_is(app, machine, visit):
    first = repository(machine.home / "api")
    app.memories.save(app.place(first), "Port", "8080.")
    page = visit(arguments=("-C", clone(first, machine.home / "api-copy")), locale="zh-CN")
    expect(page.locator("#alerts")).to_contain_text("1 条记忆")
    expect(page.locator("#alerts code")).to_contain_text("distilld link")


def test_a_project_with_only_sessions_takes_a_first_memory_and_undoing_its_sharing_leaves_nothing(app, machine, visit):
    blog = machine.new_project("blog")
    machine.log(blog).turn("Hello there.")
    app.sessions.catch_up()
    page = visit()
    press(page, "New memory")
    page.get_by_role("combobox", name="Scope").select_option(label="blog")
    write(page, "Hugo.", "Theme")
    press(page, "Share")
    expect(page.locator("dialog")).to_contain_text(f"Into {blog}")
    press(page, "Share")
    expect(page.locator(".detail .badge.shared")).to_have_count(1)
    press(page, "Undo")
    expect(page.get_by_role("status")).to_have_text("Undone.")
    assert not (blog / ".dsh").exists()
    assert machine.bodies(blog) == {"theme": "Hugo."}
