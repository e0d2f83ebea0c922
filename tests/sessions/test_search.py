"""Finding and reading past turns."""

from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.sessions import scenarios
from distilld import Memory
from distilld.core import clock
from distilld.core.errors import NotFound, Refused
from distilld.sessions import matching, words
from distilld.sessions.found import PERSON
from distilld.sessions.periods import split_dates
from distilld.sessions.query import start_of

WEDNESDAY = date(2026, 3, 11)


def at(*moment):
    return int(datetime(*moment).timestamp() * 1000)


def marked(turn):
    return [turn.excerpt[start:end] for start, end in turn.marks]


@pytest.mark.parametrize(("version", "compressed"), [(0, True), (3, True), (4, True), (4, False)])
def test_words_answer_commands_files_and_errors_are_found_and_nothing_else(machine, find, version, compressed):
    tools = [
        ("bash", {"command": "pytest -k walrus"}, "ImportError: no module named otter\nsecond line badger", True),
        ("read", {"file_path": "src/heron.py"}, "output marmot"),
        ("memory_search", {"query": "lemur"}, "nothing"),
    ]
    log = machine.log(session="one", version=version, compressed=compressed)
    log.turn("Fix the zebra.", "The giraffe is fixed.", tools=tools, injected=["injected gecko"])
    for word in ("zebra", "giraffe", "walrus", "otter", "heron"):
        assert find(word) == ["one"]
    for word in ("badger", "marmot", "lemur", "gecko", "reasoning"):
        assert find(word) == []


@pytest.mark.parametrize(("language", "first"), [("english", 47), ("chinese", 27)])
def test_the_scenarios_questions_find_their_sessions(machine, find, language, first):
    asked = {}
    for scenario in scenarios.load(language):
        scenario.write(machine, machine.project)
        asked |= dict.fromkeys(scenario.questions, scenario.session)
    assert sum(find(question)[:1] == [session] for question, session in asked.items()) >= first


def test_words_in_neighbouring_turns_beat_the_same_words_far_apart(machine, find):
    for session, order in (("near", "abxxx"), ("far", "axxxb")):
        log = machine.log(session=session)
        for letter in order:
            log.turn({"a": "The queue stalls.", "b": "Raise the prefetch.", "x": "Tidy some file."}[letter])
    assert find("queue prefetch") == ["near", "far"]


def test_one_apt_turn_is_found_in_a_long_session_among_many_short_ones(machine, find):
    long = machine.log(session="long")
    for number in range(600):
        long.turn("The queue lost its prefetch." if number == 400 else f"Tidy file {number} as before.")
    for number in range(60):
        machine.log().turn(["A queue.", "A prefetch.", "Other."][number % 3])
    assert find("queue prefetch", limit=1) == ["long"]
    assert find("tidy") == ["long"]


@pytest.mark.parametrize(
    ("query", "text", "marks"),
    [
        ("retry", "It retried twice.", ["retried"]),
        ("what did we break", "The build broke.", ["broke"]),
        ("user name", "Call getUserName here.", ["getUserName"]),
        ("c++", "Written in C++, not C#.", ["C++"]),
        ("failed", "\x1b[31mFAILED\x1b[0m", ["FAILED"]),
        ("cafe", "The Café page.", ["Café"]),
        ("部署失败怎么办", "昨天测试环境部署失败了。", ["部署失败"]),
        ("锁", "加了分布式锁。", ["锁"]),
        ("ｐｎｐｍ", "改用pnpm安装。", ["pnpm"]),
    ],
)
def test_other_forms_of_a_word_are_found_and_marked(app, machine, query, text, marks):
    machine.log().turn("Filler words. " * 40 + text + " More filler." * 40)
    (hit,) = app.sessions.search(query, cwd=machine.project)
    assert marked(hit.turns[0]) == marks
    assert len(hit.turns[0].excerpt) <= words.PASSAGE_CHARS + 2


def test_the_ends_of_two_chinese_clauses_are_not_a_word(machine, find):
    machine.log().turn("先看内部，署名以后再说。")
    assert find("部署") == []


