"""Sentences written and labelled by models that had seen the rules and never the code.

Each round is played through the JSON interface. A line marked `known_miss` is one that still fails.
"""

import io
import json
import re
from pathlib import Path

import pytest

from assistant.channels.json_lines import serve

ROUNDS = Path(__file__).with_name("rounds")
PARTIES = json.loads((ROUNDS / "parties.json").read_text(encoding="utf-8"))


def matches(wanted, got):
    match wanted:
        case {"any": options}:
            return any(matches(option, got) for option in options)
        case dict():
            return isinstance(got, dict) and all(matches(v, got.get(k)) for k, v in wanted.items())
        case list():
            return len(wanted) == len(got or ()) and all(map(matches, wanted, got))
        case float():
            return got == pytest.approx(wanted, abs=1e-6)
    return wanted == got


def shows(text, words):
    return re.search(rf"(?<!\d){re.escape(words)}(?!\d)", text, re.IGNORECASE)


def is_right(case, reply):
    wanted = dict(case["expect"])
    public = f"{reply['text']} {reply['speech']}"
    return (
        all(shows(reply["text"], words) for words in wanted.pop("contains", ()))
        and not any(shows(public, words) for words in wanted.pop("lacks", ()))
        and matches(wanted, reply)
    )


def last_reply(souffleur, table, case):
    lines = [
        {"table": table, "player": player, "text": text}
        for player, text in (*PARTIES[case["party"]], *case.get("before", ()))
    ]
    addressed = case.get("addressed", True)
    lines.append(
        {"table": table, "player": case["player"], "text": case["say"], "addressed": addressed}
    )
    output = io.BytesIO()
    serve(souffleur, "fr", io.BytesIO("\n".join(map(json.dumps, lines)).encode()), output)
    return json.loads(output.getvalue().splitlines()[-1])


@pytest.mark.parametrize("path", sorted(ROUNDS.glob("*.jsonl")), ids=lambda path: path.stem)
def test_round(table, path):
    cases = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    replies = [
        (case, last_reply(table.souffleur, f"case {number}", case))
        for number, case in enumerate(cases)
        if not case.get("known_miss")
    ]
    assert len(replies) > 0.9 * len(cases)
    assert {
        case["say"]: reply["text"] for case, reply in replies if not is_right(case, reply)
    } == {}
