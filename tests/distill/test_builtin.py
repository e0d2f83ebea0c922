"""The built-in extractor prefers a miss to junk."""

import pytest

from distilld.distill.builtin import BuiltinDistiller
from distilld.distill.excerpt import Excerpt
from distilld.store.writer import Cause


async def kept(human):
    turn = Excerpt("id", 1, 1, [], human, "Remember that the agent said this.", "", [], "")
    proposals = await BuiltinDistiller().distill([turn], [], Cause())
    return [(note.answer, note.scope) for note in proposals.memories]


@pytest.mark.parametrize(
    ("human", "scope"),
    [
        ("From now on use pnpm, e.g. pnpm add, not npm.", "project"),
        ("I prefer tabs over spaces.", "user"),
        ("我所有 Python 项目都用 pdm，记住", "user"),
        ("Never push to main.", "project"),
        ("记住，测试库在 5433 端口。", "project"),
        ("Team rule: migrations are never edited.", "project"),
        ("Whenever you add a route, update the API docs.", "project"),
        ("从今天起，日志都用英文。", "project"),
    ],
)
async def test_an_outright_statement_is_kept_in_the_humans_words(human, scope):
    assert await kept(human) == [(human, scope)]


@pytest.mark.parametrize(
    "human",
    [
        "I prefer option B.",
        "记住密码功能有bug，帮我修一下",
        "以后端返回的字段为准，改一下这个页面",
        "往后翻一页就报错",
        "Always getting a 500 on login.",
        "never got that email",
        "The cursor keeps going forward after I stop typing.",
        'The banner should read "From now on, shipping is free".',
        "Every time you run it, the build fails.",
        "Remember the bug we had yesterday.",
        "Never mind, skip lint for now.",
        "```\nRemember that this was pasted.\n```",
    ],
)
async def test_a_lookalike_is_not(human):
    assert await kept(human) == []