@pytest.mark.parametrize(
    ("words", "first", "days"),
    [
        ("on 8 May, 2023", date(2023, 5, 8), 1),
        ("May 8th 2023", date(2023, 5, 8), 1),
        ("the 8th of February", date(2026, 2, 8), 1),
        ("2023-05-08", date(2023, 5, 8), 1),
        ("2023年5月8日", date(2023, 5, 8), 1),
        ("in December 2023", date(2023, 12, 1), 31),
        ("in March", date(2026, 3, 1), 31),
        ("二月份", date(2026, 2, 1), 28),
        ("in 2023", date(2023, 1, 1), 365),
        ("the Friday before 8 May 2023", date(2023, 5, 8), 1),
        ("Yesterday", date(2026, 3, 10), 1),
        ("前天改的", date(2026, 3, 9), 1),
        ("three days ago", date(2026, 3, 8), 1),
        ("last week", date(2026, 3, 2), 7),
        ("上周的bug", date(2026, 3, 2), 7),
        ("上周五", date(2026, 3, 6), 1),
        ("on Monday", date(2026, 3, 9), 1),
        ("上个月", date(2026, 2, 1), 28),
        ("3个月前", date(2025, 12, 1), 31),
    ],
)
def test_dates_are_read_as_people_write_them(words, first, days):
    (mention,) = split_dates(words, WEDNESDAY)[1]
    start, end = mention.periods[-1]
    assert (start, (end - start).days) == (first, days)


@pytest.mark.parametrize("words", ["it may fail", "march on", "port 8080", "version 1.2023", "13月"])
def test_other_words_are_not_dates(words):
    assert split_dates(words, WEDNESDAY) == (words, [])


def test_a_date_in_the_question_chooses_between_like_sessions(machine, find):
    for session, moment in (("march", at(2023, 3, 2, 12)), ("may", at(2023, 5, 8, 12)), ("june", at(2023, 6, 20, 12))):
        machine.log(session=session).turn("The deploy failed.", at=moment)
    machine.log(session="recent").turn("Renamed a file.", at=clock.now() - clock.DAY)
    assert find("deploy in May 2023")[0] == "may"
    assert find("3月的 deploy")[0] == "march"
    assert find("what failed on 6 May 2023?")[0] == "may"
    machine.log(session="today").turn("Read another file.")
    assert find("what did we work on yesterday?") == ["recent"]
    assert find("deploy") == ["june", "may", "march"]


def test_any_text_is_a_valid_query(app, machine):
    machine.log().turn("Some text.")
    pieces = st.sampled_from(['"', "*", "NEAR(", " OR ", "2099-12-31", "999 months ago", "May ", "部", "\ud83d", "\0"])

    @given(st.lists(pieces | st.text(max_size=4), max_size=6).map("".join))
    def check(query):
        assert len(app.sessions.search(query, cwd=machine.project)) <= 1

    check()
    with pytest.raises(Refused, match="the limit is 10,000"):
        app.sessions.search("x" * 10_001, cwd=machine.project)


def test_a_word_that_is_in_too_many_turns_still_finds_the_latest(machine, find, monkeypatch):
    monkeypatch.setattr(matching, "_BUDGET", 3)
    monkeypatch.setattr(matching, "_LEAST_SHARE", 3)
    machine.log(session="mine").turn("Run the test.")
    other = machine.log(machine.new_project("blog"))
    for _ in range(5):
        other.turn("Run the test.")
    assert find("run test") == ["mine"]


def test_without_a_query_the_latest_sessions_come_with_their_last_turns(app, machine):
    machine.log(session="old").turn("First.", at=1000).turn("Second.", at=2000)
    machine.log(session="new").turn("Third.", at=3000, reason="aborted")
    new, old = app.sessions.search(cwd=machine.project)
    assert (new.session, new.turns[0].reason) == ("new", "aborted")
    assert (old.opening, old.turns[0].human, old.turn_count) == ("First.", "Second.", 2)
    assert (old.started, old.ended) == (1000, 2000)


