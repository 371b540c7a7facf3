"""Sentences. The first bytes of an input pick the table, its last roll and its pending question."""

import random
from collections.abc import Iterator
from pathlib import Path

import atheris
import msgspec

import locales
from fuzz.harness import run

with atheris.instrument_imports(include=["assistant", "rules"]):
    from assistant.requests import Choice, Question, Request, Slot
    from assistant.requests.characters import Adjust
    from assistant.requests.rolls import Attack, Attempt, Contest, Move, Odds, Roll, RollDice, Spend
    from assistant.requests.rulebook import AskRule
    from assistant.table.model.characters import Character, Player
    from assistant.table.model.setup import Setup
    from assistant.table.model.state import Table
    from assistant.understanding.context import Context, PastRoll
    from assistant.understanding.reading import understand
    from rules.check import Check, Modifier
    from rules.dice import Dice
    from rules.games import GAMES
    from rules.rulings import Settings
    from rules.sheet import Sheet, Weapon

SENTENCES = Path(__file__).parents[1] / "tests/understanding/sentences"
SEEDS = 300
HEADER = 4
DICE = Dice.of(2, 10, 3)
SHEET = Sheet(
    {"perception": 55, "fray": 48, "wil": 15, "moxie": 2, "pilot:Drones": 40, "Épée": 2},
    {"perception": "Odorat"},
    (Weapon("Pistolet lourd", "kinetic_weapons", DICE),),
)
NYX = Attempt("Nyx", Check(("perception",), modifiers=(Modifier(value=-10), Modifier("prone"))))
GUARD = Attempt("Garde 2", Check(("fray",), declared=47))
NOBODY = Attempt(None, Check())
TRIALS = (
    Roll((NYX,)),
    Roll((NYX, GUARD), secret=True),
    Contest((NYX, GUARD)),
    Attack((Attempt("Nyx", Check()), GUARD), "Pistolet lourd"),
    Move((NYX,), "location"),
    Roll((Attempt("Nyx", Check(score=60)),)),
)
DRAFTS = (
    *TRIALS,
    None,
    Roll((NOBODY,)),
    Contest((NYX, NOBODY)),
    Odds(Roll((NOBODY,))),
    Adjust((None,), "damage", "suffer", None),
    Spend(None, None),
)
CHOICES = (Choice("fray", Roll((GUARD,))), Choice(-10, Roll((NYX,))))
QUESTIONS = [
    Question(slot, draft, choices, subject=subject)
    for slot in Slot
    for draft in DRAFTS
    for choices, subject in (((), "perception"), (CHOICES, "20"))
]


def _table(language: str, game: str) -> Table:
    names = ("Nyx", "Jean-Luc d’Arc", "Garde 2")
    characters = {
        name: Character(name, rank, npc=name == "Garde 2", sheets={game: SHEET})
        for rank, name in enumerate(names)
    }
    setup = Setup(language, game, settings={game: Settings(situations={"dans le noir": -20})})
    return Table(setup, characters=characters, players={"1": Player("Léa", "Nyx")})


TABLES = [Table(), *(_table(language, game) for language in locales.LANGUAGES for game in GAMES)]


def _context(header: bytes) -> Context:
    place, flags, past, asked = header
    table = TABLES[place % len(TABLES)]
    last = (None, RollDice(DICE), *TRIALS)[past % (len(TRIALS) + 2)]
    roll = PastRoll(1, last, seconds_ago=past // 8) if last else None
    return Context(
        table.roster,
        table.sheets,
        speaker="Nyx" if flags & 1 and table.characters else None,
        game_master=bool(flags & 2),
        addressed=bool(flags & 12),
        heard=bool(flags & 16),
        fighters=tuple(table.characters) if flags & 32 else (),
        own_words={"scan": "Perception", "à fond": "+10 à fond"},
        rulings=("Un 42 porte bonheur.",),
        pending=QUESTIONS[asked % len(QUESTIONS)] if flags & 64 else None,
        last_rule=AskRule("ep.teamwork") if flags & 128 and past % 2 else None,
        last_odds=TRIALS[past % len(TRIALS)] if flags & 128 and not past % 2 else None,
        last_roll=lambda who: roll,
        table_roll=lambda: roll,
    )


_requests = msgspec.json.Decoder(Request)


def try_one(data: bytes) -> None:
    if len(data) >= HEADER:
        request = understand(data[HEADER:].decode(errors="ignore"), _context(data[:HEADER]))
        _requests.decode(msgspec.json.encode(request))  # The journal must be able to hold it.


def seeds() -> Iterator[bytes]:
    """A new sample at each run: reading them all would take minutes before the first mutation."""
    files = (path.read_text(encoding="utf-8") for path in SENTENCES.glob("*.txt"))
    rows = [row for text in files for row in text.splitlines()]
    for row in random.sample(rows, SEEDS):
        yield random.randbytes(HEADER) + row.split("|", 3)[-1].encode()


def words() -> set[str]:
    vocabularies = (path.read_text("utf-8") for path in locales.FOLDER.rglob("vocabulary.toml"))
    letters = "".join(c if c.isalpha() else " " for text in vocabularies for c in text)
    return {f" {word} " for word in letters.split()}


if __name__ == "__main__":
    run(try_one, seeds(), words(), longest=300)
