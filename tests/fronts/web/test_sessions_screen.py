"""The Sessions screen."""

from playwright.sync_api import expect

from tests.fronts.web.served import SECRET, hold, press


def test_a_search_marks_its_matches_and_opens_the_conversation_at_the_best_turn(machine, visit):
    log = machine.log()
    failing = ("bash", {"command": "pytest -k checkout"}, "Timeout", True)
    for number in range(1, 21):
        if number == 12:
            log.turn(
                f"🙂 Why is <b>checkout</b> flaky? {SECRET}", "It **retried** too soon.", tools=[failing], at=12_000
            )
        else:
            log.turn(f"Step {number}.", at=number * 1000)
    machine.log(machine.new_project("blog")).turn("部署失败了。")
    page = visit("sessions")
    expect(page.locator(".row strong")).to_have_text(["部署失败了。", "Step 1."])
    page.keyboard.type("/flaky checkout retry")
    expect(page.locator(".row mark")).to_have_text(["checkout", "flaky", "retried", "checkout"])
    page.keyboard.press("ArrowDown")
    current = page.locator(".turn[aria-current]")
    expect(current.locator(".human")).to_have_text("🙂 Why is <b>checkout</b> flaky? [REDACTED]")
    expect(current.locator(".prose strong mark")).to_have_text("retried")
    expect(current.get_by_text("pytest -k")).to_be_in_viewport()
    expect(page.locator(".turn")).to_have_count(11)
    press(page, "Earlier turns")
    expect(page.locator(".turn")).to_have_count(17)
    page.get_by_label("Search sessions").fill("Shop")
    expect(page.locator(".row strong")).to_have_text(["Step 1."])
    page.get_by_label("Search sessions").fill("")
    page.locator("aside").get_by_role("link", name="blog").click()
    expect(page.locator(".row strong")).to_have_text(["部署失败了。"])


def test_a_step_into_the_list_waits_for_what_was_typed(machine, visit):
    machine.log().turn("Paint the zebra.", at=1000)
    machine.log().turn("Count from zero.", at=2000)
    page = visit("sessions")
    expect(page.locator(".row")).to_have_count(2)
    release = hold(page, "sessions")
    page.keyboard.type("/zebra")
    page.keyboard.press("ArrowDown")
    release()
    expect(page.locator(".turn .human")).to_have_text("Paint the zebra.")
    expect(page.get_by_label("Search sessions")).to_have_value("zebra")


def test_a_filter_goes_with_what_was_typed_though_the_answer_is_slow(machine, visit):
    machine.log().turn("Paint the zebra.")
    page = visit("sessions")
    expect(page.locator(".row")).to_have_count(1)
    release = hold(page, "sessions")
    page.get_by_label("Search sessions").fill("giraffe")
    page.locator("aside").get_by_role("link", name="shop").click()
    release()
    expect(page.locator(".rows")).to_contain_text("No session matches")


def test_it_says_when_the_index_is_off(machine, visit):
    machine.log().turn("Hello there.")
    page = visit("sessions")
    expect(page.locator(".row")).to_have_count(1)
    machine.configure(index_sessions=False)
    expect(page.locator(".rows")).to_contain_text("Sessions are not indexed")
