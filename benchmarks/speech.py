"""Sound file to reply: how often right, and how fast beside stock faster-whisper `small`.

    python -m benchmarks.speech CASES [--every N]

CASES holds `parties.json`, and `speech/cases.jsonl` with its clips. Stock gets the same clips in
the same run, and its transcripts go through the same understanding.
"""

import argparse
import json
import statistics
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

from assistant.config import Config
from assistant.messages import Message, Reply, Sender, Sound
from assistant.souffleur import Souffleur
from assistant.transcripts import Heard
from assistant.understanding.reading import understand
from benchmarks.stock_whisper import StockWhisper

_ACTS = {"test", "opposed", "dice", "odds", "rule", "update"}


def load(folder: Path) -> list[dict]:
    """Each case, with its clip's full path and everything that is said before it."""
    parties = json.loads((folder / "parties.json").read_bytes())
    cases = map(json.loads, (folder / "speech/cases.jsonl").read_bytes().splitlines())
    return [
        case
        | {"audio": folder / "speech" / case["audio"]}
        | {"before": parties[case["party"]] + case.get("before", [])}
        for case in cases
    ]


def seat(souffleur: Souffleur, case: dict, table: str) -> Message:
    """Set a new table up for the case, and give the message that holds its clip."""
    for player, text in case["before"]:
        souffleur.answer(Message(table, Sender(player, player), text))
    sender = Sender(case["player"], case["player"])
    return Message(table, sender, Sound(case["audio"]), case.get("addressed", True))


def verdict(case: dict, reply: Reply) -> str:
    """`wrong` if it did something else or spoke over talk; `missed` if it asked or gave up."""
    wanted = dict(case["expect"])
    text = reply.text.plain().lower()
    shown = all(words.lower() in text for words in wanted.pop("contains", []))
    hidden = not any(words.lower() in text for words in wanted.pop("lacks", []))
    facts = json.loads(json.dumps({"kind": reply.kind, **reply.facts}))
    if shown and hidden and _matches(wanted, facts):
        return "right"
    return "wrong" if reply.kind in _ACTS or wanted["kind"] == "silence" else "missed"


def _matches(wanted: object, got: object) -> bool:
    match wanted, got:
        case {"any": options}, _:
            return any(_matches(option, got) for option in options)
        case {"not": unwanted}, _:
            return not _matches(unwanted, got)
        case dict(), dict():
            return all(key in got and _matches(value, got[key]) for key, value in wanted.items())
        case list(), list():
            return len(wanted) == len(got) and all(map(_matches, wanted, got))
        case float(), int() | float():
            return abs(wanted - got) < 1e-6
    return wanted == got


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    parser.add_argument("--every", type=int, default=13, help="keep one case in N")
    arguments = parser.parse_args()
    cases = load(arguments.cases)[:: arguments.every]

    with tempfile.TemporaryDirectory() as home:
        souffleur, stock = Souffleur(Config(home=Path(home))), StockWhisper()

        def with_stock(message: Message) -> Reply:
            text = stock.transcribe(str(message.content.source))
            context = souffleur.context_for(message)
            return souffleur.answer(message, Heard(text, understand(text, context)))

        contenders = {"Souffleur": souffleur.answer, "stock small": with_stock}
        seconds, verdicts = defaultdict(list), defaultdict(Counter)
        for number, case in enumerate([cases[0], *cases]):
            for name, answer in contenders.items():
                message = seat(souffleur, case, f"{name} {number}")
                start = time.perf_counter()
                reply = answer(message)
                if number:  # The first round loads the models.
                    seconds[name].append(time.perf_counter() - start)
                    verdicts[name, case["place"]][verdict(case, reply)] += 1
        souffleur.close()
    _report(seconds, verdicts)


def _report(seconds: dict[str, list[float]], verdicts: dict[tuple[str, str], Counter]) -> None:
    print(f"{'':12} {'place':6} {'clips':>5} {'right':>7} {'wrong':>7}")
    for (name, place), counts in sorted(verdicts.items()):
        right, wrong = (counts[key] / counts.total() for key in ("right", "wrong"))
        print(f"{name:12} {place:6} {counts.total():5} {right:7.1%} {wrong:7.1%}")
    for name, times in seconds.items():
        print(f"{name:12} median {statistics.median(times):.2f} s, slowest {max(times):.2f} s")
    ours, theirs = map(statistics.median, seconds.values())
    print(f"{theirs / ours:.1f} times faster, on synthetic voices")


if __name__ == "__main__":
    main()
