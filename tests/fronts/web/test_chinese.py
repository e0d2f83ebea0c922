"""Nothing that the page shows is left in English. A new message needs a line in chinese.js or messages.js."""

import re
from typing import get_args

from pydantic import ValidationError

from distilld.config.layers import reason_of
from distilld.config.settings import Settings
from distilld.core.entry import CATEGORIES, Origin
from distilld.core.outcome import STATES
from tests.fronts.web import wording

STATIC = wording.SOURCE / "fronts" / "web" / "static"


def translations(name):
    text = (STATIC / name).read_text(encoding="utf-8")
    pairs = re.findall(r"""(?m)^  (["']?)(.+?)\1:\s+(["'])(.*)\3,$""", text)
    return {english: chinese for _, english, _, chinese in pairs}


def refusals_of_settings():
    """Those that pydantic words, with {0} for a bound or the choices."""
    found = set()
    for name in Settings.model_fields:
        for value in ("x", "1.5", "inf", -1, 10**9, [1], {}):
            try:
                Settings(**{name: value})
            except ValidationError as error:
                found.add(re.sub(r"-?\d+$|'.*'$", "{0}", reason_of(error)))
    return {reason for reason in found if reason.startswith("Input")}


def test_every_text_of_the_page_and_every_setting_has_a_translation():
    scripts = [file.read_text(encoding="utf-8") for file in STATIC.glob("*.js")]
    texts = {text for script in scripts for text in re.findall(r'\bt\(\s*"([^"]+)"', script)}
    texts |= {field.description for field in Settings.model_fields.values()}
    texts |= {*CATEGORIES, *STATES, *get_args(Origin)}
    assert texts - set(translations("chinese.js")) == set()


def test_every_refusal_and_reason_that_can_reach_the_page_has_a_translation():
    wanted = wording.shown_on_the_page() | refusals_of_settings()
    assert len(wanted) > 100
    assert wanted - set(translations("messages.js")) == set()


def test_no_translation_is_of_a_message_that_has_been_reworded():
    assert set(translations("messages.js")) - wording.anywhere() - refusals_of_settings() == set()


def test_a_translation_keeps_every_variable_part():
    for english, chinese in (translations("chinese.js") | translations("messages.js")).items():
        assert set(re.findall(r"\{\d\}", chinese)) == set(re.findall(r"\{\d\}", english)), english


def test_the_page_translates_a_message_and_those_that_it_quotes(visit):
    page = visit(locale="zh-CN")

    def said(text):
        return page.evaluate("async text => (await import('/static/language.js')).said(text)", text)

    assert said("that turn is not sent: in an ignored project") == "这轮对话不会被发送：位于被忽略的项目中"
    assert said("/a/b.md: its front matter gives (x) twice") == "/a/b.md：它的头部信息中 (x) 出现了两次"
    assert said("max_tokens: Input should be greater than or equal to 16") == "max_tokens：不能小于 16"
    assert said("HTTP 418: a provider's own words") == "HTTP 418: a provider's own words"
