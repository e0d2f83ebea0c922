"""Scores the rules on `cases.json`, which is model-written and model-labelled. Tuning on it would void the figures."""

import json
from pathlib import Path

from distilld.distill.builtin import lasting_statements
from distilld.distill.gate import asks_for_input
from distilld.privacy.redact import Redactor

CASES = json.loads(Path(__file__).with_name("cases.json").read_text("utf-8"))


def is_masked(case):
    # The values are invented, and stored backwards so that scanners do not take the file for a leak.
    value = case["backwards"][::-1]
    masked = Redactor().mask(value.join(case["around"]))
    return not any(value[start : start + 8] in masked for start in range(max(1, len(value) - 7)))


for what, kind, is_right in (
    ("secrets masked", "secret", is_masked),
    ("lookalikes left alone", "innocent", lambda text: not Redactor().has_secret(text)),
    ("answers that ask, held", "asks", asks_for_input),
    ("finished answers, sent at once", "finished", lambda answer: not asks_for_input(answer)),
    ("outright statements kept", "lasting", lambda human: bool(lasting_statements(human))),
    ("passing remarks left", "passing", lambda human: not lasting_statements(human)),
):
    print(f"{what:<30} {sum(map(is_right, CASES[kind]))}/{len(CASES[kind])}")
