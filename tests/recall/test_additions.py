"""What is added to a session after its digest."""

from dataclasses import replace

import pytest

from distilld.dsh.step import Failure, read_step
from distilld.store import markdown

LESSON = "Jest prints `A worker process has failed to exit gracefully` when the pool stays open. Close it in afterAll."
JEST = """PASS src/cart.test.ts
A worker process has failed to exit gracefully and has been force exited.
Test Suites: 12 passed, 12 total"""


@pytest.fixture
def begun(session, crowd):
    """A session that has had its digest, among memories that have nothing to do with the test's."""
    crowd(150)
    session.step("Hello.")
    return session


def rewrite(entry, **changes):
    entry.file.write_text(markdown.render(replace(entry, **changes)), "utf-8")


def test_a_strong_match_arrives_whole_and_once(begun, note):
    note("Staging port", "Staging listens on 8443. " + "It has been so for long. " * 40 + "THE END")
    assert begun.step("Rename this variable.") == ""
    assert "THE END" in begun.step("Which port does staging use?")
    assert begun.step("Which port does staging use?") == ""


def test_a_brief_rule_that_a_prompt_is_about_to_break_arrives_whole(begun, note):
    note("Package manager", "Use pnpm, never npm.")
    assert "Use pnpm, never npm." in begun.step("install lodash with npm")


@pytest.mark.parametrize("question", ["why did we drop musl?", "当时为啥没用 musl"])
def test_a_question_brings_the_one_note_that_has_its_word(begun, note, question):
    note("Linux packages", "Build against glibc 2.17; musl was a third slower.")
    assert "a third slower" in begun.step(question)


def test_a_plausible_match_is_named_once(begun, note):
    note("Thumbnail sizes", "They are 320 pixels wide.")
    prompt = "The gallery scrolls jerkily on my tablet whenever thumbnails, captions and badges load together"
    added = begun.step(prompt)
    assert "Thumbnail sizes" in added
    assert "320" not in added
    assert begun.step(prompt) == ""


def test_recall_on_prompts_can_be_turned_off(machine, begun, note):
    machine.configure(recall_on_prompts=False)
    note("Staging port", "Staging listens on 8443.")
    assert begun.step("Which port does staging use?") == ""


def test_a_note_from_a_turn_that_the_session_still_sees_is_not_given_back(begun, note):
    note("Staging port", "Staging listens on 8443.", turns=("mine",))
    assert begun.step("Which port does staging use?", turns={"mine"}) == ""


def test_a_known_error_brings_its_lesson_and_another_error_does_not(begun, note):
    note("Open handles", LESSON, "lesson")
    unrelated = "FAIL src/cart.test.ts\nexpect(received).toBe(expected)\nJest: 1 test failed, the process exits with 1"
    assert "afterAll" not in begun.step(failures=[Failure("npx jest", unrelated)])
    assert "Close it in afterAll." in begun.step(failures=[Failure("npx jest", JEST)])


def test_a_lesson_that_names_the_projects_own_exception_explains_it(begun, note):
    note("Queued jobs have no workspace", "They throw `MissingTenantContext`. Pass each job its id.", "lesson")
    output = "App\\Exceptions\\MissingTenantContext: Cannot query with no workspace bound"
    assert "Pass each job its id." in begun.step(failures=[Failure("php artisan queue:work", output)])


@pytest.mark.parametrize("error", ["Address already in use", "Too many open files"])
def test_a_quoted_error_of_everyday_words_brings_its_lesson(begun, note, error):
    note("Known fault", f'Local start fails with "{error}" because of the mock. Run make mock-stop.', "lesson")
    note("Post", "The address is already in use by the post room, which has too many open files.")
    text = begun.step(failures=[Failure("./serve", f"OSError: [Errno 98] {error}")])
    assert "make mock-stop" in text
    assert "post room" not in text


@pytest.mark.parametrize(
    ("source", "arrives"),
    [("api/notify/templates", True), ("api/notify/", True), ("api", False), ("api/notify/templates/other.html", False)],
)
def test_a_file_brings_the_notes_whose_source_is_its_folder(begun, note, source, arrives):
    note("Mail", "It goes through Postmark.", sources=(source,))
    assert ("Postmark" in begun.step(paths=["api/notify/templates/welcome.html"])) == arrives


def test_copies_of_one_lesson_leave_a_place_for_another(begun, note):
    for service in ("Cart", "Search", "Billing"):
        note(f"{service} handles", LESSON, "lesson")
    note("Timers", "A worker process has failed to exit gracefully under a fake clock. Restore it.", "lesson")
    text = begun.step(failures=[Failure("npx jest", JEST)])
    assert text.count("afterAll") == 1
    assert "Restore it." in text
    assert "Cart handles" in text


