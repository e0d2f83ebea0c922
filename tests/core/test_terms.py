"""Which queries find which texts, in a table like those that the catalog and the session index use."""

import sqlite3

import pytest

from distilld.core import terms


def finds(query, text):
    db = sqlite3.connect(":memory:")
    db.execute(f"CREATE VIRTUAL TABLE words USING fts5 (body, tokenize = '{terms.TOKENIZER}')")
    db.execute("INSERT INTO words VALUES (?)", [terms.indexed(text)])
    wanted = terms.content_terms(query)
    return any(db.execute("SELECT 1 FROM words WHERE words MATCH ?", [f'"{term}"']).fetchone() for term in wanted)


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("Go conventions", "In Go, wrap errors with %w."),
        ("is this written in Go or not", "Go code is formatted on save."),
        ("R packages", "Pin R with renv."),
        ("C compiler", "Build the C parts with clang."),
        ("make targets", "Run make lint first."),
        ("what does `just` do", "Recipes run with just."),
        ("profile", "Call getUserProfile once."),
        ("getUserProfile", "The user profile is cached."),
        ("getuserprofile", "Call getUserProfile once."),
        ("server", "HTTPServer is subclassed."),
        ("c++", "We use C++20."),
        ("cafe", "Le café est fermé."),
        ("ДЕПЛОЙ", "деплой по пятницам"),
        ("तैनाती कैसे करें", "तैनाती नियम"),
        ("ทดสอบ", "ต้องรันการทดสอบก่อนส่งโค้ด"),
        ("ទិន្នន័យ", "មូលដ្ឋានទិន្នន័យថ្មី"),
        ("怎么清理缓存", "部署前先清理缓存目录"),
        ("这个请求", "所有请求都要签名"),
        ("pytest", "先运行pytest再提交"),
    ],
)
def test_a_query_finds_a_text(query, text):
    assert finds(query, text)


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("Go on, and make it so", "Go builds with make."),
        ("OK, it's what I'd do, isn't it?", "OK: -s, -d and -t are flags."),
        ("दिन", "दान"),
        ("C compiler", "We use C++ and C#."),
        ("请帮我一下", "请先看一下日志"),
    ],
)
def test_a_query_does_not_find_a_text(query, text):
    assert not finds(query, text)


def test_wording_ignores_case_and_punctuation_but_not_vowel_signs():
    assert terms.wording("Use  getUser!") == terms.wording("use getuser")
    assert terms.wording("दिन") != terms.wording("दान")
