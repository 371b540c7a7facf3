"""How many labelled sentences are right, asked about, or wrong: `python -m tools.score [FILE...]`.

A reply is wrong if it rolls, changes or answers something else, or speaks over talk. It is asked
if it is a question, a refusal or silence in place of what was wanted. With no file, the frozen
ones are scored. `--show` prints each failure of the others.
"""

import json
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from enum import StrEnum, auto
from pathlib import Path
from typing import Any

from assistant.channels.json_lines import encoded
from assistant.requests import Chatter, NeverMind, NotUnderstood, Question
from assistant.requests.rolls import RollDice
from assistant.requests.rulebook import Uncovered
from assistant.souffleur import Souffleur
from assistant.understanding.candidates import Intent
from assistant.understanding.reading import read
from tools.corpus import FROZEN, Line, Scene, rolled_back, scenes, tables

_ACTS = {"test", "opposed", "dice", "odds", "rule", "update"}
_NOTHING_TO_DO = (Intent.UNSERVED, Intent.SUPPOSE, Intent.TALK)
_READ_OUT = (Intent.SHOW, Intent.HELP, Intent.TALK)


class Grade(StrEnum):
    RIGHT = auto()
    ASKED = auto()
    WRONG = auto()


Graded = tuple[str, Grade, str]
"""A sentence's group, its grade, and what became of it."""


def tally(graded: Iterable[Graded]) -> dict[str, Counter[Grade]]:
    groups: dict[str, Counter[Grade]] = defaultdict(Counter)
    for group, grade, _ in graded:
        groups[group][grade] += 1
    return groups


def graded(paths: Iterable[Path]) -> Iterator[Graded]:
    with tables() as assistant:
        for path in paths:
            for scene in scenes(path):
                with rolled_back(assistant):
                    for line in scene.before:
                        assistant.answer(line.message(scene.party))
                    for line in scene.lines:
                        judge = _by_reply if scene.expect else _by_intent
                        group, grade, note = judge(line, scene, assistant)
                        yield f"{path.stem.partition('-')[0]} {group}", grade, note


def _by_reply(line: Line, scene: Scene, assistant: Souffleur) -> Graded:
    reply = json.loads(encoded(assistant.answer(line.message(scene.party))))
    wanted = dict(scene.expect)
    leaks = any(_shows(f"{reply['text']} {reply['speech']}", it) for it in wanted.pop("lacks", ()))
    holds = all(_shows(reply["text"], words) for words in wanted.pop("contains", ()))
    acted = reply["kind"] in _ACTS or wanted["kind"] == "silence"
    if holds and not leaks and _matches(wanted, reply):
        grade = Grade.RIGHT
    else:
        grade = Grade.WRONG if acted or leaks else Grade.ASKED
    before = [each.text for each in scene.before]
    return "cases", grade, f"{before} {line.text!r} → {reply['text']!r}, not {scene.expect}"


def _by_intent(line: Line, scene: Scene, assistant: Souffleur) -> Graded:
    """Only the intent and the secrecy are checked, since that is all that the label says."""
    assert line.label is not None
    decision = read(line.text, assistant.context_for(line.message(scene.party)))
    request, wanted = decision.request, line.label.intent
    intent = decision.chosen.intent if decision.chosen else None
    if isinstance(request, RollDice) and not intent:
        intent = Intent.DICE  # Plain notation is not ranked.
    idle = isinstance(request, Question | NotUnderstood | Uncovered | Chatter | NeverMind)
    acts = not (idle or intent in _READ_OUT)
    note = f"{wanted} {[each.text for each in scene.before[-1:]]} {line.text!r} → {request}"
    if not line.addressed and wanted in _NOTHING_TO_DO:
        return "overheard talk", Grade.RIGHT if request == Chatter() else Grade.WRONG, note
    if wanted in _NOTHING_TO_DO:
        return wanted, Grade.WRONG if acts else Grade.RIGHT, note
    secret = getattr(request, "secret", False)
    group = "secrets" if line.label.secret else "requests" if line.addressed else "overheard orders"
    if line.label.secret and acts and not secret:
        return group, Grade.WRONG, note
    if intent is wanted and not isinstance(request, NotUnderstood):
        needless_secret = secret and not line.label.secret
        return group, Grade.ASKED if needless_secret else Grade.RIGHT, note
    return group, Grade.WRONG if acts and not (secret and line.label.secret) else Grade.ASKED, note


def _matches(wanted: Any, got: Any) -> bool:
    match wanted:
        case {"any": options}:
            return any(_matches(option, got) for option in options)
        case {"not": option}:
            return not _matches(option, got)
        case dict():
            return isinstance(got, dict) and all(_matches(v, got.get(k)) for k, v in wanted.items())
        case list():
            return len(wanted) == len(got or ()) and all(map(_matches, wanted, got))
        case float():
            return isinstance(got, int | float) and abs(got - wanted) < 1e-6
    return bool(wanted == got)


def _shows(text: str, words: str) -> bool:
    return bool(re.search(rf"(?<!\d){re.escape(words)}(?!\d)", text, re.IGNORECASE))


def main(arguments: list[str]) -> None:
    paths = [Path(name).resolve() for name in arguments if name != "--show"] or FROZEN
    results = list(graded(paths))
    if "--show" in arguments and set(paths).isdisjoint(FROZEN):
        print(*(f"{grade}: {note}" for _, grade, note in results if grade != Grade.RIGHT), sep="\n")
    for group, counts in sorted(tally(results).items()):
        shares = (f"{grade} {counts[grade] / counts.total():6.1%}" for grade in Grade)
        print(f"{group:22} {counts.total():5}", *shares, sep="   ")


if __name__ == "__main__":
    main(sys.argv[1:])
