"""The page, in real Chromium."""

from playwright.sync_api import expect

from testbed.marked import marked_facts
from testbed.provider import Status
from tests.fronts.web.served import SECRET, choose, hold, press, write


def test_from_the_empty_page_a_memory_is_added_edited_moved_forgotten_and_restored(machine, visit):
    page = visit()
    expect(page.locator(".detail")).to_contain_text("distilld install")
    press(page, "Write a memory")
    write(page, "Staging is on **8080**.", "Staging port")
    expect(page.locator(".detail .prose strong")).to_have_text("8080")
    press(page, "Edit")
    write(page, "Staging is on 9090.")
    expect(page.locator(".diff del")).to_have_text("- Staging is on **8080**.")
    press(page, "Move")
    page.get_by_label("Move to").select_option(label="About you")
    press(page, "Move")
    expect(page.locator(".row")).to_contain_text(["About you"])
    expect(page.locator(".detail .line").first).to_contain_text("About you")
    press(page, "Forget")
    expect(page.locator(".row")).to_have_count(0)
    page.get_by_role("link", name="Forgotten").click()
    choose(page, "Staging port")
    press(page, "Restore")
    expect(page.get_by_role("button", name="Edit")).to_be_visible()
    assert [(entry["scope"], entry["body"]) for entry in machine.json("list")] == [("user", "Staging is on 9090.")]
    press(page, "Restore this version")
    expect(page.locator(".detail .prose")).to_have_text("Staging is on 8080.")


def test_a_stale_edit_is_refused_and_kept_and_adding_a_known_title_says_so(machine, visit):
    machine.run("save", "Port", "8080.")
    page = visit()
    choose(page, "Port")
    press(page, "Edit")
    machine.run("save", "Port", "9090.")
    write(page, "7070.")
    expect(page.locator("dialog .current")).to_contain_text("9090.")
    expect(page.get_by_label("Text (Markdown)")).to_have_value("7070.")
    assert machine.bodies() == {"port": "9090."}
    press(page, "Save mine over it")
    expect(page.locator(".detail .prose")).to_have_text("7070.")
    press(page, "New memory")
    write(page, "6060.", "port")
    expect(page.locator("dialog .current")).to_contain_text("7070.")
    press(page, "Replace its text with mine")
    expect(page.locator(".detail .prose")).to_have_text("6060.")
    assert [version["body"] for version in machine.json("history", "port")] == ["8080.", "9090.", "7070.", "6060."]


def test_a_memory_runs_no_script_and_loads_nothing(machine, provider, visit):
    title = "<img src=x onerror=document.title=1>"
    body = f"<script>document.title=1</script>\n\n![logo]({provider.url}/a.png) [run](javascript:x()) [near](/api/x)"
    machine.run("save", title, body)
    page = visit()
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    choose(page, title)
    expect(page.locator(".detail .prose")).to_contain_text("<script>document.title=1</script>")
    expect(page.locator(".detail .prose a")).to_have_text(["logo"])
    for view in ("Activity", "Preview"):
        page.get_by_role("link", name=view).click()
        expect(page.locator("main")).to_contain_text(title)
        expect(page.locator("main img, main script")).to_have_count(0)
    assert all(url.startswith(f"http://127.0.0.1:{page.ui.port}/") for url in requested)
    assert page.context.cookies() == []


def test_each_contradiction_of_a_manual_memory_is_settled_as_chosen(machine, visit):
    choices = {"port": "Keep mine", "queue": "Accept the correction", "cache": "Keep both"}
    for name in choices:
        machine.write(machine.dsh / "memory" / f"{name}.md", f"---\ntitle: {name}\n---\nOld {name}.")
    machine.log().turn("\n".join(f"MINE {name} = New {name}." for name in choices))
    machine.run("--replay")
    page = visit("memories?shelf=undecided")
    for left, (name, choice) in zip((3, 2, 1), choices.items(), strict=True):
        expect(page.locator(".row")).to_have_count(left)
        choose(page, name)
        expect(page.locator(".sides .prose")).to_have_text([f"Old {name}.", f"New {name}."])
        press(page, choice)
    expect(page.locator(".rows")).to_contain_text("Nothing to decide")
    bodies = machine.bodies()
    assert sorted(bodies.values()) == ["New cache.", "New queue.", "Old cache.", "Old port."]
    assert bodies["queue"] == "New queue."


def test_a_waiting_turn_shows_its_reason_is_retried_and_leads_to_its_memory(machine, provider, visit):
    provider.answer = lambda _: Status(401)
    machine.log(session="session-one").turn("FACT Port = 8080.")
    machine.run("--replay", code=1)
    page = visit("activity")
    expect(page.locator(".turns li")).to_contain_text(machine.turns()[0]["reason"])
    provider.answer = marked_facts
    press(page, "Retry")
    expect(page.locator(".turns li .badge")).to_have_text("stored")
    expect(page.locator(".chart rect.live")).to_have_count(1)
    machine.run("save", "Queue", "RabbitMQ.")
    expect(page.locator(".events li").first).to_contain_text("Queue")
    page.locator(".turns").get_by_role("link", name="Port", exact=True).click()
    expect(page.locator(".story")).to_contain_text("FACT Port = 8080.")


