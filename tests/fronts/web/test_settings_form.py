"""The settings form loses nothing, and says what a save really does."""

import tomllib

from playwright.sync_api import expect

from tests.fronts.web.served import SECRET, press


def row(page, name):
    return page.locator(".setting", has=page.locator(f"#{name}"))


def test_a_key_that_is_to_be_removed_says_so_whatever_is_typed_meanwhile(machine, visit):
    config = machine.write(machine.state / "config.toml", f'api_key = "{SECRET}"\n')
    page = visit("settings")
    key = page.get_by_label("api_key")
    key.press_sequentially("x")
    key.press("Backspace")
    expect(key).to_have_attribute("placeholder", "Set. Type to replace it.")
    expect(page.locator(".savebar")).to_be_hidden()
    press(page, "Remove")
    key.press_sequentially("x")
    key.press("Backspace")
    expect(key).to_have_attribute("placeholder", "Will be removed when you save")
    press(page, "Save")
    expect(key).to_have_attribute("placeholder", "Not set")
    assert SECRET not in config.read_text()


def test_a_setting_that_the_daemons_environment_overrides_says_so(machine, visit):
    machine.daemon(env={"DISTILLD_MAX_TOKENS": "100"})
    page = visit("settings")
    expect(row(page, "max_tokens")).to_contain_text("DISTILLD_MAX_TOKENS")
    page.get_by_label("max_tokens").fill("800")
    press(page, "Save")
    expect(page.get_by_role("status")).to_contain_text("the running daemon was started with DISTILLD_MAX_TOKENS")
    page.get_by_label("max_tokens").fill("many")
    press(page, "Save")
    expect(page.locator(".refusal")).to_be_visible()
    expect(page.get_by_role("status")).to_be_empty()


def test_folders_on_one_line_are_each_ignored_and_a_typo_is_pointed_out(app, machine, visit):
    blog = machine.new_project("blog")
    page = visit("settings")
    page.get_by_label("ignored_projects").fill(f"{machine.project}, {blog}\n~/shpo")
    press(page, "Save")
    expect(row(page, "ignored_projects").locator(".warning")).to_contain_text(["~/shpo matches no folder"])
    assert app.settings.ignores(machine.project)
    assert app.settings.ignores(blog)


def test_saving_a_list_keeps_its_comments_and_a_change_that_was_made_meanwhile(machine, visit):
    before = 'ignored_projects = [\n  "~/a", # Acme.\n  "~/b", # Beta.\n]\nconcurrency = 2 # Gently.\n'
    config = machine.write(machine.state / "config.toml", before)
    page = visit("settings")
    page.get_by_label("ignored_projects").fill("~/a\n~/c")
    row(page, "concurrency").get_by_role("button", name="Reset").click()
    machine.run("config", 'ignored_projects=["~/a", "~/b", "~/d"]', "max_tokens=99")
    expect(page.get_by_label("max_tokens")).to_have_value("99")
    press(page, "Save")
    expect(page.get_by_label("ignored_projects")).to_have_value("~/a\n~/d\n~/c")
    assert tomllib.loads(config.read_text()) == {"ignored_projects": ["~/a", "~/d", "~/c"], "max_tokens": 99}
    for comment in ('"~/a", # Acme.', "# Beta.", "# Gently."):
        assert comment in config.read_text()


def test_a_refused_field_is_marked_brought_into_view_and_explained_in_chinese(machine, visit):
    page = visit("settings", locale="zh-CN")
    page.get_by_label("base_url").fill("http://127.0.0.1:36495v1")
    page.get_by_label("model", exact=True).fill("m")
    page.get_by_label("max_entries_per_category").fill("5")
    press(page, "保存")
    url = page.get_by_label("base_url")
    expect(url).to_have_attribute("aria-invalid", "true")
    expect(url).to_be_focused()
    expect(url).to_be_in_viewport()
    expect(row(page, "base_url").locator(".refusal")).to_contain_text("端口")
    url.fill("http://127.0.0.1:36495/v1")
    page.get_by_label("max_tokens").fill("8o0")
    press(page, "保存")
    expect(row(page, "max_tokens").locator(".refusal")).to_contain_text("整数")
    expect(page.locator(".refusal")).to_have_count(1)
    assert not (machine.state / "config.toml").exists()
