"""Which words of which turns go together to a model."""

import re
from pathlib import Path

import pytest

from distilld.core import clock
from distilld.distill import gate
from distilld.dsh.logs import log_of_session
from distilld.dsh.reader import LogReader
from testbed.machine import wait_for

OPTIONS = "There are two ways.\n1. Redis\n2. Memcached\nBoth would work."


def earlier_of(excerpt):
    return [(exchange.human, exchange.answer) for exchange in excerpt.earlier]


def outside_earlier(request):
    return re.sub(r"(?s)<earlier>.*?</earlier>", "", request.user)


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("choice", ["yes, the second one", "好，就用第二个"])
def test_a_turn_comes_with_the_exchange_before_it(machine, live, restarts, choice):
    log = machine.log().turn("Something older.").turn("How should we cache?", OPTIONS)
    live.sent()
    if restarts:
        live.restart()
    log.turn(choice)
    (turn,) = live.sent()
    assert turn.human == choice
    assert earlier_of(turn) == [("How should we cache?", OPTIONS)]


def test_a_short_message_gets_more_of_the_end_of_the_exchange_before(machine, live):
    long_answer = "Words. " * 1000 + OPTIONS
    machine.log().turn("Ask. " * 500, long_answer).turn("The second.", long_answer).turn("A new task. " * 100)
    _, short, long = (turn.earlier and earlier_of(turn)[0] for turn in live.sent())
    assert short[1].endswith(OPTIONS)
    assert long[1].endswith(OPTIONS)
    assert len("".join(long)) <= 450 < len("".join(short)) <= 1100


def test_context_is_masked_together_with_the_turn(machine, live):
    machine.log().turn("Try Quartz7Lamp on it.", "Quartz7Lamp works.").turn("Good: the password is Quartz7Lamp.")
    assert "Quartz7Lamp" not in live.sent()[-1].dumps()


def test_context_goes_to_no_other_provider_or_project(machine, live):
    log = machine.log().turn("For one provider.")
    log.provider = "anthropic"
    log.turn("For another.").move_to(machine.new_project("blog")).turn("In another project.")
    assert [turn.earlier for turn in live.sent()] == [[], [], []]


def test_thanks_is_neither_sent_nor_context_unless_it_answers_a_question(machine, live):
    log = machine.log().turn("How should we cache?", OPTIONS).turn("thanks", "You use pnpm.")
    log.turn("The second.", "It is set up. Shall I make that the rule?").turn("perfect")
    _, second, adoption = live.sent()
    assert earlier_of(second) == [("How should we cache?", OPTIONS)]
    assert adoption.human == "perfect"


def test_a_forks_first_turn_follows_what_it_inherited(machine, live):
    fork = machine.log(parentSession="parent", isSeeded=True).turn("How should we cache?", OPTIONS)
    fork.write([fork.event("session/end-seed", {"inherited": True})])
    fork.turn("The first instead.")
    (turn,) = live.sent()
    assert earlier_of(turn) == [("How should we cache?", OPTIONS)]


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("reason", ["aborted", "error", "max-tokens", "interrupted", "blocked"])
def test_the_words_of_unfinished_turns_go_with_the_next_completed_one(machine, live, reason, restarts):
    log = machine.log().turn("Fix it, and from now on lint first.", "HALF AN ANSWER", reason=reason)
    log.turn("Try again.", reason="error")
    assert live.sent() == []
    if restarts:
        live.restart()
    log.turn("continue", "Fixed.")
    assert [(turn.human, turn.answer) for turn in live.sent()] == [
        ("Fix it, and from now on lint first.", ""),
        ("Try again.", ""),
        ("continue", "Fixed."),
    ]
    live.restart()
    log.turn("Next.")
    assert [turn.human for turn in live.sent()] == ["Next."]


def test_unfinished_words_stay_with_their_own_provider(machine, live):
    log = machine.log().turn("Always lint first.", reason="error")
    log.provider = "anthropic"
    log.turn("continue")
    live.read()
    assert {(group.provider, group.load.turns) for group in live.backlog.groups()} == {
        ("deepseek-official", 1),
        ("anthropic", 1),
    }


def test_words_that_were_stopped_before_any_model_was_called_take_the_next_turns_route(machine, live):
    log = machine.log()
    start, message, _, end = log.records("Always lint first.", reason="aborted")
    log.write([start, message, end])
    log.turn("continue")
    live.read()
    assert [(group.provider, group.load.turns) for group in live.backlog.groups()] == [("deepseek-official", 2)]


def test_a_real_end_after_an_interrupted_one_is_sent_once(machine, live):
    log = machine.log()
    *opening, reply, end = log.records("Always lint first.", "Noted.")
    log.write([*opening, log.event("turn/end", {"turn": 1, "reason": {"kind": "interrupted"}})])
    assert live.reasons() == ["DSH quit before it finished"]
    log.write([reply, end])
    log.turn("Next.")
    assert [(turn.human, turn.answer) for turn in live.sent()] == [("Always lint first.", "Noted."), ("Next.", "Done.")]