def test_the_preview_is_what_recall_gives_in_the_chosen_project(machine, visit):
    blog = machine.new_project("blog")
    machine.run("save", "Shop port", "8080.")
    machine.run("save", "Blog theme", "The theme is built by Hugo.", cwd=blog)
    page = visit("preview")
    expect(page.locator(".digest")).to_contain_text("Shop port")
    page.get_by_label("Project").select_option(label="blog")
    page.get_by_label("First prompt").fill("change the theme")
    expect(page.locator(".digest")).to_have_text(machine.run("recall", "change the theme", cwd=blog).stdout)
    assert machine.events("recalled") == []


def test_settings_are_saved_with_the_files_comments_and_apply_at_once(machine, visit):
    before = f'# Mine.\napi_key = "{SECRET}"\nmax_tokens = 500 # Cheap.\nconcurrency = 2\n'
    config = machine.write(machine.state / "config.toml", before)
    page = visit("settings")
    page.get_by_label("max_tokens").fill("800")
    page.get_by_label("inject_budget_chars").fill("0")
    page.locator(".setting", has_text="concurrency").get_by_role("button", name="Reset").click()
    page.get_by_label("provider", exact=True).fill("other")
    press(page, "Save")
    expect(page.locator(".problem")).to_contain_text("needs model")
    assert config.read_text() == before
    assert SECRET not in page.content()
    page.get_by_label("provider", exact=True).fill("")
    press(page, "Save")
    expect(page.get_by_role("status")).to_have_text("Saved.")
    assert config.read_text() == f'# Mine.\napi_key = "{SECRET}"\nmax_tokens = 800 # Cheap.\ninject_budget_chars = 0\n'
    page.get_by_role("link", name="Preview").click()
    expect(page.locator("main")).to_contain_text("It would be given nothing")


def test_the_keyboard_alone_finds_and_edits_one_memory_among_thousands(machine, visit):
    for number in range(2000):
        machine.write(machine.dsh / "memory" / f"note-{number}.md", f"Note {number} about nothing.")
    machine.write(machine.dsh / "memory" / "zebra.md", "Zebras cross here.")
    page = visit()
    expect(page.locator(".row")).to_have_count(50)
    page.locator(".row").last.scroll_into_view_if_needed()
    expect(page.locator(".row")).to_have_count(150)
    page.keyboard.type("/zeb")
    expect(page.locator(".row")).to_have_count(1)
    page.keyboard.press("ArrowDown")
    expect(page.locator(".detail h2")).to_have_text("zebra")
    for key in ("e", "Tab", "ControlOrMeta+a", "Z", "ControlOrMeta+Enter"):
        page.keyboard.press(key)
    expect(page.locator(".detail .prose")).to_have_text("Z")
    expect(page.locator(".row")).to_be_focused()


def test_a_step_into_the_list_waits_for_what_was_typed(machine, visit):
    machine.run("save", "Zebra", "Stripes.")
    machine.run("save", "Zero", "Nothing.")
    page = visit()
    page.get_by_label("Search memories").fill("zer")
    expect(page.locator(".row strong")).to_have_text(["Zero"])
    release = hold(page, "memories")
    page.keyboard.press("Backspace")
    page.keyboard.type("b")
    page.keyboard.press("ArrowDown")
    release()
    expect(page.locator(".detail h2")).to_have_text("Zebra")
    expect(page.locator(".row")).to_be_focused()
    expect(page.get_by_label("Search memories")).to_have_value("zeb")


def test_the_list_keeps_the_focus_when_a_slow_search_replaces_it(machine, visit):
    machine.run("save", "Zebra", "Stripes.")
    machine.run("save", "Zero", "Nothing.")
    page = visit()
    expect(page.locator(".row")).to_have_count(2)
    release = hold(page, "memories")
    page.get_by_label("Search memories").fill("zeb")
    page.locator(".row", has_text="Zero").focus()
    release()
    expect(page.locator(".row strong")).to_have_text(["Zebra"])
    expect(page.locator(".row")).to_be_focused()


def test_it_follows_the_browsers_language_and_theme_and_fits_a_phone(machine, visit):
    machine.run("save", "包管理器", "以后一律使用 pnpm。" + "x" * 200)
    page = visit(locale="zh-CN", color_scheme="dark", viewport={"width": 360, "height": 700})
    page.get_by_label("搜索记忆").fill("管理")
    choose(page, "包管理器")
    for view, part in (
        ("会话", ".empty"),
        ("动态", ".events li"),
        ("预览", ".digest"),
        ("设置", ".setting"),
        ("记忆", ".row"),
    ):
        page.locator("header").get_by_role("link", name=view).click()
        expect(page.locator(part).first).to_be_visible()
        assert page.evaluate("[...document.querySelectorAll('html, main')].every(n => n.scrollWidth <= 360)")
    dark = page.evaluate("getComputedStyle(document.body).backgroundColor")
    press(page, "浅色")
    press(page, "English")
    page.reload()
    expect(page.get_by_role("link", name="Settings")).to_be_visible()
    expect(page.locator("body")).not_to_have_css("background-color", dark)
    machine.stop(page.ui.process)
    expect(page.locator("#alerts")).to_contain_text("has stopped")