def test_since_and_file_choose_turns(app, machine, find):
    machine.write(machine.project / "src" / "cart.py", "")
    edit = ("edit", {"file_path": str(machine.project / "src" / "cart.py")}, "ok")
    machine.log(session="one").turn("Cart totals.", tools=[edit], at=1000).turn("Cart badge.", at=5000)
    machine.log(session="two").turn("Cart docs.", tools=[("read", {"path": "docs/minicart.py"}, "ok")], at=2000)
    for path in ("cart.py", "src/cart.py", "./src", "src\\cart.py", str(machine.project / "src" / "cart.py")):
        assert find(file=path) == ["one"]
    assert find("cart", file="cart.py", cwd=machine.project / "src") == ["one"]
    assert find("badge", file="cart.py") == []
    (hit,) = app.sessions.search("cart", cwd=machine.project, since=3000)
    assert [turn.human for turn in hit.turns] == ["Cart badge."]


def test_a_turn_is_read_with_its_neighbours_by_its_id_or_its_sessions(app, machine):
    log = machine.log(session="session-abcdef123")
    for number in range(1, 6):
        log.turn(f"Turn {number}.", id=f"id-{number}")
    machine.log(session="session-abcdef999").turn("Other.")

    def numbers(name, **options):
        return [turn.number for turn in app.sessions.read(name, **options)]

    assert numbers("id-3") == [2, 3, 4]
    assert numbers("abcdef1") == numbers("session-abcdef1") == [4, 5]
    assert numbers("session-abcdef123", number=1, around=2) == [1, 2, 3]
    with pytest.raises(Refused, match="more than one"):
        numbers("abcdef")
    with pytest.raises(NotFound, match="its last is 5"):
        numbers("abcdef1", number=9)
    with pytest.raises(NotFound):
        numbers("")
    assert app.sessions.openings(["id-2", "unknown"]) == {"id-2": "Turn 2."}


async def test_the_api_gives_one_hit_for_each_session(app, machine):
    machine.log(session="both").turn("Redis cache.").turn("Redis eviction.")
    machine.log(session="one").turn("Redis, in passing, among many other words.")
    hits = await Memory(machine.project).search_sessions("redis eviction", limit=5)
    assert [hit.session for hit in hits] == ["both", "one"]
    assert [turn.number for turn in hits[0].turns] == [2, 1]


def test_the_command_searches_lists_and_reads(machine):
    machine.log(session="session-12345678").turn("Why is \x1b[2Jcheckout flaky?", "A sleep.").turn("Thanks.")
    machine.log(machine.new_project("blog"), "elsewhere").turn("A flaky feed.")
    shown = machine.run("sessions", "flaky", "checkout", "--since", "1d")
    assert "12345678  2 turns" in shown.stdout
    assert "\x1b" not in shown.stdout
    assert "elsewher" not in shown.stdout
    assert "--read 12345678 --turn 1" in shown.stderr
    assert "Agent  A sleep." in machine.run("sessions", "--read", "12345678", "--turn", 1).stdout
    assert {hit["session"] for hit in machine.json("sessions", "--all-projects")} == {"session-12345678", "elsewhere"}


@pytest.mark.parametrize("closing", [("好的，谢谢", "不客气！"), ("OK, thanks!", "You're welcome.")])
def test_a_closing_thanks_does_not_stand_for_its_session(app, machine, closing):
    yesterday = clock.now() - clock.DAY
    machine.log().turn("The deploy failed.", "The rollback script is left.", at=yesterday).turn(*closing, at=yesterday)
    for query in ("", "昨天", "what did we work on yesterday"):
        (hit,) = app.sessions.search(query, cwd=machine.project)
        assert [turn.number for turn in hit.turns] == [1]
    assert app.sessions.last_turn(machine.project, PERSON).number == 1


def test_since_takes_a_period_in_words_and_refuses_what_is_unclear():
    assert start_of("yesterday") == start_of("昨天") == start_of(clock.day(clock.now() - clock.DAY))
    for text in ("01/02/2024", "soon"):
        with pytest.raises(Refused, match="7d"):
            start_of(text)