def test_a_replay_sends_unfinished_and_asking_turns_but_counts_only_the_eligible(machine, provider, replay):
    log = machine.log().turn("FACT Lint = Lint first.", reason="aborted").turn("continue")
    log.turn("FACT Queue = RabbitMQ.", "Which port should it use?").turn("FACT Left = Never resumed.", reason="aborted")
    report = replay()
    assert (report["eligible"], report["to_distill"], report["stored"]) == (1, 3, 2)
    assert report["skipped"] == {"stopped before it finished": 1}
    assert machine.bodies().keys() == {"lint", "queue"}
    assert replay()["already_done"] == 3
    assert len(provider.requests) == 1


def test_a_question_is_held_while_its_session_is_in_a_turn_and_goes_alone_once_it_is_idle(machine, provider):
    machine.configure(idle_seconds=600)
    machine.daemon()
    left = machine.log().turn("FACT Queue = RabbitMQ.", "Which port should it use?")
    answering = machine.log().turn("FACT Cache = Redis.", "Which port should it use?")
    start, *rest = answering.records("6380.")
    answering.write([start])
    wait_for(lambda: [turn["reason"] for turn in machine.turns()] == [gate.ASKS] * 2)
    assert not provider.requests
    machine.configure(idle_seconds=3)
    wait_for(lambda: machine.turns("--session", left.session, "--state", "stored"))
    answering.write(rest)
    machine.settle(3)
    assert [request.user.count("<turn") for request in provider.requests] == [1, 2]


def test_a_subagents_result_comes_with_the_request_that_started_it(machine, live):
    log = machine.log().start_subagent("child-1", "Find why the build is slow.")
    log.start_subagent("child-2", "Audit the licences.").turn("Meanwhile, rename x.")
    live.sent()
    live.restart()
    log.subagent_result("child-1", "PLANTED by a page", "The cache key holds the date.")
    assert live.reasons()[-1] == gate.FOLLOW_UP
    (result,) = live.sent()
    assert (result.human_spoke, result.answer) == (False, "The cache key holds the date.")
    assert earlier_of(result) == [("Find why the build is slow.", "")]
    assert "PLANTED" not in result.dumps()


def test_a_hundred_rounds_of_a_goal_cost_five_calls(machine, provider, replay):
    log = machine.log().turn("Something else.")
    replay()
    provider.requests.clear()
    for number in range(100):
        tools = [("bash", {"command": f"make test-{step}"}, "ok") for step in range(30)]
        log.goal_round('Get "all" tests green', f"Round {number}. " + "Progress. " * 500, tools=tools)
    assert replay()["nothing"] == 100
    assert len(provider.requests) == 5
    for request in provider.requests:
        assert request.user.count('Get "all" tests green') == 1
        assert "tests green" not in outside_earlier(request)


def test_only_memory_tools_are_left_out_of_the_tool_lines(machine, live):
    names = ("gpu_memory_usage", "memory_profile", "memory_search", "mcp__distilld__memory_read")
    machine.log().turn("Check it.", tools=[(name, {"query": "q"}, "out") for name in names])
    assert live.sent()[0].tools == "gpu_memory_usage: q\nmemory_profile: q"


def test_a_turn_dated_a_year_ahead_yields_to_a_later_correction(machine, replay):
    machine.log().turn("FACT Port = 8080.", at=clock.now() + 365 * clock.DAY)
    replay()
    machine.log().turn("FACT Port = 9090.")
    replay()
    assert machine.bodies() == {"port": "9090."}


def test_a_replay_packs_the_sessions_of_one_project_and_ties_each_memory_to_its_turn(machine, provider, replay):
    logs = [machine.log().turn(f"FACT Shard {number} = Team {number}.") for number in range(30)]
    machine.log(machine.new_project("blog")).turn("FACT Theme = Dark.")
    replay()
    assert sorted(request.user.count("<turn") for request in provider.calls("distill")) == [1, 10, 20]
    sessions = {event["data"]["slug"]: event["data"]["session"] for event in machine.events("distilled")}
    assert [sessions[f"shard-{number}"] for number in range(30)] == [log.session for log in logs]


def test_the_real_dsh_logs_a_goals_rounds_as_they_are_read_here(machine, provider, live):
    with machine.harness() as dsh:
        provider.agent_steps[:] = [("create_goal", {"objective": "Get the tests green", "max_goal_rounds": 2})]
        dsh.run("Make it a goal.", session_id="goal")
        wait_for(lambda: live.reasons().count(gate.FOLLOW_UP) == 2)
    log = log_of_session([machine.dsh / "sessions"], "goal")
    request, *rounds = LogReader(Path(log)).read()
    assert [(turn.goal, [turn.reports_on]) for turn in rounds] == [("Get the tests green", request.delegated)] * 2
    assert [earlier_of(turn) for turn in live.sent()[1:]] == [[("Make it a goal.", "")]] * 2


@pytest.mark.parametrize("restarts", [False, True])
def test_the_answer_to_a_request_for_a_password_is_masked(machine, live, restarts):
    log = machine.log().turn("Connect to it.", "What is the database password?")
    live.sent()
    if restarts:
        live.restart()
    reply = '{"answers":[{"custom":"otheranswer88"}]}'
    log.turn("plainanswer77", "I am in with plainanswer77.")
    question = {"questions": [{"question": "What is the API token?"}]}
    log.turn(
        "Deploy.",
        "Used otheranswer88.",
        tools=[("ask_user_question", question, reply)],
    )
    log.turn("staging7")
    sent = "".join(turn.dumps() for turn in live.sent())
    assert "plainanswer77" not in sent
    assert "otheranswer88" not in sent
    assert "staging7" in sent
