"""Scores the rules on `cases.json`, which is model-written and model-labelled. Tuning on it would void the figures."""

import asyncio
import json
from pathlib import Path

from distilld.distill.builtin import BuiltinDistiller
from distilld.distill.excerpt import Excerpt
from distilld.distill.gate import asks_for_input
from distilld.privacy.redact import Redactor
from distilld.store.writer import Cause

CASES = json.loads(Path(__file__).with_name("cases.json").read_text("utf-8"))


def is_masked(case):
    # The values are invented, and stored backwards so that scanners do not take the file for a leak.
    value = case["backwards"][::-1]
    masked = Redactor().mask(value.join(case["around"]))
    return not any(value[start : start + 8] in masked for start in range(max(1, len(value) - 7)))


def is_kept(human):
    turn = Excerpt("id", 1, 1, [], human, "Done.", "", [], "")
    return bool(asyncio.run(BuiltinDistiller().distill([turn], [], Cause())))


for what, kind, is_right in (
    ("secrets masked", "secret", is_masked),
    ("lookalikes left alone", "innocent", lambda text: not Redactor().has_secret(text)),
    ("answers that ask, skipped", "asks", asks_for_input),
    ("finished answers, distilled", "finished", lambda answer: not asks_for_input(answer)),
    ("outright statements kept", "lasting", is_kept),
    ("passing remarks left", "passing", lambda human: not is_kept(human)),
):
    print(f"{what:<30} {sum(map(is_right, CASES[kind]))}/{len(CASES[kind])}")