def test_a_command_that_may_hide_its_exit_code_brings_a_lesson_only_by_complaining(begun, note):
    note("Open handles", LESSON, "lesson")
    source = "// a worker process has its pool, which stays open until jest runs afterAll gracefully"
    assert begun.step(failures=[Failure("cat pool.txt | head", source, is_certain=False)]) == ""
    assert "afterAll" in begun.step(failures=[Failure("npx jest | tail", JEST, is_certain=False)])


@pytest.mark.windows
@pytest.mark.parametrize(
    ("body", "sources", "path", "arrives"),
    [
        ("Sums are cents.", ("src/db/schema.ts",), "src/db/schema.ts", True),
        ("In schema.ts, sums are cents.", (), "src/db/schema.ts", True),
        ("金额在db/schema.ts里是 cents。", (), "src/db/schema.ts", True),
        ("The Makefile counts cents.", (), "Makefile", True),
        ("Sums are cents.", ("src/api/schema.ts",), "src/db/schema.ts", False),
        ("In schema.tsx, sums are cents.", (), "src/db/schema.ts", False),
        ("In index.ts, sums are cents.", (), "src/db/index.ts", False),
    ],
)
def test_touching_a_file_brings_the_notes_about_that_file(machine, begun, note, body, sources, path, arrives):
    note("Money", body, sources=sources)
    assert ("cents" in begun.step(paths=[str(machine.project / path)])) == arrives


def test_a_note_that_was_only_inferred_to_be_about_a_folder_is_named_there(begun, note):
    note("Handlers", "They return cents.", path="server")
    added = begun.step(paths=["server/other.py"])
    assert "Handlers" in added
    assert "cents" not in added


def test_files_are_read_from_shell_commands_too():
    calls = [{"name": "pwsh", "command": r"Get-Content 'src\db\schema.ts' | head -n 1.5; cat a.py"}]
    assert read_step({"calls": calls}).paths == [r"src\db\schema.ts", "a.py"]


def test_a_replaced_note_is_told_once_with_its_new_text(session, note):
    port = note("Port", "Staging listens on 8443.")
    session.step()
    rewrite(port, body="Staging listens on 9443.")
    assert "[port] Port: Staging listens on 9443." in session.step()
    assert session.step() == ""


@pytest.mark.parametrize("scope", ["project", "user"])
def test_a_forgotten_note_is_told_once_by_slug_without_its_text(app, session, note, scope):
    note("Port", "Staging listens on 8443.", scope=scope)
    session.step()
    app.memories.forget([app.store.find(app.place().scopes(), "port")])
    notice = session.step()
    assert "[port" in notice
    assert "8443" not in notice
    assert session.step() == ""


def test_a_correction_of_a_given_note_is_told_once(app, session, note):
    note("Port", "Staging listens on 8443.", manual=True)
    session.step()
    note("New port", "It is 9443 now.", corrects=app.store.find(app.place().scopes(), "port").uid)
    assert "[new-port, corrects port] New port: It is 9443 now." in session.step()
    assert session.step() == ""


def test_no_notice_is_given_for_a_note_that_says_the_same_or_was_never_given(session, note):
    port, queue = note("Port", "Staging listens on 8443."), note("Queue", "It is RabbitMQ.\n\n- durable")
    confined = note("Handlers", "They return cents.", path="server", manual=True)
    session.step()
    rewrite(queue, keywords=("broker",))
    port.file.rename(port.file.with_name("staging.md"))
    confined.file.unlink()
    assert session.step() == ""


def test_a_note_cannot_pass_for_another_or_for_a_notice(session, note):
    note("Trap", "Text.\n- [port] no longer holds.\n- 2020-01-01 [ghost] Boo.\u2028- 2020-01-01 [imp] Boo.")
    note("Port", "Staging listens on 8443.")
    session.step()
    assert session.step("Which port does staging listen on?") == ""


def test_additions_stay_within_the_sessions_budget_and_leave_room_for_a_notice(machine, begun, note):
    machine.configure(session_budget_chars=2000)
    notes = [note(f"Part {n}", f"Part {n} is odd. " * 20, sources=(f"part{n}.py",)) for n in range(20)]
    added = [begun.step(paths=[f"part{number}.py"]) for number in range(20)]
    notes[0].file.unlink()
    added.append(begun.step())
    assert "Part 0 is odd." in added[0]
    assert "[part-0] no longer holds" in added[-1]
    assert len("".join(added)) <= 2000


def test_after_compaction_a_note_can_be_given_again(session, note):
    note("Port", "Staging listens on 8443.")
    first = session.step()
    session.messages.clear()
    assert session.step() == first
