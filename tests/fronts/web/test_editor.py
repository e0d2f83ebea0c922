"""Writing and editing on the page loses nothing."""

from playwright.sync_api import expect

from tests.fronts.web.served import SECRET, choose, note, press, write


def only_entry(machine):
    (entry,) = machine.json("list")
    return entry


def test_saving_over_a_file_that_gained_a_category_and_keywords_keeps_and_shows_them(machine, visit):
    machine.run("save", "port", "It is on port 8080.")
    page = visit()
    choose(page, "port")
    press(page, "Edit")
    machine.run("save", "port", "It is on port 9090.", "--category", "decision", "--tag", "staging", "--tag", "nginx")
    write(page, "It is on port 7070.")
    expect(page.locator("dialog .current")).to_contain_text("decisionstaging, nginx")
    press(page, "Save mine over it")
    expect(page.locator(".versions li").first.locator("mark")).to_have_text(["9090", "7070"])
    expect(page.locator(".versions p ins")).to_have_text(["decision", "staging, nginx"])
    entry = only_entry(machine)
    assert (entry["body"], entry["category"]) == ("It is on port 7070.", "decision")
    assert entry["keywords"] == ["staging", "nginx"]


def test_no_number_of_escapes_drops_a_draft_unasked_even_if_only_its_category_changed(machine, visit):
    note(machine, "port", "8080.")
    page, asked = visit(), []
    page.on("dialog", lambda question: (asked.append(question.message), question.dismiss()))
    choose(page, "port")
    press(page, "Edit")
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)
    press(page, "Edit")
    page.get_by_role("combobox", name="Category").select_option("lesson")
    for _ in range(4):
        page.keyboard.press("Escape")
    assert asked == ["Discard your changes?"] * 4
    expect(page.get_by_role("combobox", name="Category")).to_have_value("lesson")


def test_a_known_title_is_replaced_only_when_asked_and_keeps_its_category(machine, visit):
    machine.run("save", "Port", "8080.", "--category", "decision")
    page = visit()
    press(page, "New memory")
    write(page, "9090.", "Port")
    expect(page.locator("dialog .current")).to_contain_text("8080.")
    assert only_entry(machine)["body"] == "8080."
    press(page, "Replace its text with mine")
    expect(page.locator(".detail .prose")).to_have_text("9090.")
    assert only_entry(machine)["category"] == "decision"


def test_from_the_home_folder_a_first_memory_is_about_you_and_its_title_follows_its_text(machine, visit):
    page = visit(arguments=("-C", machine.home))
    press(page, "Write a memory")
    write(page, r"Build __init__.py in C:\Users\me\.config")
    expect(page.locator(".detail .prose")).to_have_text(r"Build __init__.py in C:\Users\me\.config")
    press(page, "Edit")
    write(page, "Build with Python 3.13.")
    expect(page.locator(".detail h2")).to_have_text("Build with Python 3.13.")
    assert only_entry(machine)["scope"] == "user"


def test_what_a_save_evicts_is_named(machine, visit):
    machine.log().turn("FACT Old port = 8080.")
    machine.run("--replay")
    machine.configure(max_entries=1)
    page = visit()
    press(page, "New memory")
    write(page, "RabbitMQ.", "Queue")
    expect(page.get_by_role("status")).to_contain_text("Old port")
    page.get_by_role("link", name="Forgotten").click()
    expect(page.locator(".row")).to_contain_text(["evicted"])


def test_a_secret_in_a_file_is_never_shown_and_a_refused_field_is_marked_in_chinese(machine, visit):
    file = note(machine, "deploy", f"Deploy with {SECRET} today.")
    page = visit(locale="zh-CN")
    choose(page, "deploy")
    press(page, "编辑")
    text = page.get_by_label("内容（Markdown）")
    text.fill("Deploy with [REDACTED] tomorrow.")
    press(page, "保存")
    expect(page.locator("dialog .problem")).to_contain_text("机密")
    expect(text).to_have_attribute("aria-invalid", "true")
    assert SECRET in file.read_text()
    assert SECRET not in page.content()


def test_chinese_is_searched_once_composed_and_escape_while_composing_leaves_the_editor_open(machine, visit):
    note(machine, "deploy", "部署前先跑迁移。")
    note(machine, "cache", "缓存用 Redis。")
    page, searched = visit(), []
    expect(page.locator(".row")).to_have_count(2)
    page.on("request", lambda request: "query=" in request.url and searched.append(request.url))
    input_method = page.context.new_cdp_session(page)

    def compose(letters):
        input_method.send("Input.imeSetComposition", {"text": letters, "selectionStart": 0, "selectionEnd": 0})

    page.get_by_label("Search memories").click()
    for letters in ("b", "bu", "bushu"):
        compose(letters)
    input_method.send("Input.insertText", {"text": "部署"})
    expect(page.locator(".row strong")).to_have_text(["deploy"])
    assert all("query=%E9%83%A8%E7%BD%B2" in url for url in searched)
    press(page, "New memory")
    page.on("dialog", lambda question: question.accept())
    compose("ni")
    page.get_by_label("Title").dispatch_event("keydown", {"key": "Escape", "isComposing": True})
    input_method.send("Input.insertText", {"text": "你好"})
    expect(page.get_by_label("Title")).to_have_value("你好")


def test_adding_keywords_leaves_a_distilled_memory_the_distillers(machine, visit):
    machine.log().turn("FACT Bucket = Uploads go to the media bucket.")
    machine.run("--replay")
    page = visit()
    choose(page, "Bucket")
    press(page, "Edit")
    page.get_by_label("Keywords").fill("minio, s3\nstorage")
    press(page, "Save")
    expect(page.locator(".detail dl")).to_contain_text("minio, s3, storage")
    expect(page.locator(".detail small.line").first).to_contain_text("distilled")
