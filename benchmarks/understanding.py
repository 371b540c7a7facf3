"""Time from words to a request: per sentence, with 200 characters, and on a long message."""

import json
import statistics
import time
from pathlib import Path

from assistant.understanding.context import Context, Role, Roster
from assistant.understanding.reading import understand
from rules.sheet import Sheet

ROUNDS = Path(__file__).parents[1] / "tests" / "understanding" / "rounds"
PARTY = (
    Role("Nyx", "Léa"),
    Role("Kader", "Marc"),
    Role("Solène", "Chloé"),
    Role("Garde", npc=True),
)
SCORES = {"perception": 55, "fray": 48, "infosec": 70, "infiltration": 58, "wil": 16}
MESSAGE_LENGTH = 4096


def table_of(size: int) -> Context:
    syllables = ("ba", "ko", "ri", "zu", "mel", "dan")
    names = (f"{a}{b}{c}n".title() for a in syllables for b in syllables for c in syllables)
    cast = (*PARTY, *(Role(next(names), npc=True) for _ in range(size - len(PARTY))))
    sheets = {role.name: Sheet(SCORES) for role in cast}
    return Context(Roster(cast=cast, traits=tuple(SCORES)), sheets, speaker="Nyx")


def milliseconds(texts: list[str], context: Context) -> list[float]:
    """Each text is timed the first time that it is seen."""
    understand("jet de Perception", context)
    times = []
    for text in texts:
        start = time.perf_counter()
        understand(text, context)
        times.append(1000 * (time.perf_counter() - start))
    return times


def main() -> None:
    lines = [line for path in sorted(ROUNDS.glob("fr-*")) for line in path.read_text().splitlines()]
    sentences = [json.loads(line)["say"] for line in lines]
    prose = " ".join(sentences)
    long = [prose[start : start + MESSAGE_LENGTH] for start in range(0, 40_000, MESSAGE_LENGTH)]
    story = "La navette glisse lentement vers la station déserte, et personne ne répond. " * 60
    long.append(story[: MESSAGE_LENGTH - 30] + ". Jet de Perception à -10")
    print(f"{'ms':32}{'median':>8}{'mean':>8}{'95 %':>8}")
    for label, texts, size in (
        ("sentence, 4 characters", sentences[::2], 4),
        ("sentence, 200 characters", sentences[1::2], 200),
        ("4,096 characters of text", long, 4),
    ):
        times = milliseconds(texts, table_of(size))
        slow = statistics.quantiles(times, n=20, method="inclusive")[-1]
        print(f"{label:32}{statistics.median(times):8.2f}{statistics.mean(times):8.2f}{slow:8.2f}")


if __name__ == "__main__":
    main()
