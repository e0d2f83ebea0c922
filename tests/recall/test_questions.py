"""Which prompts are taken for questions about the project."""

import pytest

from distilld.recall.questions import asks_about_the_project


@pytest.mark.parametrize(
    "prompt",
    [
        "which rounding mode do we use",
        "do private games count for rank",
        "what's the difference between our two queues",
        "片子要存多长时间来着",
        "分数一样谁排前面",
    ],
)
def test_a_question_about_what_was_settled(prompt):
    assert asks_about_the_project(prompt)


@pytest.mark.parametrize(
    "prompt",
    ["can you rename this", "do it", "这几个 print 换成 logger", "what does try() do in HCL", "Pick 和 Omit 有啥区别"],
)
def test_an_order_or_a_question_of_general_knowledge(prompt):
    assert not asks_about_the_project(prompt)
